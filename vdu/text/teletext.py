"""MODE 7: a page of 40 by 25 bytes, in which control codes colour the rest of their row."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from vdu.raster.formats import Mask, Pixels
from vdu.raster.pixels import Raster
from vdu.text.cells import Box, shift
from vdu.text.font import bits_of, drawn_glyphs

COLUMNS, ROWS, CELL_HEIGHT = 40, 25, 10
SPACE = 32

# Teletext has the pound, hash and dash in other places than ASCII does.
_TO_TELETEXT = bytes.maketrans(b"#_`", b"_`#")
_FROM_TELETEXT = bytes.maketrans(b"_`#", b"#_`")
_NATIONAL_CHARACTERS = dict(zip(b"#[\\]^_`{|}~\x7f", "£←½→↑#—¼‖¾÷■", strict=True))

_LETTER_COLOURS, _MOSAIC_COLOURS = range(1, 8), range(17, 24)
_FLASH, _STEADY, _END_BOX, _START_BOX, _SINGLE_HEIGHT, _DOUBLE_HEIGHT = range(8, 14)
_CONCEAL, _CONTIGUOUS, _SEPARATED = 24, 25, 26
_BLACK_BACKGROUND, _NEW_BACKGROUND, _HOLD, _RELEASE = 28, 29, 30, 31

# A shape is a code plus the set that it is drawn from.
_LETTERS, _CONTIGUOUS_MOSAICS, _SEPARATED_MOSAICS = 0, 128, 256
WHOLE, TOP_HALF, BOTTOM_HALF = range(3)


class TeletextCell(NamedTuple):
    """What one cell shows."""

    shape: int
    part: int
    foreground: int
    background: int
    flashing: bool


def lay_out_row(codes: bytes, lower: bool) -> Iterator[TeletextCell]:
    """What each cell of a row shows. A lower row holds the bottom halves of double height."""
    foreground, background = 7, 0
    mosaics = flashing = concealed = double = holding = False
    mosaic_set, held = _CONTIGUOUS_MOSAICS, SPACE
    code = boxed = 0
    for byte in codes:
        previous, code = code, byte & 127

        # These act on their own cell.
        if code == _STEADY:
            flashing = False
        elif code in (_SINGLE_HEIGHT, _DOUBLE_HEIGHT) and double != (code == _DOUBLE_HEIGHT):
            double, held = not double, SPACE
        elif code == _CONCEAL:
            concealed = True
        elif code in (_BLACK_BACKGROUND, _NEW_BACKGROUND):
            background = foreground if code == _NEW_BACKGROUND else 0
        elif code == _HOLD:
            holding = True
        elif code == previous and code in (_END_BOX, _START_BOX):
            boxed = 8 if code == _START_BOX else 0  # Subtitles have their own pixel values.

        if code < SPACE:
            shape = held = held if holding else SPACE
        elif mosaics and code & 32:
            shape = held = mosaic_set + code
        else:
            shape = _LETTERS + code
        if concealed or (lower and not double):
            shape = SPACE
        part = (BOTTOM_HALF if lower else TOP_HALF) if double else WHOLE
        yield TeletextCell(shape, part, foreground + boxed, background + boxed, flashing)

        # These act from the next.
        if code in _LETTER_COLOURS:
            foreground, mosaics, concealed, held = code, False, False, SPACE
        elif code in _MOSAIC_COLOURS:
            foreground, mosaics, concealed = code & 7, True, False
        elif code == _FLASH:
            flashing = True
        elif code in (_CONTIGUOUS, _SEPARATED):
            mosaic_set = _CONTIGUOUS_MOSAICS if code == _CONTIGUOUS else _SEPARATED_MOSAICS
        elif code == _RELEASE:
            holding = False


def _blocks(code: int) -> int:
    """A mosaic's six blocks, as bits from the top left in reading order."""
    return code & 31 | (code & 64) >> 1


@cache
def _shapes() -> Mask:
    """Every shape's pixels, by part."""
    whole = np.zeros((_SEPARATED_MOSAICS + 128, CELL_HEIGHT, 8), np.bool_)
    letters = drawn_glyphs() | drawn_glyphs("teletext.txt")
    for code in range(SPACE, 128):
        whole[code, 1:9] = bits_of(letters[code])
        blocks = (_blocks(code) >> np.arange(6) & 1).reshape(3, 2)
        whole[_CONTIGUOUS_MOSAICS + code :: 128] = blocks.repeat((3, 4, 3), 0).repeat(4, 1)
    whole[_SEPARATED_MOSAICS:, (2, 6, 9)] = whole[_SEPARATED_MOSAICS:, :, (0, 4)] = False
    lines = np.arange(2 * CELL_HEIGHT)
    tall = whole[:, lines // 2] | whole[:, np.minimum((lines + 1) // 2, CELL_HEIGHT - 1)]
    return np.stack((whole, tall[:, :CELL_HEIGHT], tall[:, CELL_HEIGHT:]))


@cache
def nearest_character(shape: int, part: int) -> str:
    """A cell as Unicode. Letters cannot be halved, so a tall one stands in its upper row."""
    if shape < _CONTIGUOUS_MOSAICS:
        return " " if part == BOTTOM_HALF else _NATIONAL_CHARACTERS.get(shape, chr(shape))
    pairs = [_blocks(shape) >> 2 * line & 3 for line in ((0, 1, 2), (0, 0, 1), (1, 2, 2))[part]]
    blocks = pairs[0] | pairs[1] << 2 | pairs[2] << 4
    older = {0: " ", 21: "▌", 42: "▐", 63: "█"}  # Unicode's sextants leave these four out.
    return older.get(blocks) or chr(0x1FB00 + blocks - 1 - blocks // 21)


class Teletext:
    """The surface in MODE 7, which keeps the codes. Rows are painted when the pixels are next needed."""

    def __init__(self, raster: Raster) -> None:
        self._raster = raster
        self._codes = bytearray(b" " * (COLUMNS * ROWS))
        self.page: Pixels = np.frombuffer(self._codes, np.uint8).reshape(ROWS, COLUMNS)
        self._painted: list[tuple[bytes, bool] | None] = [None] * ROWS
        self._painted_page = b""
        self.cells: list[list[TeletextCell]] = [[] for _ in range(ROWS)]
        """As last painted."""
        self.flashing_rows: dict[int, Pixels] = {}
        """How each row that flashes looks while its flashing cells are hidden."""

    def write(self, column: int, row: int, characters: bytes) -> None:
        start = row * COLUMNS + column
        self._codes[start : start + len(characters)] = characters.translate(_TO_TELETEXT)

    def read(self, column: int, row: int) -> int:
        return _FROM_TELETEXT[self._codes[row * COLUMNS + column]]

    def clear(self, box: Box) -> None:
        self._part(box).fill(SPACE)
        self._forget(range(box.top, box.bottom + 1))

    def scroll(self, box: Box, across: int, down: int, *, by_byte: bool = False) -> None:
        codes = self._part(box)
        shift(codes, across, down)
        (codes.T if across else codes)[0 if across + down > 0 else -1] = SPACE

    def follow_hardware_scroll(self, down: int) -> None:
        self._forget(range(ROWS))
        self.scroll(Box(0, 0, COLUMNS - 1, ROWS - 1), 0, down)

    def _forget(self, rows: range) -> None:
        """These rows' pixels may no longer be as they were painted."""
        self._painted[rows.start : rows.stop] = [None] * len(rows)
        self._painted_page = b""

    def _part(self, box: Box) -> Pixels:
        return self.page[box.top : box.bottom + 1, box.left : box.right + 1]

    def settle(self) -> None:
        if self._painted_page == self._codes:
            return
        self._painted_page = page = bytes(self._codes)
        lower = False
        for row in range(ROWS):
            codes = page[row * COLUMNS : (row + 1) * COLUMNS]
            if self._painted[row] != (codes, lower):
                self._painted[row] = codes, lower
                self._paint_row(row, list(lay_out_row(codes, lower)))
            lower = not lower and (_DOUBLE_HEIGHT in codes or _DOUBLE_HEIGHT + 128 in codes)

    def _paint_row(self, row: int, cells: list[TeletextCell]) -> None:
        self.cells[row] = cells
        shapes, parts, foregrounds, backgrounds, flashing = np.array(cells).T
        masks = _shapes()[parts, shapes].transpose(1, 0, 2).reshape(CELL_HEIGHT, -1)
        pixels = self._raster.pixels[row * CELL_HEIGHT : (row + 1) * CELL_HEIGHT]
        pixels[:] = np.where(masks, foregrounds.repeat(8), backgrounds.repeat(8))
        self.flashing_rows.pop(row, None)
        if flashing.any():
            self.flashing_rows[row] = np.where(flashing.repeat(8), backgrounds.repeat(8), pixels)
