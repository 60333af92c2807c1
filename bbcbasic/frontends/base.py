"""What every front end does: decide when a frame is due, and pass on text and notices."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import TYPE_CHECKING, Self

from bbcbasic.errors import BasicError, Halt
from bbcbasic.frontends.pipes import patience
from bbcbasic.frontends.streams import Printout, StandardInput, say
from bbcbasic.machine.clock import TICK, TimeLimit
from bbcbasic.machine.host import Host
from bbcbasic.machine.machine import Machine

if TYPE_CHECKING:
    from bbcbasic.frontends.recording.recorder import Recorder

_FRAME_GAP = 0.015
"""Seconds. A little under a fiftieth, so that no tick of a 50 Hz clock just misses its frame."""
_GLANCE_GAP = 0.002
_PATIENCE = 0.25
"""A program that has waited this recently is between two pictures, and showing it would flicker."""
_RUNNING_PER_DRAWING = 8
"""Where frames are slow to draw, a busy program gets fewer of them and keeps its speed."""


class Unavailable(Exception):
    """This front end cannot start here."""

    def __init__(self, cause: str, alternatives: str) -> None:
        super().__init__(f"{cause}; use {alternatives} instead")
        self.cause = cause


class Activity(Enum):
    RUNNING = auto()
    ENDED = auto()
    """At the prompt, just after PROGRAM has ended."""
    AT_PROMPT = auto()
    WATCHING = auto()
    """PROGRAM has ended, and will run again when it is saved."""
    DEBUGGING = auto()


class FrontEnd(Host):
    shows_screen = False

    def __init__(self, machine: Machine, name: str) -> None:
        self.machine = machine
        self.name = name
        """The program's, or "" if there is none."""
        self.activity = Activity.RUNNING
        self.recorder: Recorder | None = None
        self.printout = Printout()
        self.input = StandardInput()
        self._first_name = name
        self.last_error: BasicError | None = None
        self._shown: Hashable = None
        self._next_glance = 0.0
        self._next_frame = 0.0
        self._next_busy_frame = 0.0
        self._limit = self._new_limit()
        patience.attend = self._attend_while_writing

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Take over the window or the terminal, and give it back however the run ends."""
        yield

    def adopt(self, machine: Machine) -> Self:
        """Show a new machine in place of the old one."""
        self.machine, self.name, self.last_error = machine, self._first_name, None
        self._next_frame = self._next_busy_frame = 0.0
        self.set_activity(Activity.RUNNING)
        self.invalidate()
        return self

    @contextmanager
    def lending_terminal(self) -> Iterator[None]:
        """Surround the debugger's use of the host's terminal."""
        activity = self.activity
        self.set_activity(Activity.DEBUGGING)
        try:
            yield
        finally:
            self.set_activity(activity)

    def keep_alive(self) -> None:
        """Show the screen and take events, while the debugger has the program stopped."""

    def draw(self, centiseconds: int) -> None:
        """Put the screen before the person, as it looks at this moment of its blinking and flashing."""

    def set_activity(self, activity: Activity) -> None:
        self.activity = activity
        self._limit = self._new_limit()

    def record(self, recorder: "Recorder") -> None:
        self.recorder = recorder

    def take_events(self) -> None:
        """Take the waiting keys and clicks. This must write to no output."""

    def drop_held_keys(self) -> None:
        """A game is over: a key that is still down must not go on typing at the prompt."""
        if not self.machine.keyboard.scripted:
            self.machine.keyboard.release_all()

    def show_text(self, text: bytes) -> None:
        if not self.printout.is_terminal:
            self.printout.write(text)

    def notice(self, message: str) -> None:
        self.tell(message)

    def show_error(self, error: BasicError) -> None:
        """Only once, though the debugger has shown it first."""
        if error is not self.last_error:
            self.last_error = error
            self.tell(str(error), *error.explanation())

    def tell(self, *lines: str) -> None:
        """Put lines on standard error."""
        self.printout.end_line()
        say(*lines)

    def is_too_soon(self, seconds: float | None) -> bool:
        """Whether a wait of no length may be skipped. A loop round INKEY 0 would otherwise do little else."""
        if seconds != 0:
            return False
        now = time.perf_counter()
        if now < self._next_glance:
            return True
        self._next_glance = now + _GLANCE_GAP
        return False

    def show_if_busy(self) -> None:
        """The program is running. Show a frame at 50 Hz, once it has not waited for a while."""
        if self._seconds() >= self._next_busy_frame:
            self.show()

    def show_before_wait(self, seconds: float | None) -> None:
        """The picture is whole. Very short waits share frames, and so are not held to the frame rate."""
        now = self._seconds()
        if seconds is None or seconds >= _FRAME_GAP or now >= self._next_frame:
            self.show()
        self._next_busy_frame = now + _PATIENCE

    def show(self) -> None:
        """Show the screen, if it has changed."""
        vdu = self.machine.vdu
        centiseconds = self.machine.clock.now() // TICK
        look = vdu.revision, vdu.display.phase(centiseconds)
        if look == self._shown:
            return
        self._shown = look
        start = self._seconds()
        self.draw(centiseconds)
        if self.recorder:
            self.recorder.capture()
        cost = self._seconds() - start
        self._next_frame = start + max(_FRAME_GAP, 2 * cost)
        self._next_busy_frame = start + max(_FRAME_GAP, _RUNNING_PER_DRAWING * cost)

    def invalidate(self) -> None:
        """Make the next frame be drawn, though the machine's screen has not changed."""
        self._shown = None

    def _new_limit(self) -> TimeLimit | None:
        """The machine's own limit ends with the program, which may be before its output is taken."""
        seconds = self.machine.time_limit
        return None if seconds is None else TimeLimit(seconds)

    def _attend_while_writing(self, stalled: bool) -> None:
        self.take_events()
        if stalled and self._limit:
            self._limit.check()
        if stalled and self.machine.keyboard.escape_pending:
            raise Halt("Escape", hint="The program was waiting for its output to be read.")

    def _seconds(self) -> float:
        clock = self.machine.clock
        return clock.now() / clock.speed / 1e6
