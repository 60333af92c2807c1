"""Ways for tests to crunch or expand a program, and to see what it does."""

import re
from pathlib import Path

from recordings import play

from bbcbasic.program.loading.forms import load_program
from bbcbasic.program.tokens.image import Line, join_lines, split_image
from bbcbasic.tools.rewrite.crunch import crunch
from bbcbasic.tools.rewrite.expand import expand
from bbcbasic.tools.rewrite.text import listing, typable


def lines_of(source):
    """From a listing or a file's bytes."""
    return split_image(load_program(source.encode() if isinstance(source, str) else source, "p.bas").image)


def as_text(lines):
    return listing([Line(number, typable(text)) for number, text in lines])


def shown(lines):
    """The listing's rows, without the padding before their numbers."""
    return [row.lstrip(" ") for row in listing(lines).split("\n")[:-1]]


FORMS = {
    "crunched": lambda lines: join_lines(crunch(lines).lines),
    "crunched as text": lambda lines: as_text(crunch(lines, for_text=True).lines).encode(),
    "expanded as text": lambda lines: as_text(expand(lines).lines).encode(),
}
"""Each makes a program file from a program's lines."""


def play_file(data, case=(), **options):
    """Play a recorded case with another program in its place. The file is out of the program's sight."""
    path = Path.cwd().with_suffix(".program")
    path.write_bytes(data)
    case = {key: value for key, value in dict(case).items() if key != "program"}
    return play(case | {"folder": path.parent, "tokens": path.name}, **options)


def without_line_number(report):
    return report and re.sub(r" at line \d+$", "", report.strip())


def behaviour(data, **case):
    outcome = play_file(data, case, memory=2**18)
    return outcome.output, without_line_number(outcome.error)
