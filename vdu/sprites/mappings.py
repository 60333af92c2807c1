"""Scaling and transforming: which of a sprite's pixels shows at each place in the graphics window."""

from typing import NamedTuple

import numpy as np

from vdu.graphics.canvas import Point, Rectangle
from vdu.graphics.plotter import Plotter, wrap
from vdu.raster.formats import Mask
from vdu.sprites.bitmap import Indices
from vdu.sprites.errors import SpriteFault
from vdu.sprites.sprite import Sprite


class Sampling(NamedTuple):
    """For each pixel of an area that is all visible, top row first: a row and a column of the sprite."""

    area: Rectangle
    rows: Indices
    columns: Indices
    covered: Mask | None = None
    """Where the sprite is, if not all over the area."""


class Scaling(NamedTuple):
    """A place for the bottom left corner, in graphics units, and fractions by which to enlarge."""

    x: int
    y: int
    x_times: int = 1
    y_times: int = 1
    x_over: int = 1
    y_over: int = 1

    @property
    def keeps_size(self) -> bool:
        return self.x_times == self.x_over > 0 and self.y_times == self.y_over > 0

    def sampling(self, sprite: Sprite, plotter: Plotter) -> Sampling | None:
        if not (self.x_over and self.y_over):
            raise SpriteFault.DIVISION_BY_ZERO()
        if min(self[2:]) < 1:
            return None
        x_over, (left, bottom) = self.x_over * sprite.mode.copies, plotter.to_pixels(self.x, self.y)
        width = sprite.image.width * self.x_times // x_over
        height = sprite.height * self.y_times // self.y_over
        area = Rectangle(left, bottom, left + width - 1, bottom + height - 1).overlap(plotter.canvas.window)
        if not area:
            return None
        across = np.arange(area.left - left, area.right - left + 1, dtype=np.int64)
        up = np.arange(area.top - bottom, area.bottom - bottom - 1, -1, dtype=np.int64)
        rows = sprite.height - 1 - ((up + 1) * self.y_over - 1) // self.y_times
        return Sampling(area, rows[:, None], ((across + 1) * x_over - 1) // self.x_times)


class Edges(NamedTuple):
    """A part of a sprite, by the edges between its pixels, from its bottom left."""

    x0: int
    y0: int
    x1: int
    y1: int

    @classmethod
    def of(cls, sprite: Sprite) -> "Edges":
        return cls(0, sprite.height, sprite.width, 0)

    @property
    def corners(self) -> tuple[Point, ...]:
        return (self.x0, self.y0), (self.x1, self.y0), (self.x1, self.y1), (self.x0, self.y1)


class Transform(NamedTuple):
    """A part of a sprite, and where its corners go, in 256ths of a graphics unit."""

    part: Edges
    corners: tuple[Point, ...]

    @classmethod
    def by_matrix(cls, sprite: Sprite, part: Edges, matrix: tuple[int, ...]) -> "Transform":
        """The matrix is four factors, in 65536ths, and two distances, in 256ths."""
        (a, b, c, d, e, f), mode = matrix, sprite.mode
        units = [(x << mode.x_shift + 8, y << mode.y_shift + 8) for x, y in part.corners]
        p0, p1, _, p3 = (
            ((a * u + c * v + 32768 >> 16) + e, (b * u + d * v + 32768 >> 16) + f) for u, v in units
        )
        return cls(part, (p0, p1, _opposite(p0, p1, p3), p3))

    def sampling(self, sprite: Sprite, plotter: Plotter) -> Sampling | None:
        (x0, y0, x1, y1), (p0, p1, p2, p3) = self.part, self.corners
        if p2 != _opposite(p0, p1, p3):
            raise SpriteFault.NOT_LINEAR()
        if min(self.part) < 0 or max(x0, x1) > sprite.width or max(y0, y1) > sprite.height:
            raise SpriteFault.PART_OUTSIDE()
        if x0 == x1 or y0 == y1:
            raise SpriteFault.PART_EMPTY()
        p0, p1, p3 = (_to_fine_pixels(corner, plotter) for corner in (p0, p1, p3))
        corners = p0, p1, _opposite(p0, p1, p3), p3
        xs, ys = zip(*corners, strict=True)
        bounds = Rectangle(min(xs) + 128 >> 8, min(ys) + 128 >> 8, max(xs) - 128 >> 8, max(ys) - 128 >> 8)
        area = bounds.overlap(plotter.canvas.window)
        p, q, r, s = p1[0] - p0[0], p1[1] - p0[1], p3[0] - p0[0], p3[1] - p0[1]
        determinant = p * s - r * q
        if not area or not determinant:
            return None
        across = np.arange(area.left, area.right + 1, dtype=np.int64)
        down = np.arange(area.top - area.bottom + 1, dtype=np.int64)[:, None]

        def walk(first: int, last: int, by_x: int, by_y: int) -> Indices:
            """A coordinate in the sprite, stepped in 65536ths from the top row as the machine does it."""
            x_step, y_step = (_step(n * (last - first), determinant) for n in (by_x, by_y))
            start = (first << 16) + ((256 * area.top + 128 - p0[1]) * y_step >> 8) - (p0[0] >> 8) * x_step
            places: Indices = start - down * y_step + across * x_step >> 16
            return places.clip(min(first, last), max(first, last) - 1)

        copies = sprite.mode.copies
        rows, columns = (
            walk(sprite.height - y0, sprite.height - y1, -q, p),
            walk(x0 * copies, x1 * copies, s, -r),
        )
        return Sampling(area, rows, columns, _between_edges(corners, across, area.top - down))


Mapping = Scaling | Transform


def _opposite(corner: Point, one_side: Point, other_side: Point) -> Point:
    """The fourth corner of a parallelogram."""
    return one_side[0] + other_side[0] - corner[0], one_side[1] + other_side[1] - corner[1]


def _to_fine_pixels(corner: Point, plotter: Plotter) -> Point:
    """From 256ths of a unit to 256ths of a pixel."""
    (x, y), mode = plotter.origin, plotter.canvas.raster.mode
    return wrap(corner[0] + (x << 8)) >> mode.x_shift, wrap(corner[1] + (y << 8)) >> mode.y_shift


def _step(length: int, determinant: int) -> int:
    """The machine rounds the size to the nearest, and then goes one too far if it is negative and inexact."""
    whole, left_over = divmod(abs(length) << 24, abs(determinant))
    size = whole + (2 * left_over >= abs(determinant))
    return wrap(size if length * determinant >= 0 else -size - bool(left_over))


def _between_edges(corners: tuple[Point, ...], columns: Indices, rows: Indices) -> Mask:
    """Which pixels have their centres inside. Each edge that a row crosses turns over all to its right."""
    centres = 256 * rows + 128
    inside = np.zeros((len(rows), len(columns)), np.bool_)
    for ends in zip(corners, corners[1:] + corners[:1], strict=True):
        (low_x, low), (high_x, high) = sorted(ends, key=lambda end: end[1])
        if low < high:
            crossings = low_x + (centres - low) * (high_x - low_x) // (high - low) + 128 >> 8
            inside ^= (low < centres) & (centres <= high) & (columns >= crossings)
    return inside
