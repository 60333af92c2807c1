"""The mathematical functions, by the machine's own Cody-Waite approximations.

They are not correctly rounded (COS 0 is just under 1), so each step's order and rounding matter.
"""

from math import ldexp, trunc

from bbcbasic.values import refusals
from bbcbasic.values.dynamic import Number, to_real
from bbcbasic.values.reals import add_fractions as add
from bbcbasic.values.reals import (
    divide,
    exponent_of,
    from_parts,
    in_range,
    multiply,
    negate,
    square_root,
    subtract,
)


def _constants(*hex_bytes: int) -> tuple[float, ...]:
    """Reals written as an exponent byte and a mantissa word."""
    return tuple(from_parts(number >> 32, number & 0xFFFFFFFF) for number in hex_bytes)


PI, _ONE_OVER_PI, _SIXTH_PI, _ROOT_3 = _constants(0x82_490FDAA2, 0x7F_22F9836E, 0x80_060A91C1, 0x81_5DB3D743)
_DEGREES, _RADIANS, _LOG10_E, _LOG2_E = _constants(0x86_652EE0D3, 0x7B_0EFA3512, 0x7F_5E5BD8A9, 0x81_38AA3B29)
_HALF_PI = PI / 2
_LONG_HALF_PI = 0x1921FB54442CF8  # times 2^52
_LN2_HIGH = 355 / 512
_LN2_LOW = from_parts(0x74, 0xDE8082E3)
_TINY = 2.0**-16
_LARGEST_ANGLE = 2.0**23

# The coefficients of polynomials, highest power first.
_SINE_HEAD = _constants(0x67_CD070C7F, 0x6E_38B5D27E, 0x74_D00BD47F)
_SINE_TAIL = _constants(0x7A_088885BA, 0x7E_AAAAAAA1)
_TAN_ABOVE = _constants(0x77_0CEC34E1, 0x7D_E4117783)
_TAN_BELOW = *_constants(0x7B_02DAA19A, 0x7F_E3AF087D), 1.0
_EXP_ODD = *_constants(0x79_42FBC974), 0.25
_EXP_EVEN = *_constants(0x75_1BDE1394, 0x7C_5B699D07), 0.5
_LN_ABOVE = _constants(0x7A_5ED689E5, 0x7F_EE08307E)
_LN_BELOW = 1.0, *_constants(0x83_B286223E)
_ATN_ABOVE = _constants(0x80_B853ADF8, 0x81_B854A78A)
_ATN_BELOW = 1.0, *_constants(0x83_18123BF0, 0x83_0A3F7DBF)
_ASN_ABOVE = _constants(0x80_98313F1B, 0x82_39F9E054, 0x82_B01B1FCB)
_ASN_BELOW_HEAD = 1.0, *_constants(0x84_A5578500)
_ASN_BELOW_TAIL = _constants(0x85_46EAF706, 0x85_841457DC)


def _linear(g: float, a: float, b: float) -> float:
    """One step of Horner's rule."""
    return add(multiply(a, g), b)


def _quadratic(g: float, a: float, b: float, c: float) -> float:
    return _linear(g, _linear(g, a, b), c)


def _series(f: float, g: float, above: float, below: float) -> float:
    """f, corrected by a ratio of two polynomials in its square g."""
    return add(multiply(divide(multiply(above, g), below), f), f)


def _whole(x: float) -> int:
    """The nearest integer, halves away from zero."""
    return trunc(x + 0.5 if x > 0.0 else x - 0.5)


def _reduced(angle: float, quarter_turns: int) -> float:
    """The angle less so many quarter turns, which are taken off in two 32-bit parts to keep its accuracy."""
    if abs(angle) >= _LARGEST_ANGLE:
        refusals.angle_too_large(angle)
    if quarter_turns == 0:
        return angle
    # The exact product has up to 77 bits, so it is worked out in two halves.
    padding = 24 - abs(quarter_turns).bit_length()
    turns = abs(quarter_turns) << padding
    lower = turns * (_LONG_HALF_PI & 0xFFFFFFFF)
    upper = turns * (_LONG_HALF_PI >> 32) + (lower >> 32)
    spare = upper.bit_length() - 32
    high = upper >> spare
    low = (upper - (high << spare) << 32 | lower & 0xFFFFFFFF) >> spare
    scale = ldexp(1.0 if quarter_turns < 0 else -1.0, spare - padding - 52)
    return add(add(angle, high * scale * 2.0**32), low * scale)


def _small_sine(f: float) -> float:
    if abs(f) < _TINY:
        return f
    g = multiply(f, f)
    return add(multiply(multiply(_quadratic(g, _quadratic(g, *_SINE_HEAD), *_SINE_TAIL), g), f), f)


def sin(x: float) -> float:
    n = _whole(multiply(x, _ONE_OVER_PI))
    result = _small_sine(_reduced(x, 2 * n))
    return 0.0 - result if n & 1 else result


def cos(x: float) -> float:
    size = abs(x)
    n = _whole(multiply(add(size, _HALF_PI), _ONE_OVER_PI))
    result = _small_sine(_reduced(size, 2 * n - 1))
    return 0.0 - result if n & 1 else result


def tan(x: float) -> float:
    n = _whole(multiply(x, 2 * _ONE_OVER_PI))
    above = _reduced(x, n)
    below = 1.0
    if abs(above) >= _TINY:
        g = multiply(above, above)
        above = add(multiply(multiply(_linear(g, *_TAN_ABOVE), g), above), above)
        below = _quadratic(g, *_TAN_BELOW)
    return divide(-below, above) if n & 1 else divide(above, below)


def atn(x: float) -> float:
    f = abs(x)
    inverted = f > 1.0
    if inverted:
        f = divide(1.0, f)
    turned = f >= 137 / 512
    if turned:
        f = divide(add(multiply(f, _ROOT_3), -1.0), add(f, _ROOT_3))
    if abs(f) >= _TINY:
        g = multiply(f, f)
        f = _series(f, g, _linear(g, *_ATN_ABOVE), _quadratic(g, *_ATN_BELOW))
    if inverted:
        f = subtract(2 * _SIXTH_PI if turned else _HALF_PI, f)
    elif turned:
        f = add(f, _SIXTH_PI)
    return negate(f) if x < 0.0 else f


def _reduced_arc(y: float) -> float:
    """ASN y up to a half; beyond that, ASN y - PI/2."""
    if y > 1.0:
        refusals.beyond_arc(y)
    if y < _TINY:
        return y
    if y > 0.5:
        g = (1.0 - y) / 2
        y = negate(2 * sqr(g))
    else:
        g = multiply(y, y)
    below = _quadratic(g, _linear(g, *_ASN_BELOW_HEAD), *_ASN_BELOW_TAIL)
    return _series(y, g, _quadratic(g, *_ASN_ABOVE), below)


def asn(x: float) -> float:
    r = _reduced_arc(abs(x))
    if abs(x) > 0.5:
        r = add(r, _HALF_PI)
    return negate(r) if x < 0.0 else r


def acs(x: float) -> float:
    r = _reduced_arc(abs(x))
    if abs(x) > 0.5:
        return add(r, PI) if x < 0.0 else negate(r)
    return add(r, _HALF_PI) if x < 0.0 else subtract(_HALF_PI, r)


def exp(x: float) -> float:
    if x >= 89.5:
        refusals.beyond_exp(x)
    if x < -100.0:
        return 0.0
    if abs(x) < 2.0**-32:
        return 1.0
    n = _whole(multiply(x, _LOG2_E))
    g = add(add(x, n * -_LN2_HIGH), multiply(n * -1.0, _LN2_LOW)) if n else x
    z = multiply(g, g)
    odd = multiply(_linear(z, *_EXP_ODD), g)
    return in_range(ldexp(add(divide(odd, add(_quadratic(z, *_EXP_EVEN), -odd)), 0.5), n + 1))


def ln(x: float) -> float:
    if x <= 0.0:
        refusals.no_logarithm(x)
    n = exponent_of(x)
    f = ldexp(x, -n)
    if f >= 181 / 256:
        z = divide(f - 1.0, add(f / 2, 0.5))
    else:
        n -= 1
        z = divide(f - 0.5, add((f - 0.5) / 2, 0.5))
    w = multiply(z, z)
    r = _series(z, w, _linear(w, *_LN_ABOVE), _linear(w, *_LN_BELOW))
    return add(add(multiply(float(n), _LN2_LOW), r), n * _LN2_HIGH) if n else r


def log(x: float) -> float:
    return multiply(ln(x), _LOG10_E)


def sqr(x: float) -> float:
    if x < 0.0:
        refusals.negative_root(x)
    return square_root(x)


def deg(x: float) -> float:
    return multiply(x, _DEGREES)


def rad(x: float) -> float:
    return multiply(x, _RADIANS)


def _whole_power(x: float, n: int) -> float:
    """The last of repeated squares, times the earlier ones whose bits are set in n, highest first."""
    if n > 1:
        square = multiply(x, x)
        higher = _whole_power(square, n >> 1) if n > 3 else square
        return multiply(higher, x) if n & 1 else higher
    if n < 0:
        return _whole_power(divide(1.0, x), -n)
    return x if n else 1.0


def power(x: float, exponent: Number) -> float:
    """`x^y`. The type of y matters only at -64, which is a whole power as an integer but not as a real."""
    y = to_real(exponent)
    if abs(y) >= 64.0 and not (isinstance(exponent, int) and y == -64.0):
        return exp(multiply(ln(x), y))
    n = _whole(y)
    if n == y:
        return _whole_power(x, n)
    return multiply(exp(multiply(ln(x), y - n)), _whole_power(x, n))
