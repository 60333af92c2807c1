"""Character cells, which the text cursor writes on."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from vdu.colour.settings import ColourSettings
from vdu.raster.formats import Pixels
from vdu.raster.modes import CELL_WIDTH, GLYPH_HEIGHT
from vdu.raster.pixels import Raster
from vdu.text.font import Font

_STRIPE_VALUE = 2
_REMEMBERED_COLOUR_PAIRS = 64


class Box(NamedTuple):
    """Character cells, from the screen's top left. The edges are included."""

    left: int
    top: int
    right: int
    bottom: int


class Surface(Protocol):
    """What the text cursor writes on."""

    def write(self, column: int, row: int, characters: bytes) -> None:
        """Write rightwards from a cell. The characters fit on the row."""

    def read(self, column: int, row: int) -> int:
        """The character in a cell, or 0 if there is none."""

    def clear(self, box: Box) -> None: ...

    def scroll(self, box: Box, across: int, down: int, *, by_byte: bool = False) -> None:
        """Move the box's contents one cell, or sideways one of the BBC Micro's bytes, and clear behind."""

    def follow_hardware_scroll(self, down: int) -> None:
        """Finish a scroll in which the screen's memory has moved by one row."""

    def settle(self) -> None:
        """Do any painting that was put off."""


def shift(array: Pixels, across: int, down: int) -> None:
    """Move an array's contents along one axis. What they uncover stays as it was."""
    if across:
        array, down = array.T, across
    if down > 0:
        array[down:] = array[:-down]
    else:
        array[:down] = array[-down:]


class PixelCells:
    """The surface in every mode but teletext, which keeps only the pixels."""

    def __init__(self, raster: Raster, colours: ColourSettings, font: Font) -> None:
        self._raster, self._colours, self._font = raster, colours, font
        self._mode = mode = raster.mode
        self._height = mode.cell_height
        self._striped = mode.striped
        self._lines_written = GLYPH_HEIGHT if mode.striped else mode.cell_height
        self._top_row = Box(0, 0, mode.columns - 1, 0)
        self._bottom_row = Box(0, mode.rows - 1, mode.columns - 1, mode.rows - 1)
        self._coloured: dict[tuple[tuple[int, int], int], NDArray[Any]] = {}

    def write(self, column: int, row: int, characters: bytes) -> None:
        glyphs = self._coloured.get((self._colours.text_values, self._font.revision))
        if glyphs is None:
            glyphs = self._colour_glyphs()
        top = row * self._height
        lines = self._raster.cell_lines
        if len(characters) == 1:
            lines[top : top + self._lines_written, column] = glyphs[characters[0]]
        else:
            run = glyphs.take(np.frombuffer(characters, np.uint8), 0)
            lines[top : top + self._lines_written, column : column + len(characters)] = run.T

    def read(self, column: int, row: int) -> int:
        cell = self._pixels(Box(column, row, column, row))[:GLYPH_HEIGHT]
        return self._font.recognise(np.packbits(cell != self._colours.text_values[1]).tobytes())

    def clear(self, box: Box) -> None:
        self._blank(self._pixels(box))

    def scroll(self, box: Box, across: int, down: int, *, by_byte: bool = False) -> None:
        pixels = self._pixels(box)
        across *= max(8 // self._mode.format.bits, 1) if by_byte and not self._striped else CELL_WIDTH
        down *= self._height
        shift(pixels, across, down)
        if down:
            self._blank(pixels[:down] if down > 0 else pixels[down:])
        else:
            self._blank(pixels[:, :across] if across > 0 else pixels[:, across:])

    def follow_hardware_scroll(self, down: int) -> None:
        self.clear(self._top_row if down > 0 else self._bottom_row)

    def settle(self) -> None:
        pass

    def _pixels(self, box: Box) -> Pixels:
        left, top, right, bottom = box
        return self._raster.pixels[
            top * self._height : (bottom + 1) * self._height, left * CELL_WIDTH : (right + 1) * CELL_WIDTH
        ]

    def _blank(self, rows: Pixels) -> None:
        rows.fill(self._colours.text_values[1])
        if self._striped:
            for line in range(GLYPH_HEIGHT, self._height):
                rows[line :: self._height] = _STRIPE_VALUE

    def _colour_glyphs(self) -> NDArray[Any]:
        """The whole font in the present colours, one item to each line of a cell."""
        if len(self._coloured) >= _REMEMBERED_COLOUR_PAIRS:
            self._coloured.clear()
        foreground, background = values = self._colours.text_values
        pixels = np.zeros((256, self._lines_written, CELL_WIDTH), self._mode.format.dtype)
        pixels[:, :GLYPH_HEIGHT] = self._font.masks
        pixels *= foreground ^ background
        pixels ^= background
        glyphs = self._coloured[values, self._font.revision] = pixels.view(self._raster.cell_lines.dtype)[
            ..., 0
        ]
        return glyphs
