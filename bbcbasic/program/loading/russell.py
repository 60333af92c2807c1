"""The tokenised form of Richard Russell's interpreters (Z80, DOS, Windows and SDL).

A line is its length, its number with the low byte first, its text and 0D. A length of 0 ends the program.
"""

import re

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.image import HEADER_SIZE, BadProgram, Line
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.tokeniser import mark_block_else

_LOW_WORDS = "CIRCLE ELLIPSE FILL MOUSE ORIGIN QUIT RECTANGLE SWAP SYS TINT WAIT INSTALL"
# The keywords whose tokens are not Acorn's. Those that BASIC V lacks are spelt out.
_ACORN_TOKENS = {bytes([code]): TOKEN[word] for code, word in enumerate(_LOW_WORDS.split(), 1)} | {
    b"\x0e": b"PRIVATE",
    b"\x0f": b"BY",
    b"\x10": b"EXIT",
    b"\xc6": TOKEN["SUM"],
    b"\xc7": TOKEN["WHILE"],
    b"\xc8": TOKEN["CASE"],
    b"\xcc": TOKEN["OTHERWISE"],
}
_STRING_TEXT_OR_BYTE = patterns.for_bytes(
    rf"{patterns.STRING_IN_LINE}|[\xf4\xdc].*|(?:^|[:\x8b\x8c]) *\*.*|.", re.DOTALL
)


def split_russell(data: bytes) -> list[Line]:
    """The lines, with Acorn's tokens. Raises BadProgram if `data` is not wholly in this form."""
    lines: list[Line] = []
    at = 0
    while data[at : at + 3] not in (b"\0\xff\xff", b"\0") or not (lines or len(data) == 3):
        length = data[at] if at < len(data) else 0
        if length < HEADER_SIZE or data[at + length - 1 : at + length] != b"\r":
            raise BadProgram(at, lines)
        lines.append(Line(data[at + 1] | data[at + 2] << 8, _translate(data[at + 3 : at + length - 1])))
        at += length
    return lines


def _translate(text: bytes) -> bytes:
    return mark_block_else(
        _STRING_TEXT_OR_BYTE.sub(lambda found: _ACORN_TOKENS.get(found[0], found[0]), text)
    )
