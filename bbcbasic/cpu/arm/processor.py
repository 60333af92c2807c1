"""An ARM2 in user mode, joined to the machine's memory and SWIs."""

from collections.abc import Sequence
from typing import Any

from bbcbasic.cpu.arm import faults, shifter
from bbcbasic.cpu.arm.bus import WORDS, Bus, CodeChanged
from bbcbasic.cpu.arm.cache import Cache
from bbcbasic.cpu.arm.encoding import WORD
from bbcbasic.cpu.arm.state import ADDRESS_BITS, C, N, V, Z
from bbcbasic.cpu.arm.translator import TICKS_BETWEEN_PAUSES, SourceWriter
from bbcbasic.cpu.interface import Caller
from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import LARGEST_MEMORY
from bbcbasic.values.integers import wrap

_TICKS_A_MICROSECOND = 8
# R8 and R11 point at BASIC's workspace and its string buffer. Here they are only memory that may be touched.
_WORKSPACE, _STRING_BUFFER = 0x8700, 0x8100
_X = 0x20000
_OS_WRITE_S = 0x01
_SWI_NUMBER_REGISTERS = {0x6F: 10, 0x71: 12}  # OS_CallASWI and OS_CallASWIR12


class Arm2:
    def __init__(self, machine: Machine) -> None:
        self.ticks = 0
        """Time that paced code has used and not yet spent."""
        self._machine = machine
        memory = machine.memory
        self._names: dict[str, Any] = {}
        self._cache = Cache(memory.ram, SourceWriter(memory.size, paced=machine.clock.paced), self._names)
        self._bus = bus = Bus(memory, self._cache.forget)
        self._names.update(
            {f"pack{count}": layout.pack_into for count, layout in enumerate(WORDS)},
            **{f"unpack{count}": layout.unpack_from for count, layout in enumerate(WORDS)},
            written_page=bus.written.get,
            load_byte=bus.load_byte,
            load_word=bus.load_word,
            load_words=bus.load_words,
            store_byte=bus.store_byte,
            store_words=bus.store_words,
            shift=shifter.shift,
            undefined=faults.undefined_instruction,
            machine=machine,
            meter=self,
        )

    def call(self, address: int, caller: Caller) -> int:
        registers = [caller.integer(f"{letter}%") for letter in "ABCDEFGH"]
        registers += (
            _WORKSPACE,
            caller.stack,
            caller.parameter_count,
            _STRING_BUFFER,
            caller.page,
            caller.stack,
        )
        try:
            return self.run(address, registers)
        except BasicError as error:
            if error.number < 0 and faults.is_for_a_bbc_micro(address, self._machine.memory):
                error.hint = "This looks like a call to a BBC Micro's 6502 code: try --machine=bbc."
            raise

    def run(self, address: int, registers: Sequence[int]) -> int:
        """Run a routine, given R0 to R13, and give its R0. With V set on return, that points at an error."""
        state = self._enter(address, registers)
        if state[V]:
            memory = self._machine.memory
            raise BasicError(
                memory.read_word(state[0]),
                memory.read_string_start(state[0] + 4, 255, b"\0"),
                hint="The machine code returned with the V flag set, so R0 was taken to point at an error.",
            )
        return wrap(state[0])

    def compare(self, address: int, registers: Sequence[int]) -> bool:
        """Run a routine as `run` does, and say whether it ends with the flags for LT."""
        state = self._enter(address, registers)
        return state[N] >> 31 != state[V]

    def _enter(self, address: int, registers: Sequence[int]) -> list[int]:
        if address > ADDRESS_BITS and self._machine.memory.room(address):
            raise faults.out_of_reach(address)
        state = [*(value & WORD for value in registers), faults.RETURN_ADDRESS, 0, 1, 1, 0]
        self._memory_may_have_changed()
        try:
            self._run(address & ADDRESS_BITS, state)
        finally:
            self._bus.flush()
            if self._machine.keyboard.escape_pending:
                self._machine.attention = True
        return state

    def _run(self, pc: int, state: list[int]) -> None:
        machine, cache, regions = self._machine, self._cache, self._cache.regions
        while pc != faults.RETURN_ADDRESS:
            if machine.attention:
                self._attend()
            if pc < 0:
                self._spend()
                pc = self._swi(-pc, state)
                continue
            region = regions.get(pc)
            run = region.run if region is not None and region.checked == cache.era else cache.find(pc)
            try:
                pc = run(pc, state)
            except CodeChanged as change:
                pc = change.resume
            if self.ticks > TICKS_BETWEEN_PAUSES:
                self._spend()
        self._spend()

    def _spend(self) -> None:
        if ticks := self.ticks:
            self.ticks = 0
            self._machine.clock.spend(ticks / _TICKS_A_MICROSECOND)

    def _attend(self) -> None:
        machine = self._machine
        self._bus.flush()
        machine.check_in()
        if machine.keyboard.escape_pending:
            # Without a live host, nothing else would bring the code back here.
            machine.attention = not machine.host.live

    def _swi(self, address: int, state: list[int]) -> int:
        """Make the SWI at `address`, and give the address at which to go on."""
        machine = self._machine
        self._bus.flush()
        number = machine.memory.read_word(address) & 0xFFFFFF
        if number & ~_X in _SWI_NUMBER_REGISTERS:
            number = state[_SWI_NUMBER_REGISTERS[number & ~_X]] & 0xFFFFFF
        if number & ~_X == _OS_WRITE_S:
            text = machine.memory.read_string(address + 4, b"\0", LARGEST_MEMORY)
            machine.write(text.encode("latin-1"))
            state[V] = 0
            return address + 8 + len(text) & -4

        registers = Registers(
            [value - 0x1_0000_0000 if value > 0x7FFF_FFFF else value for value in state[:10]]
        )
        registers.negative, registers.zero, registers.carry = (
            state[N] > 0x7FFF_FFFF,
            not state[Z],
            state[C] > 0,
        )
        machine.swi(number, registers)
        state[:10] = [value & WORD for value in registers.r]
        state[N:] = registers.negative << 31, not registers.zero, registers.carry, registers.overflow
        self._memory_may_have_changed()
        return address + 4

    def _memory_may_have_changed(self) -> None:
        self._cache.era += 1
        self._names["watch_end"] = self._machine.memory.watch_end + 3 & -4
