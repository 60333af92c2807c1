"""Text to tokens, byte for byte as the machine does it."""

import re
from typing import NamedTuple

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.image import HIGHEST_LINE_NUMBER, LONGEST_TEXT
from bbcbasic.program.tokens.keywords import BLOCK_ELSE, LINE_REFERENCE, TOKEN, Keyword
from bbcbasic.program.tokens.spotting import (
    NAME_CHARACTERS,
    Spotted,
    crunched_keyword,
    longest_keyword,
    lowercase_keyword,
    name_end,
    ordinary_keyword,
)

_PIECE = patterns.for_bytes(
    rf"""(?P<gap>[ ,]+) | (?P<word>{patterns.NAME_START}) | (?P<number>[\d.]+) | (?P<hex>{patterns.HEX})
       | (?P<string>{patterns.STRING_IN_LINE}) | (?P<blank>[\t\xa0]) | (?P<symbol>.)""",
    re.VERBOSE | re.DOTALL,
)
_DIGITS = re.compile(rb"0*(\d{1,6})")
_STRING = patterns.for_bytes(patterns.STRING_IN_LINE)
_BLANKS_TO_SPACES = bytes.maketrans(b"\t\xa0", b"  ")
_NUMBERED = re.compile(rb"[ \t\xa0]*(\d+)")
_OPERAND_ENDS = NAME_CHARACTERS | frozenset(b'%$)".')

OPEN_BRACKET = "Warning: unmatched ()"
OPEN_STRING = 'Warning: unmatched "'
LONGEST_SOURCE = 10 * LONGEST_TEXT
"""No keyword has ten letters, so no longer text can fit in a line."""


def split_line_number(row: bytes) -> tuple[int | None, bytes]:
    """The number that a row starts with, if any, and the rest. It may be too big for a line number."""
    numbered = _NUMBERED.match(row)
    if numbered is None:
        return None, row
    return int(numbered[1].lstrip(b"0")[:20] or b"0"), row[numbered.end() :]


def encode_line_number(number: int) -> bytes:
    top_bits = (number & 0xC0) >> 2 | (number & 0xC000) >> 12
    return LINE_REFERENCE + bytes([top_bits ^ 0x54, number & 0x3F | 0x40, number >> 8 & 0x3F | 0x40])


def decode_line_number(reference: bytes) -> int:
    _, top_bits, low, high = reference
    return ((top_bits << 2 & 0xC0) ^ low) | ((top_bits << 4 ^ high) & 0xFF) << 8


class Tokenised(NamedTuple):
    text: bytes
    warnings: list[str]


def tokenise(
    text: bytes, *, start: bool = True, numbers: bool = True, crunched: bool = False, lowercase: bool = False
) -> bytes:
    """The tokens for `text`. `start`: it begins a line. `numbers`: a number there would be a line number."""
    tokens = _Tokeniser(text, start, numbers, crunched, lowercase, blanks=False).run().text
    return mark_block_else(tokens) if start else tokens


def tokenise_typed(text: bytes, *, crunched: bool = False, lowercase: bool = False) -> Tokenised:
    """A line as a person gave it, less any line number.

    Tabs and no-break spaces count as spaces. A line with no spaces that is too long to store, but fits when
    read as crunched, is read so: the machine would have refused it, so no program that it accepts is changed.
    """
    if len(text) > LONGEST_SOURCE:
        text = text.rstrip(b" ") or b" "
    if len(text) > LONGEST_SOURCE:
        return Tokenised(text, [])
    tokens, warnings = _Tokeniser(text, True, True, crunched, lowercase, blanks=True).run()
    if len(tokens.strip(b" ")) > LONGEST_TEXT:
        bare = text.strip(b" \t\xa0")
        if b" " not in _STRING.sub(b"", bare):
            reread = _Tokeniser(bare, True, True, True, lowercase, blanks=True).run()
            if len(reread.text) <= LONGEST_TEXT:
                return reread
    return Tokenised(tokens, warnings)


def tokenise_line(text: bytes, *, crunched: bool = False, lowercase: bool = False) -> Tokenised:
    """What is stored for the text after a line number. The caller checks that it is not too long."""
    tokens, warnings = tokenise_typed(text, crunched=crunched, lowercase=lowercase)
    return Tokenised(mark_block_else(tokens.rstrip(b" ") or tokens[:1]), warnings)


def mark_block_else(tokens: bytes) -> bytes:
    starts_with_else = tokens.lstrip(b" ").startswith(TOKEN["ELSE"])
    return tokens.replace(TOKEN["ELSE"], BLOCK_ELSE, 1) if starts_with_else else tokens


class _Tokeniser:
    """One pass along one line. Each `_take` method deals with a piece and says where the next begins."""

    def __init__(
        self, text: bytes, start: bool, numbers: bool, crunched: bool, lowercase: bool, *, blanks: bool
    ) -> None:
        self._text = text
        self._start = start
        self._numbers = numbers
        self._crunched = crunched
        self._lowercase = lowercase
        self._blanks = blanks
        self._tokens = bytearray()
        self._open_brackets = 0
        """Stays negative once a bracket has been closed that was not open."""
        self._open_string = False
        self._number_too_big = False

    def run(self) -> Tokenised:
        at = 0
        while piece := _PIECE.match(self._text, at):
            kind, end = piece.lastgroup, piece.end()
            if kind == "gap":
                self._tokens += piece[0]
            elif kind == "word":
                end = self._take_word(at)
            elif kind == "number":
                end = self._take_number(at, end)
            elif kind == "string":
                self._open_string = piece[0].count(b'"') == 1
                self._copy(at, end)
            elif kind == "hex":
                end = self._take_hex(at, end)
            elif kind == "blank" and self._blanks:
                self._tokens += b" "
            else:
                end = self._take_symbol(at)
            at = end
        return Tokenised(bytes(self._tokens), self._warnings())

    def _warnings(self) -> list[str]:
        faults = [
            (self._open_brackets != 0, OPEN_BRACKET),
            (self._number_too_big, "Warning: line number too big"),
            (self._open_string, OPEN_STRING),
        ]
        return [warning for found, warning in faults if found]

    def _count_brackets(self, change: int) -> None:
        if self._open_brackets >= 0:
            self._open_brackets += change

    def _copy(self, at: int, end: int) -> int:
        self._tokens += self._text[at:end]
        self._start = self._numbers = False
        return end

    def _take_symbol(self, at: int) -> int:
        symbol = self._text[at : at + 1]
        if symbol == b"*" and self._start:
            command = self._text[at:]
            if self._blanks:
                parts = command.split(b'"')
                parts[::2] = [part.translate(_BLANKS_TO_SPACES) for part in parts[::2]]
                command = b'"'.join(parts)
            self._tokens += command
            return len(self._text)
        self._count_brackets((symbol == b"(") - (symbol == b")"))
        self._copy(at, at + 1)
        self._start = symbol == b":"
        return at + 1

    def _take_number(self, at: int, end: int) -> int:
        if self._numbers and (digits := _DIGITS.match(self._text, at)):
            if int(digits[1]) <= HIGHEST_LINE_NUMBER:
                self._tokens += encode_line_number(int(digits[1]))
                return digits.end()
            self._number_too_big = True
        return self._copy(at, end)

    def _take_hex(self, at: int, end: int) -> int:
        if self._crunched:
            # The constant keeps its first digit, and ends where a keyword starts that runs past the digits.
            spotted = (
                (place, longest_keyword(self._text, place)) for place in range(max(at + 2, end - 8), end)
            )
            end = next((place for place, found in spotted if found and found.end > end), end)
        self._tokens += self._text[at:end]
        return end

    def _take_word(self, at: int) -> int:
        spotted = self._spot(at)
        if spotted is None:
            return self._copy(at, self._name_end(at))
        keyword, end = spotted
        self._tokens += keyword.statement_token if self._start else keyword.token
        self._count_brackets(keyword.word.endswith("("))
        if "x" in keyword.flags:
            return self._copy(end, len(self._text))
        if keyword.word in ("FN", "PROC"):
            return self._copy(end, self._name_end(end))
        self._obey_flags(keyword)
        if self._lowercase and _is_composite(self._text[at : name_end(self._text, at)]):
            self._tokens += self._text[end : end + 1].upper()
            self._start = self._numbers = False
            return end + 1
        return end

    def _spot(self, at: int) -> Spotted | None:
        spotted = (crunched_keyword if self._crunched else ordinary_keyword)(self._text, at)
        if spotted or not self._lowercase:
            return spotted
        before = self._tokens[-16:].rstrip(b" ")
        after_operand = bool(before) and before[-1] in _OPERAND_ENDS
        return lowercase_keyword(self._text, at, start=self._start, after_operand=after_operand)

    def _name_end(self, at: int) -> int:
        if not self._crunched:
            return name_end(self._text, at)
        end = at
        while end < len(self._text) and self._text[end] in NAME_CHARACTERS:
            if end > at and longest_keyword(self._text, end):
                break
            end += 1
        return end

    def _obey_flags(self, keyword: Keyword) -> None:
        if "r" in keyword.flags or "l" in keyword.flags:
            self._start = "l" in keyword.flags
            self._numbers = False
        if "n" in keyword.flags:
            self._numbers = True


def _is_composite(word: bytes) -> bool:
    """Whether it is a keyword and one more letter, which has to be stored as a capital."""
    return word.lower() in (b"top", b"listo", b"textsaveo")
