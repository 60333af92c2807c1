"""The assembler as it runs: OPT, storing at P% or O%, and the listing."""

from bbcbasic.cpu.interface import cpu_of
from bbcbasic.errors import Fault
from bbcbasic.machine.machine import Machine
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.runtime.printing import Printer
from bbcbasic.runtime.storage.variables import Variables
from bbcbasic.values import dynamic
from bbcbasic.values.integers import wrap

LIST, ERRORS, OFFSET, LIMIT = 1, 2, 4, 8


class Assembler:
    """A method that takes `source`, the statement's tokenised text, is the last act of that statement."""

    def __init__(self, machine: Machine, variables: Variables, printer: Printer) -> None:
        self._machine = machine
        self._variables = variables
        self._printer = printer
        self.close()

    def open(self) -> None:
        self.set_options(LIST | ERRORS)

    def close(self) -> None:
        self.set_options(ERRORS)
        self.is_open = False

    def set_options(self, options: int) -> None:
        self.is_open = True
        self.options = options
        self._variables.stand_in = None if options & ERRORS else self._variables.named("P%")

    def align(self) -> None:
        size = cpu_of(self._machine).alignment
        for counter in ("P%", "O%") if self.options & OFFSET else ("P%",):
            self._variables[counter] = wrap(self._variables[counter] + size - 1 & -size)

    def current_options(self) -> int:
        return self.options

    def errors_on(self) -> bool:
        return bool(self.options & ERRORS)

    def address_if_known(self, name: str) -> int:
        return dynamic.to_integer(self._variables[name]) & 0xFFFF if name in self._variables else -1

    # Storing

    def instruction(self, code: str, source: str) -> None:
        self.align()
        self.data(code, 0, source)

    def data(self, value: dynamic.Value, size: int, source: str) -> None:
        """A string whole, or the low `size` bytes of a number."""
        if isinstance(value, str):
            self._store(value.encode("latin-1"), source)
        else:
            self._store((dynamic.to_integer(value) & 0xFFFF_FFFF).to_bytes(4, "little")[:size], source)

    def no_code(self, source: str) -> None:
        self._store(b"", source)

    def _store(self, data: bytes, source: str) -> None:
        here = self._variables["P%"]
        if data:
            destination = "O%" if self.options & OFFSET else "P%"
            address = self._variables[destination]
            if self.options & LIMIT and address + len(data) > self._variables["L%"]:
                raise Fault.ASSEMBLER_LIMIT()
            self._machine.memory.write(address, data)
            self._variables[destination] = wrap(address + len(data))
            self._variables["P%"] = wrap(here + len(data))
        if self.options & LIST:
            for line in cpu_of(self._machine).listing(here, data, expand_tokens(source.encode("latin-1"))):
                self._printer.string(line)
                self._printer.newline()
