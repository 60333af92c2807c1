"""Five-byte reals: a 32-bit mantissa, held exactly in a double and rounded as the machine rounds.

A double has 21 bits to spare, so rounding is a sum and a mask on its bits. Its own rounding misleads only
when it lands exactly on the boundary between two answers. Each operation then finds the part that was lost.
"""

import math
from math import sqrt

from bbcbasic.errors import Fault
from bbcbasic.native import Wide, bits, from_bits, in_python
from bbcbasic.values import refusals

LAST_PLACE = 2**21
"""A real's last place, in those of a double."""

_HALF = LAST_PLACE // 2
_SPARE = LAST_PLACE - 1
_MAGNITUDE = 2**63 - 1
_EXPONENT = 0x7FF << 52
_TOO_BIG = bits(2.0**127)
_TOO_SMALL = bits(2.0**-129)
"""This magnitude would be stored as all zeros, so it and anything less is zero."""
_EXACT_GAP = 20 << 52
"""A double holds the whole sum of two reals whose exponents differ by no more."""
_IGNORED_GAP = 32 << 52
_SIGN = 0x80000000


def _truncated(word: Wide) -> float:
    """The real that a double's leading bits make, after overflow and underflow."""
    size = word & _MAGNITUDE - _SPARE
    if size >= _TOO_BIG:
        raise Fault.NUMBER_TOO_BIG()
    return from_bits(word & -LAST_PLACE if size > _TOO_SMALL else 0)


def _to_odd(word: Wide) -> Wide:
    """What to add so that truncating gives the nearest real, or on a tie the odd one."""
    return _HALF - (word >> 21 & 1)


def in_range(value: float) -> float:
    """Apply overflow and underflow to a value that is already rounded."""
    return _truncated(bits(value))


def nearest(value: float, lost: float = 0.0) -> float:
    """The real nearest to `value + lost`, where `lost` is too small to show."""
    word = bits(value)
    if lost == 0.0:
        return _truncated(word + _to_odd(word))
    return _truncated(word + _HALF - ((lost < 0.0) != (value < 0.0)))


def add(a: float, b: float) -> float:
    """The nearest real, except that a difference which keeps the larger side's exponent is truncated."""
    if a.is_integer() and b.is_integer() and abs(a + b) < 2.0**32:
        return a + b  # Many programs count in reals.
    return add_fractions(a, b)


def add_fractions(a: float, b: float) -> float:
    """The same, for operands that are seldom whole."""
    gap = (bits(a) & _EXPONENT) - (bits(b) & _EXPONENT)
    if (abs(gap) > _EXACT_GAP) & (a * b != 0.0):
        return _add_far_apart(a, b) if gap > 0 else _add_far_apart(b, a)
    word = bits(a + b)
    keeps_exponent = word & _EXPONENT == (bits(b) & _EXPONENT) + max(gap, 0)
    half = _to_odd(word)
    return _truncated(word + (0 if keeps_exponent & (a * b < 0.0) else half))


def _add_far_apart(larger: float, smaller: float) -> float:
    """The same rule where the double may lose some of the smaller side, which if tiny is ignored."""
    exponent = bits(larger) & _EXPONENT
    if exponent - (bits(smaller) & _EXPONENT) > _IGNORED_GAP:
        return larger
    total = larger + smaller
    lost = smaller - (total - larger)
    word = bits(total) - (lost * total < 0.0)  # If the double was rounded up, the one before it.
    if larger * smaller < 0.0 and word & _EXPONENT == exponent:
        return _truncated(word)
    return nearest(total, lost)


def subtract(a: float, b: float) -> float:
    return add(a, -b)


def _lost_in_product(a: float, b: float) -> float:
    """The exact product less the double's. With up to 33 bits, each half of a multiplies exactly."""
    spread = a * (2.0**36 + 1)
    high = spread - (spread - a)
    return (high * b - a * b) + (a - high) * b


def multiply(a: float, b: float) -> float:
    word = bits(a * b)
    if word & _SPARE == _HALF:
        return _product_beside_tie(a, b)
    return _truncated(word + _HALF)


def _product_beside_tie(a: float, b: float) -> float:
    return nearest(a * b, _lost_in_product(a, b))


def divide(a: float, b: float) -> float:
    if b == 0.0:
        raise Fault.DIVISION_BY_ZERO()
    quotient = a / b
    if bits(quotient) & _SPARE == _HALF:
        return _beside_tie(quotient, b, a)
    return _truncated(bits(quotient) + _HALF)


@in_python
def _beside_tie(quotient: float, divisor: float, dividend: float) -> float:
    """A quotient or a root is never a tie, and only about one in two million looks like one."""
    return nearest(quotient, (dividend - divisor * quotient - _lost_in_product(divisor, quotient)) / divisor)


def square_root(a: float) -> float:
    """The real nearest to the root of a real that is not negative."""
    root = sqrt(a)
    if bits(root) & _SPARE == _HALF:
        return _beside_tie(root, root, a)
    return _truncated(bits(root) + _HALF)


def negate(a: float) -> float:
    """Unlike Python's minus, this never gives a negative zero."""
    return 0.0 - a


def to_integer(a: float) -> int:
    """Truncate towards zero."""
    if not -2147483649.0 < a < 2147483648.0:
        refusals.beyond_integers(a)
    return math.trunc(a)


def floor(a: float) -> int:
    """INT, which unlike an assignment refuses -2^31."""
    if abs(a) >= 2147483648.0:
        refusals.beyond_integers(a)
    return math.floor(a)


def exponent_of(a: float) -> int:
    """The n for which a is f x 2^n, with f from a half up to 1."""
    return ((bits(a) & _EXPONENT) >> 52) - 1022


def exponent_byte(a: float) -> int:
    return exponent_of(a) + 128 if a != 0.0 else 0


def mantissa_word(a: float) -> int:
    """The mantissa, with the sign in place of its top bit."""
    return bits(a) >> 21 & _SIGN - 1 | (_SIGN if a < 0.0 else 0)


def from_parts(exponent: int, word: int) -> float:
    """The real with this exponent byte and mantissa word."""
    magnitude = math.ldexp(float(word & 0xFFFFFFFF | _SIGN), exponent - 160)
    return in_range(-magnitude if word & _SIGN else magnitude)


def pack(a: float) -> bytes:
    """The five bytes that the machine stores."""
    return (exponent_byte(a) << 32 | mantissa_word(a)).to_bytes(5, "little")


def unpack(data: bytes) -> float:
    return from_parts(data[4], int.from_bytes(data[:4], "little"))


def from_integer(a: int) -> float:
    return float(a)


def absolute(a: float) -> float:
    return abs(a)


def equal(a: float, b: float) -> bool:
    return a == b


def less(a: float, b: float) -> bool:
    return a < b


def sign(a: float) -> int:
    return (a > 0.0) - (a < 0.0)
