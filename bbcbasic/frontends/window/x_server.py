"""Outliving the X server. Left to itself, Xlib ends the process at once, and unsaved work with it."""

import atexit
import ctypes
import os
from contextlib import suppress

import pygame

_Handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)


class XServer:
    """Watches the open window's connection, if it has one and Xlib is 1.7 or later."""

    def __init__(self) -> None:
        self.has_gone = False
        self._handler = _Handler(self._note_loss)
        self._xlib: ctypes.CDLL | None = None
        if pygame.display.get_driver() == "x11":
            with suppress(OSError, AttributeError):
                self._xlib = ctypes.CDLL("libX11.so.6")
                self._xlib.XSetIOErrorExitHandler(_connection(), self._handler, None)
                self._xlib.XSetIOErrorHandler(self._handler)

    def close_window(self) -> None:
        """SDL would wait for ever for a lost server to answer, here or as Python exits."""
        pygame.event.pump()
        if self.has_gone:
            atexit.register(os._exit, 1)
            return
        if self._xlib:
            self._xlib.XSetIOErrorHandler(None)
        pygame.quit()

    def _note_loss(self, _connection: int) -> int:
        self.has_gone = True
        return 0


def _connection() -> ctypes.c_void_p:
    unwrap = ctypes.pythonapi.PyCapsule_GetPointer
    unwrap.restype = ctypes.c_void_p
    return ctypes.c_void_p(unwrap(ctypes.py_object(pygame.display.get_wm_info()["display"]), b"display"))
