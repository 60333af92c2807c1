"""What the recordings leave out: paths that are given back, and paths that mean harm."""

import struct
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from riscos_rig import BUFFER, Rig, fails

from bbcbasic.errors import BasicError
from bbcbasic.riscos.screen import draw

PATH, OUT, BLOCK = BUFFER, BUFFER + 0x1000, BUFFER + 0x800
LINE = 2, 0, 0, 8, 25600, 0, 0, 0


def rig_with(**blocks):
    rig = Rig()
    for name, words in blocks.items():
        rig.memory.write(globals()[name], struct.pack(f"<{len(words)}i", *words))
    return rig


def test_an_output_buffer_is_added_to_until_it_is_full():
    rig = rig_with(PATH=LINE, OUT=(0, 50))
    assert rig.sys("Draw_FlattenPath", PATH, 0).r[0] == 32
    assert [rig.sys("Draw_FlattenPath", PATH, OUT).r[0] - OUT for _ in range(2)] == [24, 48]
    with fails("Output path full"):
        rig.sys("Draw_FlattenPath", PATH, OUT)


def test_a_path_is_transformed_in_place_across_a_continuation():
    rig = rig_with(PATH=(2, 1, 2, 1, OUT), OUT=(8, 3, 4, 0), BLOCK=(0x20000, 0, 0, 0x10000, 0, 10))
    rig.sys("Draw_TransformPath", PATH, 0, BLOCK)
    assert [rig.memory.read_word(at) for at in (PATH + 4, PATH + 8, OUT + 4, OUT + 8)] == [2, 12, 6, 14]


def test_a_triangular_cap_makes_an_arrow():
    rig = rig_with(PATH=LINE, BLOCK=(0x0300, 0, 0x0300_0200, 0))
    rig.sys("Draw_ProcessPath", PATH, 0x7000_0000, 0, 0, 1000, BLOCK, 0, OUT - 2**31)
    assert struct.unpack("<4i", rig.memory.read(OUT, 16)) == (0, -2000, 28600, 2000)


@pytest.mark.parametrize(("path", "dashes"), [((1, PATH), 0), (LINE, BLOCK)], ids=["a loop", "tiny dashes"])
def test_an_endless_path_is_refused(path, dashes, monkeypatch):
    monkeypatch.setattr(draw, "MOST_ELEMENTS", 1000)
    with fails("Output path full"):
        rig_with(PATH=path, BLOCK=(0, 1, 1)).sys("Draw_Stroke", PATH, 0, 0, 0, 0, 0, dashes)


words = st.integers(-(2**31), 2**31 - 1) | st.integers(0, 8)


@settings(max_examples=40)
@given(st.lists(words, min_size=14, max_size=14), st.lists(words, min_size=6, max_size=6), words)
def test_any_numbers_draw_or_are_an_error(numbers, matrix, thickness):
    path = 2, *numbers[:2], 6, *numbers[2:8], 8, *numbers[8:10], 5, 0
    rig = rig_with(PATH=path, BLOCK=(numbers[10] & 0x030301, *numbers[11:]), OUT=matrix)
    with suppress(BasicError):
        rig.sys("Draw_Stroke", PATH, 0, OUT, 2**24, thickness, BLOCK)
    assert set(rig.vdu.pixels.flat) <= {0, 7}
