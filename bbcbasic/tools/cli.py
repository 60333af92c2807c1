"""The `bbctool` command."""

import argparse
import os
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from bbcbasic.cli import INTERRUPTED
from bbcbasic.cli.command import WRONG_CALL, report_own_fault
from bbcbasic.cli.options import OptionParser, Refusal
from bbcbasic.frontends.streams import STDOUT, say

DOES_NOT_FIT = 1

_COMMANDS = {
    "list": "show a program as LIST does",
    "tokenise": "write a program as SAVE does (give -o)",
    "size": "count the bytes in each line and in all, and the room left in each line",
    "expand": "lay a program out to be read: spaces, one statement a line, indented loops",
    "crunch": "make a program smaller, in every way that keeps its meaning",
}
_OUTPUT = (
    "Output is text, on standard output. With -o it goes to a file, "
    "which is tokenised unless its name ends in .bas or .txt."
)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> NoReturn:
        from importlib.metadata import version

        with suppress(OSError):
            os.write(STDOUT, f"bbctool {version('bbcrun')}\n".encode())
        parser.exit()


def _parser() -> OptionParser:
    parser = OptionParser(
        prog="bbctool",
        description="Convert, count, expand and crunch BBC BASIC V programs. The input is never changed.",
        epilog=f"{_OUTPUT} Exit status: 0 if all is well, 1 if --one-line does not fit, "
        "2 for a wrong call or a bad file.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        epilog = None if name == "size" else _OUTPUT
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, allow_abbrev=False
        )
        add = command.add_argument
        add("file", metavar="FILE", help="a program, as text or tokenised")
        add("-o", "--output", metavar="OUT", help="write to this file")
        if name == "crunch":
            add(
                "--one-line", action="store_true", help="only strip spaces and join every line, come what may"
            )
        add("--crunched", action="store_true", help="read keywords inside names")
        add("--lowercase", action="store_true", help="read lower-case keywords")
    return parser


def main(words: Sequence[str] | None = None) -> int:
    try:
        options = _parser().parse_args(words)
        from bbcbasic.tools.commands import DoesNotFit, obey

        try:
            obey(options)
        except DoesNotFit as excess:
            say(f"bbctool: {excess}")
            return DOES_NOT_FIT
    except Refusal as refusal:
        say(f"bbctool: {refusal}")
        return WRONG_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as fault:
        return report_own_fault("bbctool", fault)
    return 0
