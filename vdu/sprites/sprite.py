"""A sprite as memory holds it: a header, perhaps a palette, an image and perhaps a mask."""

from collections.abc import Iterable
from functools import lru_cache
from struct import Struct, iter_unpack, pack

import numpy as np

from vdu.raster.formats import FORMATS, FULL_PALETTE, Pixels
from vdu.raster.modes import MODES, NO_NUMBER, Mode
from vdu.sprites.bitmap import Bitmap, row_bytes
from vdu.sprites.errors import SpriteFault

HEADER = Struct("<I12s7I")
"""Size, name, words a row less 1, rows less 1, first and last bit used, offsets of image and mask, mode."""
NAME = slice(4, 16)
PALETTE_ENTRY_BYTES = 8
MOST_PIXELS = 2**24
"""In one sprite. It bounds the time and memory that any operation takes."""

_LARGEST_SNAPSHOT = 2**14
_DPI = (180, 90, 45, 22)
_TYPE_BITS = dict(enumerate((1, 2, 4, 8, 16, 32), 1))
_NUMBERS = {
    (MODES[number].x_shift, MODES[number].y_shift, MODES[number].format.bits): number
    for number in (25, 26, 27, 28, 0, 8, 12, 15, 1, 9, 13)
}


@lru_cache(maxsize=1024)
def sprite_name(text: bytes) -> bytes:
    """A name as it is stored and compared."""
    end = next((place for place, code in enumerate(text[:12]) if code <= 32), 12)
    return text[:end].lower().ljust(12, b"\0")


@lru_cache(maxsize=256)
def mode_of_word(word: int) -> Mode:
    """The mode for a header's last word: a number, or in the new format a depth and dots per inch."""
    word &= 0xFFFF_FFFF
    if word < NO_NUMBER:
        mode = MODES.get(word & 127)
        if mode is None or mode.text_only:
            raise SpriteFault.BAD_MODE(f"There is no graphics mode {word}.")
        return mode
    if not word & 1 or word >> 27 not in _TYPE_BITS:
        raise SpriteFault.BAD_MODE()
    across, up = word >> 1 & 0x1FFF, word >> 14 & 0x1FFF
    if across not in _DPI or up not in _DPI:
        raise SpriteFault.BAD_DPI()
    return Mode(word, 0, 0, _DPI.index(across), _DPI.index(up), FORMATS[_TYPE_BITS[word >> 27]])


def new_format_word(mode: Mode, bits: int) -> int:
    return 1 | _DPI[mode.x_shift] << 1 | _DPI[mode.y_shift] << 14 | bits.bit_length() << 27


def word_of_mode(mode: Mode) -> int:
    """The mode of a sprite that is made in or for this one. A selector becomes a number if it can."""
    if mode.number < NO_NUMBER or mode.number & 1:
        return mode.number
    return _NUMBERS.get(
        (mode.x_shift, mode.y_shift, mode.format.bits), new_format_word(mode, mode.format.bits)
    )


def palette_bytes(entries: Iterable[tuple[int, int]]) -> bytes:
    """A sprite's palette, from a pair of colour words for each entry."""
    return b"".join(pack("<2I", *entry) for entry in entries)


def encode(name: bytes, mode_word: int, palette: bytes, image: Bitmap, mask: Bitmap | None = None) -> bytes:
    image_at = HEADER.size + len(palette)
    mask_at = image_at + image.rows.size
    masking = mask.rows.tobytes() if mask else b""
    first_bit = image.wastage * image.bits
    last_bit = (first_bit + image.width * image.bits - 1) % 32
    shape = image.rows.shape[1] // 4 - 1, image.height - 1, first_bit, last_bit
    header = HEADER.pack(
        mask_at + len(masking), name, *shape, image_at, mask_at if mask else image_at, mode_word
    )
    return header + palette + image.rows.tobytes() + masking


class Sprite:
    """A view of the sprite that starts a buffer, which a program sees at `address`.

    Its bitmaps count stored pixels, and so are twice its width in a mode that stores each one twice.
    """

    def __init__(self, buffer: memoryview, address: int = 0) -> None:
        if len(buffer) < HEADER.size:
            raise SpriteFault.DAMAGED("The sprite's header is cut short.")
        _, name, words, last_row, first_bit, last_bit, image_at, mask_at, word = HEADER.unpack_from(buffer)
        self.buffer, self.address = buffer, address
        self._image_at: int = image_at
        self._mask_at: int = mask_at
        self.name: bytes = name
        self.mode_word: int = word
        self.mode = mode_of_word(word)
        bits = self.mode.format.bits
        width = (32 * words + last_bit + 1 - first_bit) // bits
        self.width: int = width // self.mode.copies
        self.height: int = last_row + 1
        if first_bit > 31 or last_bit > 31 or self.width < 1 or width * self.height > MOST_PIXELS:
            raise SpriteFault.DAMAGED(f"A sprite has from 1 to {MOST_PIXELS:,} pixels.")
        self.image = Bitmap(self._rows(image_at, 4 * words + 4), bits, width, first_bit // bits)
        if mask_at == image_at:
            self.mask = None
        elif self.has_new_format:
            self.mask = Bitmap(self._rows(mask_at, row_bytes(width)), 1, width)
        else:
            self.mask = Bitmap(self._rows(mask_at, 4 * words + 4), bits, width, first_bit // bits)
        self.palette_size: int = (min(image_at, mask_at) - HEADER.size) // PALETTE_ENTRY_BYTES
        if bits == 8 and self.palette_size == 256:
            self.mode = self.mode._replace(format=FULL_PALETTE)

    @property
    def has_new_format(self) -> bool:
        return self.mode_word >= NO_NUMBER

    @property
    def palette(self) -> memoryview:
        return self.buffer[HEADER.size : HEADER.size + self.palette_size * PALETTE_ENTRY_BYTES]

    @property
    def palette_entries(self) -> list[tuple[int, ...]]:
        """A pair of colour words for each, up to the most that can have a use."""
        return list(iter_unpack("<2I", self.palette[: 256 * PALETTE_ENTRY_BYTES]))

    def part(self, lines: slice, columns: slice, *, masked: bool) -> tuple[Pixels, Pixels | None]:
        """Some stored pixels; and if wanted and there is a mask, which of their bits are solid."""
        image, mask, format = self.image, self.mask, self.mode.format
        pixels = image.pixels(lines, columns.start, columns.stop)[:, :: columns.step]
        if not (masked and mask):
            return pixels, None
        solid = mask.pixels(lines, columns.start, columns.stop)[:, :: columns.step]
        return pixels, solid if mask.bits == image.bits else solid * format.dtype.type(format.all_bits)

    def offset_of(self, bitmap: Bitmap) -> int:
        """Where the image or the mask starts."""
        return self._image_at if bitmap is self.image else self._mask_at

    def remade(self, image: Bitmap, mask: Bitmap | None, palette: bytes | None = None) -> bytes:
        """The bytes of this sprite with other parts."""
        return encode(
            self.name, self.mode_word, bytes(self.palette) if palette is None else palette, image, mask
        )

    def _rows(self, start: int, length: int) -> np.ndarray[tuple[int, int], np.dtype[np.uint8]]:
        if not HEADER.size <= start <= len(self.buffer) - self.height * length:
            raise SpriteFault.DAMAGED("The sprite's image or mask lies outside it.")
        return np.ndarray((self.height, length), np.uint8, self.buffer, start)


class _Snapshot(Sprite):
    """A sprite that cannot change, and so is unpacked only once."""

    def __init__(self, data: bytes) -> None:
        super().__init__(memoryview(data))
        self._pixels, self._solid = super().part(slice(None), slice(0, self.image.width), masked=True)

    def part(self, lines: slice, columns: slice, *, masked: bool) -> tuple[Pixels, Pixels | None]:
        solid = self._solid[lines, columns] if masked and self._solid is not None else None
        return self._pixels[lines, columns], solid


_snapshot = lru_cache(maxsize=512)(_Snapshot)


def sprite_to_plot(buffer: memoryview) -> Sprite:
    """The sprite that starts a buffer, for reading only. Games plot the same small ones again and again."""
    size = int.from_bytes(buffer[:4], "little")
    return _snapshot(buffer[:size].tobytes()) if HEADER.size <= size <= _LARGEST_SNAPSHOT else Sprite(buffer)
