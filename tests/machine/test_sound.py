import io
import wave

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from riscos_rig import Rig, fails

from bbcbasic.keywords.sound import SoundKeywords
from bbcbasic.machine.clock import TICK
from bbcbasic.machine.sound import SAMPLE_RATE, listeners


class Studio(SoundKeywords):
    def __init__(self, **options):
        self.rig = Rig(**options)
        super().__init__(self.rig)
        self._file = io.BytesIO()
        self.rig.sound.record(self._file)

    def finish(self):
        self.rig.close()
        with wave.open(io.BytesIO(self._file.getvalue())) as recording:
            assert recording.getframerate() == SAMPLE_RATE
            self.frames = np.frombuffer(recording.readframes(2**30), np.int16).reshape(-1, 2)
        return self

    @property
    def seconds(self):
        return len(self.frames) / SAMPLE_RATE

    def between(self, start, end):
        return self.frames[int(start * SAMPLE_RATE) : int(end * SAMPLE_RATE), 0].astype(float)

    def spectrum(self, start, end):
        """Indexed by hertz."""
        return abs(np.fft.rfft(self.between(start, end), SAMPLE_RATE))

    def hertz(self, start, end):
        return pytest.approx(self.spectrum(start, end).argmax(), abs=1.5)

    def loudness(self, start, end):
        return abs(self.between(start, end)).max()


@pytest.mark.parametrize(("pitch", "hertz"), [(89, 440), (53, 262), (137, 880), (0x4000, 262), (0x5C00, 880)])
def test_pitch_and_length(pitch, hertz):
    studio = Studio()
    studio.sound(1, -15, pitch, 10)
    assert studio.finish().hertz(0, 0.5) == hertz
    assert studio.seconds == 0.5


def test_notes_queue_on_a_channel_and_channels_play_together():
    studio = Studio()
    studio.sound(1, -15, 89, 10)
    studio.sound(1, 0, 0, 5)
    studio.sound(1, -15, 137, 10)
    studio.sound(2, -10, 53, 10)
    studio.finish()
    assert (studio.hertz(0, 0.5), studio.loudness(0.5, 0.75), studio.hertz(0.75, 1.25)) == (440, 0, 880)
    spectrum = studio.spectrum(0, 0.5)
    assert 20 * np.log10(spectrum[262] / spectrum[440]) == pytest.approx(-10, abs=1)


def test_a_full_queue_makes_the_program_wait_even_in_silence():
    rig = Rig()
    for _ in range(6):
        rig.sound.queue(1, -15, 53, 20)
    assert (rig.clock.now(), rig.adval(-6), rig.adval(-7)) == (0, 0, 15)
    for _ in range(4):
        rig.sound.queue(1, -15, 53, 20)
    assert rig.clock.now() == 400 * TICK


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda studio: studio.sound(0x11, 0, 0, 0),
        lambda studio: studio.off(),
        lambda studio: studio.rig.oscli("FX 21,5"),
        lambda studio: studio.rig.oscli("FX 15"),
        lambda studio: studio.rig.star("FX 125", "FX 126"),
        lambda studio: (studio.voices(1), studio.sound(1, 0, 0, 0)),
    ],
)
def test_ways_to_cut_a_note_short(interrupt):
    studio = Studio()
    studio.sound(1, -15, 89, 100)
    studio.sound(1, -15, 89, 100)
    studio.rig.inkey(25)
    interrupt(studio)
    assert studio.finish().seconds == pytest.approx(0.25, abs=0.02)


def test_an_endless_note_lasts_until_the_next():
    studio = Studio()
    studio.sound(1, -15, 89, -1)
    studio.rig.inkey(1500)
    studio.sound(1, -15, 137, 10)
    assert (studio.finish().hertz(14, 15), studio.hertz(15, 15.5), studio.seconds) == (440, 880, 15.5)


def test_a_chord_waits_for_all_its_notes():
    studio = Studio()
    studio.sound(1, 0, 0, 10)
    studio.sound(0x101, -5, 53, 10)
    studio.sound(0x102, -15, 89, 10)
    assert (studio.finish().loudness(0, 0.5), studio.hertz(0.5, 1)) == (0, 440)


def test_a_chord_that_is_never_completed_does_not_hang():
    rig = Rig()
    for _ in range(8):
        rig.sound.queue(0x101, -15, 53, 1)
    assert rig.clock.now() == 10 * TICK


def test_an_envelope_shapes_loudness_and_dies_away_after_the_note():
    studio = Studio()
    studio.envelope(1, 1, 0, 0, 0, 0, 0, 0, 3, -1, 0, -2, 126, 102)
    studio.sound(1, 1, 89, 20)
    studio.finish()
    peak = studio.loudness(0.4, 0.45)
    assert studio.loudness(0, 0.1) < peak / 10
    assert studio.loudness(0.8, 1) == pytest.approx(peak / 2, rel=0.05)
    assert studio.seconds == pytest.approx(1.5, abs=0.03)


@pytest.mark.parametrize(("step", "third"), [(50, 880), (50 + 128, 440)])
def test_an_envelope_bends_pitch_and_may_repeat(step, third):
    studio = Studio()
    studio.envelope(2, step, 48, -48, 0, 1, 1, 0, 126, 0, 0, -126, 126, 126)
    studio.sound(1, 2, 89, 30)
    assert [studio.finish().hertz(0, 0.5), studio.hertz(0.5, 1), studio.hertz(1, 1.5)] == [880, 440, third]


def test_channel_0_hisses_or_buzzes():
    studio = Studio()
    studio.sound(0, -15, 4, 20)
    studio.sound(0, -15, 0, 20)
    hiss = studio.finish().spectrum(0, 1)[:3000]
    assert hiss.max() < 6 * hiss.mean()
    assert studio.hertz(1, 2) == 7812.5 / 15


def test_the_bell_never_waits():
    studio = Studio()
    studio.rig.write(b"\7" * 20)
    assert (studio.rig.clock.now(), studio.finish().seconds, studio.hertz(0, 0.3)) == (0, 0.3, 516)


def test_stereo():
    studio = Studio()
    studio.stereo(1, -127)
    studio.sound(1, -15, 89, 2)
    left, right = abs(studio.finish().frames).max(axis=0)
    assert (left > 5000, right) == (True, 0)


def test_a_plucked_voice_keeps_its_pitch_and_fades():
    studio = Studio()
    studio.voice(1, "StringLib-Pluck")
    studio.sound(1, 0x17F, 89, 20)
    assert studio.finish().hertz(0, 1) == 440
    assert studio.loudness(0.6, 1) < studio.loudness(0, 0.1) / 10
    with fails("Sound voice must be in the range 0-32"):
        studio.voice(1, "Kazoo")
    with fails("Channel number must be in the range 1-8"):
        studio.voice(9, "StringLib-Pluck")


def test_tuning_moves_the_pitch():
    studio = Studio()
    studio.rig.oscli("Tuning -4096")
    studio.sound(1, -15, 89, 10)
    assert studio.finish().hertz(0, 0.5) == 220


def test_beats_count_round_the_bar_and_schedule_notes():
    studio = Studio()
    studio.set_tempo(0x800)
    studio.set_beats(50)
    studio.rig.inkey(120)
    assert (studio.beat(), studio.beats(), studio.tempo()) == (10, 50, 0x800)
    studio.sound(1, -15, 89, 10, 50)
    assert (studio.finish().loudness(0, 2), studio.hertz(2, 2.5), studio.seconds) == (0, 440, 2.5)


def test_the_schedule_has_a_limit():
    rig = Rig()
    with fails("Sound schedule full"):
        for _ in range(10_001):
            rig.sound.schedule(100, 1, -15, 53, 1)


def test_speed_changes_length_and_not_pitch():
    studio = Studio(speed=2)
    studio.sound(1, -15, 89, 20)
    assert (studio.finish().seconds, studio.hertz(0, 0.5)) == (0.5, 440)


def test_the_host_hears_what_is_recorded_and_then_is_left_in_peace():
    studio, heard = Studio(), []
    studio.rig.host.audible = True
    studio.rig.host.play = heard.append
    studio.sound(1, -15, 89, 10)
    studio.rig.sound.wait_for_silence()
    assert not studio.rig.sound.streaming
    assert b"".join(heard) == studio.finish().frames[: SAMPLE_RATE // 2].tobytes()


def test_a_recording_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(listeners, "LONGEST_RECORDING_MINUTES", 1)
    studio = Studio()
    studio.rig.inkey(30_000)
    assert studio.finish().seconds == 60
    assert studio.rig.host.notices == ["The sound recording stops at 1 minutes."]


WORD = st.integers(-300, 600) | st.integers(-(2**31), 2**31 - 1)


@settings(max_examples=25, deadline=None)
@given(st.binary(min_size=13, max_size=13), st.lists(st.tuples(WORD, st.just(1) | WORD, WORD), max_size=8))
def test_any_notes_and_envelope_make_a_recording_that_ends(envelope, notes):
    studio = Studio()
    studio.envelope(1, *envelope)
    for note in notes:
        studio.sound(*note, 1)
        studio.rig.inkey(3)
    assert studio.finish().seconds < 3
