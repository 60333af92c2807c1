"""One channel: its queue of notes, and the note that it is sounding."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from bbcbasic.machine.clock import TICK
from bbcbasic.machine.sound.notes import Note, contour

QUEUE_LENGTH = 5

VOICES = (
    *("WaveSynth-Beep", "StringLib-Soft", "StringLib-Pluck", "StringLib-Steel", "StringLib-Hard"),
    *("Percussion-Soft", "Percussion-Medium", "Percussion-Snare", "Percussion-Noise"),
)
"""RISC OS's voices, which count from 1. Voice 0 is the BBC Micro's square wave."""


class Tone:
    """A note from its start until it has died away."""

    def __init__(self, steps: Iterator[tuple[int, float]], start: int, struck: int) -> None:
        self.start = start
        self.struck = struck
        """Earlier than `start` if this tone is a smooth change to another."""
        self.end: int | None = None
        """Known once `steps` has been asked for it."""
        self._steps = steps
        self._first_kept = 0
        self._kept: list[tuple[int, float]] = []

    def steps(self, first: int, last: int) -> list[tuple[int, float]]:
        """The pitch and gain in these centiseconds of the tone. `first` never goes back."""
        known = self._first_kept + len(self._kept)
        if last >= known:
            self._kept += islice(self._steps, last + 1 - known)
            known = self._first_kept + len(self._kept)
            if last >= known and self.end is None:
                self.end = self.start + known * TICK
        del self._kept[: first - self._first_kept]
        self._first_kept = min(first, known)
        steps = self._kept[: last + 1 - first]
        return steps + [(0, 0.0)] * (last + 1 - first - len(steps))


class Channel:
    def __init__(self) -> None:
        self.queue: deque[Note] = deque()
        self.free_at = 0
        """When the next note may start."""
        self.last_given = 0
        self.tone: Tone | None = None
        self.voice = 0
        self.attached = 0
        """The voice that a program is told of. At first channel 1 has voice 1, but sounds as voice 0."""
        self.detuning = 1.0
        self.stereo = 0
        self.phase = 0.0

    def start(self, note: Note, moment: int, envelopes: dict[int, bytes]) -> None:
        self.free_at = moment + (note.length or 0)
        if not note.hold:
            struck = self.tone.struck if note.smooth and self.tone else moment
            self.tone = Tone(contour(note, envelopes), moment, struck)

    def flush(self) -> None:
        self.queue.clear()
        self.free_at = 0

    def silence(self) -> None:
        self.flush()
        self.tone = None
