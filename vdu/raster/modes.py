"""Screen modes: what one is, and those that have numbers."""

from typing import Any, NamedTuple

from vdu.raster.formats import FORMATS, PixelFormat

CELL_WIDTH = GLYPH_HEIGHT = 8
NO_NUMBER = 256


class Mode(NamedTuple):
    """The size, depth and nature of a raster. Nothing follows from its number."""

    number: int
    """What BASIC's MODE gives: above 255 for a mode that was asked for by its size and depth."""
    width: int
    height: int
    x_shift: int
    """A pixel is 2**x_shift graphics units wide."""
    y_shift: int
    format: PixelFormat
    cell_height: int = GLYPH_HEIGHT
    copies: int = 1
    """How many times each pixel is stored: the video chip cannot go slowly enough for the widest."""
    spare_lines: int = 0
    """Lines that a bank has room for, beyond those shown."""
    teletext: bool = False
    striped: bool = False
    """Rows of text are parted by the BBC Micro's blank lines, which hold pixel value 2."""
    wide_patterns: bool = False
    """Colour patterns are made for pixels in pairs."""

    @property
    def text_only(self) -> bool:
        return self.teletext or self.striped

    @property
    def columns(self) -> int:
        return self.width // CELL_WIDTH

    @property
    def rows(self) -> int:
        return self.height // self.cell_height

    @property
    def row_bytes(self) -> int:
        """A row takes whole words of memory."""
        return (self.width * self.format.bits * self.copies + 31) // 32 * 4

    @property
    def stride(self) -> int:
        """How many pixels a row has room for."""
        return self.row_bytes * 8 // (self.format.bits * self.copies)

    @property
    def bank_bytes(self) -> int:
        return self.row_bytes * (self.height + self.spare_lines)

    @property
    def aspect(self) -> tuple[int, int]:
        """A pixel's width and height, in their lowest terms."""
        return 1 + (self.x_shift > self.y_shift), 1 + (self.y_shift > self.x_shift)


_FAMILIES = (
    # width, height, x_shift, y_shift, {mode: bits}
    (160, 256, 3, 2, {5: 2, 2: 4, 10: 8}),
    (320, 256, 2, 2, {4: 1, 1: 2, 9: 4, 13: 8}),
    (640, 256, 1, 2, {0: 1, 8: 2, 12: 4, 15: 8}),
    (320, 250, 2, 2, {6: 2, 7: 4}),
    (640, 250, 1, 2, {3: 2, 11: 2, 14: 4}),
    (1056, 256, 1, 2, {16: 4, 24: 8}),
    (1056, 250, 1, 2, {17: 4}),
    (640, 512, 1, 1, {18: 1, 19: 2, 20: 4, 21: 8}),
    (768, 288, 0, 1, {22: 4}),
    (1152, 896, 1, 1, {23: 1}),
    (640, 480, 1, 1, {25: 1, 26: 2, 27: 4, 28: 8}),
    (800, 600, 1, 1, {29: 1, 30: 2, 31: 4, 32: 8}),
    (768, 288, 1, 2, {33: 1, 34: 2, 35: 4, 36: 8}),
    (896, 352, 1, 2, {37: 1, 38: 2, 39: 4, 40: 8}),
    (640, 352, 1, 2, {41: 1, 42: 2, 43: 4}),
    (640, 200, 1, 2, {44: 1, 45: 2, 46: 4}),
    (360, 480, 2, 2, {47: 8}),
    (320, 480, 2, 1, {48: 4, 49: 8}),
)
_ODDITIES: tuple[tuple[tuple[int, ...], dict[str, Any]], ...] = (
    ((0,), {"wide_patterns": True}),
    ((2, 4, 5, 10), {"copies": 2}),
    ((3, 6, 7, 11, 14, 17), {"cell_height": 10, "spare_lines": 6}),
    ((3, 6), {"striped": True, "format": PixelFormat(2, highest_colour=1)}),
    ((7,), {"teletext": True, "spare_lines": 6 + 256}),  # Room for a second picture, to flash.
    ((23,), {"cell_height": 16}),
)

MODES = {
    number: Mode(number, width, height, x_shift, y_shift, FORMATS[bits])._replace(
        **{
            name: value
            for numbers, fields in _ODDITIES
            if number in numbers
            for name, value in fields.items()
        }
    )
    for width, height, x_shift, y_shift, depths in _FAMILIES
    for number, bits in depths.items()
}


def custom_mode(width: int, height: int, format: PixelFormat) -> Mode:
    """A mode with no number. Its pixels are two units square, or twice as tall if it is very wide."""
    return Mode(NO_NUMBER, width, height, 1, 1 + (height < width // 2), format)


def selectable_mode(number: int) -> Mode:
    """The mode that asking for `number` gives: MODE 0 stands in for any that does not exist."""
    return MODES.get(number, MODES[0])
