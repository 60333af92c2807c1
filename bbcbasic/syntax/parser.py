"""Parses from an offset for as long as the bytes make sense, and never fails."""

from typing import Any, Generic, NamedTuple, TypeVar

from lark import Token, UnexpectedToken

from bbcbasic.program.tokens.scans import SEPARATORS, Text, skip_spaces
from bbcbasic.syntax import nodes
from bbcbasic.syntax.grammar import grammar, terminals_for
from bbcbasic.syntax.lexer import readings

Node = TypeVar("Node")


class Parsed(NamedTuple, Generic[Node]):
    node: Node
    end: int
    """The first byte that was not taken, past any spaces."""
    tokens: list[Token]
    """Those taken, each with its `start_pos` and `end_pos`."""


def parse_statement(text: Text, at: int) -> Parsed[nodes.Statement]:
    return Parse("statement").run(text, at)


def parse_expression(text: Text, at: int) -> Parsed[nodes.Expression]:
    return Parse("lone_expression").run(text, at)


def parse_arguments(text: Text, at: int) -> Parsed[nodes.Expressions]:
    return Parse("lone_arguments").run(text, at)


def parse_line_number(text: Text, at: int) -> Parsed[nodes.Expressions]:
    """An entry of ON's list."""
    return Parse("lone_line").run(text, at)


def parse_parameters(text: Text, at: int) -> Parsed[tuple[nodes.Parameter, ...]]:
    """What follows the name in a DEF."""
    return Parse("parameters").run(text, at)


class Parse:
    """One use of the parser. The assembler has its own grammar, separators and readings."""

    grammar = staticmethod(grammar)
    separators = SEPARATORS
    readings = staticmethod(readings)

    def __init__(self, start: str) -> None:
        self._lark = self.grammar()
        self._state = self._lark.parse_interactive(start=start).parser_state
        self._tokens: list[Token] = []
        self._node: Any

    def run(self, text: Text, at: int) -> Parsed[Any]:
        while text[at := skip_spaces(text, at)] not in self.separators or not self._tokens:
            end = self._take(text, at)
            if end is None:
                # MISSING comes before an end, so that `PRINT 1=1=1` fails as an item with no factor.
                if text[at] not in self.separators:
                    self._feed("MISSING", "", at, at)
                break
            at = end
        while not self._feed("$END", "", at, at):
            if not self._feed("MISSING", "", at, at):
                raise AssertionError(f"the grammar has no way to end {self._tokens}")
        return Parsed(self._node, at, self._tokens)

    def _take(self, text: Text, at: int) -> int | None:
        """Feed the first reading that fits, and give its end."""
        for terminal, value, end in self.readings(text, at):
            for candidate in (terminal,) if terminal else terminals_for(self._lark, value):
                if self._feed(candidate, value, at, end):
                    return end
        return None

    def _feed(self, terminal: str, value: object, at: int, end: int) -> bool:
        state = self._state
        if terminal not in state.parse_conf.states[state.position]:
            return False
        token = Token(terminal, value, at, end_pos=end)
        try:
            self._node = state.feed_token(token, terminal == "$END")
        except UnexpectedToken:
            return False
        if end > at:
            self._tokens.append(token)
        return True
