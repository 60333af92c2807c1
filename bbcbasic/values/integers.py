"""Operators on signed 32-bit integers, and on the truths that comparisons give."""

from math import trunc

from bbcbasic.errors import Fault
from bbcbasic.values import reals

LARGEST_FACTOR = 46336
"""A product is an integer only while both factors are within this of zero."""


def wrap(value: int) -> int:
    """The low 32 bits as a signed word: what a register holds, or an integer that has overflowed."""
    return ((value + 0x8000_0000) & 0xFFFF_FFFF) - 0x8000_0000


def add(a: int, b: int) -> int:
    return wrap(a + b)


def subtract(a: int, b: int) -> int:
    return wrap(a - b)


def multiply(a: int, b: int) -> int | float:
    if abs(a) <= LARGEST_FACTOR and abs(b) <= LARGEST_FACTOR:
        return a * b
    return reals.multiply(float(a), float(b))


def div(a: int, b: int) -> int:
    """DIV truncates towards zero. A double's quotient is near enough for that to be exact."""
    if b == 0:
        raise Fault.DIVISION_BY_ZERO()
    return wrap(trunc(a / b))


def mod(a: int, b: int) -> int:
    """MOD has the sign of its left side."""
    return wrap(a - div(a, b) * b)


def shift_left(a: int, count: int) -> int:
    return wrap(a << min(count & 0xFF, 32))


def shift_right(a: int, count: int) -> int:
    return a >> min(count & 0xFF, 32)


def shift_right_logical(a: int, count: int) -> int:
    return wrap((a & 0xFFFFFFFF) >> min(count & 0xFF, 32))


def negate(a: int) -> int:
    return wrap(-a)


def absolute(a: int) -> int:
    return wrap(abs(a))


def and_(a: int, b: int) -> int:
    return a & b


def or_(a: int, b: int) -> int:
    return a | b


def eor(a: int, b: int) -> int:
    return a ^ b


def equal(a: int, b: int) -> bool:
    return a == b


def less(a: int, b: int) -> bool:
    return a < b


def from_truth(truth: bool) -> int:
    return -truth


def to_truth(a: int) -> bool:
    return a != 0


def opposite(truth: bool) -> bool:
    return not truth


def both(a: bool, b: bool) -> bool:
    return a & b


def either(a: bool, b: bool) -> bool:
    return a | b
