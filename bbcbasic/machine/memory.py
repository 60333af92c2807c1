"""The address space: RAM from 0 up, then the OS's own areas and the screen."""

import re
import struct
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Protocol

from bbcbasic.errors import BasicError
from bbcbasic.machine.buffers import sparse_zeros
from bbcbasic.machine.errors import OsFault
from bbcbasic.values.integers import wrap
from vdu import ADDRESS_SPACE, Loan, ScreenMemory

APPLICATION_BASE = 0x8000
MODULE_AREA = 0x1800_0000
MODULE_AREA_SIZE = 16 * 2**20
SYSTEM_WORKSPACE = 0x1A00_0000
COLOUR_TABLES, COLOUR_TABLES_SIZE = SYSTEM_WORKSPACE, 8 * 2**15  # ColourTrans's, for deep sprites
MODE_SELECTOR, _MODE_SELECTOR_SIZE = COLOUR_TABLES + COLOUR_TABLES_SIZE, 1024  # the present mode's
SMALLEST_MEMORY = 8 * 2**10
LARGEST_MEMORY = 256 * 2**20

# Between APPLICATION_BASE and PAGE lies BASIC's own workspace, which no BBC Micro program uses.
SYS_STRINGS = 0x8000  # ten strings of 256 bytes

# The OS's lies below, out of the way of an application that has taken BASIC's place.
ENVIRONMENT = 0x4000  # 4096 bytes, written only by OS_GetEnv
ERROR_BLOCK = 0x5000  # 256 bytes
RESULT_TEXT = 0x5100  # 256 bytes: names that a call returns by address

_USUAL_SCREEN_SIZE = 160 * 2**10
_SCREEN_PAGE = 32 * 2**10

CONTROL_CODES = bytes(range(32))
LONGEST_STRING = 0x10000
"""The most text that a call takes as an argument or makes as a result, which bounds its work."""

_IF_FOR_BBC = " If this is a BBC Micro's program, use --machine=bbc."
_SIGNED_WORD = struct.Struct("<i")
_UNSIGNED_WORD = struct.Struct("<I")


def data_abort(address: int) -> BasicError:
    return BasicError(
        wrap(0x8000_0002),
        f"Internal error: abort on data transfer at &{address & 0xFFFF_FFFF:08X}",
        hint="There is no memory at that address." + _IF_FOR_BBC * (-0x10000 <= wrap(address) < -0x100),
    )


@cache
def _any_of(codes: bytes) -> re.Pattern[bytes]:
    return re.compile(b"[%s]" % re.escape(codes))


class MemoryMap(NamedTuple):
    application: int
    """Where BASIC's memory starts."""
    page: int
    screen: int
    old_screen_end: int = 0
    """Unless it is 0, the screen also ends here, and starts here again, as on the first Archimedes."""


class Shared(Protocol):
    """What BASIC keeps elsewhere, and a BBC Micro's programs expect to find in RAM."""

    def copy_in(self, ram: bytearray) -> None: ...

    def copy_out(self, ram: bytearray) -> None: ...


class Memory:
    """All that a program can address. `screen_buffer` is where `screen` keeps its pixels."""

    def __init__(
        self, memory_map: MemoryMap, basic_size: int, screen: ScreenMemory, screen_buffer: memoryview
    ) -> None:
        if not SMALLEST_MEMORY <= basic_size <= LARGEST_MEMORY:
            raise ValueError(f"memory must be from {SMALLEST_MEMORY >> 10}K to {LARGEST_MEMORY >> 20}M")
        self.map = memory_map
        self.screen_buffer = screen_buffer
        self.size = memory_map.application + (basic_size & ~3)
        self.ram = bytearray(self.size)
        """Never rebound or resized, so compiled code may keep it."""
        self.basic_size = basic_size
        self.plain = range(self.size)
        """The addresses at which `ram` may be used without asking."""
        self.words = memoryview(self.ram).cast("i")
        """The same bytes as aligned words. Every host that we run on is little-endian, as the ARM was."""
        self.watch_start = 0
        self.watch_end = 0
        """Compiled code stores straight into `ram` only at or above this."""
        self._on_write: Callable[[], None] = lambda: None
        self.module_area = sparse_zeros(MODULE_AREA_SIZE)
        self.modules = range(MODULE_AREA, MODULE_AREA + MODULE_AREA_SIZE)
        """The addresses at which `module_area` may be used without asking."""
        self._areas = {
            MODULE_AREA: self.module_area,
            SYSTEM_WORKSPACE: sparse_zeros(COLOUR_TABLES_SIZE + _MODE_SELECTOR_SIZE),
        }
        self._screen = screen
        self._configured_screen_size = _USUAL_SCREEN_SIZE
        self._borrowers: list[Callable[[], None]] = []

    def attach(self, address: int, area: memoryview) -> None:
        """Let programs see some bytes at an address beyond RAM."""
        self._areas[address] = area

    def share(self, basic: Shared) -> None:
        """An Archimedes shows none of it."""

    def expose(self) -> None:
        """Bring all of `ram` up to date, as an Archimedes's always is."""

    def screen_start(self, mode: int) -> int:
        return self.map.screen

    def poke(self, address: int, data: bytes | bytearray) -> None:
        """A program's own write, as against one that the OS makes for it."""
        self.write(address, data)

    def view(self, address: int) -> memoryview:
        """The bytes from an address to its region's end, to use in place. `watch` does not see changes."""
        if area := self._plain_from(address):
            return area
        raise data_abort(address)

    def watch(self, start: int, end: int, on_write: Callable[[], None]) -> None:
        """Call `on_write` after each write that changes start..end-1. Only one range is watched."""
        self.watch_start, self.watch_end, self._on_write = start, end, on_write

    def configure_screen(self, size: int) -> None:
        """Say how much screen memory ends at `old_screen_end`. A mode that needs more has more."""
        self._configured_screen_size = min(size, ADDRESS_SPACE // 2)
        self.recall_loans()

    def resolve(self, address: int) -> int:
        """The proper address of a byte that may have been named by one of the screen's old ones."""
        if not (self.map.old_screen_end and self.size <= address < self.map.screen):
            return address
        offset, size = address - self.map.old_screen_end, self._old_screen_size
        return self.map.screen + offset % size if -size <= offset < size else address

    @property
    def _old_screen_size(self) -> int:
        return max(self._configured_screen_size, self._screen.bank_bytes) + _SCREEN_PAGE - 1 & -_SCREEN_PAGE

    def borrow(self, address: int, on_recall: Callable[[], None]) -> Loan | None:
        """The screen's addresses round this one, for use in `screen_buffer` until `on_recall` is called."""
        offset = self.resolve(address) - self.map.screen
        loan = self._screen.lend(offset) if 0 <= offset < ADDRESS_SPACE else None
        if loan is None:
            return None
        if on_recall not in self._borrowers:
            self._borrowers.append(on_recall)
        reach = ADDRESS_SPACE if address >= self.map.screen else self._old_screen_size
        return loan._replace(first=address - offset + loan.first, length=min(loan.length, reach - loan.first))

    def recall_loans(self) -> None:
        borrowers, self._borrowers = self._borrowers, []
        for on_recall in borrowers:
            on_recall()

    def read_byte(self, address: int) -> int:
        if 0 <= address < self.size:
            return self.ram[address]
        return self.read(address, 1)[0]

    def read_word(self, address: int) -> int:
        if 0 <= address <= self.size - 4:
            word: int = _SIGNED_WORD.unpack_from(self.ram, address)[0]
            return word
        return int.from_bytes(self.read(address, 4), "little", signed=True)

    def write_byte(self, address: int, value: int) -> None:
        if self.watch_end <= address < self.size or 0 <= address < self.watch_start:
            self.ram[address] = value & 0xFF
        else:
            self.write(address, bytes((value & 0xFF,)))

    def write_word(self, address: int, value: int) -> None:
        if self.watch_end <= address <= self.size - 4:
            _UNSIGNED_WORD.pack_into(self.ram, address, value & 0xFFFF_FFFF)
        else:
            self.write(address, _UNSIGNED_WORD.pack(value & 0xFFFF_FFFF))

    def read(self, address: int, length: int) -> bytes:
        if length <= 0:
            return b""
        if 0 <= address <= self.size - length:
            return bytes(self.ram[address : address + length])
        self.check(address, length)
        address = self.resolve(address)
        if address >= self.map.screen:
            return self._screen.read(address - self.map.screen, length)
        return bytes(self.view(address)[:length])

    def write(self, address: int, data: bytes | bytearray) -> None:
        end = address + len(data)
        if end == address:
            return
        if address >= 0 and end <= self.size:
            is_change = address < self.watch_end and end > self.watch_start and self.ram[address:end] != data
            self.ram[address:end] = data
            if is_change:
                self._on_write()
            return
        self.check(address, len(data))
        address = self.resolve(address)
        if address >= self.map.screen:
            self._screen.write(address - self.map.screen, bytes(data))
        else:
            self.view(address)[: len(data)] = data

    def check(self, address: int, length: int) -> None:
        """Abort unless there is memory at all `length` bytes from `address`."""
        room = self.room(address)
        if length > room:
            raise data_abort(address + room)

    def read_string(
        self, address: int, terminators: bytes = CONTROL_CODES, longest: int = LONGEST_STRING
    ) -> str:
        """The text up to the first byte that is one of `terminators`. Longer text is refused."""
        text = self.read_string_start(address, longest + 1, terminators)
        if len(text) > longest:
            raise OsFault.LINE_TOO_LONG(f"This call takes a string of up to {longest:,} characters.")
        return text

    def read_string_start(self, address: int, length: int, terminators: bytes = CONTROL_CODES) -> str:
        """A string, cut short at `length` characters."""
        text = bytearray()
        while len(text) < length:
            at = address + len(text)
            chunk = self.read(at, min(256 + len(text), length - len(text), self.room(at)) or 1)
            if end := _any_of(terminators).search(chunk):
                text += chunk[: end.start()]
                break
            text += chunk
        return text.decode("latin-1")

    def write_string(self, address: int, text: str, terminator: bytes = b"\0") -> None:
        self.write(address, text.encode("latin-1") + terminator)

    def room(self, address: int) -> int:
        """How many bytes lie between `address` and the end of its region."""
        if 0 <= address < self.size:
            return self.size - address
        address = self.resolve(address)
        if address >= self.map.screen:
            return max(0, self.map.screen + ADDRESS_SPACE - address)
        return len(self._plain_from(address))

    def _plain_from(self, address: int) -> memoryview:
        """Nothing, if the address is the screen's or has no memory."""
        if 0 <= address < self.size:
            return memoryview(self.ram)[address:]
        for start, area in self._areas.items():
            if 0 <= address - start < len(area):
                return area[address - start :]
        return memoryview(b"")
