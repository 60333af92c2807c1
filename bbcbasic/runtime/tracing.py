"""TRACE."""

from collections.abc import Callable

from bbcbasic.machine import reading
from bbcbasic.machine.machine import Machine
from bbcbasic.program.tokens.image import HIGHEST_LINE_NUMBER
from bbcbasic.runtime.channels import Channels
from bbcbasic.runtime.printing import Printer


class Tracer:
    """Tracing is compiled in only while it is on, so `on_change` is called when it is switched."""

    def __init__(
        self, machine: Machine, printer: Printer, channels: Channels, on_change: Callable[[], None]
    ) -> None:
        self._machine = machine
        self._printer = printer
        self._channels = channels
        self._on_change = on_change
        self._stepping = False
        self.last_line = -1
        self.calls = False
        self.handle = 0

    def trace_lines(self, stepping: bool, last_line: int = HIGHEST_LINE_NUMBER) -> None:
        self._switch(last_line, self.calls, stepping)

    def trace_calls(self, stepping: bool) -> None:
        self._switch(self.last_line, True, stepping)

    def off(self) -> None:
        self._switch(-1, False, False)

    def _switch(self, last_line: int, calls: bool, stepping: bool) -> None:
        self._stepping = stepping
        if (last_line, calls) != (self.last_line, self.calls):
            self.last_line, self.calls = last_line, calls
            self._on_change()

    def to_file(self, name: str) -> None:
        self.close()
        self.handle = self._channels.open_out(name)

    def close(self) -> None:
        handle, self.handle = self.handle, 0
        if handle:
            self._channels.close(handle)

    def show(self, line_or_name: str) -> None:
        if self.handle:
            self._channels.bput_string(self.handle, line_or_name, True)
        elif self._stepping:
            self._printer.string(f"{{{line_or_name}}} ")
            reading.read_key(self._machine)
        else:
            self._printer.string(f"[{line_or_name}] ")
