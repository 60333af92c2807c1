"""The plots that depend on what is already drawn: fills, and moving or copying a block."""

import numpy as np

from vdu.colour.inks import Colour, Ink
from vdu.graphics.canvas import Canvas, Point, Rectangle


def fillable_run(canvas: Canvas, start: Point, colour: Colour, *, over: bool) -> tuple[int, int] | None:
    """The first and last columns that a fill can reach along a row."""
    x, y = start
    if not canvas.window.contains(x, y):
        return None
    left, _, right, _ = canvas.window
    fillable = (canvas.matching(Rectangle(left, y, right, y), colour) == over).tobytes() + b"\0"
    if not fillable[x - left]:
        return None
    return left + fillable.rfind(0, 0, x - left) + 1, left + fillable.find(0, x - left) - 1


def flood(canvas: Canvas, ink: Ink, start: Point, colour: Colour, *, over: bool) -> None:
    """Paint every fillable pixel that is joined to the start, once."""
    window = canvas.window
    if not window.contains(*start):
        return
    # With an unfillable border all round, the search needs no tests for edges.
    fillable = np.pad(canvas.matching(window, colour) == over, 1)
    width = fillable.shape[1]
    unfilled = bytearray(fillable.tobytes())
    seeds = [(window.top - start[1] + 1) * width + start[0] - window.left + 1]
    while seeds:
        seed = seeds.pop()
        if not unfilled[seed]:
            continue
        first, stop = unfilled.rfind(0, 0, seed) + 1, unfilled.find(0, seed)
        unfilled[first:stop] = bytes(stop - first)
        for step in (-width, width):
            seed = unfilled.find(1, first + step, stop + step)
            while seed >= 0:
                seeds.append(seed)
                seed = unfilled.find(1, unfilled.find(0, seed), stop + step)
    reached = fillable ^ np.frombuffer(unfilled, np.bool_).reshape(fillable.shape)
    canvas.stamp(ink, reached[1:-1, 1:-1], window.left, window.top)


def copy_block(canvas: Canvas, background: Ink, source: Rectangle, corner: Point, *, move: bool) -> None:
    """`corner` is the copy's bottom left. What lay outside the window arrives as background."""
    across, up = corner[0] - source.left, corner[1] - source.bottom
    readable = source.overlap(canvas.window)
    landing = readable and readable.moved(across, up).overlap(canvas.window)
    carried = canvas.pixels(landing.moved(-across, -up)).copy() if landing else 0
    if move:
        canvas.fill(background, source)
    canvas.fill(background, source.moved(across, up))
    if landing:
        canvas.pixels(landing)[:] = carried
