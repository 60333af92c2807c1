"""The channels as a whole: when each note starts, and who hears the result."""

import heapq
from collections.abc import Callable
from typing import TYPE_CHECKING

from bbcbasic.errors import BasicError
from bbcbasic.machine.clock import FRAME, TICK, Clock
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.host import Host
from bbcbasic.machine.keyboard import Keyboard
from bbcbasic.machine.settings import Setting
from bbcbasic.machine.sound.bar import Bar
from bbcbasic.machine.sound.channels import QUEUE_LENGTH, VOICES, Channel
from bbcbasic.machine.sound.notes import CHANNELS, Note, decode_note

if TYPE_CHECKING:
    from bbcbasic.machine.sound.listeners import Listeners
    from bbcbasic.machine.sound.wav import WavFile

LONGEST_SCHEDULE = 10_000
_LONGEST_TAIL = 200 * TICK  # how long a note may go on, after its time, at the end of a run
_RECORDING_LAG = 25 * TICK
_WITH_THE_LAST = -1
_LAST_SLOT = 32
USUAL_TUNING = 0x6AB0


class SoundSystem:
    def __init__(
        self,
        clock: Clock,
        settings: bytearray,
        keyboard: Keyboard,
        host: Callable[[], Host],
        wait_until: Callable[[int], None],
    ) -> None:
        self.channels = [Channel() for _ in range(CHANNELS)]
        self.channels[1].attached = 1
        self.tuning = USUAL_TUNING
        self.bar = Bar(clock)
        self.enabled = True
        self.channel_count = 1
        self.volume = 127
        self._clock = clock
        self._settings = settings
        self._keyboard = keyboard
        self._host = host
        self._wait_until = wait_until
        self._envelopes: dict[int, bytes] = {}
        self._schedule: list[tuple[int, int, Note]] = []  # a heap of place, order given, note
        self._scheduled_so_far = 0
        self._last_place = 0
        self._for_archimedes = False
        self.may_lack_voices = False
        """A module was not loaded, so an unknown voice may be one of its own."""
        self._lacking_voices: set[int | str] = set()
        self._time = 0  # all before this has been played
        self._busy = False
        self._listeners: Listeners | None = None

    # What programs do

    def queue(self, channel: int, amplitude: int, pitch: int, duration: int) -> None:
        """SOUND. As on the BBC Micro, it waits while the channel's queue is full."""
        note = decode_note(channel, amplitude, pitch, duration)
        if not self._wanted():
            return
        self._advance()
        target = self.channels[note.channel]
        # An Archimedes has no queues, so its programs time their own notes and expect to cut the last short.
        if note.flush or note.smooth or (self._for_archimedes and self._time - target.last_given >= TICK):
            target.flush()
        while len(target.queue) >= QUEUE_LENGTH:
            moment = self._next_event()
            if moment is None:  # its first note waits for a chord that can no longer be completed
                target.queue[0] = target.queue[0]._replace(chord=0)
            else:
                self._wait_until(moment)
            if self._keyboard.escape_pending:
                return
            self._advance()
        target.queue.append(note)
        target.last_given = self._time
        self._start_notes()

    def play_now(self, channel: int, amplitude: int, pitch: int, duration: int) -> None:
        self.queue(channel & 0xF | 0x10, amplitude, pitch, duration)

    def schedule(self, beat: int, channel: int, amplitude: int, pitch: int, duration: int) -> None:
        """SOUND with a beat, counted from the bar's start. -1 is with the last such note, and -2 is now."""
        if not self._wanted():
            return
        self._advance()
        if len(self._schedule) >= LONGEST_SCHEDULE:
            raise BasicError(0x20007, "Sound schedule full", hint=f"It holds {LONGEST_SCHEDULE} notes.")
        if beat != _WITH_THE_LAST:
            self._last_place = self.bar.place_of(beat)
        self._scheduled_so_far += 1
        note = decode_note(channel & 0xF, amplitude, pitch, duration)
        heapq.heappush(self._schedule, (self._last_place, self._scheduled_so_far, note))
        self._start_notes()

    def bell(self) -> None:
        settings = self._settings
        volume = settings[Setting.BELL_VOLUME]  # (amplitude - 1) * 8, as a signed byte
        amplitude = (((volume ^ 0x80) - 0x80) >> 3) + 1
        channel, pitch = settings[Setting.BELL_CHANNEL], settings[Setting.BELL_PITCH]
        self.play_now(channel, amplitude, pitch, settings[Setting.BELL_DURATION])

    def define_envelope(self, parameters: bytes) -> None:
        self._advance()
        self._envelopes[(parameters[0] - 1) % 16 + 1] = parameters[1:14]

    def enable(self, on: bool) -> None:
        self.enabled = on
        if not on:
            self.silence()

    def silence(self, channel: int | None = None) -> None:
        """Stop one channel and empty its queue, or all of them and the schedule."""
        self._advance()
        if channel is None:
            self._schedule.clear()
        for each in self.channels if channel is None else [self.channels[channel]]:
            each.silence()

    def clear_schedule(self) -> None:
        self._advance()
        self._schedule.clear()

    def room_in_queue(self, channel: int) -> int:
        """In bytes, at three a note, as ADVAL gives it. Like any look at the clock, this takes time."""
        self._clock.centiseconds()
        self._advance()
        return 3 * (QUEUE_LENGTH - len(self.channels[channel].queue))

    def room_in_schedule(self) -> int:
        self._clock.centiseconds()
        self._advance()
        return LONGEST_SCHEDULE - len(self._schedule)

    def set_channel_count(self, count: int) -> None:
        """VOICES. The count is only noted: every channel always sounds, as BBC Micro programs need."""
        self._for_archimedes = True
        if count:
            self.channel_count = next((n for n in (1, 2, 4) if 0 < count <= n), 8)

    def attach_voice(self, channel: int, voice: int | str) -> None:
        asked = voice
        if isinstance(voice, str):
            names = [name.lower() for name in VOICES]
            voice = names.index(voice.lower()) + 1 if voice.lower() in names else -1
        if len(VOICES) < voice <= _LAST_SLOT or (
            self.may_lack_voices and isinstance(asked, str) and voice < 0
        ):
            if asked not in self._lacking_voices:
                self._lacking_voices.add(asked)
                self._host().notice(f"The voice {asked} is not here, so {VOICES[0]} stands in for it")
            voice = max(voice, 1)
        if not 0 <= voice <= _LAST_SLOT:
            raise OsFault.BAD_SOUND_VOICE(f"The voices are {', '.join(VOICES)}.")
        self._advance()
        self.channel(channel).attached = voice
        self.channel(channel).voice = voice if voice <= len(VOICES) else 1
        self._for_archimedes = True

    def set_stereo(self, channel: int, position: int) -> None:
        """From -127, the left, to 127. Any other position, or a missing channel, changes nothing."""
        self._advance()
        if -127 <= position <= 127 and 1 <= channel < CHANNELS:
            self.channels[channel].stereo = position

    def set_tuning(self, tuning: int) -> None:
        """In 4096ths of an octave. 0 changes nothing."""
        self._advance()
        self.tuning = tuning & 0xFFFF or self.tuning
        for channel in self.channels:
            channel.detuning = pow(2.0, (self.tuning - USUAL_TUNING) / 0x1000)

    def set_tempo(self, tempo: int) -> None:
        self._advance()
        self.bar.set_tempo(tempo)

    def set_volume(self, volume: int) -> None:
        self._advance()
        if 1 <= volume <= 127:
            self.volume = volume

    def channel(self, number: int) -> Channel:
        if not 1 <= number < CHANNELS:
            raise OsFault.BAD_SOUND_CHANNEL()
        return self.channels[number]

    # What the machine and the front ends do

    @property
    def streaming(self) -> bool:
        """The host is playing sound, and needs more every frame."""
        return self._busy and self._host().audible

    def catch_up(self) -> None:
        if self.streaming or (self._listeners and self._clock.now() - self._time > _RECORDING_LAG):
            self._advance()

    def record(self, file: "WavFile") -> None:
        """Write all that is heard as a WAV file, which `close` finishes."""
        self._listen().record(file)

    def wait_for_silence(self) -> None:
        """Let the host play the notes that are left. Escape cuts them short."""
        end = self._clock.now() + _LONGEST_TAIL
        while self.streaming and not self._keyboard.escape_pending and self._time < end:
            if self._next_event() is not None:
                end = self._time + _LONGEST_TAIL
            self._wait_until(self._time + FRAME)
            self._advance()

    def close(self) -> None:
        """Finish the recording, with the notes that were still to come."""
        listeners = self._listeners
        if listeners is None or not listeners.recording:
            return
        try:
            self._advance()
            listeners.live = False
            while listeners.recording and (moment := self._next_event()) is not None:
                self._advance(moment)
            end = self._time + _LONGEST_TAIL
            while listeners.recording and self._busy and self._time < end:
                self._advance(self._time + TICK)
        finally:
            listeners.stop_recording()

    # The passing of time

    def _wanted(self) -> bool:
        return self.enabled and not self._settings[Setting.SOUND_SUPPRESSED]

    def _listen(self) -> "Listeners":
        if self._listeners is None:
            from bbcbasic.machine.sound.listeners import Listeners

            self._listeners = Listeners(self._clock, self._host())
        return self._listeners

    def _advance(self, until: int | None = None) -> None:
        until = self._clock.now() if until is None else until
        self._start_notes()
        while self._time < until:
            event = self._next_event()
            moment = until if event is None else min(event, until)
            if self._listeners or self.streaming:
                gain = pow(2.0, (self.volume - 127) / 16)
                self._listen().hear(self.channels if self._busy else (), self._time, moment, gain)
            self._time = moment
            self._start_notes()

    def _next_event(self) -> int | None:
        moments = [channel.free_at for channel in self.channels]
        if self._schedule:
            moments.append(self.bar.moment_of(self._schedule[0][0]))
        return min((moment for moment in moments if moment > self._time), default=None)

    def _start_notes(self) -> None:
        now = self._time
        while self._schedule and self.bar.moment_of(self._schedule[0][0]) <= now:
            note = heapq.heappop(self._schedule)[2]
            self.channels[note.channel].start(note, now, self._envelopes)
        while starting := self._ready_channels():
            for channel in starting:
                channel.start(channel.queue.popleft(), now, self._envelopes)
        for channel in self.channels:
            if channel.tone and channel.tone.end is not None and channel.tone.end <= now:
                channel.tone = None
        self._busy = bool(self._schedule) or any(c.tone or c.free_at > now for c in self.channels)

    def _ready_channels(self) -> list[Channel]:
        free = [channel for channel in self.channels if channel.queue and channel.free_at <= self._time]
        chord = [channel for channel in free if channel.queue[0].chord]
        if any(channel.queue[0].chord < len(chord) for channel in chord):
            return free
        return [channel for channel in free if channel not in chord]
