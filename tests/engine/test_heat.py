"""However a program's heat is spread, each statement is optimised only a few times."""

import pytest
from recordings import play

from bbcbasic.compiler.heat import Heat
from bbcbasic.engine import dispatcher

LINES = 60
SHAPES = {
    "rare branches": [f"IF RND({2 + n * n // 20})=1 THEN s%+=1 ELSE s%-=1" for n in range(LINES)],
    "too long for one function": ["s%+=1:s%+=2:s%-=3"] * LINES + ["s%=0"] * 5,
}


@pytest.fixture
def sizes(monkeypatch):
    """Those of the hot functions made."""
    made, record = [], Heat.record

    def note(heat, entry, extent, discard):
        made.append(extent.size)
        record(heat, entry, extent, discard)

    monkeypatch.setattr(Heat, "record", note)
    return made


def run_in_a_loop(body, passes, hot_after):
    lines = [f"s%=0:FOR I%=1 TO {passes}", *body, "NEXT"]
    program = "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))
    assert play({"program": program}, hot_after).error is None


@pytest.mark.parametrize(("shape", "room"), [("rare branches", 700), ("too long for one function", 101)])
def test_optimising_comes_to_an_end(shape, room, sizes, monkeypatch):
    monkeypatch.setattr(dispatcher, "_REGION_SIZE", room)
    run_in_a_loop(SHAPES[shape], passes=2000, hot_after=10)
    assert 0 < len(sizes) < 20


def test_code_that_keeps_being_dropped_is_optimised_only_as_it_pays(sizes):
    body = ["CLEAR:s%=0:FOR j%=1 TO 12", *["s%+=1"] * 20, "NEXT"]
    run_in_a_loop(body, passes=60, hot_after=10)
    assert 0 < len(sizes) < 30
