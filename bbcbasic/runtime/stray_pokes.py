"""Notices a BBC Micro's program running on an Archimedes, where its pokes would silently show nothing."""

from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import APPLICATION_BASE, ENVIRONMENT, RESULT_TEXT
from bbcbasic.runtime.storage.workspace import Workspace

_SCREEN = range(0x3000, ENVIRONMENT), range(RESULT_TEXT + 0x100, APPLICATION_BASE)
_REGISTERS = range(0xFE00, 0xFE80)
_ROUND_REGISTERS = range(0xFC00, _REGISTERS.start), range(_REGISTERS.stop, 0x10000)
_ZEROS = memoryview(bytes(APPLICATION_BASE))


class StrayPokes:
    """It looks now and then at memory that nothing else uses, so that pokes themselves cost no more."""

    def __init__(self, machine: Machine, workspace: Workspace) -> None:
        self._machine, self._workspace = machine, workspace
        self._has_told = False

    def look(self) -> None:
        if not self._has_told and (place := self._place_poked()):
            self._has_told = True
            self._machine.host.notice(
                f"this program writes where a BBC Micro has its {place}; if it is for one, use --machine=bbc"
            )

    def _place_poked(self) -> str:
        if any(map(self._is_used, _SCREEN)):
            return "screen"
        is_free = self._workspace.end <= _REGISTERS.start and self._workspace.himem > _ROUND_REGISTERS[1].stop
        if is_free and self._is_used(_REGISTERS) and not any(map(self._is_used, _ROUND_REGISTERS)):
            return "registers"
        return ""

    def _is_used(self, addresses: range) -> bool:
        return not self._machine.memory.ram.startswith(_ZEROS[: len(addresses)], addresses.start)
