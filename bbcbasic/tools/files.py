"""Reading programs and writing results, for the commands of `bbctool`."""

from argparse import ArgumentParser, Namespace

from bbcbasic.cli.options import Refusal
from bbcbasic.cli.outputs import open_output
from bbcbasic.frontends.pipes import open_stream
from bbcbasic.frontends.streams import STDOUT, is_terminal, printable
from bbcbasic.program.loading.forms import DEFAULT_LIMIT, Loaded, LoadError, load_program


def add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument("--crunched", action="store_true", help="read keywords inside names")
    parser.add_argument("--lowercase", action="store_true", help="read lower-case keywords")


def read(name: str) -> bytes:
    try:
        with open(name, "rb") as file:
            data = file.read(DEFAULT_LIMIT + 1)
    except OSError as problem:
        raise Refusal(f"cannot read {name}: {problem.strerror}") from None
    if len(data) > DEFAULT_LIMIT:
        raise Refusal(f"{name}: it is over {DEFAULT_LIMIT >> 20}M, the most that bbctool takes")
    return data


def load(name: str, options: Namespace) -> Loaded:
    try:
        return load_program(read(name), name, crunched=options.crunched, lowercase=options.lowercase)
    except LoadError as error:
        raise Refusal(str(error)) from None


def write(name: str | None, content: str | bytes) -> None:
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
