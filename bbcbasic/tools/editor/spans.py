"""Cuts a listing into words, as the tokeniser reads it. Each row stands alone, so any text will do."""

import re
from functools import lru_cache
from typing import NamedTuple

from bbcbasic.program.loading.characters import BYTE_ORDER_MARK, CURLY_QUOTES
from bbcbasic.program.tokens.aligning import typed_offsets
from bbcbasic.program.tokens.pieces import last_piece
from bbcbasic.program.tokens.tokeniser import LONGEST_SOURCE, split_line_number, tokenise_typed
from bbcbasic.syntax.lexer import readings

_KINDS = {
    **dict.fromkeys(("NAME", "ARRAY", "WHOLE_ARRAY"), "variable"),
    **dict.fromkeys(("FN_NAME", "PROC_NAME"), "routine"),
    "DECIMAL": "number",
    "LITERAL": "number",
    "LINE_NUMBER": "line",
}
_ASSEMBLER_COMMENT = re.compile(rb"[;\\][^:\r]*")
_BEFORE_A_BRACKET = re.compile(rb"(?:^|[:\x8b\x8c]) *(?:\.\w+%? *)?$")
"""One that starts or ends the assembler begins a statement, unlike those round an address."""

_Word = tuple[int, int, str, str]
"""A start, an end, a kind and a word."""


class Span(NamedTuple):
    line: int
    column: int
    end_column: int
    kind: str
    """keyword, routine, variable, number, line, string, comment or operator."""
    word: str
    """A keyword in full, a name, or a line's number. An array's name ends in its bracket."""


def rows_of(text: str) -> list[str]:
    """Unlike `splitlines`, this leaves teletext's codes alone."""
    return re.split(r"\r\n?|\n", text)


def spans_in(text: str, *, crunched: bool = False, lowercase: bool = False) -> list[Span]:
    spans, assembling = [], False
    for line, row in enumerate(rows_of(text), 1):
        found, assembling = _read_row(row[:LONGEST_SOURCE], assembling, crunched, lowercase)
        spans += [Span(line, *span) for span in found]
    return spans


@lru_cache(maxsize=2**14)
def _read_row(row: str, assembling: bool, crunched: bool, lowercase: bool) -> tuple[list[_Word], bool]:
    """Its spans, and whether it ends in the assembler."""
    typed = row.replace(BYTE_ORDER_MARK, " ").translate(CURLY_QUOTES).encode("latin-1", "replace")
    number, text = split_line_number(typed)
    start = len(typed) - len(text)
    spans = [] if number is None else [(len(row) - len(row.lstrip()) + 1, start + 1, "line", str(number))]
    tokens = tokenise_typed(text, crunched=crunched, lowercase=lowercase).text
    columns = [min(offset, len(row)) + 1 for offset in typed_offsets(tokens, typed, start)]
    words, assembling = _words(tokens, assembling)
    spans += [(columns[at], columns[end], kind, word) for at, end, kind, word in words]
    return [span for span in spans if span[0] < span[1]], assembling


def _words(tokens: bytes, assembling: bool) -> tuple[list[_Word], bool]:
    last_kind, plain = last_piece(tokens)
    code_end = len(tokens) - len(plain) * (last_kind == "text")
    line, at, word = tokens[:code_end] + b"\r", 0, ""
    words = []
    while at < code_end:
        if assembling and (comment := _ASSEMBLER_COMMENT.match(line, at)):
            words.append((at, comment.end(), "comment", ""))
            at = comment.end()
            continue
        terminal, value, length = readings(line, at)[0]
        kind = "string" if line[at] == ord('"') else _KINDS.get(terminal)
        kind = kind or ("keyword" if str(value)[0].isalpha() else "operator")
        if value in ("[", "]") and kind == "operator" and _BEFORE_A_BRACKET.search(line, 0, at):
            assembling = value == "["
        if value != " " or kind == "string":
            word = "" if kind in ("string", "number") else str(value).removeprefix("block ")
            end = at + len(word.rstrip("(")) if kind == "variable" else min(at + length, code_end)
            words.append((at, end, kind, word))
        at += length
    return [*words, (code_end, len(tokens), "comment" if word == "REM" else "string", "")], assembling
