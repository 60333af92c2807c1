"""What a path is, and the changes that keep its shape. Coordinates are 256ths of a graphics unit."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from vdu.graphics.canvas import Point


class PathStep(IntEnum):
    """The kinds of element, by their numbers in memory. A gap bounds an area, but is never drawn."""

    MOVE = 2
    MOVE_WITHOUT_WINDING = 3
    CLOSE_BY_GAP = 4
    CLOSE_BY_LINE = 5
    CURVE = 6
    GAP = 7
    LINE = 8

    @property
    def moves(self) -> bool:
        return self <= PathStep.MOVE_WITHOUT_WINDING

    @property
    def closes(self) -> bool:
        return self in (PathStep.CLOSE_BY_GAP, PathStep.CLOSE_BY_LINE)

    @property
    def draws(self) -> bool:
        return self in (PathStep.LINE, PathStep.CLOSE_BY_LINE)


class PathElement(NamedTuple):
    step: PathStep
    points: tuple[Point, ...] = ()
    """None for a close, and for a curve two control points before its end."""


Path: TypeAlias = Iterable[PathElement]
"""It starts with a move, and has another after each close but the last."""


class Matrix(NamedTuple):
    """x' = ax + cy + e and y' = bx + dy + f, with a to d in 65536ths."""

    a: int = 0x10000
    b: int = 0
    c: int = 0
    d: int = 0x10000
    e: int = 0
    f: int = 0

    @property
    def mirrors(self) -> bool:
        return self.a * self.d < self.b * self.c

    def apply(self, point: Point) -> Point:
        (x, y), (a, b, c, d, e, f) = point, self
        return (a * x + c * y + 0x8000 >> 16) + e, (b * x + d * y + 0x8000 >> 16) + f


def subpaths(path: Path) -> Iterator[list[PathElement]]:
    subpath: list[PathElement] = []
    for element in path:
        if subpath and element.step.moves:
            yield subpath
            subpath = []
        subpath.append(element)
    if subpath:
        yield subpath


def edges(subpath: list[PathElement]) -> Iterator[tuple[PathStep, Point, Point]]:
    """Each element after the move, with its two ends."""
    first = start = subpath[0].points[0]
    for step, points in subpath[1:]:
        end = points[-1] if points else first
        yield step, start, end
        start = end


def closed(path: Path) -> Path:
    """With a line to close each open subpath."""
    for subpath in subpaths(path):
        yield from subpath
        if not subpath[-1].step.closes:
            yield PathElement(PathStep.CLOSE_BY_LINE)


def transformed(path: Path, matrix: Matrix) -> Path:
    return (PathElement(step, tuple(map(matrix.apply, points))) for step, points in path)


def flattened(path: Path, flatness: int) -> Path:
    """With lines in place of each curve, that stray from it by no more than `flatness`."""
    place = 0, 0
    for element in path:
        if element.step is PathStep.CURVE:
            yield from _lines_along((place, *element.points), flatness)
        else:
            yield element
        if element.points:
            place = element.points[-1]


def _lines_along(curve: tuple[Point, ...], flatness: int) -> Path:
    waiting = [curve]
    while waiting:
        a, b, c, d = waiting.pop()
        if max(_stray(a, b, d), _stray(d, c, a)) <= 4 * flatness:
            yield PathElement(PathStep.LINE, (d,))
        else:
            ab, bc, cd = _midpoint(a, b), _midpoint(b, c), _midpoint(c, d)
            abc, bcd = _midpoint(ab, bc), _midpoint(bc, cd)
            middle = _midpoint(abc, bcd)
            waiting += (middle, bcd, cd, d), (a, ab, abc, middle)


def _stray(near: Point, control: Point, far: Point) -> int:
    """Three times a control point's distance from where a straight curve would have it."""
    return abs(3 * control[0] - 2 * near[0] - far[0]) + abs(3 * control[1] - 2 * near[1] - far[1])


def _midpoint(one: Point, other: Point) -> Point:
    return one[0] + other[0] >> 1, one[1] + other[1] >> 1
