"""GCOL r,g,b, whose patterns stand for colours that the palette lacks."""

import numpy as np
import pytest

from bbcbasic import Session
from vdu import MODES


def filled(mode, colour):
    basic = Session()
    basic.execute(f"MODE {mode}:GCOL {colour}:RECTANGLE FILL 0,0,3000,3000")
    return basic.vdu


@pytest.mark.parametrize("colour", [(200, 100, 50), (25, 25, 25), (90, 140, 230)])
def test_a_pattern_averages_nearer_than_any_one_colour(colour):
    vdu = filled(13, ",".join(map(str, colour)))
    palette = np.array(vdu.palette)
    error = np.abs(palette[vdu.pixels].mean((0, 1)) - colour).sum()
    assert error < np.abs(palette - colour).sum(1).min()


def test_a_colour_of_the_palette_is_solid():
    assert (filled(12, "255,255,0").pixels == 3).all()


def test_two_tones_share_out_the_pixels_by_brightness():
    shares = [filled(0, f"{grey},{grey},{grey}").pixels.mean() for grey in (0, 64, 128, 255)]
    assert shares == [0, 0.25, 0.5, 1]


@pytest.mark.parametrize("mode", [1, 2, 9])
def test_half_red_is_a_chequerboard(mode):
    corner = filled(mode, "128,0,0").pixels[:2, :2]
    assert corner[0, 0] == corner[1, 1] != corner[0, 1] == corner[1, 0]


def test_128_in_the_action_sets_the_background():
    basic = Session()
    basic.execute("GCOL 128,0,255,0:CLG")
    assert (basic.vdu.pixels == 2).all()


@pytest.mark.parametrize("mode", [number for number, mode in MODES.items() if mode.text_only])
def test_a_text_mode_draws_nothing(mode):
    assert (filled(mode, "128,64,0").pixels == filled(mode, "0,0,0").pixels).all()
