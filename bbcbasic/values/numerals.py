"""Numbers to text and back: literals and VAL, PRINT and STR$, and the format word @%.

The bytes of @%, from the bottom: field width, digits, format, and a flag that makes STR$ obey it.
"""

import re
from bisect import bisect
from math import inf, ldexp, nextafter, trunc, ulp

from bbcbasic.native import in_python
from bbcbasic.values import dynamic, integers, reals
from bbcbasic.values.dynamic import Number, Value

PLAIN_LITERAL = r"(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d\d?)?|&[0-9A-Fa-f]{1,8}"
"""A pattern for the numbers in DATA and EVAL that are whole as they stand, and so need no parser."""
DEFAULT_FORMAT = 0x90A

_GENERAL, _EXPONENT, _FIXED = range(3)
_DECIMAL_COMMA = 0x800000
_STR_OBEYS = 0xFF000000
_MOST_DIGITS = 10
_TIE_SCALE = 2.0**15
"""A number with more binary places than this has too many decimal ones to be a tie."""

_NUMBER = re.compile(r"([0-9]*)(?:\.([0-9]*))?(?:E([-+]?)([0-9]{0,2}))?")
_SIGN = re.compile(r" *([-+]?)")
_FORMAT = re.compile(r"(\+?)([GEFgef]?)([0-9]*)(?:([.,])([0-9]*))?")
_GATHERING_LIMIT = str(24 << 32)
_LOWEST_POWER = -39
_POWERS_OF_TEN = [float(f"1e{power}") for power in range(_LOWEST_POWER, 39)]


def _parts(pattern: re.Pattern[str], text: str, start: int = 0) -> re.Match[str]:
    match = pattern.match(text, start)
    assert match, "every part of the pattern is optional"
    return match


def read_number(text: str, start: int = 0) -> tuple[int | float, int]:
    """The unsigned decimal number at `start` (0 if there are no digits), and where it ends."""
    match = _parts(_NUMBER, text, start)
    whole, fraction, sign, exponent = match.groups()
    power = int(sign + exponent) if exponent else 0
    digits = (whole + fraction if fraction else whole).lstrip("0") or "0"
    if fraction is None and power == 0 and int(digits) < 2**31:
        return int(digits), match.end()
    # Digits gather while their value is under the limit; later ones only scale it.
    gathered = digits[: 13 if digits[:12] < _GATHERING_LIMIT else 12]
    power += len(digits) - len(gathered) - len(fraction or "")
    return _scale(int(gathered), power), match.end()


def _scale(digits: int, power: int) -> float:
    """digits x 10^power. The machine's method differs from true rounding only beside a tie."""
    if digits == 0:
        return 0.0
    if abs(power) <= 22:
        value = digits * 10.0**power
        rounded = reals.nearest(value)
        if abs(value - rounded) < ulp(value) * reals.LAST_PLACE * 0.499:
            return rounded
    return _scale_by_shifts(digits, power)


def _scale_by_shifts(digits: int, power: int) -> float:
    """The machine's method: a 64-bit mantissa, shifted and added for one power of ten at a time."""
    exponent = digits.bit_length() - 64
    mantissa = digits << -exponent
    # Times 1.25 x 8, or times 1.6 / 16 where 1.6 is (1 + 1/2)(1 + 1/16)(1 + 1/256)...
    shifts, doublings = ((2,), 3) if power > 0 else ((1, 4, 8, 16, 32), -4)
    for _ in range(abs(power)):
        exponent += doublings
        for shift in shifts:
            if shift == 32:
                mantissa |= 1
            mantissa += mantissa >> shift
            if mantissa >> 64:
                mantissa >>= 1
                exponent += 1
    if exponent > 64:
        return reals.in_range(inf)
    # Any bit below the 40th only has to break a tie.
    return reals.nearest(ldexp(mantissa >> 24 | (mantissa & 0xFFFFFF != 0), exponent + 24))


def literal(text: str) -> Number:
    """The value of a text that PLAIN_LITERAL has matched."""
    return integers.wrap(int(text[1:], 16)) if text[0] == "&" else val(text)


def val(text: str) -> Number:
    if len(text) < 10 and text.isdecimal():
        return int(text)
    return _signed_number(text)


@in_python
def _signed_number(text: str) -> Number:
    match = _parts(_SIGN, text)
    number, _ = read_number(text, match.end())
    return 0 - number if match[1] == "-" else number


def _power_of_ten(value: float) -> int:
    """The place of the first significant figure; 0 for zero."""
    return bisect(_POWERS_OF_TEN, abs(value)) + _LOWEST_POWER - 1 if value else 0


def _off_the_tie(value: float, figures: int, decimals: int) -> float:
    """Nudge a value that is half way: towards zero, unless at most one figure is kept."""
    if decimals >= 0:
        tie = ldexp(value, decimals + 1) % 2.0 == 1.0
    else:
        tie = value.is_integer() and int(value) % 10**-decimals * 2 == 10**-decimals
    return nextafter(value, 0.0 if figures > 1 else value * 2) if tie else value


def _scientific(value: float, figures: int) -> tuple[str, int]:
    """The rounded mantissa, always with its point, and the exponent."""
    value = _off_the_tie(value, figures, figures - 1 - _power_of_ten(value))
    mantissa, _, exponent = f"{value:#.{figures - 1}e}".partition("e")
    return mantissa, int(exponent)


def _general(value: float, figures: int) -> str:
    if value.is_integer() and abs(value) < _POWERS_OF_TEN[figures - _LOWEST_POWER]:
        return str(trunc(value))
    untied = value
    if (value * _TIE_SCALE).is_integer():
        untied = _off_the_tie(value, figures, figures - 1 - _power_of_ten(value))
    text = "%.*g" % (figures, untied)  # noqa: UP031 (twice as fast as a nested format)
    if "e" not in text and not text.startswith(("0.00", "-0.00")):
        return text
    mantissa, exponent = _scientific(value, figures)
    return f"{mantissa.rstrip('0').rstrip('.')}E{exponent}"


def _fixed(value: float, decimals: int) -> str:
    figures = _power_of_ten(value) + 1 + decimals
    if figures > _MOST_DIGITS and value:
        return _general(value, _MOST_DIGITS)
    return f"{_off_the_tie(value, figures, decimals):#.{decimals}f}"


def format_number(value: int | float, at_percent: int) -> str:
    """A number as PRINT shows it, before any padding."""
    if at_percent >> 8 == DEFAULT_FORMAT >> 8:
        # By far the commonest format.
        if type(value) is int and value < 1_000_000_000 and value > -1_000_000_000:
            return str(value)
        return _general(float(value), 9)
    style = at_percent >> 16 & 0x7F
    digits = min(at_percent >> 8 & 0xFF, _MOST_DIGITS)
    if style == _FIXED:
        text = _fixed(float(value), digits)
    elif style == _EXPONENT:
        mantissa, exponent = _scientific(float(value), digits or _MOST_DIGITS)
        text = f"{mantissa}E{exponent:<3}"
    else:
        text = _general(float(value), digits or _MOST_DIGITS)
    return text.replace(".", ",") if at_percent & _DECIMAL_COMMA else text


def str_(real: float, at_percent: int) -> str:
    if at_percent & _STR_OBEYS or abs(real) >= 1e10 or real != trunc(real):
        return _formatted_str(real, at_percent)
    return str(trunc(real))


@in_python
def _formatted_str(value: float, at_percent: int) -> str:
    return format_number(value, at_percent) if at_percent & _STR_OBEYS else _general(value, _MOST_DIGITS)


def hex_(value: int) -> str:
    higher = value >> 4 & 0xFFFFFFF
    digit = "0123456789ABCDEF"[value & 15 :][:1]
    return hex_(higher) + digit if higher else digit


def assigned_format(value: Value, at_percent: int) -> int:
    """What `@%=` stores. It alone of the integers takes a string."""
    return parse_format(value, at_percent) if isinstance(value, str) else dynamic.to_integer(value)


def parse_format(text: str, at_percent: int) -> int:
    """The value of @% after `@%="+F8.2"` and the like. Parts left out are unchanged, but for the `+`."""
    plus, style, width, point, digits = _parts(_FORMAT, text).groups()
    field = bytearray((at_percent & 0xFFFFFFFF).to_bytes(4, "little"))
    if width:
        field[0] = int(width) & 0xFF
    if digits:
        field[1] = int(digits) & 0xFF
    if style:
        field[2] = field[2] & 0x80 | "GEF".index(style.upper())
    if point:
        field[2] = field[2] & 0x7F | (0x80 if point == "," else 0)
    field[3] = plus == "+"
    return int.from_bytes(field, "little")
