"""Cuts a program's lines into statements, and those into the words that the parser takes."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.image import Line
from bbcbasic.program.tokens.scans import CR, SEPARATORS
from bbcbasic.syntax import nodes, reader
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import ASSEMBLY, ASSEMBLY_END, RUNS_ON, ParsedStatement

BROKEN = "broken"
"""The kind of a statement that is an error if reached. It may be data or another dialect, so is copied."""

Reader = Callable[[bytes, int], ParsedStatement[Any]]
"""What reads one statement of BASIC, or of a processor's assembly language."""

_UP_TO_SEPARATOR = patterns.for_bytes(rf"(?:{patterns.STRING}|{patterns.REM_OR_DATA}|[^:\x8b\r])*+")
_GAP = re.compile(rb"[ :]*")


class Word(NamedTuple):
    kind: str
    """The grammar's terminal."""
    text: bytes
    spaced: bool = False
    """Whether a space stands before it."""


class Statement(NamedTuple):
    kind: str
    """As the reader gives it, or BROKEN."""
    words: tuple[Word, ...]
    tree: Any = None
    """Its node."""
    plain: bytes = b""
    """Text after the words that is not parsed: a comment, DATA's items, or all of a broken statement."""
    colons: int = 0
    """How many stand before it."""
    leads: bool = False
    """Whether only spaces stand before it, so that a scan of line starts finds it."""
    assembler: Reader | None = None
    """What read it, if it is between brackets."""
    start: int = 0
    """Its offset in its line."""
    parsed: ParsedStatement[Any] | None = None

    @property
    def after_colon(self) -> bool:
        return self.colons > 0

    @property
    def text(self) -> bytes:
        spaced = b"".join(b" " * word.spaced + word.text for word in self.words)
        return (spaced + self.plain).lstrip(b" ")


class SourceLine(NamedTuple):
    number: int
    text: bytes
    statements: list[Statement]
    starts_in_assembler: bool


def read_program(lines: Iterable[Line], assembler: Reader) -> list[SourceLine]:
    program = []
    assembling = False
    for number, text in lines:
        statements, still_assembling = _read_line(text, assembling, assembler)
        if assembling and statements and statements[0].kind == BROKEN:
            # A bracket that is never closed must not hide the BASIC after it.
            as_basic = _read_line(text, False, assembler)
            if all(statement.kind != BROKEN for statement in as_basic[0]):
                (statements, still_assembling), assembling = as_basic, False
        program.append(SourceLine(number, text, statements, assembling))
        assembling = still_assembling
    return program


def _read_line(line: bytes, assembling: bool, assembler: Reader) -> tuple[list[Statement], bool]:
    if CR in line:
        return [Statement(BROKEN, (), None, line, leads=True)], assembling
    text = line + b"\r"
    statements: list[Statement] = []
    at = 0
    while (gap := _GAP.match(text, at)) and text[gap.end()] != CR:
        statement, at = read_statement(text, gap.end(), assembler if assembling else None)
        colons = gap[0].count(b":")
        statement = statement._replace(colons=colons, leads=not (statements or colons))
        if statement.kind == BROKEN or (statement.kind == "DEF" and not statement.leads):
            statement = statement._replace(kind=BROKEN, words=(), plain=text[gap.end() : at])
        statements.append(statement)
        assembling = statement.kind == "[" or (assembling and statement.kind != ASSEMBLY_END)
    return statements, assembling


def read_statement(text: bytes, at: int, assembler: Reader | None) -> tuple[Statement, int]:
    """The statement at `at`, in text that ends with a carriage return, and where it ends.

    A broken one has the words that were taken before the fault.
    """
    parsed: ParsedStatement[Any] = (assembler or reader.read_statement)(text, at)
    words, words_end = [], at
    for terminal, _, start, end in parsed.tokens:
        # STR$~ may have spaces within it.
        word = text[start:end] if text[start] == ord('"') else text[start:end].replace(b" ", b"")
        words.append(Word(terminal, word, spaced=start > words_end))
        words_end = end
    has_plain_text = parsed.kind in ("REM", "DATA", reader.STAR, ASSEMBLY)
    end = parsed.end if has_plain_text else words_end
    if not _is_broken(text, parsed):
        plain = text[words_end:end]
        return Statement(
            parsed.kind, tuple(words), parsed.node, plain, assembler=assembler, start=at, parsed=parsed
        ), end
    if not assembler and (rest := _UP_TO_SEPARATOR.match(text, at)):
        end = max(rest.end(), at + 1)
    return Statement(BROKEN, tuple(words), parsed.node, text[at:end], start=at, parsed=parsed), end


def _is_broken(text: bytes, parsed: ParsedStatement[Any]) -> bool:
    """Stricter than the machine, which never looks at the rest of an ON list or at a DEF with no name."""
    if parsed.fault or not (parsed.kind in RUNS_ON or text[parsed.end] in SEPARATORS):
        return True
    if parsed.kind == "DEF" and parsed.node.name in ("", "FN", "PROC"):
        return True
    return any(isinstance(node, nodes.Faulty | nodes.Unassigned) for node in nodes_in(parsed.node))
