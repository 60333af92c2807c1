"""The program in memory, as the prompt reads and edits it."""

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError, Fault
from bbcbasic.program.editing import Draft
from bbcbasic.program.image import EMPTY, LONGEST_TEXT, Line, join_lines, split_image


class EditedProgram:
    """Edits gather in a draft until `commit`, so that a long run of numbered lines is stored once.

    Whatever reads the lines raises BadProgram if they have been damaged.
    """

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._draft: Draft | None = None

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
        self._interpreter.replace_program(image)

    def new(self) -> None:
        self._interpreter.replace_program(EMPTY)

    def old(self) -> None:
        """NEW overwrote only the high byte of the first line's number, which is taken to have been 0."""
        self.replace(split_image(b"\r\0" + self._memory()[len(EMPTY) :]))

    def commit(self) -> None:
        draft, self._draft = self._draft, None
        if draft:
            self._interpreter.replace_program(draft.image)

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
