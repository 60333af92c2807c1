"""PNG pictures as sprites, so that people can draw in their own tools."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.palettes import PresentMatcher
from vdu import FORMATS, MEMORY_SIZE, MODES, DeepFormat, Mode, Palette, Pixels, colour_word, custom_mode
from vdu.sprites import MOST_PIXELS, SpriteFault, editing, palette_bytes, word_of_mode

if TYPE_CHECKING:
    from PIL.Image import Image

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HALF_OPAQUE = 128


def as_sprite(machine: Machine, name: bytes, data: bytes, room: int) -> bytes:
    """A sprite for the present mode, in its nearest colours, and masked where the picture is transparent."""
    mode = machine.vdu.destination_mode
    if mode.text_only:
        raise SpriteFault.NOT_GRAPHICS("A PNG is loaded in the colours of the present mode.")
    image = _decode(data, lambda image: 8 * room // mode.format.bits)
    red, green, blue, alpha = np.array(image.convert("RGBA")).transpose(2, 0, 1)
    solid = (alpha >= _HALF_OPAQUE).astype(np.uint8)
    pixels = _nearest(machine, red.astype(np.uint32), green.astype(np.uint32), blue.astype(np.uint32))
    return editing.from_pixels(name, word_of_mode(mode), pixels * solid, None if solid.all() else solid)


def as_screen(data: bytes, present: Mode) -> bytes:
    """A sprite that is exactly the picture: with its indices and palette, or else of 16M colours."""
    image = _decode(data, lambda image: 8 * MEMORY_SIZE // (1 if image.mode == "P" else 32))
    levels = image.getpalette() if image.mode == "P" else None
    if not levels:
        red, green, blue = np.array(image.convert("RGB"), np.uint32).transpose(2, 0, 1)
        return editing.from_pixels(b"", _mode_word(image, 32, present), red | green << 8 | blue << 16)
    colours = list(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
    bits = next(bits for bits in (1, 2, 4, 8) if len(colours) <= 1 << bits)
    palette = b""
    if colours != Palette(custom_mode(*image.size, FORMATS[bits])).phase(0):
        colours += [(0, 0, 0)] * ((1 << bits) - len(colours))
        palette = palette_bytes((colour_word(colour),) * 2 for colour in colours)
    pixels = np.array(image) & np.uint8((1 << bits) - 1)
    return editing.from_pixels(b"", _mode_word(image, bits, present), pixels, palette=palette)


def _decode(data: bytes, most_pixels: Callable[["Image"], int]) -> "Image":
    from PIL.PngImagePlugin import PngImageFile

    try:
        image = PngImageFile(io.BytesIO(data))
        if fits := image.width * image.height <= min(most_pixels(image), MOST_PIXELS):
            image.load()
    except (OSError, SyntaxError, ValueError) as error:
        raise SpriteFault.BAD_FILE(f"The PNG cannot be read: {error}.") from None
    if not fits:
        raise SpriteFault.NO_ROOM(f"The PNG, of {image.width} by {image.height}, is too large.")
    return image


def _nearest(machine: Machine, red: Pixels, green: Pixels, blue: Pixels) -> Pixels:
    format = machine.vdu.destination_mode.format
    if isinstance(format, DeepFormat):
        return np.asarray(format.join(red, green, blue))
    colours, places = np.unique(red << 16 | green << 8 | blue, return_inverse=True)
    matcher, values = machine.part(PresentMatcher)(), bytearray()
    for colour in map(int, colours):
        machine.check_in()
        values.append(matcher.nearest((colour >> 16, colour >> 8 & 255, colour & 255)))
    return np.frombuffer(values, np.uint8)[places].reshape(red.shape)


def _mode_word(image: "Image", bits: int, present: Mode) -> int:
    """Pixels take their shape from a mode of the picture's size, or else from the present one."""
    like = next(
        (mode for mode in (present, *MODES.values()) if (mode.width, mode.height) == image.size), present
    )
    mode = custom_mode(*image.size, FORMATS[bits])
    return word_of_mode(mode._replace(x_shift=like.x_shift, y_shift=like.y_shift))
