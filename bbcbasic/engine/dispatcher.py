"""Runs from place to place, compiling each when control first gets there, and again once it is hot."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bbcbasic.compiler import regions
from bbcbasic.compiler.frames import adopt
from bbcbasic.compiler.heat import Entry, Heat
from bbcbasic.compiler.lowering.builder import Read
from bbcbasic.compiler.lowering.statements import lower_expression
from bbcbasic.compiler.python.functions import Compiled, TooDeep, error_place, make_function
from bbcbasic.engine.reporting import describe
from bbcbasic.errors import BasicError, Fault
from bbcbasic.machine.machine import Machine
from bbcbasic.program.tokens.scans import Text
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.runtime.control import CallFrame
from bbcbasic.runtime.state import State
from bbcbasic.runtime.variables import Variable
from bbcbasic.syntax.parser import Parsed, parse_expression
from bbcbasic.values.dynamic import Value

_REGION_SIZE = 700
_EVALS_KEPT = 512


class Dispatcher:
    """With `hot_after` None nothing is optimised."""

    def __init__(
        self, machine: Machine, *, seed: int | None, crunched: bool, lowercase: bool, hot_after: int | None
    ) -> None:
        self._machine = machine
        self.heat = Heat(hot_after)
        self._routines: dict[tuple[str, int], Variable] = {}
        self._hot: dict[int, Compiled] = {}
        self.error_place = 0
        self.stale = Variable("stale%")
        """No name of the program's. A Variable is the quickest thing for compiled code to read."""
        self.drop_code()
        self.state = State(
            machine,
            seed=seed,
            crunched=crunched,
            lowercase=lowercase,
            evaluate=self.evaluate_at,
            drop_code=self.drop_code,
        )

    def drop_code(self) -> None:
        """Code that is running sees that it is stale, and hands back after the statement that it is in."""
        self.stale.set(True)
        self.stale = Variable("stale%")
        self.heat.forget_code()
        self._hot.clear()
        self._cold: dict[int, Compiled] = {}
        self._parsed: dict[tuple[object, int], Any] = {}
        self._expressions: dict[int | str, tuple[Compiled, int]] = {}
        for key in self._routines:
            self._cool_routine(*key)

    def parse(self, parser: Callable[[Text, int], Read], place: int) -> Read:
        if (parser, place) not in self._parsed:
            self._parsed[parser, place] = parser(self._machine.memory.ram, place)
        parsed: Read = self._parsed[parser, place]
        return parsed

    def dispatch(self, place: int, depth: int, frame: CallFrame | None) -> object:
        """Run until the frame's call returns. With no frame, only an exception ends the run."""
        machine, hot, trapped = self._machine, self._hot, False
        while True:
            try:
                if trapped and machine.attention:
                    machine.attend()  # A handler that fails at once is a loop like any other.
                while place:
                    code = hot.get(place)
                    if code is None or machine.attention:
                        code = self._warm(place)
                    place = code(depth)
                return frame.result if frame else None
            except BasicError as error:
                if not self._trap(error, place, frame):
                    raise
                place, trapped = self.state.trap.handler, True

    def _trap(self, error: BasicError, place: int, frame: CallFrame | None) -> bool:
        """Whether there is a handler, and it belongs to this call. If so, the stack is cut back for it."""
        trap, stack = self.state.trap, self.state.stack
        if error is not trap.error:
            self.error_place = error_place(error.__traceback__) or place
            describe(error, self.state.program, self.error_place)
            trap.note(error)
        error.__traceback__ = None
        if not (error.number and trap.handler):
            return False
        if not stack.holds(trap.level):
            self.state.printer.string("Attempt to use badly nested error handler (or corrupt R13)")
            self.state.printer.newline()
            trap.reset()
        elif trap.level.call is frame:
            stack.cut(trap.level)
            return True
        return False

    # Places

    def _warm(self, place: int) -> Compiled:
        """The code to run for a place that has none that is hot."""
        cold = self._cold.get(place)
        if cold is None:
            cold = self._cold[place] = make_function(regions.cold_run(self, place), hot=False)
        # Only cold code looks for Escape at each line.
        if self._machine.attention or not self.heat.count_run(place):
            return cold
        gather = partial(regions.hot_region, self, place, adopt(self.state.stack), cold)
        code = self._hot[place] = self._optimise(place, gather, partial(self._hot.pop, place))
        return code

    def _optimise(
        self, entry: Entry, gather: Callable[[int], regions.Region], discard: Callable[[], object]
    ) -> Compiled:
        size = _REGION_SIZE
        while True:
            region = gather(size)
            try:
                code = make_function(region.entry, hot=True)
            except TooDeep:
                size //= 2
                continue
            self.heat.record(entry, region.extent, discard)
            return code

    # Calls

    def routine(self, kind: str, body: int) -> Variable:
        if (kind, body) not in self._routines:
            self._routines[kind, body] = Variable(kind)
            self._cool_routine(kind, body)
        return self._routines[kind, body]

    def _cool_routine(self, kind: str, body: int) -> None:
        def cold(depth: int) -> object:
            if self.heat.count_run((kind, body)):
                hot = self._optimise((kind, body), partial(regions.hot_routine, self, kind, body), cool)
                routine.set(hot)
                return hot(depth)
            self.enter(kind, depth)
            return self.dispatch(body, depth, self.state.stack.open_call(kind))

        def cool() -> None:
            routine.set(cold)

        routine = self._routines[kind, body]
        cool()

    def enter(self, kind: str, depth: int) -> None:
        if depth > self.state.workspace.stack_room:
            raise (Fault.TOO_MANY_STRUCTURES if kind == "GOSUB" else Fault.NO_ROOM_FOR_CALL)()
        if self._machine.attention:
            self._machine.attend()

    # Expressions outside any statement

    def evaluate(self, text: str, depth: int) -> Value:
        self.enter("FN", depth)
        if text not in self._expressions:
            tokens = tokenise(
                text.encode("latin-1"), start=False, numbers=False, lowercase=self.state.lowercase
            )
            self._keep_expression(text, parse_expression(tokens + b"\r", 0))
        value: Value = self._expressions[text][0](depth)
        return value

    def evaluate_at(self, place: int, depth: int) -> tuple[Value, int]:
        if place not in self._expressions:
            self._keep_expression(place, parse_expression(self._machine.memory.ram, place))
        code, end = self._expressions[place]
        return code(depth), end

    def _keep_expression(self, key: int | str, parsed: Parsed[Any]) -> None:
        if len(self._expressions) >= _EVALS_KEPT:
            self._expressions.clear()
        block = lower_expression(self, parsed, optimise=self.heat.hot_after is not None)
        self._expressions[key] = make_function(block, hot=False), parsed.end
