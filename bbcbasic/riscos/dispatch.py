"""Finds the function for a SWI or a star command, and calls it."""

from importlib import import_module
from typing import TYPE_CHECKING

from bbcbasic.errors import BasicError, Halt
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.memory import ERROR_BLOCK, signed
from bbcbasic.riscos.shell.command_line import CommandLine
from bbcbasic.riscos.swi_names import SWI_NAMES, WRITE_I, X_BIT
from bbcbasic.riscos.tables import SWIS, Registers

if TYPE_CHECKING:
    from bbcbasic.machine.machine import Machine

# Importing these fills the tables.
for _module in (
    *("calls.arguments", "calls.characters", "calls.conversions", "calls.environment", "calls.heaps"),
    *("calls.help", "calls.keyboard", "calls.mouse", "calls.settings", "calls.sound", "calls.time"),
    *("calls.utilities", "calls.variables", "files.commands", "files.swis"),
    *("screen.calls", "screen.colours", "screen.variables"),
):
    import_module(f"bbcbasic.riscos.{_module}")

_WHY_LACKING = {
    "Wimp": "This program needs the RISC OS desktop, which bbcrun does not have.",
    "Toolbox": "This program needs the RISC OS desktop, which bbcrun does not have.",
    "Font": "bbcrun has the system font only.",
    "Socket": "Programs cannot reach the network.",
    "OS_SpriteOp": "bbcrun has no sprites.",
}


class Dispatcher:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self.oscli = CommandLine(machine).run

    def swi(self, number: int, registers: Registers) -> None:
        plain = number & 0xFF_FFFF & ~X_BIT
        r = registers.r
        registers.overflow = False
        try:
            if call := SWIS.get(plain):
                call(self._machine, registers)
            elif plain & ~0xFF == WRITE_I:
                self._machine.write(bytes((plain & 0xFF,)))
            else:
                raise _not_provided(plain)
        except BasicError as error:
            if not number & X_BIT or isinstance(error, Halt):
                raise
            memory = self._machine.memory
            memory.write_word(ERROR_BLOCK, error.number)
            memory.write(ERROR_BLOCK + 4, error.message.encode("latin-1", "replace")[:251] + b"\0")
            r[0] = ERROR_BLOCK
            registers.overflow = True
        if max(r) > 0x7FFF_FFFF or min(r) < -0x8000_0000:
            r[:10] = map(signed, r[:10])


def _not_provided(number: int) -> BasicError:
    if name := SWI_NAMES.get(number):
        return unsupported(f"SWI {name}", _WHY_LACKING.get(name) or _WHY_LACKING.get(name.split("_")[0], ""))
    return BasicError(0x1E6, f"SWI &{number:X} not known")
