"""The one stack on which loops and calls are matched as they run.

It grows upwards through cells. The top cell of each frame is its tag, which holds its kind, its size and
one number more:

    FOR        limit, step, counter's reference    the body's label
    REPEAT                                         the body's label
    WHILE      the condition's address             the body's label
    a setting  the cells that it saved             the first of those
    a call     the caller's values, a link         the label at which the caller resumes
    LOCAL      the value that it hid               its reference

A call's link has the call before it, and above that a mark by which an error handler knows it again.
"""

from collections.abc import Iterator

from bbcbasic.errors import Fault
from bbcbasic.native import Cell, Descriptor, Label, Wide, in_python
from bbcbasic.runtime.flow.value_stack import ValueStack
from bbcbasic.runtime.storage import references
from bbcbasic.runtime.storage.arrays import LOCAL_UNDIMENSIONED, Arrays
from bbcbasic.runtime.storage.cells import INNERMOST_CALL, STACK_LIMIT, STACK_TOP, Cells
from bbcbasic.runtime.storage.indirection import Indirection
from bbcbasic.runtime.storage.string_heap import StringHeap
from bbcbasic.runtime.storage.variables import fail
from bbcbasic.values import reals
from bbcbasic.values.integers import wrap

# The kinds of frame. From LOCAL up they are barriers: nothing but a return looks beneath them.
FOR, REPEAT, WHILE, SETTING, LOCAL_ARRAY, LOCAL, FN, PROC, GOSUB, EXPRESSION, BOTTOM = range(11)
KIND = 0xFF
_SIZE_SHIFT, _NUMBER_SHIFT = 8, 24
LINK = 0xFFFFFFFF

NOWHERE = 0
"""In place of a label: the loop is over, or there is no handler."""

_NOT_IN = {
    FOR: Fault.NOT_IN_FOR,
    REPEAT: Fault.NOT_IN_REPEAT,
    WHILE: Fault.NOT_IN_WHILE,
    FN: Fault.NOT_IN_FUNCTION,
    PROC: Fault.NOT_IN_PROCEDURE,
    GOSUB: Fault.NOT_IN_SUBROUTINE,
}


def frame_size(tag: Wide) -> int:
    return tag >> _SIZE_SHIFT & 0xFFFF


def _tag(kind: int, size: int, number: Wide) -> Wide:
    return number << _NUMBER_SHIFT | size << _SIZE_SHIFT | kind


def _is_local_cell(tag: Wide) -> bool:
    return (tag & KIND == LOCAL) & (tag >> _NUMBER_SHIFT & references.KIND < references.STRING)


class ControlStack:
    def __init__(
        self, cells: Cells, values: ValueStack, strings: StringHeap, arrays: Arrays, indirection: Indirection
    ) -> None:
        self._cells = cells.integers
        self._reals = cells.reals
        self._values = values
        self._strings = strings
        self._arrays = arrays
        self._indirection = indirection
        self.bottom = cells.stack.start + 1
        self._cells[self.bottom] = _tag(BOTTOM, 2, NOWHERE)
        self.empty()

    def _open(self, kind: int, size: int, number: Wide) -> Cell:
        """Put the tag on a frame. Gives its cell, so that the rest can be filled in."""
        cells = self._cells
        top = cells[STACK_TOP] + size
        if top > cells[STACK_LIMIT]:
            raise Fault.TOO_MANY_STRUCTURES()
        cells[STACK_TOP] = top
        cells[top] = _tag(kind, size, number)
        return top

    def _uncover(self, kind: int) -> Cell:
        """Discard frames down to the first of a kind, or else a barrier. Gives the top."""
        cells = self._cells
        while cells[cells[STACK_TOP]] & KIND != kind and cells[cells[STACK_TOP]] & KIND < LOCAL:
            self._discard()
        return cells[STACK_TOP]

    @in_python
    def _find_loop(self, kind: int) -> Cell:
        top = self._uncover(kind)
        if self._cells[top] & KIND != kind:
            _not_in(kind)
        return top

    def _discard(self) -> None:
        cells = self._cells
        tag = cells[cells[STACK_TOP]]
        top = cells[STACK_TOP] - frame_size(tag)
        cells[STACK_TOP] = top
        if tag & KIND == SETTING:
            for offset in range(frame_size(tag) - 1):
                cells[(tag >> _NUMBER_SHIFT) + offset] = cells[top + 1 + offset]
        elif tag & KIND == LOCAL_ARRAY:
            self._arrays.release_above(top)

    # Loops. Each closer gives the label to go back to, or NOWHERE.

    def open_integer_for(self, body: Label, counter: Wide, limit: int, step: int) -> None:
        top = self._open(FOR, 4, body)
        self._cells[top - 1] = counter
        self._cells[top - 2] = step
        self._cells[top - 3] = limit

    def open_real_for(self, body: Label, counter: Wide, limit: float, step: float) -> None:
        top = self._open(FOR, 4, body)
        self._cells[top - 1] = counter
        self._reals[top - 2] = step
        self._reals[top - 3] = limit

    # NEXT takes a counter's reference, or 0. Each form is quick for one type of counter, and right for any.

    def next_integer(self, wanted: Wide) -> Label:
        """An integer that overflows ends the loop unstored."""
        cells = self._cells
        frame = cells[STACK_TOP] - 3
        if not self._is_for(frame, references.INTEGER, wanted):
            return self._next_of_any_kind(wanted)
        cell = cells[frame + 2] >> references.KIND_BITS
        limit = cells[frame]
        step = cells[frame + 1]
        count = cells[cell] + step
        if count == wrap(count):
            cells[cell] = count
        return self._go_round(frame, count <= limit if step > 0 else count >= limit)

    def next_real(self, wanted: Wide) -> Label:
        frame = self._cells[STACK_TOP] - 3
        if not self._is_for(frame, references.REAL, wanted):
            return self._next_of_any_kind(wanted)
        cell = self._cells[frame + 2] >> references.KIND_BITS
        count = reals.add(self._reals[cell], self._reals[frame + 1])
        self._reals[cell] = count
        limit = self._reals[frame]
        return self._go_round(frame, count <= limit if self._reals[frame + 1] > 0.0 else count >= limit)

    def _is_for(self, frame: Cell, kind: int, wanted: Wide) -> bool:
        counter = self._cells[frame + 2]
        is_wanted = (wanted == 0) | (counter == wanted)
        return (self._cells[frame + 3] & KIND == FOR) & (counter & references.KIND == kind) & is_wanted

    def _go_round(self, frame: Cell, again: bool) -> Label:
        if again:
            return self._cells[frame + 3] >> _NUMBER_SHIFT
        self._cells[STACK_TOP] = frame - 1
        return NOWHERE

    @in_python
    def _next_of_any_kind(self, wanted: Wide) -> Label:
        top = self._find_for(wanted)
        match self._cells[top - 1] & references.KIND:
            case references.INTEGER:
                return self.next_integer(wanted)
            case references.REAL:
                return self.next_real(wanted)
        return self._go_round(top - 3, self._count_in_memory(top))

    def counts_in_reals(self, depth: int) -> bool:
        """Whether the frame beneath so many FORs is a FOR with a real counter."""
        frame = self._cells[STACK_TOP] - 3 - 4 * depth
        return frame > self.bottom and self._is_for(frame, references.REAL, 0)

    def _find_for(self, wanted: Wide) -> Cell:
        """A named NEXT discards nothing but other FORs."""
        cells = self._cells
        top = cells[STACK_TOP] if wanted else self._find_loop(FOR)
        if cells[top] & KIND != FOR:
            raise Fault.NOT_IN_FOR()
        while wanted != 0 and cells[top - 1] != wanted:
            top -= 4
            cells[STACK_TOP] = top
            if cells[top] & KIND != FOR:
                raise Fault.CANT_MATCH_FOR()
        return top

    def _count_in_memory(self, top: Cell) -> bool:
        counter, memory = self._cells[top - 1], self._indirection
        address = counter >> references.KIND_BITS
        value: float
        if counter & references.KIND == references.REAL_AT:
            limit, step = self._reals[top - 3 : top - 1]
            memory.write_real(address, value := reals.add(memory.read_real(address), step))
        else:
            limit, step = self._cells[top - 3 : top - 1]
            if (value := memory.read_word(address) + step) == wrap(value):
                memory.write_word(address, value)
        return value <= limit if step > 0 else value >= limit

    def open_repeat(self, body: Label) -> None:
        self._open(REPEAT, 1, body)

    def until(self, done: bool) -> Label:
        cells = self._cells
        top = cells[STACK_TOP]
        if cells[top] & KIND != REPEAT:
            top = self._find_loop(REPEAT)
        if done:
            cells[STACK_TOP] = top - 1
            return NOWHERE
        return cells[top] >> _NUMBER_SHIFT

    def open_while(self, body: Label, condition: int) -> None:
        top = self._open(WHILE, 2, body)
        self._cells[top - 1] = condition

    def while_condition(self) -> int:
        """The first half of ENDWHILE: the address of the condition that it must evaluate."""
        cells = self._cells
        top = cells[STACK_TOP]
        if cells[top] & KIND != WHILE:
            top = self._find_loop(WHILE)
        return cells[top - 1]

    def endwhile(self, again: bool) -> Label:
        """The second half. A call in the condition leaves the stack as it found it."""
        top = self._cells[STACK_TOP]
        if again:
            return self._cells[top] >> _NUMBER_SHIFT
        self._cells[STACK_TOP] = top - 2
        return NOWHERE

    def likely_while_condition(self) -> int | None:
        """That of the top frame, if it is a WHILE."""
        top = self._cells[STACK_TOP]
        return self._cells[top - 1] if self._cells[top] & KIND == WHILE else None

    # Calls

    def open_call(self, kind: int, resume: Label, height: Cell) -> None:
        """What the caller has pushed since the stack had `height` becomes a part of the frame."""
        cells = self._cells
        top = cells[STACK_TOP] + 2
        if top > cells[STACK_LIMIT]:
            cells[STACK_TOP] = height
            if kind == GOSUB:
                raise Fault.TOO_MANY_STRUCTURES()
            raise Fault.NO_ROOM_FOR_CALL()
        cells[top - 1] = cells[INNERMOST_CALL]
        cells[top] = _tag(kind, top - height, resume)
        cells[STACK_TOP] = top
        cells[INNERMOST_CALL] = top

    def close_call(self, kind: int) -> Label:
        """Return. The caller's values are left on top."""
        cells = self._cells
        call = cells[INNERMOST_CALL]
        if cells[cells[STACK_TOP]] & KIND < LOCAL:
            self._uncover(LOCAL)
        if cells[call] & KIND != kind:
            _not_in(kind)
        self._restore_cells()
        while cells[STACK_TOP] != call:
            self._restore(cells[cells[STACK_TOP]] >> _NUMBER_SHIFT)
            self._restore_cells()
        return self._leave(call)

    def close_plain_call(self, kind: int) -> Label:
        """The same, in less code: it is quick only if the call has nothing open but local numbers."""
        call = self._cells[INNERMOST_CALL]
        if self._cells[call] & KIND == kind:
            self._restore_cells()
            if self._cells[STACK_TOP] == call:
                return self._leave(call)
        return self._close_call_in_python(kind)

    @in_python
    def _close_call_in_python(self, kind: int) -> Label:
        return self.close_call(kind)

    def is_plain_call(self) -> bool:
        top = self._cells[STACK_TOP]
        while _is_local_cell(self._cells[top]):
            top -= 2
        return top == self._cells[INNERMOST_CALL]

    def _restore_cells(self) -> None:
        """Undo the LOCALs on top that are one cell each."""
        cells = self._cells
        top = cells[STACK_TOP]
        while _is_local_cell(cells[top]):
            cells[cells[top] >> _NUMBER_SHIFT + references.KIND_BITS] = cells[top - 1]
            top -= 2
        cells[STACK_TOP] = top

    def _leave(self, call: Cell) -> Label:
        self._cells[INNERMOST_CALL] = self._cells[call - 1] & LINK
        self._cells[STACK_TOP] = call - 2
        return self._cells[call] >> _NUMBER_SHIFT

    def make_local(self, local: Wide) -> None:
        """Save a number or an array until the call returns."""
        height = self._check_local()
        self._cells[height + 1] = self._cells[local >> references.KIND_BITS]
        self._cells[height + 2] = _tag(LOCAL, 2, local)
        self._cells[STACK_TOP] = height + 2

    def make_local_string(self, local: Wide) -> None:
        height = self._check_local()
        self._values.push_string(self._strings.view(local >> references.KIND_BITS))
        self._values.push(_tag(LOCAL, self._cells[STACK_TOP] + 1 - height, local))

    def make_local_in_memory(self, local: Wide) -> None:
        height, memory = self._check_local(), self._indirection
        read = memory.read_byte, memory.read_word, memory.read_real, memory.read_string
        self._values.push_value(
            read[(local & references.KIND) - references.BYTE_AT](local >> references.KIND_BITS)
        )
        self._values.push(_tag(LOCAL, self._cells[STACK_TOP] + 1 - height, local))

    def _check_local(self) -> Cell:
        """Gives the top of the stack."""
        cells = self._cells
        height = cells[STACK_TOP]
        if not LOCAL <= cells[height] & KIND <= PROC:
            raise Fault.NOT_LOCAL()
        if height + 2 > cells[STACK_LIMIT]:
            raise Fault.NO_ROOM_FOR_CALL()
        return height

    def _restore(self, local: Wide) -> None:
        self._values.pop()
        if local & references.KIND == references.STRING:
            self._strings.store(local >> references.KIND_BITS, self._values.pop_string())
        else:
            self._restore_memory(local)

    @in_python
    def _restore_memory(self, local: Wide) -> None:
        memory, address, value = self._indirection, local >> references.KIND_BITS, self._values.pop_value()
        if isinstance(value, str):
            memory.write_string(address, value)
        elif isinstance(value, float):
            memory.write_real(address, value)
        else:
            (memory.write_byte if local & references.KIND == references.BYTE_AT else memory.write_word)(
                address, value
            )

    def calls(self) -> Iterator[tuple[Cell, int, Label]]:
        """Each call in progress, from the innermost: its frame, its kind, and where its caller resumes."""
        call = self._cells[INNERMOST_CALL]
        while call != self.bottom:
            yield call, self._cells[call] & KIND, self._cells[call] >> _NUMBER_SHIFT
            call = self._cells[call - 1] & LINK

    def locals(self) -> Iterator[Wide]:
        """The references that the innermost call has made LOCAL, latest first."""
        top = self._cells[STACK_TOP]
        while top > self._cells[INNERMOST_CALL]:
            if self._cells[top] & KIND == LOCAL:
                yield self._cells[top] >> _NUMBER_SHIFT
            top -= frame_size(self._cells[top])

    # LOCAL ERROR, LOCAL DATA and local arrays

    def save_setting(self, first: Cell, count: int) -> None:
        start = self._open(SETTING, count + 1, first) - count
        for offset in range(count):
            self._cells[start + offset] = self._cells[first + offset]

    def restore_setting(self, first: Cell, fault: int) -> None:
        tag = self._cells[self._cells[STACK_TOP]]
        if tag & KIND != SETTING or tag >> _NUMBER_SHIFT != first:
            fail(fault)
        self._discard()

    def dimension(self, variable: Cell, suffix: str, *bounds: int) -> None:
        """DIM. After LOCAL the array is a frame."""
        array: Descriptor = self._cells[variable]
        frame = self._cells[STACK_TOP] + 1 if array == LOCAL_UNDIMENSIONED else 0
        if frame > self._cells[STACK_LIMIT]:
            raise Fault.NO_ROOM_FOR_ARRAY()
        self._arrays.dimension(variable, suffix, bounds, frame)
        if frame:
            self._values.push(_tag(LOCAL_ARRAY, 1, 0))

    def empty(self) -> None:
        self.cut(self.bottom, self.bottom)

    def cut(self, top: Cell, call: Cell) -> None:
        """Go back to a lower frame, restoring nothing."""
        self._cells[STACK_TOP], self._cells[INNERMOST_CALL] = top, call
        self._arrays.release_above(top)


def check_step(step: float) -> None:
    if step == 0.0:
        raise Fault.ZERO_STEP()


@in_python
def _not_in(kind: int) -> None:
    raise _NOT_IN[kind]()
