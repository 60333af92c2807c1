"""The standard streams. Whatever a program wrote reaches a terminal only as printable text."""

import codecs
import os
import stat
import sys
from _thread import start_new_thread
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from bbcbasic.errors import Halt, Left
from bbcbasic.frontends.pipes import open_stream

STDIN, STDOUT, STDERR = 0, 1, 2

_UNPRINTABLE = "\N{REPLACEMENT CHARACTER}"
# Codes 128 to 159 are ordinary characters to the machine, and control codes to a terminal.
_WITHOUT_HIGH_CONTROLS = dict.fromkeys(range(128, 160), _UNPRINTABLE)


def is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):  # which there is true of NUL too
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_uint())))
    return os.isatty(descriptor)


def is_fed() -> bool:
    """Whether standard input is a pipe or a file. A desktop's launcher gives the null device, or nothing."""
    try:
        return not stat.S_ISCHR(os.fstat(STDIN).st_mode)
    except OSError:
        return False


def printable(text: str) -> str:
    """`text` with a mark in place of each control code, so that its length is unchanged."""
    return "".join(c if c.isprintable() or c in "\xa0\xad" else _UNPRINTABLE for c in text)


def say(*lines: str, end: str = "\n") -> None:
    """Write lines to standard error, if it is still there."""
    text = "".join(printable(line) + end for line in lines)
    with suppress(OSError, Halt), open_stream(STDERR) as errors:
        errors.write(text.encode())


@contextmanager
def standard_error_silenced() -> Iterator[None]:
    """For C libraries that complain there when they find no display or audio device."""
    saved = os.dup(STDERR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(saved, STDERR)
        os.close(saved)


class Printout:
    """The text printed, on standard output in UTF-8."""

    def __init__(self) -> None:
        self.is_terminal = is_terminal(STDOUT)
        self._file = open_stream(STDOUT if sys.stdout else os.devnull)
        self._last = b"\n"

    def write(self, text: bytes) -> None:
        self._last = text
        if not text.isascii():
            decoded = text.decode("latin-1")
            text = (decoded.translate(_WITHOUT_HIGH_CONTROLS) if self.is_terminal else decoded).encode()
        try:
            self._file.write(text)
            if self.is_terminal:
                self._file.flush()
        except OSError as problem:
            raise self._give_up(problem) from None

    def flush(self) -> None:
        try:
            self._file.flush()
        except OSError as problem:
            raise self._give_up(problem) from None

    def note_typed_line(self) -> None:
        """The terminal has echoed a Return."""
        self._last = b"\n"

    def end_line(self) -> None:
        """Make way for a message, without adding to what a pipe or file receives."""
        self.flush()
        if not self._last.endswith(b"\n") and _same_destination():
            self._last = b"\n"
            say("")

    def _give_up(self, problem: OSError) -> Exception:
        with suppress(OSError):
            self._file.close()
        self._file = open_stream(os.devnull)
        if isinstance(problem, BrokenPipeError):
            return Left()
        return Halt(f"Cannot write to standard output: {problem.strerror}")


def _same_destination() -> bool:
    try:
        return os.path.sameopenfile(STDOUT, STDERR)
    except OSError:
        return False


class StandardInput:
    """Standard input, with a time limit on each read. Nothing is taken from it until the first."""

    def __init__(self) -> None:
        self.is_terminal = is_terminal(STDIN)
        self.is_shared = False
        """The debugger takes its commands here too."""
        self._is_at_end = sys.stdin is None
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._reading = False
        self._unread = ""

    @property
    def ended(self) -> bool:
        return self._is_at_end and not self._unread

    def read_line(self, seconds: float) -> str:
        """A whole line, if one has come or comes in this time."""
        if "\n" not in self._unread:
            self._unread += self._receive(seconds)
        length = self._unread.find("\n") + 1 or self._is_at_end * len(self._unread)
        line, self._unread = self._unread[:length], self._unread[length:]
        return line

    def read(self, seconds: float) -> str:
        """What has come, or comes in this time."""
        text, self._unread = self._unread, ""
        return text or self._receive(seconds)

    def _receive(self, seconds: float) -> str:
        if self._is_at_end:
            return ""
        if not self._reading:
            self._reading = True
            start_new_thread(self._read_chunk, ())  # for the reasons that pipes.py gives
        try:
            chunk = self._chunks.get(timeout=seconds)
        except Empty:
            return ""
        self._reading = False
        self._is_at_end = not chunk
        return self._decoder.decode(chunk, final=self._is_at_end)

    def _read_chunk(self) -> None:
        try:
            # Unlike os.read, this gives UTF-8 from a Windows console.
            with open(STDIN, "rb", buffering=0, closefd=False) as file:
                self._chunks.put(file.read(2**16) or b"")
        except OSError:
            self._chunks.put(b"")
