"""CALL and USR."""

from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.native import Wide
from bbcbasic.runtime.call_parameters import ParameterBlock
from bbcbasic.runtime.storage.arrays import Arrays
from bbcbasic.runtime.storage.variables import Variables
from bbcbasic.runtime.storage.workspace import Workspace
from bbcbasic.runtime.system import ENTRY_POINTS, System

# R8 and R11 point at BASIC's workspace and its string buffer. Here they are only memory that may be touched.
_WORKSPACE, _STRING_BUFFER = 0x8700, 0x8100


class MachineCode:
    def __init__(
        self, machine: Machine, variables: Variables, arrays: Arrays, workspace: Workspace, system: System
    ) -> None:
        self._machine = machine
        self._workspace = workspace
        self._system = system
        self._variables = variables
        self._arrays = arrays
        self._running = False

    def call(self, address: int, *parameters: Wide) -> int:
        """The parameters are references. Gives USR's result."""
        variables = self._variables
        if address in ENTRY_POINTS:
            return self._system.call_entry_point(address, *(variables[f"{letter}%"] for letter in "AXY"))
        if self._running:
            raise unsupported("*Run from machine code")
        workspace = self._workspace
        block = (
            ParameterBlock(self._machine.memory, workspace, variables, self._arrays, parameters)
            if parameters
            else None
        )
        stack = block.address if block else workspace.himem
        registers = [variables[f"{letter}%"] for letter in "ABCDEFGH"]
        registers += _WORKSPACE, stack, len(parameters), _STRING_BUFFER, workspace.page, stack
        self._running = True
        try:
            return self._machine.processor.call(address, registers)
        finally:
            self._running = False
            if block:
                block.copy_back()
