"""CALL and USR."""

from bbcbasic.cpu.interface import Caller, cpu_of
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.models import BBC_MICRO
from bbcbasic.native import Wide
from bbcbasic.runtime.bbc_parameters import BbcParameterBlock
from bbcbasic.runtime.call_parameters import ParameterBlock
from bbcbasic.runtime.storage.arrays import Arrays
from bbcbasic.runtime.storage.variables import Variables
from bbcbasic.runtime.storage.workspace import Workspace
from bbcbasic.runtime.system import ENTRY_POINTS, System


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
        is_bbc = self._machine.model is BBC_MICRO
        if address in ENTRY_POINTS and not is_bbc:
            return self._system.call_entry_point(address, *(variables[f"{letter}%"] for letter in "AXY"))
        if self._running:
            raise unsupported("*Run from machine code")
        workspace = self._workspace
        make_block = BbcParameterBlock if is_bbc else ParameterBlock
        block = (
            make_block(self._machine.memory, workspace, variables, self._arrays, parameters)
            if parameters
            else None
        )
        stack = block.address if block else workspace.himem
        caller = Caller(variables.__getitem__, workspace.page, stack, len(parameters))
        self._running = True
        try:
            return cpu_of(self._machine).call(address, caller)
        finally:
            self._running = False
            if block:
                block.copy_back()
