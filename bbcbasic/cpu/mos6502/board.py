"""What the processor needs of the computer round it."""

from dataclasses import dataclass
from typing import Protocol

ROM = 0x8000
"""There is no code from here up, only the operating system's entry points."""


@dataclass(slots=True)
class Registers6502:
    """What a routine is given, and what it gives back."""

    a: int = 0
    x: int = 0
    y: int = 0
    carry: bool = False
    zero: bool = False
    interrupts_off: bool = False
    decimal: bool = False
    overflow: bool = False
    negative: bool = False

    @property
    def status(self) -> int:
        """The flags, as PHP pushes them."""
        low = self.carry | self.zero << 1 | self.interrupts_off << 2 | self.decimal << 3
        return low | 0x30 | self.overflow << 6 | self.negative << 7


class Board(Protocol):
    """Memory and the operating system. The processor keeps the three arrays, so they change in place."""

    @property
    def ram(self) -> bytearray:
        """At least 64K. The stack and zero-page pointers are always taken straight from it."""

    @property
    def guarded_reads(self) -> bytearray:
        """A flag for each page, set if it must be read through `read_byte`."""

    @property
    def guarded_writes(self) -> bytearray:
        """A flag for each page, set if it must be written through `write_byte`."""

    def read_byte(self, address: int) -> int: ...

    def write_byte(self, address: int, value: int) -> None: ...

    def enter(self, address: int, registers: Registers6502) -> int | None:
        """Make the call at an address in ROM. Gives an address to jump to, or None to return."""

    def between(self, interrupts_off: bool) -> None:
        """Called every millisecond of the processor's time, and when a routine returns."""
