"""Tables of lowering rules, by a node's class or its keyword."""

from collections.abc import Callable
from typing import Any, TypeAlias

from bbcbasic.compiler.ir.blocks import Value
from bbcbasic.native import Function
from bbcbasic.syntax import nodes

Key: TypeAlias = type | str


class Rules:
    """Giving a key two rules raises ValueError."""

    def __init__(self, *parts: "Rules") -> None:
        self.statements: dict[Key, Callable[..., object]] = {}
        self.expressions: dict[Key, Callable[..., Value]] = {}
        for part in parts:
            _extend(self.statements, part.statements)
            _extend(self.expressions, part.expressions)

    def statement(self, *keys: Key) -> Callable[[Function], Function]:
        return _entering(self.statements, keys)

    def expression(self, *keys: Key) -> Callable[[Function], Function]:
        return _entering(self.expressions, keys)

    def for_statement(self, node: nodes.Statement) -> Callable[..., object]:
        return self.statements[node.keyword if isinstance(node, nodes.Command) else type(node)]

    def for_expression(self, node: nodes.Expression) -> Callable[..., Value]:
        return self.expressions[node.keyword if isinstance(node, nodes.Function) else type(node)]


def _entering(table: dict[Key, Any], keys: tuple[Key, ...]) -> Callable[[Function], Function]:
    def enter(rule: Function) -> Function:
        _extend(table, dict.fromkeys(keys, rule))
        return rule

    return enter


def _extend(table: dict[Key, Any], more: dict[Key, Any]) -> None:
    if twice := table.keys() & more.keys():
        raise ValueError(f"two rules for {twice}")
    table.update(more)
