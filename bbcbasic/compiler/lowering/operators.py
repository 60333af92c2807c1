"""Literals and operators. The types of the operands choose the operation."""

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.operations import Operation
from bbcbasic.compiler.ir.types import ANY, INTEGER, NUMBER, REAL, STRING, TRUTH
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.errors import BasicError, Fault
from bbcbasic.syntax import nodes
from bbcbasic.values import numerals

rules = Rules()

# For integers, for reals, and for operands that may be either.
_ARITHMETIC = {
    "+": (op.ADD_INTEGERS, op.ADD_REALS, op.ADD),
    "-": (op.SUBTRACT_INTEGERS, op.SUBTRACT_REALS, op.SUBTRACT),
    "*": (op.MULTIPLY_INTEGERS, op.MULTIPLY_REALS, op.MULTIPLY),
}
_EQUAL = {INTEGER: op.EQUAL_INTEGERS, REAL: op.EQUAL_REALS, STRING: op.EQUAL_STRINGS}
_LESS = {INTEGER: op.LESS_INTEGERS, REAL: op.LESS_REALS, STRING: op.LESS_STRINGS}
# The test, whether the operands change places, and whether the answer is the opposite.
_COMPARISONS = {
    "=": (_EQUAL, False, False),
    "<>": (_EQUAL, False, True),
    "<": (_LESS, False, False),
    ">": (_LESS, True, False),
    "<=": (_LESS, True, True),
    ">=": (_LESS, False, True),
}
_ON_INTEGERS = {
    "DIV": op.DIV,
    "MOD": op.MOD,
    "<<": op.SHIFT_LEFT,
    ">>": op.SHIFT_RIGHT,
    ">>>": op.SHIFT_RIGHT_LOGICAL,
    "AND": op.AND,
    "OR": op.OR,
    "EOR": op.EOR,
}
_ON_TRUTHS = {"AND": op.BOTH, "OR": op.EITHER}


@rules.expression(nodes.Literal)
def _literal(b: Builder, node: nodes.Literal) -> Value:
    return b.literals.get(node.value) or Constant(node.value)


@rules.expression(nodes.Decimal)
def _decimal(b: Builder, node: nodes.Decimal) -> Value:
    try:
        return Constant(numerals.val(node.digits))
    except BasicError:
        b.fail(Fault.NUMBER_TOO_BIG)


@rules.expression(nodes.Group)
def _group(b: Builder, node: nodes.Group) -> Value:
    return b.lower(node.inner)


@rules.expression(nodes.Faulty)
def _faulty(b: Builder, node: nodes.Faulty) -> Value:
    if node.before is not None:
        b.lower(node.before)
    b.fail(node.fault, node.at)


@rules.expression(nodes.Empty)
def _empty(b: Builder, node: nodes.Empty) -> Value:
    b.fail(Fault.UNKNOWN_VARIABLE)


@rules.expression(nodes.Binary)
def _binary(b: Builder, node: nodes.Binary) -> Value:
    """The left side is converted, and may fail, before the right is read."""
    symbol, left = node.operator, b.lower(node.left)
    if symbol in _ON_TRUTHS and left.type is TRUTH:
        right = b.lower(node.right)
        if right.type is TRUTH:
            return b.apply(_ON_TRUTHS[symbol], left, right)
        return b.apply(_ON_INTEGERS[symbol], b.convert(left, INTEGER), b.convert(right, INTEGER))
    if symbol in _ON_INTEGERS:
        return b.apply(_ON_INTEGERS[symbol], b.convert(left, INTEGER), b.value(node.right, INTEGER))
    if symbol in _COMPARISONS:
        return compare(b, symbol, b.convert(left, ANY), b.value(node.right))
    if symbol == "/":
        return b.apply(op.DIVIDE, b.convert(left, REAL), b.value(node.right, REAL))
    if symbol == "^":
        return b.apply(op.POWER, b.convert(left, REAL), b.value(node.right, NUMBER))
    return arithmetic(b, symbol, b.convert(left, ANY if symbol == "+" else NUMBER), b.value(node.right))


def arithmetic(b: Builder, symbol: str, left: Value, right: Value) -> Value:
    on_integers, on_reals, on_either = _ARITHMETIC[symbol]
    if left.type is STRING:
        return b.apply(op.JOIN, left, b.convert(right, STRING))
    if left.type is ANY:
        # If this succeeds then the two were alike, so the right side tells more of the result.
        return b.convert(b.apply(on_either, left, right), NUMBER if right.type is INTEGER else right.type)
    right = b.convert(right, NUMBER)
    if left.type is REAL or right.type is REAL:
        return b.apply(on_reals, b.convert(left, REAL), b.convert(right, REAL))
    if left.type is right.type is INTEGER:
        return b.apply(on_integers, left, right)
    return b.convert(b.apply(on_either, left, right), NUMBER)


def compare(b: Builder, symbol: str, left: Value, right: Value) -> Value:
    if left.type is ANY:
        left, right = b.apply(op.ORDER, left, right), Constant(0)
    common = left.type if left.type is STRING or left.type is right.type is INTEGER else REAL
    left, right = b.convert(left, common), b.convert(right, common)
    tests, swapped, opposite = _COMPARISONS[symbol]
    answer = b.apply(tests[common], right, left) if swapped else b.apply(tests[common], left, right)
    return b.apply(op.OPPOSITE, answer) if opposite else answer


def by_type(
    b: Builder, node: nodes.Function, on_integer: Operation, on_real: Operation, on_either: Operation
) -> Value:
    """A function of one number, whose result has that number's type."""
    number = b.value(node.arguments[0], NUMBER)
    return b.apply({INTEGER: on_integer, REAL: on_real}.get(number.type, on_either), number)


@rules.expression("+")
def _plus(b: Builder, node: nodes.Function) -> Value:
    return b.lower(node.arguments[0])


@rules.expression("-")
def _minus(b: Builder, node: nodes.Function) -> Value:
    return by_type(b, node, op.NEGATE_INTEGER, op.NEGATE_REAL, op.NEGATE)


@rules.expression("NOT")
def _not(b: Builder, node: nodes.Function) -> Value:
    value = b.lower(node.arguments[0])
    if value.type is TRUTH:
        return b.apply(op.OPPOSITE, value)
    return b.apply(op.EOR, b.convert(value, INTEGER), Constant(-1))
