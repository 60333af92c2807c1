"""GSTrans: text with |codes, <numbers> and <variables> in it."""

import re
from collections.abc import Callable

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.memory import LONGEST_STRING
from bbcbasic.riscos.numbers import read_unsigned

_ANGLED = re.compile(r"<([^<> ]+)>")


def translate(
    text: str,
    look_up: Callable[[str], str | None],
    *,
    quotes: bool = True,
    bars: bool = True,
    stop_at_space: bool = False,
) -> tuple[str, int]:
    """The translation, and where in `text` it stopped."""
    place = len(text) - len(text.lstrip(" "))
    quoted = quotes and text.startswith('"', place)
    place += quoted
    result = ""
    top_bit = 0
    while place < len(text):
        piece = text[place]
        place += 1
        if piece == '"' and quoted:
            if not text.startswith('"', place):
                return result, place
            place += 1
        elif piece == " " and stop_at_space and not quoted:
            return result, place - 1
        elif piece == "|" and bars:
            if place == len(text):
                raise OsFault.BAD_STRING()
            place += 1
            if text[place - 1] == "!":
                top_bit = 0x80
                continue
            piece = _after_bar(text[place - 1])
        elif angled := _ANGLED.match(text, place - 1):
            piece = _character_numbered(angled[1]) or look_up(angled[1]) or ""
            place = angled.end()
        if top_bit and piece:
            piece, top_bit = chr(ord(piece[0]) | top_bit) + piece[1:], 0
        result += piece
        if len(result) > LONGEST_STRING:
            raise OsFault.BUFFER_OVERFLOW()
    if quoted:
        raise OsFault.BAD_STRING()
    return result, place


def printable(text: str) -> str:
    """Text with its control codes written as GSTrans would read them."""
    return re.sub(r"[\0-\x1f\x7f]", lambda code: "|" + chr(ord(code[0]) ^ 0x40), text)


def _after_bar(character: str) -> str:
    if character == "?":
        return "\x7f"
    if character == "`":
        return "\x1f"
    return chr(ord(character) & 31) if "@" <= character <= "~" and character != "|" else character


def _character_numbered(text: str) -> str | None:
    try:
        value, end = read_unsigned(text)
    except BasicError:
        return None
    return chr(value & 0xFF) if end == len(text) else None
