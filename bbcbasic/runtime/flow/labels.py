"""Labels: the small numbers by which jumps, loops, calls and error handlers name code."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeAlias

from bbcbasic.errors import Fault
from bbcbasic.native import Label, in_python
from bbcbasic.runtime.flow.control import NOWHERE
from bbcbasic.runtime.storage.cells import ENTRY_POINTS, LINE_LABELS, Cells


class Reading(Enum):
    """What the bytes at an address are taken for, where that is not a BASIC statement."""

    ASSEMBLY = auto()
    EXPRESSION = auto()
    DATA_ITEM = auto()


Source: TypeAlias = int | tuple[Reading, int] | str | None
"""A statement's address; other bytes of the program; an EVAL's shape; or None, for a statement's rest."""


class Labels:
    """The label of an address lasts, whatever is written there. Any other is temporary: it retires when code
    is dropped, and can be used again once no call is waiting to resume there.
    """

    def __init__(self, cells: Cells, line_text: Callable[[int], int]) -> None:
        self._cells = cells.integers
        self._line_text = line_text
        self.sources: list[Source] = [None]
        """By label. The first is NOWHERE's."""
        self.retired: set[Label] = set()
        self._lasting: dict[Source, Label] = {}
        self._temporary: list[Label] = []
        self._spare: list[Label] = []
        self._lines_found: list[int] = []

    def of(self, source: int | tuple[Reading, int]) -> Label:
        label = self._lasting.get(source)
        if label is None:
            label = self._lasting[source] = self._new(source)
        return label

    def temporary(self, source: str | None) -> Label:
        self._temporary.append(self._new(source))
        return self._temporary[-1]

    def _new(self, source: Source) -> Label:
        if self._spare:
            self.sources[self._spare[-1]] = source
            return self._spare.pop()
        if len(self.sources) == len(ENTRY_POINTS):
            raise Fault.NO_ROOM(f"A program may run {len(ENTRY_POINTS):,} different statements.")
        self.sources.append(source)
        return len(self.sources) - 1

    def of_line(self, number: int) -> Label:
        """Where a GOTO goes."""
        if 0 <= number < len(LINE_LABELS) and self._cells[LINE_LABELS.start + number] != NOWHERE:
            return self._cells[LINE_LABELS.start + number]
        return self._find_line(number)

    @in_python
    def _find_line(self, number: int) -> Label:
        label = self.of(self._line_text(number))
        self._cells[LINE_LABELS[number]] = label
        self._lines_found.append(number)
        return label

    def drop_code(self) -> None:
        self.retired.update(self._temporary)
        self._temporary.clear()
        while self._lines_found:
            self._cells[LINE_LABELS[self._lines_found.pop()]] = NOWHERE

    def release(self, labels: set[Label]) -> None:
        self.retired -= labels
        self._spare += labels


def is_label(label: Label) -> bool:
    return label != NOWHERE
