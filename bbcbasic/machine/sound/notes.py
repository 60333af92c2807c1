"""What SOUND's four numbers mean, and how a note's pitch and loudness move."""

import math
from collections.abc import Iterator
from itertools import count, repeat
from typing import NamedTuple

from bbcbasic.machine.clock import TICK

CHANNELS = 9
"""The BBC Micro's noise channel, 0, and the Archimedes' 1 to 8."""
NOISE_CHANNEL = 0

_LOUDEST = 126  # of an envelope's levels, which are a quarter of a decibel apart


class Note(NamedTuple):
    channel: int
    amplitude: int
    pitch: int
    length: int | None
    """Microseconds; None lasts until the channel's next note."""
    flush: bool
    chord: int
    """How many notes on other channels must start with this one."""
    hold: bool
    """Not a new note: time for the last one to die away in."""
    smooth: bool
    """Changes the note that is playing without striking it again."""


def decode_note(channel: int, amplitude: int, pitch: int, duration: int) -> Note:
    """`channel` is &HSFC: hold, synchronise, flush and the channel itself."""
    number = channel & 15
    amplitude = (amplitude + 0x8000) % 0x10000 - 0x8000
    pitch &= 0xFF if pitch & 0x8000 else 0x7FFF
    duration &= 0xFF if duration & 0x8000 else 0x7FFF
    return Note(
        channel=number if number < CHANNELS else number & 3,
        amplitude=amplitude,
        pitch=pitch,
        length=None if duration == 255 else duration * 5 * TICK,
        flush=bool(channel & 0xF0),
        chord=channel >> 8 & 3,
        hold=bool(channel & 0xF000),
        smooth=0x180 <= amplitude <= 0x1FF,
    )


def frequency(pitch: int) -> float:
    """Below 256 a pitch counts quarter semitones, with middle C at 53; above, &4000 is middle C."""
    octaves_from_middle_c = (pitch - 53) / 48 if pitch < 256 else (pitch - 0x4000) / 0x1000
    return 440 * math.pow(2.0, octaves_from_middle_c - 9 / 12)


def contour(note: Note, envelopes: dict[int, bytes]) -> Iterator[tuple[int, float]]:
    """The pitch and gain in each centisecond, for as long as the note may be heard."""
    ticks = None if note.length is None else note.length // TICK
    if note.amplitude in envelopes:
        return _follow_envelope(envelopes[note.amplitude], note.pitch, ticks)
    steady = (note.pitch, _steady_gain(note.amplitude))
    return repeat(steady) if ticks is None else repeat(steady, ticks)


def _steady_gain(amplitude: int) -> float:
    if amplitude < 0:
        return _gain((-amplitude & 15) * 8)
    if 0x100 <= amplitude <= 0x1FF and amplitude & 0x7F:
        return math.pow(2.0, ((amplitude & 0x7F) - 0x7F) / 16)
    return 0.0


def _gain(level: int) -> float:
    """The BBC Micro's sound chip has fifteen volumes, two decibels apart, and silence."""
    return math.pow(10.0, (level // 8 - 15) / 10) if level >= 8 else 0.0


def _signed(byte: int) -> int:
    return (byte ^ 0x80) - 0x80


def _follow_envelope(envelope: bytes, pitch: int, ticks: int | None) -> Iterator[tuple[int, float]]:
    """`envelope` is ENVELOPE's parameters after the number."""
    step_ticks = max(1, envelope[0] & 0x7F)
    attack, decay, sustain, release = map(_signed, envelope[7:11])
    phases = [(attack, min(envelope[11], _LOUDEST)), (decay, min(envelope[12], _LOUDEST))]
    offsets = _pitch_offsets(envelope)
    level = 0
    for tick in count(0, step_ticks):
        if ticks is not None and tick >= ticks:
            level = min(level + release, _LOUDEST)
            if level <= 0:
                return
        elif phases:
            rate, target = phases[0]
            before, level = level, max(0, min(level + rate, _LOUDEST))
            if min(before, level) <= target <= max(before, level):
                level = target
                del phases[0]
        else:
            level = max(0, min(level + sustain, _LOUDEST))
        offset = next(offsets)
        # A quarter semitone is 4096/48 in the finer scale.
        bent = (pitch + offset) & 0xFF if pitch < 256 else max(256, pitch + _signed(offset) * 256 // 3)
        yield from repeat((bent, _gain(level)), step_ticks)


def _pitch_offsets(envelope: bytes) -> Iterator[int]:
    """The three sections repeat from the note's own pitch, unless the step length has bit 7 set."""
    offsets = [0]
    for change, steps in zip(envelope[1:4], envelope[4:7], strict=True):
        for _ in range(steps):
            offsets.append((offsets[-1] + change) & 0xFF)
    while True:
        yield from offsets[1:]
        if envelope[0] & 0x80 or len(offsets) == 1:
            yield from repeat(offsets[-1])
