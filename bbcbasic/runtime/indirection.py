"""`$` and `|`, and references to whatever can be assigned to, for a FOR or a LOCAL to keep."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from bbcbasic.errors import Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.runtime.arrays import Array
from bbcbasic.values import reals, strings


def read_real(memory: Memory, address: int) -> float:
    return reals.unpack(memory.read(address, 5))


def write_real(memory: Memory, address: int, value: float) -> None:
    memory.write(address, reals.pack(value))


def read_string(memory: Memory, address: int) -> str:
    """With no carriage return in reach, the string is empty."""
    reach = address + strings.LONGEST + 1
    if 0 <= address < memory.size:
        reach = min(reach, memory.size)
    text, ended, _ = memory.read(address, reach - address).partition(b"\r")
    return text.decode("latin-1") if ended else ""


def write_string(memory: Memory, address: int, text: str) -> None:
    if 0 <= address < memory.map.application:
        raise Fault.STRING_ADDRESS_TOO_LOW()
    memory.write_string(address, text, b"\r")


class Reference(Protocol):
    """Two references to one place are equal."""

    def get(self) -> Any: ...

    def set(self, value: Any) -> None: ...


class ElementReference(NamedTuple):
    """A local array may have gone, or been made again smaller, by the time that this is used."""

    array: Array
    offset: int

    def get(self) -> Any:
        if self.offset >= len(self.array.items):
            self.array.check_dimensioned()
            raise Fault.SUBSCRIPT()
        return self.array.items[self.offset]

    def set(self, value: Any) -> None:
        if self.offset < len(self.array.items):
            self.array.items[self.offset] = value


class MemoryReference(NamedTuple):
    memory: Memory
    address: int
    read: Callable[[Memory, int], Any]
    write: Callable[[Memory, int, Any], None]

    def get(self) -> Any:
        return self.read(self.memory, self.address)

    def set(self, value: Any) -> None:
        self.write(self.memory, self.address, value)
