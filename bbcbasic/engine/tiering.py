"""Decides when to make native code, by one rule: once the warm blocks have run cold for as long as it would
take to compile them all, they are compiled together. So compiling takes about as long as the run before it.
"""

from collections.abc import Callable

from bbcbasic.compiler.backends import Backend, NoEngine
from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Block, Step
from bbcbasic.native import Label
from bbcbasic.runtime.state import State
from bbcbasic.runtime.storage.arrays import COUNT

HOT_AFTER = 25
"""About the number of cold runs that take as long as compiling one block."""

# Other costs, in blocks.
_EACH_BATCH = 12
_FIRST_BATCH = 50
_LARGEST_BATCH = 2000
"""Escape and the window wait while a batch is compiled."""
_WARM_AFTER = 1 / 10

_MATHS = {op.ACS, op.ASN, op.ATN, op.COS, op.EXP, op.LN, op.LOG, op.POWER, op.SIN, op.TAN}
_RUNS_A_MATHS_FUNCTION = 6


def describe_engine() -> str:
    """What runs hot code here."""
    from bbcbasic.compiler.backends.wasm.backend import check_engine

    try:
        return f"native code, by {check_engine()}"
    except NoEngine as problem:
        return f"Python alone ({problem})"


class ColdBlock:
    __slots__ = ("block", "code", "is_counted", "is_warm", "runs", "statement", "weight")

    def __init__(self, block: Block, code: Callable[[], Label], statement: list[Block]) -> None:
        self.block = block
        self.code = code
        self.statement = statement
        """All the blocks that were lowered with it."""
        self.runs = 0
        self.weight = 1
        """How many runs each one counts for."""
        self.is_warm = False
        self.is_counted = True


class Tiering:
    """With `hot_after` None nothing is made native, and with 0 everything is, at first sight."""

    def __init__(self, state: State, hot_after: int | None) -> None:
        self._state = state
        self._cells = state.cells.integers
        self._hot_after = hot_after
        self._backend: Backend | None = None
        self.native: dict[Label, Callable[[], Label]] = {}
        self._warm: list[ColdBlock] = []
        self._runs = 0

    def drop_code(self) -> None:
        if self.native and self._backend:
            self._backend.discard()
        self.native.clear()
        self._warm.clear()
        self._runs = 0

    def count_run(self, cold: ColdBlock) -> bool:
        """Gives whether new native code has been made."""
        if self._hot_after is None:
            cold.is_counted = False
            return False
        runs = cold.weight
        for variable in cold.block.arrays:
            runs += self._cells[self._cells[variable] + COUNT] >> 1
        if not cold.is_warm:
            cold.runs += runs
            if cold.runs < self._hot_after * _WARM_AFTER:
                return False
            cold.is_warm = True
            steps = (step for step in cold.block.code if isinstance(step, Step))
            cold.weight += _RUNS_A_MATHS_FUNCTION * sum(step.operation in _MATHS for step in steps)
            self._warm.append(cold)
        self._runs += runs
        if self._runs < self._hot_after * (len(self._warm) + (_EACH_BATCH if self.native else _FIRST_BATCH)):
            return False
        self._compile()
        return True

    def _compile(self) -> None:
        from bbcbasic.compiler.backends.wasm.backend import WasmBackend

        warm, self._warm = self._warm[:_LARGEST_BATCH], self._warm[_LARGEST_BATCH:]
        self._runs = self._runs * len(self._warm) // (len(warm) + len(self._warm))
        for cold in warm:
            cold.is_counted = False
        self._backend = self._backend or WasmBackend(self._state)
        try:
            self.native |= self._backend.compile([cold.block for cold in warm])
        except NoEngine:
            self._hot_after = None

    def close(self) -> None:
        if self._backend:
            self._backend.close()
