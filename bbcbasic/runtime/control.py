"""The one stack on which loops and calls are matched as they run. A place is an address in the program."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from bbcbasic.errors import Fault
from bbcbasic.runtime.arrays import Array
from bbcbasic.runtime.indirection import Reference
from bbcbasic.runtime.variables import Variable
from bbcbasic.runtime.workspace import Workspace
from bbcbasic.values import reals

NOWHERE = 0
"""In place of a place: the loop is over, or the call has returned."""

LOCAL_BYTES = 12
_FRAME_BYTES = 8
_NOT_IN = {"FN": Fault.NOT_IN_FUNCTION, "PROC": Fault.NOT_IN_PROCEDURE, "GOSUB": Fault.NOT_IN_SUBROUTINE}


class ForFrame(NamedTuple):
    body: int
    variable: Reference
    limit: Any
    step: Any


class RepeatFrame(NamedTuple):
    body: int


class WhileFrame(NamedTuple):
    body: int
    condition: int


class SavedSetting(NamedTuple):
    """What LOCAL ERROR or LOCAL DATA saved."""

    keyword: str
    restore: Callable[[], None]


class LocalArray(Array):
    """What `LOCAL a()` makes. Once dimensioned it is a frame, and its `size` counts as stack."""

    __slots__ = ("size",)
    size: int


class CallFrame:
    """A barrier: nothing but its own kind of return looks beneath it."""

    __slots__ = ("kind", "result", "saved")

    def __init__(self, kind: str, saved: list[tuple[Reference, Any]]) -> None:
        self.kind = kind
        self.saved = saved
        self.result: Any = None


Frame: TypeAlias = ForFrame | RepeatFrame | WhileFrame | SavedSetting | LocalArray | CallFrame
Kind = TypeVar("Kind", bound=Frame)


class Level(NamedTuple):
    """A height of the stack: the innermost call, where it lies, and what is above it."""

    call: CallFrame | None
    base: int
    frames: list[Frame]


class ControlStack:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._frames: list[Frame] = []
        self._array_bytes = 0
        self._local_count = 0

    @property
    def top(self) -> Frame | None:
        return self._frames[-1] if self._frames else None

    def push(self, frame: Frame) -> None:
        if len(self._frames) * _FRAME_BYTES > self._workspace.stack_room:
            raise Fault.TOO_MANY_STRUCTURES()
        self._frames.append(frame)

    def pop(self) -> Frame:
        return self._frames.pop()

    def _uncover(self, kind: type[Kind], missing: Fault) -> Kind:
        """Discard frames down to the first of a kind."""
        frames = self._frames
        while frames:
            frame = frames[-1]
            if isinstance(frame, kind):
                return frame
            if isinstance(frame, CallFrame):
                break
            frames.pop()
            if isinstance(frame, SavedSetting):
                frame.restore()
            elif isinstance(frame, LocalArray):
                self._release(frame)
        raise missing()

    # Loops. Each closer gives the place to go back to, or NOWHERE.

    def next(self, variable: Reference | None) -> int:
        frame = self._uncover(ForFrame, Fault.NOT_IN_FOR) if variable is None else self._match_for(variable)
        body, counter, limit, step = frame
        value = counter.get() + step if isinstance(step, int) else reals.add(counter.get(), step)
        if isinstance(step, float) or -(2**31) <= value < 2**31:
            counter.set(value)
        if value <= limit if step > 0 else value >= limit:
            return body
        self._frames.pop()
        return NOWHERE

    def _match_for(self, variable: Reference) -> ForFrame:
        missing = Fault.NOT_IN_FOR
        while isinstance(frame := self.top, ForFrame):
            if frame.variable == variable:
                return frame
            self._frames.pop()
            missing = Fault.CANT_MATCH_FOR
        raise missing()

    def until(self, condition: int) -> int:
        return self._close(self._uncover(RepeatFrame, Fault.NOT_IN_REPEAT), again=not condition)

    def while_condition(self) -> int:
        return self._uncover(WhileFrame, Fault.NOT_IN_WHILE).condition

    def endwhile(self, condition: int) -> int:
        return self._close(self._uncover(WhileFrame, Fault.NOT_IN_WHILE), again=bool(condition))

    def _close(self, frame: RepeatFrame | WhileFrame, *, again: bool) -> int:
        if again:
            return frame.body
        self._frames.pop()
        return NOWHERE

    # Calls

    def open_call(self, kind: str, *locals_and_values: Any) -> CallFrame:
        """The arguments after `kind` are each LOCAL so far, and the value that it hid."""
        pairs = iter(locals_and_values)
        frame = CallFrame(kind, list(zip(pairs, pairs, strict=True)))
        if frame.saved:
            self._count_locals(len(frame.saved))
        self._frames.append(frame)
        return frame

    def _count_locals(self, more: int) -> None:
        if (self._local_count + more) * LOCAL_BYTES > self._workspace.stack_room:
            raise Fault.NO_ROOM_FOR_CALL()
        self._local_count += more

    def make_local(self, reference: Reference, blank: object) -> None:
        frame = self.top
        if not isinstance(frame, CallFrame) or frame.kind == "GOSUB":
            raise Fault.NOT_LOCAL()
        hidden = reference.get()
        self._count_locals(1)
        frame.saved.append((reference, hidden))
        reference.set(blank)

    def close_call(self, kind: str, result: object) -> int:
        frame = self._uncover(CallFrame, _NOT_IN[kind])
        if frame.kind != kind:
            raise _NOT_IN[kind]()
        self._frames.pop()
        self._local_count -= len(frame.saved)
        frame.result = result
        for reference, value in reversed(frame.saved):
            reference.set(value)
        return NOWHERE

    def restore_setting(self, keyword: str, missing: Fault) -> None:
        frame = self.top
        if not isinstance(frame, SavedSetting) or frame.keyword != keyword:
            raise missing()
        self._frames.pop()
        frame.restore()

    # Arrays, which are on the stack if they are local

    def dimension(self, variable: Variable, *bounds: int) -> None:
        array = variable.get()
        size = array.dimension(bounds, self._workspace.free - self._array_bytes)
        if isinstance(array, LocalArray):
            array.size = size
            self._array_bytes += size
            self._frames.append(array)
        else:
            self._workspace.allocate(size)

    def _release(self, array: LocalArray) -> None:
        self._array_bytes -= array.size
        array.size = 0
        array.undimension()

    # Errors

    def level(self) -> Level:
        for base in range(len(self._frames), 0, -1):
            if isinstance(frame := self._frames[base - 1], CallFrame):
                return Level(frame, base, self._frames[base:])
        return Level(None, 0, self._frames[:])

    def holds(self, level: Level) -> bool:
        """Whether the level's call has yet to return."""
        return level.call is None or level.call in self._frames[level.base - 1 : level.base]

    def cut(self, level: Level) -> None:
        """Go back to a level, restoring nothing. Loops that have ended since are open again."""
        for frame in self._frames[level.base :]:
            if isinstance(frame, LocalArray) and frame not in level.frames:
                self._release(frame)
            elif isinstance(frame, CallFrame):
                self._local_count -= len(frame.saved)
        self._frames[level.base :] = level.frames


EMPTY_STACK = Level(None, 0, [])
