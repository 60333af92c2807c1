"""ON ERROR, and what is remembered of the last error."""

from bbcbasic.errors import BasicError
from bbcbasic.native import Label
from bbcbasic.runtime.flow.control import KIND, LINK, NOWHERE, WHILE, ControlStack, frame_size
from bbcbasic.runtime.storage.cells import CALLS_MARKED, INNERMOST_CALL, STACK_TOP, TRAP, Cells

# The handler's label. Then the level that ON ERROR LOCAL noted: the call, its link, and the top of the stack
# beneath the innermost loops. Then a copy of those loops, which an error opens again if they have ended.
HANDLER, _CALL, _CALL_LINK, _FLOOR, _LOOP_CELLS, _LOOPS = TRAP[:6]
_MOST_LOOP_CELLS = TRAP.stop - _LOOPS


class Trap:
    def __init__(self, cells: Cells, stack: ControlStack) -> None:
        self._cells = cells.integers
        self._stack = stack
        self.error = BasicError(0, "")
        """For ERR, ERL and REPORT$."""
        self.reset()

    def reset(self) -> None:
        cells = self._cells
        cells[HANDLER] = NOWHERE
        cells[_CALL] = cells[_FLOOR] = self._stack.bottom
        cells[_CALL_LINK] = cells[_LOOP_CELLS] = 0

    @property
    def handler(self) -> Label:
        return self._cells[HANDLER]

    def on_error(self, handler: Label) -> None:
        """The level stays where the last ON ERROR LOCAL put it."""
        self._cells[HANDLER] = handler

    def on_error_local(self, handler: Label) -> None:
        cells = self._cells
        call = cells[INNERMOST_CALL]
        if cells[call - 1] <= LINK:
            cells[CALLS_MARKED] = cells[CALLS_MARKED] + 1 & 0x3FFFFFFF
            cells[call - 1] |= cells[CALLS_MARKED] + 1 << 32
        top = cells[STACK_TOP]
        floor = top
        while cells[floor] & KIND <= WHILE and top - floor + frame_size(cells[floor]) <= _MOST_LOOP_CELLS:
            floor -= frame_size(cells[floor])
        for offset in range(top - floor):
            cells[_LOOPS + offset] = cells[floor + 1 + offset]
        cells[HANDLER] = handler
        cells[_CALL] = call
        cells[_CALL_LINK] = cells[call - 1]
        cells[_FLOOR] = floor
        cells[_LOOP_CELLS] = top - floor

    def save(self) -> None:
        """LOCAL ERROR."""
        self._stack.save_setting(HANDLER, _LOOPS - HANDLER + self._cells[_LOOP_CELLS])

    def unwind(self) -> bool:
        """Cut the stack back for the handler. False if the call that set it has returned."""
        cells, stack = self._cells, self._stack
        call, floor = cells[_CALL], cells[_FLOOR]
        top = reached = stack.bottom
        if floor != stack.bottom:
            top = cells[STACK_TOP]
            for frame, _, _ in stack.calls():
                if frame <= call:
                    reached = frame
                    break
                top = frame - frame_size(cells[frame])
        if reached != call or (call != stack.bottom and cells[call - 1] != cells[_CALL_LINK]):
            return False
        while top > floor:
            top -= frame_size(cells[top])
        stack.cut(top, call)
        count = cells[_LOOP_CELLS]
        cells[top + 1 : top + 1 + count] = cells[_LOOPS : _LOOPS + count]
        cells[STACK_TOP] = top + count
        return True
