"""--record: the frames that were shown, with their true timing."""

from typing import TYPE_CHECKING

import numpy as np

from bbcbasic.frontends.geometry import Size, natural_size, place
from bbcbasic.frontends.recording.gif import GifWriter
from bbcbasic.machine.clock import TICK
from bbcbasic.machine.machine import Machine
from vdu import Picture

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

    def _picture(self) -> Picture:
        """The screen on the canvas, whose size the first frame's mode decides."""
        vdu = self._machine.vdu
        mode = vdu.display.mode
        frame = vdu.display.frame(self._machine.clock.now() // TICK)
        width, height = self._canvas = self._canvas or natural_size(mode)
        box = place(mode, (frame.shape[1], frame.shape[0]), (width, height))
        rows = np.arange(box.height) * frame.shape[0] // box.height
        columns = np.arange(box.width) * frame.shape[1] // box.width
        # A GIF frame has 256 colours, which may leave no room for a black border.
        is_full = frame.all() and len(np.unique(frame)) == 256
        picture = np.full((height, width), frame.min() if is_full else 0, np.uint32)
        shown = frame.take(columns, axis=1).take(rows, axis=0)
        picture[box.top : box.top + box.height, box.left : box.left + box.width] = shown
        return picture
