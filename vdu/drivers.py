"""The VDU drivers as a whole, and all that can be asked of them."""

from functools import cache
from os import PathLike
from typing import IO

import numpy as np

from vdu import codes
from vdu.colour.palette import Palette, Rgb
from vdu.context import Context, Hooks
from vdu.display import Display
from vdu.raster.formats import Pixels
from vdu.raster.memory import BUFFER_SIZE, ScreenMemory
from vdu.raster.modes import selectable_mode
from vdu.stream import Stream
from vdu.text.font import Font

_SHADOW = 128
_NOT_SUPPORTED = {codes.OUTLINE_FONT: "VDU 23,26 (outline fonts)", codes.SPRITE: "VDU 23,27 (sprites)"}
_NO_HOOKS = Hooks()


class Vdu(Stream):
    """A screen, and the drivers that draw on it.

    Its banks keep their pixels in `buffer`, of BUFFER_SIZE bytes, which is given in order to share them.
    """

    def __init__(self, mode: int = 12, hooks: Hooks = _NO_HOOKS, buffer: memoryview | None = None) -> None:
        if not 0 <= mode <= 255:
            raise ValueError(f"a mode is a number from 0 to 255, not {mode}")
        buffer = np.zeros(BUFFER_SIZE, np.uint8).data if buffer is None else buffer.cast("B")
        if len(buffer) != BUFFER_SIZE or buffer.readonly:
            raise ValueError(f"the buffer must be {BUFFER_SIZE} writable bytes")
        super().__init__(hooks.text)
        self._hooks = hooks._replace(drawing=cache(hooks.drawing), unsupported=cache(hooks.unsupported))
        self._font = Font()
        self.always_shadow = False
        """Every later mode uses bank 2."""
        self.memory = ScreenMemory(buffer, lambda: self._screen.surface.settle(), hooks.recall)
        self.colour_map = Palette(selectable_mode(mode & ~_SHADOW))
        self.display = Display(self.memory, self.colour_map, self._font, lambda: self._screen)
        self._obeyed |= {
            codes.AT_TEXT_CURSOR: lambda: self._obeyed.update(self._context.write_at(False)),
            codes.AT_GRAPHICS_CURSOR: lambda: self._obeyed.update(self._context.write_at(True)),
            codes.BELL: hooks.bell,
            codes.PALETTE: self.colour_map.set,
            codes.DEFAULT_COLOURS: self._restore_colours,
            codes.DISABLE: self._disable,
            codes.MODE: self._change_mode,
            codes.MISCELLANEOUS: self._miscellaneous,
        }
        self._start_mode(mode, movement=0)

    # The screen

    @property
    def mode(self) -> int:
        return self._context.mode.number

    @property
    def pixels(self) -> Pixels:
        """A copy of the pixel values shown, top row first, without the cursor."""
        return self.memory.shown_pixels()

    @property
    def palette(self) -> list[Rgb]:
        """The red, green and blue of each pixel value. A flashing colour is in its first phase."""
        return self.colour_map.phase(0)

    @property
    def revision(self) -> int:
        """Changes whenever the picture may have."""
        return self._writes + self.memory.revision + self.colour_map.revision

    @property
    def status(self) -> int:
        """The bits of OS_Byte 117."""
        text = self._context.text
        bits = text.paged << 2 | text.windowed << 3 | self.memory.shadow << 4
        return bits | self.at_graphics_cursor << 5 | (not self.enabled) << 7

    def variables(self) -> dict[int, int]:
        """The windows, cursors and colours, by their numbers in OS_ReadVduVariables."""
        return self._context.variables()

    def save_png(self, file: str | PathLike[str] | IO[bytes]) -> None:
        """Write the screen as an indexed PNG whose indices are the pixel values."""
        self.display.image().save(file, "PNG")

    # Text

    @property
    def pos(self) -> int:
        """The text cursor's column in the text window."""
        return self._context.text.pos

    @property
    def vpos(self) -> int:
        """The text cursor's row in the text window."""
        return self._context.text.vpos

    @property
    def text_width(self) -> int:
        """Characters in a row of the text window."""
        return self._context.text.width

    @property
    def at_graphics_cursor(self) -> bool:
        """True from VDU 5 until VDU 4."""
        return self._context.at_graphics_cursor

    def character(self) -> int:
        """The code of the character at the text cursor, or 0 if there is none."""
        return self._context.text.character()

    def start_page(self) -> None:
        """Tell paged mode that the user has seen what is on the screen."""
        self._context.text.start_page()

    def remove_cursor(self, removed: bool) -> None:
        """OS_RemoveCursors, or OS_RestoreCursors. They nest."""
        self._screen.cursor.remove(removed)

    def definition(self, code: int) -> bytes:
        """The eight rows of the character or pattern that VDU 23 defines with this code, if it does."""
        if code in codes.PATTERNS:
            return self._context.colours.patterns.rows[codes.PATTERNS.index(code)]
        if code == codes.DOTS:
            return self._context.graphics.dots.pattern[::-1]
        return self._font.glyphs[code] if code >= codes.FIRST_CHARACTER else b""

    def load_font(self, data: bytes) -> None:
        """Take the characters' shapes from a RISC OS system font file, or raise ValueError."""
        self._font.load(bytes(data))

    def restore_font(self, characters: range) -> None:
        self._font.restore(characters)

    # Graphics. Places are in graphics units, from the origin.

    @property
    def origin(self) -> tuple[int, int]:
        return self._context.graphics.origin

    @property
    def last_points(self) -> tuple[int, int, int, int]:
        """The x and y of the point before the graphics cursor, and of the cursor."""
        graphics = self._context.graphics
        return *graphics.to_units(*graphics.previous), graphics.x, graphics.y

    def point(self, x: int, y: int) -> int:
        """The colour at a place, or -1 outside the graphics window."""
        return self._context.graphics.point(x, y)

    def tint(self, x: int, y: int) -> int:
        """The tint at a place: 0, 64, 128 or 192 with 256 colours, and otherwise 0."""
        return self._context.graphics.tint(x, y)

    @property
    def dot_length(self) -> int:
        """Pixels after which a dotted line repeats. Setting 0 restores the default pattern too."""
        return self._context.graphics.dots.length

    @dot_length.setter
    def dot_length(self, length: int) -> None:
        self._context.graphics.dots.set_length(length)

    def set_pattern_origin(self, x: int, y: int) -> None:
        self._context.graphics.set_pattern_origin(x, y)

    # Colours as pixel values. A side is 0 for the foreground or 1 for the background.

    def text_value(self, side: int) -> int:
        return self._context.colours.text_values[side]

    def set_text_value(self, side: int, value: int) -> None:
        self._context.colours.set_text_value(side, value)

    def set_graphics_value(self, side: int, action: int, value: int | bytes) -> None:
        """Bytes are a pattern: eight rows, each a word of screen memory."""
        self._context.colours.set_graphics_value(side, action, value)

    # The codes that reach beyond a context

    def _send_output_to(self, context: Context) -> None:
        self._context = context
        self._obeyed.update(context.handlers())

    def _start_mode(self, number: int, movement: int) -> None:
        mode = selectable_mode(number & ~_SHADOW)
        as_asked = mode.number == number & ~_SHADOW
        raster = self.memory.reset(mode, shadow=as_asked and (number >= _SHADOW or self.always_shadow))
        self.colour_map.reset(mode)
        self._screen: Context = Context(raster, self._font, self._hooks, movement, self.memory)
        self._send_output_to(self._screen)
        self._screen.text.clear()

    def _change_mode(self, number: int) -> None:
        self._start_mode(number, self._screen.movement.flags)
        self._hooks.mode()

    def _restore_colours(self) -> None:
        self._context.colours.restore_defaults()
        self.colour_map.reset(self._screen.mode)

    def _miscellaneous(self, code: int, data: bytes) -> None:
        if code >= codes.FIRST_CHARACTER:
            self._font.define(code, data)
        elif code in codes.FLASH_PERIODS:
            self.display.set_flash_period(codes.FLASH_PERIODS.index(code), data[0])
        elif code in _NOT_SUPPORTED:
            self._hooks.unsupported(_NOT_SUPPORTED[code])
        else:
            self._context.miscellaneous(code, data)
