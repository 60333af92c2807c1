"""The browser gives what the real machine gave."""

import numpy as np
import pytest
from PIL import Image
from recordings import load_cases

GAMES = load_cases("rheolism/games.toml")
PRINTING = {
    name: case
    for name, case in load_cases("conformance/**/*.toml").items()
    if "program" in case and case.get("output")
}
SAMPLE = list(PRINTING)[:: len(PRINTING) // 40]


def play(visit, case):
    program = case["program"] if "program" in case else (case["folder"] / case["tokens"]).read_bytes()
    options = {"machine": "archimedes", "seed": 1, "keys": ""}
    visit.run(
        program,
        "--headless",
        "--quit",
        *(f"--{name}={case.get(name, usual)}" for name, usual in options.items()),
    )
    visit.until_state("stopped")


def test_a_game_of_rheolism_ends_on_the_recorded_pixels(visit):
    case = GAMES["rheolism/games/rheolism ten lines then game over"]
    play(visit, case)
    with Image.open(case["folder"] / case["screen"]) as recorded:
        np.testing.assert_array_equal(visit.pixels(*recorded.size), recorded.convert("RGB"))


@pytest.mark.parametrize("name", SAMPLE)
def test_case_is_as_recorded(visit, name):
    case = PRINTING[name]
    play(visit, case)
    assert visit.text == case["output"]
    assert [error["rows"][0] for error in visit.errors] == (
        [case["error"].strip()] if "error" in case else []
    )
