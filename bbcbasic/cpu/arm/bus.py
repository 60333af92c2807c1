"""The loads and stores that translated code does not make in line."""

import struct
from collections.abc import Callable

from bbcbasic.cpu.arm.faults import data_abort
from bbcbasic.cpu.arm.shifter import rotate
from bbcbasic.machine.memory import Memory
from vdu import ADDRESS_SPACE

WORDS = [struct.Struct(f"<{count}I") for count in range(17)]
"""The layout of each number of words that one instruction can move."""

PAGE_BITS = 10
PAGE_SIZE = 1 << PAGE_BITS
_SCREEN_SIZE = ADDRESS_SPACE // 2  # it is mapped twice


class CodeChanged(Exception):
    """A store has changed translated code, so the function that made it must not go on."""

    def __init__(self, resume: int) -> None:
        self.resume = resume


class Bus:
    """Each method's last argument is the address of the instruction.

    The VDU keeps pixels, not packed bytes, and converting a byte costs nearly as much as a page. So code
    works on copies of the pages beyond RAM, which `flush` hands back before anything else can look.
    """

    def __init__(self, memory: Memory, forget_code: Callable[[int], bool]) -> None:
        """`forget_code` is told of a word that has changed, and says whether it had been translated."""
        self._memory = memory
        self._forget_code = forget_code
        self._pages: dict[int, bytearray] = {}
        self.written: dict[int, bytearray] = {}
        """The same pages by page number, under either of their addresses, once they have been stored in."""

    def flush(self) -> None:
        if self._pages:
            for number, page in self.written.items():
                self._memory.write(number * PAGE_SIZE, page)
            self._pages.clear()
            self.written.clear()

    def load_byte(self, address: int, at: int) -> int:
        if address < self._memory.size:
            return self._memory.ram[address]
        return self._page(address, at)[address % PAGE_SIZE]

    def load_word(self, address: int, at: int) -> int:
        (word,) = self.load_words(address & -4, 1, at)
        return rotate(word, 8 * (address & 3))

    def load_words(self, address: int, count: int, at: int) -> tuple[int, ...]:
        if address + 4 * count <= self._memory.size:
            return WORDS[count].unpack_from(self._memory.ram, address)
        page, offset = self._page(address, at), address % PAGE_SIZE
        fit = (PAGE_SIZE - offset) // 4
        if count <= fit:
            return WORDS[count].unpack_from(page, offset)
        return self.load_words(address, fit, at) + self.load_words(address + 4 * fit, count - fit, at)

    def store_byte(self, address: int, value: int, at: int) -> None:
        if address < self._memory.size:
            self._store_in_ram(address, bytes((value,)), at)
        else:
            self._page_to_write(address, at)[address % PAGE_SIZE] = value

    def store_words(self, address: int, values: tuple[int, ...], at: int) -> None:
        count = len(values)
        if address + 4 * count <= self._memory.size:
            self._store_in_ram(address, WORDS[count].pack(*values), at)
            return
        page = self.written.get(address // PAGE_SIZE) or self._page_to_write(address, at)
        offset = address % PAGE_SIZE
        fit = (PAGE_SIZE - offset) // 4
        if count <= fit:
            WORDS[count].pack_into(page, offset, *values)
        else:
            self.store_words(address, values[:fit], at)
            self.store_words(address + 4 * fit, values[fit:], at)

    def _store_in_ram(self, address: int, data: bytes, at: int) -> None:
        before = self._memory.read(address, len(data))
        if data == before:
            return
        self._memory.write(address, data)
        changed = [
            start for start in range(0, len(data), 4) if data[start : start + 4] != before[start : start + 4]
        ]
        forgotten = [self._forget_code(address + start & -4) for start in changed]
        if any(forgotten):
            raise CodeChanged(at + 4)

    def _page(self, address: int, at: int) -> bytearray:
        start = self._memory.resolve(address) & -PAGE_SIZE
        if _SCREEN_SIZE <= start - self._memory.map.screen < ADDRESS_SPACE:
            start -= _SCREEN_SIZE
        if (page := self._pages.get(start)) is None:
            if address < self._memory.size or not self._memory.room(address):
                raise data_abort(max(address, self._memory.size), at)
            page = self._pages[start] = bytearray(self._memory.read(start, PAGE_SIZE))
        return page

    def _page_to_write(self, address: int, at: int) -> bytearray:
        page = self.written[address // PAGE_SIZE] = self._page(address, at)
        return page
