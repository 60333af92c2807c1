"""What a printed listing has beside its lines: commands to type round it, and a row to each statement."""

import re

from bbcbasic.program.loading.rows import Row
from bbcbasic.program.tokens.tokeniser import LONGEST_SOURCE

_OPENING = re.compile(rb"\s*(?:NEW|AUTO(?: *10(?:, *10)?)?|\*\s*BASIC|L(?:IST|\.))\s*", re.IGNORECASE)
_CLOSING = re.compile(
    rb'\s*(?:RUN|L(?:IST|\.)|RENUMBER|SAVE *"[^"]*"|\*\s*(?:SPOOL|EXEC)|\x1b)\s*', re.IGNORECASE
)
_GOES_ON = re.compile(rb"[:;,]|THEN|ELSE|(?:AND|E?OR|TO|STEP)\b")
_BREAKS_OFF = (b":", b"THEN", b"ELSE", b" AND", b" OR")
_BLANKS = b" \t\xa0"


def without_opening_commands(rows: list[Row]) -> list[Row]:
    """Less NEW and the like, which cannot start a program."""
    return rows[_count_commands(rows, _OPENING) :]


def without_closing_commands(rows: list[Row]) -> list[Row]:
    """Less RUN and the like."""
    return rows[: len(rows) - _count_commands(rows[::-1], _CLOSING)]


def _count_commands(rows: list[Row], command: re.Pattern[bytes]) -> int:
    count = 0
    for index, row in enumerate(rows, 1):
        if command.fullmatch(row.text):
            count = index
        elif not row.is_blank:
            break
    return count


def join_statements(rows: list[Row]) -> list[Row]:
    """One row to a line, if every row with no number is indented and plainly belongs to the one before."""
    if any(b"ENDIF" in row.text and row.number is None for row in rows):
        return rows
    joined: list[Row] = []
    for row in (row for row in rows if not row.is_blank):
        text = row.text.lstrip(_BLANKS)
        if row.number is not None:
            joined.append(row)
            continue
        if not joined or text == row.text or len(joined[-1].text) > LONGEST_SOURCE:
            return rows
        before = joined[-1].text.rstrip(_BLANKS)
        if not (_GOES_ON.match(text) or before.endswith(_BREAKS_OFF)):
            return rows
        gap = b"" if text.startswith(b":") or before.endswith(b":") else b" "
        joined[-1] = joined[-1]._replace(text=before + gap).joined(row._replace(text=text))
    return joined if any(row.height > 1 for row in joined) else rows
