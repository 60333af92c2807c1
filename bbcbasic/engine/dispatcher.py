"""Runs code from label to label, compiling it on first arrival and again when it is hot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from time import perf_counter

from bbcbasic.compiler.backends.cold import ColdBackend
from bbcbasic.compiler.ir.blocks import Block
from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.compiler.lowering.statements import lower
from bbcbasic.engine.reporting import MAIN_PROGRAM, describe
from bbcbasic.engine.tiering import ColdBlock, Tiering
from bbcbasic.errors import BasicError
from bbcbasic.keywords.library import Keywords
from bbcbasic.machine.machine import Machine
from bbcbasic.native import Label
from bbcbasic.runtime.state import State
from bbcbasic.runtime.storage.cells import FAULT_ADDRESS, FUEL, INNERMOST_CALL, STACK_LIMIT, STACK_TOP, TRAP
from bbcbasic.runtime.stored_program import TYPED_TEXT

_RETIRED_BETWEEN_SWEEPS = 2000
_HEADROOM = 1024
"""Cells of the stack's slack that code run aside may use, so that it works after `No room`."""


class Dispatcher:
    def __init__(
        self, machine: Machine, *, seed: int | None, crunched: bool, lowercase: bool, hot_after: int | None
    ) -> None:
        self._machine = machine
        self.state = State(
            machine, seed=seed, crunched=crunched, lowercase=lowercase, drop_code=self.drop_code
        )
        self.keywords = Keywords(self.state)
        self.error_address = 0
        self.is_aside = False
        self.bindings = Bindings(self.state, self.keywords)
        self._cold_tier = ColdBackend(self.state.cells)
        self.tiering = Tiering(self.state, hot_after)
        self._cold: dict[Label, ColdBlock] = {}
        self._retired: dict[Label, ColdBlock] = {}
        """What is left of statements that were in the middle of a call when their code was dropped."""
        self._next_sweep = _RETIRED_BETWEEN_SWEEPS

    def drop_code(self) -> None:
        """A statement that is running finishes as it was compiled."""
        labels = self.state.labels
        self._retired |= {label: cold for label, cold in self._cold.items() if labels.sources[label] is None}
        self._cold.clear()
        self.tiering.drop_code()
        self.state.evaluator.drop_code()
        labels.drop_code()

    def run(self, label: Label) -> None:
        """Until a jump to NOWHERE. A program ends by an exception instead."""
        machine, trapped = self._machine, False
        native = {} if self.is_aside else self.tiering.native
        while True:
            try:
                if trapped and machine.attention:
                    machine.attend()  # A handler that fails at once is a loop like any other.
                while label:
                    code = native.get(label)
                    # Only cold code looks for Escape at every line.
                    if code is None or machine.attention:
                        code = self._cold_code(label)
                    label = code()
                return
            except BasicError as error:
                if not self._trap(error):
                    raise
                label, trapped = self.state.trap.handler, True

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Surround runs that are made in the middle of a statement, and leave its stack and handler alone.

        They stay cold, as native code cannot be entered twice.
        """
        state, cells = self.state, self.state.cells.integers
        kept = {cell: cells[cell] for cell in (FAULT_ADDRESS, *TRAP)}
        top, call, limit = cells[STACK_TOP], cells[INNERMOST_CALL], cells[STACK_LIMIT]
        error, error_address = state.trap.error, self.error_address
        cells[STACK_LIMIT] = raised_limit = max(limit, top + _HEADROOM)
        cells[FUEL], self.is_aside = 0, True
        state.trap.reset()
        try:
            yield
        finally:
            state.stack.cut(top, call)
            if cells[STACK_LIMIT] == raised_limit:
                cells[STACK_LIMIT] = limit
            for cell, value in kept.items():
                cells[cell] = value
            state.trap.error, self.error_address, self.is_aside = error, error_address, False

    def _cold_code(self, label: Label) -> Callable[[], Label]:
        cold = self._cold.get(label)
        if cold is None:
            if label in self._retired:
                return self._retired[label].code
            cold = self._compile(label)
        if cold.is_counted and not self.is_aside:
            start = perf_counter()
            if self.tiering.count_run(cold):
                self._machine.overhead += perf_counter() - start
                if not self._machine.attention:
                    return self.tiering.native.get(label, cold.code)
        return cold.code

    def _compile(self, label: Label) -> ColdBlock:
        start = perf_counter()
        if len(self.state.labels.retired) > self._next_sweep and not self.is_aside:
            self._sweep(label)
        blocks = lower(self.bindings, label)
        code = self._cold_tier.compile(blocks)
        self._machine.overhead += perf_counter() - start
        for block in blocks:
            self._cold[block.label] = ColdBlock(block, code[block.label], blocks)
        return self._cold[label]

    def _sweep(self, running: Label) -> None:
        """Release the retired labels that no call can resume at, so that recompiling takes no more room."""
        waiting = [resume for _, _, resume in self.state.stack.calls()]
        needed = {
            block.label
            for label in set(waiting) & self._retired.keys()
            for block in self._retired[label].statement
        }
        self._retired = {label: cold for label, cold in self._retired.items() if label in needed}
        self.state.labels.release(self.state.labels.retired - needed - {running})
        self._next_sweep = _RETIRED_BETWEEN_SWEEPS + len(waiting) + len(needed)

    # Errors

    def _trap(self, error: BasicError) -> bool:
        """Whether there is a handler. If so, the stack is cut back for it."""
        state, trap = self.state, self.state.trap
        self.error_address = self._fault_address()
        describe(error, state.program, self.error_address)
        if self.is_aside and not trap.handler:
            return False
        state.note_error(error)
        if not (error.number and trap.handler):
            return False
        if not trap.unwind():
            state.printer.string("Attempt to use badly nested error handler (or corrupt R13)")
            state.printer.newline()
            trap.reset()
            return False
        error.__traceback__ = None
        return True

    def _fault_address(self) -> int:
        """A lone expression has none of its own: its errors are those of the statement that asked for it."""
        if address := self.state.cells.integers[FAULT_ADDRESS]:
            return address
        # One that was typed resumes nowhere, and the calls beneath it are the stopped program's.
        blocks = map(self.resumption, takewhile(bool, (resume for _, _, resume in self.state.stack.calls())))
        return next((block.address for block in blocks if block and block.address), TYPED_TEXT)

    def resumption(self, label: Label) -> Block | None:
        """The block at which a call in progress will return."""
        cold = self._cold.get(label) or self._retired.get(label)
        return cold.block if cold else None

    def routines(self, address: int) -> Iterator[tuple[str, int]]:
        """Each routine in progress, from the one that is at `address`: its name, and where it has reached."""
        for _, _, resume in self.state.stack.calls():
            if block := self.resumption(resume):
                if block.callee:
                    yield block.callee, address
                address = block.address or address
        yield MAIN_PROGRAM, address
