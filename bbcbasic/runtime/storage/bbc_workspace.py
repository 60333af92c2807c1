"""How BASIC divides a BBC Micro's memory, and what programs find of it in the low pages."""

import re
from struct import Struct, pack_into

from bbcbasic.errors import BasicError, Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.runtime.storage.cells import STRING_BYTES, VARIABLES, Cells
from bbcbasic.runtime.storage.workspace import Workspace
from bbcbasic.values import dynamic

RESIDENTS, RESIDENT_COUNT = 0x400, 27
_RESIDENTS = Struct(f"<{RESIDENT_COUNT}i")
_LOMEM, _HIMEM, _TOP, _PAGE = 0, 6, 0x12, 0x18
_PAGE_WITHOUT_DISCS = 0xE00
_TELETEXT = 7
_MODE_STATEMENT = re.compile(TOKEN["MODE"] + rb" *([0-9]{1,3}) *[:\r]")


class BbcWorkspace(Workspace):
    """Only the program and DIM blocks lie below HIMEM. Variables and the stack have --memory to themselves.

    BASIC V's are bigger than BASIC II's, so a program that just fitted would otherwise have no room.
    """

    alignment = 1
    page_alignment = 256

    def __init__(self, memory: Memory, cells: Cells) -> None:
        self._memory = memory
        self._reserved = 0
        super().__init__(memory, cells)
        self.lowest = memory.plain.start
        self.himem = memory.screen_start(_TELETEXT)
        self._copied: list[int] = []
        memory.share(self)

    @property
    def free(self) -> int:
        return self._memory.basic_size - self._reserved - self._cells.integers[STRING_BYTES]

    @property
    def unused(self) -> range:
        return range(self.end, self.himem)

    def set_lomem(self, lomem: int) -> None:
        self._reserved = 0
        super().set_lomem(lomem)

    def reserve(self, size: int, no_room: Fault = Fault.NO_ROOM) -> None:
        if size > self.free:
            raise no_room()
        self._reserved += size
        self._set_end(self.end)

    def make_room_for(self, program: bytes) -> None:
        """A program that would reach a screen that it names goes lower, as it would from tape."""
        memory = self._memory
        modes = [_TELETEXT, *map(int, _MODE_STATEMENT.findall(program))]
        if self.page == memory.map.page and self.page + len(program) > min(map(memory.screen_start, modes)):
            self.page = _PAGE_WITHOUT_DISCS
        if self.page + len(program) > self.ceiling:
            raise Fault.NO_ROOM("A BBC Micro has 32K.")
        memory.expose()

    def make_room_for_mode(self, mode: int | str) -> int:
        mode = dynamic.to_integer(mode) & 0xFF
        start = self._memory.screen_start(mode)
        if self.end > start:
            raise BasicError(
                25, "Bad MODE", hint=f"The program and its DIM blocks reach this screen, at &{start:X}."
            )
        self.set_himem(start)
        return mode

    @property
    def highest_page(self) -> int:
        """Loaders put PAGE in the screen, for a program that will change mode."""
        return self.ceiling - self.page_alignment

    @property
    def lowest_himem(self) -> int:
        return self.lowest

    def copy_in(self, ram: bytearray) -> None:
        for address, pointer in (_LOMEM, self.lomem), (_LOMEM + 2, self.end), (_HIMEM, self.himem):
            pack_into("<H", ram, address, pointer)
        pack_into("<H", ram, _TOP, self.top)
        ram[_PAGE] = self.page >> 8
        self._copied = self._cells.integers[
            VARIABLES.start : VARIABLES.start + 2 * RESIDENT_COUNT : 2
        ].tolist()
        _RESIDENTS.pack_into(ram, RESIDENTS, *self._copied)

    def copy_out(self, ram: bytearray) -> None:
        values = list(_RESIDENTS.unpack_from(ram, RESIDENTS))
        if values != self._copied:
            self._copied = values
            for index, value in enumerate(values):
                self._cells.integers[VARIABLES.start + 2 * index] = value
