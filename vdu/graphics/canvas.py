"""The graphics window. Coordinates here are in pixels, with y upwards."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from vdu.colour.inks import Colour, Ink
from vdu.raster.formats import Mask, Pixels
from vdu.raster.pixels import Raster

Point = tuple[int, int]
Span = tuple[int, int, int]
"""A row, and the first and last columns on it."""


class Rectangle(NamedTuple):
    """An area of pixels, edges included."""

    left: int
    bottom: int
    right: int
    top: int

    @classmethod
    def between(cls, corner: Point, opposite: Point) -> "Rectangle":
        (left, bottom), (right, top) = corner, opposite
        if left > right:
            left, right = right, left
        if bottom > top:
            bottom, top = top, bottom
        return cls(left, bottom, right, top)

    def contains(self, x: int, y: int) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def moved(self, across: int, up: int) -> "Rectangle":
        return Rectangle(self.left + across, self.bottom + up, self.right + across, self.top + up)

    def overlap(self, other: "Rectangle") -> "Rectangle | None":
        left, right = max(self.left, other.left), min(self.right, other.right)
        bottom, top = max(self.bottom, other.bottom), min(self.top, other.top)
        return Rectangle(left, bottom, right, top) if left <= right and bottom <= top else None


class Canvas:
    """A raster seen through the graphics window, which clips all painting."""

    def __init__(self, raster: Raster) -> None:
        self.raster, self.stride, self.last_line = raster, raster.stride, raster.mode.height - 1
        self.whole = self.window = Rectangle(0, 0, raster.mode.width - 1, self.last_line)

    def slices(self, area: Rectangle) -> tuple[slice, slice]:
        left, bottom, right, top = area
        return slice(self.last_line - top, self.last_line - bottom + 1), slice(left, right + 1)

    def pixels(self, area: Rectangle) -> Pixels:
        return self.raster.pixels[self.slices(area)]

    def matching(self, area: Rectangle, colour: Colour) -> Mask:
        """Where the pixels are as that colour or pattern would paint them."""
        lines, columns = self.slices(area)
        if not isinstance(colour, int):
            colour = colour[np.arange(lines.start, lines.stop) % 8, columns]
        same: Mask = self.pixels(area) == colour
        return same

    def visible_rows(self, bottom: int, top: int) -> range:
        return range(max(bottom, self.window.bottom), min(top, self.window.top) + 1)

    def fill(self, ink: Ink, area: Rectangle) -> None:
        left, bottom, right, top = self.window
        inside = left <= area.left <= area.right <= right and bottom <= area.bottom <= area.top <= top
        if visible := area if inside else area.overlap(self.window):
            ink.block(self.raster, *self.slices(visible))

    def stamp(self, ink: Ink, mask: Mask, left: int, top: int) -> None:
        """Paint where the mask is set, given the place of its top left pixel."""
        height, width = mask.shape
        right, bottom = left + width - 1, top - height + 1
        window_left, window_bottom, window_right, window_top = self.window
        if left < window_left or right > window_right or bottom < window_bottom or top > window_top:
            visible = Rectangle(left, bottom, right, top).overlap(self.window)
            if not visible:
                return
            mask = mask[
                top - visible.top : top - visible.bottom + 1, visible.left - left : visible.right - left + 1
            ]
            left, bottom, right, top = visible
        lines = slice(self.last_line - top, self.last_line - bottom + 1)
        ink.block(self.raster, lines, slice(left, right + 1), mask)

    def spans(self, ink: Ink, spans: Iterable[Span], origin: Point = (0, 0)) -> None:
        """Paint spans that are measured from `origin`. They must be on visible rows."""
        left, right = self.window.left - origin[0], self.window.right - origin[0]
        base, stride = (self.last_line - origin[1]) * self.stride + origin[0], self.stride
        runs = [
            (
                base - y * stride + (first if first > left else left),
                base - y * stride + (last if last < right else right) + 1,
            )
            for y, first, last in spans
            if first <= right and left <= last and first <= last
        ]
        ink.runs(self.raster, runs)
