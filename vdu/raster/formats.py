"""Pixel formats: what a pixel's value means at each depth."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.unsignedinteger[Any]]
"""Pixel values, in their format's `dtype`."""
Mask = NDArray[np.bool_]
Picture = NDArray[np.uint32]
"""Colours, as 0xRRGGBB."""


class PixelFormat:
    """A depth at which a pixel's value is its colour number, and picks an entry of the palette."""

    has_tints = False

    def __init__(self, bits: int, *, highest_colour: int = 0, white: int = 0) -> None:
        self.bits = bits
        self.dtype = np.min_scalar_type((1 << bits) - 1)
        self.all_bits = (1 << bits) - 1
        self.highest_colour = highest_colour or self.all_bits
        self.white = white or self.highest_colour
        """The value of the starting foreground, with which the cursor also inverts."""

    def value(self, colour: int, tint: int) -> int:
        """The pixel value for a colour number, as COLOUR and GCOL take it, and a tint."""
        return colour

    def colour(self, value: int) -> int:
        return value

    def tint(self, value: int) -> int:
        return 0

    def picture(self, pixels: Pixels, palette: Picture) -> Picture:
        return palette.take(pixels)


class TintedFormat(PixelFormat):
    """256 colours: a value holds the bits of a colour number (bbggrr), shuffled, and two bits of tint."""

    has_tints = True

    def value(self, colour: int, tint: int) -> int:
        return (colour & 1) << 2 | (colour & 14) << 3 | (colour & 16) >> 1 | (colour & 32) << 2 | tint >> 6

    def colour(self, value: int) -> int:
        return value >> 2 & 1 | value >> 3 & 14 | (value & 8) << 1 | value >> 2 & 32

    def tint(self, value: int) -> int:
        return (value & 3) << 6


FORMATS = {
    1: PixelFormat(1),
    2: PixelFormat(2),
    4: PixelFormat(4, white=7),
    8: TintedFormat(8, highest_colour=63, white=255),
}
"""By the bits in a pixel."""
