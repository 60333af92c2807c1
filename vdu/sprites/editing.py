"""Making and changing sprites. What may change a sprite's size gives its new bytes, for its area to place."""

from collections.abc import Callable

import numpy as np

from vdu.raster.formats import FORMATS, USUAL_256, Pixels
from vdu.raster.modes import NO_NUMBER
from vdu.sprites.bitmap import Bitmap, pack, row_bytes, unpack
from vdu.sprites.errors import SpriteFault
from vdu.sprites.sprite import MOST_PIXELS, Sprite, encode, mode_of_word

ROWS, COLUMNS = 0, 1
"""As numpy numbers its axes."""


def blank(name: bytes, mode_word: int, palette: bytes, width: int, height: int) -> bytes:
    mode = mode_of_word(mode_word)
    width *= mode.copies
    if width < 1 or height < 1:
        raise SpriteFault.BAD_PLACE("A sprite has at least one row and one column.")
    if width * height > MOST_PIXELS:
        raise SpriteFault.NO_ROOM_TO_CREATE()
    rows = np.zeros((height, row_bytes(width * mode.format.bits)), np.uint8)
    return encode(name, mode_word, palette, Bitmap(rows, mode.format.bits, width))


# Pixels, which count from the bottom left


def read_pixel(sprite: Sprite, x: int, y: int) -> tuple[int, int]:
    """A colour and a tint; or except with the usual 256 colours, the pixel's value and 0."""
    value = sprite.image.read(*_places(sprite, x, y)[0])
    return (USUAL_256.colour(value), USUAL_256.tint(value)) if sprite.mode.format is USUAL_256 else (value, 0)


def write_pixel(sprite: Sprite, x: int, y: int, colour: int, tint: int) -> None:
    value = USUAL_256.value(colour, tint) if sprite.mode.format is USUAL_256 else colour
    for place in _places(sprite, x, y):
        sprite.image.write(*place, value)


def is_solid(sprite: Sprite, x: int, y: int) -> bool:
    return not sprite.mask or bool(sprite.mask.read(*_places(sprite, x, y)[0]))


def set_solid(sprite: Sprite, x: int, y: int, solid: bool) -> None:
    if sprite.mask:
        for place in _places(sprite, x, y):
            sprite.mask.write(*place, -solid)


def _places(sprite: Sprite, x: int, y: int) -> list[tuple[int, int]]:
    """The row and column of each copy of a pixel."""
    if not (0 <= x < sprite.width and 0 <= y < sprite.height):
        raise SpriteFault.BAD_PLACE(f"The sprite is {sprite.width} by {sprite.height}, counted from 0.")
    copies = sprite.mode.copies
    return [(sprite.height - 1 - y, x * copies + copy) for copy in range(copies)]


# Whole sprites


def with_solid_mask(sprite: Sprite) -> bytes:
    return sprite.remade(sprite.image, _solid_mask(sprite))


def turn_upside_down(sprite: Sprite) -> None:
    for bitmap in filter(None, (sprite.image, sprite.mask)):
        bitmap.rows[:] = bitmap.rows[::-1]


def mirrored(sprite: Sprite) -> bytes:
    """In the old format whole rows are reversed, so what was unused on the right becomes wastage."""

    def mirror(bitmap: Bitmap) -> Bitmap:
        pixels, stop = unpack(bitmap.rows, bitmap.bits).copy(), bitmap.wastage + bitmap.width
        if sprite.has_new_format:
            pixels[:, bitmap.wastage : stop] = bitmap.pixels()[:, ::-1]
            return bitmap._replace(rows=pack(pixels, bitmap.bits))
        return bitmap._replace(rows=pack(pixels[:, ::-1], bitmap.bits), wastage=pixels.shape[1] - stop)

    return _with_each_bitmap(sprite, mirror)


def without_wastage(sprite: Sprite) -> bytes:
    return _with_each_bitmap(sprite, lambda old: Bitmap.of(old.pixels(), old.bits) if old.wastage else old)


def resized(sprite: Sprite, axis: int, place: int, count: int) -> bytes:
    """With `count` transparent rows or columns put in before a place, or for a negative count taken out."""
    size, across = (sprite.height, sprite.width) if axis == ROWS else (sprite.width, sprite.height)
    added, removed = max(count, 0), max(-count, 0)
    if not 0 <= place <= size - removed or removed == size:
        raise SpriteFault.BAD_PLACE()
    copies = sprite.mode.copies
    if (size + count) * across * copies > MOST_PIXELS:
        raise SpriteFault.NO_ROOM_TO_INSERT()

    def splice(lines: Pixels, scale: int = 1) -> Pixels:
        new = np.zeros((added * scale, lines.shape[1]), lines.dtype)
        return np.concatenate((lines[: place * scale], new, lines[(place + removed) * scale :]))

    if axis == ROWS:
        return _with_each_bitmap(sprite, lambda old: old._replace(rows=splice(old.rows[::-1])[::-1]))
    return _with_each_bitmap(
        sprite, lambda old: Bitmap.of(splice(old.pixels().T, copies).T, old.bits, old.wastage)
    )


def joined(first: Sprite, second: Sprite, axis: int) -> bytes:
    """The first sprite, with the second's rows below it or its columns on the right."""
    fits = first.image.width == second.image.width if axis == ROWS else first.height == second.height
    if not fits or first.mode_word != second.mode_word or first.address == second.address:
        raise SpriteFault.CANNOT_JOIN()

    def join(one: Bitmap, other: Bitmap) -> Bitmap:
        return Bitmap.of(np.concatenate((one.pixels(), other.pixels()), axis), one.bits)

    image = join(first.image, second.image)
    if not (first.mask or second.mask):
        return first.remade(image, None)
    sprite = first.remade(image, join(first.mask or _solid_mask(first), second.mask or _solid_mask(second)))
    # The machine leaves room for a second mask of the old format.
    sprite += bytes(0 if first.has_new_format else image.rows.size)
    return len(sprite).to_bytes(4, "little") + sprite[4:]


def from_pixels(
    name: bytes, mode_word: int, pixels: Pixels, solid: Pixels | None = None, palette: bytes = b""
) -> bytes:
    """A sprite of these pixel values, with a mask if `solid` says by 1 and 0 which of them show."""
    mode = mode_of_word(mode_word)
    bits = mode.format.bits
    mask_format = FORMATS[bits if mode_word < NO_NUMBER else 1]
    image = Bitmap.of(pixels.repeat(mode.copies, axis=1), bits)
    if solid is None:
        return encode(name, mode_word, palette, image)
    mask = Bitmap.of(solid.repeat(mode.copies, axis=1) * mask_format.all_bits, mask_format.bits)
    return encode(name, mode_word, palette, image, mask)


def _solid_mask(sprite: Sprite) -> Bitmap:
    image = sprite.image
    if sprite.has_new_format:
        return Bitmap(np.full((image.height, row_bytes(image.width)), 255, np.uint8), 1, image.width)
    return image._replace(rows=np.full_like(image.rows, 255))


def _with_each_bitmap(sprite: Sprite, change: Callable[[Bitmap], Bitmap]) -> bytes:
    return sprite.remade(change(sprite.image), change(sprite.mask) if sprite.mask else None)
