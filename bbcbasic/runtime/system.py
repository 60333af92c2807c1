"""SYS, and CALL and USR at the BBC Micro's entry points."""

from collections.abc import Callable, Sequence

from bbcbasic.errors import Fault
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import SYS_STRINGS
from bbcbasic.models import BBC_MICRO
from bbcbasic.riscos.swi_names import swi_number
from bbcbasic.runtime.storage.cells import SYS_RESULTS, Cells
from bbcbasic.values import dynamic
from bbcbasic.values.dynamic import Value
from bbcbasic.values.integers import wrap

SYS_REGISTERS = 10

OSFIND, OSGBPB, OSBPUT, OSBGET, OSARGS, OSFILE = 0xFFCE, 0xFFD1, 0xFFD4, 0xFFD7, 0xFFDA, 0xFFDD
OSRDCH, OSASCI, OSNEWL, OSWRCH, OSWORD, OSBYTE, OSCLI = 0xFFE0, 0xFFE3, 0xFFE7, 0xFFEE, 0xFFF1, 0xFFF4, 0xFFF7

ENTRY_POINTS = {
    OSFIND: "OS_Find",
    OSGBPB: "OS_GBPB",
    OSBPUT: "OS_BPut",
    OSBGET: "OS_BGet",
    OSARGS: "OS_Args",
    OSFILE: "OS_File",
    OSRDCH: "OS_ReadC",
    OSASCI: "OS_WriteC",
    OSNEWL: "OS_NewLine",
    OSWRCH: "OS_WriteC",
    OSWORD: "OS_Word",
    OSBYTE: "OS_Byte",
    OSCLI: "OS_CLI",
}
"""CALL and USR at these addresses run no code, but make a SWI."""


def _number_of(machine: Machine, swi: Value) -> int:
    return swi_number(swi, machine.module_swis) if isinstance(swi, str) else dynamic.to_integer(swi)


def call_swi(machine: Machine, swi: Value, arguments: Sequence[Value]) -> Registers:
    """Make a call as SYS does: by its name or number, with copies of any strings."""
    if not isinstance(swi, int):
        swi = _number_of(machine, swi)
    if len(arguments) > SYS_REGISTERS:
        raise Fault.TOO_MANY_SYS_INPUTS()
    registers = Registers()
    for index, argument in enumerate(arguments):
        if isinstance(argument, int):
            registers.r[index] = argument
        elif isinstance(argument, str):
            registers.r[index] = SYS_STRINGS + 256 * index
            machine.memory.write_string(registers.r[index], argument)
        else:
            registers.r[index] = dynamic.to_integer(argument)
    machine.swi(swi, registers)
    return registers


class System:
    def __init__(self, machine: Machine, cells: Cells) -> None:
        self._machine = machine
        self._cells = cells.integers

    def caller(self, outputs: Sequence[int], *, with_flags: bool, as_they_are: bool) -> Callable[..., None]:
        """The function for one SYS, which leaves the registers wanted, and then the flags, in SYS_RESULTS.

        With `as_they_are`, the SWI and its arguments are known to be integers, and not too many.
        """
        machine, cells = self._machine, self._cells

        def sys(swi: Value, *arguments: Value) -> None:
            if machine.model is BBC_MICRO:
                raise unsupported("On a BBC Micro, SYS", "It belongs to RISC OS. Try --machine=archimedes.")
            if as_they_are:
                machine.swi(swi, registers := Registers(arguments))  # type: ignore[arg-type]
            else:
                registers = call_swi(machine, swi, arguments)
            for index in outputs:
                cells[SYS_RESULTS.start + index] = registers.r[index]
            if with_flags:
                cells[SYS_RESULTS[SYS_REGISTERS]] = registers.flags

        return sys

    def swi_number(self, swi: Value) -> int:
        return _number_of(self._machine, swi)

    def string_at(self, address: int) -> str:
        """A string result after TO. One with no end in reach is empty."""
        text = self._machine.memory.read_string_start(address, 256, b"\0\n\r")
        return text if len(text) < 256 else ""

    def call_entry_point(self, address: int, a: int, x: int, y: int) -> int:
        """CALL or USR at one of ENTRY_POINTS, with A%, X% and Y%. Gives USR's result."""
        memory = self._machine.memory
        block = x if x & 0xFFFF_FFFF >= 256 else wrap(x | y << 8)
        inputs = [a, x, y]
        if address == OSCLI:
            inputs[0] = block
        elif address in (OSWORD, OSFIND):
            inputs[1] = y if address == OSFIND and a == 0 else block
        elif address in (OSBGET, OSBPUT, OSARGS):
            inputs[1] = y
        elif address == OSGBPB:
            inputs[1:] = memory.read_byte(block), *(memory.read_word(block + n) for n in (1, 5, 9))
        elif address == OSFILE:
            name = memory.read_word(block) & 0xFFFF
            inputs[1:] = name, *(memory.read_word(block + n) for n in (2, 6, 10, 14))
        elif address == OSASCI and a & 0xFF == 13:
            self._machine.write(b"\n")

        registers = call_swi(self._machine, ENTRY_POINTS[address], inputs)
        r = registers.r
        if address in (OSGBPB, OSFILE):
            first = block + (1 if address == OSGBPB else 2)
            for index, value in enumerate(r[2 : len(inputs)]):
                memory.write_word(first + 4 * index, value)
        return r[0] & 0xFF | (r[1] & 0xFF) << 8 | (r[2] & 0xFF) << 16 | registers.carry << 24
