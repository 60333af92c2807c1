"""`bbctool post`: a program as a post to BBC Micro Bot."""

from argparse import ArgumentParser, Namespace

from bbcbasic.cli.options import Refusal
from bbcbasic.frontends.streams import say
from bbcbasic.program.tokens.image import split_image
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.commands import DOES_NOT_FIT, refuse_to_overwrite
from bbcbasic.tools.files import add_reading_options, load, write
from bbcbasic.tools.rewrite.basic_ii import lacks
from bbcbasic.tools.rewrite.posting import Unpostable, post

_TAG = "#bbcmicrobot"
_ROOM = 500 - len(f" {_TAG}")


def add_options(parser: ArgumentParser, command: str) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a program, as text or tokenised")
    add("-o", "--output", metavar="OUT", help="write to this file")
    add("--exact", action="store_true", help="do not crunch it: keep every byte and line number")
    add_reading_options(parser)
    parser.epilog = (
        "The count goes to standard error. The status is 1 if the post is too long, "
        "or has something that BASIC II lacks; it is written all the same."
    )


def obey(options: Namespace) -> int:
    loaded = load(options.file, options)
    refuse_to_overwrite(options.file, options.output)
    lines = split_image(loaded.image)
    if not lines:
        raise Refusal(f"{options.file}: there is no program in it")
    try:
        text, notes = post(lines, exact=options.exact)
    except Unpostable as problem:
        raise Refusal(f"{options.file}: {problem}") from None
    write(options.output, text + "\n")
    faults = [f"line {line}: BASIC II lacks {feature}" for feature, line in lacks(Survey(lines)).items()]
    if loaded.tail:
        faults.append(f"a post cannot hold the {len(loaded.tail)} bytes after the program's end")
    room = _ROOM - len(text)
    count = f"{len(text)} character{'s' * (len(text) > 1)}"
    count += f", {room} to spare beside {_TAG}" if room >= 0 else f", {-room} too many to go with {_TAG}"
    say(*(f"bbctool: {note}" for note in loaded.notes))
    say(*(f"bbctool: {options.file}: {note}" for note in (*notes, *faults, count)))
    return DOES_NOT_FIT if faults or room < 0 else 0
