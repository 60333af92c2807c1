"""VDU commands as bytes, and hypothesis strategies that make streams of them."""

from struct import pack

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st

from vdu import Vdu

MOVE, LINE, POINT, TRIANGLE, RECTANGLE, PARALLELOGRAM = 4, 5, 69, 85, 101, 117
CIRCLE, DISC, ARC, SEGMENT, SECTOR, ELLIPSE, FILLED_ELLIPSE = 149, 157, 165, 173, 181, 197, 205
BLOCK_MOVE, BLOCK_COPY, FLOOD_OVER_BACKGROUND, FLOOD_TO_FOREGROUND = 189, 190, 133, 141
EOR = 3


def plot(code, x, y):
    return pack("<BBhh", 25, code, x, y)


def shape(code, points):
    """Visit the points, and plot at the last."""
    return b"".join(plot(MOVE, *point) for point in points[:-1]) + plot(code, *points[-1])


def gcol(action, colour):
    return bytes([18, action, colour])


def tab(column, row):
    return bytes([31, column, row])


def origin(x, y):
    return pack("<Bhh", 29, x, y)


def graphics_window(left, bottom, right, top):
    return pack("<B4h", 24, left, bottom, right, top)


def text_window(left, bottom, right, top):
    return bytes([28, left, bottom, right, top])


def vdu23(*parameters):
    return bytes([23, *parameters]).ljust(10, b"\0")


def after(mode, *commands):
    vdu = Vdu(mode)
    vdu.write(b"".join(commands))
    return vdu


def speckled(mode):
    """A screen on which no two neighbourhoods are alike, so that any change shows."""
    vdu = Vdu(mode)
    vdu.memory.write(0, _NOISE[: vdu.display.mode.bank_bytes])
    return vdu


_NOISE = np.random.default_rng(1).bytes(2**19)


def lit(vdu):
    """The pixels that are not 0, as (x, y) from the screen's centre, with y upwards."""
    height, width = vdu.pixels.shape
    ys, xs = np.divmod(np.flatnonzero(vdu.pixels[::-1] != 0), width)
    return set(zip((xs - width // 2).tolist(), (ys - height // 2).tolist(), strict=True))


def state(vdu):
    """All that a program can find out."""
    return (
        (vdu.mode, vdu.pixels.tobytes(), vdu.palette, vdu.awaited, vdu.pos, vdu.vpos, vdu.variables()),
        (
            [vdu.definition(code) for code in range(256)],
            vdu.memory.drawn_address,
            vdu._context.movement.flags,
        ),
        (vdu.text_value(0), vdu.text_value(1)),
    )


# Small axes are covered whole, not drawn at random. These have wide, square and tall pixels, at every depth.
_GRAPHICS_MODES = [9, 0, 1, 2, 4, 10, 12, 13]
every_graphics_mode = pytest.mark.parametrize("mode", _GRAPHICS_MODES)
every_mode = pytest.mark.parametrize("mode", [*_GRAPHICS_MODES, 3, 6, 7, 14])
few = settings(max_examples=15)
"""For a property that is also parametrised."""

byte = st.integers(0, 255)
characters = st.lists(st.integers(32, 126) | st.integers(128, 255), min_size=1, max_size=90).map(bytes)

on_screen = st.tuples(st.integers(0, 1279), st.integers(0, 1023))
near_screen = st.tuples(st.integers(-300, 1600), st.integers(-300, 1300))
anywhere = near_screen | st.tuples(st.integers(-32768, 32767), st.integers(-32768, 32767))


def three(points):
    return st.tuples(points, points, points)


# Shapes whose pixels do not depend on what is already on the screen.
_LINES = [LINE + style for style in range(0, 64, 8)]
_ROUND = [CIRCLE, DISC, ARC, SEGMENT, SECTOR, ELLIPSE, FILLED_ELLIPSE]
SHAPE_CODES = [*_LINES, POINT, TRIANGLE, RECTANGLE, PARALLELOGRAM, *_ROUND]
shapes = st.builds(shape, st.sampled_from(SHAPE_CODES), three(on_screen) | three(anywhere))

inks = st.builds(gcol, st.integers(0, 95), byte)
plots = shapes | st.builds(shape, byte, three(near_screen))
cursor_moves = st.sampled_from([bytes([code]) for code in (8, 9, 10, 11, 12, 13, 30, 127)]) | st.builds(
    tab, st.integers(0, 41), st.integers(0, 33)
)


@st.composite
def boxes(draw, width, height):
    """Left, low, right, high."""
    left, right = sorted(draw(st.tuples(*[st.integers(0, width - 1)] * 2)))
    low, high = sorted(draw(st.tuples(*[st.integers(0, height - 1)] * 2)))
    return left, low, right, high


commands = st.one_of(
    characters,
    cursor_moves,
    plots,
    inks,
    byte.map(lambda colour: bytes([17, colour])),
    boxes(20, 25).map(lambda box: text_window(box[0], box[3], box[2], box[1])),
    boxes(1280, 1024).map(lambda box: graphics_window(*box)),
    near_screen.map(lambda point: origin(*point)),
    st.builds(lambda code, rest: vdu23(code, *rest), st.integers(0, 40), st.binary(max_size=8)),
    st.builds(lambda code, rest: vdu23(17, code, *rest), st.integers(0, 8), st.binary(max_size=7)),
    st.integers(0, 31).map(lambda code: bytes([code])),
    st.binary(max_size=12),
)
streams = st.lists(commands, max_size=20).map(b"".join)
