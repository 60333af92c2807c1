"""The interface of a front end: what the machine needs from whatever shows it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Host:
    """A front end. It overrides the parts that apply to it.

    It feeds `machine.keyboard` and `machine.mouse` from `refresh` and the waits, any of which may raise
    Quit. A wait may end early: the machine asks again. Times are real seconds.
    """

    live: bool = False
    """Events arrive unasked, so `refresh` is needed 50 times a second."""
    has_keyboard: bool = True
    """Keys may come, until `keyboard.end_input()`."""
    audible: bool = False
    """Sound should be made for `play`."""
    echoes_typing: bool = False
    """The host has itself shown what was typed, so INPUT's echo is no part of the text printed."""

    @contextmanager
    def ticking(self, on_tick: Callable[[], None]) -> Iterator[None]:
        """Interrupt a program that never waits: call `on_tick`, which only sets a flag, 50 times a second."""
        stop = threading.Event()

        def tick() -> None:
            while not stop.wait(1 / 50):
                on_tick()

        thread = threading.Thread(target=tick, name="bbcrun ticker", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def refresh(self) -> None:
        """Take the waiting events, and show a frame if one is due."""

    def wait(self, seconds: float | None) -> None:
        """Show a frame, then sleep until an event or the time is up.

        On the virtual clock `seconds` is 0, and time moves on after the call. INKEY 0 also gives 0, perhaps
        many times in each frame.
        """
        if seconds:
            time.sleep(seconds)

    def wait_for_key(self, seconds: float | None) -> None:
        """As `wait`, when a read has found no key: the moment to read standard input.

        `seconds` is None, or the rest of the time limit, only if nothing but a key ends the read.
        """
        self.wait(seconds)

    def show_text(self, text: bytes) -> None:
        """Take more of the text printed: Latin-1, with 10 as its only code below 32."""

    def note_drawing(self) -> None:
        """The first PLOT or CLG has come."""

    def play(self, samples: bytes) -> None:
        """Play this after the sound already given: left and right int16 pairs, at sound.SAMPLE_RATE."""

    def notice(self, message: str) -> None:
        """Tell the person something, in one line that is no part of the program's output."""


class NoHost(Host):
    """Nobody is watching, and nobody types."""

    has_keyboard = False
