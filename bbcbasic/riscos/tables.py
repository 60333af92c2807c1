"""The table that each module of calls fills."""

from collections.abc import Callable

from bbcbasic.machine.calls import Call, CallTable
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.swi_names import SWI_NUMBERS


class Table(CallTable[Machine]):
    """Results may be any integers: the kernel wraps them. An error is a raised BasicError, in either form."""

    def swi(self, *names: str) -> Callable[[Call[Machine]], Call[Machine]]:
        """Provide SWIs, by their names in swi_names.py."""
        return self._decorator(self.swis, [SWI_NUMBERS[name] for name in names])
