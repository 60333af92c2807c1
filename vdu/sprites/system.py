"""The system area, whose sprites VDU 23,27 gets and chooses, and PLOT 232 to 239 draw."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from vdu.graphics.canvas import Rectangle
from vdu.sprites.area import AREA_HEADER, SpriteArea, Tenant
from vdu.sprites.errors import SpriteError
from vdu.sprites.painter import SpritePainter
from vdu.sprites.sprite import sprite_name, sprite_to_plot

SYSTEM_AREA_SIZE = 256 * 2**10
SYSTEM_AREA_ADDRESS = 0x1C00_0000
"""Where a program is to see it."""

_CHOOSE, _GET = 0, 1
_INVERSE, _MASK = 2, 3
_INVERT = 4


class SystemArea(SpriteArea):
    """The area that needs no setting up. The VDU's commands have no way to fail, and so ignore errors."""

    def __init__(self, tenant: Tenant, check_in: Callable[[], object]) -> None:
        super().__init__(np.zeros(SYSTEM_AREA_SIZE, np.uint8).data, SYSTEM_AREA_ADDRESS, tenant, check_in)
        AREA_HEADER.pack_into(self.buffer, 0, SYSTEM_AREA_SIZE, 0, AREA_HEADER.size, AREA_HEADER.size)
        self.chosen: bytes | None = None
        """A name, which is looked up at each plot."""

    def obey(self, painter: SpritePainter, command: int, number: int) -> None:
        """VDU 23,27."""
        name, plotter = sprite_name(b"%d" % number), painter.plotter
        with suppress(SpriteError):
            if command == _GET and not plotter.canvas.raster.mode.text_only:
                self.keep(painter.get(name, Rectangle.between(plotter.previous, plotter.cursor)))
                self.chosen = name
            elif command == _CHOOSE:
                self.locate(name)
                self.chosen = name

    def plot(self, painter: SpritePainter, code: int, action: int) -> None:
        """PLOT 232 to 239, given the foreground's action."""
        if self.chosen is None:
            return
        with suppress(SpriteError):
            sprite, point = sprite_to_plot(self.bytes_named(self.chosen)), painter.plotter.cursor
            if code & 3 == _MASK:
                painter.put_mask(sprite, point)
            else:
                painter.put(sprite, point, _INVERT if code & 3 == _INVERSE else action)
