"""The `bbctool` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from bbcbasic.cli import INTERRUPTED
from bbcbasic.cli.command import WRONG_CALL, report_own_fault
from bbcbasic.cli.options import OptionParser, Refusal
from bbcbasic.frontends.streams import STDOUT, say

# Each command's module has `add_options(parser, command)`, and `obey(options)`, which gives the exit status.
_COMMANDS = {
    "check": ("checking.command", "find the mistakes in programs, without running them"),
    "lsp": ("editor.command", "serve the checker, HELP and completion to an editor"),
    "list": ("commands", "show a program as LIST does"),
    "tokenise": ("commands", "write a program as SAVE does (give -o)"),
    "size": ("commands", "count the bytes in each line and in all, and the room left in each line"),
    "expand": ("commands", "lay a program out to be read: spaces, one statement a line, indented loops"),
    "crunch": ("commands", "make a program smaller, in every way that keeps its meaning"),
    "post": ("post", "write the shortest text that BBC Micro Bot and Owlet take, and count it"),
    "publish": ("publishing.command", "write a web page that plays a program"),
}


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> NoReturn:
        from importlib.metadata import version

        with suppress(OSError):
            os.write(STDOUT, f"bbctool {version('bbcrun')}\n".encode())
        parser.exit()


def _parser(words: Sequence[str]) -> OptionParser:
    """Only the command that is named has its module loaded."""
    parser = OptionParser(
        prog="bbctool",
        description="Tools for BBC BASIC V programs. The input is never changed.",
        epilog="Exit status: 0 if all is well, 1 if the program has an error or does not fit, "
        "2 for a wrong call or a bad file.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (module_name, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in words[:1]:
            module = import_module(f"bbcbasic.tools.{module_name}")
            module.add_options(command, name)
            command.set_defaults(obey=module.obey)
    return parser


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    try:
        options = _parser(words).parse_args(words)
        return int(options.obey(options))
    except Refusal as refusal:
        say(f"bbctool: {refusal}")
        return WRONG_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as fault:
        return report_own_fault("bbctool", fault)
