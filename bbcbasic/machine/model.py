"""Model, which says what kind of computer a Machine is, and the interface of its operating system."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol

from bbcbasic.machine.calls import CallTable, M, Registers
from bbcbasic.machine.memory import Memory, MemoryMap
from vdu import Hooks, Vdu


class OperatingSystem(Protocol):
    def swi(self, number: int, registers: Registers) -> None: ...

    def oscli(self, command: str) -> None: ...

    def variable(self, name: str) -> str | None:
        """A system variable's text, if there is one."""


class Model(NamedTuple, Generic[M]):
    """Each function is called when its part is first needed, so it can import that part late."""

    name: str
    """As --machine has it."""
    memory_map: MemoryMap
    screen_and_memory: Callable[[M, Hooks, memoryview, int], tuple[Vdu, Memory]]
    """Makes them, given the VDU's hooks and buffer, and the size of BASIC's memory."""
    pace: str
    """The usual one, where someone is watching."""
    has_caps_lock: bool
    start_mode: int
    os_version: int
    """What INKEY(-256) gives."""
    calls: Callable[[], CallTable[M]]
    os: Callable[[M], OperatingSystem]
    cpu: Callable[[M], Any]
    """Makes a Cpu, which knows BASIC's syntax and so cannot be named here. See cpu.interface.cpu_of."""
