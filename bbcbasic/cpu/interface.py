"""Cpu, which is all that BASIC knows of a processor and its assembler, and the nodes that one reads."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bbcbasic.machine.machine import Machine
from bbcbasic.program.tokens.scans import Text
from bbcbasic.syntax.nodes import Call, Expression, Faulty, node
from bbcbasic.syntax.reader import ParsedStatement


class Given(Enum):
    """An operand that the assembler supplies."""

    HERE = auto()
    """P%."""
    ERRORS_ON = auto()
    """Bit 1 of OPT."""


@node
class AddressIfKnown(NamedTuple):
    """An operand: the low 16 bits of a variable, or -1 if there is no such variable."""

    name: str


@node
class SwiNumber(NamedTuple):
    """An operand: a SWI's number, given that or its name."""

    swi: Expression


@node
class Encoding(NamedTuple):
    """A function to call as a statement is assembled. Its annotations give the operands' types.

    The outermost one gives an instruction's bytes, as Latin-1. Operands are evaluated in order.
    """

    function: Callable[..., int | str]
    operands: tuple["Encoding | Expression | Given | AddressIfKnown | SwiNumber | int", ...]


@node
class Directive(NamedTuple):
    """OPT, ALIGN, EQUB, EQUW, EQUD, EQUS, DCB, or the closing bracket."""

    name: str
    value: Expression | None = None


@node
class Assembly(NamedTuple):
    """One statement between [ and ]."""

    label: Expression | None
    action: Encoding | Directive | Call | Faulty | None


class Caller(NamedTuple):
    """What CALL and USR hand to machine code."""

    integer: Callable[[str], int]
    """Reads a resident integer, such as "A%"."""
    page: int
    stack: int
    """All below it is free. The addresses and types of CALL's parameters start here, the last first."""
    parameter_count: int


class Cpu(NamedTuple):
    """One machine's processor, and the assembler for it."""

    call: Callable[[int, Caller], int]
    """Runs the routine at an address, and gives USR's result."""
    read_statement: Callable[[Text, int], ParsedStatement[Assembly]]
    alignment: int
    """An instruction starts at a multiple of this."""
    listing: Callable[[int, bytes, str], list[str]]
    """The lines that OPT 1 shows for an address, the code stored there, and its source."""
    hint: Callable[[bytes, int, int], str]
    """The likely cause of an error, from the tokenised line, the offset in it, and the error's number."""
    compare: Callable[[int, Sequence[int]], bool] | None = None
    """For an OS that sorts: runs a routine with these registers, and says whether its flags mean "less"."""


def cpu_of(machine: Machine) -> Cpu:
    cpu: Cpu = machine.part(machine.model.cpu)
    return cpu
