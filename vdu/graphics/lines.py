"""Lines: one pixel for each step along the longer axis, the nearest to the true line."""

import numpy as np

from vdu.colour.inks import Ink
from vdu.colour.patterns import Dots
from vdu.graphics.canvas import Canvas, Point

OMIT_LAST, DOTTED, OMIT_FIRST = 8, 16, 32

_FEW_PIXELS = 28
"""Up to here, starting numpy costs more than it saves."""


def rounding(dx: int, dy: int) -> int:
    """Half the line's length, so rounded that a tie falls the same way whichever end it is drawn from."""
    longer = max(abs(dx), abs(dy))
    return (longer - 1) // 2 if dy >= dx else longer // 2


class Ray:
    """An endless line from the origin, as the distances across that it covers at each distance up or down."""

    def __init__(self, dx: int, dy: int) -> None:
        self.across, self.up = abs(dx), abs(dy)
        self.side = -1 if dx < 0 else 1
        self.half = -1 if dy < 0 else 1
        self._rounding = rounding(dx, dy)

    def far(self, y: int) -> int:
        if not self.up:
            return 2**64 if self.across else 0
        return (y * self.across + self._rounding) // self.up

    def near(self, y: int) -> int:
        if self.across < self.up:
            return self.far(y)
        return self.far(y - 1) + 1 if y and self.up else 0


def draw_line(canvas: Canvas, ink: Ink | None, start: Point, end: Point, style: int, dots: Dots) -> None:
    """`style` is the plot code. A dotted line uses up dots even where it is clipped, or has no ink."""
    (x, y), (end_x, end_y) = start, end
    dx, dy = end_x - x, end_y - y
    across, up = (dx if dx > 0 else -dx), (dy if dy > 0 else -dy)
    x_stride, y_stride = (1 if dx > 0 else -1), (-canvas.stride if dy > 0 else canvas.stride)

    # Step i is at offset + i * stride + (i * shorter + bias) // longer * sidestep.
    if across >= up:
        longer, shorter, stride, sidestep = across, up, x_stride, y_stride
        bias = longer // 2 if dy >= dx else (longer - 1) // 2
    else:
        longer, shorter, stride, sidestep = up, across, y_stride, x_stride
        bias = (longer - 1) // 2 if dy >= dx else longer // 2
    first = begin = 1 if style & OMIT_FIRST else 0
    stop = finish = longer if style & OMIT_LAST else longer + 1

    left, bottom, right, top = canvas.window
    if not (left <= x <= right and left <= end_x <= right and bottom <= y <= top and bottom <= end_y <= top):
        x_limits = (left - x, right - x) if dx > 0 else (x - right, x - left)
        y_limits = (bottom - y, top - y) if dy > 0 else (y - top, y - bottom)
        steps, sidesteps = (x_limits, y_limits) if across >= up else (y_limits, x_limits)
        first, stop = _clip(range(first, stop), steps, sidesteps, longer, shorter, bias)

    shown = None
    if style & DOTTED:
        if not style & OMIT_FIRST:
            dots.restart()
        shown = dots.take(max(finish - begin, 0), range(first - begin, stop - begin))
    if ink is None or first >= stop:
        return

    sidesteps_taken, error = divmod(first * shorter + bias, longer or 1)
    offset = (canvas.last_line - y) * canvas.stride + x + first * stride + sidesteps_taken * sidestep
    count, raster = stop - first, canvas.raster
    if count <= _FEW_PIXELS and shown is None:
        point = ink.point
        for _ in range(count):
            point(raster, offset)
            offset += stride
            error += shorter
            if error >= longer:
                error -= longer
                offset += sidestep
        return

    offsets = np.arange(offset, offset + count * stride, stride)
    if shorter:
        offsets += np.arange(error, error + count * shorter, shorter, dtype=np.int64) // longer * sidestep
    ink.points(raster, offsets if shown is None else offsets[shown])


def _clip(
    wanted: range, steps: tuple[int, int], sidesteps: tuple[int, int], longer: int, shorter: int, bias: int
) -> tuple[int, int]:
    """Narrow the steps wanted to those within limits both along the longer axis and across it."""
    first, stop = max(wanted.start, steps[0]), min(wanted.stop, steps[1] + 1)
    fewest, most = sidesteps
    if shorter:
        first = max(first, -((bias - fewest * longer) // shorter))
        stop = min(stop, -((bias - (most + 1) * longer) // shorter))
    elif not fewest <= 0 <= most:
        stop = first
    return first, max(first, stop)
