"""Windows only ever hide: they change nothing outside, and shift nothing inside."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from vdu_streams import (
    EOR,
    SHAPE_CODES,
    boxes,
    byte,
    characters,
    cursor_moves,
    gcol,
    graphics_modes,
    graphics_window,
    inks,
    near_screen,
    origin,
    plots,
    shape,
    shapes,
    speckled,
    state,
    text_window,
    three,
    vdu23,
)

windows = boxes(1280, 1024)
scaled_text = st.builds(
    lambda width, height, text: vdu23(17, 7, 6, width, 0, height, 0) + b"\x05" + text,
    st.just(8) | byte,
    st.just(8) | byte,
    characters,
)


def inside(vdu, left, bottom, right, top):
    mode = vdu.display.mode
    mask = np.zeros((mode.height, mode.width), bool)
    mask[
        bottom >> mode.y_shift : (top >> mode.y_shift) + 1, left >> mode.x_shift : (right >> mode.x_shift) + 1
    ] = True
    return mask[::-1]


def assert_clipping_only_hides(mode, window, drawing):
    clipped, whole = speckled(mode), speckled(mode)
    before = whole.pixels
    clipped.write(graphics_window(*window) + drawing)
    whole.write(drawing)
    assert np.array_equal(clipped.pixels, np.where(inside(whole, *window), whole.pixels, before))


@given(graphics_modes, windows, inks, shapes, st.just(b"") | scaled_text)
def test_a_clipped_shape_is_the_whole_shape_masked(mode, window, ink, plotted, text):
    # The flag stops the text wrapping at the window's edge.
    assert_clipping_only_hides(mode, window, vdu23(16, 64) + ink + plotted + text)


@settings(max_examples=25)
@given(graphics_modes, three(st.tuples(st.integers(500, 800), st.integers(400, 700))))
def test_every_kind_of_shape_is_clipped_alike_at_every_edge(mode, points):
    for code in SHAPE_CODES:
        assert_clipping_only_hides(mode, (560, 450, 720, 630), gcol(EOR, 1) + shape(code, points))


@given(graphics_modes, windows, st.lists(plots | inks | scaled_text | cursor_moves | st.just(b"\x10")))
def test_graphics_change_nothing_outside_the_graphics_window(mode, window, commands):
    vdu = speckled(mode)
    before, outside = vdu.pixels, ~inside(vdu, *window)
    vdu.write(graphics_window(*window) + b"\x05" + b"".join(commands))
    assert np.array_equal(vdu.pixels[outside], before[outside])


scrolls = st.builds(vdu23, st.just(7), st.just(0), byte, st.integers(0, 1))
clears = st.binary(min_size=6, max_size=6).map(lambda places: vdu23(8, *places))


@given(
    st.sampled_from([2, 3, 9, 13, 14]), boxes(20, 25), st.lists(characters | cursor_moves | scrolls | clears)
)
def test_text_changes_nothing_outside_the_text_window(mode, window, commands):
    left, top, right, bottom = window
    vdu = speckled(mode)
    before, height = vdu.pixels, vdu.display.mode.cell_height
    outside = np.ones(before.shape, bool)
    outside[top * height : (bottom + 1) * height, left * 8 : (right + 1) * 8] = False
    vdu.write(text_window(left, bottom, right, top) + b"".join(commands))
    assert np.array_equal(vdu.pixels[outside], before[outside])


@given(graphics_modes, windows, near_screen)
def test_clg_fills_the_window_wherever_the_origin_was_when_it_was_set(mode, window, shift):
    vdu = speckled(mode)
    before, (x, y), (left, bottom, right, top) = vdu.pixels, shift, window
    vdu.write(origin(x, y) + graphics_window(left - x, bottom - y, right - x, top - y) + origin(7, 7))
    vdu.write(bytes([18, 4, 128, 16]))
    assert np.array_equal(vdu.pixels != before, inside(vdu, *window))


@given(graphics_modes, windows, windows, st.integers(0, 5), st.integers(0, 2000))
def test_an_invalid_graphics_window_changes_nothing(mode, first, second, fault, by):
    left, bottom, right, top = second
    invalid = [
        (-1 - by, bottom, right, top),
        (left, -1 - by, right, top),
        (left, bottom, 1280 + by, top),
        (left, bottom, right, 1024 + by),
        (right + 8, bottom, right, top),
        (left, top + 4, right, top),
    ][fault]
    vdu = speckled(mode)
    vdu.write(graphics_window(*first))
    before = state(vdu)
    vdu.write(graphics_window(*invalid))
    assert state(vdu) == before


@given(boxes(40, 32), st.integers(0, 3), characters)
def test_an_invalid_text_window_changes_nothing(window, fault, text):
    left, top, right, bottom = window
    invalid = [
        (left, bottom, 40, top),
        (left, 32, right, top),
        (right + 1, bottom, right, top),
        (left, bottom, right, bottom + 1),
    ][fault]
    vdu = speckled(9)
    vdu.write(text_window(2, 9, 30, 3) + text)
    before = state(vdu)
    vdu.write(text_window(*invalid))
    assert state(vdu) == before
