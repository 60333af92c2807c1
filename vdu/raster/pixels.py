"""Rasters, which are what everything is drawn on."""

import numpy as np
from numpy.typing import NDArray

from vdu.raster.formats import Pixels
from vdu.raster.layout import memory_layout
from vdu.raster.modes import CELL_WIDTH, Mode


class Raster:
    """A mode's worth of pixels, top row first, seen in whichever way is fastest for each job.

    It is a view of a buffer in which each pixel has a byte, or more if it needs them, to itself. An offset
    counts pixels from the buffer's start, `stride` to a row.
    """

    def __init__(self, mode: Mode, buffer: memoryview) -> None:
        self.mode = mode
        self.stride = mode.stride
        self.move_to(buffer)

    def move_to(self, buffer: memoryview) -> None:
        """Use other pixels from now on, such as another bank's."""
        mode, dtype = self.mode, self.mode.format.dtype
        self.flat: Pixels = np.frombuffer(buffer, dtype, self.stride * mode.height)
        self.values = self.flat.data
        """As `flat`, but quicker for a few pixels."""
        self.pixels: Pixels = self.flat.reshape(mode.height, self.stride)[:, : mode.width]
        self.cell_lines = self.pixels[:, : mode.columns * CELL_WIDTH].view(f"V{CELL_WIDTH * dtype.itemsize}")
        """Each item is one line of a character cell."""

    def load(self) -> None:
        """Before a drawing or a reading: catch up with the memory that the pixels stand for, if any."""

    def store(self) -> None:
        """After a drawing: bring that memory up to date."""


class MirroredRaster(Raster):
    """A raster for memory that packs its pixels, and that a program may read or write between drawings."""

    def __init__(self, mode: Mode, memory: memoryview) -> None:
        self._layout = memory_layout(mode.format.bits, mode.copies)
        super().__init__(mode, memory)

    def move_to(self, buffer: memoryview) -> None:
        self._memory = np.frombuffer(buffer, np.uint8).reshape(self.mode.height, -1)
        self._known_memory = ~self._memory
        self._lines = np.zeros((self.mode.height, self.stride), np.uint8)
        self._known_lines = self._lines.copy()
        super().move_to(self._lines.data)

    def load(self) -> None:
        if len(rows := _rows_that_differ(self._memory, self._known_memory)):
            packed = self._known_memory[rows] = self._memory[rows]
            lines = self._layout.unpack(packed.tobytes()).reshape(len(rows), -1)
            self._lines[rows] = self._known_lines[rows] = lines

    def store(self) -> None:
        if len(rows := _rows_that_differ(self._lines, self._known_lines)):
            lines = self._known_lines[rows] = self._lines[rows]
            packed = self._layout.read(lines.ravel().data, 0, len(rows) * self.mode.row_bytes)
            self._memory[rows] = self._known_memory[rows] = np.frombuffer(packed, np.uint8).reshape(
                len(rows), -1
            )


def _rows_that_differ(these: Pixels, those: Pixels) -> NDArray[np.intp]:
    return np.flatnonzero((these != those).any(axis=1))
