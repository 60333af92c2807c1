"""A 2 MHz 6502, joined to a board's memory and operating system, and to the machine's clock."""

from bbcbasic.cpu.interface import Caller
from bbcbasic.cpu.mos6502.board import ROM, Board, Registers6502
from bbcbasic.cpu.mos6502.interpreter import loop
from bbcbasic.errors import Fault
from bbcbasic.machine.clock import PACES
from bbcbasic.machine.machine import Machine
from bbcbasic.values.integers import wrap

_CYCLES_A_MICROSECOND = 2
_SLICE = 2000  # cycles
_CALL_CYCLES = 100  # about the least that the operating system takes
_STACK = 0x100
_RETURN_ADDRESS = 0x8F2F  # in BASIC's ROM
_DEEPEST = 16


class Mos6502:
    def __init__(self, machine: Machine, board: Board) -> None:
        self._machine = machine
        self._board = board
        self._s = 0xFF
        self._cycles = 0
        """Used and not yet spent."""
        self._depth = 0

    def call(self, address: int, caller: Caller) -> int:
        """CALL and USR."""
        a, x, y, c = (caller.integer(name) & 0xFF for name in ("A%", "X%", "Y%", "C%"))
        registers = Registers6502(a, x, y, carry=bool(c & 1))
        self.run(address, registers)
        return wrap(registers.a | registers.x << 8 | registers.y << 16 | registers.status << 24)

    def run(self, address: int, registers: Registers6502) -> None:
        """Run a subroutine. The board may do so while another runs, for a vector or an event."""
        if self._depth == _DEEPEST:
            raise Fault.NO_ROOM("Machine code and the operating system are calling each other without end.")
        s = self._s
        self._depth += 1
        try:
            for byte in (_RETURN_ADDRESS - 1).to_bytes(2, "big"):
                self._board.ram[_STACK + self._s] = byte
                self._s = self._s - 1 & 0xFF
            self._run(address & 0xFFFF, registers)
        finally:
            self._s = s
            self._depth -= 1

    def _run(self, pc: int, registers: Registers6502) -> None:
        board = self._board
        while True:
            if pc < ROM:
                pc, self._s, cycles = loop()(board, registers, pc, self._s, _SLICE - self._cycles)
            else:
                target = board.enter(pc, registers)
                pc, cycles = self._pull_return_address() if target is None else target, _CALL_CYCLES
            self._cycles += cycles
            if self._cycles >= _SLICE or pc == _RETURN_ADDRESS:
                self._spend_cycles()
                self._machine.check_in()
                board.between(registers.interrupts_off)
                if pc == _RETURN_ADDRESS:
                    return

    def _pull_return_address(self) -> int:
        ram, s = self._board.ram, self._s
        self._s = s + 2 & 0xFF
        return (ram[_STACK + (s + 1 & 0xFF)] | ram[_STACK + self._s] << 8) + 1 & 0xFFFF

    def _spend_cycles(self) -> None:
        clock = self._machine.clock
        microseconds, self._cycles = divmod(self._cycles, _CYCLES_A_MICROSECOND)
        if clock.paced:
            clock.spend(microseconds / PACES["bbc"])
        elif clock.virtual:  # Code that waits for a frame reads no clock, so nothing else would move it.
            clock.skip_to(clock.now() + microseconds)
