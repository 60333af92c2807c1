"""The BBC Micro's 64K: RAM, the registers, and a ROM that holds only the shapes of characters."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bbcbasic.cpu.interface import Caller, cpu_of
from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import Memory, MemoryMap, Shared
from bbcbasic.machine.settings import FIRST_SETTING
from bbcbasic.mos.entry_points import OSWRCH, RESULT_TEXT
from bbcbasic.mos.hardware import REGISTERS, VIDEO_CONTROL_OF_MODE, Hardware
from bbcbasic.mos.refusals import needs_emulator
from bbcbasic.mos.vectors import VECTORS, Vector, claimant, release, releasing_on_error
from vdu import BbcVdu, Hooks, Loan

SIZE, ROM = 0x10000, 0x8000
RESET = 0xD9CD
_ESCAPE_FLAG, _VIDEO_CONTROL = 0xFF, 0x248
_SETTINGS = slice(0x190 + FIRST_SETTING, 0x290)
_UNSHARED_ZERO_PAGE = range(0x20, 0xD0)
_CALLS_WORKSPACE = range(RESULT_TEXT, RESULT_TEXT + 0x100)


class BbcMemory(Memory):
    """What BASIC, the VDU drivers and the OS keep elsewhere is copied in before it is read, and out after."""

    def __init__(
        self, machine: Machine, memory_map: MemoryMap, basic_size: int, hooks: Hooks, buffer: memoryview
    ) -> None:
        ram = bytearray(SIZE)
        self.vdu = BbcVdu(machine.model.start_mode, hooks, buffer, ram)
        super().__init__(memory_map, basic_size, self.vdu.memory, memoryview(ram))
        self.ram, self.size = ram, ROM
        self.plain, self.modules = range(0x500, memory_map.screen), range(0)
        self.hardware = Hardware(machine, self.vdu)
        self._machine = machine
        self._basic: Shared | None = None
        self._watched = self._shown_settings = bytearray()
        self._shown_escape = 0
        for vector in VECTORS:
            release(ram, vector)
        ram[0xFFFC:0xFFFE] = RESET.to_bytes(2, "little")

    def share(self, basic: Shared) -> None:
        self._basic = basic

    @contextmanager
    def away_from_basic(self) -> Iterator[None]:
        """Surround machine code, which may use BASIC's workspace for its own ends until it returns."""
        basic, self._basic = self._basic, None
        if basic:
            basic.copy_in(self.ram)
        try:
            yield
        finally:
            self._basic = basic
            if basic:
                basic.copy_out(self.ram)

    def screen_start(self, mode: int) -> int:
        return self.vdu.screen_start(mode)

    def expose(self) -> None:
        self.vdu.lend()
        ram = self.ram
        ram[_SETTINGS] = self._machine.settings[FIRST_SETTING:256]
        ram[_VIDEO_CONTROL] = VIDEO_CONTROL_OF_MODE[self.vdu.mode]
        self._shown_settings = ram[_SETTINGS]
        ram[_ESCAPE_FLAG] = self._shown_escape = self._machine.keyboard.escape_pending << 7
        if self._basic:
            self._basic.copy_in(ram)

    def heed(self) -> None:
        """Act on what has been written to `ram` since `expose`."""
        ram, machine = self.ram, self._machine
        if ram[_SETTINGS] != self._shown_settings:
            machine.settings[FIRST_SETTING:256] = self._shown_settings = ram[_SETTINGS]
        if self._basic:
            self._basic.copy_out(ram)
        self.vdu.heed_variables()
        if ram[_ESCAPE_FLAG] & 0x80 > self._shown_escape:
            machine.keyboard.signal_escape()
        machine.output.claimant = None if claimant(ram, Vector.WRCHV) is None else self._write_to_claimant
        machine.output.reroute()
        self._heed_program()
        for vector in Vector.IRQ1V, Vector.IRQ2V:
            if claimant(ram, vector) is not None:
                release(ram, vector)
                raise needs_emulator(f"An interrupt routine ({vector.name})")

    def _write_to_claimant(self, data: bytes) -> None:
        cpu = cpu_of(self._machine)
        with releasing_on_error(self.ram, Vector.WRCHV):
            for byte in data:
                cpu.call(OSWRCH, Caller(defaultdict(int, {"A%": byte}).__getitem__, 0, 0, 0))

    def watch(self, start: int, end: int, on_write: Callable[[], None]) -> None:
        super().watch(start, end, on_write)
        self._watched = self.ram[start:end]
        self.recall_loans()

    def _heed_program(self) -> None:
        if self.ram[self.watch_start : self.watch_end] != self._watched:
            self._on_write()

    def borrow(self, address: int, on_recall: Callable[[], None]) -> Loan | None:
        """The screen, or else the RAM between it and the program."""
        screen = self.vdu.memory.lowest
        first, stop = (screen, ROM) if address >= screen else (self.plain.stop, screen)
        first = max(first, self.watch_end)
        if not first <= address < stop:
            return None
        self._prepare(address, 1)
        if on_recall not in self._borrowers:
            self._borrowers.append(on_recall)
        return Loan(first, stop - first, first, 8)

    def read_byte(self, address: int) -> int:
        return self.read(address, 1)[0]

    def read_word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little", signed=True)

    def write_byte(self, address: int, value: int) -> None:
        self.write(address, bytes((value & 0xFF,)))

    def write_word(self, address: int, value: int) -> None:
        self.write(address, (value & 0xFFFF_FFFF).to_bytes(4, "little"))

    def read(self, address: int, length: int) -> bytes:
        self.check(address, length)
        address, length = address % SIZE, max(length, 0)
        self._prepare(address, length)
        if address in REGISTERS and length <= 4:
            return bytes(map(self.hardware.read, range(address, address + length)))
        data = self.ram[address : address + length]
        return bytes(data + self.ram[: length - len(data)])

    def write(self, address: int, data: bytes | bytearray) -> None:
        """As `poke`; but the OS's calls keep their strings where a ROM would be."""
        if address in _CALLS_WORKSPACE and address + len(data) - 1 in _CALLS_WORKSPACE:
            self.ram[address : address + len(data)] = data
        else:
            self.poke(address, data)

    def poke(self, address: int, data: bytes | bytearray) -> None:
        self.check(address, len(data))
        address %= SIZE
        if address < ROM:
            kept = data[: ROM - address]
            is_shared = self._prepare(address, len(kept))
            self.ram[address : address + len(kept)] = kept
            self.heed() if is_shared else self._heed_program()
        elif address in REGISTERS:
            for place, value in enumerate(data, address):
                self.hardware.write(place, value)
        if address + len(data) > SIZE:
            self.poke(0, data[SIZE - address :])

    def _prepare(self, address: int, length: int) -> bool:
        """Bring some bytes up to date. Says whether they are among the shared variables."""
        end = address + length
        if address < self.plain.start and not (address in _UNSHARED_ZERO_PAGE and end in _UNSHARED_ZERO_PAGE):
            self.expose()
            return True
        if address < ROM and end > self.vdu.memory.lowest:
            self.vdu.lend()
        return False

    def view(self, address: int) -> memoryview:
        self.vdu.lend()
        return memoryview(self.ram)[address % SIZE : ROM]

    def check(self, address: int, length: int) -> None:
        if length > SIZE:
            raise BasicError(0xFC, "Bad address", hint="A BBC Micro has 64K of addresses.")

    def room(self, address: int) -> int:
        return SIZE - address % SIZE


def memory_of(machine: Machine) -> BbcMemory:
    assert isinstance(machine.memory, BbcMemory)
    return machine.memory
