"""The CRUNCH command: taking out what a program can run without."""

from collections.abc import Iterable

from bbcbasic.program.tokens.image import Line
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.spotting import NAME_CHARACTERS

# The bits of CRUNCH's argument.
LEADING_SPACES = 1
INNER_SPACES = 2
COMMENTS = 4
EMPTY_STATEMENTS = 8
EMPTY_LINES = 16

_STATEMENT_ENDS = (b":", TOKEN["ELSE"], TOKEN["THEN"])
_WORD_CHARACTERS = NAME_CHARACTERS | {ord(".")}


def crunch(lines: Iterable[Line], options: int) -> list[Line]:
    crunched = (
        # The first line's REM stays, as it may hold the program's name.
        Line(line.number, _crunch_text(line.text, options if index else options & ~COMMENTS))
        for index, line in enumerate(lines)
    )
    return [line for line in crunched if line.text or not options & EMPTY_LINES]


def needs_space(before: int, after: int) -> bool:
    """Whether two bytes would mean something else with no space between them."""
    if before in b"$%" + TOKEN["RND"]:
        return after in b"(!?"
    if before in TOKEN["AND"] + TOKEN["EOR"]:  # in the assembler, a letter would be read as a condition
        return after in NAME_CHARACTERS
    if before in _WORD_CHARACTERS:
        return after in _WORD_CHARACTERS or after in b"$(!?"
    return bytes([before, after]) in (b'""', b")!", b")?")


def _crunch_text(text: bytes, options: int) -> bytes:
    kept = b""
    start = True
    spaced = False
    for kind, piece in pieces(text):
        if kind == "spaces":
            if not options & (LEADING_SPACES if start else INNER_SPACES):
                kept += piece
            elif not start:
                spaced = True
            continue
        if kind == "text":
            return kept + piece
        if piece == TOKEN["REM"] and options & COMMENTS:
            break
        if spaced and needs_space(kept[-1], piece[0]):
            kept += b" "
        spaced = False
        start = piece in _STATEMENT_ENDS
        kept = (_end_statement(kept, options) if start else kept) + piece
    return _end_statement(kept, options)


def _end_statement(kept: bytes, options: int) -> bytes:
    return kept.removesuffix(b":") if options & EMPTY_STATEMENTS else kept
