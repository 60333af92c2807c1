"""Each rasteriser, against the slow and obvious way of saying the same thing."""

from fractions import Fraction
from itertools import cycle, permutations
from math import atan2, ceil, floor, hypot, isqrt

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from vdu_streams import (
    ARC,
    BLOCK_COPY,
    BLOCK_MOVE,
    CIRCLE,
    DISC,
    ELLIPSE,
    EOR,
    FILLED_ELLIPSE,
    FLOOD_OVER_BACKGROUND,
    FLOOD_TO_FOREGROUND,
    LINE,
    MOVE,
    PARALLELOGRAM,
    RECTANGLE,
    SECTOR,
    SEGMENT,
    TRIANGLE,
    after,
    boxes,
    gcol,
    graphics_window,
    lit,
    origin,
    plot,
    shape,
    speckled,
    three,
    vdu23,
)

from vdu import Vdu

# Each has room for 80 pixels either side of its centre.
PIXEL_SHAPES = {9: (1, 1), 12: (1, 2), 2: (2, 1)}
CENTRE = (0, 0)


def within(reach):
    return st.tuples(st.integers(-reach, reach), st.integers(-reach, reach))


points = within(5) | within(60)
radii = within(5) | within(24)
every_pixel_shape = pytest.mark.parametrize("mode", PIXEL_SHAPES)


def drawn(code, *places, mode=9, ink=EOR, first=b""):
    """The pixels of a shape, from the screen's centre. With EOR, one that is plotted twice is missing."""
    vdu = Vdu(mode)
    x_shift, y_shift = vdu.display.mode.x_shift, vdu.display.mode.y_shift
    units = [(x << x_shift, y << y_shift) for x, y in places]
    vdu.write(origin(640, 512) + gcol(ink, 1) + first + shape(code, units))
    return lit(vdu)


def line(start, end):
    """From start to end, the nearest pixel at each step. A tie goes towards the end that comes first."""
    steep = abs(end[1] - start[1]) > abs(end[0] - start[0])
    turn = (lambda point: point[::-1]) if steep else (lambda point: point)
    (x0, y0), (x1, y1) = sorted([turn(start), turn(end)])
    pixels = []
    for x in range(x0, x1 + 1):
        y = y0 + Fraction((x - x0) * (y1 - y0), x1 - x0 or 1)
        pixels.append(turn((x, ceil(y - Fraction(1, 2)) if y1 > y0 else floor(y + Fraction(1, 2)))))
    return pixels if pixels[0] == start else pixels[::-1]


def rows_filled(pixels):
    rows = {}
    for x, y in pixels:
        rows.setdefault(y, []).append(x)
    return {(x, y) for y, xs in rows.items() for x in range(min(xs), max(xs) + 1)}


@pytest.mark.parametrize("omit_first", [False, True])
@pytest.mark.parametrize("omit_last", [False, True])
@settings(max_examples=50)
@given(points, points)
def test_a_line_is_the_nearest_pixels_less_the_ends_left_out(omit_first, omit_last, start, end):
    expected = line(start, end)[omit_first : -1 if omit_last else None]
    assert drawn(LINE + 32 * omit_first + 8 * omit_last, start, end) == set(expected)


@given(three(points), st.integers(0, 255))
def test_dots_run_on_round_a_corner(corners, pattern):
    a, b, c = corners
    first = vdu23(6, pattern) + shape(LINE + 16, [(4 * x, 4 * y) for x, y in (a, b)])
    dots = cycle(f"{pattern:08b}")
    expected = {pixel for pixel in line(a, b) + line(b, c)[1:] if next(dots) == "1"}
    assert drawn(LINE + 48, c, ink=0, first=first) == expected


@given(three(points))
def test_a_triangle_fills_between_its_edges_in_any_order(corners):
    a, b, c = corners
    expected = rows_filled(line(a, b) + line(b, c) + line(c, a))
    for order in list(permutations(corners))[::2]:
        assert drawn(TRIANGLE, *order) == expected


@given(three(within(40)))
def test_a_parallelogram_fills_between_its_edges(corners):
    a, b, c = corners
    d = a[0] + c[0] - b[0], a[1] + c[1] - b[1]
    assert drawn(PARALLELOGRAM, a, b, c) == rows_filled(line(a, b) + line(b, c) + line(c, d) + line(d, a))


@given(points, points)
def test_a_rectangle_includes_both_corners(one, other):
    xs, ys = (range(min(pair), max(pair) + 1) for pair in zip(one, other, strict=True))
    assert drawn(RECTANGLE, one, other) == {(x, y) for x in xs for y in ys}


def walk(mode, rim):
    """The machine's way round a quarter of a circle."""
    wide, tall = PIXEL_SHAPES[mode]
    square = (wide * rim[0]) ** 2 + (tall * rim[1]) ** 2
    size = square + isqrt(square)
    radius = isqrt(size)

    def inside(x, y):
        return (wide * x - (wide == 2 and radius % 2 == 0)) ** 2 + (tall * y) ** 2 <= size

    x, y = radius // wide, 0
    yield x, y
    while x:
        if not inside(x, y + 1):
            x -= 1
        if inside(x, y + 1):
            y += 1
        yield x, y


@every_pixel_shape
@settings(max_examples=35)
@given(radii)
def test_a_circle_is_the_walk_mirrored_and_a_disc_fills_it(mode, rim):
    assert_circle_is_the_walk(mode, rim)


@pytest.mark.parametrize(("mode", "rim"), [(9, (0, 110)), (12, (3, 61)), (2, (55, 1)), (2, (55, 12))])
def test_so_is_a_large_one_which_is_drawn_in_another_way(mode, rim):
    assert_circle_is_the_walk(mode, rim)


def assert_circle_is_the_walk(mode, rim):
    outline = {(x * side, y * half) for x, y in walk(mode, rim) for side in (1, -1) for half in (1, -1)}
    assert drawn(CIRCLE, CENTRE, rim, mode=mode) == outline
    assert drawn(DISC, CENTRE, rim, mode=mode) == rows_filled(outline)


def swept(start, end, pixel):
    """Whether a pixel is on the way anticlockwise from start to end, or None if it is too near to say."""
    angles = [atan2(y, x) for x, y in (start, end, pixel)]
    margin = 2 / max(hypot(*pixel), 0.1)
    sweep, turn = ((angle - angles[0]) % (2 * np.pi) for angle in angles[1:])
    return None if min(turn, 2 * np.pi - turn, abs(turn - sweep)) < margin else turn < sweep


@every_pixel_shape
@pytest.mark.parametrize("codes", [(ARC, CIRCLE), (SECTOR, DISC)])
@settings(max_examples=20)
@given(radii.filter(any), points.filter(any))
def test_arcs_and_sectors_are_the_part_of_the_circle_swept_anticlockwise(mode, codes, start, end):
    assume(start[0] * end[1] != start[1] * end[0])
    part, whole = (
        drawn(codes[0], CENTRE, start, end, mode=mode, ink=0),
        drawn(codes[1], CENTRE, start, mode=mode),
    )
    assert part <= whole
    assert all(swept(start, end, pixel) in (None, pixel in part) for pixel in list(whole)[::7])


@given(radii.filter(any), points.filter(any))
def test_a_segment_is_the_disc_to_the_right_of_its_chord(start, end):
    on_rim = np.array(end) * np.hypot(*start) / np.hypot(*end)
    chord = on_rim - start
    assume(np.hypot(*chord) > 8)
    segment, disc = drawn(SEGMENT, CENTRE, start, end), drawn(DISC, CENTRE, start)
    assert segment <= disc
    across, up = map(float, chord / np.hypot(*chord))
    for x, y in disc:
        to_the_right = (x - start[0]) * up - (y - start[1]) * across
        assert abs(to_the_right) < 3 or ((x, y) in segment) == (to_the_right > 0)


@given(st.integers(0, 60), points)
def test_an_ellipse_is_symmetrical_reaches_its_apex_and_is_the_edge_of_the_filled_one(half_width, apex):
    outline, filled = (drawn(code, CENTRE, (half_width, 9), apex) for code in (ELLIPSE, FILLED_ELLIPSE))
    assert filled == rows_filled(outline) == {(-x, -y) for x, y in filled}
    assert apex in outline or not apex[1]
    assert (half_width, 0) in filled
    assert max(y for _, y in filled) == abs(apex[1])


@pytest.mark.parametrize("over_background", [False, True])
@settings(max_examples=50)
@given(st.lists(st.tuples(within(12), within(12)), max_size=12), within(10))
def test_a_flood_reaches_all_that_is_joined_to_its_start(over_background, walls, start):
    first = graphics_window(-40, -40, 43, 43) + gcol(0, 2)
    first += b"".join(shape(LINE, [(4 * x, 4 * y) for x, y in wall]) for wall in walls)
    walled = drawn(MOVE, start, first=first)
    reached, seeds = set(), [start]
    while seeds:
        x, y = seed = seeds.pop()
        if seed not in reached and seed not in walled and max(abs(x), abs(y)) <= 10:
            reached.add(seed)
            seeds += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    code = FLOOD_OVER_BACKGROUND if over_background else FLOOD_TO_FOREGROUND
    assert drawn(code, start, first=first) == walled | reached


def test_a_flood_follows_a_maze_that_covers_the_screen():
    walls = [shape(LINE, [(x, 4 * (x % 16 == 4)), (x, 1019 + 4 * (x % 16 == 4))]) for x in range(4, 1280, 8)]
    assert after(9, *walls, plot(FLOOD_OVER_BACKGROUND, 0, 0)).pixels.all()


@pytest.mark.parametrize("move", [False, True])
@settings(max_examples=50)
@given(boxes(100, 100), st.tuples(st.integers(0, 150), st.integers(0, 150)))
def test_a_block_arrives_whole_even_where_it_overlaps_itself(move, source, corner):
    (left, bottom, right, top), (x, y) = source, corner
    vdu = speckled(9)
    expected = vdu.pixels[::-1]
    block = expected[bottom : top + 1, left : right + 1].copy()
    if move:
        expected[bottom : top + 1, left : right + 1] = 5
    expected[y : y + block.shape[0], x : x + block.shape[1]] = block
    corners = [(4 * left, 4 * top), (4 * right, 4 * bottom), (4 * x, 4 * y)]
    vdu.write(gcol(EOR, 128 + 5) + shape(BLOCK_MOVE if move else BLOCK_COPY, corners))
    assert np.array_equal(vdu.pixels[::-1], expected)


@pytest.mark.parametrize("code", [DISC, SECTOR, SEGMENT, FILLED_ELLIPSE, TRIANGLE, RECTANGLE])
def test_a_shape_of_any_size_costs_only_the_rows_that_show(code):
    """These are a million pixels across, and would not finish if they were walked."""
    vdu = Vdu(9)
    far = 2**22
    corners = {
        DISC: [CENTRE, (far, 0)],
        SECTOR: [(-9, -9), (0, -far), (-far, 0)],
        SEGMENT: [CENTRE, (0, -far), (-far, 0)],
        FILLED_ELLIPSE: [CENTRE, (far, 0), (0, far)],
        TRIANGLE: [(-far, -far), (far, -far), (0, far)],
        RECTANGLE: [(-far, -far), (far, far)],
    }[code]
    for corner in corners[:-1]:
        vdu._context.graphics.plot(MOVE, *corner)
    vdu._context.graphics.plot(code, *corners[-1])
    assert vdu.pixels.all()
