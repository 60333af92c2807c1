"""The command `bbctool check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bbcbasic.cli.command import WRONG_CALL
from bbcbasic.cli.options import Refusal
from bbcbasic.frontends.streams import printable, say
from bbcbasic.tools.checking.checker import check_file
from bbcbasic.tools.checking.findings import ERROR
from bbcbasic.tools.files import add_reading_options, read, write

HAS_ERRORS = 1


def add_options(parser: ArgumentParser, command: str) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a program, as text or tokenised")
    add_reading_options(parser)
    parser.epilog = (
        "Each finding is a line: FILE:LINE:COLUMN: error|warning: text. The status is 1 after an error."
    )


def obey(options: Namespace) -> int:
    return max(_check(name, options) for name in options.files)


def _check(name: str, options: Namespace) -> int:
    try:
        data = read(name)
    except Refusal as refusal:
        say(f"bbctool: {refusal}")
        return WRONG_CALL
    findings = check_file(
        data, crunched=options.crunched, lowercase=options.lowercase, folder=Path(name).parent
    )
    rows = [f"{name}:{each.line}:{each.column}: {each.severity}: {each.message}" for each in findings]
    write(None, "".join(printable(row) + "\n" for row in rows))
    return HAS_ERRORS if any(finding.severity == ERROR for finding in findings) else 0
