"""Offers each way of reading the bytes at an offset. The parser's state picks one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bbcbasic.errors import Fault
from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.keywords import BLOCK_ELSE, SPELLING, TOKEN
from bbcbasic.program.tokens.scans import Text
from bbcbasic.program.tokens.tokeniser import decode_line_number
from bbcbasic.values.integers import wrap

Reading = tuple[str, str | int | Fault, int]
"""A terminal, its value and its length. A keyword or a symbol has no terminal here: the grammar gives it."""


class Token(NamedTuple):
    """A reading that the parser took, and its offsets."""

    terminal: str
    value: Any
    start: int
    end: int


def _escaped(token: bytes) -> str:
    return "".join(rf"\x{byte:02x}" for byte in token)


# Words that the tokeniser leaves as a keyword and something more.
_COMPOSITES = {
    "DIM": ("DIM(", r"\("),
    "GET$": ("GET$#", "(?=#)"),
    "REPORT": ("REPORT$", r"\$"),
    "RND": ("RND(", r"\("),
    "STR$": ("STR$~", " *~"),
    "SUM": ("SUMLEN", _escaped(TOKEN["LEN"])),
    "TIME": ("TIME$", r"\$"),
    "TINT": ("TINT(", r"\("),
}
_COMPOSITE_TOKENS = {token: word for token, word in SPELLING.items() if word in _COMPOSITES}
_COMPOSITE = "|".join(_escaped(token) + _COMPOSITES[word][1] for token, word in _COMPOSITE_TOKENS.items())

# All that depends on the bytes around a piece is settled here, so that its readings can be kept.
_PIECE = patterns.for_bytes(
    rf"(?P<name>{patterns.NAME}(?:\(\)?)?|@%)"
    rf"|(?P<decimal>{patterns.DECIMAL})"
    rf'|(?P<string>"{patterns.STRING_CONTENTS}"?)'
    rf"|(?P<hex>{patterns.HEX})"
    rf"|(?P<binary>{patterns.BINARY})"
    rf"|(?P<routine>{patterns.ROUTINE_TOKEN}{patterns.ROUTINE_CHARACTER}*)"
    rf"|(?P<line_number>{patterns.LINE_NUMBER}(?=.))"
    rf"|(?P<composite>{_COMPOSITE})"
    rf"|(?P<to_variable>{_escaped(TOKEN['TO'])}P(?={patterns.NAME_CHARACTER}|%))"
    rf"|(?P<top>{_escaped(TOKEN['TO'])}P)"
    rf"|(?P<glued>(?<! )[?!])"
    rf"|(?P<symbol>>>>|<[<=>]|>[>=]|[-+]=|{patterns.TWO_BYTE_TOKEN}|.)",
    re.DOTALL,
)


def readings(text: Text, at: int) -> Sequence[Reading]:
    """The likeliest comes first."""
    match = _PIECE.match(text, at)
    assert match, "every line ends in a carriage return"
    return _readings(match.lastgroup, bytes(match[0]))


@lru_cache(maxsize=4096)
def _readings(kind: str, piece: bytes) -> Sequence[Reading]:
    word, length = piece.decode("latin-1"), len(piece)
    match kind:
        case "name":
            variable = _variable(word)
            return (("", "BY", 2), variable) if word.startswith("BY") else (variable,)
        case "decimal":
            number = ("DECIMAL", word, length)
            return (("", ".", 1), number) if word[0] == "." else (number,)
        case "string":
            return (("LITERAL", _string(word), length),)
        case "hex":
            return (("LITERAL", _hex(word[1:]), length),)
        case "binary":
            return (("LITERAL", wrap(int(word[1:], 2)) if word[1:] else Fault.BAD_BINARY, length),)
        case "routine":
            keyword = SPELLING[piece[:1]]
            name = (f"{keyword}_NAME", keyword + word[1:], length)
            return (name,) if word[1:] else (("", keyword, 1), name)  # As in TRACE PROC.
        case "line_number":
            return (("LINE_NUMBER", decode_line_number(piece), length),)
        case "composite":
            token = next(filter(piece.startswith, _COMPOSITE_TOKENS))
            return ("", _COMPOSITES[SPELLING[token]][0], length), ("", SPELLING[token], len(token))
        case "to_variable":
            return ("", "TO", 1), ("", "TOP", 2)
        case "top":
            return ("", "TOP", 2), ("", "TO", 1)
        case "glued":
            return ("GLUED_INDIRECTION", word, 1), ("", word, 1)
    if piece == BLOCK_ELSE:
        return (("BLOCK_ELSE", "block ELSE", 1),)
    if word in ("+=", "-="):
        return ("", word, 2), ("", word[0], 1)
    return (("", SPELLING.get(piece, word), length),)


def _variable(name: str) -> Reading:
    if name.endswith("()"):
        return "WHOLE_ARRAY", name[:-1], len(name)
    return "ARRAY" if name.endswith("(") else "NAME", name, len(name)


def _string(quoted: str) -> str | Fault:
    return Fault.MISSING_QUOTE if quoted.count('"') % 2 else quoted[1:-1].replace('""', '"')


def _hex(digits: str) -> int | Fault:
    if not digits:
        return Fault.BAD_HEX
    value = int(digits, 16)
    return Fault.HEX_TOO_LARGE if value >> 32 else wrap(value)
