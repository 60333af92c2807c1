"""Circles.

The machine walks round a quarter of the rim from the horizontal axis to the vertical, going up while that
stays inside and otherwise left. Here each row of that walk is worked out alone, so hidden rows cost nothing.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import isqrt

import numpy as np

from vdu.colour.inks import Ink
from vdu.graphics.canvas import Canvas, Point, Span
from vdu.raster.formats import Mask

_SMALL_SIZE = 100**2
"""Circles up to this size are kept as masks, since programs draw the same ones again and again."""


def size_through(centre: Point, rim: Point, aspect: tuple[int, int]) -> int:
    """The square of the radius, plus a little so that the sides come out flat and not pointed."""
    square = (aspect[0] * (rim[0] - centre[0])) ** 2 + (aspect[1] * (rim[1] - centre[1])) ** 2
    return square + isqrt(square)


class Circle:
    """A circle round the origin."""

    def __init__(self, size: int, aspect: tuple[int, int]) -> None:
        self.size = size
        self.aspect = aspect
        radius = isqrt(size)
        # Wide pixels are tested by their inner halves if the radius is even.
        self._nudge = int(aspect[0] == 2 and radius % 2 == 0)
        self.top = isqrt(max(size - self._nudge, 0)) // aspect[1]
        """The walk's last row."""
        while self.top and not self.reach(self.top - 1):
            self.top -= 1

    def reach(self, y: int) -> int:
        """The walk's first x on a row."""
        return (isqrt(self.size - (self.aspect[1] * y) ** 2) + self._nudge) // self.aspect[0]

    def rim(self, y: int) -> tuple[int, int]:
        """The walk's last x on a row, and its first."""
        reach = self.reach(y)
        return 0 if y == self.top else min(reach, self.reach(y + 1) + 1), reach

    def visible_rows(self, canvas: Canvas, centre: Point) -> range:
        rows = canvas.visible_rows(centre[1] - self.top, centre[1] + self.top)
        return range(rows.start - centre[1], rows.stop - centre[1])

    def disc(self, rows: Iterable[int]) -> Iterator[Span]:
        for y in rows:
            reach = self.reach(y)
            yield y, -reach, reach

    def outline(self, rows: Iterable[int]) -> Iterator[Span]:
        for y in rows:
            inner, outer = self.rim(abs(y))
            yield y, inner, outer
            yield y, -outer, -inner or -1


def draw_circle(
    canvas: Canvas, ink: Ink, centre: Point, size: int, aspect: tuple[int, int], filled: bool
) -> None:
    if size <= _SMALL_SIZE:
        mask = _mask(size, aspect, filled)
        height, width = mask.shape
        canvas.stamp(ink, mask, centre[0] - width // 2, centre[1] + height // 2)
    else:
        circle = Circle(size, aspect)
        rows = circle.visible_rows(canvas, centre)
        canvas.spans(ink, circle.disc(rows) if filled else circle.outline(rows), centre)


@lru_cache(maxsize=256)
def _mask(size: int, aspect: tuple[int, int], filled: bool) -> Mask:
    circle = Circle(size, aspect)
    rims = np.array([circle.rim(y) for y in range(circle.top + 1)])
    inner, outer = np.concatenate((rims[:0:-1], rims)).T[..., None]
    distances = np.abs(np.arange(-circle.reach(0), circle.reach(0) + 1))
    mask: Mask = distances <= outer
    return mask if filled else mask & (distances >= inner)
