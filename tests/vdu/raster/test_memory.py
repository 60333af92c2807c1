"""Screen memory and its banks, as programs that poke the screen see them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from vdu_streams import DISC, after, few, shape, speckled, tab, text_window

from vdu import ADDRESS_SPACE, BUFFER_SIZE, MEMORY_SIZE, Hooks, Vdu

PLAIN, DOUBLED = [0, 1, 9, 13], [2, 4, 5, 10]
data = st.binary(min_size=1, max_size=80)


@pytest.mark.parametrize("mode", PLAIN)
@few
@given(st.integers(0, MEMORY_SIZE) | st.sampled_from([40950, 81900, MEMORY_SIZE - 9]), data)
def test_bytes_read_back_as_written_and_in_both_mappings(mode, address, data):
    screen = Vdu(mode).memory
    screen.write(address, data)
    assert screen.read(address, len(data)) == screen.read(address + MEMORY_SIZE, len(data)) == data


@pytest.mark.parametrize("mode", PLAIN + DOUBLED)
@few
@given(st.integers(0, 20000), st.integers(1, 80))
def test_the_leftmost_pixel_is_in_the_low_bits(mode, address, length):
    vdu = speckled(mode)
    bits, copies = vdu.display.mode.format.bits, 2 if mode in (2, 4, 5, 10) else 1
    stream = vdu.pixels.ravel().repeat(copies)[:, None] >> np.arange(bits) & 1
    expected = np.packbits(stream.ravel(), bitorder="little")[address : address + length]
    assert vdu.memory.read(address, length) == expected.tobytes()


@pytest.mark.parametrize("mode", DOUBLED)
@few
@given(st.integers(0, 20000), st.integers(1, 80))
def test_copying_bytes_copies_pixels(mode, address, length):
    source, copy = speckled(mode), Vdu(mode)
    copy.memory.write(0, source.memory.read(0, address))
    for place in range(address, address + length):
        copy.memory.write(place, source.memory.read(place, 1))
    copy.memory.write(address + length, source.memory.read(address + length, 90000))
    assert np.array_equal(copy.pixels, source.pixels)


def test_the_first_copy_of_a_wide_pixel_counts():
    for mode, expected in (2, [1, 3, 5]), (10, [0x21, 0x65, 0]):
        vdu = Vdu(mode)
        vdu.memory.write(0, b"\x21\x43\x65")
        assert vdu.pixels[0, :3].tolist() == expected


def test_another_bank_keeps_its_bytes_through_a_change_of_mode():
    vdu = Vdu(9)
    vdu.memory.write(40960, b"\x21")
    vdu.write(bytes([22, 1]))
    vdu.memory.show(3)
    assert vdu.pixels[0, :5].tolist() == [1, 0, 2, 0, 0]


def test_a_bank_beyond_the_memory_is_refused():
    screen = Vdu(13).memory
    for number in 25, 26:
        screen.draw_on(number)
        screen.show(number)
    assert screen.drawn_number == screen.shown_number == 25


def test_scrolling_the_whole_screen_moves_every_bank_and_clearing_it_moves_back():
    vdu = Vdu(9)
    vdu.memory.write(40960 + 8 * 160, b"\x03")
    vdu.write(tab(0, 31) + b"\n")
    vdu.memory.show(2)
    assert (vdu.memory.drawn_address, vdu.pixels[0, 0]) == (8 * 160, 3)
    vdu.write(b"\x0c")
    assert vdu.memory.drawn_address == 0


def test_a_text_window_scrolls_in_place_even_if_it_is_the_whole_screen():
    assert after(9, text_window(0, 31, 39, 0), b"\x0b").memory.drawn_address == 0
    assert after(9, b"\x0b").memory.drawn_address == MEMORY_SIZE - 8 * 160


def test_the_display_and_the_drivers_can_start_anywhere():
    disc = shape(DISC, [(640, 512), (900, 512)])
    vdu = Vdu(13)
    vdu.memory.draw_from(10 * 320)
    vdu.write(disc)
    assert np.array_equal(vdu.pixels, np.roll(after(13, disc).pixels, 10, axis=0))
    vdu.memory.show_from(10 * 320)
    assert np.array_equal(vdu.pixels, after(13, disc).pixels)


def lender(mode):
    buffer, recalls = np.zeros(BUFFER_SIZE, np.uint8), []
    return Vdu(mode, Hooks(recall=lambda: recalls.append(True)), buffer.data), buffer, recalls


@pytest.mark.parametrize("mode", PLAIN)
@pytest.mark.parametrize("scrolls", [b"", b"\x0b", b"\n" * 40], ids=["unscrolled", "back", "forward"])
@few
@given(st.integers(0, ADDRESS_SPACE - 1) | st.sampled_from([MEMORY_SIZE - 1, ADDRESS_SPACE - 1]), st.data())
def test_a_loan_is_the_same_bytes_as_are_read_and_written(mode, scrolls, address, data):
    vdu, buffer, _ = lender(mode)
    vdu.write(scrolls)
    first, length, offset, bits = vdu.memory.lend(address)
    assert 0 <= first <= address < first + length <= ADDRESS_SPACE
    shifts = np.arange(0, 8, bits)
    for place in 0, address - first, length - 1:
        written, stored = data.draw(st.binary(min_size=2, max_size=2))
        pixels = buffer[offset + place * len(shifts) :][: len(shifts)]
        vdu.memory.write(first + place, bytes([written]))
        assert (pixels << shifts).sum() == written
        pixels[:] = stored >> shifts & 2**bits - 1
        assert vdu.memory.read(first + place, 1) == bytes([stored])


@pytest.mark.parametrize("mode", [7, *DOUBLED])
def test_what_is_not_linear_is_not_lent(mode):
    vdu = Vdu(mode)
    assert vdu.memory.lend(0) is None
    assert vdu.revision == vdu.revision


@pytest.mark.parametrize(
    ("change", "is_recalled"),
    [
        (lambda vdu: vdu.write(bytes([22, 13])), True),
        (lambda vdu: vdu.write(b"\x0b"), True),
        (lambda vdu: vdu.write(b"\x0c"), True),
        (lambda vdu: vdu.memory.draw_from(320), True),
        (lambda vdu: vdu.write(text_window(0, 9, 9, 0) + b"\x0b\x0c"), False),
        (lambda vdu: (vdu.memory.draw_on(2), vdu.memory.show(3), vdu.memory.show_from(8)), False),
    ],
    ids=["mode", "scroll", "clear", "start", "window", "banks"],
)
def test_loans_are_recalled_when_addresses_move_and_until_then_the_picture_may_change(change, is_recalled):
    vdu, _, recalls = lender(13)
    vdu.write(b"\x0b")
    loan = vdu.memory.lend(5000)
    assert not recalls
    change(vdu)
    assert len(recalls) == is_recalled == (vdu.revision == vdu.revision)
    assert is_recalled or vdu.memory.lend(5000) == loan


def test_a_store_to_a_loan_shows():
    vdu, buffer, _ = lender(13)
    buffer[vdu.memory.lend(0).offset + 321] = 255
    assert np.argwhere(vdu.display.frame(0, cursor=False)).tolist() == [[1, 1]]


@pytest.mark.parametrize(
    "buffer", [memoryview(bytearray(99)), memoryview(bytes(BUFFER_SIZE))], ids=["small", "fixed"]
)
def test_a_buffer_must_be_whole_and_writable(buffer):
    with pytest.raises(ValueError, match="writable bytes"):
        Vdu(buffer=buffer)
