"""A file as the checker sees it: tokenised lines, and the way back from them to its rows and columns."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache

from bbcbasic.program.loading.characters import encoding_of, plainly
from bbcbasic.program.loading.forms import read_tokenised
from bbcbasic.program.loading.rows import Row, Unloadable, program_rows, split_rows
from bbcbasic.program.loading.text_form import Listing, read_listing
from bbcbasic.program.tokens.aligning import typed_offsets
from bbcbasic.program.tokens.image import Line, split_image
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.program.tokens.tokeniser import split_line_number
from bbcbasic.tools.checking.findings import ERROR, WARNING, Finding, Severity

Position = tuple[int, int]
"""A line and a column, as a Finding has them."""

_MOST_TRIES = 20
_SURE_TO_FIT = 200
_NOT_LATIN_1 = re.compile("[^\x01-\x1a\x1c-\xff]")


class Document:
    """A row that will not load is a finding, and is patched so that the others can be checked."""

    def __init__(self, data: bytes, *, crunched: bool = False, lowercase: bool = False) -> None:
        self.lines: list[Line] = []
        self.findings: list[Finding] = []
        self.unmatched: set[tuple[int, int]] = set()
        """Where only some lines are numbered: each jump to a number not given, and the line that holds it."""
        self.texts: list[str] = []
        """A text file's rows."""
        self.patched: set[int] = set()
        self._listing: Listing | None = None
        self.positions = cache(self._positions)
        try:
            if tokenised := read_tokenised(data):
                self.lines = split_image(tokenised.image)
            else:
                self.texts = split_rows(data)
                self._read_text(data, crunched, lowercase)
        except Unloadable as refusal:
            self._report(refusal.row or 1, ERROR, refusal.cause)

    def _read_text(self, data: bytes, crunched: bool, lowercase: bool) -> None:
        texts, encoding = self.texts.copy(), encoding_of(data)
        for _ in range(_MOST_TRIES):
            try:
                self._listing = read_listing(data, crunched=crunched, lowercase=lowercase)
            except Unloadable as refusal:
                if not 0 < refusal.row <= len(texts) or "\0" in texts[refusal.row - 1]:
                    raise
                for row, cause in ({refusal.row: refusal.cause} | dict(_bad_characters(texts))).items():
                    self._patch(texts, row, cause)
                data = "\n".join(texts).encode(encoding, "surrogateescape")
            else:
                self.lines = self._listing.lines
                if any(source.row.number is not None for source in self._listing.sources):
                    self.unmatched = set(self._listing.renumbering or ())
                self._find_replaced_lines(self._listing)
                return
        self._report(max(self.patched), ERROR, "too many lines will not load, so the rest were not checked")

    def _patch(self, texts: list[str], row: int, cause: str) -> None:
        """As much of the row is kept as will load."""
        if row in self.patched:
            texts[row - 1] = ""
        else:
            self._report(row, ERROR, cause)
            self.patched.add(row)
            texts[row - 1] = _NOT_LATIN_1.sub("_", texts[row - 1])[:_SURE_TO_FIT]

    def _find_replaced_lines(self, listing: Listing) -> None:
        rows = {source.row.number: source.row.place for source in listing.sources}
        used = {place for row, _ in listing.sources for place in range(row.place, row.place + row.height)}
        for place, text in enumerate(self.texts, 1):
            number, rest = split_line_number(text.encode("latin-1", "replace"))
            if number is not None and number in rows and place not in used and rest.strip():
                cause = f"this line is lost, as line {rows[number]} of the file is also numbered {number}"
                self._report(place, WARNING, cause + ": renumber one")

    def _report(self, row: int, severity: Severity, cause: str) -> None:
        text = self.texts[row - 1] if row <= len(self.texts) else ""
        strange = next(
            (found for found in _NOT_LATIN_1.finditer(text) if plainly(found[0]) == found[0]), None
        )
        start, end = strange.span() if strange else (0, len(text))
        self.findings.append(
            Finding(row, start + 1, max(end, 1) + 1, severity, f"{cause[0].upper()}{cause[1:]}.")
        )

    # From the lines to the file

    def row_of(self, index: int) -> int:
        return self._listing.sources[index].row.place if self._listing else self.lines[index].number

    def name_of(self, index: int) -> str:
        """How a message speaks of a line."""
        row = self.row_of(index)
        number = self._listing.sources[index].row.number if self._listing else None
        return f"line {row}" if number in (None, row) else f"line {row} (numbered {number})"

    def written_number(self, index: int) -> int | None:
        return self._listing.sources[index].row.number if self._listing else self.lines[index].number

    def _positions(self, index: int) -> list[Position]:
        """One for each byte of a line, and one for its end."""
        number, text = self.lines[index]
        if self._listing is None:
            return [
                (number, column + 1) for column in typed_offsets(text, expand_tokens(text).encode("latin-1"))
            ]
        row, tokens = self._listing.sources[index]
        in_file = self._positions_in_file(row)
        start = len(row.text) - len(split_line_number(row.text)[1])
        return [in_file[min(offset, len(row.text))] for offset in typed_offsets(tokens, row.text, start)]

    def _positions_in_file(self, row: Row) -> list[Position]:
        """The loader may have joined rows, and changed or dropped characters."""
        texts = self.texts[row.place - 1 : row.place - 1 + row.height] or [""]
        cells = [
            (place, column + 1) for place, text in enumerate(texts, row.place) for column in range(len(text))
        ]
        cells.append((row.place + len(texts) - 1, len(texts[-1]) + 1))
        if len(cells) == len(row.text) + 1:
            return cells
        matcher = SequenceMatcher(None, row.text.decode("latin-1"), "".join(texts))
        return [
            cells[min(first + step, last)]
            for _, start, end, first, last in matcher.get_opcodes()
            for step in range(end - start)
        ] + cells[-1:]


def _bad_characters(texts: list[str]) -> Iterator[tuple[int, str]]:
    """The loader stops at the first such row, and there may be thousands."""
    for row, text in enumerate(texts, 1):
        try:
            program_rows([] if text.isascii() else [text])
        except Unloadable as refusal:
            if refusal.row:
                yield row, refusal.cause
