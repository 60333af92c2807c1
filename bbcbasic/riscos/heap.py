"""RISC OS's heaps, which live wholly in their own memory: those that programs make, and the module area.

A heap starts with four words: "Heap", a link to the first gap, the offset of the unused top, and its size.
A block is a size word and its data. A gap is a link to the next gap and a size. A link is the distance from
itself, or 0 at the end. Sizes count those words, and are multiples of 8.
"""

from bisect import bisect_left, insort

from bbcbasic.errors import NumberedErrors
from bbcbasic.machine.memory import Memory

MAGIC = int.from_bytes(b"Heap", "little")
_FIRST_LINK, _TOP, _SIZE, _DESCRIPTOR = 4, 8, 12, 16
_SIZE_WORD = 4


class HeapFault(NumberedErrors):
    MODULE_AREA_FULL = 0x101, "No room in RMA"
    CANNOT_INITIALISE = 0x181, "Can't initialise heap"
    BAD_DESCRIPTOR = 0x182, "Bad heap descriptor"
    CORRUPTED = 0x183, "Heap corrupted"
    FULL = 0x184, "Not enough memory (in heap)"
    NOT_A_BLOCK = 0x185, "Not a heap block"
    BAD_EXTENSION = 0x186, "Invalid heap extension"


class Heap:
    """The heap at an address.

    Walking the gaps on every call would be quadratic, so they are indexed here. A program may write to its
    heap between calls, so the index is made again if the descriptor, or a gap about to be used, differs.
    """

    def __init__(self, memory: Memory, address: int) -> None:
        self._memory = memory
        self._address = address
        self._descriptor = b""
        """As the last call left it."""
        self._gaps: list[int] = []
        """Their offsets, in order."""
        self._sizes: dict[int, int] = {}
        self._gaps_by_size: dict[int, list[int]] = {}

    def initialise(self, size: int) -> None:
        if not _DESCRIPTOR <= size <= self._memory.room(self._address):
            raise HeapFault.CANNOT_INITIALISE()
        for offset, word in (0, MAGIC), (_FIRST_LINK, 0), (_TOP, _DESCRIPTOR), (_SIZE, size):
            self._write(offset, word)
        self._index()

    def free_space(self) -> tuple[int, int]:
        """The largest block that could be claimed, and all that is free."""
        self._check()
        unused = self._read(_SIZE) - self._read(_TOP)
        largest = max([unused & ~7, *self._gaps_by_size])
        total = unused + sum(size * len(gaps) for size, gaps in self._gaps_by_size.items())
        return max(0, largest - _SIZE_WORD), total

    def claim(self, length: int) -> int:
        """The address of a new block: the top end of the first gap that fits, or else from the unused top."""
        self._check()
        if length <= 0:
            raise HeapFault.FULL()
        needed = length + _SIZE_WORD + 7 & ~7
        gap = min((gaps[0] for size, gaps in self._gaps_by_size.items() if size >= needed), default=None)
        if gap is None:
            start = self._read(_TOP)
            self._move_top(start + needed)
        elif self._check(near=gap):
            left = self._remove_gap(gap) - needed
            if left:
                self._add_gap(gap, left)
            start = gap + left
        else:
            return self.claim(length)
        self._write(start, needed)
        return self._address + start + _SIZE_WORD

    def size_of(self, block: int) -> int:
        """It counts the size word."""
        start = block - _SIZE_WORD - self._address
        self._check(near=start)
        if start % 8 or not _DESCRIPTOR <= start < self._read(_TOP):
            raise HeapFault.NOT_A_BLOCK()
        size = self._read(start)
        before, after = self._neighbours(start)
        room = (after or self._read(_TOP)) - start
        if size % 8 or not 0 < size <= room or before + self._sizes.get(before, 0) > start:
            raise HeapFault.NOT_A_BLOCK()
        return size

    def free(self, block: int) -> None:
        self._release(block - _SIZE_WORD - self._address, self.size_of(block))

    def resize(self, block: int, change: int) -> int:
        """The block's new address, or -1 if nothing is left of it."""
        start, size = block - _SIZE_WORD - self._address, self.size_of(block)
        wanted = size + change + 7 & ~7
        if size + change <= _SIZE_WORD:
            self._release(start, size)
            return -1
        if wanted < size:
            self._release(start + wanted, size - wanted)
        elif start + size == self._read(_TOP) and start + wanted <= self._read(_SIZE):
            self._move_top(start + wanted)
        elif wanted > size:
            moved = self.claim(wanted - _SIZE_WORD)
            self._memory.write(moved, self._memory.read(block, size - _SIZE_WORD))
            self._release(start, size)
            return moved
        self._write(start, wanted)
        return block

    def extend(self, change: int) -> None:
        self._check()
        size = self._read(_SIZE) + change
        if not self._read(_TOP) <= size <= self._memory.room(self._address):
            raise HeapFault.BAD_EXTENSION()
        self._write(_SIZE, size)

    def _release(self, start: int, size: int) -> None:
        before, after = self._neighbours(start)
        if after == start + size:
            size += self._remove_gap(after)
        if before + self._sizes.get(before, 0) == start:
            start, size = before, size + self._remove_gap(before)
        if start + size == self._read(_TOP):
            self._move_top(start)
        else:
            self._add_gap(start, size)

    def _move_top(self, top: int) -> None:
        if top > self._read(_SIZE):
            raise HeapFault.FULL()
        self._write(_TOP, top)

    # The gaps, in memory and in the index

    def _neighbours(self, offset: int) -> tuple[int, int]:
        """The last link before an offset, and the first gap from there on, or 0."""
        place = bisect_left(self._gaps, offset)
        before = self._gaps[place - 1] if place else _FIRST_LINK
        return before, self._gaps[place] if place < len(self._gaps) else 0

    def _add_gap(self, gap: int, size: int) -> None:
        before, after = self._neighbours(gap)
        self._write(before, gap - before)
        self._write(gap, after and after - gap)
        self._write(gap + 4, size)
        self._note_gap(gap, size)

    def _note_gap(self, gap: int, size: int) -> None:
        insort(self._gaps, gap)
        insort(self._gaps_by_size.setdefault(size, []), gap)
        self._sizes[gap] = size

    def _remove_gap(self, gap: int) -> int:
        """Gives its size."""
        size = self._sizes.pop(gap)
        for gaps in self._gaps, self._gaps_by_size[size]:
            del gaps[bisect_left(gaps, gap)]
        if not self._gaps_by_size[size]:
            del self._gaps_by_size[size]
        before, after = self._neighbours(gap)
        self._write(before, after and after - before)
        return size

    def _check(self, near: int = 0) -> bool:
        """Whether the index was right about the descriptor and the gaps either side of `near`. Now it is."""
        before, after = self._neighbours(near)
        is_right = (
            self._memory.read(self._address, _DESCRIPTOR) == self._descriptor
            and self._read(before) == (after and after - before)
            and all(self._read(gap + 4) == self._sizes[gap] for gap in (before, after) if gap in self._sizes)
        )
        if not is_right:
            self._index()
        return is_right

    def _index(self) -> None:
        self._descriptor, self._gaps, self._sizes, self._gaps_by_size = b"", [], {}, {}
        top = self._read(_TOP)
        if self._read(0) != MAGIC or not _DESCRIPTOR <= top <= self._read(_SIZE):
            raise HeapFault.BAD_DESCRIPTOR()
        gap, end = _FIRST_LINK, _DESCRIPTOR
        while link := self._read(gap):
            gap += link
            if not end <= gap < top or not 8 <= (size := self._read(gap + 4)) <= top - gap or size % 8:
                raise HeapFault.CORRUPTED()
            self._note_gap(gap, size)
            end = gap + size
        self._descriptor = self._memory.read(self._address, _DESCRIPTOR)

    def _read(self, offset: int) -> int:
        return self._memory.read_word(self._address + offset)

    def _write(self, offset: int, word: int) -> None:
        self._memory.write_word(self._address + offset, word)
        if offset < _DESCRIPTOR:
            self._descriptor = self._memory.read(self._address, _DESCRIPTOR)
