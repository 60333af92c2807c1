"""The byte stream: how it is cut up never matters, and nothing in it is an error."""

from itertools import accumulate, pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from vdu_streams import after, every_mode, few, state, streams, tab, vdu23

from vdu import Hooks, Vdu

PARAMETERS = {1: 1, 17: 1, 18: 2, 19: 5, 22: 1, 23: 9, 24: 8, 25: 5, 28: 4, 29: 4, 31: 2}


def decoded(stream):
    """The first byte of each whole command."""
    place = 0
    while place < len(stream):
        code = stream[place]
        place += 1 + PARAMETERS.get(code, 0)
        if place <= len(stream):
            yield code


@every_mode
@few
@given(streams, st.lists(st.integers(0, 12), min_size=1))
def test_a_stream_cut_into_any_pieces_gives_the_same_state(mode, stream, sizes):
    vdu = Vdu(mode)
    for start, stop in pairwise([0, *accumulate(sizes * 40), None]):
        vdu.write(stream[start:stop])
    assert state(vdu) == state(after(mode, stream))


@every_mode
@few
@given(streams)
@example(vdu23(16, 1) + b"x" * 81)
@example(tab(38, 24) + b"#_`" * 20)
def test_runs_of_text_and_whole_commands_act_as_single_bytes_do(mode, stream):
    vdu = Vdu(mode)
    for code in stream:
        vdu.write(bytes([code]))
    assert state(vdu) == state(after(mode, stream))


@every_mode
@few
@given(streams)
def test_the_text_printed_is_the_stream_less_its_commands(mode, stream):
    printed = bytearray()
    Vdu(mode, Hooks(text=printed.extend)).write(stream)
    assert list(printed) == [code for code in decoded(stream) if code == 10 or 32 <= code != 127]


@every_mode
@few
@given(streams)
def test_after_vdu_21_nothing_is_obeyed_until_a_6_that_is_not_a_parameter(mode, stream):
    vdu = after(mode, bytes([21, 17, 6]))
    for code in stream:
        if code != 6 or vdu.awaited:
            vdu.write(bytes([code]))
    vdu.write(bytes(9) + b"\x06A")
    assert state(vdu) == state(after(mode, b"A"))


@given(st.binary(min_size=200, max_size=2000))
def test_random_bytes_leave_a_screen_that_can_be_shown(stream):
    vdu = after(12, stream)
    assert vdu.display.frame(0).shape == vdu.pixels.shape
    assert vdu.pixels.max() < len(vdu.palette)
    assert vdu.display.cells().characters.shape == (vdu.display.mode.rows, vdu.display.mode.columns)


def test_one_command_can_take_its_parameters_from_another():
    vdu = after(9, bytes([31]), bytes([17, 3]))
    assert (vdu.pos, vdu.vpos) == (17, 3)


def test_the_bell_rings_unless_the_drivers_are_disabled():
    rings = []
    vdu = Vdu(hooks=Hooks(bell=lambda: rings.append(vdu.pos)))
    vdu.write(b"a\x07\x15\x07\x06b\x07")
    assert rings == [1, 2]


def test_what_is_not_supported_is_named_once():
    named = []
    vdu = Vdu(hooks=Hooks(unsupported=named.append))
    vdu.write(vdu23(26) * 2 + vdu23(30) + bytes([25, 213, 0, 0, 0, 0]) * 2)
    assert named == ["VDU 23,26 (outline fonts)", "PLOT 208 to 215 (outline fonts)"]


def test_the_first_drawing_and_each_change_of_mode_are_told():
    told = []
    vdu = Vdu(7, Hooks(drawing=lambda: told.append("drawing"), mode=lambda: told.append(vdu.mode)))
    vdu.write(b"text" + bytes([22, 9, 16, 22, 1, 25, 69, 0, 0, 0, 0]))
    assert told == [9, "drawing", 1]


def test_an_abandoned_command_swallows_nothing():
    vdu = after(9, bytes([25, 4]))
    assert vdu.awaited == 4
    vdu.abandon_command()
    vdu.write(b"abc")
    assert (vdu.awaited, vdu.pos) == (0, 3)


def test_paged_mode_stops_before_unseen_text_scrolls_away():
    tops = []
    vdu = Vdu(7, Hooks(page=lambda: tops.append(chr(vdu.display.cells().characters[0, 0]))))
    vdu.write(b"\x0e")
    for letter in (b"abcdefghijklmnopqrstuvwx" * 3).upper():
        vdu.write(bytes([letter, 10, 13]))
    assert tops == ["A", "A"]


def test_only_bytes_are_written_and_only_a_byte_is_a_mode():
    vdu = Vdu()
    vdu.write(bytearray(b"ab"))
    assert vdu.pos == 2
    for wrong in "text", 65:
        with pytest.raises(TypeError):
            vdu.write(wrong)
    with pytest.raises(ValueError, match="not 256"):
        Vdu(256)
