"""The VDU drivers as a whole, and all that can be asked of them."""

from collections.abc import Callable
from functools import cache, partial
from os import PathLike
from typing import IO

import numpy as np
from numpy.typing import NDArray

from vdu import codes
from vdu.colour.palette import Palette
from vdu.context import Context, Hooks
from vdu.display import Display
from vdu.output import Destination, Output
from vdu.paths.filling import FillStyle, fill
from vdu.paths.path import Path
from vdu.raster.formats import Pixels, Rgb
from vdu.raster.memory import BUFFER_SIZE, ScreenMemory, can_show
from vdu.raster.modes import Mode, selectable_mode
from vdu.raster.pixels import MirroredRaster, Raster
from vdu.sprites.area import SpriteArea
from vdu.sprites.errors import SpriteFault
from vdu.sprites.painter import SpritePainter
from vdu.sprites.system import SystemArea
from vdu.stream import Handlers, Stream
from vdu.text.font import Font

_SHADOW = 128
_CURSOR_KEYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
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
        self.memory = self._make_memory(buffer)
        self._output = Output(lambda raster: self._new_context(raster, raster is self._output.screen.raster))
        self.system_sprites = SystemArea(self._output, hooks.busy)
        self.colour_map = Palette(selectable_mode(mode & ~_SHADOW))
        self.display = Display(self.memory, self.colour_map, self._font, lambda: self._output.screen)
        self._obeyed |= {
            codes.AT_TEXT_CURSOR: lambda: self._obey(self._context.write_at(False)),
            codes.AT_GRAPHICS_CURSOR: lambda: self._obey(self._context.write_at(True)),
            codes.BELL: hooks.bell,
            codes.PALETTE: self.colour_map.set,
            codes.DEFAULT_COLOURS: self._restore_colours,
            codes.DISABLE: self._disable,
            codes.MODE: self.select_mode,
        }
        self._start_mode(*self._numbered_mode(mode), movement=0)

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
        """The red, green and blue of each pixel value, in the first flash phase; none above 256 colours."""
        return self.colour_map.phase(0) if self.display.mode.format.bits <= 8 else []

    @property
    def rgb(self) -> NDArray[np.uint8]:
        """The colours shown, at any depth: red, green and blue for each of `pixels`."""
        return self.display.rgb()

    @property
    def text(self) -> list[str]:
        """The characters shown, as one string for each row. A cell that holds none is a space."""
        return self.display.text()

    def select_mode(self, mode: Mode | int) -> None:
        """VDU 22; or the same for any mode that fits, and for one that does not, ValueError."""
        if isinstance(mode, int):
            mode, shadow = self._numbered_mode(mode)
        elif can_show(mode):
            shadow = self.always_shadow
        else:
            raise ValueError(f"a screen cannot be {mode.width} by {mode.height} at {mode.format.bits} bits")
        self._start_mode(mode, shadow, self._output.screen.movement.flags)
        self._hooks.mode()

    @property
    def revision(self) -> int:
        """Changes whenever the picture may have."""
        return self._writes + self.memory.revision + self.colour_map.revision

    @property
    def status(self) -> int:
        """The bits of OS_Byte 117."""
        text = self._context.text
        bits = text.paged << 2 | text.windowed << 3 | self.memory.shadow << 4
        return bits | self.at_graphics_cursor << 5 | self.is_editing << 6 | (not self.enabled) << 7

    def variables(self) -> dict[int, int]:
        """The windows, cursors and colours, by their numbers in OS_ReadVduVariables."""
        return self._context.variables()

    def save_png(self, file: str | PathLike[str] | IO[bytes]) -> None:
        """Write the screen as a PNG whose indices are the pixel values, or above 256 colours as RGB."""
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
        """The code of the character at the copy cursor or else the text cursor, or 0 if there is none."""
        self._context.raster.load()
        return self._context.text.character()

    def edit(self, key: str) -> int | None:
        """Copy-key editing. `left`, `right`, `up` and `down` move the copy cursor; `copy` reads there."""
        text = self._context.text
        self._writes += 1
        if key == "copy":
            self._context.raster.load()
            if not self.at_graphics_cursor and (character := text.copy()):
                return character
            self._hooks.bell()
        elif not (self.at_graphics_cursor or self.awaited):
            text.move_copy_cursor(_CURSOR_KEYS[key])
        return None

    @property
    def is_editing(self) -> bool:
        """Whether the copy cursor has left the text cursor."""
        return self._context.text.copy_cursor is not None

    def start_page(self) -> None:
        """Tell paged mode that the user has seen what is on the screen."""
        self._context.text.start_page()

    def remove_cursor(self, removed: bool) -> None:
        """OS_RemoveCursors, or OS_RestoreCursors. They nest."""
        self._output.screen.cursor.remove(removed)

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
        if self._is_mirrored:
            self._context.raster.load()
        return self._context.graphics.point(x, y)

    def tint(self, x: int, y: int) -> int:
        """The tint at a place: 0, 64, 128 or 192 with 256 colours, and otherwise 0."""
        self._context.raster.load()
        return self._context.graphics.point(x, y, tint=True)

    def is_in_window(self, x: int, y: int) -> bool:
        """Whether POINT reads a pixel there. With 16M colours, -1 is also a pixel's value."""
        graphics = self._context.graphics
        return graphics.canvas.window.contains(*graphics.to_pixels(x, y)) and not self._context.mode.text_only

    @property
    def dot_length(self) -> int:
        """Pixels after which a dotted line repeats. Setting 0 restores the default pattern too."""
        return self._context.graphics.dots.length

    @dot_length.setter
    def dot_length(self, length: int) -> None:
        self._context.graphics.dots.set_length(length)

    def set_pattern_origin(self, x: int, y: int) -> None:
        self._context.graphics.set_pattern_origin(x, y)

    def fill_path(self, path: Path, style: FillStyle) -> None:
        """Paint a path that has no curves with the graphics foreground, in a mode that has graphics."""
        with self.painting():
            fill(self._context.graphics, self._context.colours.inks[1], path, style, self._hooks.busy)

    # Colours as pixel values. A side is 0 for the foreground or 1 for the background.

    def text_value(self, side: int) -> int:
        return self._context.colours.text_values[side]

    def set_text_value(self, side: int, value: int) -> None:
        self._context.colours.set_text_value(side, value)

    def set_graphics_value(self, side: int, action: int, value: int | bytes) -> None:
        """Bytes are a pattern: eight rows, each a word of screen memory."""
        self._context.colours.set_graphics_value(side, action, value)

    # Sprites

    def sprite_area(self, buffer: memoryview, address: int = 0) -> SpriteArea:
        """The area that starts a buffer, which a program sees at `address`."""
        return SpriteArea(buffer, address, self._output, self._hooks.busy)

    def painting(self) -> SpritePainter:
        """For a `with` statement round the plotting or getting of sprites."""
        if self._context.mode.text_only:
            raise SpriteFault.NOT_GRAPHICS()
        self._hooks.drawing()
        self._writes += 1
        return self._context.sprites

    @property
    def destination(self) -> Destination:
        return self._output.destination

    @property
    def destination_mode(self) -> Mode:
        """The screen's, or one that is made to fit the sprite that output goes to."""
        return self._context.mode

    def switch_output(self, destination: Destination, *, resume: bool = True) -> None:
        """Draw elsewhere from now on: as its save area says, or as after a change of mode but not cleared."""
        self._output.switch(destination, resume=resume)
        self._take_up_context()

    # The codes that reach beyond a context

    def _make_memory(self, buffer: memoryview) -> ScreenMemory:
        return ScreenMemory(buffer, self._settle, self._hooks.recall)

    def _settle(self) -> None:
        self._output.screen.surface.settle()

    def _new_context(self, raster: Raster, is_screen: bool, movement: int = 0) -> Context:
        memory = self.memory if is_screen else None
        return Context(raster, self._font, self._hooks, self.system_sprites, movement, memory)

    def _take_up_context(self) -> None:
        self._context = self._output.context
        self._is_mirrored = isinstance(self._context.raster, MirroredRaster)
        self._obey({**self._context.handlers(), codes.MISCELLANEOUS: self._miscellaneous})

    def _obey(self, handlers: Handlers) -> None:
        for code, handler in handlers.items():
            self._obeyed[code] = partial(self._obey_in_mirror, handler) if self._is_mirrored else handler

    def _obey_in_mirror(self, handler: Callable[..., object], *parameters: object) -> None:
        self._context.raster.load()
        handler(*parameters)
        self._context.raster.store()

    def _numbered_mode(self, number: int) -> tuple[Mode, bool]:
        """The mode that VDU 22 gives, and whether it uses bank 2."""
        mode = selectable_mode(number & ~_SHADOW)
        return mode, mode.number == number & ~_SHADOW and (number >= _SHADOW or self.always_shadow)

    def _start_mode(self, mode: Mode, shadow: bool, movement: int) -> None:
        raster = self.memory.reset(mode, shadow=shadow)
        self.colour_map.reset(mode)
        self._output.reset(self._new_context(raster, True, movement))
        self._take_up_context()
        self._context.text.clear()

    def _restore_colours(self) -> None:
        self._context.colours.restore_defaults()
        self.colour_map.reset(self.display.mode)

    def _miscellaneous(self, code: int, data: bytes) -> None:
        if code >= codes.FIRST_CHARACTER:
            self._font.define(code, data)
        elif code in codes.FLASH_PERIODS:
            self.display.set_flash_period(codes.FLASH_PERIODS.index(code), data[0])
        elif code == codes.OUTLINE_FONT:
            self._hooks.unsupported("VDU 23,26 (outline fonts)")
        else:
            self._context.miscellaneous(code, data)
