"""The command `bbctool lsp`."""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from bbcbasic.cli.options import Refusal
from bbcbasic.tools.files import add_reading_options


def add_options(parser: ArgumentParser, command: str) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="talk on standard input and output, as it always does"
    )
    add_reading_options(parser)
    parser.epilog = "An editor starts this itself: see docs/checking.md."


def obey(options: Namespace) -> int:
    if find_spec("pygls") is None:
        raise Refusal("lsp needs pygls: in bbcrun's clone, pip install '.[lsp]' (or pipx install --force)")
    from bbcbasic.tools.editor.server import serve

    serve(crunched=options.crunched, lowercase=options.lowercase)
    return 0
