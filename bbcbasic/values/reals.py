"""Five-byte reals: a 32-bit mantissa, held exactly in a Python float and rounded as the machine rounds.

Rounding is done by adding a `shift` so large that the sum has no room for the spare bits, and taking
it away again. If the shift's own last bit is odd, the double's ties-to-even become ties-to-odd.

The double's own rounding misleads only when it lands exactly on the boundary between two answers.
Each operation has a quick path that stays clear of that, and otherwise finds the part that was lost.
"""

import math
from math import copysign, sqrt, ulp

from bbcbasic.errors import Fault

TOO_BIG = 2.0**127
"""The first magnitude that overflows."""
TOO_SMALL = 2.0**-129
"""This magnitude would be stored as all zeros, so it and anything less is zero."""

# Multiples of a double's last place, ulp(x):
LAST_PLACE = 2.0**21
"""The last place of a real of that size."""
NEAR = 2.0**31
"""An operand at least this big loses nothing in a sum of that size."""
NEXT_EXPONENT = 2.0**53
"""The power of two above x."""
ODD_SHIFT = LAST_PLACE * (1.5 * 2**52 + 1)

SCALED_SHIFT = LAST_PLACE * (1 - 2.0**-53)
"""x times this is a shift found without ulp(), and is odd whenever x is a tie.

So `shift + x - x` gives the shift back only if x is no tie and the rounding was sound.
"""

_SIGN = 0x80000000


def in_range(value: float) -> float:
    """Apply overflow and underflow to a value that is already rounded."""
    if value > TOO_SMALL:
        if value < TOO_BIG:
            return value
    elif value > -TOO_BIG:
        return value if value < -TOO_SMALL else 0.0
    raise Fault.NUMBER_TOO_BIG()


def nearest(value: float, lost: float = 0.0) -> float:
    """The real nearest to `value + lost`, where `lost` is too small to show. A tie goes to odd."""
    step = ulp(value)
    shift = step * ODD_SHIFT
    rounded = value + shift - shift
    if lost != 0.0 and abs(value - rounded) == step * LAST_PLACE / 2:
        rounded = value + copysign(step * LAST_PLACE / 2, lost)
    return in_range(rounded)


def add(a: float, b: float) -> float:
    """The nearest real, except that a difference which keeps the larger side's exponent is truncated."""
    total = a + b
    step = ulp(total)
    shift = step * ODD_SHIFT
    rounded = total + shift - shift
    near = step * NEAR
    if a >= near:
        if b >= near:
            return rounded if rounded < TOO_BIG else in_range(rounded)
        positive = a
        negative = b
    else:
        positive = b
        negative = a
    if negative > -near:
        return _add_far_apart(a, b)
    if positive < near:
        return in_range(rounded) if positive <= -near else _add_far_apart(a, b)
    if total > TOO_SMALL:
        truncated = rounded > total and positive < step * NEXT_EXPONENT
        return rounded - step * LAST_PLACE if truncated else rounded
    if total < -TOO_SMALL:
        truncated = rounded < total and -negative < step * NEXT_EXPONENT
        return rounded + step * LAST_PLACE if truncated else rounded
    return 0.0


def _add_far_apart(a: float, b: float) -> float:
    """The same rule where the double may lose some of the smaller side, which if tiny is ignored."""
    if a * a < b * b:
        return _add_far_apart(b, a)
    step = ulp(a)
    if abs(b) < step * (LAST_PLACE / 2):
        return a
    # The first sum is exact, so there is only the one rounding, at a's last place.
    shift = step * ODD_SHIFT
    total = a + shift + b - shift
    if a * b < 0.0 and (total - a - b) * a > 0.0:
        total -= copysign(step * LAST_PLACE, a)
    if ulp(total) == step:
        return total
    total = a + b
    return nearest(total, b - (total - a))


def subtract(a: float, b: float) -> float:
    return add(a, -b)


def _lost_in_product(a: float, b: float) -> float:
    """The exact product less the double's. With up to 33 bits, each half of a multiplies exactly."""
    spread = a * (2.0**36 + 1)
    high = spread - (spread - a)
    return (high * b - a * b) + (a - high) * b


def multiply(a: float, b: float) -> float:
    product = a * b
    shift = product * SCALED_SHIFT
    shifted = shift + product
    if shifted - product != shift:
        return nearest(product, _lost_in_product(a, b))
    rounded = shifted - shift
    if (rounded > TOO_SMALL and rounded < TOO_BIG) or (rounded < -TOO_SMALL and rounded > -TOO_BIG):
        return rounded
    return in_range(rounded)


def divide(a: float, b: float) -> float:
    if b == 0.0:
        raise Fault.DIVISION_BY_ZERO()
    quotient = a / b
    shift = quotient * SCALED_SHIFT
    shifted = shift + quotient
    if shifted - quotient != shift:
        return nearest(quotient, (a - b * quotient - _lost_in_product(b, quotient)) / b)
    return in_range(shifted - shift)


def square_root(a: float) -> float:
    """The real nearest to the root of a real that is not negative."""
    root = sqrt(a)
    shift = root * SCALED_SHIFT
    shifted = shift + root
    if shifted - root != shift:
        return nearest(root, a - root * root - _lost_in_product(root, root))
    return shifted - shift


def negate(a: float) -> float:
    """Unlike Python's minus, this never gives a negative zero."""
    return 0.0 - a


def to_integer(a: float) -> int:
    """Truncate towards zero."""
    if a < 2147483648.0 and a > -2147483649.0:
        return math.trunc(a)
    raise Fault.NUMBER_TOO_BIG()


def floor(a: float) -> int:
    """INT, which unlike an assignment refuses -2^31."""
    if a < 2147483648.0 and a > -2147483648.0:
        return math.floor(a)
    raise Fault.NUMBER_TOO_BIG()


def exponent_of(a: float) -> int:
    """The n for which a is f x 2^n, with f from a half up to 1."""
    return math.frexp(a)[1]


def exponent_byte(a: float) -> int:
    return exponent_of(a) + 128 if a != 0.0 else 0


def mantissa_word(a: float) -> int:
    """The mantissa, with the sign in place of its top bit."""
    mantissa = math.trunc(math.ldexp(abs(a), 32 - exponent_of(a)))
    return mantissa - _SIGN if a > 0.0 else mantissa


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
