"""The shapes of characters in a BBC Micro's memory."""

from vdu.text.font import Font

IN_RAM, PAGES = 0x367, slice(0x368, 0x36F)
_ROM_SHAPES = 0xC000
_GROUPS, _GROUP_SIZE = range(1, 8), 32
_POUND, _LATIN_1_POUND = 96, 163


class Characters:
    """Each group of 32 is in the ROM or in a page of RAM, which it may share. `font` follows them."""

    def __init__(self, font: Font, ram: bytearray) -> None:
        self._font, self._ram = font, ram
        self.is_exploded = False
        """Each character has a shape of its own, outside RAM."""
        self._known = b""
        ram[IN_RAM], ram[PAGES] = 0x0F, b"\x0c" * len(_GROUPS)
        self.take_rom_from_font()

    def take_rom_from_font(self) -> None:
        self._font.restore(range(_GROUP_SIZE, 256))
        self._font.define(_POUND, self._font.glyphs[_LATIN_1_POUND])
        self._rom = b"".join(self._font.glyphs)
        self._ram[_ROM_SHAPES : _ROM_SHAPES + 0x300] = self._rom[0x100:0x400]
        self._known = b""
        self.follow()

    def define(self, code: int, rows: bytes) -> None:
        if self.is_exploded:
            self._font.define(code, rows)
            return
        ram, (group, index) = self._ram, divmod(code, _GROUP_SIZE)
        start = (ram[IN_RAM + group] & 0x7F) << 8
        ram[start : start + 256] = self._shapes(group)
        ram[IN_RAM] |= 0x80 >> group
        ram[start + 8 * index : start + 8 * index + 8] = rows
        self.follow()

    def follow(self) -> None:
        """Give the font whatever has changed in RAM."""
        ram = self._ram
        pages = ram[PAGES]
        now = b"".join([ram[IN_RAM : PAGES.stop], *[ram[page << 8 : page + 1 << 8] for page in set(pages)]])
        if now == self._known or self.is_exploded:
            return
        self._known, glyphs = now, self._font.glyphs
        for group in _GROUPS:
            shapes = self._shapes(group)
            for code, start in enumerate(range(0, 256, 8), group * _GROUP_SIZE):
                if glyphs[code] != shapes[start : start + 8]:
                    self._font.define(code, shapes[start : start + 8])

    def _shapes(self, group: int) -> bytes:
        ram = self._ram
        source, page = (ram, ram[IN_RAM + group]) if ram[IN_RAM] & 0x80 >> group else (self._rom, group)
        return bytes(source[page << 8 : page + 1 << 8])
