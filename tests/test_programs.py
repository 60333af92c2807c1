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
