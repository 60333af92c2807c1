"""PRINT's items, and the two things that they share: COUNT and WIDTH."""

from bbcbasic.machine.machine import Machine
from bbcbasic.values import dynamic, numerals

_NEWLINE = b"\n\r"


class Printer:
    """Whether a number is padded or in hex is plain from a PRINT's punctuation, so the compiler decides."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.count = 0
        """COUNT: bytes printed since BASIC last began a line."""
        self.width = 0
        """WIDTH: the longest line, or 0 for no limit."""

    def string(self, text: str) -> None:
        data = text.encode("latin-1")
        while 0 < self.width < self.count + len(data) and data:
            room = max(self.width - self.count, 0)
            self._machine.write(data[:room] + _NEWLINE)
            self.count = 0
            data = data[room:]
        self.count += len(data)
        self._machine.write(data)

    def value(self, value: dynamic.Value, at_percent: int, field: int, in_hex: bool) -> None:
        """An item of any type. A number is padded to the low byte of `field`."""
        if isinstance(value, str):
            self.string(value)
        elif in_hex:
            self.string(numerals.hex_(dynamic.to_integer(value)).rjust(field & 0xFF))
        else:
            self.string(numerals.format_number(value, at_percent).rjust(field & 0xFF))

    def newline(self) -> None:
        self.count = 0
        self._machine.write(_NEWLINE)

    def comma(self, at_percent: int) -> None:
        """Move on to the start of a field."""
        if field := at_percent & 0xFF:
            self.spc(-self.count % field)

    def spc(self, count: int) -> None:
        if count > 0:
            self.string(" " * (count & 0xFF))

    def tab(self, column: int) -> None:
        if 0 <= column < self.count:
            self.newline()
        self.spc(column - self.count)

    def tab_to(self, x: int, y: int) -> None:
        """TAB(x,y), which leaves COUNT alone."""
        self._machine.write(bytes((31, x & 0xFF, y & 0xFF)))

    def report(self, message: str) -> None:
        self.newline()
        self.string(message)
