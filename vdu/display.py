"""The screen as a monitor shows it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vdu.codes import DELETE, FIRST_CHARACTER
from vdu.colour.palette import Palette
from vdu.context import Context
from vdu.raster.formats import Picture, Pixels
from vdu.raster.memory import ScreenMemory
from vdu.raster.modes import CELL_WIDTH, GLYPH_HEIGHT, Mode
from vdu.text.font import UNICODE, Font
from vdu.text.teletext import CELL_HEIGHT, SPACE, Teletext, nearest_character

if TYPE_CHECKING:
    from PIL.Image import Image

# Flashing teletext shows for three quarters of the time.
_TELETEXT_SHOWN, _TELETEXT_PERIOD = 96, 128


class CharacterGrid(NamedTuple):
    """The screen by row and column. A character is a code point, or 0 where the cell holds something else."""

    characters: NDArray[np.uint32]
    foreground: Picture
    background: Picture


class Display:
    """What front ends show, in colours whatever the depth. They supply the time, by which things flash."""

    def __init__(self, memory: ScreenMemory, palette: Palette, font: Font, screen: Callable[[], Context]):
        self._memory, self._palette, self._font, self._screen = memory, palette, font, screen
        self.flash_periods = [25, 25]
        """Fiftieths of a second in each phase of flashing colours. A phase of length 0 lasts for ever."""
        self._stuck_phase = 0

    @property
    def mode(self) -> Mode:
        return self._screen().mode

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The blinking cursor's column and row, unless it is hidden: the copy cursor's, if there is one."""
        screen = self._screen()
        is_shown = screen.cursor.lines and not screen.at_graphics_cursor
        return screen.text.copy_cursor or (screen.text.column, screen.text.row) if is_shown else None

    def set_flash_period(self, phase: int, fiftieths: int) -> None:
        self.flash_periods[phase] = fiftieths
        if not fiftieths or not self.flash_periods[1 - phase]:
            self._stuck_phase = 1 - phase if fiftieths else phase

    def flash_phase(self, centiseconds: int) -> int:
        first, second = self.flash_periods
        return int(centiseconds // 2 % (first + second) >= first) if first and second else self._stuck_phase

    def phase(self, centiseconds: int) -> tuple[bool, bool, bool]:
        """All that time alone changes: if this and the revision are as they were, so is the frame."""
        return (
            self._cursor_lit(centiseconds),
            bool(self.flash_phase(centiseconds)) and self._palette.flashes,
            bool(self._hidden_rows(centiseconds)),
        )

    def frame(self, centiseconds: int, *, cursor: bool = True) -> Picture:
        screen, pixels = self._screen(), self._memory.shown_pixels()
        for row, lines in self._hidden_rows(centiseconds).items():
            pixels[row * CELL_HEIGHT : (row + 1) * CELL_HEIGHT] = lines
        if cursor and (blinking := self.cursor):
            if screen.text.copy_cursor:  # The text cursor is then a steady block.
                self._invert(pixels, screen.text.column, screen.text.row, range(screen.mode.cell_height))
            if self._cursor_lit(centiseconds):
                self._invert(pixels, *blinking, screen.cursor.lines)
        return self._coloured(pixels, centiseconds)

    def cells(self, centiseconds: int = 0) -> CharacterGrid:
        """The screen as text, for a terminal."""
        pixels, surface = self._memory.shown_pixels(), self._screen().surface
        if isinstance(surface, Teletext):
            characters, *values = _teletext_cells(surface, bool(self._hidden_rows(centiseconds)))
        else:
            characters, *values = self._recognised_cells(pixels, redefined_too=False)
        foreground, background = self._coloured(np.array(values), centiseconds)
        return CharacterGrid(characters.astype(np.uint32), foreground, background)

    def text(self) -> list[str]:
        """The rows of characters, with a space for each cell that holds something else."""
        pixels, surface = self._memory.shown_pixels(), self._screen().surface
        if isinstance(surface, Teletext):
            characters = _teletext_cells(surface, hide_flashing=False)[0]
        else:
            characters = self._recognised_cells(pixels, redefined_too=True)[0]
        return ["".join(map(chr, row)) for row in np.maximum(characters, SPACE).tolist()]

    def rgb(self) -> NDArray[np.uint8]:
        """Red, green and blue by row and column, in the first phase of flashing and without the cursor."""
        picture = self.mode.format.picture(self._memory.shown_pixels(), self._palette_words(0))
        return (picture[..., None] >> np.array([16, 8, 0], np.uint8)).astype(np.uint8)

    def image(self) -> "Image":
        """The pixel values and the palette, or above 256 colours the colours. It has no cursor."""
        from PIL.Image import fromarray

        if self.mode.format.bits > 8:
            return fromarray(self.rgb())
        image = fromarray(self._memory.shown_pixels())
        image.putpalette([level for colour in self._palette.phase(0) for level in colour])
        return image

    def true_image(self) -> "Image":
        """The image at its true shape, which is how a monitor stretches it."""
        from PIL.Image import Resampling

        mode = self.mode
        shift = min(1, mode.x_shift, mode.y_shift)
        size = mode.width << mode.x_shift - shift, mode.height << mode.y_shift - shift
        return self.image().resize(size, Resampling.NEAREST)

    def _invert(self, pixels: Pixels, column: int, row: int, lines: range) -> None:
        top, left = row * self.mode.cell_height, column * CELL_WIDTH
        pixels[top + lines.start : top + lines.stop, left : left + CELL_WIDTH] ^= self.mode.format.white

    def _coloured(self, pixels: Pixels, centiseconds: int) -> Picture:
        return self.mode.format.picture(pixels, self._palette_words(self.flash_phase(centiseconds)))

    def _palette_words(self, phase: int) -> Picture:
        return np.array([r << 16 | g << 8 | b for r, g, b in self._palette.phase(phase)], np.uint32)

    def _cursor_lit(self, centiseconds: int) -> bool:
        return self.cursor is not None and self._screen().cursor.is_lit(centiseconds)

    def _hidden_rows(self, centiseconds: int) -> dict[int, Pixels]:
        surface = self._screen().surface
        if not isinstance(surface, Teletext) or centiseconds % _TELETEXT_PERIOD < _TELETEXT_SHOWN:
            return {}
        surface.settle()
        return surface.flashing_rows

    def _recognised_cells(self, pixels: Pixels, *, redefined_too: bool) -> tuple[NDArray[Any], ...]:
        """A cell is a character if it has two colours, and one of them makes a shape in the font."""
        rows, height, columns = self.mode.rows, self.mode.cell_height, self.mode.columns
        whole = pixels[: rows * height, : columns * CELL_WIDTH].reshape(rows, height, columns, CELL_WIDTH)
        cells = whole[:, :GLYPH_HEIGHT].swapaxes(1, 2).reshape(rows, columns, -1)
        lighter, darker = cells.max(axis=2), cells.min(axis=2)
        light, dark = (
            np.packbits(cells == colour[..., None], axis=2).view(np.uint64)[..., 0]
            for colour in (lighter, darker)
        )
        shapes, code_points = self._known_shapes(redefined_too)

        def characters(ink: NDArray[np.uint64]) -> NDArray[np.uint32]:
            places = shapes.searchsorted(ink) % len(shapes)
            return np.where((shapes[places] == ink) & (~(light | dark) == 0), code_points[places], 0)

        light_on_dark = np.where(lighter == darker, SPACE, characters(light))
        usual = light_on_dark != 0
        return (
            np.where(usual, light_on_dark, characters(dark)),
            np.where(usual, lighter, darker),
            np.where(usual, darker, lighter),
        )

    def _known_shapes(self, redefined_too: bool) -> tuple[NDArray[np.uint64], NDArray[np.uint32]]:
        """Shapes in order, and their code points. Above ASCII, a redefined character is a picture."""
        font, high = self._font, range(DELETE + 1, 256)
        codes = [*range(FIRST_CHARACTER, DELETE), *(high if redefined_too else filter(font.is_default, high))]
        points = [ord(UNICODE[code]) if font.is_default(code) else code for code in codes]
        shapes = np.frombuffer(b"".join([font.glyphs[code] for code in codes]), np.uint64)
        order = shapes.argsort(kind="stable")
        return shapes[order], np.array(points, np.uint32)[order]


def _teletext_cells(page: Teletext, hide_flashing: bool) -> NDArray[Any]:
    """Planes of code points, foregrounds and backgrounds."""
    cells = [
        (SPACE if flashing and hide_flashing else ord(nearest_character(shape, part)), foreground, background)
        for row in page.cells
        for shape, part, foreground, background, flashing in row
    ]
    return np.array(cells).T.reshape(3, len(page.cells), -1)
