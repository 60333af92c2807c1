"""Every recorded program still does what the real machine did, once crunched and once expanded."""

import re

import numpy as np
import pytest
from PIL import Image
from recordings import load_cases
from tool_rig import FORMS, lines_of, play_file, without_line_number

from bbcbasic.program.tokens.image import join_lines

PROGRAMS = {name: case for name, case in load_cases("conformance/**/*.toml").items() if "program" in case}
GAMES = load_cases("rheolism/games.toml")
ROW_HEIGHT = 8


def assert_as_recorded(outcome, case, *, but_for_numbers=False):
    assert without_line_number(outcome.error) == without_line_number(case.get("error"))
    if "output" in case:
        numbers = r" *\d+" if but_for_numbers else "^$"
        assert re.sub(numbers, "", outcome.output) == re.sub(numbers, "", case["output"])
    if "vdu" in case:
        assert outcome.vdu == bytes.fromhex(case["vdu"])
    if "screen" in case:
        with Image.open(case["folder"] / case["screen"]) as recorded:
            vdu = outcome.interpreter.machine.vdu
            differing = np.nonzero(np.array(recorded) != (vdu.rgb if recorded.mode == "RGB" else vdu.pixels))[
                0
            ]
        assert set(differing // ROW_HEIGHT) <= set(case.get("ignore_rows", []))


@pytest.mark.parametrize("form", ["crunched", "expanded as text"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_conformance_program_keeps_its_meaning(name, form):
    case = PROGRAMS[name]
    if form.startswith("expanded") and "when Escape is noticed" in name:
        pytest.skip("Escape is noticed at each line, and expanding makes more lines")
    data = FORMS[form](lines_of(case["program"]))
    # Expanding moves statements to new lines, and a program may print the number of one that failed.
    prints_erl = form.startswith("expanded") and "ERL" in case["program"]
    assert_as_recorded(play_file(data, case), case, but_for_numbers=prints_erl)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_of_rheolism_goes_the_same_way_when_expanded(name):
    case = GAMES[name]
    expanded = FORMS["expanded as text"](lines_of((case["folder"] / case["tokens"]).read_bytes()))
    assert expanded.count(b"\n") == 30
    assert_as_recorded(play_file(expanded, case), case)


def test_rheolism_expanded_and_crunched_again_is_rheolism():
    case = next(iter(GAMES.values()))
    lines = lines_of((case["folder"] / case["tokens"]).read_bytes())
    assert FORMS["crunched"](lines_of(FORMS["expanded as text"](lines))) == join_lines(lines)
