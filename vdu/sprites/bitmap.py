"""Bitmaps: a sprite's image or its mask, packed as memory holds it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vdu.raster.formats import FORMATS, Pixels
from vdu.raster.layout import memory_layout

Indices = NDArray[np.int64]


def row_bytes(bits: int) -> int:
    """The size of a row of so many bits, which takes whole words."""
    return (bits + 31) // 32 * 4


def pack(pixels: Pixels, bits: int) -> NDArray[np.uint8]:
    """The bytes for rows of pixels. Each row must fill its last byte."""
    flat = np.ascontiguousarray(pixels, FORMATS[bits].dtype).ravel().view(np.uint8)
    packed = memory_layout(bits, 1).read(flat.data, 0, pixels.size * bits // 8)
    return np.frombuffer(packed, np.uint8).reshape(len(pixels), -1)


def unpack(rows: NDArray[np.uint8], bits: int) -> Pixels:
    if bits >= 8:
        return rows.view(FORMATS[bits].dtype)
    return memory_layout(bits, 1).unpack(rows.tobytes()).reshape(len(rows), -1)


class Bitmap(NamedTuple):
    """Rows of whole words, top row first, with the leftmost pixel in the low bits."""

    rows: NDArray[np.uint8]
    bits: int
    """In a pixel."""
    width: int
    wastage: int = 0
    """Pixels that go unused at the start of each row."""

    @classmethod
    def of(cls, pixels: Pixels, bits: int, wastage: int = 0) -> "Bitmap":
        height, width = pixels.shape
        padded = np.zeros((height, row_bytes((wastage + width) * bits) * 8 // bits), FORMATS[bits].dtype)
        padded[:, wastage : wastage + width] = pixels
        return cls(pack(padded, bits), bits, width, wastage)

    @property
    def height(self) -> int:
        return len(self.rows)

    def pixels(self, lines: slice = slice(None), first: int = 0, stop: int | None = None) -> Pixels:
        """Some lines, from column `first` up to `stop`. At eight bits or more it is a view, not a copy."""
        bits = self.bits
        first, stop = self.wastage + first, self.wastage + (self.width if stop is None else stop)
        start = first * bits // 8
        skipped = start * 8 // bits
        return unpack(self.rows[lines, start : (stop * bits + 7) // 8], bits)[
            :, first - skipped : stop - skipped
        ]

    def sample(self, rows: Indices, columns: Indices) -> Pixels:
        """The pixels at some places, as numpy's indexing pairs them."""
        if self.bits >= 8:
            return self.pixels()[rows, columns]
        places = (self.wastage + columns) * self.bits
        shifted: Pixels = self.rows[rows, places >> 3] >> (places & 7).astype(np.uint8)
        return shifted & np.uint8((1 << self.bits) - 1)

    def read(self, row: int, column: int) -> int:
        holder, shift = self._holder(row, column)
        return int.from_bytes(holder, "little") >> shift & (1 << self.bits) - 1

    def write(self, row: int, column: int, value: int) -> None:
        holder, shift = self._holder(row, column)
        old = int.from_bytes(holder, "little")
        change = (old ^ value << shift) & (1 << self.bits) - 1 << shift
        holder[:] = (old ^ change).to_bytes(len(holder), "little")

    def _holder(self, row: int, column: int) -> tuple[memoryview, int]:
        """The bytes that a pixel is in, and its first bit there."""
        start, shift = divmod((self.wastage + column) * self.bits, 8)
        return self.rows[row, start : start + (self.bits + 7) // 8].data, shift
