"""Rasters, which are what everything is drawn on."""

import numpy as np

from vdu.raster.formats import Pixels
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
