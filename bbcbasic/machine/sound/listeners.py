"""Who hears the sound: the host, and a WAV file."""

from collections.abc import Sequence

from bbcbasic.machine.clock import Clock
from bbcbasic.machine.host import Host
from bbcbasic.machine.sound import SAMPLE_RATE
from bbcbasic.machine.sound.channels import Channel
from bbcbasic.machine.sound.synthesis import mix
from bbcbasic.machine.sound.wav import FRAME_SIZE, WavFile, WavWriter

LONGEST_RECORDING_MINUTES = 30
_BLOCK = SAMPLE_RATE // 4
_STALE = SAMPLE_RATE // 2  # sound that is later than this would only delay all that follows it


class Listeners:
    def __init__(self, clock: Clock, host: Host) -> None:
        self.live = True
        self._clock = clock
        self._host = host
        self._wav: WavWriter | None = None
        self._room = 0

    @property
    def recording(self) -> bool:
        return self._wav is not None

    def record(self, file: WavFile) -> None:
        self._wav = WavWriter(file)
        self._room = LONGEST_RECORDING_MINUTES * 60 * SAMPLE_RATE

    def stop_recording(self) -> None:
        wav, self._wav = self._wav, None
        if wav:
            wav.finish()

    def hear(self, channels: Sequence[Channel], start: int, end: int, volume: float) -> None:
        """Pass on a stretch of machine time in which no note starts. No channels is silence."""
        playing = self.live and self._host.audible and bool(channels)
        fresh = self._frame(self._clock.now()) - _STALE
        first, stop = self._frame(start), self._frame(end)
        while first < stop and (self._wav or playing):
            last = min(first + _BLOCK, stop)
            if any(channel.tone for channel in channels):
                samples = mix(channels, first, last, self._clock.speed, volume)
            else:
                samples = bytes(FRAME_SIZE * (last - first))
            if playing and last > fresh:
                self._host.play(samples)
            self._write(samples)
            first = last

    def _frame(self, moment: int) -> int:
        return int(moment * SAMPLE_RATE / (self._clock.speed * 1e6))

    def _write(self, samples: bytes) -> None:
        if self._wav is None:
            return
        self._wav.write(samples[: FRAME_SIZE * self._room])
        self._room -= len(samples) // FRAME_SIZE
        if self._room <= 0:
            self.stop_recording()
            self._host.notice(f"The sound recording stops at {LONGEST_RECORDING_MINUTES} minutes.")
