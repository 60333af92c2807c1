"""Offers each way of reading the bytes at an offset. The parser's state picks one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bbcbasic.errors import Fault
from bbcbasic.program.tokens.keywords import BLOCK_ELSE, LINE_REFERENCE, SPELLING, TOKEN
from bbcbasic.program.tokens.scans import Text
from bbcbasic.program.tokens.tokeniser import decode_line_number
from bbcbasic.riscos.memory import signed


class Reading(NamedTuple):
    terminal: str
    """Empty for a keyword or a symbol, whose terminal the grammar gives."""
    value: str | int | Fault
    end: int


_PIECE = re.compile(
    rb"""
      (?P<name>[A-Za-z_`][\w`]*[%$]?(?:\(\)?)?|@%)
    | (?P<decimal>(?:\d+\.?\d*|\.\d*)(?:E[+-]?\d{0,2})?)
    | (?P<string>"(?:[^"\r]|"")*+"?)
    | (?P<hex>&[0-9A-Fa-f]*)
    | (?P<binary>%[01]*)
    | (?P<routine>[\xa4\xf2][\w`@]*)
    | (?P<symbol>>>>|<[<=>]|>[>=]|[-+]=|[\xc6-\xc8].|.)
    """,
    re.VERBOSE | re.DOTALL,
)
_NAME_CHARACTER = re.compile(rb"[\w`%]")

# Words that the tokeniser leaves as a keyword and something more.
_COMPOSITES = {
    "DIM": ("DIM(", re.compile(rb"\(")),
    "GET$": ("GET$#", re.compile(rb"(?=#)")),
    "REPORT": ("REPORT$", re.compile(rb"\$")),
    "RND": ("RND(", re.compile(rb"\(")),
    "STR$": ("STR$~", re.compile(rb" *~")),
    "SUM": ("SUMLEN", re.compile(re.escape(TOKEN["LEN"]))),
    "TIME": ("TIME$", re.compile(rb"\$")),
    "TINT": ("TINT(", re.compile(rb"\(")),
}


def readings(text: Text, at: int) -> Iterator[Reading]:
    """The likeliest comes first."""
    match = _PIECE.match(text, at)
    assert match, "every line ends in a carriage return"
    piece, end = bytes(match[0]), match.end()
    match match.lastgroup:
        case "name":
            if piece.startswith(b"BY"):
                yield Reading("", "BY", at + 2)
            yield _variable(piece.decode(), end)
        case "decimal":
            if piece[0] == ord("."):
                yield Reading("", ".", at + 1)
            yield Reading("DECIMAL", piece.decode(), end)
        case "string":
            yield Reading("LITERAL", _string(piece), end)
        case "hex":
            yield Reading("LITERAL", _hex(piece[1:]), end)
        case "binary":
            yield Reading("LITERAL", signed(int(piece[1:], 2)) if piece[1:] else Fault.BAD_BINARY, end)
        case "routine":
            word = SPELLING[piece[:1]]
            if not piece[1:]:
                yield Reading("", word, end)  # As in TRACE PROC.
            yield Reading(f"{word}_NAME", word + piece[1:].decode(), end)
        case _ if piece == LINE_REFERENCE:
            if len(text) > at + 4:
                yield Reading("LINE_NUMBER", decode_line_number(bytes(text[at : at + 4])), at + 4)
        case _ if piece == BLOCK_ELSE:
            yield Reading("BLOCK_ELSE", "block ELSE", end)
        case _ if piece in SPELLING:
            yield from _keyword(text, SPELLING[piece], end)
        case _:
            yield from _symbol(text, piece.decode("latin-1"), at)


def _variable(name: str, end: int) -> Reading:
    if name.endswith("()"):
        return Reading("WHOLE_ARRAY", name[:-1], end)
    return Reading("ARRAY" if name.endswith("(") else "NAME", name, end)


def _string(piece: bytes) -> str | Fault:
    if piece.count(b'"') % 2:
        return Fault.MISSING_QUOTE
    return piece[1:-1].replace(b'""', b'"').decode("latin-1")


def _hex(digits: bytes) -> int | Fault:
    if not digits:
        return Fault.BAD_HEX
    value = int(digits, 16)
    return Fault.HEX_TOO_LARGE if value >> 32 else signed(value)


def _keyword(text: Text, word: str, end: int) -> Iterator[Reading]:
    if word in _COMPOSITES:
        composite, rest = _COMPOSITES[word]
        if match := rest.match(text, end):
            yield Reading("", composite, match.end())
    plain = Reading("", word, end)
    if word == "TO" and text[end] == ord("P"):
        top = Reading("", "TOP", end + 1)
        # TOP% is more likely to be TO and a variable.
        yield from (plain, top) if _NAME_CHARACTER.match(text, end + 1) else (top, plain)
    else:
        yield plain


def _symbol(text: Text, symbol: str, at: int) -> Iterator[Reading]:
    if symbol in "?!" and text[at - 1] != ord(" "):
        yield Reading("GLUED_INDIRECTION", symbol, at + 1)
    yield Reading("", symbol, at + len(symbol))
    if symbol in ("+=", "-="):
        yield Reading("", symbol[0], at + 1)
    elif symbol == "*":
        end = text.find(b"\r", at)
        yield Reading("STAR_COMMAND", text[at + 1 : end].decode("latin-1"), end)
