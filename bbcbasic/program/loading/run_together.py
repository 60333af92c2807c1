"""Finding numbered lines that have run into one, as when a listing is copied from a web page."""

import re

from bbcbasic.program.loading.rows import Row, Unloadable
from bbcbasic.program.tokens.keywords import KEYWORDS, SPELLING, STATEMENT_TOKENS
from bbcbasic.program.tokens.pieces import last_piece
from bbcbasic.program.tokens.spotting import NAME_CHARACTERS
from bbcbasic.program.tokens.tokeniser import LONGEST_SOURCE, split_line_number, tokenise_typed

_STATEMENT_WORDS = b"|".join(
    re.escape(keyword.word.encode())
    for keyword in KEYWORDS
    if keyword.statement_token in STATEMENT_TOKENS and keyword.word != "ELSE"
)
_LINE_START = re.compile(rb'(?<=[ ")])(\d{1,5}) *(?:%s|(?<= )[A-Za-z]\w*[%%$]?=)' % _STATEMENT_WORDS)
_STRING = re.compile(rb'"[^"]*"')
_COMPLETE_WORDS = {"CLG", "CLS", "END", "ENDIF", "ENDPROC", "NEXT", "PRINT", "REM", "REPEAT", "RETURN"}


def check_not_run_together(rows: list[Row], *, in_remarks: bool) -> list[str]:
    """Raises Unloadable if a row holds several numbered lines; gives a note where one may hold two."""
    notes = []
    numbered = [(row, number) for row in rows if (number := row.number) is not None]
    ceilings = [number for _, number in numbered[1:]] + [1 << 16]
    for (row, number), ceiling in zip(numbered, ceilings, strict=False):
        inner, in_code = _inner_line_numbers(split_line_number(row.text)[1][:LONGEST_SOURCE], number, ceiling)
        if (len(inner) > 1 and (in_code or in_remarks)) or (in_code and len(numbered) == 1):
            raise Unloadable(row.place, f"numbered lines have run into one: start a new line at {inner[0]}")
        if in_code:
            notes.append(f"line {number} seems to have line {inner[0]} run into it")
    return notes


def _inner_line_numbers(text: bytes, floor: int, ceiling: int) -> tuple[list[int], bool]:
    """Rising numbers that stand between the end of one statement and the start of another."""
    found: list[int] = []
    in_code = False
    text = _STRING.sub(b'""', text)
    for place in _LINE_START.finditer(text):
        if not floor < int(place[1]) < ceiling:
            continue
        before = tokenise_typed(text[: place.start()]).text.rstrip(b" ")
        kind, last = last_piece(before)
        ends_a_value = kind in ("string", "reference") or (
            kind == "other" and (last[-1] in NAME_CHARACTERS or last[-1] in b"%$)")
        )
        if ends_a_value or kind == "text" or SPELLING.get(last) in _COMPLETE_WORDS:
            floor = int(place[1])
            found.append(floor)
            in_code |= kind != "text" and not place[0].endswith(b"=")
    return found, in_code
