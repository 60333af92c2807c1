"""The quick paths of real arithmetic as Python statements, for pasting into compiled code.

A template reads two atoms (float names or literals, none of them r, s, c, d or h), uses s, c, d and h
as scratch, and leaves in r exactly what its function in `runtime.reals` returns. That module explains
the method. Rare cases and errors go to `{slow}`, which stands for a call of the function itself.

The shapes suit CPython 3.11, where a float operation and a float comparison with its jump cost about
the same, a call of ulp() twice that, and a chained comparison more than two plain ones.
"""

import math
from collections.abc import Callable
from textwrap import indent
from typing import NamedTuple

from bbcbasic.values import maths, reals
from bbcbasic.values.reals import (
    LAST_PLACE,
    NEAR,
    NEXT_EXPONENT,
    ODD_SHIFT,
    SCALED_SHIFT,
    TOO_BIG,
    TOO_SMALL,
)

Constants = tuple[float | None, float | None]
Template = Callable[[str, str, Constants], str]

TEMPLATE_GLOBALS: dict[str, object] = {"ulp": math.ulp, "sqrt": math.sqrt}

_SLOW = "r = {slow}"
_SPARE_BITS = 21
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class _Term(NamedTuple):
    """An atom with a sign, so that one rule serves for sums and differences, above zero and below."""

    atom: str
    sign: int = 1

    def __neg__(self) -> "_Term":
        return _Term(self.atom, -self.sign)

    def __str__(self) -> str:
        return self.atom if self.sign > 0 else f"-{self.atom}"

    def test(self, relation: str, bound: "float | _Term", unit: str = "") -> str:
        """Compare with a bound, or with so many units. The sign moves to the bound, to save a negation."""
        if self.sign < 0:
            relation, bound = _MIRRORED[relation], -bound
        return f"{self.atom} {relation} {bound}" + (f" * {unit}" if unit else "")


def _block(*lines: str) -> str:
    return indent("\n".join(lines), "    ")


def _lowest_bit(constant: float) -> float:
    numerator, denominator = constant.as_integer_ratio()
    return (numerator & -numerator) / denominator


def _truncation(larger: _Term, sign: int) -> str:
    """Undo a rounding away from zero if the difference s, of this sign, kept the larger side's exponent."""
    away = _Term("r", sign).test(">", _Term("s", sign))
    same_exponent = larger.test("<", NEXT_EXPONENT, "h")
    return f"if {away} and {same_exponent}: r -= {sign * LAST_PLACE} * h"


def _sum_of_variables(total: str, a: _Term, b: _Term) -> str:
    near = _Term("d")
    # With one side far smaller than the other, only an exact result is left inline.
    inexact = f"if r != s or h > {TOO_BIG / NEXT_EXPONENT / 2} or"

    def branches(a: _Term, b: _Term, sign: int) -> str:
        """The cases in which a, as passed, is positive and not far smaller than the sum."""
        return _block(
            f"if {b.test('>=', near)}:",
            _block(f"if {_Term('r', sign).test('>=', TOO_BIG)}: {_SLOW}"),
            f"elif {b.test('>', -near)}:",
            _block(f"{inexact} {b_lost}: {_SLOW}"),
            f"elif {_Term('s', sign).test('>', TOO_SMALL)}:",
            _block(_truncation(a, sign)),
            f"elif {_Term('s', -sign).test('>', TOO_SMALL)}:",
            _block(_truncation(-b, -sign)),
            "else: r = 0.0",
        )

    b_lost = f"s - {a.atom} != {b}"
    a_lost = f"s {'-' if b.sign > 0 else '+'} {b.atom} != {a.atom}"
    return f"""\
s = {total}
h = ulp(s)
c = h * {ODD_SHIFT}
r = s + c - c
d = h * {NEAR}
if {a.test(">=", near)}:
{branches(a, b, 1)}
elif {a.test("<=", -near)}:
{branches(-a, -b, -1)}
el{inexact} {a_lost}: {_SLOW}"""


def _sum_with_constant(total: str, variable: _Term, constant: float) -> str:
    """The constant fixes which values of the variable lose nothing in the double, and rules out overflow."""
    sign = 1 if constant > 0 else -1
    size = abs(constant)
    x = variable if sign > 0 else -variable
    low, high = size * 2.0**-20, min(_lowest_bit(size) * 2.0**52, size * NEAR)
    general = f"""\
if {x.test(">", low)} and {x.test("<", high)}:
    s = {total}
    c = ulp(s) * {ODD_SHIFT}
    r = s + c - c
elif {x.test("<", -low)} and {x.test(">", -high)}:
    s = {total}
    h = ulp(s)
    c = h * {ODD_SHIFT}
    r = s + c - c
    if {_Term("s", sign).test(">", 0.0)}:
        {_truncation(_Term(repr(size)), sign)}
    el{_truncation(-x, -sign)}
else: {_SLOW}"""
    if not (size.is_integer() and size < 2.0**31):
        return general
    # Reals that count: whole numbers under 2^32 need no rounding.
    return f"""\
if {x.atom}.is_integer() and {x.atom} < {2.0**31} and {x.atom} > {-(2.0**31)}: r = {total}
el{general}"""


def _sum(total: str, a: _Term, b: _Term, constants: Constants) -> str:
    for term, variable, constant in (b, a, constants[1]), (a, b, constants[0]):
        if constant is not None and 2.0**-64 < abs(constant) < 2.0**64 and variable.atom.isidentifier():
            return _sum_with_constant(total, variable, term.sign * constant)
    return _sum_of_variables(total, a, b)


def _add(a: str, b: str, constants: Constants) -> str:
    return _sum(f"{a} + {b}", _Term(a), _Term(b), constants)


def _subtract(a: str, b: str, constants: Constants) -> str:
    return _sum(f"{a} - {b}", _Term(a), -_Term(b), constants)


def _rounded_unless_tie(value: str) -> str:
    """It ends in an `if`, which the caller may continue."""
    return f"""\
s = {value}
c = s * {SCALED_SHIFT}
d = c + s
r = d - c
if d - s != c: {_SLOW}"""


_OVERFLOW = f"if r >= {TOO_BIG} or r <= {-TOO_BIG}: {_SLOW}"
_UNDERFLOW = f"if r <= {TOO_SMALL} and r >= {-TOO_SMALL}: r = 0.0"
_EITHER = f"""\
if r > {TOO_SMALL}:
    if r >= {TOO_BIG}: {_SLOW}
elif r >= {-TOO_SMALL}: r = 0.0
elif r <= {-TOO_BIG}: {_SLOW}"""


def _scaled(variable: str, constant: float) -> str:
    """A product with a constant, which can leave the range at only one end."""
    product = f"{variable} * {constant}"
    limit = _OVERFLOW if abs(constant) >= 1 else _UNDERFLOW
    mantissa = abs(constant) / _lowest_bit(constant)
    if mantissa == 1:
        # Adding zero mends a negative zero; the test for underflow does that too.
        return f"r = {product}{' + 0.0' if constant <= -1 else ''}\n{limit}"
    if mantissa < 2**_SPARE_BITS:
        # The double is exact, and ties are common.
        return f"s = {product}\nc = ulp(s) * {ODD_SHIFT}\nr = s + c - c\n{limit}"
    return f"{_rounded_unless_tie(product)}\nel{limit}"


def _multiply(a: str, b: str, constants: Constants) -> str:
    for variable, constant in (a, constants[1]), (b, constants[0]):
        if constant:
            return _scaled(variable, constant)
    return f"{_rounded_unless_tie(f'{a} * {b}')}\nel{_EITHER}"


def _divide(a: str, b: str, constants: Constants) -> str:
    divisor = constants[1]
    quotient = _rounded_unless_tie(f"{a} / {b}")
    if not divisor:
        return f"if {b} == 0.0: {_SLOW}\nelse:\n{_block(quotient, f'el{_EITHER}')}"
    if abs(divisor) == _lowest_bit(divisor):
        return _scaled(a, 1 / divisor)
    return f"{quotient}\nel{_UNDERFLOW if abs(divisor) > 1 else _OVERFLOW}"


def _sqr(a: str, _b: str, _constants: Constants) -> str:
    return f"if {a} < 0.0: {_SLOW}\nelse:\n{_block(_rounded_unless_tie(f'sqrt({a})'))}"


REAL_TEMPLATES: dict[Callable[..., float], Template] = {
    reals.add: _add,
    reals.subtract: _subtract,
    reals.multiply: _multiply,
    reals.divide: _divide,
    maths.sqr: _sqr,
}
"""Each takes two atoms (SQR ignores the second) and, for those that are literals, their values."""
