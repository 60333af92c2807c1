"""Open files, beyond what the recorded cases show."""

import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.errors import BasicError
from bbcbasic.keywords.files import FileKeywords
from bbcbasic.machine.filing.discs.disc import Disc, Node
from bbcbasic.machine.filing.files import Files
from bbcbasic.machine.filing.volume import Side
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES


@pytest.fixture
def channels():
    machine = Machine(ARCHIMEDES)
    yield FileKeywords(machine)
    machine.close()


def holding(channels, data):
    Path("f").write_bytes(data)
    return channels.open_in("f")


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (b"a\r\nb\n\rc", ["a", "", "b", "", "c"]),
        (b"a\rb\rc\r", ["a", "b", "c"]),
        (b"x" * 255 + b"\ny", ["x" * 255, "", "y"]),
        (b"x" * 254 + b"\ny", ["x" * 254, "y"]),
        (b"x" * 300, ["x" * 255, "x" * 45]),
    ],
)
def test_get_string_splits_lines(channels, data, lines):
    handle = holding(channels, data)
    assert [channels.get_string(handle) for _ in lines] == lines
    assert channels.ptr(handle) == len(data)


def test_get_string_meets_the_end_once(channels):
    handle = holding(channels, b"a\n")
    assert [channels.get_string(handle), channels.get_string(handle)] == ["a", ""]
    with pytest.raises(BasicError, match="End of file"):
        channels.get_string(handle)


def test_moving_the_pointer_forgives_a_read_past_the_end(channels):
    handle = holding(channels, b"")
    channels.bget(handle)
    channels.set_ptr(handle, 0)
    assert channels.bget(handle) == 254


@pytest.mark.parametrize("data", [b"", b"\x40\0\0", b"\x80\0", b"\x88\0\0\0\0\0"])
def test_a_record_cut_short_is_the_end_of_the_file(channels, data):
    with pytest.raises(BasicError, match="End of file"):
        channels.input_number(holding(channels, data))


@pytest.mark.parametrize("double", [float("nan"), float("inf"), 1e300])
def test_a_double_that_no_real_can_hold(channels, double):
    packed = struct.pack("<d", double)
    with pytest.raises(BasicError, match="Number too big"):
        channels.input_number(holding(channels, b"\x88" + packed[4:] + packed[:4]))


def test_a_file_has_many_readers_or_one_writer(channels):
    first, second = holding(channels, b"kept"), channels.open_in("F")
    assert first != second
    for attempt in (channels.open_out, channels.open_up):
        with pytest.raises(BasicError, match="already open"):
            attempt("f")
    assert Path("f").read_bytes() == b"kept"


def test_a_directory_does_not_open(channels):
    Path("d").mkdir()
    assert channels.open_in("d") == 0
    with pytest.raises(BasicError, match="is a directory"):
        channels.open_out("d")


steps = st.tuples(st.sampled_from(["write", "read", "seek", "resize"]), st.integers(0, 20))


@given(st.booleans(), st.lists(steps))
def test_an_open_file_acts_as_bytes_and_a_pointer(tmp_path_factory, on_disc, script):
    disc = Disc(Node("$", read_children=tuple), [Side((), "", 0)], lambda: None)
    files = Files(tmp_path_factory.mktemp("root"), disc=disc if on_disc else None)
    file = files.handles[files.open_out("f")]
    model, pointer = bytearray(), 0
    for action, n in script:
        if action == "write":
            file.write(bytes([n]) * n)
            model[pointer : pointer + n] = bytes([n]) * n
            pointer += n
        elif action == "read":
            assert file.read(n) == model[pointer : pointer + n]
            pointer = min(pointer + n, len(model))
        elif action == "seek":
            file.seek(n)
            model, pointer = model.ljust(n, b"\0"), n
        else:
            file.resize(n)
            model, pointer = model[:n].ljust(n, b"\0"), min(pointer, n)
        assert (file.pointer, file.extent) == (pointer, len(model))
    files.close_all()
    assert files.load("f").data == model
