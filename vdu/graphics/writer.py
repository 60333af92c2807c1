"""Text at the graphics cursor, after VDU 5."""

import numpy as np

from vdu.colour.inks import make_ink
from vdu.colour.settings import BACKGROUND, FOREGROUND, ColourSettings
from vdu.graphics.canvas import Rectangle
from vdu.graphics.plotter import Plotter
from vdu.text.cursor import Direction, Movement, reverse
from vdu.text.font import Font

_NATURAL_SIZE = (8, 8)


class GraphicsWriter:
    """What prints at the graphics cursor, which is the top left pixel of the next character."""

    def __init__(self, graphics: Plotter, colours: ColourSettings, font: Font, movement: Movement) -> None:
        self._graphics, self._colours, self._font, self._movement = graphics, colours, font, movement
        self.size: tuple[int, int] = _NATURAL_SIZE
        self.spacing: tuple[int, int] = _NATURAL_SIZE

    def set_size(self, flags: int, width: int, height: int) -> None:
        if flags & 2:
            self.size = width, height
        if flags & 4:
            self.spacing = width, height

    def print(self, characters: bytes) -> None:
        for code in characters:
            self._draw(code)
            if self._movement.advances:
                self.forward()

    def delete(self) -> None:
        if self._movement.advances:
            self.back()
        self._graphics.canvas.fill(self._colours.plain_background(), self._cell())

    def back(self) -> None:
        if self._step(reverse(self._movement.along)):
            self.up()

    def forward(self) -> None:
        if self._step(self._movement.along):
            self.down()

    def down(self) -> None:
        self._step(self._movement.onward)

    def up(self) -> None:
        self._step(reverse(self._movement.onward))

    def start_of_row(self) -> None:
        self._go_to_edge(reverse(self._movement.along))

    def home(self) -> None:
        self.start_of_row()
        self._go_to_edge(reverse(self._movement.onward))

    def tab(self, pos: int, vpos: int) -> None:
        self.home()
        self._move(self._movement.along, pos)
        self._move(self._movement.onward, vpos)

    def clear(self) -> None:
        self.home()
        self._graphics.clear()

    def _cell(self) -> Rectangle:
        (x, y), (width, height) = self._graphics.cursor, self.size
        return Rectangle(x, y - height + 1, x + width - 1, y)

    def _draw(self, code: int) -> None:
        canvas, (x, y) = self._graphics.canvas, self._graphics.cursor
        ink, glyph = self._colours.inks[1], self._font.masks[code]
        if self.size == _NATURAL_SIZE:
            canvas.stamp(ink, glyph, x, y)
        elif visible := self._cell().overlap(canvas.window):
            # The machine scales stored pixels, of which a wide pixel has two, and is a row out in a pattern.
            copies, colour = canvas.raster.mode.copies, self._colours.graphics_colour(FOREGROUND)
            across = copies * np.arange(visible.left - x, visible.right - x + 1)
            columns = (8 * across + 7) // (copies * self.size[0])
            rows = 8 * np.arange(y - visible.top, y - visible.bottom + 1) // self.size[1]
            if not isinstance(colour, int):
                action, other = self._colours.actions[FOREGROUND], self._colours.graphics_colour(BACKGROUND)
                ink = make_ink(action, np.roll(colour, -1, axis=0), other, canvas.raster.mode)
            canvas.stamp(ink, glyph.take(rows, 0).take(columns, 1), visible.left, visible.top)

    def _move(self, step: Direction, count: int) -> None:
        (x, y), (across, down) = self._graphics.cursor, step
        self._graphics.place_cursor(x + across * count * self.spacing[0], y - down * count * self.spacing[1])

    def _step(self, step: Direction) -> bool:
        """Move by the spacing, and say whether that left the window and so wrapped to the opposite edge."""
        graphics = self._graphics
        window = graphics.canvas.window
        was_inside = window.contains(*graphics.cursor)
        self._move(step, 1)
        wraps = was_inside and not window.contains(*graphics.cursor) and self._movement.wraps_graphics
        if wraps:
            self._go_to_edge(reverse(step))
        return wraps

    def _go_to_edge(self, step: Direction) -> None:
        """Put the character's cell against an edge of the window."""
        (x, y), (across, down), (width, height) = self._graphics.cursor, step, self.size
        left, bottom, right, top = self._graphics.canvas.window
        if across:
            x = right - width + 1 if across > 0 else left
        else:
            y = bottom + height - 1 if down > 0 else top
        self._graphics.place_cursor(x, y)
