"""Which events a program has asked for, and when the vsync event is due."""

from bbcbasic.machine.clock import FRAME
from bbcbasic.machine.machine import Machine

VSYNC = 4
_MOST_MADE_UP = {True: 5000, False: 5}  # on a virtual clock, and on a real one


class Events:
    def __init__(self, machine: Machine) -> None:
        self._clock = machine.clock
        self.enabled: set[int] = set()
        self._frame = 0

    def enable(self, event: int) -> None:
        if VSYNC not in self.enabled:
            self._frame = self._clock.now() // FRAME
        self.enabled.add(event)

    def take_frames(self) -> int:
        """How many vsync events have come since it was last asked."""
        last, self._frame = self._frame, self._clock.now() // FRAME
        return min(self._frame - last, _MOST_MADE_UP[self._clock.virtual]) if VSYNC in self.enabled else 0
