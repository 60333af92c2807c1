"""What the machine finds by looking through a program's bytes, without parsing them.

Offsets are into `text`, which may be the whole of memory. A line's offset is that of the carriage
return that starts it.
"""

import re
from collections.abc import Iterator

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.image import HEADER_SIZE
from bbcbasic.program.tokens.keywords import BLOCK_ELSE, TOKEN

Text = bytes | bytearray

CR = 13
ELSE, THEN, ENDIF, OF, ENDCASE, WHEN, OTHERWISE, DATA = (
    TOKEN[word][0] for word in ("ELSE", "THEN", "ENDIF", "OF", "ENDCASE", "WHEN", "OTHERWISE", "DATA")
)
SEPARATORS = frozenset((ord(":"), CR, ELSE))

_ELSE_OR_END = re.compile(rb"[\x8b\r]")
_COLON_OR_END = patterns.for_bytes(rf'(?:[^":\r]|{patterns.STRING})*+')
_DEFINITION = patterns.for_bytes(rf"\xdd *({patterns.ROUTINE_TOKEN})({patterns.ROUTINE_CHARACTER}+)")
# A string, REM, DATA or line number is passed over whole, since any byte may be in it.
_LOOP_MARKS = patterns.for_bytes(
    rf"{patterns.STRING}|{patterns.REM_OR_DATA}|{patterns.LINE_NUMBER}|{patterns.TWO_BYTE_TOKEN}|[\xce\r]"
)
_ON_MARKS = patterns.for_bytes(rf"{patterns.STRING}|[(),:\x8b\r]")


def skip_spaces(text: Text, at: int) -> int:
    while text[at] == 32:
        at += 1
    return at


def line_end(text: Text, at: int) -> int:
    """The offset of the next line."""
    return text.index(CR, at)


def is_program_end(text: Text, line: int) -> bool:
    return line + HEADER_SIZE >= len(text) or text[line + 1] == 0xFF


def line_number(text: Text, line: int) -> int:
    return text[line + 1] << 8 | text[line + 2]


def lines_from(text: Text, line: int) -> Iterator[int]:
    """Each line's offset, until the end mark or a break in the chain."""
    while not is_program_end(text, line) and text[line] == CR:
        following = line + text[line + 3]
        if following < line + HEADER_SIZE or text[following : following + 1] != b"\r":
            return
        yield line
        line = following


def line_starts(text: Text, line: int) -> Iterator[tuple[int, int]]:
    """For each line, the offset of its first byte other than a space, and its last byte."""
    for each in lines_from(text, line):
        yield skip_spaces(text, each + HEADER_SIZE), text[each + text[each + 3] - 1]


def else_or_line_end(text: Text, at: int) -> int:
    """Where a false IF goes. It minds neither strings nor REM."""
    found = _ELSE_OR_END.search(text, at)
    assert found, "every line ends in a carriage return"
    return found.start() if text[found.start()] == CR else found.end()


def colon_or_line_end(text: Text, at: int) -> int:
    found = _COLON_OR_END.match(text, at)
    assert found, "the pattern may be empty"
    return found.end()


def block_if_part(text: Text, at: int, *, stop_at_else: bool) -> int | None:
    """Just past the ENDIF, or the ELSE, of the block IF whose THEN or ELSE is on the line of `at`."""
    line = line_end(text, at)
    depth = int(text[line - 1] == THEN and not stop_at_else)
    for start, last in line_starts(text, line):
        first = text[start]
        if depth == 0 and (first == ENDIF or (stop_at_else and first == BLOCK_ELSE[0])):
            return start + 1
        depth += (last == THEN) - (first == ENDIF)
    return None


def case_clauses(text: Text, at: int, depth: int = 0) -> Iterator[int]:
    """The offsets of the later WHEN, OTHERWISE and ENDCASE of the CASE that is open on the line of `at`."""
    for start, last in line_starts(text, line_end(text, at)):
        first = text[start]
        if depth == 0 and first in (WHEN, OTHERWISE, ENDCASE):
            yield start
            if first == ENDCASE:
                return
        depth += (last == OF) - (first == ENDCASE)


def past_endwhile(text: Text, at: int) -> int:
    """Where a false WHILE goes: past the ENDWHILE that balances it, or else to the end of the program."""
    depth = 0
    while found := _LOOP_MARKS.search(text, at):
        at = found.end()
        if found[0] == b"\r":
            if is_program_end(text, found.start()):
                return found.start()
            at = found.start() + HEADER_SIZE
        elif found[0] == TOKEN["WHILE"]:
            depth += 1
        elif found[0] == TOKEN["ENDWHILE"]:
            if depth == 0:
                return at
            depth -= 1
    return text.rindex(CR)


def on_entries(text: Text, at: int) -> list[int]:
    """Where each entry of an ON list starts. A keyword's own bracket, as in LEFT$(, is not counted."""
    entries, depth = [at], 0
    for found in _ON_MARKS.finditer(text, at):
        mark = found[0][0]
        if mark in SEPARATORS:
            break
        depth += (mark == ord("(")) - (mark == ord(")"))
        if mark == ord(",") and depth == 0:
            entries.append(found.end())
    return entries


def definitions(text: Text, line: int) -> dict[str, int]:
    """For each name such as "PROCdraw", the offset just past it in its first DEF."""
    found: dict[str, int] = {}
    for start, _ in line_starts(text, line):
        if definition := _DEFINITION.match(text, start):
            kind = "FN" if definition[1] == TOKEN["FN"] else "PROC"
            found.setdefault(kind + definition[2].decode(), definition.end())
    return found


def next_data(text: Text, line: int) -> int | None:
    """Just past the next DATA that starts a line."""
    return next((start + 1 for start, _ in line_starts(text, line) if text[start] == DATA), None)
