"""The assembler as it runs: OPT, storing at P% or O%, and the listing."""

import re

from bbcbasic.cpu.arm import encoding
from bbcbasic.errors import Fault
from bbcbasic.machine.machine import Machine
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.riscos.swi_names import swi_number
from bbcbasic.runtime.printing import Printer
from bbcbasic.runtime.variables import Variables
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
        self._p, self._o, self._l = map(variables.named, ("P%", "O%", "L%"))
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
        self._variables.stand_in = None if self._errors_on else self._p

    def align(self) -> None:
        for counter in (self._p, self._o) if self.options & OFFSET else (self._p,):
            counter.set(wrap(counter.get() + 3 & ~3))

    # The fields that depend on P% or OPT

    def immediate(self, value: int) -> int:
        return encoding.immediate(value, self._errors_on)

    def offset(self, distance: int) -> int:
        return encoding.offset(distance, self._errors_on)

    def relative_transfer(self, target: int) -> int:
        return encoding.relative_transfer(target, self._p.get(), self._errors_on)

    def relative_address(self, target: int) -> int:
        return encoding.relative_address(target, self._p.get(), self._errors_on)

    def branch(self, target: int) -> int:
        return encoding.branch(target, self._p.get())

    def swi(self, name: dynamic.Value) -> int:
        return (swi_number(name) if isinstance(name, str) else dynamic.to_integer(name)) & 0xFFFFFF

    # Storing

    def instruction(self, word: int, source: bytes) -> None:
        self.align()
        self.data(word, 4, source)

    def data(self, value: dynamic.Value, size: int, source: bytes) -> None:
        """A string whole, or the low `size` bytes of a number."""
        if isinstance(value, str):
            self.store(value.encode("latin-1"), source)
        else:
            self.store((dynamic.to_integer(value) & encoding.WORD).to_bytes(4, "little")[:size], source)

    def store(self, data: bytes, source: bytes) -> None:
        here = self._p.get()
        if data:
            destination = self._o if self.options & OFFSET else self._p
            address = destination.get()
            if self.options & LIMIT and address + len(data) > self._l.get():
                raise Fault.ASSEMBLER_LIMIT()
            self._machine.memory.write(address, data)
            destination.set(address + len(data))
            self._p.set(wrap(here + len(data)))
        if self.options & LIST:
            stored = data[::-1].hex().upper() if len(data) <= 4 else ""
            self._printer.string(
                f"{here & encoding.WORD:08X} {stored:8} {_in_columns(expand_tokens(source))}"
            )
            self._printer.newline()


def _in_columns(source: str) -> str:
    """A label has its own column only if not even a space comes before it."""
    label = re.match(r"(\.[^ ;\\]*)?", source)
    assert label
    return source and f"{label[0]:{_LABEL_WIDTH - 1}} {source[label.end() :].lstrip(' ')}"
