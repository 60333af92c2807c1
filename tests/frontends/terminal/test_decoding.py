import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.frontends.terminal.decoding import Decoder, Key, Motion, Paste, Pointer, Report
from bbcbasic.frontends.terminal.keys import TerminalKeys
from bbcbasic.machine import reading
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES


def sequence(name, text="", **details):
    return Key(name, text, is_sequence=True, **details)


EXAMPLES = [
    ("A", Key("a", "A")),
    ("é", Key("", "é")),
    ("\x0c", Key("", "\x0c")),
    ("\x7f", Key("backspace")),
    ("\x1b[A", sequence("up")),
    ("\x1bOD", Key("left")),
    ("\x1bOt", Key("4", "4")),
    ("\x1b[1;5C", sequence("right", ctrl=True)),
    ("\x1b[3~", sequence("delete")),
    ("\x1b[15;2~", sequence("f5", shift=True)),
    ("\x1b[[A", Key("f1")),
    ("\x1b[97u", sequence("a", "a")),
    ("\x1b[51:163;2;163u", sequence("3", "£", shift=True)),
    ("\x1b[97;1:3u", sequence("a", "a", motion=Motion.RELEASE)),
    ("\x1b[1;1:2D", sequence("left", motion=Motion.REPEAT)),
    ("\x1b[57441;2u", sequence("leftshift", shift=True)),
    ("\x1b[57417u", sequence("keypad4", "4")),
    ("\x1b[?0u", Report.KITTY_OFFERED),
    ("\x1b[O", Report.FOCUS_LOST),
    ("\x1b[<2;10;5M", Pointer(9, 4, 2, True)),
    ("\x1b[<35;1;1M", Pointer(0, 0, None, True)),
    ("\x1b[200~10 REM \x1b[A\r\x1b[201~", Paste("10 REM \x1b[A\r")),
]


@pytest.mark.parametrize(("sent", "event"), EXAMPLES)
def test_decoding(sent, event):
    assert Decoder().feed(sent) == [event]


@given(st.lists(st.sampled_from(EXAMPLES), max_size=8), st.integers(1, 9))
def test_input_may_be_cut_anywhere(examples, size):
    sent, decoder = "".join(text for text, _ in examples), Decoder()
    events = [
        event for start in range(0, len(sent), size) for event in decoder.feed(sent[start : start + size])
    ]
    assert events == [event for _, event in examples]


@given(st.text("\x1b[O;:<?0129uM~P|\\é", max_size=20))
def test_rubbish_never_jams_the_keyboard(rubbish):
    decoder = Decoder()
    decoder.feed(rubbish + "\x1b[201~")
    decoder.settle()
    assert decoder.feed("x") == [Key("x", "x")]


def test_escape_alone_waits_to_be_settled():
    decoder = Decoder()
    assert decoder.feed("\x1b") == []
    assert decoder.settle() == [Key("escape")]
    assert decoder.feed("\x1b\x1b") + decoder.settle() == [Key("escape")] * 2


@pytest.mark.parametrize("key", ["x", "L", "é", "\r", "\x7f", "[", "O", "P", "\x1b[D"])
def test_alt_with_a_key_is_not_escape(key):
    decoder = Decoder()
    assert decoder.feed("\x1b" + key) + decoder.settle() == Decoder().feed(key)


@pytest.mark.parametrize("reply", ["\x1b[12;40R", "\x1b[?62;4c", "\x1bP>|tmux 3.4\x1b\\", "\x1b[I"])
def test_late_replies_are_not_typing(reply):
    assert Decoder().feed(reply) == []


def test_a_key_is_held_for_a_moment_after_its_last_byte():
    machine = Machine(ARCHIMEDES)
    keys = TerminalKeys(machine.keyboard)
    keys.take(Key("z", "z"), 1.0)
    keys.release_stale(1.14)
    assert reading.inkey(machine, -98) == -1
    keys.release_stale(1.16)
    assert reading.inkey(machine, -98) == 0


def keys_read_in_three_seconds_of_holding(*, by_a_game):
    machine = Machine(ARCHIMEDES)
    keys = TerminalKeys(machine.keyboard)
    keys.program_polls = by_a_game
    found = 0
    for n in range(90):
        keys.take(Key("4", "4"), 1 + n / 30)
        found += reading.inkey(machine, 0) == ord("4")
    return found


def test_a_game_gets_a_held_key_no_faster_than_the_machine_repeats():
    assert 25 < keys_read_in_three_seconds_of_holding(by_a_game=True) <= 3 / 0.08


def test_typing_loses_nothing_however_it_repeats():
    assert keys_read_in_three_seconds_of_holding(by_a_game=False) == 90
