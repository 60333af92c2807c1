"""The front end of a machine while a cell runs."""

import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from bbcbasic.errors import Halt, Quit
from bbcbasic.frontends.streams import printable
from bbcbasic.machine.host import Host
from bbcbasic.machine.machine import Machine

_FRAME_SECONDS = 0.5
_MOST_TEXT = 100_000
"""Characters. A browser labours over more."""
_CONTROL_CODE = re.compile(rb"[\x7f-\x9f]")
_MORE_THAN_TEXT = re.compile(rb"[^\n\r\a -~\xa0-\xff]")


class CellHost(Host):
    """It prints the text as it comes, and has the picture shown whenever that has changed.

    `shows` is "text", "picture", "both", or None for a picture only if the text would not tell all.
    """

    live = echoes_typing = True

    def __init__(
        self, machine: Machine, show_picture: Callable[[], None], shows: str | None, time_limit: float | None
    ) -> None:
        self._machine = machine
        self._show_picture = show_picture
        self._shows = shows
        self._time_limit = time_limit
        self._started = self._last_frame = time.monotonic()
        self._text = bytearray()
        self._characters = 0
        self._is_mid_line = self._is_interrupted = self._is_asking = self._has_drawn = False
        self._shown = None if shows in ("picture", "both") else machine.vdu.rgb.tobytes()

    @contextmanager
    def hosting(self, keys: str | None, stop_after: float | None) -> Iterator[None]:
        """Surround the cell's run. Raises ValueError for a bad key script."""
        machine = self._machine
        self.has_keyboard = stop_after is None
        with ExitStack() as stack:
            machine.keyboard.use_script(keys)
            stack.callback(machine.keyboard.use_script, None)
            stack.callback(machine.keyboard.drop_typing)
            stack.callback(setattr, machine, "host", machine.host)
            machine.host = self
            machine.output.log_to(self._note_bytes)
            stack.callback(machine.output.log_to, lambda data: None)
            if threading.current_thread() is threading.main_thread():
                stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, self._interrupt))
            stack.callback(self._show, is_last=True)
            with suppress(Quit), machine.stopping_after(stop_after), machine.running():
                yield

    def refresh(self) -> None:
        if self._is_interrupted:
            raise Halt("Interrupted")
        now = time.monotonic()
        if self._time_limit and now - self._started > self._time_limit:
            raise Halt(
                f"Still running after {self._time_limit:g} s",
                hint="If it never ends, add --stop-after=SECONDS. If it needs longer, raise --time-limit.",
            )
        if now - self._last_frame > _FRAME_SECONDS:
            self._show()

    def wait_for_key(self, seconds: float | None) -> None:
        if seconds == 0:
            return
        self._show()
        asked, self._is_asking = time.monotonic(), True
        try:
            self._machine.keyboard.paste(input() + "\n")
        except KeyboardInterrupt:
            raise Halt("Interrupted") from None
        except (EOFError, NotImplementedError):  # The second is a kernel's, when nobody is there to ask.
            raise Halt("End of input", hint="The program is waiting for a key: add --keys=SCRIPT.") from None
        finally:
            self._is_asking = False
        self._is_mid_line = False
        self._started += time.monotonic() - asked

    def show_text(self, text: bytes) -> None:
        if self._characters < _MOST_TEXT:
            self._text += text
        self._characters += len(text)

    def notice(self, message: str) -> None:
        print(printable(message), file=sys.stderr)

    def _interrupt(self, *_: object) -> None:
        """An exception from just anywhere could leave the machine half changed. A second one may."""
        if self._is_asking or self._is_interrupted:
            raise KeyboardInterrupt
        self._is_interrupted = True

    def _note_bytes(self, data: bytes) -> None:
        self._has_drawn = self._has_drawn or _MORE_THAN_TEXT.search(data) is not None

    def _show(self, *, is_last: bool = False) -> None:
        if self._shows != "picture":
            self._print(is_last)
        # A screen that changes with nothing printed has been poked.
        if self._shows != "text" and (self._shows or self._has_drawn or not self._characters):
            picture = self._machine.vdu.rgb.tobytes()
            if picture != self._shown or (is_last and self._has_drawn):
                self._shown = picture
                self._show_picture()
        self._last_frame = time.monotonic()

    def _print(self, is_last: bool) -> None:
        if self._text.strip():  # Blanks wait for more, as games paint with them.
            text = _CONTROL_CODE.sub(b" ", self._text).decode("latin-1")
            self._text.clear()
            self._is_mid_line = not text.endswith("\n")
            print(text, end="", flush=True)
        if is_last and self._is_mid_line:
            print(flush=True)
        if is_last and self._characters > _MOST_TEXT:
            self.notice(f"Of the {self._characters:,} characters printed, only the first are shown.")
