"""One computer: its devices, and how they share time with the program that is running."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, TypeVar

from bbcbasic.errors import Fault
from bbcbasic.machine import keys
from bbcbasic.machine.buffers import sparse_zeros
from bbcbasic.machine.calls import CallTable, Registers
from bbcbasic.machine.clock import FRAME, Clock, StopTime, TimeLimit
from bbcbasic.machine.filing.files import Files, FilingHooks
from bbcbasic.machine.filing.quota import DEFAULT_QUOTA
from bbcbasic.machine.filing.volume import Volume
from bbcbasic.machine.host import Host, NoHost
from bbcbasic.machine.keyboard import Keyboard
from bbcbasic.machine.memory import Memory
from bbcbasic.machine.model import Model, OperatingSystem
from bbcbasic.machine.mouse import Mouse
from bbcbasic.machine.output import OutputStreams
from bbcbasic.machine.settings import Setting, default_settings
from bbcbasic.machine.sound.system import SoundSystem
from vdu import BUFFER_SIZE, Hooks, Vdu

_Part = TypeVar("_Part")

_PAGE_TIME = 15 * FRAME  # longer than a tap of Shift, which would otherwise turn every page
_LONGEST_PAUSE = 3600.0  # hosts overflow on huge timeouts
_WRITTEN_AT_ONCE = 256
ESCAPE_GRACE = 0.5
"""Seconds that a call or machine code has to finish after Escape. The real machine would wait for ever."""


class Language(NamedTuple):
    """What *Run asks of BASIC: what CHAIN and CALL do."""

    chain: Callable[[str], object]
    call: Callable[[int], object]


class Machine:
    """A computer of some model. A host that needs the machine is given as a function that makes it."""

    def __init__(
        self,
        model: "Model[Machine]",
        *,
        host: "Host | Callable[[Machine], Host] | None" = None,
        clock: Callable[[float, str, Callable[[], None]], Clock] = Clock,
        speed: float = 1.0,
        pace: str = "full",
        root: str | PathLike[str] = ".",
        disc: Volume | None = None,
        quota: int = DEFAULT_QUOTA,
        memory: int = 8 * 2**20,
        time_limit: float | None = None,
        command_line: str = "",
    ) -> None:
        self.model = model
        self.command_line = command_line
        self.time_limit = time_limit
        self.attention = False
        """Running code must call `attend` soon."""
        self.language: Language | None = None
        """The one that is running."""
        self.sequels: list[Callable[[], object]] = []
        """What is to be done, last first, when the running program ends: the rest of each Obey file."""
        self.module_swis: dict[str, int] = {}
        """The numbers of SWIs that programs' own modules name."""
        self.interrupt: Callable[[], None] | None = None
        """While a program wants events: called at least once a frame, between statements and in waits."""
        self.inspect: Callable[[], None] = lambda: None
        """Called at each tick, before a wait with no end, and after a run."""
        self.waits_for_ever = False
        """The host is in a wait that only an event can end."""
        self.overhead = 0.0
        """Real seconds that were not the program's own work: waiting, showing frames and compiling."""
        self._host = host or NoHost()
        self._parts: dict[object, Any] = {}
        self._runs = 0
        self._escape_deadline: float | None = None
        self._limit: TimeLimit | None = None
        self._stop: StopTime | None = None
        self._text_is_hidden = False

        self.settings = default_settings()
        self.clock = clock(speed, pace, self.serve_if_asked)
        self.files = Files(
            root,
            disc,
            quota,
            FilingHooks(
                date=lambda: self.clock.date,
                variable=lambda name: self._os.variable(name),
                check_in=lambda: self.check_in(grace=False),
                spool_to=lambda sink: self.output.spool_to(sink),
            ),
        )
        self.keyboard = Keyboard(self.clock, self.settings, self.files.read_exec, self._ask_for_attention)
        self.keyboard.has_caps_lock = model.has_caps_lock
        self.mouse: Mouse = Mouse(self.keyboard, self.clock, lambda: self.vdu.origin)
        self.sound = SoundSystem(self.clock, self.settings, self.keyboard, lambda: self.host, self.wait_until)
        hooks = Hooks(
            text=self._show_text,
            bell=self.sound.bell,
            page=self._wait_for_next_page,
            mode=self.mouse.reset,
            drawing=lambda: self.host.note_drawing(),
            unsupported=lambda feature: self.host.notice(f"{feature} is not supported"),
            recall=lambda: self.memory.recall_loans(),
            busy=self.check_in,
        )
        self.vdu: Vdu
        self.memory: Memory
        self.vdu, self.memory = model.screen_and_memory(self, hooks, sparse_zeros(BUFFER_SIZE), memory)
        self.keyboard.edit = self.vdu.edit
        self.output: OutputStreams = OutputStreams(self.vdu.write, self.clock, self.settings)

    # Parts that are made on first use

    @cached_property
    def host(self) -> Host:
        return self._host if isinstance(self._host, Host) else self._host(self)

    @cached_property
    def calls(self) -> "CallTable[Machine]":
        return self.model.calls()

    @cached_property
    def _os(self) -> OperatingSystem:
        return self.model.os(self)

    def part(self, make: "Callable[[Machine], _Part]") -> _Part:
        """This machine's one instance of some state that the OS keeps: `machine.part(SystemVariables)`."""
        if make not in self._parts:
            self._parts[make] = make(self)
        part: _Part = self._parts[make]
        return part

    # Running

    @contextmanager
    def running(self, language: Language | None = None) -> Iterator[None]:
        """Surround a run. Where these nest, the outermost one starts the time limit."""
        with ExitStack() as stack:
            stack.callback(self._end_run, self.language)
            self.language = language or self.language
            self._runs += 1
            if self._runs == 1:
                if self.time_limit is not None:
                    self._limit = TimeLimit(self.time_limit)
                if self._limit or self._stop or self.host.live:
                    stack.enter_context(self.host.ticking(self._ask_for_attention))
            yield

    @contextmanager
    def stopping_after(self, seconds: float | None) -> Iterator[None]:
        """Surround runs, to raise Quit when the machine's clock has gone on that far."""
        self._stop = None if seconds is None else StopTime(self.clock, seconds, self.host.notice)
        try:
            yield
        finally:
            if self._stop:
                self._stop.cancel()
            self._stop = None

    @contextmanager
    def standing_still(self) -> Iterator[None]:
        """Surround time that counts neither on the clock nor towards the time limit."""
        limit, self._limit, start = self._limit, None, time.monotonic()
        try:
            with self.clock.going(False):
                yield
        finally:
            self._limit = limit
            if limit:
                limit.extend(time.monotonic() - start)

    def call_soon(self, action: Callable[[], None]) -> None:
        """From another thread: have the machine's own call `action`, whether it is running or waiting."""
        self.clock.set_alarm(action, 0)
        self.attention = True

    def _end_run(self, outer_language: Language | None) -> None:
        self.inspect()
        self.language = outer_language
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
        """Serve the sound, the host and the keyboard, then heed the time limit and Escape."""
        self._serve()
        self.raise_escape()

    def _serve(self) -> None:
        self.attention = self.keyboard.escape_pending
        if not self.attention:
            self._escape_deadline = None
        self.sound.catch_up()
        start = time.perf_counter()
        self.host.refresh()
        self.overhead += time.perf_counter() - start
        self.keyboard.auto_repeat()
        self._check_deadlines()
        self.inspect()
        if self.interrupt:
            self.interrupt()

    def serve_if_asked(self) -> None:
        """All of `attend` but Escape, which stays pending."""
        if self.attention:
            self._serve()

    def check_in(self, grace: bool = True) -> None:
        """For each step of long work. The time limit ends it, and Escape does, after any grace."""
        if not self.attention:
            return
        self._serve()
        if self.keyboard.escape_pending:
            self._escape_deadline = self._escape_deadline or time.monotonic() + ESCAPE_GRACE
            if not grace or time.monotonic() >= self._escape_deadline:
                self.raise_escape()

    def _check_deadlines(self) -> None:
        if self._limit:
            self._limit.check()
        self.clock.ring_alarms()
        if self._stop:
            self._stop.check_for_standstill()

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
            self.output.send(data)
            return
        for start in range(0, len(data), _WRITTEN_AT_ONCE):
            self.check_in()
            self.output.send(data[start : start + _WRITTEN_AT_ONCE])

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

    # Waiting

    def pause(self, until: int | None, *, for_key: bool = False) -> bool:
        """Wait for an event, or for the clock to reach `until`. Says whether it has."""
        self._check_deadlines()
        self.sound.catch_up()
        if until is None:
            self.inspect()
        wait = self.host.wait_for_key if for_key else self.host.wait
        alarm = self.clock.next_alarm
        end = until if alarm is None or until is None else min(until, alarm)
        self.waits_for_ever, start = until is None, time.perf_counter()
        wait(self._seconds_to_sleep(end))
        self.waits_for_ever = False
        self.overhead += time.perf_counter() - start
        has_come = False
        if end is not None and (self.clock.virtual or self.clock.now() >= end):
            self.clock.skip_to(end)
            has_come = end == until
        if self.interrupt:
            self.interrupt()
        return has_come

    def _seconds_to_sleep(self, until: int | None) -> float | None:
        clock = self.clock
        if clock.virtual and until is not None:
            return 0
        moments = until, self.keyboard.repeat_due, clock.next_alarm
        limits = [
            max(0, moment - clock.now()) / clock.speed / 1e6 for moment in moments if moment is not None
        ]
        if self.sound.streaming or self.interrupt:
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

    def swi(self, number: int, registers: Registers) -> None:
        """Make a call. An error is raised, but the X form sets overflow and points R0 at it."""
        self._os.swi(number, registers)

    def oscli(self, command: str) -> None:
        self._os.oscli(command)
