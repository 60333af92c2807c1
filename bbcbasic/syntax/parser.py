"""Parses from an offset for as long as the bytes make sense, and never fails."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from bbcbasic.program.tokens.scans import SEPARATORS, Text
from bbcbasic.syntax import nodes
from bbcbasic.syntax.building import NodeBuilder
from bbcbasic.syntax.grammar import Grammar
from bbcbasic.syntax.lexer import Reading, Token, readings

Node = TypeVar("Node")

_BASIC = Grammar(Path(__file__).with_name("basic.json"), NodeBuilder(), readings, SEPARATORS)
_SPACE = ord(" ")
_MISSING: Sequence[Reading] = (("MISSING", "", 0),)
_END_OR_MISSING: Sequence[Reading] = (("$END", "", 0), *_MISSING)


class Parsed(NamedTuple, Generic[Node]):
    node: Node
    end: int
    """The first byte that was not taken, past any spaces."""
    tokens: list[Token]


def parse_statement(text: Text, at: int) -> Parsed[nodes.Statement]:
    """As much of a statement as is grammar. `reader.read_statement` gives the whole."""
    return parse(_BASIC, "statement", text, at)


def parse_expression(text: Text, at: int) -> Parsed[nodes.Expression]:
    return parse(_BASIC, "lone_expression", text, at)


def parse_line_number(text: Text, at: int) -> Parsed[nodes.Expressions]:
    """An entry of ON's list."""
    return parse(_BASIC, "lone_line", text, at)


def parse_parameters(text: Text, at: int) -> Parsed[tuple[nodes.Parameter, ...]]:
    """What follows the name in a DEF."""
    return parse(_BASIC, "parameters", text, at)


def parse(grammar: Grammar, start: str, text: Text, at: int) -> Parsed[Any]:
    """An LR parser's loop. Code that runs once, and EVAL, wait for it, so it makes few calls."""
    table, spellings, separators = grammar.states, grammar.spellings, grammar.separators
    first, last = grammar.starts[start]
    states = [table[first]]
    values: list[Any] = []
    tokens: list[Token] = []

    def feed(choices: Sequence[Reading], at: int) -> int | None:
        """Take the first reading that fits, and give its length; or -1 once the parse is complete."""
        state = states[-1]
        for named, value, length in choices:
            for terminal in (named,) if named else spellings.get(value, ()):
                while (action := state.get(terminal)) is not None:
                    if type(action) is int:
                        states.append(table[action])
                        values.append(token := tuple.__new__(Token, (terminal, value, at, at + length)))
                        if length:
                            tokens.append(token)
                        return length
                    symbol, count, build = action
                    if build is None:
                        states[-1] = state = table[reached := states[-2][symbol]]
                    else:
                        kept = len(values) - count
                        values[kept:] = (build(values[kept:]),)
                        states[kept + 1 :] = (state := table[reached := states[kept][symbol]],)
                    if reached == last and terminal == "$END":
                        return -1
        return None

    while True:
        while text[at] == _SPACE:
            at += 1
        is_at_end = text[at] in separators
        if is_at_end and tokens:
            break
        if not (length := feed(grammar.readings(text, at), at)):
            # MISSING comes before an end, so that `PRINT 1=1=1` fails as an item with no factor.
            if not is_at_end:
                feed(_MISSING, at)
            break
        at += length
    while (length := feed(_END_OR_MISSING, at)) != -1:
        assert length is not None, f"the grammar has no way to end {tokens}"
    return Parsed(values[-1], at, tokens)
