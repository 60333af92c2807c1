"""--record: the frames that were shown, with their true timing."""

from typing import TYPE_CHECKING

import numpy as np

from bbcbasic.frontends.geometry import Size, natural_size, place
from bbcbasic.frontends.gif import Colours, GifWriter
from bbcbasic.riscos.clock import TICK
from bbcbasic.riscos.machine import Machine

if TYPE_CHECKING:
    from _typeshed import SupportsWrite

_LAST_FRAME_HOLD = 100
"""Centiseconds for which the final picture stays, before the animation starts again."""


class Recorder:
    def __init__(self, machine: Machine, file: "SupportsWrite[bytes]") -> None:
        self._machine = machine
        self._gif = GifWriter(file)
        self._canvas: Size | None = None

    def capture(self) -> None:
        self._gif.add(self._picture(), self._centiseconds())

    def finish(self) -> None:
        self.capture()
        self._gif.finish(self._centiseconds() + _LAST_FRAME_HOLD)

    def _centiseconds(self) -> int:
        clock = self._machine.clock
        return int(clock.now() / clock.speed) // TICK

    def _picture(self) -> Colours:
        """The screen on the canvas, whose size the first frame's mode decides."""
        vdu = self._machine.vdu
        mode = vdu.screen.mode
        pixels, palette = vdu.display.frame(self._machine.clock.now() // TICK)
        width, height = self._canvas = self._canvas or natural_size(mode)
        box = place(mode, (pixels.shape[1], pixels.shape[0]), (width, height))
        rows = np.arange(box.height) * pixels.shape[0] // box.height
        columns = np.arange(box.width) * pixels.shape[1] // box.width
        colours = np.array([red << 16 | green << 8 | blue for red, green, blue in palette], np.uint32)
        # A GIF frame has 256 colours, so the border must use one of the palette's.
        picture = np.full((height, width), colours.min() if len(colours) == 256 else 0, np.uint32)
        shown = colours[pixels].take(columns, axis=1).take(rows, axis=0)
        picture[box.top : box.top + box.height, box.left : box.left + box.width] = shown
        return picture
