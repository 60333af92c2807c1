"""The commands of `bbctool` that read one program and write it in another form."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

from bbcbasic.cli.options import Refusal
from bbcbasic.frontends.streams import say
from bbcbasic.program.tokens.image import (
    HEADER_SIZE,
    LONGEST_TEXT,
    Line,
    join_lines,
    program_size,
    split_image,
)
from bbcbasic.tools.files import add_reading_options, load, write
from bbcbasic.tools.rewrite.text import listing, typable, why_it_loads_differently

DOES_NOT_FIT = 1

_TEXT_NAMES = (".bas", ".txt")


class DoesNotFit(Exception):
    pass


def add_options(parser: ArgumentParser, command: str) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a program, as text or tokenised")
    add("-o", "--output", metavar="OUT", help="write to this file")
    if command == "crunch":
        add("--one-line", action="store_true", help="only strip spaces and join every line, come what may")
        add("--machine", choices=("archimedes", "bbc"), help="with bbc, bring in nothing that BASIC II lacks")
    add_reading_options(parser)
    if command != "size":
        parser.epilog = (
            "Output is text, on standard output. With -o it goes to a file, "
            "which is tokenised unless its name ends in .bas or .txt."
        )


def obey(options: Namespace) -> int:
    try:
        _convert(options)
    except DoesNotFit as excess:
        say(f"bbctool: {excess}")
        return DOES_NOT_FIT
    return 0


def _convert(options: Namespace) -> None:
    loaded = load(options.file, options)
    refuse_to_overwrite(options.file, options.output)
    say(*(f"bbctool: {note}" for note in loaded.notes))
    lines = split_image(loaded.image)
    if options.command == "size":
        write(options.output, size_report(lines, loaded.tail))
        return
    as_text = options.output is None or options.output.lower().endswith(_TEXT_NAMES)
    lines, notes = _transform(options, lines, as_text, is_post=loaded.is_post)
    if as_text:
        if options.command != "list":
            lines = [Line(number, typable(text)) for number, text in lines]
        write(options.output, listing(lines))
        notes += losses_as_text(lines, loaded.tail)
    else:
        write(options.output, join_lines(lines) + loaded.tail)
    if options.command == "tokenise" and options.output is None:
        notes.append("this is text; give -o FILE for the tokens")
    say(*(f"bbctool: {options.file}: {note}" for note in notes))


def refuse_to_overwrite(source: str, output: str | None) -> None:
    if output is not None and os.path.isfile(output) and os.path.samefile(source, output):
        raise Refusal(f"will not write over {source}, which is the input")


def _transform(
    options: Namespace, lines: list[Line], as_text: bool, is_post: bool
) -> tuple[list[Line], list[str]]:
    # These need the parser, which takes as long to load as the other commands take to run.
    if options.command == "expand":
        from bbcbasic.tools.rewrite.expand import expand

        return expand(lines)
    if options.command == "crunch" and options.one_line:
        return _one_line(options.file, lines)
    if options.command == "crunch":
        from bbcbasic.tools.rewrite.crunch import crunch

        return crunch(lines, for_text=as_text, machine=options.machine or ("bbc" if is_post else None))
    return lines, []


def _one_line(name: str, lines: list[Line]) -> tuple[list[Line], list[str]]:
    from bbcbasic.tools.rewrite.one_line import one_line

    result = one_line(lines)
    for _, text in result.lines:
        if (excess := len(text) - LONGEST_TEXT) > 0:
            over = "1 byte" if excess == 1 else f"{excess} bytes"
            raise DoesNotFit(f"{name}: {over} over: the line would be {HEADER_SIZE + len(text)}, and 255 fit")
    return result


def losses_as_text(lines: Sequence[Line], tail: bytes) -> Iterable[str]:
    if reason := why_it_loads_differently(lines):
        yield f"{reason}; a tokenised file keeps it"
    if tail:
        yield f"text cannot hold the {len(tail)} bytes after the program's end; a tokenised file can"


def size_report(lines: Sequence[Line], tail: bytes) -> str:
    rows = [" line  bytes  room"]
    rows += [f"{number:5}{HEADER_SIZE + len(text):7}{LONGEST_TEXT - len(text):6}" for number, text in lines]
    if tail:
        rows.append(f" tail{len(tail):7}")
    rows.append(f"total{program_size(lines) + len(tail):7}")
    return "".join(row + "\n" for row in rows)
