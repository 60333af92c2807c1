"""The screen, keyboard, mouse and sound of a web page."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

from bbcbasic.errors import BasicError, Left
from bbcbasic.frontends.base import Activity, FrontEnd
from bbcbasic.frontends.geometry import size_in_units
from bbcbasic.frontends.streams import printable
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.sound import SAMPLE_RATE

_LONGEST_WAIT = 0.04
"""Seconds. The cursor blinks and colours flash while a program waits."""
_POLL_GAP = 0.008
"""Seconds that a busy program runs between two looks for events, each of which may take milliseconds."""
_MOST_UNSEEN = 2
_MOST_TEXT = 2**16
_MOST_NOTICES = 20


class Page(Protocol):
    """The other side of the worker. page/player.js has the messages and the events."""

    def post(self, message: dict[str, object]) -> None: ...

    def take(self, seconds: float) -> list[list[Any]]:
        """The events that have come, after waiting up to this long for one."""

    def ticking(self, on_tick: Callable[[], None]) -> AbstractContextManager[None]: ...

    def delay_tick(self) -> None:
        """Start the fiftieth of a second again, so that slow frames cannot starve the program."""


class WebFrontEnd(FrontEnd):
    """All but sound goes in updates, which wait until the page has seen the last ones. So none pile up."""

    live = True
    shows_screen = True

    def __init__(
        self, machine: Machine, page: Page, saved_files: Callable[[], dict[str, bytes] | None]
    ) -> None:
        super().__init__(machine, "")
        self.printout.is_terminal = True  # a person is there, to be given the prompt
        self.audible = not machine.clock.virtual
        self._page = page
        self._saved_files = saved_files
        self._news: dict[str, object] = {}
        self._text = bytearray()
        self._notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        self._unseen = 0
        self._next_poll = 0.0

    @contextmanager
    def opened(self) -> Iterator[None]:
        self.set_activity(self.activity)
        try:
            yield
        finally:
            self._unseen = 0
            self._news["state"] = "stopped"
            self.show()
            self._update()

    def set_activity(self, activity: Activity) -> None:
        super().set_activity(activity)
        self._news["state"] = "running" if activity is Activity.RUNNING else "prompt"
        if activity is Activity.RUNNING:
            self._news["began"] = True  # A quick line has ended before the page hears of it.

    def show_error(self, error: BasicError) -> None:
        """The rows that would be told go with the error, and not among the notices."""
        notices, self._notices = self._notices, deque()
        super().show_error(error)
        rows, self._notices = list(self._notices), notices
        self._news["error"] = {
            "number": error.number,
            "message": error.message,
            "line": error.line,
            "file": error.file,
            "row": error.file_line,
            "rows": rows,
        }

    # What the machine calls

    def ticking(self, on_tick: Callable[[], None]) -> AbstractContextManager[None]:  # type: ignore[override]
        return self._page.ticking(on_tick)

    def refresh(self) -> None:
        self.show_if_busy()
        self._exchange(0)
        self._page.delay_tick()

    def wait(self, seconds: float | None) -> None:
        if not self.is_too_soon(seconds):
            start = time.perf_counter()
            self.show_before_wait(seconds)
            left = _LONGEST_WAIT if seconds is None else start + seconds - time.perf_counter()
            self._exchange(min(left, _LONGEST_WAIT))

    def show_text(self, text: bytes) -> None:
        self._text += text
        del self._text[:-_MOST_TEXT]

    def tell(self, *lines: str) -> None:
        self._notices += map(printable, lines)

    def play(self, samples: bytes) -> None:
        self._page.post({"sound": {"samples": samples, "rate": SAMPLE_RATE}})

    def draw(self, centiseconds: int) -> None:
        if self._unseen >= _MOST_UNSEEN:
            self.invalidate()
            return
        display = self.machine.vdu.display
        frame = display.frame(centiseconds)
        width, height = size_in_units(display.mode)
        self._news["frame"] = {"pixels": frame.ravel(), "width": frame.shape[1], "shape": width / height}

    # The page

    def _exchange(self, seconds: float) -> None:
        if seconds <= 0 and time.perf_counter() < self._next_poll and "frame" not in self._news:
            return
        self._update()
        for event in self._page.take(max(seconds, 0)):
            self._act_on(event)
        self._next_poll = time.perf_counter() + _POLL_GAP

    def _update(self) -> None:
        news = self._news
        if self._unseen >= _MOST_UNSEEN or not (news or self._text or self._notices):
            return
        if "state" in news and (files := self._saved_files()) is not None:
            news["files"] = files
        self._page.post(news | {"text": self._text.decode("latin-1"), "notices": list(self._notices)})
        self._unseen += 1
        for sent in news, self._text, self._notices:
            sent.clear()

    def _act_on(self, event: list[Any]) -> None:
        keyboard, mouse = self.machine.keyboard, self.machine.mouse
        match event:
            case ("seen",):
                self._unseen -= 1
            case ("stop",):
                raise Left
            case "press", name, text:
                keyboard.key_down(name, text)
            case "release", name:
                keyboard.key_up(name)
            case ("release all",) if not keyboard.scripted:
                keyboard.release_all()
            case "paste", text:
                keyboard.paste(text)
            case "point", across, up:
                width, height = size_in_units(self.machine.vdu.display.mode)
                mouse.move(min(int(across * width), width - 1), min(int(up * height), height - 1))
            case "button", button, is_down:
                (mouse.press if is_down else mouse.release)(button)
