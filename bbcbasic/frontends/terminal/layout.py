"""The machine's screen as a grid of terminal cells: real text where it is text, and half blocks elsewhere."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vdu import Vdu

Plane = NDArray[np.int32]

SPACE, UPPER_HALF = ord(" "), ord("\N{UPPER HALF BLOCK}")
_LAST_TEXT = 0x257F
"""Above this are teletext's mosaics, which few terminals' fonts have."""
_STROKES = [ord(stroke) for stroke in "_-¯|"]
_USUAL_ROWS = 32
_GREATEST_DRIFT = 3
"""Rows by which overlaid text may be pushed down, to clear the text above it."""


class View(NamedTuple):
    """What to put in the terminal. Planes are indexed by row and column; colours are 0xRRGGBB."""

    characters: Plane
    foreground: Plane
    background: Plane
    cursor: tuple[int, int] | None
    """Column and row in the planes."""
    corner: tuple[int, int]
    """The planes' top left, within the whole screen at this scale."""
    whole: tuple[int, int]
    """The columns and rows of the whole screen at this scale."""


class _Screen(NamedTuple):
    pixels: Plane
    paper: int
    """The colour that thin lines are to stand out from."""
    characters: Plane
    foreground: Plane
    background: Plane
    is_text: NDArray[np.bool_]
    """The cell holds a character other than a space."""
    is_picture: NDArray[np.bool_]


class Layout:
    """Remembers which part of the screen is in view, so that the view moves no more than it must."""

    def __init__(self) -> None:
        self._left = self._top = 0

    def view(self, vdu: Vdu, centiseconds: int, columns: int, rows: int) -> View:
        screen = _read(vdu, centiseconds)
        screen_rows, screen_columns = screen.characters.shape
        cursor = vdu.display.cursor
        # A terminal's cell is twice as tall as it is wide, like a character in an 80-column mode.
        true_width = min(max(1, 80 // screen_columns), 4)
        halved = None
        if rows < screen_rows and _is_better_halved(screen, rows, cursor):
            width = _fitting(max(1, true_width // 2), screen_columns, columns)
            halved = _halved(screen, width, rows, cursor)
        view = halved or _full(screen, _fitting(true_width, screen_columns, columns), cursor)
        return self._cropped(view, columns, rows)

    def _cropped(self, view: View, columns: int, rows: int) -> View:
        inked = (view.characters != SPACE) | (view.background != view.background[0, 0])
        cursor = view.cursor
        left = self._left = _scrolled(self._left, columns, inked.any(axis=0), cursor and cursor[0])
        top = self._top = _scrolled(self._top, rows, inked.any(axis=1), cursor and cursor[1])
        part = slice(top, top + rows), slice(left, left + columns)
        return View(
            view.characters[part],
            view.foreground[part],
            view.background[part],
            cursor and (cursor[0] - left, cursor[1] - top),
            (left, top),
            view.whole,
        )


def _fitting(width: int, screen_columns: int, columns: int) -> int:
    while width > 1 and width * screen_columns > columns:
        width //= 2
    return width


def _scrolled(start: int, room: int, inked: NDArray[np.bool_], cursor: int | None) -> int:
    """Where a view of `room` lines starts: it holds the cursor, and if it can, all that is drawn."""
    used = np.flatnonzero(inked)
    if len(used) and used[-1] - used[0] < room:
        start = max(0, int(used[-1]) - room + 1)
    elif len(used) and cursor is None:
        start = max(start, int(used[0]))
    if cursor is not None:
        start = min(max(start, cursor - room + 1), cursor)
    return max(0, min(start, len(inked) - room))


def _read(vdu: Vdu, centiseconds: int) -> _Screen:
    pixels = vdu.display.frame(centiseconds, cursor=False).view(np.int32)
    colours, counts = np.unique(pixels[::3, ::5], return_counts=True)
    cells = vdu.display.cells(centiseconds)
    characters = cells.characters.astype(np.int32)
    is_picture = (characters == 0) | (characters > _LAST_TEXT)
    # Part of a drawn line can have the very shape of a character.
    is_stroke = np.isin(characters, _STROKES)
    has_words = ((characters != SPACE) & ~is_picture & ~is_stroke).any(axis=1, keepdims=True)
    is_picture |= is_stroke & is_picture.any(axis=1, keepdims=True) & ~has_words
    return _Screen(
        pixels,
        int(colours[counts.argmax()]),
        characters,
        cells.foreground.view(np.int32),
        cells.background.view(np.int32),
        (characters != SPACE) & ~is_picture,
        is_picture,
    )


def _is_better_halved(screen: _Screen, rows: int, cursor: tuple[int, int] | None) -> bool:
    """For a screen of graphics; and for a game made of text, which has no cursor to follow."""
    drawn = screen.is_picture | (screen.background != screen.paper) & ~screen.is_text
    if drawn.sum() > screen.is_text.sum():
        return True
    used = np.flatnonzero((drawn | screen.is_text).any(axis=1))
    return cursor is None and len(used) > 0 and bool(used[-1] - used[0] >= rows)


def _full(screen: _Screen, width: int, cursor: tuple[int, int] | None) -> View:
    """A terminal row to each row of text."""
    rows, columns = screen.characters.shape
    characters = np.full((rows, columns * width), SPACE, np.int32)
    characters[:, ::width] = screen.characters
    planes = characters, screen.foreground.repeat(width, axis=1), screen.background.repeat(width, axis=1)
    if screen.is_picture.any():
        is_picture = screen.is_picture.repeat(width, axis=1)
        for plane, blocks in zip(planes, _half_blocks(screen, columns * width, 2 * rows), strict=True):
            np.copyto(plane, blocks, where=is_picture)
    return View(*planes, cursor and (cursor[0] * width, cursor[1]), (0, 0), (columns * width, rows))


def _halved(screen: _Screen, width: int, room: int, cursor: tuple[int, int] | None) -> View | None:
    """A half block to each row of text, with the text laid over. None if there is too much text for that."""
    rows, columns = screen.characters.shape
    cells = np.where(screen.is_picture, _sampled(screen, columns, rows), screen.background)
    cells, rows_to_a_row = _evened(cells), 2
    if len(cells) > 2 * room and rows > _USUAL_ROWS:  # the tall modes need halving again
        upper, lower = cells[::2], cells[1::2]
        cells, rows_to_a_row = _evened(np.where(upper == screen.paper, lower, upper)), 4
    characters, foreground, background = _paired(cells.repeat(width, axis=1))
    wanted = screen.is_text.copy()
    if cursor:
        wanted[cursor[1], cursor[0]] = True
    lowest_taken = np.full(columns, -1)
    cursor_place = None
    for row in np.flatnonzero(wanted.any(axis=1)).tolist():
        # A gap between two words is part of the text, so that no other row is threaded through it.
        claimed = wanted[row].copy()
        claimed[1:-1] |= wanted[row, :-2] & wanted[row, 2:]
        # With a cursor, the rows are a conversation, and no two may run together.
        place = max(row // rows_to_a_row, int((lowest_taken if cursor else lowest_taken[claimed]).max()) + 1)
        if place > min(row // rows_to_a_row + _GREATEST_DRIFT, len(characters) - 1):
            return None
        lowest_taken[claimed] = place
        text = np.flatnonzero(claimed & ~screen.is_picture[row])
        characters[place, text * width] = screen.characters[row, text]
        foreground[place, text * width] = screen.foreground[row, text]
        background[place, text * width] = screen.background[row, text]
        if cursor and row == cursor[1]:
            cursor_place = cursor[0] * width, place
    return View(characters, foreground, background, cursor_place, (0, 0), (columns * width, len(characters)))


def _evened(colours: Plane) -> Plane:
    return np.vstack([colours, colours[-1:]]) if len(colours) % 2 else colours


def _half_blocks(screen: _Screen, columns: int, rows: int) -> tuple[Plane, Plane, Plane]:
    return _paired(_sampled(screen, columns, rows))


def _paired(colours: Plane) -> tuple[Plane, Plane, Plane]:
    upper, lower = colours[::2].copy(), colours[1::2].copy()
    return np.where(upper == lower, SPACE, UPPER_HALF).astype(np.int32), upper, lower


def _sampled(screen: _Screen, columns: int, rows: int) -> Plane:
    """One colour for each block of pixels: its middle's, or if that is paper, that of any ink in it."""
    pixels = screen.pixels
    tall, wide = pixels.shape[0] // rows, pixels.shape[1] // columns
    blocks = pixels[: rows * tall, : columns * wide].reshape(rows, tall, columns, wide)
    middle = blocks[:, tall // 2, :, wide // 2]
    any_ink = (blocks ^ screen.paper).max(axis=1).max(axis=2) ^ screen.paper
    return np.where(middle == screen.paper, any_ink, middle)
