"""The kernel, which finds the function for a SWI or a star command in the machine's table, and calls it."""

import struct

from bbcbasic.errors import BasicError, Halt
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import ErrorInMemory, unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import ERROR_BLOCK
from bbcbasic.riscos.modules import SkippedModules
from bbcbasic.riscos.shell.command_line import CommandLine
from bbcbasic.riscos.shell.gstrans import read_angled
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.swi_names import CHUNKS, SWI_NAMES, WRITE_I, X_BIT
from bbcbasic.values.integers import wrap

_WHY_LACKING = {
    "Wimp": "This program needs the RISC OS desktop, which bbcrun does not have.",
    "Toolbox": "This program needs the RISC OS desktop, which bbcrun does not have.",
    "Font": "bbcrun has the system font only.",
    "SharedCLibrary": "This is a compiled C program, and needs a library that bbcrun does not have.",
    "Socket": "Programs cannot reach the network.",
}
# The modules that are here, and whose every SWI is named, by their SWIs' prefix.
_MODULE_TITLES = {name: name for name in ("ColourTrans", "Draw", "Hourglass", "MessageTrans")}

_pack_registers = struct.Struct("10i").pack


class Kernel:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._command_line = CommandLine(machine)

    def oscli(self, command: str) -> None:
        self._command_line.run(command)

    def variable(self, name: str) -> str | None:
        return read_angled(name, self._machine.part(SystemVariables).get)

    def swi(self, number: int, registers: Registers) -> None:
        plain = number & 0xFF_FFFF & ~X_BIT
        r = registers.r
        registers.overflow = False
        try:
            if call := self._machine.calls.swis.get(plain):
                call(self._machine, registers)
            elif plain & ~0xFF == WRITE_I:
                self._machine.write(bytes((plain & 0xFF,)))
            else:
                raise _not_provided(self._machine, plain)
        except BasicError as error:
            if not number & X_BIT or isinstance(error, Halt):
                raise
            memory = self._machine.memory
            memory.write_word(ERROR_BLOCK, error.number)
            memory.write(ERROR_BLOCK + 4, error.message.encode("latin-1", "replace")[:251] + b"\0")
            r[0] = error.address if isinstance(error, ErrorInMemory) else ERROR_BLOCK
            registers.overflow = True
        try:
            _pack_registers(*r[:10])  # The quickest way to see that they all fit.
        except struct.error:
            r[:10] = map(wrap, r[:10])


def _not_provided(machine: Machine, number: int) -> BasicError:
    if name := machine.part(SkippedModules).swi_name(number):
        return unsupported(f"SWI {name}", "It belongs to a module, and bbcrun cannot run a module's code.")
    if name := SWI_NAMES.get(number):
        return unsupported(f"SWI {name}", _WHY_LACKING.get(name.split("_")[0], ""))
    if module := _MODULE_TITLES.get(CHUNKS.get(number & ~63, "")):
        return BasicError(0x110, f"SWI value out of range for module {module}")
    return BasicError(0x1E6, f"SWI &{number:X} not known")
