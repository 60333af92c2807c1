"""Which pixels a path covers. Coordinates here are 256ths of a pixel.

Ties are broken as if the path lay a hair to the right, and a far smaller hair up.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from vdu.colour.inks import Ink
from vdu.graphics.canvas import Point, Rectangle
from vdu.graphics.plotter import Plotter
from vdu.paths.path import Path, PathElement, PathStep, edges, subpaths
from vdu.raster.formats import Mask

_NOT_ZERO, _NEGATIVE, _ODD, _POSITIVE = range(4)


class FillStyle(NamedTuple):
    """Which winding numbers are inside, and which of the four kinds of pixel to paint."""

    rule: int = _NOT_ZERO
    outside: bool = False
    outer_edge: bool = False
    inner_edge: bool = True
    inside: bool = True
    mirrored: bool = False
    """Whether it is clockwise that winds by +1."""

    @classmethod
    def from_bits(cls, bits: int, *, mirrored: bool = False) -> "FillStyle":
        return cls(bits & 3, bool(bits & 4), bool(bits & 8), bool(bits & 16), bool(bits & 32), mirrored)


def fill(plotter: Plotter, ink: Ink, path: Path, style: FillStyle, busy: Callable[[], object]) -> None:
    canvas, (across, up) = plotter.canvas, plotter.origin
    mode = canvas.raster.mode
    placed = [
        PathElement(
            step, tuple((x + 256 * across >> mode.x_shift, y + 256 * up >> mode.y_shift) for x, y in at)
        )
        for step, at in path
    ]
    area = canvas.window if style.outside else _bounds(placed).overlap(canvas.window)
    if area:
        canvas.stamp(ink, _mask(placed, style, area, busy), area.left, area.top)


def _bounds(path: list[PathElement]) -> Rectangle:
    xs, ys = zip(*[point for element in path for point in element.points] or [(0, 0)], strict=True)
    return Rectangle(min(xs) >> 8, min(ys) >> 8, max(xs) >> 8, max(ys) >> 8)


def _mask(path: Path, style: FillStyle, area: Rectangle, busy: Callable[[], object]) -> Mask:
    left, bottom, right, top = area
    width, height = right - left + 1, top - bottom + 1
    turns, on_edge = np.zeros((height, width), np.int32), np.zeros((height, width), bool)
    turn_at, edge_at = turns.data, on_edge.data  # These index faster than arrays do.
    for subpath in subpaths(path):
        for step, start, end in edges(subpath):
            busy()
            if subpath[0].step is PathStep.MOVE:
                turn = 1 if (end[1] < start[1]) != style.mirrored else -1
                for row, x in _crossings(start, end, bottom, top):
                    if (column := (x + 128 >> 8) - left) < width:
                        turn_at[top - row, max(column, 0)] += turn
            if step.draws and (style.inner_edge != style.inside or style.outer_edge != style.outside):
                for column, row in _touched(start, end, area):
                    if area.contains(column, row):
                        edge_at[top - row, column - left] = True
    winding = turns.cumsum(1, np.int32)
    if style.rule in (_NEGATIVE, _POSITIVE):
        inside = winding < 0 if style.rule == _NEGATIVE else winding > 0
    else:
        inside = (winding & 1 if style.rule == _ODD else winding) != 0
    edge = inside & style.inner_edge | ~inside & style.outer_edge
    mask: Mask = on_edge & edge | ~on_edge & (inside & style.inside | ~inside & style.outside)
    return mask


def _crossings(start: Point, end: Point, first: int, last: int, *, below: bool = False) -> Iterator[Point]:
    """Each row in a range whose middle an edge crosses, with x there rounded down, or to below itself."""
    (x, y), (end_x, end_y) = (start, end) if start[1] < end[1] else (end, start)
    for row in range(max(y + 128 >> 8, first), min(end_y + 128 >> 8, last + 1)):
        yield row, x + ((256 * row + 128 - y) * (end_x - x) - below) // (end_y - y)


def _touched(start: Point, end: Point, area: Rectangle) -> Iterator[Point]:
    """The pixels where a line meets the diamond that joins the middles of the pixel's sides."""
    for x, y in start, end:
        # Along the diagonals the diamonds are every other square of a grid.
        rising, falling = x + y - 128 >> 8, x - y + 128 >> 8
        if (rising + falling) % 2 == 0:
            yield rising + falling >> 1, rising - falling >> 1
    across, up = end[0] - start[0], end[1] - start[1]
    if abs(up) > abs(across):
        for row, x in _crossings(start, end, area.bottom, area.top):
            yield x >> 8, row
    else:
        for column, y in _crossings(start[::-1], end[::-1], area.left, area.right, below=across * up > 0):
            yield column, y >> 8
