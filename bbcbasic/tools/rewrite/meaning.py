"""A statement's meaning, as a value that is equal for two spellings only if they must do the same.

`x=(a*b)+&0A` and `x=a*b+10` have one meaning. `a%*2` and `a%*2.0` have two, as only one is an integer.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bbcbasic.errors import BasicError
from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.values import integers
from bbcbasic.values.dynamic import Value
from bbcbasic.values.numerals import read_number

_SMALL = range(-(2**15) + 1, 2**15)
"""Every BBC BASIC does the same with these, even in a product."""
_FOLDS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "DIV": integers.div,
    "MOD": integers.mod,
    "AND": operator.and_,
    "OR": operator.or_,
    "EOR": operator.xor,
}
_KEEP_TYPE = ("+", "-", "*", "ABS")
"""Whether these give an integer depends on their operands."""
_STORING = frozenset({"CALL", "INPUT #", "LOCAL", "MOUSE", "NEXT", "READ", "SWAP"})
_VARIABLES = (nodes.Name, nodes.Element, nodes.Indirect, nodes.WholeArray)
_GIVE_REALS = frozenset("ACS ASN ATN COS DEG EXP LN LOG PI RAD SIN SQR TAN".split())  # noqa: SIM905
_GIVE_INTEGERS = frozenset(
    "ADVAL ASC COUNT FALSE GET INKEY INSTR( INT LEN NOT POINT( POS RND SGN TIME TRUE VPOS".split()  # noqa: SIM905
)


def constant(node: object) -> Value | None:
    """An expression's value, if it is simple enough to be sure of."""
    match node:
        case nodes.Group(inner):
            return constant(inner)
        case nodes.Literal(value):
            return value
        case nodes.Decimal(digits):
            try:
                return read_number(digits)[0]
            except BasicError:
                return None
        case nodes.Function("TRUE" | "FALSE" as keyword):
            return -(keyword == "TRUE")
        case nodes.Function("-" | "+", (nodes.Function("-" | "+"),)):
            return None
        case nodes.Function("-" | "+" | "ASC" | "CHR$" as keyword, (operand,)):
            return _fold_function(keyword, constant(operand))
        case nodes.Binary(sign, left, right) if (second := constant(right)) is not None:
            return _fold_operator(constant(left), sign, second)
    return None


def _fold_function(keyword: str, operand: Value | None) -> Value | None:
    match keyword, operand:
        case "+" | "-", int(number) | float(number) if abs(number) < 2**31:
            return number if keyword == "+" else 0 - number
        case "ASC", str(text) if text:
            return ord(text[0])
        case "CHR$", int(code) if ord(" ") <= code <= ord("~"):
            return chr(code)
    return None


def _fold_operator(left: Value | None, sign: str, right: Value) -> Value | None:
    match left, right:
        case str(first), str(second) if sign == "+":
            return first + second
        case int(a), int(b) if a in _SMALL and b in _SMALL and (b or sign not in ("/", "DIV", "MOD")):
            if sign == "/" and not a % b:
                return float(a // b)
            return _FOLDS[sign](a, b) if sign in _FOLDS else None
    return None


def type_of(node: object) -> type | None:
    """int, float or str, if an expression that does not fail is sure to give one."""
    if (value := constant(node)) is not None:
        return type(value)
    match node:
        case nodes.Group(inner) | nodes.Function("-" | "+" | "ABS", (inner,)):
            return type_of(inner)
        case nodes.Name(name) | nodes.Element(name):
            return {"%": int, "$": str}.get(name.rstrip("(")[-1], float)
        case nodes.Indirect(sign):
            return {"$": str, "|": float}.get(sign, int)
        case nodes.Function("RND(", (limit,)):
            return int if isinstance(most := constant(limit), int) and most > 1 else None
        case nodes.Function(keyword) if "$" in keyword:
            return str
        case nodes.Function(keyword):
            return float if keyword in _GIVE_REALS else int if keyword in _GIVE_INTEGERS else None
        case nodes.Binary("+" | "-" | "*" as sign, left, right):
            types = {type_of(left), type_of(right)}
            # A product of integers is real if they are large.
            return str if str in types else float if float in types else _sum_type(sign, types)
        case nodes.Binary(sign):
            return float if sign in ("/", "^") else int
    return None


def _sum_type(sign: str, types: set[type | None]) -> type | None:
    return int if types == {int} and sign != "*" else None


def runs_basic(tree: object) -> bool:
    """Whether working it out may run other statements."""
    return any(
        isinstance(node, nodes.Call) or (isinstance(node, nodes.Function) and node.keyword in ("EVAL", "USR"))
        for node in nodes_in(tree)
    )


def meaning(statement: Any) -> object:
    """None for a statement in which brackets or spelling may have a meaning of their own."""
    match statement:
        case nodes.Assignment(target, sign, value):
            return _converted(target), sign, _converted(value)
        case nodes.PseudoAssignment(nodes.Function(keyword, arguments), value):
            return keyword, *map(_stored_in, arguments), _converted(value)
        case nodes.For(variable, start, limit, step):
            return "FOR", _stored_in(variable), *map(_converted, (start, limit, step or nodes.Literal(1)))
        case nodes.If(condition):
            return "IF", _truth(condition)
        case nodes.Command("UNTIL" | "WHILE" as keyword, (condition,)):
            return keyword, _truth(condition)
        case nodes.Command("=" | "PRINT #" as keyword, arguments):
            return keyword, *map(_exactly, arguments)
        case nodes.Command(keyword) if keyword.startswith(("GO", "RESTORE", "TRACE")) or not keyword:
            return None  # In a listing, a number after these becomes a line's.
        case nodes.Command(keyword, arguments, further):
            read = _stored_in if keyword in _STORING else _converted
            return keyword, tuple(map(read, arguments)), tuple(map(read, further))
        case nodes.Print(items):
            return "PRINT", *_joined(_printed(items))
        case nodes.VduStatement(items):
            return "VDU", *_sent(items)
        case nodes.Sys(inputs, outputs, flags):
            return "SYS", tuple(map(_converted, inputs)), *map(_stored_in, (*outputs, flags))
        case nodes.Call() | nodes.Dim() | nodes.InputStatement():
            return _exactly(statement)
    return None


def _exactly(node: Any) -> Any:
    if (value := constant(node)) is not None:
        return value if isinstance(value, str) else (type(value), value)
    match node:
        case nodes.Group(inner) if not isinstance(inner, nodes.WholeArray):
            return _exactly(inner)
        case nodes.Function("SUM" | "SUMLEN" as keyword, (nodes.Group(nodes.WholeArray() as array),)):
            return _exactly(nodes.Function(keyword, (array,)))
        case nodes.Name(name) | nodes.WholeArray(name):
            return type(node), name
        case nodes.Element(name, subscripts):
            return nodes.Element, name, *map(_converted, subscripts)
        case nodes.Call(name, arguments):
            return nodes.Call, name, *map(_stored_in, arguments)  # A parameter may be RETURN.
        case nodes.Function("-" | "+" as sign, (nodes.Function("-" | "+") as signed,)):
            return "two signs", sign, _exactly(signed)  # BASIC II takes -(-x), but not --x.
        case nodes.Function(keyword, arguments):
            return nodes.Function, keyword, *map(_exactly if keyword in _KEEP_TYPE else _converted, arguments)
        case nodes.Binary("+") if type_of(node) is str:
            return nodes.Binary, *_joined(_strings_added(node))
        case nodes.Binary(sign, left, right):
            return nodes.Binary, sign, _operand(sign, left, right), _operand(sign, right, left)
        case tuple():
            return type(node), *map(_converted, node)
    return node


def _converted(node: Any) -> Any:
    """Where 2 and 2.0 come to the same."""
    return _exactly(node) if (value := constant(node)) is None else value


def _operand(sign: str, node: Any, other: Any) -> Any:
    if sign in _KEEP_TYPE:
        is_converted = type_of(other) is float and constant(other) is None
    else:
        is_converted = (
            sign != "^" or constant(node) != -64
        )  # As a real, that power is worked out another way.
    return _converted(node) if is_converted else _exactly(node)


def _stored_in(node: Any) -> Any:
    """Where a variable in brackets is not the variable."""
    inner = node
    while isinstance(inner, nodes.Group):
        inner = inner.inner
    return isinstance(inner, _VARIABLES) and inner is not node, _converted(node)


def _truth(condition: Any) -> Any:
    match condition:
        case nodes.Group(inner):
            return _truth(inner)
        case nodes.Binary("<>", left, right) if constant(right) == 0 and type_of(left) is int:
            return _converted(left)
    return _converted(condition)


def _strings_added(node: Any) -> Iterator[Any]:
    match node:
        case nodes.Group(inner):
            yield from _strings_added(inner)
        case nodes.Binary("+", left, right) if type_of(node) is str and constant(node) is None:
            yield from _strings_added(left)
            # A sum that is too long would fail before a function's call, and not after it.
            yield from [_exactly(right)] if runs_basic(right) else _strings_added(right)
        case _:
            yield _exactly(node)


def _joined(parts: Iterable[Any]) -> list[Any]:
    """With each run of constant strings as one."""
    joined: list[Any] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return joined


def _printed(items: tuple[Any, ...]) -> Iterator[Any]:
    """What may be a number comes with its format, which the marks before it have set."""
    is_padded, is_hex = True, False
    for item in items:
        if item == "~":
            is_hex = True
        elif item in (",", ";"):
            is_padded, is_hex = item == ",", False
        if item in (",", "'"):
            yield (item,)
        elif isinstance(item, str) or constant(item) == "":
            continue
        elif type_of(item) is str or (isinstance(item, nodes.Function) and item.keyword in ("TAB(", "SPC")):
            yield _exactly(item)
        else:
            yield is_padded, is_hex, _converted(item)
    yield (items[-1:] == (";",),)


def _sent(items: tuple[tuple[Any, str], ...]) -> Iterator[Any]:
    """Constants are given as their bytes."""
    for node, mark in items:
        if isinstance(value := constant(node), int) and mark != "|":
            yield from (value & 0xFFFF).to_bytes(2, "little")[: 1 + (mark == ";")]
        else:
            yield _converted(node), mark
