r"""What the playground's editor asks, in a worker of its own. frontends/web/playground/assistant.js calls it.

A program comes as the bytes of its file. A position is an offset in UTF-16 units, as JavaScript counts.

>>> outline(b"CLS\nP.1")
{'spans': [[0, 3, 'keyword'], [4, 6, 'keyword'], [6, 7, 'number']], 'size': 13}
"""

import os
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from itertools import accumulate

from bbcbasic.cli.choosing import why_program_needs_bbc
from bbcbasic.machine.filing.discs.formats import is_disc_image
from bbcbasic.machine.filing.stamps import split_suffix
from bbcbasic.models import ARCHIMEDES, BBC_MICRO
from bbcbasic.program.loading.forms import Loaded, LoadError, load_program, read_tokenised
from bbcbasic.program.loading.rows import Unloadable, split_rows
from bbcbasic.program.tokens.image import Line, split_image
from bbcbasic.prompt.help.layout import lay_out
from bbcbasic.tools.commands import losses_as_text
from bbcbasic.tools.editor import services
from bbcbasic.tools.editor.spans import spans_in
from bbcbasic.tools.rewrite.text import listing, typable

_HELP_WIDTH = 64
_MOST_STUDIED = 2**18
"""Bytes. In a browser, checking this many takes seconds."""

Answer = dict[str, object]
"""With a "refusal", it is only a message for the visitor."""


def _unless_too_long(study: Callable[..., object]) -> Callable[..., object]:
    refusal = {"refusal": f"Over {_MOST_STUDIED >> 10} KB: too long to colour or check"}
    return wraps(study)(lambda data, *rest: refusal if len(data) > _MOST_STUDIED else study(data, *rest))


class _Text:
    """Converts between offsets and the rows and columns of the other tools, which count from 1."""

    def __init__(self, data: bytes) -> None:
        self.text = str(data, "utf-8")
        self._rows = self.text.split("\n")
        self._starts = [0, *accumulate(_units(row) + 1 for row in self._rows)]

    def offset(self, row: int, column: int) -> int:
        row = min(row, len(self._rows))
        return self._starts[row - 1] + _units(self._rows[row - 1][: column - 1])

    def position(self, offset: int) -> tuple[int, int]:
        row = bisect_right(self._starts, offset)
        before = self._rows[row - 1].encode("utf-16-le")[: 2 * (offset - self._starts[row - 1])]
        return row, len(before.decode("utf-16-le", "ignore")) + 1


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


@_unless_too_long
def outline(data: bytes) -> Answer:
    """What to colour, and the size of the tokenised program if it loads."""
    source = _Text(data)
    spans = [
        [source.offset(row, start), source.offset(row, end), kind]
        for row, start, end, kind, _ in spans_in(source.text)
        if kind != "variable"
    ]
    with suppress(LoadError):
        return {"spans": spans, "size": len(load_program(bytes(data), "").image)}
    return {"spans": spans}


@_unless_too_long
def marks(data: bytes) -> list[Answer]:
    """The checker's findings, as CodeMirror's Diagnostics."""
    from bbcbasic.tools.checking.checker import check_text  # Colours need not wait for the compiler to load.

    source = _Text(data)
    return [
        {"from": source.offset(row, start), "to": source.offset(row, end), "severity": kind, "message": words}
        for row, start, end, kind, words in check_text(source.text)
    ]


@_unless_too_long
def complete(data: bytes, offset: int, is_asked_for: bool) -> Answer | None:
    """Unless it is asked for, there is none for a single letter, or for a word that is already whole."""
    source = _Text(data)
    row, column = source.position(offset)
    found = services.completions(source.text, row, column)
    if not found:
        return None
    typed = source.text.split("\n")[row - 1][found[0].column - 1 : column - 1]
    if not is_asked_for and (len(typed) < 2 or typed in (each.word for each in found)):
        return None
    return {"from": offset - len(typed), "options": [{"label": each.word} for each in found], "filter": False}


@_unless_too_long
def hover(data: bytes, offset: int) -> Answer | None:
    """Plain text about the word that holds this character."""
    source = _Text(data)
    row, column = source.position(offset)
    if not (markdown := services.hover(source.text, row, column)):
        return None
    span = next(each for each in spans_in(source.text) if each.line == row and column < each.end_column)
    text = "\n".join(lay_out(markdown, _HELP_WIDTH)) if span.kind == "keyword" else markdown.strip()
    return {"from": source.offset(row, span.column), "to": source.offset(row, span.end_column), "text": text}


def tokenised(data: bytes, name: str) -> bytes | Answer:
    try:
        return load_program(bytes(data), name).image
    except LoadError as error:
        return {"refusal": str(error)}


def open_file(data: bytes, name: str) -> Answer:
    """A file of any form as text. A listing keeps its layout, and opens even if a line needs mending."""
    if is_disc_image(name):
        return {"refusal": f"{name} is a disc, and not one program. bbctool publish makes a page of one."}
    data, loaded = bytes(data), None
    notes: list[str] = []
    try:
        loaded = load_program(data, name)
    except LoadError as error:
        if (text := _as_written(data)) is None or "\0" in text:
            return {"refusal": str(error)}
    else:
        text = _as_written(data)
        if text is None or tokenised(text.encode(), name) != loaded.image:
            text, notes = _as_listed(loaded)
    return {
        "name": os.path.splitext(split_suffix(name)[0])[0],
        "text": text,
        "machine": (BBC_MICRO if loaded and why_program_needs_bbc(loaded) else ARCHIMEDES).name,
        "notes": [f"{name}: {note}" for note in notes],
    }


def _as_written(data: bytes) -> str | None:
    with suppress(Unloadable):
        if not read_tokenised(data):
            return "".join(row + "\n" for row in split_rows(data)).encode(errors="replace").decode()
    return None


def _as_listed(loaded: Loaded) -> tuple[str, list[str]]:
    """With notes of how the text differs."""
    old = split_image(loaded.image)
    lines = [Line(number, typable(text)) for number, text in old]
    notes = list(losses_as_text(lines, loaded.tail))
    if lines != old:
        notes.append("some lines were given a space or a colon, without which they cannot be text")
    return listing(lines), notes
