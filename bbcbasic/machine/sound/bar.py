"""The beat counter: BEAT, BEATS and TEMPO."""

from bbcbasic.machine.clock import TICK, Clock

_BEAT = 0x1000  # places are kept in TEMPO's unit, so a centisecond adds the tempo


class Bar:
    def __init__(self, clock: Clock) -> None:
        self.length = 0
        """Beats in a bar; 0 while the counter is off."""
        self.tempo = _BEAT
        self._clock = clock
        self._tick = 0  # when the tempo last changed
        self._place_then = 0
        self._first_bar = 0

    def beat(self) -> int:
        tick = self._clock.centiseconds()
        if not self.length:
            return 0
        into_bar = (self._place(tick) - self._first_bar) % (self.length * _BEAT)
        # However fast the tempo, each bar is seen to start at 0.
        return into_bar // _BEAT if into_bar >= self.tempo else 0

    def set_length(self, beats: int) -> None:
        """A length below -1 stops the counter. To Sound_QBeat, 0 and -1 are only questions."""
        if beats not in (0, -1):
            self._first_bar = self._bar_start()
            self.length = max(0, beats)

    def set_tempo(self, tempo: int) -> None:
        if tempo & 0xFFFF:
            tick = self._clock.now() // TICK
            self._place_then, self._tick = self._place(tick), tick
            self.tempo = tempo & 0xFFFF

    def place_of(self, beat: int) -> int:
        """Where a beat, counted from this bar's start, lies in the whole piece."""
        return self._bar_start() + beat * _BEAT

    def moment_of(self, place: int) -> int:
        """When a place is reached, at the present tempo."""
        return (self._tick - (self._place_then - place) // self.tempo) * TICK

    def _place(self, tick: int) -> int:
        return self._place_then + (tick - self._tick) * self.tempo

    def _bar_start(self) -> int:
        place = self._place(self._clock.now() // TICK)
        return place - (place - self._first_bar) % (self.length * _BEAT) if self.length else place
