"""The keywords that end or restart a run, raise errors, and tell of the last one."""

from typing import NoReturn

from bbcbasic.errors import BasicError, Exit, Fault, Halt
from bbcbasic.keywords.marks import command, function
from bbcbasic.runtime.flow.control import NOWHERE
from bbcbasic.runtime.state import Ended, Restarted, State


class RunKeywords:
    def __init__(self, state: State) -> None:
        self._state = state
        self._trap = state.trap

    @command("END")
    def end(self) -> NoReturn:
        raise Ended

    @command("RUN")
    def run(self) -> NoReturn:
        raise Restarted

    @command("STOP")
    def stop(self) -> NoReturn:
        raise Fault.STOPPED()

    @command("QUIT")
    def quit(self, status: int = 0) -> NoReturn:
        raise Exit(status)

    @function("QUIT")
    def quits_at_end(self) -> int:
        return self._state.quits_at_end

    @command("CLEAR")
    def clear(self) -> None:
        self._state.clear()

    @command("ERROR")
    def error(self, number: int, message: str) -> NoReturn:
        """A message ends at a zero byte."""
        raise BasicError(number, message.partition("\0")[0])

    @command("ERROR EXT")
    def external_error(self, number: int, message: str) -> NoReturn:
        """It is for whoever started BASIC."""
        raise Halt(message)

    @command("ON ERROR OFF")
    def on_error_off(self) -> None:
        self._trap.on_error(NOWHERE)

    @function("ERR")
    def error_number(self) -> int:
        return self._trap.error.number

    @function("ERL")
    def error_line(self) -> int:
        return self._trap.error.line

    @function("REPORT$")
    def error_message(self) -> str:
        return self._trap.error.message

    @command("REPORT")
    def report(self) -> None:
        self._state.printer.report(self._trap.error.message)
