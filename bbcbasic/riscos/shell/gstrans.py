"""GSTrans: text with |codes, <numbers> and <variables> in it."""

import re
from collections.abc import Callable
from typing import TypeAlias

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.memory import LONGEST_STRING
from bbcbasic.riscos.numbers import read_unsigned

LookUp: TypeAlias = Callable[[str], str | None]

# The options are the top bits of R2. `begin` adds the lowest.
IN_QUOTES, SPACE_ENDS, NO_BARS, NO_QUOTES = 1 << 28, 1 << 29, 1 << 30, 1 << 31

_ANGLED = re.compile(r"<([^ >][^>]{0,254})>")


def translate(text: str, look_up: LookUp, options: int = 0) -> tuple[str, int]:
    """The translation, and the place that follows it in `text`."""
    place, options = begin(text, options)
    result = ""
    while True:
        piece, place = read_piece(text, place, look_up, options)
        if piece is None:
            return result, place
        result += piece
        if len(result) > LONGEST_STRING:
            raise OsFault.BUFFER_OVERFLOW()


def begin(text: str, options: int) -> tuple[int, int]:
    """The place after any spaces and opening quote, and the options to read on with."""
    place = _after_spaces(text, 0)
    options &= SPACE_ENDS | NO_BARS | NO_QUOTES
    if text.startswith('"', place) and not options & NO_QUOTES:
        return place + 1, options | IN_QUOTES
    return place, options


def read_piece(text: str, place: int, look_up: LookUp, options: int) -> tuple[str | None, int]:
    """One character or one variable's value, or None at the end; and the place that follows."""
    top_bit = 0
    while text.startswith("|!", place) and not options & NO_BARS:
        top_bit, place = 0x80, place + 2
    character = text[place : place + 1]
    is_end = character in ("", "\0", "\n", "\r") or (character == " " and options & SPACE_ENDS)
    if is_end and not options & IN_QUOTES:
        return None, place + 1
    if character < " ":
        raise OsFault.BAD_STRING()
    if character == '"' and options & IN_QUOTES:
        if not text.startswith('""', place):
            return None, _after_spaces(text, place + 1)
        piece, place = '"', place + 2
    elif character == "|" and not options & NO_BARS:
        piece, place = _after_bar(text[place + 1 : place + 2]), place + 2
    elif angled := _ANGLED.match(text, place):
        piece, place = read_angled(angled[1], look_up) or "", angled.end()
    else:
        piece, place = character, place + 1
    return piece and chr(ord(piece[0]) | top_bit) + piece[1:], place


def read_angled(text: str, look_up: LookUp) -> str | None:
    """What `<text>` stands for: the character of that number, or a variable, whose name ends at a space."""
    try:
        value, end = read_unsigned(text)
    except BasicError:
        value, end = 0, -1
    return chr(value & 0xFF) if end == len(text) else look_up(text.partition(" ")[0])


def printable(text: str, *, is_source: bool) -> str:
    """Text as GSTrans would read it. If it is GSTrans's source already, only control codes change."""
    text = text if is_source else re.sub('[|<"]', r"|\g<0>", text)
    return re.sub(r"[\0-\x1f\x7f]", lambda code: "|" + chr(ord(code[0]) ^ 0x40), text)


def _after_spaces(text: str, place: int) -> int:
    return len(text) - len(text[place:].lstrip(" "))


def _after_bar(character: str) -> str:
    if character < " ":
        raise OsFault.BAD_STRING()
    if character == "?":
        return "\x7f"
    if character == "`":
        return "\x1f"
    return chr(ord(character) & 31) if "@" <= character <= "~" and character != "|" else character
