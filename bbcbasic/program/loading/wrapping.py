"""Rejoining the long lines of a listing that an article has wrapped, often in mid-word.

A row may have been cut if it fills the page's width. There are three signs that it was: it cannot end a line,
the next row cannot start one, or the next row's number does not fit in with the others.
Lower-case keywords count, so that a listing which needs --lowercase is not taken for a wrapped one.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from bbcbasic.program.loading.rows import Row, Unloadable
from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.image import HIGHEST_LINE_NUMBER
from bbcbasic.program.tokens.keywords import INFIX_WORDS, STATEMENT_TOKENS, TOKEN
from bbcbasic.program.tokens.pieces import last_piece, pieces
from bbcbasic.program.tokens.spotting import ASSIGNMENT, NAME_CHARACTERS
from bbcbasic.program.tokens.tokeniser import (
    LONGEST_SOURCE,
    OPEN_BRACKET,
    OPEN_STRING,
    split_line_number,
    tokenise_typed,
)

_NARROWEST_PAGE = 32
_USUAL_WIDTHS = frozenset({40, 64, 72, 76, 78, 80})
"""A single full row shows a page's width only if it is one of these."""
_LONGEST_WORD = 20
"""A row no shorter than the page by this much may have been wrapped at a space."""
_NUMBER_FIELD = 5
_ASSEMBLER_BRACKET = re.compile(rb"(?:^|:)[\d\s]*([\[\]])")
_LONE_NAME = patterns.for_bytes(f"(?:^|:) *{patterns.NAME}$")
_WORDS_BEFORE_A_VALUE = INFIX_WORDS - {"ELSE", "THEN", "OF"} | {"GOTO", "GOSUB", "IF", "UNTIL", "FOR"}
_AWAITING_A_VALUE = frozenset(TOKEN[word] for word in _WORDS_BEFORE_A_VALUE)
_COLON_AND_STATEMENT = re.compile(rb":[A-Za-z]")
_FOREIGN_NAME = re.compile(rb"[\w`]+(?:%%|[#&][ (=]|\{|\.[A-Za-z][\w.]*[%$]? *[-+]?=)")
_OPERATORS = b"=+-*/^<>&"
_STATEMENT_SYMBOLS = re.compile(rb"[:=?!$|\[\]@\\]|\*[ *]*[^\d (]")


class Rejoined(NamedTuple):
    rows: list[Row]
    notes: list[str]


class _Cut(NamedTuple):
    """The end of a long row, with the signs that the next row is the same line going on."""

    before: Row
    after: Row
    unfinished: bool
    headless: bool
    misnumbered: bool
    """The listing is numbered, but the next row has no number, or one unlike the others or out of order."""

    @property
    def signs(self) -> int:
        return self.unfinished + self.headless + self.misnumbered

    @property
    def doubt(self) -> str:
        return f"may be the wrapped end of line {self.before.place}"

    def refusal(self) -> Unloadable:
        return Unloadable(self.after.place, f"this {self.doubt}: join the two, or number every line in order")


def rejoin(rows: list[Row]) -> Rejoined:
    """Joins rows that fill one width and cannot stand as they are. Raises Unloadable where that is unsure."""
    written = [row for row in rows if not row.is_blank]
    if _ascend([row.number for row in written]) and len(set(map(_style, written)) - {""}) < 2:
        return Rejoined(rows, [])
    width = _page_width(written)
    if not _NARROWEST_PAGE <= width <= LONGEST_SOURCE:
        return Rejoined(rows, [])
    return _Page(rows, width).rejoin()


class _Page:
    def __init__(self, rows: list[Row], width: int) -> None:
        self._rows = rows
        self._width = width
        shortest = max(width - _LONGEST_WORD, _NARROWEST_PAGE - _NUMBER_FIELD)
        self._doubtful = {
            after for before, after in pairwise(rows) if len(before.text) >= shortest and not after.is_blank
        }
        self._after_full = {after for before, after in pairwise(rows) if self._is_full(before)}
        self._is_numbered = all(
            row.number is not None or row.is_blank or row in self._doubtful for row in rows
        )
        self._misnumbered = self._find_misnumbered() if self._is_numbered else set()
        self._step = gcd(*(row.number or 0 for row in rows if row not in self._after_full)) or 1
        self._full = list(self._cuts_before(self._doubtful & self._after_full))

    def rejoin(self) -> Rejoined:
        signs = [cut.signs for cut in self._full if cut.signs]
        # One sign might be a mistake in the program, so it takes two.
        is_wrapped = max(signs, default=0) >= 2 or len(signs) >= max(2, len(self._full) / 2)
        self._refuse_ragged_wraps(is_wrapped)
        if not signs:
            return Rejoined(self._rows, [])
        first = next(cut for cut in self._full if cut.signs)
        is_usual = self._width in _USUAL_WIDTHS
        if is_wrapped and (is_usual or len(self._full) > 1):
            return Rejoined(self._join(), [f"rejoined the lines that were wrapped at {self._width} columns"])
        if is_wrapped or (is_usual and first.after.number is None):
            raise first.refusal()
        return Rejoined(self._rows, [f"line {first.after.place} {first.doubt}"])

    def _refuse_ragged_wraps(self, is_wrapped: bool) -> None:
        """A row wrapped at a space falls short of the width, and there is no telling what was lost."""
        short = self._doubtful - self._after_full
        for cut in self._cuts_before(short if is_wrapped else short & self._misnumbered):
            if cut.signs >= 2 or (is_wrapped and cut.misnumbered):
                raise cut.refusal()

    def _join(self) -> list[Row]:
        cuts = {cut.after: cut for cut in self._full}
        joined: list[Row] = []
        for row in self._rows:
            if row not in cuts or not self._goes_on(cuts[row]):
                joined.append(row)
            elif len(joined[-1].text) <= LONGEST_SOURCE:  # past this it is refused anyway
                joined[-1] = joined[-1].joined(row)
        return joined

    def _goes_on(self, cut: _Cut) -> bool:
        if not self._is_numbered and not cut.signs:
            raise cut.refusal()
        if not self._is_numbered or cut.misnumbered or cut.signs == 2:
            return True
        is_off_step = (cut.after.number or 0) % self._step != 0
        if (cut.signs or is_off_step) and _style(cut.after) != "padded":
            raise cut.refusal()
        return False

    def _is_full(self, row: Row) -> bool:
        return self._width in (len(row.text), _padded_length(row))

    def _find_misnumbered(self) -> set[Row]:
        written = [row for row in self._rows if not row.is_blank]
        misnumbered = {row for row in written if row.number is None}
        sure = [row for row in written if row not in self._after_full and row not in misnumbered]
        numbers = [row.number or 0 for row in sure]
        if not _ascend(numbers):
            return misnumbered
        styles = {"", *map(_style, sure)}
        if len(sure) == 1:  # one number sets no pattern, so only a space after a number marks it as one
            styles -= {"tight", ""}
        bounds = [-1, *numbers, HIGHEST_LINE_NUMBER + 1]
        passed = 0
        for row in written:
            if passed < len(sure) and row == sure[passed]:
                passed += 1
            elif _style(row) not in styles or not bounds[passed] < (row.number or 0) < bounds[passed + 1]:
                misnumbered.add(row)
        return misnumbered

    def _cuts_before(self, rows: set[Row]) -> Iterator[_Cut]:
        line, goes_on = b"", False
        # Assembly language obeys none of BASIC's rules for how a line starts and ends.
        in_assembler = False
        for before, after in pairwise(self._rows):
            # A string or a bracket may have been opened on an earlier row of the same line.
            line = (line if goes_on else b"") + before.text
            goes_on = False
            if brackets := _ASSEMBLER_BRACKET.findall(before.text):
                in_assembler = brackets[-1] == b"["
            if after in rows:
                is_indented = after.text.startswith((b"  ", b"\t"))
                unfinished = not in_assembler and _cannot_end(line)
                headless = not (in_assembler or is_indented) and _cannot_start(after.text)
                cut = _Cut(before, after, unfinished, headless, after in self._misnumbered)
                yield cut
                goes_on = after in self._after_full and cut.signs > 0 and len(line) <= LONGEST_SOURCE


def _ascend(numbers: Sequence[int | None]) -> bool:
    known = [number for number in numbers if number is not None]
    return len(known) == len(numbers) and all(first < second for first, second in pairwise(known))


def _style(row: Row) -> str:
    """How a row's line number is laid out, or "" if that does not show."""
    number, text = split_line_number(row.text)
    if number is not None and len(row.text) - len(text) == _NUMBER_FIELD:
        return "padded" if row.text.startswith(b" ") else ""
    if not text:
        return ""
    return "spaced" if text[:1] in (b" ", b"\t", b"\xa0") else "tight"


def _padded_length(row: Row) -> int:
    """The row's length as LIST printed it: copying often loses the spaces before the line number."""
    number, text = split_line_number(row.text)
    return len(row.text) if number is None else max(len(row.text), _NUMBER_FIELD + len(text))


def _page_width(rows: list[Row]) -> int:
    """The widest row, measured with or without the line number's padding, whichever more rows agree on."""
    lengths = [(len(row.text), _padded_length(row)) for row in rows]
    candidates = max(plain for plain, _ in lengths), max(padded for _, padded in lengths)
    return max(candidates, key=lambda width: (sum(width in pair for pair in lengths), width in _USUAL_WIDTHS))


def _cannot_end(row: bytes) -> bool:
    """Whether it stops in the middle of a string, a bracket, an expression or a statement."""
    tokens, warnings = tokenise_typed(split_line_number(row)[1], lowercase=True)
    tokens = tokens.rstrip(b" ")
    kind, last = last_piece(tokens)
    if OPEN_STRING in warnings:
        return True
    # A final backslash is another dialect's way to go on, which has a hint of its own.
    if kind in ("", "text") or last.endswith(b"\\"):
        return False
    if OPEN_BRACKET in warnings or last in _AWAITING_A_VALUE:
        return True
    if last.endswith(b","):
        return TOKEN["PRINT"] not in tokens.rpartition(b":")[2] and TOKEN["NEXT"] not in tokens[-2:]
    return kind == "other" and (last[-1] in _OPERATORS or _LONE_NAME.search(tokens) is not None)


def _cannot_start(row: bytes) -> bool:
    """Whether no statement begins as it does, after any line number."""
    tokens = tokenise_typed(split_line_number(row)[1], lowercase=True).text.lstrip(b" ")
    if not tokens:
        return False
    if _COLON_AND_STATEMENT.match(row):
        return True
    if tokens[0] in NAME_CHARACTERS:
        return tokens[:1].isdigit() or not (ASSIGNMENT.match(tokens) or _FOREIGN_NAME.match(tokens))
    return not _STATEMENT_SYMBOLS.match(tokens) and next(pieces(tokens))[1] not in STATEMENT_TOKENS
