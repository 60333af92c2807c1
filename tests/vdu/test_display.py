"""The screen as front ends are given it."""

import io
from itertools import count

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import Image
from vdu_streams import (
    POINT,
    after,
    every_mode,
    few,
    plot,
    speckled,
    streams,
    tab,
    vdu23,
)

from vdu import MODES


def colours(vdu):
    return (np.array(vdu.palette) @ [0x10000, 0x100, 1])[vdu.pixels]


def text_of(vdu, centiseconds=0):
    rows = vdu.display.cells(centiseconds).characters
    return "\n".join("".join(map(chr, row)).rstrip() for row in rows).rstrip()


@pytest.mark.parametrize("mode", sorted(MODES.keys() - {23}))
def test_a_png_holds_the_pixel_values_and_the_palette(mode):
    vdu = after(mode, b"\x91\xff") if mode == 7 else speckled(mode)
    vdu.save_png(file := io.BytesIO())
    image = Image.open(file)
    assert vdu.mode == mode
    assert np.array_equal(image, vdu.pixels)
    assert np.array_equal(image.convert("RGB"), np.array(vdu.palette)[vdu.pixels])


@every_mode
@few
@given(streams, st.integers(0, 500), st.integers(0, 500))
def test_frames_in_the_same_phase_are_the_same(mode, stream, one, other):
    display = after(mode, b"\x88flash", stream).display
    other = next(time for time in count(other) if display.phase(time) == display.phase(one) or time > 600)
    assume(other != one and display.phase(one) == display.phase(other))
    assert np.array_equal(display.frame(one), display.frame(other))


def test_the_cursor_blinks_on_the_frame_and_never_in_the_pixels():
    vdu = after(9, tab(2, 1))
    assert np.argwhere(vdu.display.frame(0)).tolist() == [[15, x] for x in range(16, 24)]
    assert not vdu.display.frame(32).any()
    assert not vdu.pixels.any()


@pytest.mark.parametrize(
    ("commands", "lines_at_0", "lines_at_32"),
    [
        (vdu23(1, 0), 0, 0),
        (vdu23(1, 0) + vdu23(1, 1), 1, 0),
        (vdu23(1, 2), 1, 1),
        (vdu23(0, 10, 32), 0, 0),
        (vdu23(0, 10, 32) + vdu23(1, 1), 1, 0),
        (vdu23(0, 10, 0), 8, 8),
        (vdu23(0, 10, 96) + vdu23(0, 11, 2), 3, 0),
        (b"\x05", 0, 0),
        (b"\x05\x04", 1, 0),
    ],
)
def test_the_cursors_shape_and_blinking(commands, lines_at_0, lines_at_32):
    display = after(9, commands).display
    assert [np.count_nonzero(display.frame(time)) // 8 for time in (0, 32)] == [
        lines_at_0,
        lines_at_32,
    ]


def test_flashing_colours_keep_their_periods():
    red, cyan = 0xFF0000, 0x00FFFF
    vdu = after(9, bytes([17, 128 + 9, 12]))
    assert [vdu.display.frame(time)[0, 0] for time in (0, 49, 50, 99, 100)] == [red, red, cyan, cyan, red]
    vdu.write(vdu23(9, 1) + vdu23(10, 2))
    assert [vdu.display.frame(time)[0, 0] for time in (0, 2, 4, 6)] == [red, cyan, cyan, red]
    vdu.write(vdu23(10, 0))
    assert {vdu.display.frame(time)[0, 0] for time in range(9)} == {cyan}


def test_flashing_teletext_shows_its_background_for_a_time():
    vdu = after(7, vdu23(1, 0), b"\x84\x9d\x87\x88on\x89steady")
    hidden = after(7, b"\x84\x9d\x87\x88  \x89steady")
    assert np.array_equal(vdu.display.frame(0), colours(vdu))
    assert np.array_equal(vdu.display.frame(100), colours(hidden))
    assert (text_of(vdu), text_of(vdu, 100)) == ("    on steady", "       steady")


def test_boxed_teletext_has_its_own_pixel_values_in_the_same_colours():
    vdu = after(7, b"\x8b \x8b\x8b \x8a\x8a")
    assert vdu.pixels[0, :64:8].tolist() == [0, 0, 0, 8, 8, 8, 0, 0]
    assert vdu.palette[:8] == vdu.palette[8:]


def test_teletext_as_unicode():
    assert text_of(after(7, b"#`_[\\]\x91\xa1\xb5\xb6\xea\xeb\xfe\xff")) == "#£—←½→ 🬀▌🬔▐🬨🬻█"
    assert text_of(after(7, b"\x8dBig\r\n\x8dBig")) == " Big"


@pytest.mark.parametrize("mode", [2, 9, 14])
@few
@given(st.permutations(range(16)), st.integers(33, 126))
def test_cells_give_the_character_and_its_colours(mode, numbers, code):
    foreground, background = numbers[:2]
    vdu = after(mode, bytes([17, foreground, 17, 128 + background]), tab(3, 2), bytes([code]))
    assert [array[2, 3] for array in vdu.display.cells()] == [
        code,
        *(int.from_bytes(vdu.palette[n]) for n in numbers[:2]),
    ]


def test_cells_that_hold_pictures_are_not_characters():
    spoil = bytes([18, 0, 1]) + plot(POINT, 60, 992)
    vdu = after(9, vdu23(200, 1, 2, 3), b"\xc8AB\xe9", spoil)
    assert text_of(vdu) == "\0\0Bé"


@pytest.mark.parametrize("mode", sorted(MODES))
def test_text_is_every_row_at_its_full_width(mode):
    vdu = after(mode, tab(2, 1) + b"Hi, 42")
    rows = [" " * MODES[mode].columns] * MODES[mode].rows
    rows[1] = "  Hi, 42".ljust(MODES[mode].columns)
    assert vdu.text == rows


def test_text_has_defined_characters_and_any_colours_but_no_drawing():
    vdu = after(9, vdu23(130, 1, 2, 3, 4, 5, 6, 7, 8) + b"\x11\x01\x11\x87a\x82\xa3b")
    vdu.write(plot(POINT, 3 * 32, 1023))
    assert vdu.text[0].rstrip() == "a\x82£"


def test_teletext_is_text_whether_or_not_it_flashes():
    assert after(7, b"\x88on\x91\xff").text[0].rstrip() == " on █"
