"""The manual's pages, and the examples in them."""

import re
from pathlib import Path

from bbcbasic import BasicError, Session

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^```(\w*) ?(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


def fences(markdown, kind):
    """What follows the kind on each such fence's first row, and what is inside."""
    return [(detail, body) for found, detail, body in FENCE.findall(markdown) if found == kind]


def exchanges(body, mark):
    """Each line that starts with the mark, and what stands under it."""
    return [each.split("\n", 1) for each in re.split(rf"^{re.escape(mark)}", body, flags=re.MULTILINE)[1:]]


def typed_at_debugger(shown):
    """The standard input that a transcript had."""
    return "".join(re.findall(r"^\(debug\) (.*\n)", shown, re.MULTILINE)).encode()


def assert_shows(printed, shown):
    """A row of three dots stands for any rows. Teletext's codes show as spaces, and no row ends in one."""
    printed = "".join(f"{row.rstrip()}\n" for row in re.sub("[\x80-\x9f]", " ", printed).splitlines())
    if not re.fullmatch(re.escape(shown).replace(re.escape("...\n"), "(?:.*\n)+"), printed):
        assert printed == shown


def type_examples(markdown):
    """Types the `prompt` fences at one new machine, and gives the last error, if there was one.

    After `prompt` may come a key script for each line, or `bbc` for that machine.
    """
    examples, last_error = fences(markdown, "prompt"), None
    with Session(machine="bbc" if examples[0][0] == "bbc" else "archimedes", time_limit=60) as basic:
        for keys, body in examples:
            for line, shown in exchanges(body, ">"):
                try:
                    printed = basic.execute(line, keys)
                except BasicError as error:
                    printed, last_error = f"{error.output}{error}\n", error
                assert_shows(printed, shown)
    return last_error
