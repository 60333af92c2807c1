"""One computer: its parts, wired together, and the calls that BASIC makes on it."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

from bbcbasic.errors import Fault
from bbcbasic.machine import keys, reading
from bbcbasic.machine.clock import FRAME, Clock
from bbcbasic.machine.filing import Files
from bbcbasic.machine.host import Host, NoHost
from bbcbasic.machine.keyboard import ESCAPE, Keyboard
from bbcbasic.machine.memory import Memory
from bbcbasic.machine.mouse import Mouse
from bbcbasic.machine.output import Output, Sink
from bbcbasic.machine.settings import Setting, default_settings
from bbcbasic.machine.sound.system import SoundSystem
from bbcbasic.machine.watchdog import TimeLimit, ticking
from bbcbasic.riscos.swi_names import swi_number
from bbcbasic.riscos.tables import Registers
from vdu import ADDRESS_SPACE, Hooks, Vdu

if TYPE_CHECKING:
    from bbcbasic.riscos.dispatch import Dispatcher
    from bbcbasic.riscos.heap import Heap
    from bbcbasic.riscos.shell.variables import SystemVariables

OS_VERSION = 0xA7  # what INKEY(-256) gives on RISC OS 3.7
_PAGE_TIME = 15 * FRAME  # longer than a tap of Shift, which would otherwise turn every page
_LONGEST_PAUSE = 3600.0  # hosts overflow on huge timeouts
_WRITTEN_AT_ONCE = 256
ESCAPE_GRACE = 0.5
"""Seconds that a call or machine code has to finish after Escape. The real machine would wait for ever."""


class Machine:
    def __init__(
        self,
        *,
        host: Host | None = None,
        clock: Clock | None = None,
        files: Files | None = None,
        root: str | PathLike[str] = ".",
        memory: int = 8 * 2**20,
        time_limit: float | None = None,
        command_line: str = "",
    ) -> None:
        self.attention = False
        """Running code must call `attend` soon."""
        self.command_line = command_line
        self.time_limit = time_limit
        self.clock = clock or Clock()
        self.settings = default_settings()
        self.heaps: dict[int, Heap] = {}
        """By address. They hold only an index: each heap itself is in memory."""
        self.files = files or Files(root)
        self.keyboard = Keyboard(self.clock, self.settings, self.files.read_exec, self._ask_for_attention)
        self.mouse = Mouse(self.keyboard)
        self.sound = SoundSystem(self)
        self.host = host or NoHost()
        self._text_is_hidden = False
        hooks = Hooks(
            text=self._show_text,
            bell=self.sound.bell,
            page=self._wait_for_next_page,
            mode=self.mouse.reset,
            drawing=lambda: self.host.note_drawing(),
            unsupported=lambda feature: self.host.notice(f"{feature} is not supported"),
        )
        self.vdu = Vdu(hooks=hooks)
        self.memory = Memory(memory, self.vdu.memory, ADDRESS_SPACE)
        self._output = Output(self.vdu.write, self.clock, self.settings)
        self._write = self._output.shortest_route()
        self._runs = 0
        self._escape_deadline: float | None = None
        self._limit: TimeLimit | None = None
        self.clock.while_held_back = self.serve_if_asked
        self.files.attach(self)

    # Running

    @contextmanager
    def running(self) -> Iterator[None]:
        """Surround a run. Where these nest, the outermost one starts the time limit."""
        with ExitStack() as stack:
            stack.callback(self._end_run)
            self._runs += 1
            if self._runs == 1:
                if self.time_limit is not None:
                    self._limit = TimeLimit(self.time_limit)
                if self._limit or self.host.live:
                    stack.enter_context(ticking(self._ask_for_attention))
            yield

    def _end_run(self) -> None:
        self._runs -= 1
        if not self._runs:
            self._limit = None
        self.files.flush()

    def close(self) -> None:
        try:
            self.files.close_all()
        finally:
            self.sound.close()

    def attend(self) -> None:
        self.serve()
        self.raise_escape()

    def serve(self) -> None:
        """All of `attend` but Escape, which stays pending."""
        self.attention = self.keyboard.escape_pending
        if not self.attention:
            self._escape_deadline = None
        self.sound.catch_up()
        self.host.refresh()
        self.keyboard.auto_repeat()
        self._check_time_limit()

    def serve_if_asked(self) -> None:
        if self.attention:
            self.serve()

    def check_in(self) -> None:
        """For each step of work that can be long. The time limit ends it, and Escape does after a grace."""
        if not self.attention:
            return
        self.serve()
        if self.keyboard.escape_pending:
            self._escape_deadline = self._escape_deadline or time.monotonic() + ESCAPE_GRACE
            if time.monotonic() >= self._escape_deadline:
                self.raise_escape()

    def _check_time_limit(self) -> None:
        if self._limit:
            self._limit.check()

    def raise_escape(self) -> None:
        if self.acknowledge_escape():
            raise Fault.ESCAPE()

    def acknowledge_escape(self) -> bool:
        """Clear a pending Escape, with its usual effects. Says whether there was one."""
        if not self.keyboard.escape_pending:
            return False
        self.keyboard.escape_pending = False
        self._escape_deadline = None
        if not self.settings[Setting.ESCAPE_KEEPS_BUFFERS]:
            self.keyboard.flush()
            self.files.stop_exec()
            self.sound.silence()
            self.vdu.abandon_command()
        return True

    def _ask_for_attention(self) -> None:
        self.attention = True

    # Output

    def write(self, data: bytes) -> None:
        """OS_WriteN: the one way to the VDU drivers."""
        if len(data) <= _WRITTEN_AT_ONCE:
            self._write(data)
            return
        for start in range(0, len(data), _WRITTEN_AT_ONCE):
            self.check_in()
            self._write(data[start : start + _WRITTEN_AT_ONCE])

    def echo(self, data: bytes) -> None:
        """Write what was typed. It is no part of the text printed if the host has itself shown it."""
        self._text_is_hidden = self.host.echoes_typing and not self.keyboard.scripted
        try:
            self.write(data)
        finally:
            self._text_is_hidden = False

    def _show_text(self, text: bytes) -> None:
        if not self._text_is_hidden:
            self.host.show_text(text)

    @property
    def spool(self) -> Sink | None:
        return self._output.spool

    @spool.setter
    def spool(self, sink: Sink | None) -> None:
        self._output.spool = sink
        self.route_output()

    @property
    def vdu_log(self) -> Sink | None:
        return self._output.log

    @vdu_log.setter
    def vdu_log(self, sink: Sink | None) -> None:
        self._output.log = sink
        self.route_output()

    def route_output(self) -> None:
        self._write = self._output.shortest_route()

    # Input

    def read_key(self) -> int:
        """GET. After Escape it gives 27, and the error comes at the next `attend`."""
        character = reading.read_character(self)
        return ESCAPE if character is None else character

    def inkey(self, n: int) -> int:
        """INKEY. As with OS_Byte 129, only the low sixteen bits count."""
        n &= 0xFFFF
        if n < 0x8000:
            character = reading.read_character(self, n)
            return -1 if character is None else character
        if n == 0xFF00:
            return OS_VERSION
        if n >= 0xFF80:
            return -self.keyboard.is_down(n ^ 0xFFFF)
        if n > 0xFF00:
            first = self.keyboard.first_down(n & 0x7F ^ 0x7F)
            return 0xFF if first is None else first
        return 0

    def read_line(self) -> str:
        """A line for INPUT, with echo. Escape is an error at once."""
        line = reading.read_line(self)
        self.raise_escape()
        return line or ""

    def read_editing_key(self) -> str | None:
        """For the prompt: a character, a name from keys.EDITING_KEYS, or None at the end of input.

        Escape is an error at once.
        """
        return reading.read_editing_key(self)

    # Waiting

    def pause(self, until: int | None, *, for_key: bool = False) -> bool:
        """Wait for an event, or for the clock to reach `until`. Says whether it has."""
        self._check_time_limit()
        self.sound.catch_up()
        wait = self.host.wait_for_key if for_key else self.host.wait
        wait(self._seconds_to_sleep(until))
        if until is None or not (self.clock.virtual or self.clock.now() >= until):
            return False
        self.clock.skip_to(until)
        return True

    def _seconds_to_sleep(self, until: int | None) -> float | None:
        clock = self.clock
        if clock.virtual and until is not None:
            return 0
        moments = [moment for moment in (until, self.keyboard.repeat_due) if moment is not None]
        limits = [max(0, moment - clock.now()) / clock.speed / 1e6 for moment in moments]
        if self.sound.streaming:
            limits.append(FRAME / 1e6)
        if self._limit:
            limits.append(self._limit.left)
        return min(*limits, _LONGEST_PAUSE) if limits else None

    def wait_until(self, moment: int) -> None:
        """Wait for the clock, unless Escape comes first."""
        while not self.keyboard.escape_pending and not self.pause(moment):
            self.keyboard.auto_repeat()

    def wait_for_vsync(self) -> None:
        self.wait_until((self.clock.now() // FRAME + 1) * FRAME)

    def _wait_for_next_page(self) -> None:
        """Paged mode waits for Shift; here any key will do, as a terminal cannot report Shift alone."""
        keyboard = self.keyboard
        if not self.host.live or keyboard.scripted:
            return
        while not (keyboard.is_down(keys.SHIFT) or keyboard.escape_pending or keyboard.input_ended):
            if keyboard.waiting:
                keyboard.flush()
                return
            self.pause(None, for_key=True)
        self.wait_until(self.clock.now() + _PAGE_TIME)

    # SWIs and star commands

    swi_number = staticmethod(swi_number)

    def swi(self, number: int, registers: Registers) -> None:
        """Make a call. An error is raised, but the X form sets overflow and points R0 at it."""
        self._dispatcher.swi(number, registers)

    def oscli(self, command: str) -> None:
        self._dispatcher.oscli(command)

    @cached_property
    def _dispatcher(self) -> "Dispatcher":
        # Imported late: it brings in every call, and most programs make none.
        from bbcbasic.riscos.dispatch import Dispatcher

        return Dispatcher(self)

    @cached_property
    def variables(self) -> "SystemVariables":
        from bbcbasic.riscos.shell.variables import SystemVariables

        return SystemVariables(self.clock, self.keyboard.function_keys, self.check_in)
