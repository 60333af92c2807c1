"""--watch: noticing that one of a program's files has been saved."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

_POLL = 0.1

_State = tuple[int, int, int] | None


class Saved(Exception):
    """Abandon the run, and start again."""


class Watcher:
    """It looks by name, so an editor may save by renaming a new file over the old."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._seen = {path: _state_of(path) for path in paths}
        self.has_changed = False

    def add(self, path: str) -> None:
        self._seen = self._seen | {path: _state_of(path)}

    @contextmanager
    def watching(self, on_change: Callable[[], None]) -> Iterator[None]:
        """`on_change` is called from another thread."""
        stop = threading.Event()
        thread = threading.Thread(target=self._watch, args=(stop, on_change), name="bbcrun watcher")
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _watch(self, stop: threading.Event, on_change: Callable[[], None]) -> None:
        before = None
        while not stop.wait(_POLL):
            changed = {
                path: now for path, old in self._seen.items() if (now := _state_of(path)) not in (old, None)
            }
            # A file that is still being written differs from one look to the next.
            if changed and changed == before:
                self.has_changed = True
                on_change()
                return
            before = changed


def _state_of(path: str) -> _State:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino
