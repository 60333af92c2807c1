"""Reads one whole statement, for the compiler and for bbctool: its nodes, where it ends, and what follows.

The grammar gives most of it. The rest is what the machine finds by looking at the bytes around it.
"""

from typing import Generic, NamedTuple

from bbcbasic.errors import Fault
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.scans import CR, SEPARATORS, Text
from bbcbasic.syntax import nodes
from bbcbasic.syntax.lexer import Token
from bbcbasic.syntax.nodes import Command, Faulty
from bbcbasic.syntax.parser import Node, Parsed, parse_line_number, parse_statement

# Kinds of statement that have no keyword to be named by.
ASSEMBLY = "assembly"
ASSEMBLY_END = "]"
BLOCK_IF = "block IF"
JUMP = "line number"
ON_LIST = "ON list"
OTHER = "other"
STAR = "*"

_PASS_OVER_LINE = frozenset({"DEF", "ELSE", "ON ERROR", "ON ERROR LOCAL"})
RUNS_ON = _PASS_OVER_LINE | {"IF", "block ELSE", "OTHERWISE", "REPEAT", "WHILE", "[", ASSEMBLY_END}
"""The next statement needs no colon after these kinds."""

_STAR, _PROC = ord("*"), TOKEN["PROC"][0]


class ParsedStatement(NamedTuple, Generic[Node]):
    node: Node
    end: int
    """Where its text ends, past any spaces. An ON ERROR's handler starts here."""
    tokens: list[Token]
    """They leave out plain text: a comment, DATA's items or a star command."""
    kind: str
    """A command's keywords, or one of the kinds above."""
    next: int
    """Where control goes on, unless it jumps: `end`, or the line's end after DEF, ELSE and ON ERROR."""
    fault: Faulty | None = None
    """What is wrong with the way that it ends. The machine finds out once it has evaluated the operands."""


def read_statement(text: Text, at: int) -> ParsedStatement[nodes.Statement]:
    """The BASIC statement whose first byte is at `at`. After the kind "[" comes assembly language."""
    if text[at] == _STAR:
        end = scans.line_end(text, at)
        command = Command("OSCLI", (nodes.Literal(text[at + 1 : end].decode("latin-1")),))
        return ParsedStatement(command, end, [Token("", "*", at, at + 1)], STAR, end)
    parsed = node, end, tokens = parse_statement(text, at)
    if type(node) is Command:
        kind = node.keyword
        if reader := _READERS.get(kind):
            return reader(text, node, parsed)
    else:
        kind = "DEF" if type(node) is nodes.Definition else OTHER
    fault = None if text[end] in SEPARATORS or kind in RUNS_ON else Faulty(Fault.SYNTAX, end)
    following = scans.line_end(text, end) if kind in _PASS_OVER_LINE else end
    return ParsedStatement(node, end, tokens, kind, following, fault)


def statement_at(line: bytes, offset: int) -> tuple[int, ParsedStatement[nodes.Statement]] | None:
    """The last statement of a line's text that starts at `offset` or before it, after its start."""
    text, at, found = line + b"\r", 0, None
    while at <= offset and text[at] != CR:
        if text[at] in b" :":
            at += 1
            continue
        found = at, (statement := read_statement(text, at))
        if statement.fault:
            break
        at = max(statement.end, at + 1)
    return found


_Head = Parsed[nodes.Statement]
_Whole = ParsedStatement[nodes.Statement]


def _plain_text(text: Text, node: Command, head: _Head) -> _Whole:
    end = scans.line_end(text, head.end)
    return ParsedStatement(node, end, head.tokens, node.keyword, end)


def _jump(text: Text, node: Command, head: _Head) -> _Whole:
    """A line number stands for GOTO only after THEN or a one-line ELSE. Anything may follow it."""
    start = head.tokens[0].start
    before = start - 1
    while text[before] == ord(" "):
        before -= 1
    if text[before] not in (scans.THEN, scans.ELSE):
        return ParsedStatement(Faulty(Fault.SYNTAX, start), head.end, head.tokens, OTHER, head.end)
    return ParsedStatement(node, head.end, head.tokens, JUMP, head.end)


def _ends_line(text: Text, head: _Head, word: int) -> bool:
    """Not even a space may follow it."""
    return text[head.end - 1] == word and text[head.end] == CR


def _if(text: Text, node: Command, head: _Head) -> _Whole:
    is_block = _ends_line(text, head, scans.THEN)
    whole = nodes.If(node.arguments[0], None if is_block else scans.else_or_line_end(text, head.end))
    return ParsedStatement(whole, head.end, head.tokens, BLOCK_IF if is_block else "IF", head.end)


def _case(text: Text, node: Command, head: _Head) -> _Whole:
    fault = None
    if node.keyword == "CASE" or not _ends_line(text, head, scans.OF):
        fault = Faulty(
            Fault.MISSING_OF if node.keyword == "CASE" else Fault.OF_NOT_LAST, head.tokens[0].start
        )
    return ParsedStatement(node, head.end, head.tokens, "CASE", head.end, fault)


def _on(text: Text, node: Command, head: _Head) -> _Whole:
    """Only the entry that is chosen has to make sense. `end` and `tokens` stop at the first that does not."""
    _, end, tokens = head
    if not node.arguments:  # It turns the cursor on.
        fault = None if text[end] in SEPARATORS else Faulty(Fault.SYNTAX, end)
        return ParsedStatement(node, end, tokens, "ON", end, fault)
    calls = node.keyword == "ON"
    fault = Faulty(Fault.ON_SYNTAX, tokens[0].start) if calls and text[end] != _PROC else None
    entries = []
    for start in scans.on_entries(text, head.end):
        target, entry_end, entry_tokens = _procedure(text, start) if calls else _line(text, start)
        entries.append(nodes.OnEntry(target, scans.colon_or_line_end(text, start)))
        if start == head.end:
            end, tokens = entry_end, tokens + entry_tokens
        elif start == end + 1:
            end, tokens = entry_end, [*tokens, Token("", ",", end, start), *entry_tokens]
    past_else = scans.else_or_line_end(text, head.end)
    otherwise = past_else if text[past_else - 1] == scans.ELSE else None
    whole = nodes.On("ON PROC" if calls else node.keyword, node.arguments[0], tuple(entries), otherwise)
    return ParsedStatement(whole, end, tokens, ON_LIST, end, fault)


def _procedure(text: Text, at: int) -> Parsed[nodes.Expression]:
    node, end, tokens = parse_statement(text, at)
    return Parsed(node if isinstance(node, nodes.Call) else Faulty(Fault.ON_SYNTAX, at), end, tokens)


def _line(text: Text, at: int) -> Parsed[nodes.Expression]:
    (number,), end, tokens = parse_line_number(text, at)
    return Parsed(number, end, tokens)


_READERS = {
    "": _jump,
    **dict.fromkeys(("REM", "DATA"), _plain_text),
    **dict.fromkeys(("IF", "IF THEN"), _if),
    **dict.fromkeys(("CASE", "CASE OF"), _case),
    **dict.fromkeys(("ON", "ON GOTO", "ON GOSUB"), _on),
}
