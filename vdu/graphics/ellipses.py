"""Ellipses: a sheared circle, worked out in fixed point with 16 bits of fraction."""

from collections.abc import Iterator
from math import isqrt

from vdu.colour.inks import Ink
from vdu.graphics.canvas import Canvas, Point, Span

_HALF = 1 << 15


class Ellipse:
    """An ellipse round the origin. Rows count upwards; the lower half is the upper, turned."""

    def __init__(self, half_width: int, apex: Point) -> None:
        self.top = abs(apex[1])
        self._scale = (half_width << 8) // self.top
        shear = (abs(apex[0]) << 16) // self.top
        self._shear = -shear if (apex[0] < 0) != (apex[1] < 0) else shear
        self._slices: dict[int, tuple[int, int]] = {}

    def row(self, y: int) -> tuple[int, int]:
        """A row's ends, stretched to meet the next row where a thin ellipse would break up."""
        if y < 0:
            left, right = self._slice(1)
            return -right, -left
        left, right = self._slice(y)
        if y < self.top:
            next_left, next_right = self._slice(y + 1)
            left, right = min(left, next_right), max(right, next_left)
        if y == 0:
            left_below, right_below = self.row(-1)
            left, right = min(left, right_below), max(right, left_below)
        return left, right

    def outline(self, y: int) -> list[tuple[int, int]]:
        left, right = self.row(y)
        if y == self.top:
            return [(left, right)]
        (left_below, right_below), (left_above, right_above) = self.row(y - 1), self._slice(y + 1)
        left_end = max(left, max(left_below, left_above) - 1)
        right_start = min(right, min(right_below, right_above) + 1)
        return [(left, right)] if left_end >= right_start else [(left, left_end), (right_start, right)]

    def spans(self, rows: range, filled: bool) -> Iterator[Span]:
        for y in rows:
            for left, right in [self.row(abs(y))] if filled else self.outline(abs(y)):
                yield (y, left, right) if y >= 0 else (y, -right, -left)

    def _slice(self, y: int) -> tuple[int, int]:
        if y not in self._slices:
            middle = y * self._shear + _HALF
            reach = self._scale * isqrt(self.top**2 - y**2 << 16)
            self._slices[y] = middle - reach >> 16, middle + reach >> 16
        return self._slices[y]


def draw_ellipse(canvas: Canvas, ink: Ink, centre: Point, side: Point, apex: Point, filled: bool) -> None:
    """`side` gives the width on the centre's row, and `apex` is the highest or the lowest point."""
    x, y = centre
    half_width, height = abs(side[0] - x), abs(apex[1] - y)
    visible = canvas.visible_rows(y - height, y + height)
    rows = range(visible.start - y, visible.stop - y)
    if height:
        canvas.spans(ink, Ellipse(half_width, (apex[0] - x, apex[1] - y)).spans(rows, filled), centre)
    elif rows:
        canvas.spans(ink, [(0, -half_width, half_width)], centre)
