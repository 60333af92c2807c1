"""Signals, as exceptions: the run unwinds, so that work is kept and the terminal is restored."""

import _thread
import math
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from bbcbasic.frontends.pipes import patience

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_TIME_TO_TIDY = 2.0
"""Seconds after one signal in which another is ignored. A later one cuts the tidying short."""
_CONSOLE_BREAK, _CONSOLE_CLOSED = 1, 2


class Signalled(KeyboardInterrupt):
    """A signal ends the run. Python's compiler, if it is at work, swallows any other kind of exception."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.status = 128 + number


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Each signal that would end the process raises Signalled. One that was ignored stays so."""
    last = -math.inf

    def unwind(number: int, _frame: object) -> None:
        nonlocal last
        if time.monotonic() - last > _TIME_TO_TIDY:
            last = time.monotonic()
            patience.leaving = True
            raise Signalled(number)

    def on_unraisable(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finalizer. A thread repeats the signal after it."""
        nonlocal last
        if isinstance(lost.exc_value, Signalled):
            last = -math.inf
            _thread.start_new_thread(_thread.interrupt_main, lost.exc_value.args)
        else:
            usual_hook(lost)

    with ExitStack() as stack:
        stack.callback(patience.reset)
        usual_hook, sys.unraisablehook = sys.unraisablehook, on_unraisable
        stack.callback(setattr, sys, "unraisablehook", usual_hook)
        for number in (getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)):
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                stack.callback(signal.signal, number, signal.signal(number, unwind))
        _watch_windows_console()
        yield


@cache
def _watch_windows_console() -> object:
    """Make SIGBREAK of Ctrl-Break and of the close button. Gives the handler, for the cache to keep alive."""
    handler = None
    if sys.platform == "win32":
        import ctypes

        def on_event(event: int) -> bool:
            if event not in (_CONSOLE_BREAK, _CONSOLE_CLOSED):
                return False
            _thread.interrupt_main(signal.SIGBREAK)
            if event == _CONSOLE_CLOSED:
                time.sleep(2 * _TIME_TO_TIDY)  # Windows ends the process as soon as this returns
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler
