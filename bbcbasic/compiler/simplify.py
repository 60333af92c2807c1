"""Rules that replace one operation with a cheaper one that has the same result.

Integers carry bounds, so that a result is wrapped only where it can overflow.
"""

import operator
from collections.abc import Callable

from bbcbasic.compiler import primitives
from bbcbasic.compiler.operations import (
    INT32,
    INTEGER,
    NUMBER,
    REAL,
    Apply,
    Bounds,
    Constant,
    Function,
    Value,
    apply,
    constant,
)
from bbcbasic.errors import BasicError
from bbcbasic.values import dynamic, integers, maths, reals, strings

COMPARISONS = {operator.eq, operator.ne, operator.lt, operator.gt, operator.le, operator.ge}
WHOLE_OPERATIONS: dict[Function, Function] = {
    primitives.whole_add: operator.add,
    primitives.whole_subtract: operator.sub,
    primitives.whole_multiply: operator.mul,
}

_PURE: set[Function] = {
    *COMPARISONS,
    *WHOLE_OPERATIONS,
    primitives.add_small,
    *(
        operator.add,
        operator.sub,
        operator.mul,
        operator.floordiv,
        operator.mod,
        operator.lshift,
        operator.rshift,
    ),
    *(operator.and_, operator.or_, operator.xor, operator.invert, operator.not_, abs, float, len),
    *(
        primitives.both,
        primitives.either,
        primitives.choose,
        primitives.truth_to_integer,
        primitives.by_value,
    ),
    *(integers.wrap, integers.add, integers.subtract, integers.multiply, integers.negate, integers.absolute),
    *(
        integers.shift_left,
        integers.shift_right,
        integers.shift_right_logical,
        reals.negate,
        primitives.element,
    ),
    *(
        strings.left,
        strings.right,
        strings.mid,
        strings.all_but_last,
        strings.instr,
        strings.asc,
        strings.chr_,
    ),
}
"""These cannot fail and have no effect."""

_FOLDABLE = _PURE | {
    *(integers.div, integers.mod, reals.add, reals.subtract, reals.multiply, reals.divide, reals.to_integer),
    *(reals.floor, maths.power, maths.sqr, maths.sin, maths.cos, maths.rad, maths.deg, maths.ln, maths.log),
    *(strings.join, strings.repeat),
}

_SMALL_REAL = 2.0**20

_Rule = Callable[..., Value | None]
_RULES: dict[Function, _Rule] = {}


def is_pure(function: Function) -> bool:
    return function in _PURE


def simplify(operation: Apply) -> Value:
    if operation.function in _FOLDABLE and (folded := _fold_constants(operation)):
        return folded
    rule = _RULES.get(operation.function)
    return (rule and rule(*operation.operands)) or operation


def _fold_constants(operation: Apply) -> Constant | None:
    known = [operand.value for operand in operation.operands if isinstance(operand, Constant)]
    if len(known) < len(operation.operands):
        return None
    try:
        return constant(operation.function(*known))
    except BasicError:
        return None  # It is an error only if it is reached.


def _rule(function: Function) -> Callable[[_Rule], _Rule]:
    return lambda rule: _RULES.setdefault(function, rule)


def bounds_of(value: Value) -> Bounds:
    return value.bounds or INT32


def is_within(value: Value, low: int, high: int) -> bool:
    return low <= bounds_of(value)[0] and bounds_of(value)[1] <= high


def _exact(function: Function, a: Value, b: Value) -> Apply:
    """An operation on unbounded integers, whose extremes lie at the extremes of its operands."""
    corners = [function(x, y) for x in bounds_of(a) for y in bounds_of(b)]
    return apply(function, INTEGER, a, b, bounds=(min(corners), max(corners)))


def _wrapped(value: Value) -> Value:
    return value if is_within(value, *INT32) else apply(integers.wrap, INTEGER, value)


def unwrapped(value: Value) -> Value:
    """For a use that needs only the low 32 bits."""
    return value.operands[0] if isinstance(value, Apply) and value.function is integers.wrap else value


# Integer arithmetic


@_rule(integers.add)
def _add(a: Value, b: Value) -> Value:
    return _wrapped(_exact(operator.add, unwrapped(a), unwrapped(b)))


@_rule(integers.subtract)
def _subtract(a: Value, b: Value) -> Value:
    return _wrapped(_exact(operator.sub, unwrapped(a), unwrapped(b)))


@_rule(integers.negate)
def _negate(a: Value) -> Value:
    return _wrapped(_exact(operator.sub, constant(0), unwrapped(a)))


@_rule(integers.multiply)
def _multiply(a: Value, b: Value) -> Value | None:
    if all(is_within(factor, -integers.LARGEST_FACTOR, integers.LARGEST_FACTOR) for factor in (a, b)):
        return _exact(operator.mul, a, b)
    return _whole(primitives.whole_multiply)(a, b)


@_rule(integers.div)
def _div(a: Value, b: Value) -> Value | None:
    return _exact(operator.floordiv, a, b) if bounds_of(a)[0] >= 0 and bounds_of(b)[0] > 0 else None


@_rule(integers.mod)
def _mod(a: Value, b: Value) -> Value | None:
    least, most = bounds_of(b)
    if least <= 0:
        return None
    if bounds_of(a)[0] >= 0:
        return apply(operator.mod, INTEGER, a, b, bounds=(0, most - 1))
    return apply(integers.mod, INTEGER, a, b, bounds=(1 - most, most - 1))


# Bits


@_rule(operator.and_)
def _and(a: Value, b: Value) -> Value | None:
    for value, mask in (a, b), (b, a):
        if is_within(mask, 0, INT32[1]):
            return apply(operator.and_, INTEGER, unwrapped(value), mask, bounds=(0, bounds_of(mask)[1]))
    return None


def _merge_bits(function: Function) -> _Rule:
    def rule(a: Value, b: Value) -> Value | None:
        if min(bounds_of(a)[0], bounds_of(b)[0]) < 0:
            return None
        width = max(bounds_of(a)[1], bounds_of(b)[1]).bit_length()
        return apply(function, INTEGER, a, b, bounds=(0, 2**width - 1))

    return rule


@_rule(integers.shift_left)
def _shift_left(a: Value, count: Value) -> Value | None:
    return _wrapped(_exact(operator.lshift, unwrapped(a), count)) if is_within(count, 0, 32) else None


@_rule(integers.shift_right)
def _shift_right(a: Value, count: Value) -> Value | None:
    return _exact(operator.rshift, a, count) if is_within(count, 0, 255) else None


@_rule(integers.shift_right_logical)
def _shift_right_logical(a: Value, count: Value) -> Value | None:
    if bounds_of(a)[0] >= 0:
        return _shift_right(a, count)
    if isinstance(count, Constant) and 1 <= count.value <= 31:
        return _and(_exact(operator.rshift, a, count), constant(0xFFFF_FFFF >> count.value))
    return None


# Reals


@_rule(reals.add)
def _add_small(a: Value, b: Value) -> Value | None:
    for real, other in (a, b), (b, a):
        if isinstance(other, Constant) and other.value.is_integer() and 0 < abs(other.value) < _SMALL_REAL:
            return apply(primitives.add_small, REAL, real, other)
    return None


@_rule(reals.subtract)
def _subtract_small(a: Value, b: Value) -> Value | None:
    return _add_small(a, constant(-b.value)) if isinstance(b, Constant) else None


@_rule(maths.power)
def _square(a: Value, b: Value) -> Value | None:
    return apply(reals.multiply, REAL, a, a) if isinstance(b, Constant) and b.value == 2 else None


# Products of integers, which may be reals


def is_whole(value: Value) -> bool:
    return isinstance(value, Apply) and value.function in WHOLE_OPERATIONS


def _whole(function: Function) -> _Rule:
    def rule(a: Value, b: Value) -> Value | None:
        if not all(operand.type is INTEGER or is_whole(operand) for operand in (a, b)):
            return None
        low, high = bounds_of(_exact(WHOLE_OPERATIONS[function], a, b))
        if not INT32[0] <= low <= high <= INT32[1]:
            # It may wrap or round, so only its size is known.
            high = 2 * max(-low, high)
            low = -high
        return apply(function, NUMBER, a, b, bounds=(low, high)) if high < reals.TOO_BIG else None

    return rule


@_rule(dynamic.to_real)
def _whole_to_real(a: Value) -> Value | None:
    return apply(float, REAL, apply(primitives.by_value, NUMBER, a)) if is_whole(a) else None


_RULES.update(
    {
        operator.or_: _merge_bits(operator.or_),
        operator.xor: _merge_bits(operator.xor),
        dynamic.add: _whole(primitives.whole_add),
        dynamic.subtract: _whole(primitives.whole_subtract),
        dynamic.multiply: _whole(primitives.whole_multiply),
    }
)
