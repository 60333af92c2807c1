"""Operators and conversions for values whose type is known only when they arrive, such as an FN's result."""

from collections.abc import Callable

from bbcbasic.errors import Fault
from bbcbasic.values import integers, reals, strings

Number = int | float
Value = int | float | str


def to_number(value: Value) -> Number:
    if isinstance(value, str):
        raise Fault.NUMBER_NEEDED()
    return value


def to_integer(value: Value) -> int:
    if type(value) is int:
        return value
    if type(value) is float:
        return reals.to_integer(value)
    raise Fault.NUMBER_NEEDED()


def to_real(value: Value) -> float:
    if type(value) is float:
        return value
    if type(value) is int:
        return float(value)
    raise Fault.NUMBER_NEEDED()


def to_string(value: Value) -> str:
    if type(value) is str:
        return value
    raise Fault.STRING_NEEDED()


# By the suffix of a variable's name.
BLANKS: dict[str, Value] = {"%": 0, "": 0.0, "$": ""}
CONVERSIONS: dict[str, Callable[[Value], Value]] = {"%": to_integer, "": to_real, "$": to_string}


def check_comparable(left: Value, right: Value) -> None:
    """The left side decides what the right must be."""
    if type(left) is str:
        if type(right) is not str:
            raise Fault.STRING_NEEDED()
    elif type(right) is str:
        raise Fault.NUMBER_NEEDED()


def add(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return integers.wrap(a + b)
    if type(a) is str:
        return strings.join(a, to_string(b))
    return reals.add(to_real(a), to_real(b))


def subtract(a: Value, b: Value) -> Number:
    if type(a) is int and type(b) is int:
        return integers.wrap(a - b)
    return reals.subtract(to_real(a), to_real(b))


def multiply(a: Value, b: Value) -> Number:
    if type(a) is int and type(b) is int:
        return integers.multiply(a, b)
    return reals.multiply(to_real(a), to_real(b))


def negate(a: Value) -> Number:
    return integers.negate(a) if type(a) is int else reals.negate(to_real(a))


def absolute(a: Value) -> Number:
    return integers.absolute(a) if type(a) is int else abs(to_real(a))


def floor(a: Value) -> int:
    return a if type(a) is int else reals.floor(to_real(a))


def sign(a: Value) -> int:
    number = to_number(a)
    return (number > 0) - (number < 0)
