"""Cutting a tokenised line into strings, plain text, line references, tokens and the rest."""

import re
from collections.abc import Iterator

from bbcbasic.program.tokens import patterns

_PIECE = patterns.for_bytes(
    rf"""(?P<string>{patterns.STRING_IN_LINE}) | (?P<reference>{patterns.LINE_NUMBER})
       | (?P<token>[\xc6-\xc8][\x8e-\xff] | [\x7f-\xff])
       | (?P<spaces>\ +) | (?P<colon>:) | (?P<other>[^"\x7f-\xff :]+)""",
    re.VERBOSE | re.DOTALL,
)
_TOKENS_BEFORE_TEXT = (b"\xf4", b"\xdc", b"\xc7\x92")  # REM, DATA, EDIT
_TOKENS_BEFORE_STATEMENT = (b"\x8c", b"\x8b", b"\xcc", b"\x7f", b"\xf5", b"\x85")


def pieces(text: bytes) -> Iterator[tuple[str, bytes]]:
    """Each piece with its kind: string, reference, token, spaces, colon, other, or text.

    Text is what the tokeniser leaves alone: the rest of the line after REM or DATA, and a star command.
    """
    start = True
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup or ""
        if start and piece[0].startswith(b"*"):
            yield "text", text[piece.start() :]
            return
        yield kind, piece[0]
        if piece[0] in _TOKENS_BEFORE_TEXT:
            yield "text", text[piece.end() :]
            return
        if kind != "spaces":
            start = kind == "colon" or piece[0] in _TOKENS_BEFORE_STATEMENT


def last_piece(text: bytes) -> tuple[str, bytes]:
    return [("", b""), *pieces(text)][-1]
