"""Horner's rule, exactly as if every product and every sum were rounded in turn."""

from math import copysign, ulp
from typing import NamedTuple

from bbcbasic.values.reals import LAST_PLACE, ODD_SHIFT, add, multiply

_SMALLEST_QUICK = 2.0**-20
"""Below this a term may be small enough for the sum to ignore it."""


class _Step(NamedTuple):
    coefficient: float
    biased: float
    """The coefficient; half a place smaller if the sum is truncated, so that rounding truncates it."""
    shift: float
    safe_error: float
    """The square of the largest rounding error at which the product's own rounding cannot matter."""


class Polynomial:
    """Each term is small beside its coefficient, so each sum's last place is known in advance.

    The product's rounding then shows only when the sum is close to a boundary, and is otherwise skipped.
    """

    def __init__(self, *coefficients: float, up_to: float) -> None:
        """Highest power first. It is quick for arguments below `up_to`, over which every term must grow."""
        self._leading = total = coefficients[0]
        self._up_to = up_to
        self._steps: list[tuple[float, ...]] = []
        for coefficient in coefficients[1:]:
            largest_term = total * up_to * 1.001
            total = total * up_to + coefficient
            step = ulp(coefficient)
            half = step * LAST_PLACE / 2
            bias = copysign(half, largest_term) if largest_term * coefficient < 0 else 0.0
            safe = half - ulp(largest_term) * LAST_PLACE / 2 - 2 * step
            if ulp(coefficient + largest_term) != step:
                safe = 0.0
            # A plain tuple unpacks faster.
            self._steps.append(tuple(_Step(coefficient, coefficient + bias, step * ODD_SHIFT, safe * safe)))

    def at(self, g: float) -> float:
        total = self._leading
        if g < _SMALLEST_QUICK or g > self._up_to:
            for coefficient, *_ in self._steps:
                total = add(multiply(total, g), coefficient)
            return total
        for coefficient, biased, shift, safe_error in self._steps:
            unrounded = total * g + biased
            rounded = unrounded + shift - shift
            error = unrounded - rounded
            total = rounded if error * error < safe_error else add(multiply(total, g), coefficient)
        return total
