"""Call tables: an operating system's SWIs, OS_Bytes, OS_Words and star commands."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeAlias, TypeVar

M = TypeVar("M")
"""Machine, which holds these tables and so cannot be named here."""
_Key = TypeVar("_Key")
_Entry = TypeVar("_Entry")


_ZEROS = [0] * 10


class Registers:
    """What a SWI takes and returns: at least R0 to R9, as signed integers, and the flags."""

    negative = zero = carry = overflow = False

    def __init__(self, values: Iterable[int] = ()) -> None:
        self.r = r = [*values]
        r += _ZEROS[len(r) :]

    @property
    def flags(self) -> int:
        """NZCV in bits 3 to 0."""
        return self.negative << 3 | self.zero << 2 | self.carry << 1 | self.overflow


Call: TypeAlias = Callable[[M, Registers], None]
CommandAction: TypeAlias = Callable[[M, str], None]


class StarCommand(NamedTuple, Generic[M]):
    name: str
    syntax: str
    summary: str
    action: CommandAction[M]


class CallTable(Generic[M]):
    """The calls of all its `parts`, and those that its decorators add. None may be defined twice."""

    def __init__(self, *parts: "CallTable[M]") -> None:
        self.swis: dict[int, Call[M]] = {}
        self.os_bytes: dict[int, Call[M]] = {}
        self.os_words: dict[int, Call[M]] = {}
        self.commands: dict[str, StarCommand[M]] = {}
        for part in parts:
            _enter(self.swis, part.swis)
            _enter(self.os_bytes, part.os_bytes)
            _enter(self.os_words, part.os_words)
            _enter(self.commands, part.commands)

    def inherit(self, other: "CallTable[M]") -> None:
        """Take each of another table's calls that this one lacks."""
        self.swis = other.swis | self.swis
        self.os_bytes = other.os_bytes | self.os_bytes
        self.os_words = other.os_words | self.os_words
        self.commands = other.commands | self.commands

    def os_byte(self, *numbers: int) -> Callable[[Call[M]], Call[M]]:
        """Provide OS_Byte and *FX calls. R0 is the number, and R1 and R2 are the parameters."""
        return self._decorator(self.os_bytes, numbers)

    def os_word(self, *numbers: int) -> Callable[[Call[M]], Call[M]]:
        """Provide OS_Word calls. R0 is the number, and R1 is the block's address."""
        return self._decorator(self.os_words, numbers)

    def command(self, name: str, syntax: str = "") -> Callable[[CommandAction[M]], CommandAction[M]]:
        """Provide a star command, which gets the text after its name. *Help shows its docstring's start."""

        def decorate(action: CommandAction[M]) -> CommandAction[M]:
            summary = (action.__doc__ or "").partition("\n")[0]
            _enter(self.commands, {name.upper(): StarCommand(name, syntax, summary, action)})
            return action

        return decorate

    @staticmethod
    def _decorator(calls: dict[int, Call[M]], numbers: Iterable[int]) -> Callable[[Call[M]], Call[M]]:
        def decorate(call: Call[M]) -> Call[M]:
            _enter(calls, dict.fromkeys(numbers, call))
            return call

        return decorate


def _enter(table: dict[_Key, _Entry], entries: dict[_Key, _Entry]) -> None:
    for key, entry in entries.items():
        if key in table:
            raise ValueError(f"{key} is defined twice: by {table[key]} and by {entry}")
        table[key] = entry
