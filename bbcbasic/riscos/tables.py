"""The tables of SWIs, OS_Bytes, OS_Words and star commands, and the decorators that fill them.

A module that uses these is listed in dispatch.py. Results may be any integers: the dispatcher wraps them.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from bbcbasic.riscos.swi_names import SWI_NUMBERS

if TYPE_CHECKING:
    from bbcbasic.machine.machine import Machine


class Registers:
    """What a SWI takes and returns: at least R0 to R9, as signed integers, and the flags."""

    __slots__ = ("carry", "negative", "overflow", "r", "zero")

    def __init__(self, values: Iterable[int] = ()) -> None:
        self.r = list(values)
        self.r += [0] * (10 - len(self.r))
        self.negative = self.zero = self.carry = self.overflow = False

    @property
    def flags(self) -> int:
        """NZCV in bits 3 to 0."""
        return self.negative << 3 | self.zero << 2 | self.carry << 1 | self.overflow


Call: TypeAlias = Callable[["Machine", Registers], None]
CommandAction: TypeAlias = Callable[["Machine", str], None]


class Command(NamedTuple):
    name: str
    syntax: str
    summary: str
    action: CommandAction


SWIS: dict[int, Call] = {}
OS_BYTES: dict[int, Call] = {}
OS_WORDS: dict[int, Call] = {}
COMMANDS: dict[str, Command] = {}


def _enter(table: dict[int, Call], numbers: Iterable[int]) -> Callable[[Call], Call]:
    def decorate(call: Call) -> Call:
        for number in numbers:
            assert number not in table, f"{call.__name__} takes the number of {table[number].__name__}"
            table[number] = call
        return call

    return decorate


def swi(*names: str) -> Callable[[Call], Call]:
    """Provide SWIs, by their names in swi_names.py. An error is a raised BasicError, in either form."""
    return _enter(SWIS, [SWI_NUMBERS[name] for name in names])


def os_byte(*numbers: int) -> Callable[[Call], Call]:
    """Provide OS_Byte and *FX calls. R0 is the number, and R1 and R2 are the parameters."""
    return _enter(OS_BYTES, numbers)


def os_word(*numbers: int) -> Callable[[Call], Call]:
    """Provide OS_Word calls. R0 is the number, and R1 is the block's address."""
    return _enter(OS_WORDS, numbers)


def command(name: str, syntax: str = "") -> Callable[[CommandAction], CommandAction]:
    """Provide a star command, which gets the text after its name. *Help shows its docstring's first line."""

    def decorate(action: CommandAction) -> CommandAction:
        summary = (action.__doc__ or "").partition("\n")[0]
        COMMANDS[name.upper()] = Command(name, syntax, summary, action)
        return action

    return decorate
