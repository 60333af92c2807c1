"""The text cursor and its window."""

from collections.abc import Callable

from vdu.raster.memory import ScreenMemory
from vdu.raster.modes import Mode
from vdu.text.cells import Box, Surface
from vdu.text.cursor import Direction, Movement, reverse

_SCROLL_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class TextWriter:
    """What prints at the text cursor, and moves it about its window.

    `column` and `row` are on the screen. POS and VPOS are in the window, and turn with the movement flags.
    """

    def __init__(
        self,
        mode: Mode,
        surface: Surface,
        movement: Movement,
        page_full: Callable[[], object],
        memory: ScreenMemory | None,
    ) -> None:
        self._surface, self._movement, self._page_full, self._memory = surface, movement, page_full, memory
        self._cell_height = mode.cell_height
        self._whole_screen = Box(0, 0, mode.columns - 1, mode.rows - 1)
        self.paged = False
        self.newline_pending = False
        """A character has been put in the last column, and the cursor is still on it."""
        self.copy_cursor: tuple[int, int] | None = None
        """The column and row that Copy reads, from the first cursor key until the next VDU 13."""
        self.start_page()
        self.restore_window()

    # Where things are

    @property
    def width(self) -> int:
        """Characters in a row of the window."""
        return self._extent(self._movement.along)

    @property
    def height(self) -> int:
        return self._extent(self._movement.onward)

    @property
    def pos(self) -> int:
        return self._distance(self._movement.along) + self.newline_pending

    @property
    def vpos(self) -> int:
        return self._distance(self._movement.onward)

    def character(self) -> int:
        return self._surface.read(*self.copy_cursor or (self.column, self.row))

    # Copy-key editing

    def move_copy_cursor(self, step: Direction) -> None:
        """It goes on from the end of a row to the next, and from the window's last cell to its first."""
        (column, row), (left, top, right, bottom) = self.copy_cursor or (self.column, self.row), self.window
        rows_on, column = divmod(column - left + step[0], right - left + 1)
        self.copy_cursor = left + column, top + (row - top + rows_on + step[1]) % (bottom - top + 1)

    def copy(self) -> int:
        """The character at the copy cursor, which then moves on; or 0."""
        if character := self.copy_cursor and self.character():
            self.move_copy_cursor(self._movement.along)
        return character or 0

    # Characters

    def print(self, characters: bytes) -> None:
        while characters:
            if self.newline_pending:
                self._newline()
            room = self.window.right - self.column
            if len(characters) <= room and self._movement.rightwards:
                self._surface.write(self.column, self.row, characters)
                self.column += len(characters)
                return
            count = room + 1 if self._movement.rightwards else 1
            self._surface.write(self.column, self.row, characters[:count])
            self.column += count - 1
            characters = characters[count:]
            if self._movement.advances and not self._step(self._movement.along):
                if self._movement.delays_newline:
                    self.newline_pending = True
                else:
                    self._newline()

    def delete(self) -> None:
        if self._movement.advances:
            self.back()
        self._surface.clear(Box(self.column, self.row, self.column, self.row))

    # Moving

    def back(self) -> None:
        if self.newline_pending:
            self.newline_pending = False
        elif not self._step(reverse(self._movement.along)):
            self._go_to_edge(self._movement.along)
            self.up()

    def forward(self) -> None:
        if self.newline_pending:
            self._newline()
        if not self._step(self._movement.along):
            self._newline()

    def down(self) -> None:
        if self.paged:
            self._count_line()
        self._change_row(self._movement.onward)

    def up(self) -> None:
        self._change_row(reverse(self._movement.onward))

    def start_of_row(self) -> None:
        self.newline_pending, self.copy_cursor = False, None
        self._go_to_edge(reverse(self._movement.along))

    def home(self) -> None:
        self.column, self.row = self._cell(0, 0)
        self.newline_pending = False

    def tab(self, pos: int, vpos: int) -> None:
        """The machine tests only the window's right and bottom edges, whichever way it counts."""
        for overhang in (False, True) if self._movement.delays_newline else (False,):
            column, row = self._cell(pos - overhang, vpos)
            if 0 <= column <= self.window.right and 0 <= row <= self.window.bottom:
                self.column, self.row, self.newline_pending = column, row, overhang
                return

    def change_movement(self, flip: int, keep: int) -> None:
        self._movement.set(self._movement.flags & keep ^ flip)
        if self.newline_pending and not self._movement.delays_newline:
            self._newline()

    # The window

    def set_window(self, left: int, bottom: int, right: int, top: int) -> None:
        self.windowed = True
        if left <= right <= self._whole_screen.right and top <= bottom <= self._whole_screen.bottom:
            self.window = Box(left, top, right, bottom)
            if not (left <= self.column <= right and top <= self.row <= bottom):
                self.home()

    def restore_window(self) -> None:
        self.windowed = False
        self.window = self._whole_screen
        self.home()

    def clear(self) -> None:
        if self._memory and not self.windowed:
            self._memory.rewind()
        self._surface.clear(self.window)
        self.start_page()
        self.home()

    def scroll(self, whole_screen: int, direction: int, by_byte: int) -> None:
        along, onward = self._movement.along, self._movement.onward
        step = (*_SCROLL_DIRECTIONS, along, reverse(along), onward, reverse(onward))[direction & 7]
        self._scroll(step, whole_screen=bool(whole_screen), by_byte=bool(by_byte))

    def clear_between(self, start: tuple[int, int, int], end: tuple[int, int, int]) -> None:
        """Clear in reading order, up to but not including the end. Each is a base and offsets."""
        (pos, first), (end_pos, last) = self._place(*start), self._place(*end)
        for vpos in range(first, last + 1):
            stop = end_pos if vpos == last else self.width
            if pos < stop:
                columns, rows = zip(self._cell(pos, vpos), self._cell(stop - 1, vpos), strict=True)
                self._surface.clear(Box(min(columns), min(rows), max(columns), max(rows)))
            pos = 0

    # Paged mode

    def set_paged(self, paged: bool) -> None:
        self.paged = paged
        self.start_page()

    def start_page(self) -> None:
        self._lines_unseen = 0

    def _count_line(self) -> None:
        self._lines_unseen += 1
        if self._lines_unseen >= self.height and self.vpos == self.height - 1:
            self._lines_unseen = 1
            self._page_full()

    # Steps in any direction

    def _newline(self) -> None:
        self.newline_pending = False
        self._go_to_edge(reverse(self._movement.along))
        self.down()

    def _step(self, step: Direction) -> bool:
        """Move one cell, unless the cursor is at that edge of the window or past it."""
        across, down = step
        left, top, right, bottom = self.window
        if across:
            if self.column >= right if across > 0 else self.column <= left:
                return False
            self.column += across
        else:
            if self.row >= bottom if down > 0 else self.row <= top:
                return False
            self.row += down
        return True

    def _change_row(self, step: Direction) -> None:
        if self._step(step):
            return
        if self._movement.scrolls:
            self._scroll(reverse(step))
            if self.copy_cursor:  # It stays with the text that it is on.
                self.move_copy_cursor(reverse(step))
        else:
            self._go_to_edge(reverse(step))

    def _go_to_edge(self, step: Direction) -> None:
        across, down = step
        if across:
            self.column = self.window.right if across > 0 else self.window.left
        else:
            self.row = self.window.bottom if down > 0 else self.window.top

    def _scroll(self, step: Direction, *, whole_screen: bool = False, by_byte: bool = False) -> None:
        across, down = step
        if down and self._memory and (whole_screen or not self.windowed):
            self._memory.scroll(-down * self._cell_height)
            self._surface.follow_hardware_scroll(down)
        else:
            box = self._whole_screen if whole_screen else self.window
            self._surface.scroll(box, across, down, by_byte=by_byte)

    def _extent(self, step: Direction) -> int:
        left, top, right, bottom = self.window
        return right - left + 1 if step[0] else bottom - top + 1

    def _distance(self, step: Direction) -> int:
        """How many such steps the cursor is from the home corner."""
        column, row = self._cell(0, 0) if self._movement.flags & 6 else self.window[:2]
        return (self.column - column) * step[0] + (self.row - row) * step[1]

    def _cell(self, pos: int, vpos: int) -> tuple[int, int]:
        """The column and row on the screen of a place in the window."""
        left, top, right, bottom = self.window
        flags = self._movement.flags
        across, down = (vpos, pos) if flags & 8 else (pos, vpos)
        return right - across if flags & 2 else left + across, bottom - down if flags & 4 else top + down

    def _place(self, base: int, along: int, onward: int) -> tuple[int, int]:
        width, last_row = self.width, self.height - 1
        pos = (0, self.pos & 255, width, width)[base & 3] + along
        vpos = (0, self.vpos & 255, last_row, last_row)[base >> 2 & 3] + onward
        return min(max(pos, 0), width), min(max(vpos, 0), last_row)
