"""Where a running program lets Escape, the time limit and the window have their turn."""

from bbcbasic.machine.machine import Machine
from bbcbasic.native import in_python
from bbcbasic.runtime.storage.cells import FUEL, Cells


class Poller:
    """Only native code is given fuel, and it loses that as soon as the machine is seen to want attention."""

    def __init__(self, machine: Machine, cells: Cells) -> None:
        self._machine = machine
        self._cells = cells.integers

    def poll(self) -> None:
        if self._cells[FUEL] <= 0:
            self._attend()

    @in_python
    def _attend(self) -> None:
        if self._machine.attention:
            self._machine.attend()
