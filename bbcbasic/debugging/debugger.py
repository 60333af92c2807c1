"""Decides when a program stops: after a step, at a breakpoint, at STOP, at Ctrl-C and after an error."""

import sys
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from bbcbasic.debugging.breakpoints import Breakpoint, Breakpoints
from bbcbasic.debugging.inspection import Inspector
from bbcbasic.debugging.places import Mistaken
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.engine.reporting import show_value
from bbcbasic.errors import BasicError, Halt
from bbcbasic.runtime.flow import control
from bbcbasic.runtime.storage.cells import INNERMOST_CALL
from bbcbasic.values import dynamic

_ANY_LEVEL, _NO_LEVEL = sys.maxsize, -1


class Stop(NamedTuple):
    address: int
    reason: str = ""
    error: BasicError | None = None
    """The one that has ended the run."""


class Debugger:
    """`on_stop` returns when the program is to go on. It first calls one of the methods that say how far."""

    takes_stop = True

    def __init__(
        self, interpreter: Interpreter, breakpoints: Breakpoints, on_stop: Callable[[Stop], None]
    ) -> None:
        self._machine = interpreter.machine
        self._dispatcher = interpreter.dispatcher
        self._state = interpreter.state
        self._cells = interpreter.state.cells.integers
        self._inspector = Inspector(interpreter)
        self._breakpoints = breakpoints
        self._on_stop = on_stop
        self.is_stopped = False
        self._address = 0
        """The statement that is running, if one is."""
        self._level = _ANY_LEVEL
        """The program stops at a statement whose call's frame is no higher."""
        self._stepped_call = 0
        """The frame of the call that is being stepped through or finished, whose result is wanted."""
        self._is_interrupted = False
        self._revision = -1
        self._breaks: dict[int, list[Breakpoint]] = {}
        self._stop_statements: set[int] = set()

    # How far to go

    def step(self) -> None:
        self._level = _ANY_LEVEL

    def step_over(self) -> None:
        self._level = self._cells[INNERMOST_CALL]

    def finish(self) -> None:
        routines = (frame for frame, kind, _ in self._state.stack.calls() if kind != control.EXPRESSION)
        frames = [*islice(routines, 2), self._state.stack.bottom]
        if len(frames) == 1:
            raise Mistaken("The main program has no caller to go back to: use continue.")
        self._level = frames[1]

    def go_on(self) -> None:
        self._level = _NO_LEVEL

    def interrupt(self) -> bool:
        """Ask for a stop, from a signal handler. False if nothing runs, or the last one has not come yet."""
        if self._is_interrupted or not self._address:
            return False
        self._is_interrupted, self._level = True, _ANY_LEVEL
        self._machine.clock.set_alarm(self._stop_in_wait, 0)
        return True

    # The probe

    def mark(self, address: int, kind: str) -> int:
        if self._revision != self._state.program.revision:  # All code has been dropped.
            self._revision = self._state.program.revision
            self._stop_statements.clear()
            self._breaks = self._breakpoints.by_address(self._state)
        if kind == "STOP":
            self._stop_statements.add(address)
        return address

    def reach(self, mark: int) -> None:
        if self._dispatcher.is_aside:
            return
        self._address = mark
        is_due = self._cells[INNERMOST_CALL] <= self._level
        if is_due or mark in self._breaks or mark in self._stop_statements:
            reason = self._reason_to_stop(mark)
            if is_due or reason:
                self._stop(Stop(mark, reason))

    def give(self, result: dynamic.Value) -> None:
        if self._cells[INNERMOST_CALL] == self._stepped_call and not self._dispatcher.is_aside:
            self._stepped_call = 0
            name, _ = next(self._dispatcher.routines(self._address))
            self._machine.host.notice(f"{name} gives {show_value(result)}.")

    def end(self, error: BasicError | None) -> None:
        try:
            if error and error.line and not isinstance(error, Halt):
                self._stop(Stop(self._dispatcher.error_address, error=error))
        finally:
            self._address, self._level = 0, _ANY_LEVEL
            self._forget_interrupt()

    def _reason_to_stop(self, address: int) -> str:
        if self._is_interrupted:
            return "Interrupted"
        for each in self._breaks.get(address, ()):
            try:
                if not each.condition or dynamic.to_integer(self._inspector.evaluate(each.condition)):
                    return str(each)
            except Halt:
                raise
            except BasicError as error:
                return f"{each}, whose condition failed: {error.message}"
        return "STOP" if address in self._stop_statements else ""

    def _stop_in_wait(self) -> None:
        """No next statement has come, so this one is waiting for a key or the clock."""
        if not self._dispatcher.is_aside:
            self._dispatcher.drop_code()  # An FN that is evaluated must not reuse this statement's steps.
            self._stop(Stop(self._address, "Interrupted in the middle of this statement"))

    def _stop(self, stop: Stop) -> None:
        self._forget_interrupt()
        self.is_stopped = True
        try:
            with self._machine.standing_still():
                self._on_stop(stop)
        finally:
            self.is_stopped = False
        self._stepped_call = 0 if self._level == _NO_LEVEL else self._cells[INNERMOST_CALL]
        self._breaks = self._breakpoints.by_address(self._state)

    def _forget_interrupt(self) -> None:
        self._is_interrupted = False
        self._machine.clock.cancel_alarm(self._stop_in_wait)
