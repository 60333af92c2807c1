"""How cursors look, and how they move."""

from vdu.raster.modes import Mode

_STEADY, _HIDDEN, _FAST, _SLOW = range(4)
_BLINK_CENTISECONDS = {_FAST: 16, _SLOW: 32}
_START_REGISTER, _END_REGISTER = 10, 11

Direction = tuple[int, int]
"""Across and down: one is 0, and the other 1 or -1."""


class Cursor:
    """The text cursor's shape and blinking. It is laid over a frame, and never enters the pixels."""

    def __init__(self, mode: Mode) -> None:
        self._mode = mode
        self._removals = 0
        self._on = True
        self._blink = _SLOW
        self._first_line = 9 if mode.teletext else 7
        self._last_line = mode.cell_height - 1

    @property
    def lines(self) -> range:
        """The lines of its cell that it covers: none while it is off."""
        if not self._on or self._removals:
            return range(0)
        return range(self._first_line, min(self._last_line + 1, self._mode.cell_height))

    def is_lit(self, centiseconds: int) -> bool:
        return self._blink == _STEADY or centiseconds // _BLINK_CENTISECONDS[self._blink] % 2 == 0

    def remove(self, removed: bool) -> None:
        self._removals = self._removals + 1 if removed else max(self._removals - 1, 0)

    def switch(self, state: int) -> None:
        """VDU 23,1: off, on, steady or flashing."""
        if state < 2:
            self._on, self._removals = bool(state), 0
        elif state < 4:
            self._blink = _STEADY if state == 2 else _SLOW

    def set_register(self, register: int, value: int) -> None:
        """VDU 23,0, which on a BBC Micro wrote to the 6845. That counts teletext's lines twice."""
        line, blink = (value & 31) >> self._mode.teletext, value >> 5 & 3
        if register == _START_REGISTER:
            self._on = blink != _HIDDEN
            if self._on:
                self._blink, self._first_line = blink, line
        elif register == _END_REGISTER:
            self._last_line = line


def reverse(step: Direction) -> Direction:
    return -step[0], -step[1]


class Movement:
    """The flags of VDU 23,16, which both the text and the graphics cursor obey."""

    def __init__(self, flags: int) -> None:
        self.set(flags)

    def set(self, flags: int) -> None:
        self.flags = flags
        self.delays_newline = bool(flags & 1)
        horizontal = (-1 if flags & 2 else 1, 0)
        vertical = (0, -1 if flags & 4 else 1)
        self.along: Direction = vertical if flags & 8 else horizontal
        """From one character to the next."""
        self.onward: Direction = horizontal if flags & 8 else vertical
        """From one row to the next."""
        self.scrolls = not flags & 16
        self.advances = not flags & 32
        self.wraps_graphics = not flags & 64
        self.rightwards = self.along == (1, 0) and self.advances
        """Whether characters simply follow one another, so that a run can be written at once."""
