"""Writing to a pipe whose reader may stall, without losing the means to stop the run."""

import errno
import io
import os
import stat
import time
from _thread import start_new_thread
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_POLL = 0.02
_GRACE = 1.0
"""Seconds. A reader that takes less is slow, and not stalled."""


@dataclass
class Patience:
    """What this process does while it waits for a reader."""

    attend: Callable[[bool], None] | None = None
    """Called often, with whether the reader has stalled. It raises to end the run."""
    leaving: bool = False
    """The run has been stopped, so what a stalled reader has not taken is dropped."""

    def reset(self) -> None:
        self.attend, self.leaving = None, False


patience = Patience()


def open_stream(target: int | str) -> BinaryIO:
    """Open a descriptor, which stays open afterwards, or a device or pipe by its name."""
    mode = os.stat(target).st_mode
    return _BufferedPipe(_Pipe(target)) if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) else _open(target)


def _open(target: int | str, buffering: int = -1) -> BinaryIO:
    return open(target, "wb", buffering, closefd=isinstance(target, str))


class _BufferedPipe(io.BufferedWriter):
    def flush(self) -> None:
        super().flush()
        self.raw.flush()

    def __del__(self) -> None:
        """The usual one would flush, and so wait where nothing can stop it."""


class _Pipe(io.RawIOBase):
    """Each step that can block is left to a thread, since Windows cannot wait for a pipe in any other way.

    `threading` and `Queue` handle their locks in Python, where a signal's exception can break them.
    """

    _file: BinaryIO

    def __init__(self, target: int | str) -> None:
        self._is_busy = False
        self._wakings: SimpleQueue[None] = SimpleQueue()
        self._problem: OSError | None = None
        self._abandoned = False
        if isinstance(target, int):
            self._connect(target)
        else:
            self._start(lambda: self._connect(target))  # a named pipe opens only once it has a reader

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        chunk = bytes(data)
        self.flush()
        if not self._abandoned:
            self._start(lambda: self._send(chunk))
        return len(chunk)

    def flush(self) -> None:
        deadline = time.monotonic() + _GRACE
        while not (self._abandoned or self._wait_for_step()):
            stalled = time.monotonic() > deadline
            try:
                if patience.attend and not patience.leaving:
                    patience.attend(stalled)
            except BaseException:
                patience.leaving = True
                raise
            finally:
                self._abandoned = stalled and patience.leaving
        if self._problem:
            raise self._problem

    def close(self) -> None:
        try:
            super().close()
        finally:
            if not self._is_busy and hasattr(self, "_file"):
                self._file.close()

    def __del__(self) -> None:
        """As `_BufferedPipe`'s."""

    def _connect(self, target: int | str) -> None:
        self._file = _open(target, buffering=0)

    def _send(self, chunk: bytes) -> None:
        while chunk:
            chunk = chunk[os.write(self._file.fileno(), chunk) :]

    def _start(self, step: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                step()
            except OSError as problem:
                has_gone = problem.errno == errno.EINVAL  # as Windows puts it
                self._problem = OSError(errno.EPIPE, os.strerror(errno.EPIPE)) if has_gone else problem
            self._is_busy = False
            wakings.put(None)

        wakings = self._wakings = SimpleQueue()
        self._is_busy = True
        start_new_thread(attempt, ())

    def _wait_for_step(self) -> bool:
        """Wait a moment, and say whether it has ended."""
        if self._is_busy:
            with suppress(Empty):
                self._wakings.get(timeout=_POLL)
        return not self._is_busy
