"""Model, which says what kind of computer a Machine is, and the interfaces of the parts that it names."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol

from bbcbasic.machine.calls import CallTable, M, Registers
from bbcbasic.machine.memory import MemoryMap


class OperatingSystem(Protocol):
    def swi(self, number: int, registers: Registers) -> None: ...

    def oscli(self, command: str) -> None: ...

    def variable(self, name: str) -> str | None:
        """A system variable's text, if there is one."""


class Processor(Protocol):
    def call(self, address: int, registers: Sequence[int]) -> int:
        """Run a routine, and give USR's result."""


class Model(NamedTuple, Generic[M]):
    """Each function is called when its part is first needed, so it can import that part late."""

    memory_map: MemoryMap
    start_mode: int
    os_version: int
    """What INKEY(-256) gives."""
    calls: Callable[[], CallTable[M]]
    os: Callable[[M], OperatingSystem]
    processor: Callable[[M], Processor]
