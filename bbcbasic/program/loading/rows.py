"""From a text file to the rows of it that are program."""

import re
import unicodedata
from typing import NamedTuple

from bbcbasic.program.loading.characters import code_in, decode, describe_missing, plainly
from bbcbasic.program.tokens.tokeniser import split_line_number

LINE_END = "\r\n|\n\r|\r|\n"
_MOST_ROWS = 2**18
_BLOCK = 128
_LIST_COMMAND = re.compile(rb">\s*L(?:IST|IS\.|I\.|\.)")
_SPOOL_COMMAND = re.compile(rb">\s*\*\s*SP", re.IGNORECASE)
_TYPED_LINE = re.compile(rb">\s*\d")
_UTF16_STARTS = re.compile(rb"\xff\xfe|\xfe\xff|(?:[^\0]\0){4}|(?:\0[^\0]){4}")
_END_MARK = re.compile(rb"[\r\n]\x1a")
_BEFORE_ANY_CODE = re.compile(r'[ \t]*[\d*]|[^\0]*?(?:"|REM|DATA|:\*)')
"""How a row starts that may hold code 0. Elsewhere that shows a binary file."""


class Unloadable(Exception):
    """Why a file cannot be loaded, and at which of its rows (0 for the whole file)."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(row, cause)
        self.row = row
        self.cause = cause


class Row(NamedTuple):
    place: int
    """Counted from 1, as an editor counts."""
    text: bytes
    height: int = 1
    """How many rows of the file have been joined to make it."""

    @property
    def number(self) -> int | None:
        """The BASIC line number that it starts with."""
        return split_line_number(self.text)[0]

    @property
    def is_blank(self) -> bool:
        return not self.text.strip(b" \t\xa0")

    def joined(self, row: "Row") -> "Row":
        return Row(self.place, self.text + row.text, row.place + row.height - self.place)


def split_rows(data: bytes) -> list[str]:
    """The rows of a text file. CP/M and DOS end one with Ctrl-Z, and then fill its last block."""
    if _UTF16_STARTS.match(data):
        raise Unloadable(0, "the text is UTF-16; save it as UTF-8")
    mark = _END_MARK.search(data, max(len(data) - _BLOCK - 1, 0))
    if mark and (len(data) % _BLOCK == 0 or not data[mark.end() :].strip(b"\0\x1a\r\n")):
        data = data[: mark.end()]
    texts = re.split(LINE_END, decode(data.rstrip(b"\0\x1a") or data), maxsplit=_MOST_ROWS)
    if len(texts) > _MOST_ROWS:
        raise Unloadable(0, "it has far more lines than a program can have")
    return texts if texts[-1] else texts[:-1]


def program_rows(texts: list[str]) -> tuple[list[Row], list[str]]:
    """The rows in Latin-1, less any `#!` line, prompts and page breaks; and notes."""
    rows, notes = [], []
    for place, text in enumerate(texts, 1):
        if "\0" in text and not _BEFORE_ANY_CODE.match(text):
            raise Unloadable(place, "byte 0, so this is a binary file and not a BASIC program")
        if text.startswith("\x1b["):
            raise Unloadable(place, "it holds a terminal's colour codes; save it as plain text")
        plain = plainly(text)
        if plain != unicodedata.normalize("NFC", text):
            notes = ["curly quotes, dashes and the like were read as plain ones"]
        rows.append(Row(place, _to_latin1(_without_page_breaks(plain), place)))
    if rows and rows[0].text.startswith(b"#!"):
        del rows[0]
    return _without_prompts(rows) if _is_spooled(rows) else rows, notes


def _to_latin1(text: str, place: int) -> bytes:
    try:
        return text.encode("latin-1", "surrogateescape")
    except UnicodeEncodeError as error:
        character = text[error.start]
        advice = "; if this is a post, add #bbcmicrobot" if character < "\u0200" else ""
        raise Unloadable(place, describe_missing(character) + advice) from None


def _without_page_breaks(text: str) -> str:
    """A form feed at the end of a remark, or of other plain text, may be part of it."""
    text = text.lstrip("\f")
    return text.rstrip("\f") if text.endswith("\f") and code_in(text).endswith("\f") else text


def _is_spooled(rows: list[Row]) -> bool:
    texts = [row.text for row in rows if not row.is_blank]
    if not texts:
        return False
    if texts[0].startswith(b">") or texts[-1].rstrip() == b">":
        return True
    return any(_LIST_COMMAND.match(text) or _SPOOL_COMMAND.match(text) for text in texts)


def _without_prompts(rows: list[Row]) -> list[Row]:
    """What LIST printed and the numbered lines that were typed, but not commands or what they printed."""
    kept: list[Row] = []
    listing = False
    prompted = False
    for row in rows:
        if row.text.startswith(b">"):
            listing, prompted = bool(_LIST_COMMAND.match(row.text)), True
            if _TYPED_LINE.match(row.text):
                kept.append(Row(row.place, row.text[1:]))
        elif listing or (not prompted and row.text.lstrip()[:1].isdigit()):
            listing = True
            kept.append(row)
    if not kept:
        raise Unloadable(0, "it holds prompts (>) but no listing")
    return kept
