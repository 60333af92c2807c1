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
        self._memory = _Watched(np.frombuffer(buffer, np.uint8).reshape(self.mode.height, -1))
        self._lines = _Watched(self._layout.unpack(bytes(buffer)).reshape(self.mode.height, -1).copy())
        super().move_to(self._lines.rows.data)

    def load(self) -> None:
        if rows := self._memory.changes():
            self._lines.put(rows, self._layout.unpack(self._memory.rows[rows].tobytes()))

    def store(self) -> None:
        if rows := self._lines.changes():
            packed = self._layout.read(
                self.values, rows.start * self.mode.row_bytes, rows.stop * self.mode.row_bytes
            )
            self._memory.put(rows, np.frombuffer(packed, np.uint8))


class _Watched:
    """Rows of bytes, and a copy by which to tell what has changed."""

    def __init__(self, rows: NDArray[np.uint8]) -> None:
        self.rows = rows
        self._copy = bytearray(rows.data)
        self._copied_rows = np.frombuffer(self._copy, np.uint8).reshape(rows.shape)

    def changes(self) -> slice | None:
        """From the first row that has changed since the last call, to the last."""
        if self._copy == self.rows.data:  # Much the quickest way to compare.
            return None
        differences, width = (self.rows != self._copied_rows).tobytes(), self.rows.shape[1]
        changed = slice(differences.find(1) // width, differences.rfind(1) // width + 1)
        self._copied_rows[changed] = self.rows[changed]
        return changed

    def put(self, rows: slice, data: NDArray[np.uint8]) -> None:
        """Write without its counting as a change."""
        self.rows[rows] = self._copied_rows[rows] = data.reshape(-1, self.rows.shape[1])
