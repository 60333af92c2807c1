"""Whether a program's assembler may list what it assembles, which would show any change to its text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import ASSEMBLY
from bbcbasic.tools.analysis.flow import constant_of
from bbcbasic.tools.analysis.statements import SourceLine, Statement

_STORES_ANYTHING = ("READ", "SWAP", "CALL")


def may_list(program: Sequence[SourceLine]) -> bool:
    """It cannot if each `[` goes straight on to an OPT, and every OPT is sure to be even."""
    for line in program:
        for statement, following in pairwise([*line.statements, None]):
            is_opening = statement and statement.kind == "["
            if is_opening and (not following or following.after_colon or not _options(following)):
                return True
    statements = [statement for line in program for statement in line.statements]
    options = [option for statement in statements if (option := _options(statement))]
    return bool(options) and not _are_even(options, statements)


def _options(statement: Statement) -> nodes.Expression | None:
    action = statement.tree.action if statement.kind == ASSEMBLY else None
    return action.value if action and action[0] == "OPT" else None


def _are_even(waiting: list[Any], statements: Sequence[Statement]) -> bool:
    stored: defaultdict[str, list[Any]] = defaultdict(list)
    for target, value in _stores(statements):
        if isinstance(target, nodes.Name):
            stored[target.name].append(value)
    followed: set[str] = set()
    while waiting:
        match waiting.pop():
            case nodes.Name(name) if name in followed:
                pass
            case nodes.Name(name) if name in stored:
                followed.add(name)
                waiting += stored[name]
            case nodes.Group(inner):
                waiting.append(inner)
            case nodes.Binary("+" | "-" | "OR" | "EOR", left, right):
                waiting += left, right
            case nodes.Binary("*" | "AND", left, right) if _is_even_number(left) or _is_even_number(right):
                pass
            case value if not _is_even_number(value):
                return False
    return True


def _is_even_number(node: object) -> bool:
    number = constant_of(node)
    return number is not None and number % 2 == 0


def _stores(statements: Sequence[Statement]) -> Iterator[tuple[Any, Any]]:
    """Each place that the program stores into, with what it stores or adds; None where that is unknown."""
    parameters: dict[str, tuple[nodes.Parameter, ...]] = {}
    for statement in statements:
        if statement.kind == "DEF":
            parameters.setdefault(statement.tree.name, statement.tree.parameters)
    for node in nodes_in(tuple(statement.tree for statement in statements)):
        match node:
            case nodes.Assignment(target, _, value):
                yield target, value
            case nodes.For(variable, start, _, step):
                yield from ((variable, start), (variable, step))
            case nodes.Call(name, arguments):
                for formal, actual in zip(parameters.get(name, ()), arguments, strict=False):
                    yield formal.target, actual
                    if formal.returned:
                        yield actual, formal.target
            case nodes.Command(keyword, targets) if keyword in _STORES_ANYTHING:
                yield from ((target, None) for target in targets)
            case nodes.InputStatement(items) | nodes.Sys(_, items):
                yield from ((item, None) for item in items)
