"""PNGs as sprites and as screens."""

import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from riscos_rig import Rig, fails

from bbcbasic import BasicError, Session

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 250, 200), (255, 255, 255, 20)
SCENE = "FOR i%=1 TO 40:GCOL i%*6,255-i%*6,i%*37:CIRCLE FILL i%*30,i%*20,90:NEXT"


def ship():
    return Image.fromarray(np.array([[RED, CLEAR, BLUE], [CLEAR, RED, RED]], np.uint8))


@pytest.mark.parametrize("mode", ["9", "2", "27", '"X64 Y64 C32K"', '"X64 Y64 C16M"'])
def test_a_png_becomes_a_masked_sprite_in_the_modes_colours(mode):
    ship().save("Ship.png")
    basic = Session()
    basic.execute(f'MODE {mode}:GCOL 128,0,255,0:CLG:OSCLI "SLoad Ship.png":OSCLI "SChoose ship"')
    basic.execute("GCOL 8,0:PLOT 237,0,0")
    assert (basic.vdu.rgb[-2:, :3] > 240).argmax(axis=2).tolist() == [[0, 1, 2], [1, 0, 0]]


def test_pngs_merge_and_are_saved_as_a_sprite_file():
    for name in "one.png", "two.png":
        ship().convert("P").save(name)
    rig = Rig()
    assert (
        rig.star("SMerge one.png", "SMerge two/png", "SSave both", "SNew", "SLoad both", "SList")
        == "one\ntwo\n"
    )


@pytest.mark.parametrize("name", ["shot.png", "shot"])
@pytest.mark.parametrize(
    "mode",
    ["0", "9:COLOUR 1,10,20,30", "13", "13:COLOUR 1,64,0,0", "49", '"X200 Y100 G256"', '"X320 Y256 C16M"'],
)
def test_a_saved_screen_loads_as_it_was_from_any_mode(mode, name):
    saved, loaded = Session(), Session()
    saved.execute(f'MODE {mode}:{SCENE}:OSCLI "ScreenSave {name}"')
    loaded.execute(f'MODE 1:OSCLI "ScreenLoad {name}"')
    assert np.array_equal(loaded.vdu.pixels, saved.vdu.pixels)
    assert loaded.vdu.palette == saved.vdu.palette


def test_part_of_a_screen_loads_at_the_bottom_left_of_its_mode():
    basic = Session()
    basic.execute(
        'MODE 9:VDU 24,320;400;636;596;:GCOL 131:CLG:OSCLI "ScreenSave part":MODE 0:*ScreenLoad part'
    )
    assert (basic.vdu.mode, np.count_nonzero(basic.vdu.pixels), basic.vdu.pixels[-50, 79]) == (9, 80 * 50, 3)


def test_a_tiny_picture_gets_the_smallest_screen():
    ship().save("ship.png")
    rig = Rig()
    rig.star("ScreenLoad ship.png")
    assert (rig.vdu.pixels.shape, rig.vdu.rgb[-1, 1].tolist()) == ((32, 32), [255, 0, 0])


@pytest.mark.parametrize("command", ["SLoad", "ScreenLoad"])
def test_a_png_that_is_too_large_is_refused_and_changes_nothing(command):
    Image.new("RGB", (1000, 1000)).save("large.png")
    rig = Rig()
    rig.star("SGet kept")
    with fails("Not enough memory in sprite area"):
        rig.star(f"{command} large.png")
    assert (rig.star("SList"), rig.vdu.mode) == ("kept\n", 12)


@settings(max_examples=100)
@given(st.sampled_from(["RGBA", "P", "L", "1"]), st.integers(8, 99), st.binary(max_size=3), st.booleans())
def test_a_damaged_png_loads_or_is_a_bad_file(kind, place, damage, is_cut):
    ship().convert(kind).save(file := io.BytesIO(), "PNG")
    data = file.getvalue()
    Path("bad.png").write_bytes(data[:place] + damage + data[place + len(damage) :] * (not is_cut))
    for command in "SLoad", "ScreenLoad":
        try:
            Rig().star(f"{command} bad.png")
        except BasicError as error:
            assert error.message == "Bad sprite file"
