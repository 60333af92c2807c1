"""Cuts a program's lines into statements, and those into the words that the parser takes."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from lark import Token

from bbcbasic.program.tokens.image import Line
from bbcbasic.program.tokens.keywords import BLOCK_ELSE, LINE_REFERENCE, SPELLING, TOKEN
from bbcbasic.program.tokens.scans import CR, SEPARATORS, skip_spaces
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import (
    Parsed,
    parse_arguments,
    parse_line_number,
    parse_parameters,
    parse_statement,
)

# Kinds of statement that have no keyword to be named by.
ASSEMBLY = "assembly"
ASSEMBLY_END = "]"
BLOCK_IF = "block IF"
BROKEN = "broken"
"""It is an error if reached, so it may be anything: data, or another dialect. It is copied as it stands."""
JUMP = "line number"
ON_LIST = "ON list"
OTHER = "other"
STAR = "*"

RUNS_ON = frozenset(
    {
        "IF",
        "ELSE",
        "block ELSE",
        "OTHERWISE",
        "REPEAT",
        "WHILE",
        "DEF",
        "ON ERROR",
        "ON ERROR LOCAL",
        "[",
        "]",
    }
)
"""The next statement needs no colon after these."""

_DEFINITION = re.compile(rb"\xdd *(?P<name>[\xa4\xf2][\w`@]+)")
_ON_PROC = re.compile(rb" *\xf2")
_UP_TO_SEPARATOR = re.compile(rb'(?:"[^"\r]*"?|[\xf4\xdc][^\r]*|[^:\x8b\r])*+')
_FAULTS = (nodes.Faulty, nodes.Unassigned)
_GAP = re.compile(rb"[ :]*")


class Word(NamedTuple):
    kind: str
    """The grammar's terminal."""
    text: bytes
    spaced: bool = False
    """Whether a space stands before it."""


class Statement(NamedTuple):
    kind: str
    """Its keywords, or one of the kinds above."""
    words: tuple[Word, ...]
    tree: Any = None
    """What the parser made of it: nodes, in tuples."""
    plain: bytes = b""
    """Text after the words that is not parsed: a comment, DATA's items, or all of a broken statement."""
    colons: int = 0
    """How many stand before it."""
    leads: bool = False
    """Whether only spaces stand before it, so that a scan of line starts finds it."""

    @property
    def after_colon(self) -> bool:
        return self.colons > 0

    @property
    def text(self) -> bytes:
        spaced = b"".join(b" " * word.spaced + word.text for word in self.words)
        return (spaced + self.plain).lstrip(b" ")

    @property
    def is_assembly(self) -> bool:
        return self.kind in (ASSEMBLY, ASSEMBLY_END)


class SourceLine(NamedTuple):
    number: int
    text: bytes
    statements: list[Statement]
    starts_in_assembler: bool


def nodes_in(tree: object) -> Iterator[Any]:
    """Every node in a tree, outermost first."""
    waiting = [tree]
    while waiting:
        if isinstance(node := waiting.pop(), tuple):
            yield node
            waiting += reversed(node)


def read_program(lines: Iterable[Line]) -> list[SourceLine]:
    program = []
    assembling = False
    for number, text in lines:
        statements, still_assembling = _read_line(text, assembling)
        if assembling and statements and statements[0].kind == BROKEN:
            # A bracket that is never closed must not hide the BASIC after it.
            as_basic = _read_line(text, False)
            if all(statement.kind != BROKEN for statement in as_basic[0]):
                (statements, still_assembling), assembling = as_basic, False
        program.append(SourceLine(number, text, statements, assembling))
        assembling = still_assembling
    return program


def _read_line(line: bytes, assembling: bool) -> tuple[list[Statement], bool]:
    if CR in line:
        return [Statement(BROKEN, (), None, line, leads=True)], assembling
    text = line + b"\r"
    statements: list[Statement] = []
    at = 0
    while (gap := _GAP.match(text, at)) and text[gap.end()] != CR:
        statement, at = read_statement(text, gap.end(), assembling)
        colons = gap[0].count(b":")
        statement = statement._replace(colons=colons, leads=not (statements or colons))
        if statement.kind == BROKEN or _is_misplaced(statement, statements):
            statement = statement._replace(kind=BROKEN, words=(), plain=text[gap.end() : at])
        statements.append(statement)
        assembling = statement.kind == "[" or (assembling and statement.kind != ASSEMBLY_END)
    return statements, assembling


def _is_misplaced(statement: Statement, before: list[Statement]) -> bool:
    """A line number is a jump only straight after THEN or ELSE, and DEF must start its line."""
    if statement.kind == JUMP:
        introduced = bool(before) and before[-1].text.endswith((TOKEN["THEN"], TOKEN["ELSE"]))
        return statement.after_colon or not introduced
    return statement.kind == "DEF" and not statement.leads


def read_statement(text: bytes, at: int, assembling: bool) -> tuple[Statement, int]:
    """The statement at `at`, in text that ends with a carriage return, and where it ends.

    A broken one has the words that were taken before the fault.
    """
    reading = _Reading(text, at)
    kind = reading.assembly() if assembling else reading.basic()
    end = reading.end
    tree = tuple(reading.trees)
    is_ended = kind in RUNS_ON or text[skip_spaces(text, end)] in SEPARATORS
    if kind == BROKEN or not is_ended or any(isinstance(node, _FAULTS) for node in nodes_in(tree)):
        if not assembling and (rest := _UP_TO_SEPARATOR.match(text, at)):
            end = max(rest.end(), at + 1)
        return Statement(BROKEN, tuple(reading.words), tree, text[at:end]), end
    return Statement(kind, tuple(reading.words), tree, text[reading.parsed_to : end]), end


class _Reading:
    """One statement. DEF, WHEN and ON are parsed in parts, as they are when they run."""

    def __init__(self, text: bytes, at: int) -> None:
        self._text = text
        self.parsed_to = self.end = at
        self.words: list[Word] = []
        self.trees: list[Any] = []

    def basic(self) -> str:
        first = self._text[self.end : self.end + 1]
        if first in (TOKEN["REM"], TOKEN["DATA"], b"*"):
            self._take_byte()
            self.end = len(self._text) - 1
            return SPELLING.get(first, STAR)
        if first == TOKEN["DEF"]:
            return self._definition()
        if first == TOKEN["WHEN"]:
            self._take_byte()
            self._parse(parse_arguments)
            return "WHEN"
        node = self._parse(parse_statement)
        if first == LINE_REFERENCE:
            return JUMP
        if first == BLOCK_ELSE:
            return "block ELSE"
        return self._command(node) if isinstance(node, nodes.Command) else OTHER

    def assembly(self) -> str:
        from bbcbasic.syntax.assembler import Directive, parse_assembly

        parsed = parse_assembly(self._text, self.end)
        self._note(parsed)
        if parsed.node.action == Directive("]"):
            return ASSEMBLY_END
        self.end = parsed.end
        return ASSEMBLY

    def _command(self, node: nodes.Command) -> str:
        ends_line = self._text[self.end] == CR
        match node.keyword:
            case "IF THEN":
                return BLOCK_IF if ends_line else "IF"
            case "CASE" | "CASE OF":
                return "CASE" if node.keyword == "CASE OF" and ends_line else BROKEN
            case "ON GOTO" | "ON GOSUB":
                return self._entries(parse_line_number)
            case "ON" if node.arguments:
                return self._entries(parse_statement) if _ON_PROC.match(self._text, self.end) else BROKEN
        return node.keyword

    def _definition(self) -> str:
        definition = _DEFINITION.match(self._text, self.end)
        if not definition:
            return BROKEN
        self._take_byte()
        self._take(f"{SPELLING[definition['name'][:1]]}_NAME", *definition.span("name"))
        if self._comes_next(b"("):
            self._parse(parse_parameters)
        return "DEF"

    def _entries(self, parse: Callable[[bytes, int], Parsed[Any]]) -> str:
        self._parse(parse)
        while self._comes_next(b","):
            self._take_byte()
            self._parse(parse)
        return ON_LIST

    def _comes_next(self, symbol: bytes) -> bool:
        return self._text.startswith(symbol, skip_spaces(self._text, self.end))

    def _parse(self, parse: Callable[[bytes, int], Parsed[Any]]) -> Any:
        parsed = parse(self._text, self.end)
        self._note(parsed)
        return parsed.node

    def _note(self, parsed: Parsed[Any]) -> None:
        self.trees.append(parsed.node)
        for token in parsed.tokens:
            self._take(token.type, *_span(token))

    def _take_byte(self) -> None:
        start = skip_spaces(self._text, self.end)
        self._take("", start, start + 1)

    def _take(self, kind: str, start: int, end: int) -> None:
        text = self._text[start:end]
        # STR$~ and TINT( may have spaces within them.
        self.words.append(
            Word(kind, text if text[0] == ord('"') else text.replace(b" ", b""), start > self.end)
        )
        self.parsed_to = self.end = end


def _span(token: Token) -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0
