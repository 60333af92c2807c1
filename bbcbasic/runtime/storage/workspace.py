"""How BASIC divides its memory: PAGE, TOP, LOMEM, END and HIMEM."""

from bbcbasic.errors import Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.runtime.storage.cells import (
    DEEPEST_STACK,
    FREE_BYTES,
    STACK_BYTES_A_CELL,
    STACK_LIMIT,
    STRING_BYTES,
    Cells,
)

# What the machine keeps clear between the heap and the stack.
_MARGIN = 512
LEAST_ROOM = 1024


def word_aligned(size: int) -> int:
    return size + 3 & ~3


class Workspace:
    """Variables and arrays live in cells. They only move END, as if they were there."""

    alignment = page_alignment = 4

    def __init__(self, memory: Memory, cells: Cells) -> None:
        self._cells = cells
        self.page = self.lowest = memory.map.page
        self.ceiling = memory.size
        """The highest that HIMEM may be. INSTALL keeps its libraries above it."""
        self.himem = memory.size
        self.set_top(self.page + 2)

    @property
    def free(self) -> int:
        return self.himem - self.end - _MARGIN - self._cells.integers[STRING_BYTES]

    @property
    def unused(self) -> range:
        """The addresses that nothing has been given."""
        return range(self.himem - self.free, self.himem)

    @property
    def room(self) -> int:
        """For a new program."""
        return self.free + self.end - self.page

    def make_room_for(self, program: bytes) -> None:
        if len(program) > self.room:
            raise Fault.NO_ROOM()

    def make_room_for_mode(self, mode: int | str) -> int | str:
        """Gives the mode to select. An Archimedes's screen has memory of its own."""
        return mode

    @property
    def highest_page(self) -> int:
        return self.himem - LEAST_ROOM

    @property
    def lowest_himem(self) -> int:
        return self.end

    def set_top(self, top: int) -> None:
        self.top = top
        self.set_lomem(top)

    def set_lomem(self, lomem: int) -> None:
        """This empties the heap."""
        self.lomem = lomem + -lomem % self.alignment
        self._set_end(self.lomem)

    def set_himem(self, himem: int) -> None:
        self.himem = himem - himem % self.alignment
        self._set_end(self.end)

    def allocate(self, size: int, no_room: Fault = Fault.NO_ROOM) -> int:
        """Take `size` bytes of the heap, and give their address."""
        if size > self.unused.stop - self.unused.start:
            raise no_room()
        address = self.end
        self._set_end(address + size + -size % self.alignment)
        return address

    def reserve(self, size: int, no_room: Fault = Fault.NO_ROOM) -> None:
        """Count `size` bytes as taken by a variable or an array."""
        self.allocate(size, no_room)

    def dim_block(self, last_offset: int) -> int:
        if last_offset < -1:
            raise Fault.NEGATIVE_DIM()
        return self.allocate(last_offset + 1, Fault.NO_ROOM_FOR_BLOCK)

    def _set_end(self, end: int) -> None:
        self.end = end
        room = self._cells.integers[FREE_BYTES] = self.free + self._cells.integers[STRING_BYTES]
        stack = min(room, DEEPEST_STACK) // STACK_BYTES_A_CELL
        self._cells.integers[STACK_LIMIT] = self._cells.stack.start + stack
