"""Modes with no number, of 32K and 16M colours among them."""

import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from vdu_streams import POINT, commands, gcol, plot

from vdu import BUFFER_SIZE, FORMATS, FULL_PALETTE, Vdu, custom_mode


def screen(width, height, format, buffer=None):
    vdu = Vdu(buffer=buffer)
    vdu.select_mode(custom_mode(width, height, format))
    return vdu


@pytest.mark.parametrize(
    ("bits", "value", "shown"), [(16, 0x18DF, [255, 49, 49]), (32, 0x3333FF, [255, 51, 51])]
)
def test_a_deep_pixel_is_its_colour(bits, value, shown):
    vdu = screen(64, 48, FORMATS[bits])
    vdu.write(gcol(0, 3) + plot(POINT, 0, 0))
    assert (vdu.pixels[-1, 0], vdu.pixels.itemsize, vdu.palette) == (value, bits // 8, [])
    assert vdu.rgb[-1, 0].tolist() == shown
    vdu.save_png(file := io.BytesIO())
    assert np.array_equal(np.array(Image.open(file)), vdu.rgb)


@pytest.mark.parametrize("bits", [16, 32])
def test_deep_memory_is_lent_as_plain_bytes(bits):
    buffer = np.zeros(BUFFER_SIZE, np.uint8)
    vdu = screen(64, 48, FORMATS[bits], buffer.data)
    vdu.memory.draw_on(2)
    vdu.memory.show(2)
    address = vdu.memory.drawn_address + 65 * bits // 8
    loan = vdu.memory.lend(address)
    buffer[loan.offset + address - loan.first :][:2] = 0x34, 0x12
    assert (loan.bits, loan.length, vdu.pixels[1, 1]) == (8, 64 * 48 * bits // 8, 0x1234)


@pytest.mark.parametrize("size", [(123, 456), (30, 100), (100, 5000), (1024, 768)])
def test_a_mode_that_does_not_fit_is_refused(size):
    with pytest.raises(ValueError, match="cannot be"):
        screen(*size, FORMATS[32])


@settings(max_examples=60)
@given(
    st.integers(16, 200),
    st.integers(32, 300),
    st.sampled_from([*FORMATS.values(), FULL_PALETTE]),
    st.lists(commands, max_size=12),
)
def test_any_bytes_can_be_sent_at_any_size_and_depth(pairs, height, format, stream):
    vdu = screen(2 * pairs, height, format)
    vdu.write(b"".join(stream))
    mode = vdu.display.mode
    assert vdu.display.frame(0).shape == vdu.pixels.shape == (mode.height, mode.width)
    assert vdu.display.cells().characters.shape == (mode.rows, mode.columns)
