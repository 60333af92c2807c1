"""Literals and operators. The types of the operands choose the operation."""

import operator

from bbcbasic.compiler import primitives
from bbcbasic.compiler.lowering.builder import Builder, expression
from bbcbasic.compiler.operations import (
    ANY,
    INTEGER,
    NUMBER,
    REAL,
    STRING,
    TRUTH,
    Function,
    Value,
    constant,
)
from bbcbasic.compiler.simplify import is_whole
from bbcbasic.errors import BasicError, Fault
from bbcbasic.syntax import nodes
from bbcbasic.values import dynamic, integers, maths, numerals, reals, strings

# For integers, for reals, and for operands that may be either.
_ARITHMETIC: dict[str, tuple[Function, Function, Function]] = {
    "+": (integers.add, reals.add, dynamic.add),
    "-": (integers.subtract, reals.subtract, dynamic.subtract),
    "*": (integers.multiply, reals.multiply, dynamic.multiply),
}
_COMPARISONS: dict[str, Function] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_INTEGER_OPERATORS: dict[str, Function] = {
    "DIV": integers.div,
    "MOD": integers.mod,
    "<<": integers.shift_left,
    ">>": integers.shift_right,
    ">>>": integers.shift_right_logical,
    "AND": operator.and_,
    "OR": operator.or_,
    "EOR": operator.xor,
}
_ON_TRUTHS: dict[str, Function] = {"AND": primitives.both, "OR": primitives.either}


@expression(nodes.Literal)
def _literal(b: Builder, node: nodes.Literal) -> Value:
    return constant(node.value)


@expression(nodes.Decimal)
def _decimal(b: Builder, node: nodes.Decimal) -> Value:
    try:
        number, _ = numerals.read_number(node.digits)
    except BasicError:
        b.fail(Fault.NUMBER_TOO_BIG)
    return constant(number)


@expression(nodes.Group)
def _group(b: Builder, node: nodes.Group) -> Value:
    return b.lower(node.inner)


@expression(nodes.Faulty)
def _faulty(b: Builder, node: nodes.Faulty) -> Value:
    if node.before is not None:
        b.lower(node.before)
    with b.at(node.at):
        b.fail(node.fault)


@expression(nodes.Empty)
def _empty(b: Builder, node: nodes.Empty) -> Value:
    b.fail(Fault.UNKNOWN_VARIABLE)


@expression(nodes.Binary)
def _binary(b: Builder, node: nodes.Binary) -> Value:
    """The left side is converted, and may fail, before the right is read."""
    symbol, left = node.operator, b.lower(node.left)
    if symbol in _ON_TRUTHS and left.type is TRUTH:
        right = b.lower(node.right)
        if right.type is TRUTH:
            return b.apply(_ON_TRUTHS[symbol], TRUTH, left, right)
        return b.apply(
            _INTEGER_OPERATORS[symbol], INTEGER, b.convert(left, INTEGER), b.convert(right, INTEGER)
        )
    if symbol in _INTEGER_OPERATORS:
        return b.apply(
            _INTEGER_OPERATORS[symbol], INTEGER, b.convert(left, INTEGER), b.value(node.right, INTEGER)
        )
    if symbol in _COMPARISONS:
        return compare(b, symbol, b.convert(left, ANY), b.value(node.right))
    if symbol == "/":
        return b.apply(reals.divide, REAL, b.convert(left, REAL), b.value(node.right, REAL))
    if symbol == "^":
        return b.apply(maths.power, REAL, b.convert(left, REAL), b.value(node.right, NUMBER))
    return arithmetic(b, symbol, b.convert(left, ANY if symbol == "+" else NUMBER), b.value(node.right))


def arithmetic(b: Builder, symbol: str, left: Value, right: Value) -> Value:
    on_integers, on_reals, on_either = _ARITHMETIC[symbol]
    if left.type is STRING:
        return b.apply(strings.join, STRING, left, b.convert(right, STRING))
    if left.type is ANY:
        return b.apply(on_either, NUMBER if right.type is INTEGER else right.type, left, right)
    right = b.convert(right, NUMBER)
    if REAL in (left.type, right.type):
        return b.apply(on_reals, REAL, b.convert(left, REAL), b.convert(right, REAL))
    if left.type is right.type is INTEGER:
        return b.apply(on_integers, NUMBER if symbol == "*" else INTEGER, left, right)
    return b.apply(on_either, NUMBER, left, right)


def compare(b: Builder, symbol: str, left: Value, right: Value) -> Value:
    if left.type is ANY:
        left, right = b.keep(left), b.keep(right)
        b.do(dynamic.check_comparable, left, right)
    else:
        right = b.convert(right, STRING if left.type is STRING else NUMBER)
    if {left.type, right.type} == {INTEGER, REAL}:
        left, right = b.convert(left, REAL), b.convert(right, REAL)
    left, right = (b.apply(primitives.by_value, NUMBER, x) if is_whole(x) else x for x in (left, right))
    return b.apply(_COMPARISONS[symbol], TRUTH, left, right)


def by_type(
    b: Builder, node: nodes.Function, on_integer: Function, on_real: Function, on_either: Function
) -> Value:
    """A function of one number, whose result has that number's type."""
    number = b.value(node.arguments[0], NUMBER)
    return b.apply({INTEGER: on_integer, REAL: on_real}.get(number.type, on_either), number.type, number)


@expression("+")
def _plus(b: Builder, node: nodes.Function) -> Value:
    return b.lower(node.arguments[0])


@expression("-")
def _minus(b: Builder, node: nodes.Function) -> Value:
    return by_type(b, node, integers.negate, reals.negate, dynamic.negate)


@expression("NOT")
def _not(b: Builder, node: nodes.Function) -> Value:
    value = b.condition(node.arguments[0])
    return b.apply(operator.not_ if value.type is TRUTH else operator.invert, value.type, value)
