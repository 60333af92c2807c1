"""The programs that show the screen off."""

from pathlib import Path

import numpy as np
import pytest

from bbcbasic import Session

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("name", "mode", "colours"), [("dusk", 20, 16), ("sunflower", 20, 16), ("teletext", 7, 7)]
)
def test_a_program_draws_its_picture_and_ends_at_a_key(name, mode, colours):
    basic = Session()
    basic.load(ROOT / "programs" / f"{name}.bas")
    basic.run(keys="{idle 2}x")
    assert basic["frame%"] == 3
    assert (basic.vdu.mode, len(np.unique(basic.vdu.pixels))) == (mode, colours)


def test_the_minnow_swims_grows_on_smaller_fish_and_is_eaten_by_a_larger():
    basic = Session(seed=2)
    basic.load(ROOT / "programs" / "minnow.bas")
    assert "Eaten!" in basic.run(keys="{+left}{stop}")
    assert basic["x()"][0] == 0
    assert basic["size()"][0] == 30 + 2 * basic["best%"] > 30
    assert basic.vdu.pixels.dtype == np.uint16 and len(np.unique(basic.vdu.pixels)) > 100


def test_the_marble_fills_the_screen_with_sixteen_colours():
    basic = Session(machine="bbc", seed=3)
    basic.load(ROOT / "programs" / "marble.bas")
    basic.run(keys="{idle 2}{stop}")
    assert basic["frame%"] == 3
    assert np.bincount(basic.vdu.pixels.ravel(), minlength=16).min() > 1000
    assert basic.vdu.pixels[-1, -8:].any()
