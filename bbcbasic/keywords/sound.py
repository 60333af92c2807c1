"""The sound statements and functions."""

from bbcbasic.keywords.marks import command, function
from bbcbasic.machine.machine import Machine


class SoundKeywords:
    def __init__(self, machine: Machine) -> None:
        self._sound = machine.sound

    @command("SOUND")
    def sound(self, channel: int, amplitude: int, pitch: int, duration: int, beat: int | None = None) -> None:
        if beat is None:
            self._sound.queue(channel, amplitude, pitch, duration)
        else:
            self._sound.schedule(beat, channel, amplitude, pitch, duration)

    @command("SOUND ON")
    def on(self) -> None:
        self._sound.enable(True)

    @command("SOUND OFF")
    def off(self) -> None:
        self._sound.enable(False)

    @command("ENVELOPE", repeats=14)
    def envelope(self, *parameters: int) -> None:
        self._sound.define_envelope(bytes(value & 0xFF for value in parameters))

    @command("VOICES")
    def voices(self, count: int) -> None:
        self._sound.set_channel_count(count)

    @command("VOICE")
    def voice(self, channel: int, name: str) -> None:
        self._sound.attach_voice(channel, name)

    @command("STEREO")
    def stereo(self, channel: int, position: int) -> None:
        self._sound.set_stereo(channel, position)

    @function("BEAT")
    def beat(self) -> int:
        return self._sound.bar.beat()

    @function("BEATS")
    def beats(self) -> int:
        return self._sound.bar.length

    @command("BEATS")
    def set_beats(self, length: int) -> None:
        self._sound.bar.set_length(length)

    @function("TEMPO")
    def tempo(self) -> int:
        return self._sound.bar.tempo

    @command("TEMPO")
    def set_tempo(self, tempo: int) -> None:
        self._sound.set_tempo(tempo)
