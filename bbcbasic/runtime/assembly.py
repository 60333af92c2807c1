"""The assembler as it runs: OPT, storing at P% or O%, and the listing."""

import re

from bbcbasic.cpu.arm import encoding
from bbcbasic.errors import Fault
from bbcbasic.machine.machine import Machine
from bbcbasic.native import Wide
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.riscos.swi_names import swi_number
from bbcbasic.runtime.printing import Printer
from bbcbasic.runtime.storage.variables import Variables
from bbcbasic.values import dynamic
from bbcbasic.values.integers import wrap

LIST, ERRORS, OFFSET, LIMIT = 1, 2, 4, 8

_LABEL_WIDTH = 10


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
        self._errors_on = bool(options & ERRORS)
        self._variables.stand_in = None if self._errors_on else self._variables.named("P%")

    def align(self) -> None:
        for counter in ("P%", "O%") if self.options & OFFSET else ("P%",):
            self._variables[counter] = wrap(self._variables[counter] + 3 & ~3)

    def current_options(self) -> int:
        return self.options

    # The fields that depend on P% or OPT

    def immediate(self, value: int) -> Wide:
        return encoding.immediate(value, self._errors_on)

    def offset(self, distance: int) -> Wide:
        return encoding.offset(distance, self._errors_on)

    def relative_transfer(self, target: int) -> Wide:
        return encoding.relative_transfer(target, self._variables["P%"], self._errors_on)

    def relative_address(self, target: int) -> Wide:
        return encoding.relative_address(target, self._variables["P%"], self._errors_on)

    def branch(self, target: int) -> Wide:
        return encoding.branch(target, self._variables["P%"])

    def swi(self, name: dynamic.Value) -> Wide:
        return (swi_number(name) if isinstance(name, str) else dynamic.to_integer(name)) & 0xFFFFFF

    # Storing

    def instruction(self, word: Wide, source: str) -> None:
        self.align()
        self.data(wrap(word), 4, source)

    def data(self, value: dynamic.Value, size: int, source: str) -> None:
        """A string whole, or the low `size` bytes of a number."""
        if isinstance(value, str):
            self._store(value.encode("latin-1"), source)
        else:
            self._store((dynamic.to_integer(value) & encoding.WORD).to_bytes(4, "little")[:size], source)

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
            stored = data[::-1].hex().upper() if len(data) <= 4 else ""
            text = _in_columns(expand_tokens(source.encode("latin-1")))
            self._printer.string(f"{here & encoding.WORD:08X} {stored:8} {text}")
            self._printer.newline()


def _in_columns(source: str) -> str:
    """A label has its own column only if not even a space comes before it."""
    label = re.match(r"(\.[^ ;\\]*)?", source)
    assert label
    return source and f"{label[0]:{_LABEL_WIDTH - 1}} {source[label.end() :].lstrip(' ')}"
