"""Pixel formats: what a pixel's value means at each depth."""

import sys
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.unsignedinteger[Any]]
"""Pixel values, in their format's `dtype`."""
Mask = NDArray[np.bool_]
Picture = NDArray[np.uint32]
"""Colours, as 0xRRGGBB."""
Rgb = tuple[int, int, int]


def _look_up(colours: Picture, pixels: Pixels) -> Picture:
    """Each way takes half the time of the other, where it is used."""
    return colours[pixels] if sys.platform == "emscripten" else colours.take(pixels)


class PixelFormat:
    """A depth at which a pixel's value is its colour number, and picks an entry of the palette."""

    has_tints = False
    """Whether COLOUR and GCOL choose from 64 colours, each in four tints."""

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
        """What POINT gives for a pixel value."""
        return value

    def tint(self, value: int) -> int:
        return 0

    def picture(self, pixels: Pixels, palette: Picture) -> Picture:
        return _look_up(palette, pixels)


class TintedFormat(PixelFormat):
    """256 colours: a value holds the bits of a colour number (bbggrr), shuffled, and two bits of tint."""

    has_tints = True

    def value(self, colour: int, tint: int) -> int:
        shuffled = (colour & 1) << 2 | (colour & 14) << 3 | (colour & 16) >> 1 | (colour & 32) << 2
        return shuffled | tint >> 6 & 3

    def colour(self, value: int) -> int:
        return value >> 2 & 1 | value >> 3 & 14 | (value & 8) << 1 | value >> 2 & 32

    def tint(self, value: int) -> int:
        return (value & 3) << 6


def tinted_colour(colour: int, tint: int) -> Rgb:
    """How one of the 64 colours looks in a tint, with the default palette."""
    red, green, blue = (0x44 * (colour >> shift & 3) + 0x11 * (tint >> 6 & 3) for shift in (0, 2, 4))
    return red, green, blue


class DeepFormat(PixelFormat):
    """32K or 16M colours: a value holds red, green and blue themselves, from its low bits up."""

    has_tints = True

    def __init__(self, bits: int, gun_bits: int) -> None:
        super().__init__(bits, white=(1 << 3 * gun_bits) - 1)
        self._gun_bits = gun_bits

    def value(self, colour: int, tint: int) -> int:
        return int(self.join(*tinted_colour(colour, tint)))

    def colour(self, value: int) -> int:
        return value - (value >> 31 << 32)

    def join(self, red: Any, green: Any, blue: Any) -> Any:
        """The values for levels from 0 to 255: integers, or arrays that are wide enough for the result."""
        bits, lost = self._gun_bits, 8 - self._gun_bits
        return red >> lost | green >> lost << bits | blue >> lost << 2 * bits

    def split(self, values: Any) -> tuple[Any, Any, Any]:
        """The reverse of `join`, with zeros for the low bits that a gun lacks."""
        bits = self._gun_bits
        red, green, blue = ((values >> gun * bits & (1 << bits) - 1) << 8 - bits for gun in range(3))
        return red, green, blue

    def picture(self, pixels: Pixels, palette: Picture) -> Picture:
        if self._gun_bits == 8:
            picture: Picture = pixels.astype(np.uint32, copy=False).byteswap() >> np.uint32(8)
            return picture
        return _look_up(self._colours, pixels)

    @cached_property
    def _colours(self) -> Picture:
        """Of each 16-bit value."""
        red, green, blue = self.split(np.arange(2**16, dtype=np.uint32))
        levels = red << 16 | green << 8 | blue
        colours: Picture = levels | levels >> 5 & 0x070707
        return colours


USUAL_256 = TintedFormat(8, highest_colour=63, white=255)
"""The usual 256 colours, whose palette has only 16 registers."""
FULL_PALETTE = TintedFormat(8)
"""256 colours, each with its own entry in the palette."""
HIGH_COLOUR = DeepFormat(16, gun_bits=5)

FORMATS = {
    1: PixelFormat(1),
    2: PixelFormat(2),
    4: PixelFormat(4, white=7),
    8: USUAL_256,
    16: HIGH_COLOUR,
    32: DeepFormat(32, gun_bits=8),
}
"""By the bits in a pixel."""
