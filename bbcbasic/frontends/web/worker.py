"""Python's side of page/worker.js. It can be imported only under Pyodide."""

import json
import math
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from pyodide.ffi import run_sync, to_js  # type: ignore[import-not-found]


def call(name: str, arguments: Any, link: Any = None) -> Any:
    """Call a function, by its whole name. With a link to the page, it is given a `Page` first."""
    module, _, function = name.rpartition(".")
    page = [WorkerPage(link)] if link else []
    return to_js(getattr(import_module(module), function)(*page, *arguments.to_py()))


class WorkerPage:
    def __init__(self, link: Any) -> None:
        self._link = link
        self._early: list[list[Any]] = []
        time.sleep = self._sleep  # type: ignore[assignment]  # Without JSPI, Pyodide's own spins.

    def post(self, message: dict[str, object]) -> None:
        self._link.post(to_js(message))

    def take(self, seconds: float) -> list[list[Any]]:
        self._gather(0 if self._early else seconds)
        events, self._early = self._early, []
        return events

    @contextmanager
    def ticking(self, on_tick: Callable[[], None]) -> Iterator[None]:
        """There are no threads, but Pyodide keeps asking the worker whether a signal has come."""
        signal.signal(signal.SIGUSR1, lambda *_: on_tick())
        self._link.tickWith(int(signal.SIGUSR1))
        try:
            yield
        finally:
            self._link.tickWith(0)
            signal.signal(signal.SIGUSR1, signal.SIG_IGN)

    def delay_tick(self) -> None:
        self._link.delayTick()

    def _gather(self, seconds: float) -> None:
        answer = self._link.take(math.ceil(1000 * seconds))
        self._early += json.loads(answer if isinstance(answer, str) else run_sync(answer))

    def _sleep(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._gather(left)
