"""What was drawn can be read back, and what was drawn with EOR can be taken back."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from vdu_streams import (
    EOR,
    POINT,
    after,
    boxes,
    byte,
    characters,
    every_graphics_mode,
    every_mode,
    few,
    gcol,
    graphics_window,
    near_screen,
    on_screen,
    origin,
    plot,
    shapes,
    speckled,
    tab,
    vdu23,
)

printable = st.integers(32, 126) | st.integers(128, 255)
glyphs = st.binary(min_size=8, max_size=8)


@every_graphics_mode
@few
@given(on_screen, near_screen, near_screen, st.integers(0, 127), byte)
def test_point_and_tint_read_what_plot_wrote_under_any_origins(mode, place, first, second, colour, tint):
    (x, y), vdu = place, speckled(mode)
    vdu.write(gcol(0, colour) + vdu23(17, 2, tint) + origin(*first) + plot(POINT, x - first[0], y - first[1]))
    vdu.write(origin(*second))
    colours = len(vdu.palette)
    assert vdu.point(x - second[0], y - second[1]) == colour % min(colours, 64)
    assert vdu.tint(x - second[0], y - second[1]) == (tint & 0xC0 if colours == 256 else 0)


@given(st.integers(0, 39), st.integers(0, 30), glyphs, st.integers(0, 15), st.integers(0, 15), near_screen)
def test_point_reads_what_text_wrote_under_any_origin(column, row, glyph, foreground, background, shift):
    colours = bytes([17, foreground, 17, 128 + background])
    vdu = after(9, origin(*shift), vdu23(200, *glyph), colours, tab(column, row), bytes([200]))
    left, top = 32 * column - shift[0], 1023 - 32 * row - shift[1]
    for line, bits in enumerate(glyph):
        expected = [foreground if bits << place & 128 else background for place in range(8)]
        assert [vdu.point(left + 4 * place, top - 4 * line) for place in range(8)] == expected


@pytest.mark.parametrize(("low", "high"), [(0, 0), (-1, 1)])
@given(window=boxes(320, 256))
def test_point_is_minus_one_just_outside_the_graphics_window(window, low, high):
    left, bottom, right, top = (4 * edge for edge in window)
    vdu = after(9, graphics_window(left, bottom, right, top))
    assert vdu.point(left + low, bottom) == vdu.point(left, bottom + low) == low
    assert vdu.point(right + 3 + high, top) == vdu.point(right, top + 3 + high) == -high


@every_mode
@few
@given(st.integers(0, 10), st.integers(0, 20), st.integers(0, 63), printable)
def test_os_byte_135_reads_back_what_was_printed(mode, column, row, background, code):
    colours = bytes([17, background ^ 1, 17, 128 + background])
    vdu = after(mode, colours, tab(column, row), bytes([code]), tab(column, row))
    no_break_space = code == 160 and mode != 7
    assert vdu.character() == (32 if no_break_space else code)


@every_graphics_mode
@few
@given(printable, printable, glyphs)
def test_os_byte_135_gives_the_lowest_code_with_that_shape(mode, one, other, glyph):
    vdu = after(mode, vdu23(one, *glyph), vdu23(other, *glyph), vdu23(127, *glyph), bytes([other, 30]))
    assert vdu.character() == min(one, other, 256 if any(glyph) else 32)


@given(printable, glyphs, glyphs)
def test_a_new_definition_shows_at_once_and_leaves_what_was_printed(code, old, new):
    vdu = after(4, vdu23(code, *old), bytes([code]), vdu23(code, *new), bytes([code]))
    assert np.packbits(vdu.pixels[:8, :16], axis=1).T.tobytes() == old + new


@every_graphics_mode
@few
@given(st.integers(0, 5), st.integers(0, 127), shapes, st.just(b"") | characters)
def test_plotting_twice_with_eor_restores_the_screen(mode, pattern, colour, shape, text):
    vdu = speckled(mode)
    before = vdu.pixels
    restart_dots = plot(20, 0, 0) + plot(20, 0, 0)
    vdu.write(b"\x05" + gcol(16 * pattern + EOR, colour) + restart_dots + shape + text)
    assume((vdu.pixels != before).any())
    vdu.write(restart_dots + shape + text)
    assert np.array_equal(vdu.pixels, before)
