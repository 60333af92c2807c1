"""BbcVdu: eight modes, with the screen, the characters and the drivers' variables in RAM."""

from struct import pack_into, unpack_from

import numpy as np

from vdu import codes
from vdu.bbc.characters import Characters
from vdu.bbc.layout import LOWEST_SCREEN, RAM_END, bbc_layout
from vdu.bbc.screen import BbcScreen
from vdu.context import Hooks
from vdu.drivers import Vdu
from vdu.raster.modes import MODES, Mode
from vdu.text.teletext import Teletext

_STATUS = 0xD0
_GRAPHICS, _PIXEL_CURSOR, _SCREEN, _COLOURS, _DEPTH = 0x300, 0x324, 0x34E, 0x357, 0x360
_SHADOW = 128
_NO_SCROLLING, _WRAPS = 2, 16  # the same thing in the status, and in VDU 23,16's flags


class BbcVdu(Vdu):
    """`ram` is all 64K. It is up to date from `lend` until the `recall` hook, and may then be changed."""

    memory: BbcScreen

    def __init__(self, mode: int, hooks: Hooks, buffer: memoryview, ram: bytearray) -> None:
        self._ram = ram
        self._lent_variables = bytearray()
        self._characters: Characters | None = None
        super().__init__(mode, hooks, buffer)
        self._characters = Characters(self._font, ram)
        self._obeyed[codes.PALETTE] = lambda logical, physical, *_: self.set_colour(logical, physical)

    def write(self, data: bytes) -> None:
        self._take_back()
        super().write(data)
        if self.memory.lowest < LOWEST_SCREEN:
            self.lend()  # Programs use RAM down there without asking.

    def lend(self) -> None:
        if not self.memory.is_lent:
            self.memory.store()
            self._store_variables()
            self.memory.is_lent = True

    def heed_variables(self) -> None:
        """Obey what has been poked, since `lend`, into the status, the screen's address and the colours."""
        if not self.memory.is_lent:
            return
        ram, known, movement = self._ram, self._lent_variables, self._output.screen.movement
        if movement.scrolls == bool(ram[_STATUS] & _NO_SCROLLING):
            movement.set(movement.flags ^ _WRAPS)
        now = self._lent_variables = ram[_SCREEN:_DEPTH]
        if now == known:
            return
        if now[:4] != known[:4]:
            page, top = unpack_from("<BxH", ram, _SCREEN)
            self.memory.draw_at(page << 8, top)
            self._hooks.recall()
        for index in range(4):
            if ram[_COLOURS + index] != known[_COLOURS - _SCREEN + index]:
                self._set_ink(index, ram[_COLOURS + index])

    def screen_start(self, number: int) -> int:
        """Where RAM ends for programs in a mode."""
        mode, shadow = self._numbered_mode(number)
        return RAM_END if shadow else bbc_layout(mode.number).start

    def set_colour(self, logical: int, physical: int) -> None:
        self.colour_map.set(logical, physical & 15, 0, 0, 0)

    def set_register(self, register: int, value: int) -> None:
        """Write to the 6845."""
        self._output.screen.cursor.set_register(register, value)
        self.memory.set_register(register, value)
        if self.display.mode.teletext and not self.memory.shows_what_is_drawn:
            self._hooks.unsupported("Moving MODE 7's picture with the 6845")

    def explode_font(self) -> None:
        """From now on each character has a shape of its own."""
        if self._characters:
            self._characters.follow()
            self._characters.is_exploded = True

    def select_mode(self, mode: Mode | int) -> None:
        if not isinstance(mode, int):
            raise ValueError("a BBC Micro has only modes 0 to 7")
        self._take_back()
        self.memory.store()
        super().select_mode(mode)
        self._hooks.recall()

    def load_font(self, data: bytes) -> None:
        super().load_font(data)
        if self._characters:
            self._characters.take_rom_from_font()

    def character(self) -> int:
        self._take_back()
        return super().character()

    def definition(self, code: int) -> bytes:
        self._take_back()
        return super().definition(code)

    def point(self, x: int, y: int) -> int:
        if self.memory.is_lent:
            self.heed_variables()
            self.memory.load()
        return super().point(x, y)

    def _take_back(self) -> None:
        if self.memory.is_lent:
            self.heed_variables()
            self.memory.load()
            self.memory.is_lent = False
            self._hooks.recall()
        if self._characters:
            self._characters.follow()

    def _make_memory(self, buffer: memoryview) -> BbcScreen:
        return BbcScreen(buffer, self._settle, self._hooks.recall, self._ram)

    def _numbered_mode(self, number: int) -> tuple[Mode, bool]:
        return MODES[number & 7], bool(number & _SHADOW) or self.always_shadow

    def _start_mode(self, mode: Mode, shadow: bool, movement: int) -> None:
        super()._start_mode(mode, shadow, movement & ~_WRAPS)
        surface = self._context.surface
        self.memory.mirror(surface.page if isinstance(surface, Teletext) else None)
        if shadow:
            self.explode_font()

    def _miscellaneous(self, code: int, data: bytes) -> None:
        if code >= codes.FIRST_CHARACTER and self._characters:
            self._characters.define(code, data)
        elif code == codes.VIDEO_REGISTER:
            self.set_register(data[0], data[1])
        else:
            super()._miscellaneous(code, data)

    def _store_variables(self) -> None:
        ram, memory, layout, context = self._ram, self.memory, self.memory.layout, self._output.screen
        graphics, text, colours, mode = context.graphics, context.text, context.colours, context.mode
        left, top, right, bottom = text.window
        units = *graphics.origin, graphics.x, graphics.y, *graphics.previous
        ram[_STATUS] = self.status | _NO_SCROLLING * (not context.movement.scrolls)
        pack_into(
            "<4H4B6H2B",
            ram,
            _GRAPHICS,
            *graphics.canvas.window,
            *(left, bottom, right, top),
            *[value & 0xFFFF for value in units],
            *(text.column, text.row),
        )
        pack_into("<2H", ram, _PIXEL_CURSOR, *[value & 0xFFFF for value in graphics.cursor])
        inks = np.empty((4, layout.pixels_a_byte), np.uint8)
        for index, ink in enumerate((*colours.text_values, *map(colours.graphics_colour, (0, 1)))):
            inks[index] = ink if isinstance(ink, int) else ink[0, : layout.pixels_a_byte]
        pack_into(
            "<2B2H3B4s2B",
            ram,
            _SCREEN,
            *(memory.start >> 8, layout.character_bytes, memory.top, layout.row_bytes),
            *(layout.size >> 8, mode.number, layout.size_code),
            layout.byte_of(inks).tobytes(),
            *[action & 15 for action in colours.actions],
        )
        ram[_DEPTH] = 0 if mode.teletext else (1 << layout.bits) - 1
        ram[_DEPTH + 1] = 0 if mode.text_only else layout.pixels_a_byte - 1
        self._lent_variables = ram[_SCREEN:_DEPTH]

    def _set_ink(self, index: int, byte: int) -> None:
        """A byte of unlike pixels draws graphics in stripes. Text takes the first of them."""
        mode, colours, side = self.display.mode, self._output.screen.colours, index & 1
        pixels = self.memory.layout.pixels_of[byte]
        if index < 2:
            colours.set_text_value(side, int(pixels[0]))
            return
        bits = mode.format.bits
        row = np.resize(pixels.repeat(mode.copies), 32 // bits).tolist()
        word = sum(pixel << place * bits for place, pixel in enumerate(row))
        colours.set_graphics_value(side, colours.actions[side], word.to_bytes(4, "little") * 8)
