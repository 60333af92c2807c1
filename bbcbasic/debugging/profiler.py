"""--profile: the time and the count of each line and each routine."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest
from time import perf_counter
from typing import NamedTuple

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.engine.reporting import MAIN_PROGRAM
from bbcbasic.errors import BasicError
from bbcbasic.native import Cell
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.runtime.storage.cells import INNERMOST_CALL
from bbcbasic.values.dynamic import Value

_SHOWN = 10
_TEXT_WIDTH = 44


@dataclass(slots=True)
class _Cost:
    """A line's or a routine's."""

    place: str
    name: str
    count: int = 0
    own: float = 0.0
    in_all: float = 0.0
    """With the routines that it calls."""
    open_calls: int = 0


class _OpenCall(NamedTuple):
    frame: Cell
    tag: int
    """It tells this call from a later one whose frame is in the same place."""
    routine: _Cost
    began: float


class Profiler:
    takes_stop = False

    def __init__(self, interpreter: Interpreter) -> None:
        self._machine = interpreter.machine
        self._dispatcher = interpreter.dispatcher
        self._state = interpreter.state
        self._cells = interpreter.state.cells.integers
        _ = self._machine.calls  # Loading them would be charged to the first SYS or star command.
        self._forget()

    def _forget(self) -> None:
        self._marks: dict[tuple[str, bytes], int] = {}
        self._lines: list[_Cost] = []
        self._routines: dict[tuple[str, str], _Cost] = {}
        self._by_name: dict[str, _Cost] = {}
        self._revision = -1
        self._calls: list[_OpenCall] = []
        self._frame, self._tag = -1, 0
        self._line = self._routine = _Cost("", "")
        self._total = self._then = 0.0

    def mark(self, address: int, kind: str) -> int:
        location = self._state.program.locate(address)
        place, text = (str(location), location.line.text) if location else (f"&{address:X}", b"")
        if (place, text) not in self._marks:
            self._marks[place, text] = len(self._lines)
            self._lines.append(_Cost(place, expand_tokens(text).strip()))
        return self._marks[place, text]

    def reach(self, mark: int) -> None:
        self._charge()
        self._line = line = self._lines[mark]
        line.count += 1
        frame = self._cells[INNERMOST_CALL]
        if frame != self._frame or self._cells[frame] != self._tag:
            self._frame, self._tag = frame, self._cells[frame]
            self._follow_stack()
        self._then = perf_counter() - self._machine.overhead

    def give(self, result: Value) -> None:
        pass

    def end(self, error: BasicError | None) -> None:
        self._charge()
        while self._calls:
            self._leave()
        self._frame = -1

    def _charge(self) -> None:
        if self._calls:
            seconds = perf_counter() - self._machine.overhead - self._then
            self._line.own += seconds
            self._routine.own += seconds
            self._total += seconds

    # Routines

    def _follow_stack(self) -> None:
        calls, cells = self._calls, self._cells
        while calls and (calls[-1].frame > self._frame or cells[calls[-1].frame] != calls[-1].tag):
            self._leave()
        if not calls:
            self._enter(self._state.stack.bottom, MAIN_PROGRAM)
        new = []
        for frame, _, resume in self._state.stack.calls():
            if frame <= calls[-1].frame:
                break
            if (block := self._dispatcher.resumption(resume)) and block.callee:
                new.append((frame, block.callee))
        for call in reversed(new):
            self._enter(*call)
        self._routine = calls[-1].routine

    def _enter(self, frame: Cell, name: str) -> None:
        program = self._state.program
        if self._revision != program.revision:
            self._revision, self._by_name = program.revision, {}
        if name not in self._by_name:
            definition = program.definition(name)
            place = str((definition and program.locate(definition)) or self._line.place)
            self._by_name[name] = self._routines.setdefault((place, name), _Cost(place, name))
        routine = self._by_name[name]
        routine.count += 1
        routine.open_calls += 1
        self._calls.append(_OpenCall(frame, self._cells[frame], routine, self._total))

    def _leave(self) -> None:
        _, _, routine, began = self._calls.pop()
        routine.open_calls -= 1
        if not routine.open_calls:  # A recursive call's time is within the outer one's.
            routine.in_all += self._total - began

    # The report

    def take_report(self) -> list[str]:
        """Of all that has run since the last report."""
        statements = sum(line.count for line in self._lines)
        if not statements:
            return []
        routines = [
            (f"{each.place}:", self._share(each.own), self._share(each.in_all), f"{each.count:,}", each.name)
            for each in _dearest(self._routines.values())
        ]
        lines = [
            (f"{each.place}:", self._share(each.own), "", f"{each.count:,}", _shortened(each.name))
            for each in _dearest(self._lines)
        ]
        table = [
            ("Routines", "own", "in all", "calls", ""),
            *routines,
            ("Lines", "own", "", "statements", ""),
            *lines,
        ]
        width = max(len(row[0]) for row in table)
        rows = [
            f"{place:{width}}{own:>7}{whole:>8}{count:>13}  {name}".rstrip()
            for place, own, whole, count, name in table
        ]
        title = (
            f"Profile: {statements:,} statements in {self._total:.3f} s, with the counting and without waits"
        )
        self._forget()
        return [title, *rows]

    def _share(self, seconds: float) -> str:
        return f"{seconds / (self._total or 1):.1%}"


def _dearest(costs: Iterable[_Cost]) -> list[_Cost]:
    return nlargest(_SHOWN, (cost for cost in costs if cost.count), key=lambda cost: cost.own)


def _shortened(text: str) -> str:
    return text if len(text) <= _TEXT_WIDTH else text[: _TEXT_WIDTH - 3] + "..."
