"""SYS, ADVAL, TIME$, and CALL and USR at the BBC Micro's entry points."""

from collections.abc import Sequence

from bbcbasic.errors import Fault
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import SYS_STRINGS
from bbcbasic.riscos.swi_names import swi_number
from bbcbasic.values import reals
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


class System:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def call(self, swi: int | str, arguments: Sequence[int | str | None]) -> Registers:
        """The results are `.r[n]` and `.flags`."""
        machine = self._machine
        number = swi_number(swi) if isinstance(swi, str) else swi
        if len(arguments) > SYS_REGISTERS:
            raise Fault.TOO_MANY_SYS_INPUTS()
        registers = Registers()
        for index, argument in enumerate(arguments):
            if isinstance(argument, str):
                registers.r[index] = SYS_STRINGS + 256 * index
                machine.memory.write_string(registers.r[index], argument)
            elif argument:
                registers.r[index] = argument
        machine.swi(number, registers)
        return registers

    def sys(self, swi: int | float | str, *arguments: int | float | str | None) -> list[int]:
        """SYS itself, which takes reals too. Gives the registers, and then the flags."""
        inputs = [reals.to_integer(each) if isinstance(each, float) else each for each in arguments]
        registers = self.call(reals.to_integer(swi) if isinstance(swi, float) else swi, inputs)
        return [*registers.r, registers.flags]

    def string_at(self, address: int) -> str:
        """A string result after TO. One with no end in reach is empty."""
        text = self._machine.memory.read_string_start(address, 256, b"\0\n\r")
        return text if len(text) < 256 else ""

    def adval(self, n: int) -> int:
        r = self.call("OS_Byte", (128, n & 0xFF, n >> 8 & 0xFF)).r
        return r[1] & 0xFF | r[2] << 8

    def time_string(self) -> str:
        from bbcbasic.riscos.dates import TIME_STRING, format_date

        clock = self._machine.clock
        return format_date(clock.date + clock.zone, TIME_STRING)

    def set_time_string(self, text: str) -> None:
        from bbcbasic.riscos.dates import set_date

        set_date(self._machine.clock, text)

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

        registers = self.call(ENTRY_POINTS[address], inputs)
        r = registers.r
        if address in (OSGBPB, OSFILE):
            first = block + (1 if address == OSGBPB else 2)
            for index, value in enumerate(r[2 : len(inputs)]):
                memory.write_word(first + 4 * index, value)
        return r[0] & 0xFF | (r[1] & 0xFF) << 8 | (r[2] & 0xFF) << 16 | registers.carry << 24
