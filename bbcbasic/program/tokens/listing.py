"""Tokens back to text: LIST and its options."""

from collections.abc import Iterable, Iterator

from bbcbasic.program.tokens.image import Line
from bbcbasic.program.tokens.keywords import SPELLING, TOKEN
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.tokeniser import decode_line_number

# The bits of LISTO.
SPACE_AFTER_NUMBER = 1
INDENT = 2
SPLIT_AT_COLONS = 4
NO_NUMBERS = 8
LOWER_CASE = 16

_DEPTH_CHANGE = {TOKEN[word]: 1 for word in ("FOR", "REPEAT", "WHILE", "CASE")} | {
    TOKEN[word]: -1 for word in ("NEXT", "UNTIL", "ENDWHILE", "ENDCASE", "ENDIF")
}


def expand_tokens(text: bytes) -> str:
    return "".join(_spell(kind, piece) for kind, piece in pieces(text))


def list_line(number: int, text: bytes, options: int = 0, depth: int = 0) -> str:
    """One line as LIST shows it under the LISTO `options`. Where it is split at colons, it holds LF."""
    return "\n".join(list_rows(Line(number, text), options, depth))


def list_rows(line: Line, options: int, depth: int) -> list[str]:
    label = "" if options & NO_NUMBERS else f"{line.number:5}"
    margin = " " * (options & SPACE_AFTER_NUMBER) + "  " * (depth if options & INDENT else 0)
    rows = [label + margin]
    for kind, piece in pieces(line.text):
        spelt = _spell(kind, piece)
        rows[-1] += spelt.lower() if options & LOWER_CASE and piece in SPELLING and kind == "token" else spelt
        if kind == "colon" and options & SPLIT_AT_COLONS:
            rows.append(" " * len(label) + margin)
    return rows


def with_depths(lines: Iterable[Line]) -> Iterator[tuple[Line, int]]:
    """Each line with how deep it is in loops and blocks. A line that opens or closes one lies outside it."""
    depth = 0
    for line in lines:
        after = depth + line.text.endswith(TOKEN["THEN"])
        after += sum(_DEPTH_CHANGE.get(piece, 0) for kind, piece in pieces(line.text) if kind == "token")
        # The machine keeps the old depth for a line that closes more than is open.
        yield line, min(depth, after) if after >= 0 else depth
        depth = max(after, 0)


def _spell(kind: str, piece: bytes) -> str:
    if kind == "reference":
        return str(decode_line_number(piece))
    if kind == "token" and piece in SPELLING:
        return SPELLING[piece]
    return piece.decode("latin-1")
