"""The machine's sound, played through pygame's mixer."""

import time

import pygame

from bbcbasic.frontends.streams import standard_error_silenced
from bbcbasic.machine.sound import SAMPLE_RATE

_BYTES_A_SECOND = SAMPLE_RATE * 4
_HEAD_START = 0.08
"""Sound is made just behind the clock, so this many seconds are gathered before any is played."""
_SHORTEST_PIECE = 0.035
"""A shorter piece could run out before the next call of `feed`."""
_LONGEST_BACKLOG = _BYTES_A_SECOND // 2


class Speaker:
    """Opens the mixer at the first sound. With no audio device, it plays nothing."""

    def __init__(self) -> None:
        self.works = True
        self._channel: pygame.mixer.Channel | None = None
        self._backlog = bytearray()
        self._start_at = self._last_added = 0.0

    def add(self, samples: bytes) -> None:
        if self._channel is None and self.works:
            self._open()
        if self._channel is None:
            return
        self._last_added = time.perf_counter()
        if not self.busy:
            self._start_at = self._last_added + _HEAD_START
        self._backlog += samples
        del self._backlog[:-_LONGEST_BACKLOG]
        self.feed()

    @property
    def busy(self) -> bool:
        return self._channel is not None and bool(self._backlog or self._channel.get_busy())

    def feed(self) -> None:
        """Call this often: the mixer queues only one piece behind the one that is playing."""
        channel = self._channel
        now = time.perf_counter()
        if not channel or not self._backlog or channel.get_queue() or now < self._start_at:
            return
        has_ended = now - self._last_added > _SHORTEST_PIECE
        if has_ended or len(self._backlog) >= _SHORTEST_PIECE * _BYTES_A_SECOND:
            channel.queue(pygame.mixer.Sound(buffer=bytes(self._backlog)))
            self._backlog.clear()

    def _open(self) -> None:
        try:
            with standard_error_silenced():
                pygame.mixer.init(SAMPLE_RATE, -16, 2, buffer=512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError):
            self.works = False
