"""The drivers' state for one destination, and which part of it obeys each code."""

from collections.abc import Callable
from struct import unpack_from
from typing import NamedTuple

from vdu import codes
from vdu.colour.settings import FOREGROUND, ColourSettings
from vdu.graphics.plotter import Plotter
from vdu.graphics.writer import GraphicsWriter
from vdu.raster.memory import ScreenMemory
from vdu.raster.modes import CELL_WIDTH, Mode
from vdu.raster.pixels import Raster
from vdu.sprites.painter import SpritePainter
from vdu.sprites.system import SystemArea
from vdu.stream import Handlers, ignore
from vdu.text.cells import PixelCells, Surface
from vdu.text.cursor import Cursor, Movement
from vdu.text.font import Font
from vdu.text.teletext import Teletext
from vdu.text.writer import TextWriter


class Hooks(NamedTuple):
    """What a Vdu calls, to tell its maker of things that do not show in the pixels."""

    text: Callable[[bytes], object] = ignore
    """Printable bytes and line feeds have come, whether or not they are obeyed."""
    bell: Callable[[], object] = ignore
    page: Callable[[], object] = ignore
    """In paged mode, text that has not been seen is about to scroll away."""
    mode: Callable[[], object] = ignore
    """The mode has changed."""
    drawing: Callable[[], object] = ignore
    """The first PLOT or CLG has come."""
    unsupported: Callable[[str], object] = ignore
    """The command named was skipped, though the real drivers obey it. Each is named once."""
    recall: Callable[[], object] = ignore
    """What `ScreenMemory.lend` gave out no longer holds."""
    busy: Callable[[], object] = ignore
    """Long work on a sprite area or a path is going on. An exception ends it."""


def _one_unseen_cell(mode: Mode) -> Raster:
    """Where text goes in a sprite that is too small for a character."""
    mode = mode._replace(width=CELL_WIDTH, height=mode.cell_height)
    return Raster(mode, memoryview(bytearray(mode.stride * mode.height * mode.format.dtype.itemsize)))


class Context:
    """A raster with its windows, cursors and colours, as after a change of mode but not cleared.

    Only the screen's has `memory`, with which the whole raster scrolls as the hardware does.
    """

    def __init__(
        self,
        raster: Raster,
        font: Font,
        hooks: Hooks,
        system_sprites: SystemArea,
        movement: int,
        memory: ScreenMemory | None,
    ) -> None:
        self.raster, self._system_sprites, self.is_screen = raster, system_sprites, memory is not None
        self.mode = mode = raster.mode
        self.colours = ColourSettings(mode)
        self.cursor = Cursor(mode)
        self.movement = Movement(movement)
        cells = raster if mode.columns and mode.rows else _one_unseen_cell(mode)
        self.surface: Surface = Teletext(raster) if mode.teletext else PixelCells(cells, self.colours, font)
        self.text = TextWriter(cells.mode, self.surface, self.movement, hooks.page, memory)
        self.graphics = Plotter(raster, self.colours, hooks.drawing, hooks.unsupported, self._plot_sprite)
        self.sprites = SpritePainter(self.graphics, self.colours)
        self.graphics_text = GraphicsWriter(self.graphics, self.colours, font, self.movement)
        self.at_graphics_cursor = False

    def handlers(self) -> Handlers:
        return {
            codes.PAGED_ON: lambda: self.text.set_paged(True),
            codes.PAGED_OFF: lambda: self.text.set_paged(False),
            codes.CLG: self.graphics.clear,
            codes.COLOUR: self.colours.set_text,
            codes.GCOL: self.colours.set_graphics,
            codes.GRAPHICS_WINDOW: self.graphics.set_window,
            codes.PLOT: self.graphics.plot,
            codes.DEFAULT_WINDOWS: self._restore_windows,
            codes.TEXT_WINDOW: self.text.set_window,
            codes.ORIGIN: self.graphics.set_origin,
            **self.write_at(self.at_graphics_cursor),
        }

    def write_at(self, graphics_cursor: bool) -> Handlers:
        """VDU 4 and 5. Gives the handlers that change."""
        self.at_graphics_cursor = graphics_cursor and not self.mode.text_only
        writer = self.graphics_text if self.at_graphics_cursor else self.text
        return {
            codes.FIRST_CHARACTER: writer.print,
            codes.BACK: writer.back,
            codes.FORWARD: writer.forward,
            codes.LINE_FEED: writer.down,
            codes.UP: writer.up,
            codes.CLS: writer.clear,
            codes.RETURN: writer.start_of_row,
            codes.HOME: writer.home,
            codes.TAB: writer.tab,
            codes.DELETE: writer.delete,
        }

    def miscellaneous(self, code: int, data: bytes) -> None:
        """The part of VDU 23 that each destination has to itself."""
        match code:
            case codes.VIDEO_REGISTER:
                self.cursor.set_register(data[0], data[1])
            case codes.CURSOR:
                self.cursor.switch(data[0])
            case codes.DOTS:
                self.graphics.dots.pattern = data
            case codes.SCROLL:
                self.text.scroll(*data[:3])
            case codes.CLEAR_BLOCK:
                start, end, *offsets = unpack_from("BB4b", data)
                self.text.clear_between((start, offsets[0], offsets[1]), (end, offsets[2], offsets[3]))
            case codes.MOVEMENT:
                self.text.change_movement(data[0], data[1])
            case codes.COLOUR_OPTION:
                self._colour_option(data[0], data[1:])
            case codes.SPRITE:
                self._system_sprites.obey(self.sprites, data[0], data[1])
            case codes.DEFAULT_PATTERNS:
                self.colours.patterns.restore_defaults()
            case _ if code in codes.PATTERNS:
                self.colours.patterns.define(codes.PATTERNS.index(code), data)
            case _ if code in codes.SIMPLE_PATTERNS:
                self.colours.patterns.define_simply(codes.SIMPLE_PATTERNS.index(code), data)

    def variables(self) -> dict[int, int]:
        graphics, colours, text = self.graphics, self.colours, self.text
        runs = {
            128: graphics.canvas.window,
            132: (text.window.left, text.window.bottom, text.window.right, text.window.top),
            136: (*graphics.origin, graphics.x, graphics.y),
            140: (*graphics.oldest, *graphics.previous, *graphics.cursor, *graphics.cursor),
            151: (*colours.actions, *colours.graphics, *colours.text),
            157: (*colours.graphics_tints, *colours.text_tints),
            162: (*self.graphics_text.size, *self.graphics_text.spacing),
            167: (8, 8, 8, self.mode.cell_height),
            # What can be printed without a new line, and how many of those without scrolling.
            256: (text.width - 1 + self.movement.delays_newline, text.height - 1),
        }
        return {number: value for first, run in runs.items() for number, value in enumerate(run, first)}

    def _plot_sprite(self, code: int) -> None:
        self._system_sprites.plot(self.sprites, code, self.colours.actions[FOREGROUND])

    def _restore_windows(self) -> None:
        self.text.restore_window()
        self.graphics.restore_window()

    def _colour_option(self, code: int, data: bytes) -> None:
        match code:
            case codes.PATTERN_ORDER:
                self.colours.patterns.interleaved = not data[0]
            case codes.SWAP_TEXT_COLOURS:
                self.colours.swap_text()
            case codes.PATTERN_ORIGIN:
                self.graphics.set_pattern_origin(*unpack_from("<hh", data))
            case codes.CHARACTER_SIZE:
                self.graphics_text.set_size(*unpack_from("<Bhh", data))
            case _ if code in codes.TINTS:
                self.colours.set_tint(code, data[0])
