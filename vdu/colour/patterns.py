"""The four colour patterns, and the dot pattern of dotted lines."""

from collections.abc import Callable

import numpy as np

from vdu.raster.formats import FORMATS, Mask, Pixels
from vdu.raster.layout import memory_layout
from vdu.raster.modes import Mode

_WIDE_DEFAULTS = ("3300", "33CC", "FFCC", "C0300C03")
_DEFAULTS = {
    1: ("5500", "55AA", "FFAA", "88442211"),
    2: ("6655", "6699", "AA99", "EEBB"),
    4: ("1331", "1551", "2332", "7337"),
    8: ("FCFDFEFF", "03020100", "23222120", "DCDDDEDF"),
}
ALL_FOUR = 5


class Patterns:
    """The colour patterns. Each is eight rows of one byte of pixels, top row first."""

    def __init__(self, mode: Mode, on_change: Callable[[], None]) -> None:
        self._mode, self._on_change = mode, on_change
        self._bits = min(mode.format.bits, 8)
        self._origin = (0, 0)
        self._take_defaults()

    def restore_defaults(self) -> None:
        self._take_defaults()
        self._on_change()

    def set_origin(self, x: int, y: int) -> None:
        self._origin = x, y
        self._on_change()

    def _take_defaults(self) -> None:
        defaults = _WIDE_DEFAULTS if self._mode.wide_patterns else _DEFAULTS[self._bits]
        self.rows = [(bytes.fromhex(rows) * 4)[:8] for rows in defaults]
        self.interleaved = True
        """Whether definitions come in the BBC Micro's order of bits."""

    def define(self, index: int, rows: bytes) -> None:
        self.rows[index] = bytes(map(self._uninterleave, rows)) if self.interleaved else rows
        self._on_change()

    def define_simply(self, index: int, colours: bytes) -> None:
        """From two columns of four colours; or with 256 colours, one of eight."""
        bits, format, spread = self._bits, FORMATS[self._bits], 1 + self._mode.wide_patterns
        values = [format.value(colour & format.highest_colour, colour) for colour in colours]
        if bits < 8:
            values = 2 * [
                sum(values[left + place // spread % 2] << place * bits for place in range(8 // bits))
                for left in range(0, 8, 2)
            ]
        self.rows[index] = bytes(values)
        self._on_change()

    def tile(self, number: int) -> Pixels:
        """Pattern 1 to 5 as it falls on the raster's top eight lines, and so on every eight."""
        rows = self.rows if number == ALL_FOUR else [self.rows[number - 1]] * 4
        words = bytes(byte for line in zip(*rows, strict=True) for byte in line)
        return self.tile_of_words(words, doubled=number == ALL_FOUR)

    def tile_of_words(self, words: bytes, *, doubled: bool = True) -> Pixels:
        """The same for eight rows of four bytes, which hold pixels twice if `doubled` and the mode does."""
        mode, (x, y) = self._mode, self._origin
        layout = memory_layout(mode.format.bits, mode.copies if doubled else 1)
        pixels = layout.unpack(words).view(mode.format.dtype).reshape(8, -1)
        columns = np.arange(-x, mode.stride - x) % pixels.shape[1]
        return pixels.take(np.arange(y - mode.height, y - mode.height + 8) % 8, 0).take(columns, 1)

    def _uninterleave(self, byte: int) -> int:
        bits = self._bits
        count = 8 // bits
        return sum(
            (byte >> count - 1 - pixel + bit * count & 1) << pixel * bits + bit
            for pixel in range(count)
            for bit in range(bits)
        )


class Dots:
    """The pattern of dotted lines. A line can carry on where the last one left off."""

    def __init__(self) -> None:
        self.set_length(0)

    def set_length(self, length: int) -> None:
        """Repeat after `length` pixels, or for 0 go back to the default."""
        if length == 0:
            self.pattern = b"\xaa" * 8
        self.length = length or 8
        self.restart()

    def restart(self) -> None:
        self._unused: Mask = np.zeros(0, np.bool_)

    def take(self, count: int, wanted: range) -> Mask:
        """Use up `count` dots, and return those of them that are wanted."""
        repeat = np.unpackbits(np.frombuffer(self.pattern, np.uint8))[: self.length].astype(np.bool_)
        unused = self._unused
        places = np.arange(wanted.start, wanted.stop)
        # A new pattern is taken up only when the old one has run out.
        places = np.where(places < len(unused), places, (places - len(unused)) % self.length + len(unused))
        self._unused = unused[count:] if count <= len(unused) else repeat[self._used(count - len(unused)) :]
        return np.concatenate((unused, repeat))[places]

    def _used(self, count: int) -> int:
        return (count - 1) % self.length + 1
