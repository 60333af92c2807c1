"""CALL and USR."""

from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.runtime.call_parameters import Parameter, ParameterBlock
from bbcbasic.runtime.system import ENTRY_POINTS, System
from bbcbasic.runtime.variables import Variables
from bbcbasic.runtime.workspace import Workspace

# R8 and R11 point at BASIC's workspace and its string buffer. Here they are only memory that may be touched.
_WORKSPACE, _STRING_BUFFER = 0x8700, 0x8100


class MachineCode:
    def __init__(self, machine: Machine, variables: Variables, workspace: Workspace, system: System) -> None:
        self._machine = machine
        self._workspace = workspace
        self._system = system
        self._inputs = [variables.named(f"{letter}%") for letter in "ABCDEFGH"]
        self._entry_point_inputs = [variables.named(f"{letter}%") for letter in "AXY"]
        self._running = False

    def call(self, address: int, *parameters: Parameter) -> int:
        """Gives USR's result."""
        if address in ENTRY_POINTS:
            return self._system.call_entry_point(address, *(each.get() for each in self._entry_point_inputs))
        if self._running:
            raise unsupported("*Run from machine code")
        workspace = self._workspace
        block = ParameterBlock(self._machine.memory, workspace, parameters) if parameters else None
        stack = block.address if block else workspace.himem
        registers = [variable.get() for variable in self._inputs]
        registers += _WORKSPACE, stack, len(parameters), _STRING_BUFFER, workspace.page, stack
        self._running = True
        try:
            return self._machine.processor.call(address, registers)
        finally:
            self._running = False
            if block:
                block.copy_back()
