"""What interrupts a program that never waits: the 50 Hz tick, and the time limit."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bbcbasic.errors import Halt

_PERIOD = 1 / 50


@contextmanager
def ticking(on_tick: Callable[[], None]) -> Iterator[None]:
    """Call `on_tick` from another thread, 50 times a second."""
    stop = threading.Event()

    def tick() -> None:
        while not stop.wait(_PERIOD):
            on_tick()

    thread = threading.Thread(target=tick, name="bbcrun ticker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


class TimeLimit:
    """Real time allowed, from now."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        if not self.left:
            unit = "second" if self._seconds == 1 else "seconds"
            raise Halt(f"Time limit of {self._seconds:g} {unit} reached")
