"""ON ERROR, and what is remembered of the last error."""

from functools import partial

from bbcbasic.errors import BasicError
from bbcbasic.runtime.control import EMPTY_STACK, NOWHERE, ControlStack, Level, SavedSetting
from vdu import Vdu


def program_error(number: int, message: str) -> BasicError:
    """ERROR. A message ends at a zero byte."""
    return BasicError(number, message.partition("\0")[0])


class Trap:
    def __init__(self, stack: ControlStack, vdu: Vdu) -> None:
        self._stack = stack
        self._vdu = vdu
        self.number = 0
        self.line = 0
        self.message = ""
        self.error: BasicError | None = None
        self.reset()

    def reset(self) -> None:
        self._set(NOWHERE, EMPTY_STACK)

    def note(self, error: BasicError) -> None:
        self._vdu.abandon_command()  # A half-sent command would swallow what the handler prints.
        self.error = error
        self.number, self.line, self.message = error.number, error.line, error.message

    def on_error(self, handler: int) -> None:
        """The level stays where the last ON ERROR LOCAL put it."""
        self.handler = handler

    def on_error_local(self, handler: int) -> None:
        self._set(handler, self._stack.level())

    def save(self) -> None:
        self._stack.push(SavedSetting("ERROR", partial(self._set, self.handler, self.level)))

    def _set(self, handler: int, level: Level) -> None:
        self.handler = handler
        self.level = level
