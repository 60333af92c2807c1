"""A view as escape sequences, for only the cells that have changed."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bbcbasic.frontends.streams import printable
from bbcbasic.frontends.terminal.layout import SPACE, View

PLAIN = "\x1b[0m"
SHOW_CURSOR, HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"
_CLEAR = "\x1b[2J"
_REVERSE = "\x1b[7m"


class Painter:
    def __init__(self, colour_code: Callable[[int], str]) -> None:
        """`colour_code` turns 0xRRGGBB into the parameters that follow 38 or 48."""
        self.margin = 0
        """The columns to the left of the view."""
        self._colour_code = colour_code
        self._view: View | None = None
        self._size = (0, 0)
        self._status = ""
        self._pen = self._paper = -1

    def forget(self) -> None:
        self._view = None

    def paint(self, view: View, status: str, columns: int, rows: int) -> str:
        """The status line is the terminal's last, if the view leaves that free."""
        old = self._view
        parts = []
        if old is None or old.characters.shape != view.characters.shape or self._size != (columns, rows):
            old, self._status, self._size = None, "", (columns, rows)
            self.margin = (columns - view.characters.shape[1]) // 2
            parts.append(PLAIN + _CLEAR)
        self._pen = self._paper = -1
        changed = _changes(old, view)
        after = None
        for row, column in np.argwhere(changed).tolist():
            if (row, column) != after:
                parts.append(_move(self.margin + column, row))
            parts.append(self._cell(view, row, column))
            after = row, column + 1
        if status != self._status and len(view.characters) < rows:
            self._status = status
            parts.append(_move(0, rows - 1) + PLAIN + _REVERSE + printable(status)[:columns].ljust(columns))
        self._view = view
        if not parts and old and old.cursor == view.cursor:
            return ""
        cursor = _move(self.margin + view.cursor[0], view.cursor[1]) + SHOW_CURSOR if view.cursor else ""
        return HIDE_CURSOR + "".join(parts) + PLAIN + cursor

    def as_lines(self) -> str:
        """The last view as ordinary output, down to the last row with anything on it."""
        view = self._view
        if view is None:
            return ""
        used = (view.characters != SPACE) | (view.background != view.background[-1, -1])
        parts = []
        for row in range(max(np.flatnonzero(used.any(axis=1)).tolist(), default=-1) + 1):
            self._pen = self._paper = -1
            parts += [self._cell(view, row, column) for column in range(used.shape[1])]
            parts.append(PLAIN + "\n")
        return "".join(parts)

    def _cell(self, view: View, row: int, column: int) -> str:
        character = view.characters.item(row, column)
        pen, paper = view.foreground.item(row, column), view.background.item(row, column)
        codes = ""
        if paper != self._paper:
            self._paper = paper
            codes = f"\x1b[48;{self._colour_code(paper)}m"
        if pen != self._pen and character != SPACE:
            self._pen = pen
            codes += f"\x1b[38;{self._colour_code(pen)}m"
        return codes + _glyph(character)


def _changes(old: View | None, new: View) -> NDArray[np.bool_]:
    if old is None:
        return np.ones(new.characters.shape, np.bool_)
    changed: NDArray[np.bool_] = (old.characters != new.characters) | (old.background != new.background)
    changed |= (old.foreground != new.foreground) & (new.characters != SPACE)
    return changed


def _glyph(character: int) -> str:
    """Always one column wide, and never a control code."""
    glyph = chr(character)
    return "-" if glyph == "\N{SOFT HYPHEN}" else glyph if glyph.isprintable() else " "


def _move(column: int, row: int) -> str:
    return f"\x1b[{row + 1};{column + 1}H"
