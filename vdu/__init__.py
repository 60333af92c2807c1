"""The RISC OS VDU drivers: bytes in, pixels out. docs/vdu.md is their manual.

>>> screen = Vdu(mode=9)
>>> screen.write(bytes([codes.COLOUR, 128 + 4, codes.CLS]) + b"Hello")
>>> screen.pos, screen.point(0, 0)
(5, 4)

The names here are the whole interface. Nothing outside the package imports any module of it but `codes`.
"""

from vdu import codes
from vdu.colour.palette import EYE_WEIGHTS, Palette, PaletteKind, Rgb
from vdu.context import Hooks
from vdu.display import Display
from vdu.drivers import Vdu
from vdu.raster.formats import FORMATS, Picture
from vdu.raster.memory import ADDRESS_SPACE, BUFFER_SIZE, MEMORY_SIZE, Loan, ScreenMemory
from vdu.raster.modes import MODES, Mode, selectable_mode

__all__ = [
    "ADDRESS_SPACE", "BUFFER_SIZE", "EYE_WEIGHTS", "FORMATS", "MEMORY_SIZE", "MODES", "Display", "Hooks",
    "Loan", "Mode", "Palette", "PaletteKind", "Picture", "Rgb", "ScreenMemory", "Vdu", "codes",
    "selectable_mode",
]  # fmt: skip
