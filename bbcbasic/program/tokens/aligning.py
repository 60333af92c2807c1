"""Where the bytes of a tokenised line were in the text that it was typed as."""

from collections.abc import Iterator

from bbcbasic.program.tokens.keywords import SPELLING
from bbcbasic.program.tokens.pieces import pieces

_LONGEST_WORD = 12


def typed_offsets(tokens: bytes, typed: bytes, at: int = 0) -> Iterator[int]:
    """An offset in `typed` for each byte of `tokens`, and one for their end. They start at `at`."""
    for kind, piece in pieces(tokens):
        is_spelt = kind == "reference" or (kind == "token" and piece in SPELLING)
        if is_spelt and not typed.startswith(piece, at):
            yield from [at] * len(piece)
            at += _typed_length(piece, typed[at : at + _LONGEST_WORD].upper())
        else:
            yield from range(at, at + len(piece))
            at += len(piece)
    yield at


def _typed_length(token: bytes, typed: bytes) -> int:
    if token not in SPELLING:
        return len(typed) - len(typed.lstrip(b"0123456789"))
    for word in SPELLING[token].encode(), b"COLOR":
        if typed.startswith(word):
            return len(word)
    return typed.find(b".") + 1 or 1
