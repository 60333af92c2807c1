"""A grammar's LALR tables, which make_tables.py has lark work out and which are shipped as JSON.

starts      each rule that a parse can start at, with its first and last state
spellings   each keyword or symbol, with the terminals that it can be
rules       what each reduces to, its length, the builder's method, and a character for each child:
            + keep it, - drop it, * splice a repetition in, 0 put None for an absent [option]
lookaheads  sets of terminals
states      the state that each symbol shifts to, and each rule that reduces with its set of lookaheads
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from bbcbasic.program.tokens.scans import Text
from bbcbasic.syntax.building import Children, NodeBuilder
from bbcbasic.syntax.lexer import Reading

Build = Callable[[Children], Any]
Reduction = tuple[str, int, Build | None]
"""The symbol that results, how many it replaces, and what makes its value; None if that is unchanged."""


class Grammar:
    """The tables of a language, with its lexer, its node builder and the bytes that end a statement."""

    def __init__(
        self,
        file: Path,
        builder: NodeBuilder,
        readings: Callable[[Text, int], Sequence[Reading]],
        separators: frozenset[int],
    ) -> None:
        tables = json.loads(file.read_bytes())
        self.readings = readings
        self.separators = separators
        self.starts: dict[str, tuple[int, int]] = {
            rule: (first, last) for rule, first, last in tables["starts"]
        }
        self.spellings: dict[object, Sequence[str]] = dict(tables["spellings"])
        reductions = [_reduction(builder, *rule) for rule in tables["rules"]]
        lookaheads = [terminals.split() for terminals in tables["lookaheads"]]
        self.states: list[dict[str, Any]] = []
        """For each symbol, the number of the state to shift to, or a Reduction."""
        for actions, reducing in tables["states"]:
            for rule, terminals in reducing:
                actions.update(dict.fromkeys(lookaheads[terminals], reductions[rule]))
            self.states.append(actions)


def _reduction(builder: NodeBuilder, symbol: str, length: int, method: str, children: str) -> Reduction:
    if method == "only_child" and children == "+":
        return symbol, length, None
    build: Build = getattr(builder, method)
    if children == "+" * length:
        return symbol, length, build

    def select_and_build(values: Children) -> Any:
        selected: Children = []
        remaining = iter(values)
        for child in children:
            value = None if child == "0" else next(remaining)
            if child == "*":
                selected += value  # type: ignore[arg-type]
            elif child != "-":
                selected.append(value)
        return build(selected)

    return symbol, length, select_and_build
