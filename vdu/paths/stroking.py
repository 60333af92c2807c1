"""Dashes and thickness, for paths that have no curves."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import cycle
from math import isqrt
from typing import NamedTuple

from vdu.graphics.canvas import Point
from vdu.paths.path import Path, PathElement, PathStep, edges, subpaths

_CIRCLE_ARM = 0x46B1  # how far a quarter circle's control points reach, in 65536ths of its diameter


class Join(IntEnum):
    MITRED = 0
    ROUND = 1
    BEVELLED = 2


class CapShape(IntEnum):
    BUTT = 0
    ROUND = 1
    SQUARE = 2
    TRIANGLE = 3


class Cap(NamedTuple):
    shape: CapShape = CapShape.BUTT
    width: int = 0
    """How far a triangle reaches to each side, in 256ths of the thickness."""
    length: int = 0


class Pen(NamedTuple):
    thickness: int
    join: Join = Join.BEVELLED
    mitre_limit: int = 0
    """The longest mitre, in 65536ths of the thickness."""
    start: Cap = Cap()
    end: Cap = Cap()


class _Stroke(NamedTuple):
    start: Point
    end: Point
    draws: bool


def dashed(path: Path, lengths: Sequence[int], offset: int) -> Path:
    """With gaps. Each subpath starts `offset` into the lengths, which are on and off by turns."""
    for subpath in subpaths(path):
        yield subpath[0]
        pattern = zip(cycle(lengths), cycle((True, False)))
        left, on = next(pattern)
        left -= offset % (2 * sum(lengths))
        while left < 0:
            length, on = next(pattern)
            left += length
        for step, start, end in edges(subpath):
            while left <= (length := _length(_from(start, end))):
                start = _add(start, _scale(_from(start, end), left))
                yield PathElement(PathStep.LINE if on and step.draws else PathStep.GAP, (start,))
                left, on = next(pattern)
            left -= length
            if step.closes:
                yield PathElement(step if on else PathStep.CLOSE_BY_GAP)
            else:
                yield PathElement(step if on else PathStep.GAP, (end,))


def thickened(path: Path, pen: Pen) -> Path:
    """An anticlockwise subpath for each line, join and cap. With no thickness, the path without winding."""
    for subpath in subpaths(path):
        if pen.thickness:
            yield from _outlines(subpath, pen)
        else:
            yield subpath[0]._replace(step=PathStep.MOVE_WITHOUT_WINDING)
            yield from subpath[1:]


def _outlines(subpath: list[PathElement], pen: Pen) -> Path:
    strokes = [_Stroke(start, end, step.draws) for step, start, end in edges(subpath)]
    strokes = [stroke for stroke in strokes if stroke.start != stroke.end or not stroke.draws]
    if not strokes:
        if pen.start.shape is pen.end.shape is CapShape.ROUND:
            yield from _circle(subpath[0].points[0], pen.thickness)
        return
    is_loop = subpath[-1].step.closes
    before = [is_loop and strokes[-1], *strokes[:-1]]
    after = [*strokes[1:], is_loop and strokes[0]]
    for previous, (start, end, draws), following in zip(before, strokes, after, strict=True):
        if not draws:
            continue
        along = _from(start, end)
        side = _side(along, pen.thickness)
        if not (previous and previous.draws):
            yield from _cap(start, _reverse(side), pen.start, pen.thickness)
        corners = end, _add(end, side), _add(start, side), start, _from(side, start), _from(side, end)
        yield from _polygon((0, 0), *corners)
        if following and following.draws:
            yield from _join(end, along, _from(end, following.end), pen)
        else:
            yield from _cap(end, side, pen.end, pen.thickness)


def _join(corner: Point, into: Point, onward: Point, pen: Pen) -> Path:
    thickness = pen.thickness
    if pen.join is Join.ROUND:
        return _circle(corner, thickness)
    first, second = _side(onward, thickness), _side(into, thickness)
    if into[0] * onward[1] > into[1] * onward[0]:  # A turn to the left has its outside on the right.
        first, second = _reverse(second), _reverse(first)
    x, y = _add(first, second)
    square = x * x + y * y
    if pen.join is Join.MITRED and pen.mitre_limit and square > ((thickness << 16) // pen.mitre_limit) ** 2:
        tip = thickness**2 * x // square >> 1, thickness**2 * y // square >> 1
        return _polygon(corner, (0, 0), first, tip, second)
    return _polygon(corner, (0, 0), first, second)


def _cap(end: Point, left: Point, cap: Cap, thickness: int) -> Path:
    """`left` is the line's side, looking out of its end."""
    right = x, y = _reverse(left)
    match cap.shape:
        case CapShape.ROUND:
            return _circle(end, thickness)
        case CapShape.SQUARE:
            out = _turn_left(right)
            return _polygon(end, (0, 0), right, _add(right, out), _add(left, out), left)
        case CapShape.TRIANGLE:
            barb = x * cap.width >> 7, y * cap.width >> 7
            tip = _turn_left((x * cap.length >> 7, y * cap.length >> 7))
            return _polygon(end, (0, 0), right, barb, tip, _reverse(barb), left)
    return ()


def _polygon(origin: Point, first: Point, *corners: Point) -> Path:
    yield PathElement(PathStep.MOVE, (_add(origin, first),))
    for corner in corners:
        yield PathElement(PathStep.LINE, (_add(origin, corner),))
    yield PathElement(PathStep.CLOSE_BY_LINE)


def _circle(centre: Point, diameter: int) -> Path:
    radius, arm = diameter // 2, diameter * _CIRCLE_ARM >> 16
    quarter = [(radius, arm), (arm, radius), (0, radius)]
    yield PathElement(PathStep.MOVE, (_add(centre, (radius, 0)),))
    for _ in range(4):
        yield PathElement(PathStep.CURVE, tuple(_add(centre, point) for point in quarter))
        quarter = [_turn_left(point) for point in quarter]
    yield PathElement(PathStep.CLOSE_BY_LINE)


# Vectors


def _side(along: Point, thickness: int) -> Point:
    """From the middle of a line to its left side."""
    x, y = _scale(_turn_left(along), thickness)
    return x >> 1, y >> 1


def _scale(vector: Point, length: int) -> Point:
    """The same direction at another length, with only as many bits of it as the machine keeps."""
    x, y = map(abs, vector)
    if not length:
        return 0, 0
    while max(x, y) >= 2 * length:
        x, y = x >> 1, y >> 1
    old = _length((x, y))
    x, y = x * length // old, y * length // old
    return -x if vector[0] < 0 else x, -y if vector[1] < 0 else y


def _length(vector: Point) -> int:
    return isqrt(vector[0] ** 2 + vector[1] ** 2)


def _add(one: Point, other: Point) -> Point:
    return one[0] + other[0], one[1] + other[1]


def _from(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def _reverse(vector: Point) -> Point:
    return -vector[0], -vector[1]


def _turn_left(vector: Point) -> Point:
    return -vector[1], vector[0]
