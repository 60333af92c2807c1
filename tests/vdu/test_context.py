"""A context's windows only ever hide, and it draws alike on any raster."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from vdu_streams import (
    EOR,
    SHAPE_CODES,
    after,
    boxes,
    byte,
    characters,
    cursor_moves,
    every_graphics_mode,
    few,
    gcol,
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

from vdu import FORMATS, MODES, Vdu
from vdu.raster.formats import PixelFormat
from vdu.raster.pixels import Raster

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
    return (whole.pixels != before).any()


@every_graphics_mode
@few
@given(windows, inks, shapes, st.just(b"") | scaled_text)
def test_a_clipped_shape_is_the_whole_shape_masked(mode, window, ink, plotted, text):
    # The flag stops the text wrapping at the window's edge.
    drew = assert_clipping_only_hides(mode, window, vdu23(16, 64) + ink + plotted + text)
    assume(drew)


@every_graphics_mode
@settings(max_examples=4)
@given(three(st.tuples(st.integers(500, 800), st.integers(400, 700))))
def test_every_kind_of_shape_is_clipped_alike_at_every_edge(mode, points):
    for code in SHAPE_CODES:
        assert_clipping_only_hides(mode, (560, 450, 720, 630), gcol(EOR, 1) + shape(code, points))


@every_graphics_mode
@few
@given(windows, st.lists(plots | inks | scaled_text | cursor_moves | st.just(b"\x10"), min_size=3))
def test_graphics_change_nothing_outside_the_graphics_window(mode, window, commands):
    vdu = speckled(mode)
    before, outside = vdu.pixels, ~inside(vdu, *window)
    vdu.write(graphics_window(*window) + b"\x05" + b"".join(commands))
    assume((vdu.pixels != before).any())
    assert np.array_equal(vdu.pixels[outside], before[outside])


scrolls = st.builds(vdu23, st.just(7), st.just(0), byte, st.integers(0, 1))
clears = st.binary(min_size=6, max_size=6).map(lambda places: vdu23(8, *places))


@pytest.mark.parametrize("mode", [2, 3, 9, 13, 14])
@few
@given(boxes(20, 25), st.lists(characters | cursor_moves | scrolls | clears, min_size=1))
def test_text_changes_nothing_outside_the_text_window(mode, window, commands):
    left, top, right, bottom = window
    vdu = speckled(mode)
    before, height = vdu.pixels, vdu.display.mode.cell_height
    outside = np.ones(before.shape, bool)
    outside[top * height : (bottom + 1) * height, left * 8 : (right + 1) * 8] = False
    vdu.write(text_window(left, bottom, right, top) + b"".join(commands))
    assume((vdu.pixels != before).any())
    assert np.array_equal(vdu.pixels[outside], before[outside])


@every_graphics_mode
@few
@given(windows, near_screen)
def test_clg_fills_the_window_wherever_the_origin_was_when_it_was_set(mode, window, shift):
    vdu = speckled(mode)
    before, (x, y), (left, bottom, right, top) = vdu.pixels, shift, window
    vdu.write(origin(x, y) + graphics_window(left - x, bottom - y, right - x, top - y) + origin(7, 7))
    vdu.write(bytes([18, 4, 128, 16]))
    assert np.array_equal(vdu.pixels != before, inside(vdu, *window))


@every_graphics_mode
@pytest.mark.parametrize("fault", range(6))
@settings(max_examples=4)
@given(windows, windows, st.integers(0, 2000))
def test_an_invalid_graphics_window_changes_nothing(mode, fault, first, second, by):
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


@pytest.mark.parametrize("fault", range(4))
@few
@given(boxes(40, 32), characters)
def test_an_invalid_text_window_changes_nothing(fault, window, text):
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


def take_up(vdu, context):
    vdu._output.context = context
    vdu._take_up_context()


def send_output_to_a_raster(vdu, **fields):
    mode = MODES[9]._replace(**fields)
    raster = Raster(mode, memoryview(bytearray(mode.stride * mode.height * mode.format.dtype.itemsize)))
    take_up(vdu, vdu._new_context(raster, is_screen=False))
    return raster


@pytest.mark.parametrize("format", [FORMATS[4], PixelFormat(16, white=7), PixelFormat(32, white=7)])
@pytest.mark.parametrize(("width", "height"), [(320, 256), (157, 99), (9, 8)])
@few
@given(st.integers(0, 7), st.integers(0, 15), characters, shapes)
def test_a_raster_of_any_size_and_depth_is_drawn_on_as_a_window_of_the_screen_is(
    format, width, height, action, colour, text, plotted
):
    commands = bytes([17, colour, 17, 128 + colour ^ 5]) + text + gcol(action, colour) + plotted
    columns, rows, vdu = width // 8, height // 8, Vdu(9)
    raster = send_output_to_a_raster(vdu, width=width, height=height, format=format)
    vdu.write(commands)
    # The raster's top left is the screen's.
    screen = after(9, text_window(0, rows - 1, columns - 1, 0), origin(0, 1024 - 4 * height), commands)
    assume(screen.pixels[:height, :width].any())
    assert np.array_equal(raster.pixels & 15, screen.pixels[:height, :width])
    assert (vdu.pos, vdu.vpos) == (screen.pos, screen.vpos)
    assert not vdu.pixels.any()


def test_a_context_keeps_its_state_while_output_goes_elsewhere():
    before, later = bytes([17, 3, 5]) + gcol(EOR, 2) + origin(99, 99) + b"abc", b"def\x04ghi"
    vdu = after(9, before)
    screen = vdu._context
    send_output_to_a_raster(vdu, width=33, height=20)
    vdu.write(bytes([17, 1, 26, 12]) + gcol(0, 4) + b"scrolls away and away")
    take_up(vdu, screen)
    vdu.write(later)
    assert state(vdu) == state(after(9, before, later))
