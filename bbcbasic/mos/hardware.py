"""The registers from &FC00 to &FEFF."""

from collections import Counter

from bbcbasic.machine.clock import FRAME
from bbcbasic.machine.machine import Machine
from bbcbasic.mos.refusals import needs_emulator
from vdu import BbcVdu

REGISTERS = range(0xFC00, 0xFF00)
VIDEO_CONTROL, PALETTE = 0xFE20, 0xFE21
VIDEO_CONTROL_OF_MODE = (0x9C, 0xD8, 0xF4, 0x9C, 0x88, 0xC4, 0x88, 0x4B)

_REFUSED = {
    range(0xFC00, 0xFE00): "The 1 MHz bus",
    range(0xFE30, 0xFE40): "Switching sideways ROM or RAM",
    range(0xFE80, 0xFEA0): "The disc controller",
    range(0xFEE0, 0xFF00): "The Tube",
}
_CRTC = range(0xFE00, 0xFE08)
_LATCH, _DIRECTIONS, _FLAGS, _SLOW_BUS = 0xFE40, 0xFE43, 0xFE4D, (0xFE41, 0xFE4F)
_USER_PORT, _USER_FLAGS, _USER_INTERRUPTS = 0xFE60, 0xFE6D, 0xFE6E
_COUNTERS = (0xFE44, 0xFE48, 0xFE64, 0xFE68)
_VSYNC, _TIMERS, _ENABLE = 0x02, 0x60, 0x80
_DEPTH_BITS = 0x1E
_POLL_TIME = 97  # microseconds; a prime, so that a counter's low byte takes every value
_CHANGES_A_FRAME = 8


class Hardware:
    """The video chips, the system VIA's keyboard and vsync, and counters. Others only keep their values."""

    def __init__(self, machine: Machine, vdu: BbcVdu) -> None:
        self._machine, self._vdu = machine, vdu
        self._written = {_USER_PORT: 0xFF}
        self._crtc_register = 0
        self._vsync_cleared = 0
        self._palette_frame = 0
        self._palette_changes: Counter[int] = Counter()
        self._noticed: set[str] = set()

    def read(self, address: int) -> int:
        value = self._written.get(address, 0)
        if address in _SLOW_BUS:
            return value & 0x7F | self._machine.keyboard.is_down(value & 0x7F) << 7
        if address == _FLAGS:
            return _VSYNC * (self._polled_time() // FRAME > self._vsync_cleared)
        if address & ~1 in _COUNTERS:
            return -self._polled_time() >> 8 * (address & 1) & 0xFF
        if address == _USER_FLAGS:
            raise needs_emulator(f"Waiting for a VIA's timer (&{address:X})")
        return value

    def write(self, address: int, value: int) -> None:
        self._written[address] = value
        if address == PALETTE:
            self._set_palette_entry(value >> 4, value & 15 ^ 7)
        elif address in _CRTC and address & 1:
            self._vdu.set_register(self._crtc_register, value)
        elif address in _CRTC:
            self._crtc_register = value & 31
        elif address == _FLAGS and value & _VSYNC:
            self._vsync_cleared = self._machine.clock.now() // FRAME
        elif address == VIDEO_CONTROL and (value ^ VIDEO_CONTROL_OF_MODE[self._vdu.mode]) & _DEPTH_BITS:
            self._notice("Changing the depth of pixels at &FE20")
        elif address == _LATCH and not value & 15 and self._written.get(_DIRECTIONS) == 0xFF:
            self._notice("Writing straight to the sound chip")
        elif address == _USER_INTERRUPTS and value & _ENABLE and value & _TIMERS:
            raise needs_emulator(f"A timer interrupt (&{address:X})")
        elif feature := next((name for place, name in _REFUSED.items() if address in place), None):
            raise needs_emulator(f"{feature} (&{address:X})")

    def _polled_time(self) -> int:
        """A virtual clock moves a little, or a loop that waits for it would never end."""
        clock = self._machine.clock
        if clock.virtual:
            clock.skip_to(clock.now() + _POLL_TIME)
        return clock.now()

    def _set_palette_entry(self, entry: int, physical: int) -> None:
        """With fewer than sixteen colours, each has several entries, and the last one written counts."""
        colour = {1: entry >> 3, 2: entry >> 2 & 2 | entry >> 1 & 1, 4: entry}[self._vdu.memory.layout.bits]
        self._vdu.set_colour(colour, physical)
        if (frame := self._machine.clock.now() // FRAME) != self._palette_frame:
            self._palette_frame = frame
            self._palette_changes.clear()
        self._palette_changes[entry] += 1
        if self._palette_changes[entry] == _CHANGES_A_FRAME:
            self._notice("Changing colours within a frame")

    def _notice(self, feature: str) -> None:
        if feature not in self._noticed:
            self._noticed.add(feature)
            self._machine.host.notice(f"{feature} is not supported: it needs a full BBC Micro emulator")
