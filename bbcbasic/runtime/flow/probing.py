"""How the debugger and the profiler follow a run. With no probe, nothing of this is compiled."""

from typing import Protocol

from bbcbasic.errors import BasicError
from bbcbasic.values.dynamic import Value

INERT = frozenset({"REM", "DATA", "DEF", "ELSE", "block ELSE", "ENDIF", "WHEN", "OTHERWISE", "ENDCASE"})
"""The kinds of statement that control only passes through. No probe is told of them."""


class Probe(Protocol):
    takes_stop: bool
    """STOP is left to the probe, and raises no error."""

    def mark(self, address: int, kind: str) -> int:
        """A statement is being compiled. Gives the number by which `reach` will know it."""

    def reach(self, mark: int) -> None:
        """The statement is about to run. Those of a typed line are not reported."""

    def give(self, result: Value) -> None:
        """The innermost function is about to return this."""

    def end(self, error: BasicError | None) -> None:
        """A run or a typed line is over. After an untrapped error, the stack is as it was then."""
