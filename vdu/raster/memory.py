"""Screen memory and its banks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from vdu.raster.formats import Pixels
from vdu.raster.layout import memory_layout
from vdu.raster.modes import Mode
from vdu.raster.pixels import Raster

MEMORY_SIZE = 2 * 2**20
ADDRESS_SPACE = 2 * MEMORY_SIZE
"""The memory is mapped twice, end to end, so that a scrolled screen is still all in one piece."""
BUFFER_SIZE = 16 * MEMORY_SIZE
"""Room for every bank at eight pixels a byte, with the last made up to its full size."""
SIDES = range(32, 4097)
"""The pixels that a screen may have, across and down."""


def can_show(mode: Mode) -> bool:
    """Whether a mode can be the screen's. The video chip counts a row's pixels in pairs."""
    return mode.width in SIDES[::2] and mode.height in SIDES and mode.bank_bytes <= MEMORY_SIZE


class Loan(NamedTuple):
    """Addresses that map linearly onto the buffer, each to 8 // bits of its bytes, low bits first."""

    first: int
    length: int
    offset: int
    """Where in the buffer the first address is."""
    bits: int


class ScreenMemory:
    """A ring of bytes. Banks follow one another round it, from a start that scrolling moves.

    A bank in use is kept unpacked, at a fixed place in the buffer, and packed only when its bytes are read.
    `settle` paints whatever teletext has put off; `recall` is told when loans stop holding.
    """

    def __init__(self, buffer: memoryview, settle: Callable[[], None], recall: Callable[[], object]) -> None:
        self._buffer, self._settle, self._recall = buffer, settle, recall
        self._stored = np.zeros(MEMORY_SIZE, np.uint8)
        self._banks: dict[int, memoryview] = {}
        self._changes = 0
        self._lent = False

    def reset(self, mode: Mode, *, shadow: bool) -> Raster:
        """Change mode, and give the raster to draw on. Other banks keep their bytes, and so are garbled."""
        self._put_banks_away()
        shadow = shadow and 2 * mode.bank_bytes <= MEMORY_SIZE
        self._mode, self.shadow = mode, shadow
        self._layout = memory_layout(mode.format.bits, mode.copies)
        self.bank_bytes: int = mode.bank_bytes
        self.drawn_number = self.shown_number = 0
        """As OS_Byte 112 and 113 set them, or 0 until they have."""
        self._drawn_index = self._shown_index = int(shadow)
        self._start: int = 0
        self._shown_slip = 0
        """How far past the start of its bank the display begins."""
        self._drawn = Raster(mode, self._bank(self._drawn_index))
        np.asarray(self._bank(self._drawn_index)).fill(0)
        return self._drawn

    @property
    def revision(self) -> int:
        """Changes whenever a program may have changed the bytes shown: at each reading, if any are lent."""
        self._changes += self._lent
        return self._changes

    # Banks

    def shown_pixels(self) -> Pixels:
        """A copy of what the display shows."""
        self._settle()
        if self._shown_slip:
            bank = self._layout.unpack(self.read(self.shown_address, self.bank_bytes)).copy().data
        else:
            bank = self._bank(self._shown_index)
        return Raster(self._mode, bank).pixels.copy()

    def draw_on(self, number: int) -> None:
        """OS_Byte 112."""
        if number * self.bank_bytes <= MEMORY_SIZE:
            self._settle()
            self.drawn_number = number or 1 + self.shadow
            self._drawn_index = self.drawn_number - 1
            self._drawn.move_to(self._bank(self._drawn_index))

    def show(self, number: int) -> None:
        """OS_Byte 113."""
        if number * self.bank_bytes <= MEMORY_SIZE:
            self._changes += 1
            self.shown_number = number or 1 + self.shadow
            self._shown_index = self.shown_number - 1
            self._bank(self._shown_index)

    # Where the screen starts

    @property
    def drawn_address(self) -> int:
        return self._address(self._drawn_index)

    @property
    def shown_address(self) -> int:
        return (self._address(self._shown_index) + self._shown_slip) % MEMORY_SIZE

    def draw_from(self, address: int) -> None:
        """OS_Word 22, for the drivers."""
        shown_address = self.shown_address
        self._put_banks_away()
        self._start = (address - self._drawn_index * self.bank_bytes) % MEMORY_SIZE
        self._bank(self._drawn_index)
        self.show_from(shown_address)

    def show_from(self, address: int) -> None:
        """OS_Word 22, for the display."""
        self._changes += 1
        self._shown_slip = (address - self._address(self._shown_index)) % MEMORY_SIZE

    def scroll(self, lines: int) -> None:
        """Scroll up as the hardware does, by starting the screen further on. Every bank moves."""
        self._end_loans()
        distance, banks = lines * self._mode.row_bytes, self._banks
        self._start = (self._start + distance) % MEMORY_SIZE
        step = self._layout.unpacked_size(distance)
        for index, bank in sorted(banks.items(), reverse=step < 0):
            # Lines come in from the neighbouring bank, if that is in use; nobody can count on them otherwise.
            if step > 0:
                bank[:-step] = bank[step:]
                bank[-step:] = banks[index + 1][:step] if index + 1 in banks else bytes(step)
            else:
                bank[-step:] = bank[:step]
                bank[:-step] = banks[index - 1][step:] if index - 1 in banks else bytes(-step)

    def rewind(self) -> None:
        """Go back to the usual addresses, as clearing the whole screen does."""
        if self._start:
            self._end_loans()
        self._start = self._shown_slip = 0

    # The bytes

    def read(self, address: int, length: int) -> bytes:
        start, stop = self._reach(address, length)
        data = self._layout.read(self._buffer, start, stop)
        return data if len(data) == length else data + self.read(self._start, length - len(data))

    def write(self, address: int, data: bytes) -> None:
        self._changes += 1
        start, stop = self._reach(address, len(data))
        self._layout.write(self._buffer, start, data[: stop - start])
        if stop - start < len(data):
            self.write(self._start, data[stop - start :])

    def lend(self, address: int) -> Loan | None:
        """The bank round an address, to be read and written in the buffer; None if the mode is not linear."""
        if self._mode.teletext or not self._layout.linear_bits:
            return None
        self._lent = True
        place, _ = self._reach(address, 1)
        index, before = divmod(place, self.bank_bytes)
        first, stop = max(address - before, 0), min(address - before + self._room(index), ADDRESS_SPACE)
        offset = self._layout.unpacked_size(place - (address - first))
        return Loan(first, stop - first, offset, self._layout.linear_bits)

    def _end_loans(self) -> None:
        if self._lent:
            self._lent = False
            self._changes += 1
            self._recall()

    def _reach(self, address: int, length: int) -> tuple[int, int]:
        """Unpack the banks that hold some bytes. Gives their range from the start, up to the ring's end."""
        if self._mode.teletext:
            self._settle()
        start, size = (address - self._start) % MEMORY_SIZE, self.bank_bytes
        stop = start + length if start + length < MEMORY_SIZE else MEMORY_SIZE
        if start // size not in self._banks or start % size + length > size:
            for index in range(start // size, (stop - 1) // size + 1):
                self._bank(index)
        return start, stop

    def _address(self, index: int) -> int:
        return (self._start + index * self.bank_bytes) % MEMORY_SIZE

    def _room(self, index: int) -> int:
        """A bank's size in bytes. The ring's last is cut short."""
        return min(self.bank_bytes, MEMORY_SIZE - index * self.bank_bytes)

    def _bank(self, index: int) -> memoryview:
        if index not in self._banks:
            size = self._layout.unpacked_size(self.bank_bytes)
            bank = self._banks[index] = self._buffer[index * size : (index + 1) * size]
            self._layout.write(bank, 0, np.concatenate(self._in_ring(index, self.bank_bytes)).tobytes())
        return self._banks[index]

    def _put_banks_away(self) -> None:
        self._end_loans()
        for index, bank in self._banks.items():
            packed = np.frombuffer(self._layout.read(bank, 0, self._room(index)), np.uint8)
            head, tail = self._in_ring(index, len(packed))
            head[:], tail[:] = packed[: len(head)], packed[len(head) :]
        self._banks = {}

    def _in_ring(self, index: int, length: int) -> tuple[Pixels, Pixels]:
        """Where a bank is put away: as far as the end of the memory, and what wraps round."""
        head = self._stored[self._address(index) :][:length]
        return head, self._stored[: length - len(head)]
