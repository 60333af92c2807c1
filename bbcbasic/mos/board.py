"""What joins the 6502 to the memory, the operating system and the vsync event."""

from collections.abc import Iterator
from contextlib import contextmanager

from bbcbasic.cpu.interface import Caller
from bbcbasic.cpu.mos6502.board import ROM, Registers6502
from bbcbasic.cpu.mos6502.cpu import make_cpu
from bbcbasic.cpu.mos6502.processor import Mos6502
from bbcbasic.errors import Quit
from bbcbasic.machine.machine import Machine
from bbcbasic.mos import entry_points
from bbcbasic.mos.events import VSYNC, Events
from bbcbasic.mos.hardware import REGISTERS
from bbcbasic.mos.memory import RESET, memory_of
from bbcbasic.mos.refusals import needs_emulator
from bbcbasic.mos.vectors import Vector, claimant, releasing_on_error, vector_of

_STATEMENT_TIME = 1000  # microseconds


class Motherboard:
    """The processor's Board. While machine code runs, all of RAM is up to date, and is used directly."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._memory = memory = memory_of(machine)
        self._events = machine.part(Events)
        self.ram = memory.ram
        self.guarded_reads = bytearray(page << 8 in REGISTERS for page in range(256))
        self.guarded_writes = bytearray(page << 8 >= ROM for page in range(256))
        self._processor = Mos6502(machine, self)
        self.cpu = make_cpu(self._processor)._replace(call=self._call)
        self._is_in_code = self._is_in_event = False

    def run(self, address: int, registers: Registers6502) -> None:
        with self._memory.away_from_basic(), self._turn(is_code=True):
            self._processor.run(address, registers)

    def _call(self, address: int, caller: Caller) -> int:
        with self._memory.away_from_basic(), self._turn(is_code=True):
            return self._processor.call(address, caller)

    @contextmanager
    def _turn(self, *, is_code: bool) -> Iterator[None]:
        """Hand the memory to machine code, or back to the rest of the machine, for a while."""
        was_code = self._is_in_code
        try:
            self._hand_over(is_code)
            yield
        finally:
            self._hand_over(was_code)

    def _hand_over(self, to_code: bool) -> None:
        if to_code != self._is_in_code:
            self._is_in_code = to_code
            self._memory.expose() if to_code else self._memory.heed()

    # What the processor calls

    def read_byte(self, address: int) -> int:
        return self._memory.hardware.read(address)

    def write_byte(self, address: int, value: int) -> None:
        if address in REGISTERS:
            self._memory.hardware.write(address, value)

    def enter(self, address: int, registers: Registers6502) -> int | None:
        vector = entry_points.VECTORED.get(address)
        if vector and (target := claimant(self.ram, vector)) is not None:
            return target
        if address == RESET:
            raise Quit
        call = entry_points.CALLS.get(vector or vector_of(address) or address)
        if call:
            with self._turn(is_code=False):
                call(self._machine, registers)
        elif not vector_of(address):
            raise needs_emulator(f"A jump into the ROM at &{address:04X}")
        return None

    def between(self, interrupts_off: bool) -> None:
        self._memory.heed()
        self._memory.expose()
        if not interrupts_off:
            self._raise_events()

    # Events

    def interrupt(self) -> None:
        """Machine.interrupt. BASIC takes no time on an unpaced virtual clock, so this lets some pass."""
        clock = self._machine.clock
        self._machine.attention |= clock.virtual  # It has no tick to ask.
        if self._is_in_code or self._is_in_event:
            return
        if clock.virtual and not clock.paced:
            clock.skip_to(clock.now() + _STATEMENT_TIME)
        self._raise_events()

    def _raise_events(self) -> None:
        if self._is_in_event:
            return
        self._is_in_event = True
        try:
            for _ in range(self._events.take_frames()):
                if (
                    handler := claimant(self.ram, Vector.EVNTV)
                ) is not None and VSYNC in self._events.enabled:
                    with releasing_on_error(self.ram, Vector.EVNTV):
                        self.run(handler, Registers6502(VSYNC, interrupts_off=True))
        finally:
            self._is_in_event = False
