"""Where OS_WriteC's bytes go: the VDU drivers, the *SPOOL file and the log."""

from collections.abc import Callable
from typing import TypeAlias

from bbcbasic.machine.clock import Clock
from bbcbasic.machine.settings import Setting

Sink: TypeAlias = Callable[[bytes], object]

_VDU_OFF, _SPOOL_OFF = 0x02, 0x10  # bits of *FX 3
_ARM2_MICROSECONDS_A_BYTE = 25


class OutputStreams:
    def __init__(self, draw: Sink, clock: Clock, settings: bytearray) -> None:
        self.spool: Sink | None = None
        self.claimant: Sink | None = None
        """Machine code that has taken over a BBC Micro's WRCHV."""
        self._log: Sink | None = None
        self._draw = draw
        self._clock = clock
        self._settings = settings
        self.reroute()

    def spool_to(self, sink: Sink | None) -> None:
        self.spool = sink
        self.reroute()

    def log_to(self, sink: Sink) -> None:
        self._log = sink
        self.reroute()

    def reroute(self) -> None:
        """Have `send` be the drivers themselves, if nothing else wants the bytes."""
        diverted = self.spool or self._log or self._clock.paced or self._settings[Setting.OUTPUT_STREAMS]
        self.send_unclaimed: Sink = self._write if diverted else self._draw
        self.send: Sink = self.claimant or self.send_unclaimed

    def _write(self, data: bytes) -> None:
        streams = self._settings[Setting.OUTPUT_STREAMS]
        if not streams & _VDU_OFF:
            if self._log:
                self._log(data)
            self._draw(data)
            self._clock.spend(len(data) * _ARM2_MICROSECONDS_A_BYTE)
        if self.spool and not streams & _SPOOL_OFF:
            self.spool(data)
