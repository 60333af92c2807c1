"""What each of `bbctool`'s commands reads, does and writes."""

import os
from argparse import Namespace
from collections.abc import Iterable, Sequence

from bbcbasic.cli.options import Refusal
from bbcbasic.cli.outputs import open_output
from bbcbasic.frontends.pipes import open_stream
from bbcbasic.frontends.streams import STDOUT, is_terminal, printable, say
from bbcbasic.program.loading.forms import DEFAULT_LIMIT, Loaded, LoadError, load_program
from bbcbasic.program.tokens.image import (
    HEADER_SIZE,
    LONGEST_TEXT,
    Line,
    join_lines,
    program_size,
    split_image,
)
from bbcbasic.tools.rewrite.text import listing, typable, why_it_loads_differently

_TEXT_NAMES = (".bas", ".txt")


class DoesNotFit(Exception):
    pass


def obey(options: Namespace) -> None:
    loaded = _load(options)
    _refuse_to_overwrite(options.file, options.output)
    say(*(f"bbctool: {note}" for note in loaded.notes))
    lines = split_image(loaded.image)
    if options.command == "size":
        _write(options.output, size_report(lines, loaded.tail))
        return
    as_text = options.output is None or options.output.lower().endswith(_TEXT_NAMES)
    lines, notes = _transform(options, lines, as_text)
    if as_text:
        if options.command != "list":
            lines = [Line(number, typable(text)) for number, text in lines]
        _write(options.output, listing(lines))
        notes += _losses_as_text(lines, loaded.tail)
    else:
        _write(options.output, join_lines(lines) + loaded.tail)
    if options.command == "tokenise" and options.output is None:
        notes.append("this is text; give -o FILE for the tokens")
    say(*(f"bbctool: {options.file}: {note}" for note in notes))


def _load(options: Namespace) -> Loaded:
    try:
        with open(options.file, "rb") as file:
            data = file.read(DEFAULT_LIMIT + 1)
    except OSError as problem:
        raise Refusal(f"cannot read {options.file}: {problem.strerror}") from None
    if len(data) > DEFAULT_LIMIT:
        raise Refusal(f"{options.file}: it is over {DEFAULT_LIMIT >> 20}M, the most that bbctool takes")
    try:
        return load_program(data, options.file, crunched=options.crunched, lowercase=options.lowercase)
    except LoadError as error:
        raise Refusal(str(error)) from None


def _refuse_to_overwrite(source: str, output: str | None) -> None:
    if output is not None and os.path.isfile(output) and os.path.samefile(source, output):
        raise Refusal(f"will not write over {source}, which is the input")


def _transform(options: Namespace, lines: list[Line], as_text: bool) -> tuple[list[Line], list[str]]:
    # These need the parser, which takes as long to load as the other commands take to run.
    if options.command == "expand":
        from bbcbasic.tools.rewrite.expand import expand

        return expand(lines)
    if options.command == "crunch" and options.one_line:
        return _one_line(options.file, lines)
    if options.command == "crunch":
        from bbcbasic.tools.rewrite.crunch import crunch

        return crunch(lines, for_text=as_text)
    return lines, []


def _one_line(name: str, lines: list[Line]) -> tuple[list[Line], list[str]]:
    from bbcbasic.tools.rewrite.one_line import one_line

    result = one_line(lines)
    for _, text in result.lines:
        if (excess := len(text) - LONGEST_TEXT) > 0:
            over = "1 byte" if excess == 1 else f"{excess} bytes"
            raise DoesNotFit(f"{name}: {over} over: the line would be {HEADER_SIZE + len(text)}, and 255 fit")
    return result


def _losses_as_text(lines: Sequence[Line], tail: bytes) -> Iterable[str]:
    if reason := why_it_loads_differently(lines):
        yield f"{reason}; a tokenised file keeps it"
    if tail:
        yield f"text cannot hold the {len(tail)} bytes after the program's end; a tokenised file can"


def _write(name: str | None, content: str | bytes) -> None:
    """Text is UTF-8. A terminal gets no control codes, and so no tokens."""
    data = content.encode() if isinstance(content, str) else content
    try:
        with open_stream(STDOUT) if name is None else open_output(name) as file:
            if file.isatty() and is_terminal(file.fileno()):
                if isinstance(content, bytes):
                    raise Refusal(f"will not write tokens to {name}, which is a terminal")
                data = "\n".join(map(printable, content.split("\n"))).encode()
            file.write(data)
    except BrokenPipeError:
        pass
    except OSError as problem:
        raise Refusal(
            f"cannot write {'to standard output' if name is None else name}: {problem.strerror}"
        ) from None


def size_report(lines: Sequence[Line], tail: bytes) -> str:
    rows = [" line  bytes  room"]
    rows += [f"{number:5}{HEADER_SIZE + len(text):7}{LONGEST_TEXT - len(text):6}" for number, text in lines]
    if tail:
        rows.append(f" tail{len(tail):7}")
    rows.append(f"total{program_size(lines) + len(tail):7}")
    return "".join(row + "\n" for row in rows)
