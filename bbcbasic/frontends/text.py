"""--text and --headless: standard input and output, like any scripting language."""

import time
from collections.abc import Callable
from typing import Any

from bbcbasic.frontends.base import FrontEnd
from bbcbasic.machine.clock import FRAME, Clock
from bbcbasic.machine.machine import Machine

_UNSEEN = "bbcrun: this program draws, but only its text is shown; use --window, or --picture=FILE.png"
_LONGEST_SLEEP = 0.25
"""Windows notices Ctrl-C only between sleeps."""
_PIPE_GRACE = 1.0
"""Headless, how long a timed read waits for a silent pipe before the run goes on without it."""


class TextFrontEnd(FrontEnd):
    """On the real clock."""

    warns_of_unseen_drawing = False

    def __init__(self, machine: Machine, name: str) -> None:
        super().__init__(machine, name)
        self.echoes_typing = self.input.is_terminal and self.printout.is_terminal
        self.live = not machine.clock.virtual

    def note_drawing(self) -> None:
        if self.warns_of_unseen_drawing:
            self.notice(_UNSEEN)

    def show_text(self, text: bytes) -> None:
        self.printout.write(text)

    def refresh(self) -> None:
        self.printout.flush()
        if self.recorder:
            self.show_if_busy()

    def wait(self, seconds: float | None) -> None:
        if not self.is_too_soon(seconds) and (sleep := self._begin_wait(seconds)):
            time.sleep(sleep)

    def wait_for_key(self, seconds: float | None) -> None:
        if not self.is_too_soon(seconds):
            self._read_input(self._begin_wait(seconds))

    def _begin_wait(self, seconds: float | None) -> float:
        """Bring the output up to date, and say how long to sleep for now."""
        if self.recorder:
            self.show_before_wait(seconds)
        self.printout.flush()
        longest = FRAME / 1e6 if self.recorder else _LONGEST_SLEEP
        return longest if seconds is None else min(seconds, longest)

    def _read_input(self, seconds: float) -> bool:
        if not self.input.is_shared:
            text = self.input.read(seconds)
        elif self.machine.waits_for_ever:
            text = self.input.read_line(seconds)
        else:  # A game's INKEY would swallow the debugger's commands.
            time.sleep(0 if self.machine.clock.virtual else seconds)
            return False
        self.machine.keyboard.paste(text)
        if self.input.ended:
            self.machine.keyboard.end_input()
        if self.echoes_typing and text.endswith("\n"):
            self.printout.note_typed_line()
        return bool(text)


class HeadlessFrontEnd(TextFrontEnd):
    """On the virtual clock. Nothing that real time brings may change the run or its recording."""

    def __init__(self, machine: Machine, name: str) -> None:
        super().__init__(machine, name)
        self._input_is_silent = self.input.is_terminal

    def refresh(self) -> None:
        pass

    def wait(self, seconds: float | None) -> None:
        if seconds != 0:
            super().wait(seconds)

    def wait_for_key(self, seconds: float | None) -> None:
        if seconds != 0:
            super().wait_for_key(seconds)
        elif self._input_is_silent:
            self._input_is_silent = not self._read_input(0) or self.input.is_terminal
        else:
            # Whether a timed read finds a key must not depend on a race with the pipe's other end.
            self.printout.flush()
            self._input_is_silent = not self._read_input(_PIPE_GRACE)


class WatchedClock(Clock):
    """The virtual clock, saying when it is about to move: the moments at which to record a frame."""

    def __init__(self, front_end: Callable[[], FrontEnd], *settings: Any) -> None:
        super().__init__(*settings)
        self._front_end = front_end

    def skip_to(self, moment: int) -> None:
        self._front_end().show_before_wait(max(0, moment - self.now()) / self.speed / 1e6)
        # A frame at a time, since the cursor blinks and colours flash during a wait.
        while self.now() + FRAME < moment:
            super().skip_to(self.now() + FRAME)
            self._front_end().show_before_wait(FRAME / self.speed / 1e6)
            self._while_held_back()
        super().skip_to(moment)

    def spend(self, microseconds: float) -> None:
        self._front_end().show_if_busy()
        super().spend(microseconds)

    def centiseconds(self) -> int:
        self._front_end().show_if_busy()
        return super().centiseconds()
