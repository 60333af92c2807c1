"""Operators and conversions for values whose type is known only when they arrive, such as an FN's result."""

from bbcbasic.values import integers, reals, refusals, strings

Number = int | float
Value = int | float | str


def to_number(value: Value) -> Number:
    if isinstance(value, str):
        refusals.wrong_type(value)
    return value


def to_integer(value: Value) -> int:
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        return reals.to_integer(value)
    refusals.wrong_type(value)


def to_real(value: Value) -> float:
    if isinstance(value, float):
        return value
    if isinstance(value, int):
        return reals.from_integer(value)
    refusals.wrong_type(value)


def to_string(value: Value) -> str:
    if isinstance(value, str):
        return value
    refusals.wrong_type(value)


def order(a: Value, b: Value) -> int:
    """The sign of a - b. The left side decides what the right must be."""
    if isinstance(a, str):
        return strings.less(to_string(b), a) - strings.less(a, to_string(b))
    return (to_real(a) > to_real(b)) - (to_real(a) < to_real(b))


def add(a: Value, b: Value) -> Value:
    if isinstance(a, int) and isinstance(b, int):
        return integers.add(a, b)
    if isinstance(a, str):
        return strings.join(a, to_string(b))
    return reals.add(to_real(a), to_real(b))


def subtract(a: Value, b: Value) -> Number:
    if isinstance(a, int) and isinstance(b, int):
        return integers.subtract(a, b)
    return reals.subtract(to_real(a), to_real(b))


def multiply(a: Value, b: Value) -> Number:
    if isinstance(a, int) and isinstance(b, int):
        return integers.multiply(a, b)
    return reals.multiply(to_real(a), to_real(b))


def negate(a: Value) -> Number:
    if isinstance(a, int):
        return integers.negate(a)
    return reals.negate(to_real(a))


def absolute(a: Value) -> Number:
    if isinstance(a, int):
        return integers.absolute(a)
    return abs(to_real(a))


def floor(a: Value) -> int:
    if isinstance(a, int):
        return a
    return reals.floor(to_real(a))
