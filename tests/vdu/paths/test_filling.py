"""Filling, against the rules said the slow way: in exact fractions, pixel by pixel."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from vdu import Vdu
from vdu.paths import FillStyle, PathElement, PathStep, Pen, dashed, thickened

SIZE, PIXEL = 5, 512
HAIR = Fraction(1, 10**9)
# Quarters of a pixel make many ties.
coordinates = st.integers(-4, 4 * SIZE + 4).map(lambda quarters: quarters * PIXEL // 4)
polygons = st.lists(st.tuples(coordinates, coordinates), min_size=2, max_size=5)


def path_through(points):
    lines = [PathElement(PathStep.LINE, (point,)) for point in points[1:]]
    return [PathElement(PathStep.MOVE, (points[0],)), *lines, PathElement(PathStep.CLOSE_BY_LINE)]


def painted(path, style):
    vdu = Vdu(27)
    vdu.fill_path(path, style)
    return vdu.pixels[::-1][:SIZE, :SIZE] != 0


def sides_from(points, column, row):
    """Measured in pixels from a pixel's centre."""
    x0, y0 = column + Fraction(1, 2) - HAIR, row + Fraction(1, 2) - HAIR**2
    return list(pairwise((Fraction(x, PIXEL) - x0, Fraction(y, PIXEL) - y0) for x, y in [*points, points[0]]))


def winding(sides):
    crossing = [(x, y, u, v) for (x, y), (u, v) in sides if (y < 0) != (v < 0)]
    return sum(1 if v < y else -1 for x, y, u, v in crossing if x - y * (u - x) / (v - y) < 0)


def meets_diamond(side):
    (x, y), (u, v) = side
    on_axes = [start / (start - end) for start, end in ((x, u), (y, v)) if start * end < 0]
    return any(abs(x + t * (u - x)) + abs(y + t * (v - y)) < Fraction(1, 2) for t in (0, 1, *on_axes))


@settings(max_examples=60)
@given(polygons, st.integers(0, 63))
def test_each_pixel_follows_the_rules(points, bits):
    wanted = np.zeros((SIZE, SIZE), bool)
    for row, column in np.ndindex(SIZE, SIZE):
        sides = sides_from(points, column, row)
        turns = winding(sides)
        inside = (turns != 0, turns < 0, turns % 2 == 1, turns > 0)[bits & 3]
        on_edge = any(map(meets_diamond, sides))
        wanted[row, column] = bits & ((16 if inside else 8) if on_edge else (32 if inside else 4))
    np.testing.assert_array_equal(painted(path_through(points), FillStyle.from_bits(bits)), wanted)


@settings(max_examples=30)
@given(polygons)
def test_a_stroke_winds_only_anticlockwise(points):
    assert not painted(thickened(path_through(points), Pen(2 * PIXEL)), FillStyle(rule=1)).any()


def test_an_odd_count_of_dashes_swaps_on_each_round():
    line = [PathElement(PathStep.MOVE, ((0, 0),)), PathElement(PathStep.LINE, ((35, 0),))]
    pieces = [(step.draws, x) for step, [(x, _)] in list(dashed(line, [10], 5))[1:]]
    assert pieces == [(True, 5), (False, 15), (True, 25), (False, 35), (True, 35)]
