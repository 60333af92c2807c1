"""Where a mode's picture goes in a window or on a recording's canvas."""

from math import gcd
from typing import NamedTuple

from vdu import SIDES, Mode

Size = tuple[int, int]

USUAL_SIZE = (640, 512)
"""The natural size of most modes."""


class Placement(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def size_in_units(mode: Mode) -> Size:
    return mode.width << mode.x_shift, mode.height << mode.y_shift


def natural_size(mode: Mode) -> Size:
    """The mode's true shape at two graphics units a pixel, or at one where its own pixels are that fine."""
    width, height = size_in_units(mode)
    shift = min(1, mode.x_shift, mode.y_shift)
    while max(width, height) >> shift > SIDES[-1]:  # A large mode of large pixels would take gigabytes.
        shift += 1
    return width >> shift, height >> shift


def place(mode: Mode, pixels: Size, room: Size) -> Placement:
    """Centre the picture at its true shape, enlarged by whole numbers; it shrinks only if it must."""
    width, height = size_in_units(mode)
    # The smallest true shape in which every pixel is a whole block.
    common = gcd(max(1, width // pixels[0]), max(1, height // pixels[1]))
    width, height = width // common, height // common
    factor = min(room[0] / width, room[1] / height)
    factor = int(factor) or factor
    width, height = max(1, int(width * factor)), max(1, int(height * factor))
    return Placement((room[0] - width) // 2, (room[1] - height) // 2, width, height)
