"""Values on top of the control stack: those that a statement needs after a call, and an FN's result."""

from bbcbasic.native import Cell, Wide, read_text, write_text
from bbcbasic.runtime.storage.cells import CELL_BYTES, STACK_TOP, Cells
from bbcbasic.values.dynamic import Value

_IS_INTEGER, _IS_REAL, _IS_STRING = range(3)


class ValueStack:
    """Nothing here checks for room: the frame that takes the values in does."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells.integers
        self._reals = cells.reals
        self._bytes = cells.bytes

    def height(self) -> Cell:
        return self._cells[STACK_TOP]

    def push(self, number: Wide) -> None:
        top = self._cells[STACK_TOP] + 1
        self._cells[STACK_TOP] = top
        self._cells[top] = number

    def pop(self) -> Wide:
        top = self._cells[STACK_TOP]
        self._cells[STACK_TOP] = top - 1
        return self._cells[top]

    def pop_truth(self) -> bool:
        return self.pop() != 0

    def push_real(self, number: float) -> None:
        top = self._cells[STACK_TOP] + 1
        self._cells[STACK_TOP] = top
        self._reals[top] = number

    def pop_real(self) -> float:
        top = self._cells[STACK_TOP]
        self._cells[STACK_TOP] = top - 1
        return self._reals[top]

    def push_string(self, text: str) -> None:
        write_text(self._bytes, (self._cells[STACK_TOP] + 1) * CELL_BYTES, text)
        self._cells[STACK_TOP] += len(text) + 7 >> 3
        self.push(len(text))

    def pop_string(self) -> str:
        length = self.pop()
        self._cells[STACK_TOP] -= length + 7 >> 3
        return read_text(self._bytes, (self._cells[STACK_TOP] + 1) * CELL_BYTES, length)

    def push_value(self, value: Value) -> None:
        if isinstance(value, int):
            self._push_integer(value)
        elif isinstance(value, float):
            self.push_real(value)
            self.push(_IS_REAL)
        else:
            self.push_string(value)
            self.push(_IS_STRING)

    def _push_integer(self, value: int) -> None:
        self.push(value << 2 | _IS_INTEGER)

    def pop_value(self) -> Value:
        top = self.pop()
        if top & 3 == _IS_INTEGER:
            return top >> 2
        if top == _IS_REAL:
            return self.pop_real()
        return self.pop_string()
