"""Operators on signed 32-bit integers."""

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
    if -LARGEST_FACTOR <= a <= LARGEST_FACTOR and -LARGEST_FACTOR <= b <= LARGEST_FACTOR:
        return a * b
    return reals.multiply(float(a), float(b))


def div(a: int, b: int) -> int:
    """DIV truncates towards zero."""
    if b > 0:
        return a // b if a >= 0 else -(-a // b)
    if b == 0:
        raise Fault.DIVISION_BY_ZERO()
    return -(a // -b) if a >= 0 else wrap(a // b)


def mod(a: int, b: int) -> int:
    """MOD has the sign of its left side."""
    if b <= 0:
        if b == 0:
            raise Fault.DIVISION_BY_ZERO()
        b = -b
    return a % b if a >= 0 else -(-a % b)


def shift_left(a: int, count: int) -> int:
    return wrap(a << (count & 0xFF))


def shift_right(a: int, count: int) -> int:
    return a >> (count & 0xFF)


def shift_right_logical(a: int, count: int) -> int:
    count &= 0xFF
    return (a & 0xFFFFFFFF) >> count if count else a


def negate(a: int) -> int:
    return wrap(-a)


def absolute(a: int) -> int:
    return a if a >= 0 else wrap(-a)
