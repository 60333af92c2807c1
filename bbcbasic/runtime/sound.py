"""The sound statements and functions."""

from bbcbasic.machine.machine import Machine


class SoundStatements:
    def __init__(self, machine: Machine) -> None:
        self._sound = machine.sound

    def sound(self, channel: int, amplitude: int, pitch: int, duration: int, beat: int | None = None) -> None:
        if beat is None:
            self._sound.queue(channel, amplitude, pitch, duration)
        else:
            self._sound.schedule(beat, channel, amplitude, pitch, duration)

    def on(self) -> None:
        self._sound.enable(True)

    def off(self) -> None:
        self._sound.enable(False)

    def envelope(self, *parameters: int) -> None:
        """ENVELOPE, with its fourteen parameters."""
        self._sound.define_envelope(bytes(value & 0xFF for value in parameters))

    def voices(self, count: int) -> None:
        self._sound.set_channel_count(count)

    def voice(self, channel: int, name: str) -> None:
        self._sound.attach_voice(channel, name)

    def stereo(self, channel: int, position: int) -> None:
        self._sound.set_stereo(channel, position)

    def beat(self) -> int:
        return self._sound.bar.beat()

    def beats(self) -> int:
        return self._sound.bar.length

    def set_beats(self, length: int) -> None:
        self._sound.bar.set_length(length)

    def tempo(self) -> int:
        return self._sound.bar.tempo

    def set_tempo(self, tempo: int) -> None:
        self._sound.set_tempo(tempo)
