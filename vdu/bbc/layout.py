"""How a BBC Micro's bytes stand for pixels."""

from functools import cache, cached_property

import numpy as np

from vdu.raster.formats import Pixels
from vdu.raster.modes import GLYPH_HEIGHT, MODES

RAM_END = 0x8000
_STARTS = (0x3000, 0x3000, 0x3000, 0x4000, 0x5800, 0x5800, 0x6000, 0x7C00)
LOWEST_SCREEN = min(_STARTS)


class BbcLayout:
    """One mode's. Eight bytes in turn run down a row of text, and each holds a few pixels side by side."""

    def __init__(self, number: int) -> None:
        self.mode = mode = MODES[number]
        self.start = _STARTS[number]
        self.size = RAM_END - self.start
        self.size_code = sorted(set(_STARTS)).index(self.start)
        self.bits = 1 if mode.text_only else mode.format.bits
        self.pixels_a_byte = 8 // self.bits
        self.character_bytes = 1 if mode.teletext else GLYPH_HEIGHT * self.bits
        self.row_bytes = mode.columns * self.character_bytes

    @cached_property
    def pixels_of(self) -> Pixels:
        """Each byte's pixels. A pixel's bits are as far apart as there are pixels in the byte."""
        count, byte = self.pixels_a_byte, np.arange(256)[:, None]
        places = count - 1 - np.arange(count)
        planes = [(byte >> bit * count + places & 1) << bit for bit in range(self.bits)]
        pixels: Pixels = np.sum(planes, axis=0).astype(np.uint8)
        return pixels

    @cached_property
    def _rightmost(self) -> Pixels:
        """Each colour's bits, in a byte's last pixel."""
        return np.array([np.argmax(self.pixels_of[:, -1] == colour) for colour in range(16)], np.uint8)

    def byte_of(self, pixels: Pixels) -> Pixels:
        """The inverse of `pixels_of`, along the last axis."""
        if self.bits == 1:
            return np.packbits(pixels, axis=None).reshape(pixels.shape[:-1])
        spread = self._rightmost.take(pixels)
        packed = spread[..., 0].copy()
        for place in range(1, self.pixels_a_byte):
            packed <<= 1
            packed |= spread[..., place]
        return packed

    def unpack(self, rows: Pixels) -> Pixels:
        """From rows of bytes to rows of eight lines of pixels."""
        if self.mode.teletext:
            return rows
        lines = rows.reshape(len(rows), -1, GLYPH_HEIGHT).swapaxes(1, 2)
        return self.pixels_of.take(lines, axis=0).reshape(len(rows), GLYPH_HEIGHT, -1)

    def pack(self, rows: Pixels) -> Pixels:
        if self.mode.teletext:
            return rows
        lines = self.byte_of(rows.reshape(len(rows), GLYPH_HEIGHT, -1, self.pixels_a_byte))
        return lines.swapaxes(1, 2).reshape(len(rows), -1)

    def rows_of(self, pixels: Pixels) -> Pixels:
        """A view of a screen's pixels as `unpack` gives them, without any blank lines between rows."""
        return pixels.reshape(self.mode.rows, self.mode.cell_height, -1)[:, :GLYPH_HEIGHT]


bbc_layout = cache(BbcLayout)
