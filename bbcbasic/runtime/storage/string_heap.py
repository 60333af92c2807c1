"""The characters of string variables and elements."""

import numpy as np

from bbcbasic.errors import Fault
from bbcbasic.native import Cell, in_python, read_text, view_text, write_text
from bbcbasic.runtime.storage.cells import CELL_BYTES, FREE_BYTES, FREE_STRINGS, STRING_BYTES, Cells
from bbcbasic.values import strings

_UNCARVED = FREE_STRINGS.start
"""The cell that has the address of the first byte never yet used."""


class StringHeap:
    """A string's cell holds an address and, in its low byte, the length. Zero is the empty string.

    Each owns a block of 8, 16, 32... or 256 bytes. Free blocks wait on a list for each size. The lengths
    count against BASIC's memory, but do not move END.
    """

    def __init__(self, cells: Cells) -> None:
        self._cells = cells.integers
        self._bytes = cells.bytes
        self._area = cells.characters
        self._start_afresh()

    def load(self, cell: Cell) -> str:
        string = self._cells[cell]
        return read_text(self._bytes, string >> 8, string & 0xFF)

    def view(self, cell: Cell) -> str:
        """The string, for use before anything is next written."""
        string = self._cells[cell]
        return view_text(self._bytes, string >> 8, string & 0xFF)

    def store(self, cell: Cell, text: str) -> None:
        cells = self._cells
        old = cells[cell]
        growth = len(text) - (old & 0xFF)
        if (cells[STRING_BYTES] + growth > cells[FREE_BYTES]) & (growth > 0):
            self._no_room()
        if len(text) - 1 | 7 == (old & 0xFF) - 1 | 7:
            write_text(self._bytes, old >> 8, text)
            cells[cell] = old + growth
        else:
            self._resize(cell, text)
        cells[STRING_BYTES] += growth

    def append(self, cell: Cell, text: str) -> None:
        """`+=`. The characters that are there stay, if their block has room."""
        cells = self._cells
        old = cells[cell]
        # Native code writes whole cells, so what it overruns must be in the block too.
        written = (old & 0xFF) + (len(text) + 7 & -8)
        if written < 1 << _size_class(old & 0xFF) and cells[STRING_BYTES] + len(text) <= cells[FREE_BYTES]:
            write_text(self._bytes, (old >> 8) + (old & 0xFF), text)
            cells[cell] = old + len(text)
            cells[STRING_BYTES] += len(text)
        else:
            self.store(cell, strings.join(self.view(cell), text))

    def _resize(self, cell: Cell, text: str) -> None:
        cells = self._cells
        old_address = cells[cell] >> 8
        old_size = _size_class(cells[cell] & 0xFF)
        size = _size_class(len(text))
        address = old_address if size == old_size else self._take(size) if size else 0
        write_text(self._bytes, address, text)
        cells[cell] = address << 8 | len(text)
        if old_size != size and old_size != 0:
            cells[old_address >> 3] = cells[FREE_STRINGS.start + old_size]
            cells[FREE_STRINGS.start + old_size] = old_address

    def empty(self, area: range) -> None:
        """Make each of these cells the empty string."""
        for offset in np.flatnonzero(self._cells[area.start : area.stop]).tolist():
            self.store(area.start + offset, "")
        if not self._cells[STRING_BYTES]:
            self._start_afresh()

    def _take(self, size: int) -> int:
        cells = self._cells
        block = cells[FREE_STRINGS.start + size]
        if block:
            cells[FREE_STRINGS.start + size] = cells[block >> 3]
            return block
        block = cells[_UNCARVED]
        if block + (1 << size) > self._area.stop * CELL_BYTES:
            self._no_room()
        cells[_UNCARVED] = block + (1 << size)
        return block

    def _start_afresh(self) -> None:
        for cell in FREE_STRINGS:
            self._cells[cell] = 0
        self._cells[_UNCARVED] = self._area.start * CELL_BYTES

    @in_python
    def _no_room(self) -> None:
        raise Fault.NO_ROOM("The strings have filled BASIC's memory. --memory gives it more.")


def _size_class(length: int) -> int:
    """The power of two that is the size of the block for a string, or 0 if it needs none."""
    return (length - 1 | 7).bit_length() if length else 0
