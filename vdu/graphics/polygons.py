"""Triangles and parallelograms: each row is filled once, between the outermost pixels of the edges."""

from vdu.colour.inks import Ink
from vdu.graphics.canvas import Canvas, Point
from vdu.graphics.lines import rounding


def fill_polygon(canvas: Canvas, ink: Ink, *corners: Point) -> None:
    xs, ys = zip(*corners, strict=True)
    rows = canvas.visible_rows(min(ys), max(ys))
    lefts, rights = [max(xs)] * len(rows), [min(xs)] * len(rows)
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        low, high = (start, end) if start[1] <= end[1] else (end, start)
        crossed = range(max(low[1], rows.start), min(high[1] + 1, rows.stop))
        if not crossed:
            continue
        places = range(crossed.start - rows.start, crossed.stop - rows.start)
        for index, left, right in zip(places, *_edge(low, high, crossed), strict=True):
            if left < lefts[index]:
                lefts[index] = left
            if right > rights[index]:
                rights[index] = right
    canvas.spans(ink, zip(rows, lefts, rights, strict=True))


def _edge(low: Point, high: Point, rows: range) -> tuple[list[int], list[int]]:
    """The leftmost and the rightmost pixel of a line on each of the rows."""
    (x, y), (end_x, end_y) = low, high
    dx, up = end_x - x, end_y - y
    if not up or not dx:
        return [min(x, end_x)] * len(rows), [max(x, end_x)] * len(rows)
    across, side = abs(dx), (1 if dx > 0 else -1)
    first = (rows.start - y) * across + rounding(dx, up)
    far = [x + side * (reach // up) for reach in range(first, first + len(rows) * across, across)]
    if across < up:
        return far, far
    near = [x if rows.start == y else x + side * ((first - across) // up + 1)]
    near += [previous + side for previous in far[:-1]]
    if rows[-1] == end_y:
        far[-1] = end_x
    return (near, far) if dx > 0 else (far, near)
