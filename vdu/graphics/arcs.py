"""Arcs, sectors and segments: the part of a circle swept anticlockwise from one ray to another.

The machine walks the four quadrants together, from the horizontal axis to the vertical. Each is on or off,
and flips where its walk meets a ray.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from math import isqrt

from vdu.graphics.canvas import Point, Span
from vdu.graphics.circles import Circle
from vdu.graphics.lines import Ray

Progress = tuple[int, int]
"""How far along the walk: the row, and minus the column."""

_QUADRANTS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
"""Side and half, anticlockwise."""

_NEVER: Progress = (2**64, 0)


class Quadrant:
    """A quarter of the walk. It starts on or off, and is the opposite between its two rays' flips."""

    def __init__(self, circle: Circle, rays: list[Ray], starts_on: bool, whole_walk: bool) -> None:
        self.rays = rays
        self._starts_on = starts_on
        self.meetings = [_meeting(circle, ray, whole_walk) for ray in rays]
        self.flips = [_NEVER, _NEVER]
        for index, (ray, (y, minus_x)) in enumerate(zip(rays, self.meetings, strict=True)):
            turns_off = starts_on != bool(index)
            together = index and self.meetings[1] <= self.meetings[0]
            # A ray that the walk touches, and does not jump, is itself a part of the shape.
            late = ray.near(y) <= -minus_x and (turns_off or together)
            self.flips[index] = y, minus_x + bool(late)
        self.flips[0] = min(self.flips)

    def is_on(self, x: int, y: int) -> bool:
        return self._starts_on != (self.flips[0] <= (y, -x) < self.flips[1])

    def rays_to_come(self, x: int, y: int) -> list[Ray]:
        return [ray for ray, flip in zip(self.rays, self.flips, strict=False) if (y, -x) < flip]

    def parts_on(self, inner: int, outer: int, y: int) -> Iterator[tuple[int, int]]:
        """The runs of a row of the walk that are on."""
        starts = sorted({outer} | {-x for row, x in self.flips if row == y and inner <= -x <= outer})
        for last in starts:
            if self.is_on(last, y):
                yield inner, last
            inner = last + 1


def _meeting(circle: Circle, ray: Ray, whole_walk: bool) -> Progress:
    """Where the walk first gets to a ray. Filled shapes look only at the first point of each row."""
    rows = range(circle.top + 1)
    y = bisect_left(rows, True, key=lambda y: ray.far(y) >= circle.rim(y)[not whole_walk])
    return (y, -min(ray.far(y), circle.reach(y))) if y in rows else _NEVER


class Sweep:
    """A part of a circle. From its centre, `start` is on the rim, and `end` gives only a direction."""

    def __init__(self, circle: Circle, start: Point, end: Point) -> None:
        self._circle = circle
        self._start = start
        end = end if any(end) else (1, 0)
        self._rays = Ray(*start), Ray(*end)
        self._end_is_clockwise = start[0] * end[1] < start[1] * end[0]

    def arc(self, rows: Iterable[int]) -> Iterator[Span]:
        quadrants = self._quadrants(whole_walk=True)
        for y in rows:
            inner, outer = self._circle.rim(abs(y))
            half = -1 if y < 0 else 1
            for first, last in quadrants[1, half].parts_on(inner, outer, abs(y)):
                yield y, first, last
            for first, last in quadrants[-1, half].parts_on(inner, outer, abs(y)):
                yield y, -last, -first or -1

    def sector(self, rows: Iterable[int]) -> Iterator[Span]:
        quadrants = self._quadrants(whole_walk=False)
        for y in rows:
            height, reach = abs(y), self._circle.reach(y)
            if y == 0:
                ends = [0, *(ray.side * min(ray.far(0), reach) for ray in self._rays)]
                ends += [side * reach for (side, _), each in quadrants.items() if each.is_on(reach, 0)]
                yield 0, min(ends), max(ends)
                continue
            left, right = (quadrants[side, y // height] for side in (-1, 1))
            rays = left.rays_to_come(reach, height) + right.rays_to_come(reach, height)[::-1]
            edges = [(-reach, -reach)] * left.is_on(reach, height)
            edges += [
                _ordered(ray.side * ray.near(height), ray.side * min(ray.far(height), reach)) for ray in rays
            ]
            edges += [(reach, reach)] * right.is_on(reach, height)
            for (first, _), (_, last) in zip(edges[::2], edges[1::2], strict=True):
                yield y, *_ordered(first, last)

    def segment(self, rows: Iterable[int]) -> Iterator[Span]:
        quadrants = self._quadrants(whole_walk=False)
        chords = {half: self._chord(quadrants, half) for half in (1, -1)}
        for y in rows:
            height, half, reach = abs(y), (-1 if y < 0 else 1), self._circle.reach(y)
            left_on, right_on = (quadrants[side, half].is_on(reach, height) for side in (-1, 1))
            first, last = -reach, reach
            chord = chords[half]
            if left_on != right_on and chord and height in chord.heights:
                first, last = (min(max(x, -reach), reach) for x in chord.run(y))
            if left_on or right_on:
                yield y, -reach if left_on else first, reach if right_on else last

    def _quadrants(self, *, whole_walk: bool) -> dict[tuple[int, int], Quadrant]:
        first, last = (_QUADRANTS.index((ray.side, ray.half)) for ray in self._rays)
        quadrants = {}
        for index, key in enumerate(_QUADRANTS):
            walked_anticlockwise = index % 2 == 0
            rays = [ray for ray in self._rays if (ray.side, ray.half) == key]
            if first == last:
                on = self._end_is_clockwise
                if walked_anticlockwise == on:
                    rays.reverse()
            elif rays:
                on = walked_anticlockwise == (index == last)
            else:
                on = (index - first) % 4 < (last - first) % 4
            quadrants[key] = Quadrant(self._circle, rays, on, whole_walk)
        return quadrants

    def _chord(self, quadrants: dict[tuple[int, int], Quadrant], half: int) -> "Chord | None":
        top, bottom = sorted((self._start, self._end_on_rim()), key=lambda point: (-point[1], point[0]))
        start, end = (bottom, top) if half > 0 else (top, bottom)
        if self._rays[0].half != self._rays[1].half:
            return Chord(start, end, range(self._circle.top + 1))
        meetings = [(y, side) for side in (half, -half) for y, _ in quadrants[side, half].meetings]
        meetings.sort(key=lambda meeting: meeting[0])
        if not meetings or meetings[0][0] > self._circle.top:
            return None
        (first, side), (last, _) = meetings
        heights = range(first, min(last, self._circle.top) + 1)
        return Chord((side * self._circle.reach(first), half * first), end, heights)

    def _end_on_rim(self) -> Point:
        ray, size = self._rays[1], self._circle.size
        width, height = self._circle.aspect
        across, up = (width * ray.across) ** 2, (height * ray.up) ** 2
        return (
            ray.side * (isqrt(size * across // (across + up)) // width),
            ray.half * (isqrt(size * up // (across + up)) // height),
        )


class Chord:
    """The straight side of a segment, over the heights at which it bounds one half of the circle."""

    def __init__(self, start: Point, end: Point, heights: range) -> None:
        self.heights = heights
        self._x, self._y = start
        self._ray = Ray(end[0] - start[0], end[1] - start[1])

    def run(self, y: int) -> tuple[int, int]:
        ray, height = self._ray, abs(y - self._y)
        near, far = ray.near(height), ray.far(height)
        if near <= ray.across:
            far = min(far, ray.across)
        return _ordered(self._x + ray.side * near, self._x + ray.side * far)


def _ordered(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one <= other else (other, one)
