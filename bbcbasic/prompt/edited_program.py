"""The program in memory, as the prompt reads and edits it."""

from typing import NamedTuple

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError, Fault
from bbcbasic.program.editing.draft import Draft
from bbcbasic.program.loading.forms import Loaded, Origin, Where
from bbcbasic.program.tokens.image import EMPTY, LONGEST_TEXT, Line, join_lines, split_image


class Unsaved(NamedTuple):
    image: bytes
    origin: Origin | None


class EditedProgram:
    """Edits gather in a draft until `commit`, so that a long run of numbered lines is stored once.

    Whatever reads the lines raises BadProgram if they have been damaged.
    """

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._state = interpreter.state
        self._draft: Draft | None = None
        self.unsaved: Unsaved | None = None
        """The program as last edited, until it is saved or given up. No run can spoil this copy."""
        self.is_untouched = True
        """Nothing has been edited or forgotten at this prompt."""
        self._before_new: tuple[Origin | None, Unsaved | None] | None = None

    def lines(self) -> list[Line]:
        return split_image(self._memory())

    def between(self, first: int, last: int) -> list[Line]:
        return Draft(self.lines()).between(first, last)

    def store(self, line: Line) -> None:
        if len(line.text) > LONGEST_TEXT:
            raise line_too_long()
        draft = self._open_draft()
        if draft.size_with(line) > self._interpreter.room:
            raise Fault.NO_ROOM()
        draft.store(line)

    def delete(self, first: int, last: int) -> None:
        self._open_draft().delete(first, last)

    def replace(self, lines: list[Line]) -> None:
        image = join_lines(lines)
        if len(image) > self._interpreter.room:
            raise Fault.NO_ROOM()
        self._edit(image)

    def load(self, loaded: Loaded, name: str, where: Where) -> None:
        self._state.load(loaded, name, where)
        self.unsaved = self._before_new = None

    def recover(self, work: Unsaved) -> None:
        if len(work.image) > self._interpreter.room:
            raise Fault.NO_ROOM()
        self._interpreter.replace_program(work.image)
        self._state.origin, self.unsaved = work.origin, work

    def new(self) -> None:
        if self._memory()[: len(EMPTY)] != EMPTY:
            self._before_new, self.is_untouched = (self._state.origin, self.unsaved), False
        self._interpreter.replace_program(EMPTY)
        self._state.origin = self.unsaved = None

    def old(self) -> None:
        """NEW overwrote only the high byte of the first line's number, which is taken to have been 0."""
        self._interpreter.replace_program(join_lines(split_image(b"\r\0" + self._memory()[len(EMPTY) :])))
        if self._before_new:
            (self._state.origin, self.unsaved), self._before_new = self._before_new, None

    def commit(self) -> None:
        draft, self._draft = self._draft, None
        if draft:
            self._edit(draft.image)

    def _edit(self, image: bytes) -> None:
        origin = self._state.origin
        is_safe = image == EMPTY or (origin is not None and image == origin.image)
        self.unsaved = None if is_safe else Unsaved(image, origin)
        self.is_untouched, self._before_new = False, None
        self._interpreter.replace_program(image)

    def _open_draft(self) -> Draft:
        if self._draft is None:
            self._draft = Draft(self.lines())
        return self._draft

    def _memory(self) -> memoryview:
        # Not just to TOP: a program may have been put at PAGE by *LOAD, or by poking.
        workspace = self._interpreter.workspace
        return memoryview(self._interpreter.machine.memory.ram)[workspace.page : workspace.himem]


def line_too_long() -> BasicError:
    return BasicError(0, "Line too long", hint=f"A line holds at most {LONGEST_TEXT} bytes once tokenised.")
