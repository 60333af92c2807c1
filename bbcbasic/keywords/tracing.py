"""TRACE."""

from collections.abc import Callable

from bbcbasic.keywords.files import FileKeywords
from bbcbasic.keywords.marks import command, function
from bbcbasic.machine import reading
from bbcbasic.machine.machine import Machine
from bbcbasic.program.tokens.image import HIGHEST_LINE_NUMBER
from bbcbasic.runtime.printing import Printer


class Tracer:
    """Tracing is compiled in only while it is on, so `on_change` is called when it is switched."""

    def __init__(
        self, machine: Machine, printer: Printer, files: FileKeywords, on_change: Callable[[], None]
    ) -> None:
        self._machine = machine
        self._printer = printer
        self._files = files
        self._on_change = on_change
        self._stepping = False
        self.last_line = -1
        self.calls = False
        self._handle = 0

    @command("TRACE", "TRACE ON")
    def trace_lines(self, last_line: int = HIGHEST_LINE_NUMBER) -> None:
        self._switch(last_line, self.calls, False)

    @command("TRACE STEP", "TRACE STEP ON")
    def step_lines(self, last_line: int = HIGHEST_LINE_NUMBER) -> None:
        self._switch(last_line, self.calls, True)

    @command("TRACE PROC", "TRACE FN")
    def trace_calls(self) -> None:
        self._switch(self.last_line, True, False)

    @command("TRACE STEP PROC", "TRACE STEP FN")
    def step_calls(self) -> None:
        self._switch(self.last_line, True, True)

    @command("TRACE OFF")
    def off(self) -> None:
        self._switch(-1, False, False)

    def _switch(self, last_line: int, calls: bool, stepping: bool) -> None:
        self._stepping = stepping
        if (last_line, calls) != (self.last_line, self.calls):
            self.last_line, self.calls = last_line, calls
            self._on_change()

    @command("TRACE TO")
    def to_file(self, name: str) -> None:
        self.close()
        self._handle = self._files.open_out(name)

    @command("TRACE CLOSE")
    def close(self) -> None:
        handle, self._handle = self._handle, 0
        if handle:
            self._files.close(handle)

    @function("TRACE")
    def handle(self) -> int:
        return self._handle

    def show(self, line_or_name: str) -> None:
        if self._handle:
            self._files.bput_string(self._handle, line_or_name, True)
        elif self._stepping:
            self._printer.string(f"{{{line_or_name}}} ")
            reading.read_key(self._machine)
        else:
            self._printer.string(f"[{line_or_name}] ")
