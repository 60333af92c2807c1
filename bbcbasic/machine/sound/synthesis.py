"""Samples, from what the channels are sounding."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bbcbasic.machine.clock import TICK
from bbcbasic.machine.sound import SAMPLE_RATE
from bbcbasic.machine.sound.channels import Channel, Tone
from bbcbasic.machine.sound.notes import NOISE_CHANNEL, frequency

Wave: TypeAlias = NDArray[np.float64]

_FULL_GAIN = 0.22 * 32767  # four channels at their loudest do not clip
_FADE = 2_000  # microseconds at each end of a note, to keep it from clicking
_NOISE_RATES = (7812.5, 3906.25, 1953.125)  # the BBC Micro's, in shifts a second
_NOISE_PERIOD = 15

# Impressions of RISC OS's voices, by number: the strength of each harmonic, and the half-life in seconds.
_STRINGS = {
    2: ((1, 0.2, 0.05), 0.35),
    3: ((1, 0.5, 0.3, 0.15), 0.15),
    4: ((1, 0.7, 0.6, 0.45, 0.4, 0.3), 0.45),
    5: ((1, 0.8, 0.6, 0.5, 0.3), 0.25),
}
# Noise that changes so many times in each cycle of the pitch, and the half-life.
_DRUMS = {6: (2, 0.03), 7: (6, 0.05), 8: (16, 0.06), 9: (24, 0.4)}


def mix(channels: Sequence[Channel], first: int, last: int, speed: float, volume: float) -> bytes:
    """Frames `first` to `last`-1 since power on. Speed changes a note's length, and not its pitch."""
    moments = np.arange(first, last, dtype=np.float64) * (speed * 1e6 / SAMPLE_RATE)
    total = np.zeros((last - first, 2))
    first_channel_hertz = np.full(last - first, frequency(0))
    for number in reversed(range(len(channels))):  # the noise channel may follow channel 1
        channel = channels[number]
        if channel.tone is None:
            continue
        steps, index, gain = _controls(channel.tone, moments)
        if number == NOISE_CHANNEL:
            wave = _noise(channel, np.array([pitch for pitch, _ in steps])[index], first_channel_hertz)
        else:
            hertz = np.array([frequency(pitch) for pitch, _ in steps])[index] * channel.detuning
            if number == 1:
                first_channel_hertz = hertz
            wave = _voice(channel.voice, _cycles(channel, hertz), (moments - channel.tone.struck) / 1e6)
        position = channel.stereo / 127
        total += np.outer(wave * gain, (min(1, 1 - position), min(1, 1 + position)))
    return np.clip(total * (_FULL_GAIN * volume), -32767, 32767).astype(np.int16).tobytes()


def _controls(tone: Tone, moments: Wave) -> tuple[list[tuple[int, float]], NDArray[np.intp], Wave]:
    """The tone's steps, which of them each frame falls in, and each frame's gain."""
    ticks = (np.maximum(moments - tone.start, 0) / TICK).astype(np.intp)
    steps = tone.steps(int(ticks[0]), int(ticks[-1]) + 1)  # one more, to see the end coming
    index = ticks - ticks[0]
    edge = moments - tone.struck
    if tone.end is not None:
        edge = np.minimum(edge, tone.end - moments)
    return steps, index, np.array([gain for _, gain in steps])[index] * np.clip(edge / _FADE, 0, 1)


def _cycles(channel: Channel, hertz: Wave) -> Wave:
    cycles: Wave = channel.phase + np.cumsum(hertz) / SAMPLE_RATE
    channel.phase = float(cycles[-1])
    return cycles


def _voice(voice: int, cycles: Wave, age: Wave) -> Wave:
    angle = 2 * np.pi * cycles
    wave: Wave
    if voice in _STRINGS:
        strengths, half_life = _STRINGS[voice]
        wave = np.sum([level * np.sin(n * angle) for n, level in enumerate(strengths, 1)], axis=0) / 1.5
    elif voice in _DRUMS:
        rate, half_life = _DRUMS[voice]
        wave = _white(cycles * rate)
    else:
        # The square has its corners rounded, so that it hardly aliases.
        wave = np.sin(angle) if voice else np.tanh(4 * np.sin(angle))
        return wave
    faded: Wave = wave * np.exp2(-np.maximum(age, 0) / half_life)
    return faded


def _noise(channel: Channel, pitches: NDArray[np.int_], first_channel_hertz: Wave) -> Wave:
    """Bits 0 and 1 of the pitch choose the rate, with 3 for channel 1's; bit 2 makes the buzz a hiss."""
    rates = np.where(pitches & 3 == 3, first_channel_hertz, np.take(_NOISE_RATES, pitches & 3, mode="clip"))
    shifts = _cycles(channel, rates)
    buzz = (shifts % _NOISE_PERIOD < 1) - 1 / _NOISE_PERIOD
    return np.where(pitches & 4, _white(shifts) * 0.7, buzz)


def _white(shifts: Wave) -> Wave:
    return np.take(_random_bits(), (shifts % 0x8000).astype(np.intp))


@cache
def _random_bits() -> Wave:
    return np.random.default_rng(0).choice((-1.0, 1.0), 0x8000)
