"""The RISC OS VDU drivers: bytes in, pixels out. docs/vdu.md is their manual.

>>> screen = Vdu(mode=9)
>>> screen.write(bytes([codes.COLOUR, 128 + 4, codes.CLS]) + b"Hello")
>>> screen.pos, screen.point(0, 0)
(5, 4)

`stream` cuts the bytes into commands, and `drivers` hands each to a `context`, whose `text`, `graphics` and
`colour` parts draw on a `raster`. `display` turns the screen's raster into colours.

The names here, in `vdu.codes`, `vdu.paths` and `vdu.sprites` are the whole interface.
"""

from vdu import codes
from vdu.bbc.drivers import BbcVdu
from vdu.colour.palette import Palette, PaletteKind, colour_of_word, colour_word, with_top_bits
from vdu.context import Hooks
from vdu.display import Display
from vdu.drivers import Vdu
from vdu.graphics.canvas import Rectangle
from vdu.output import NO_SAVE_AREA, OWN_SAVE_AREA, Destination
from vdu.raster.formats import FORMATS, FULL_PALETTE, USUAL_256, DeepFormat, Picture, PixelFormat, Pixels, Rgb
from vdu.raster.memory import ADDRESS_SPACE, BUFFER_SIZE, MEMORY_SIZE, SIDES, Loan, ScreenMemory, can_show
from vdu.raster.modes import MODES, NO_NUMBER, Mode, custom_mode, selectable_mode

__all__ = [
    "ADDRESS_SPACE",
    "BUFFER_SIZE",
    "FORMATS",
    "FULL_PALETTE",
    "MEMORY_SIZE",
    "MODES",
    "NO_NUMBER",
    "NO_SAVE_AREA",
    "OWN_SAVE_AREA",
    "SIDES",
    "USUAL_256",
    "BbcVdu",
    "DeepFormat",
    "Destination",
    "Display",
    "Hooks",
    "Loan",
    "Mode",
    "Palette",
    "PaletteKind",
    "Picture",
    "PixelFormat",
    "Pixels",
    "Rectangle",
    "Rgb",
    "ScreenMemory",
    "Vdu",
    "can_show",
    "codes",
    "colour_of_word",
    "colour_word",
    "custom_mode",
    "selectable_mode",
    "with_top_bits",
]  # fmt: skip
