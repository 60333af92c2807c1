"""A probe changes nothing that a program does, even one that stops it at each statement and evaluates."""

import pytest
from recordings import load_cases, play

from bbcbasic.debugging.breakpoints import Breakpoints
from bbcbasic.debugging.debugger import Debugger
from bbcbasic.debugging.inspection import Inspector
from bbcbasic.debugging.profiler import Profiler
from bbcbasic.errors import BasicError

CASES = {
    name: case
    for name, case in load_cases("conformance/language/*.toml").items()
    if "output" in case and "STOP" not in case.get("program", "STOP")
}
SAMPLE = list(CASES)[::25]


def stepping(interpreter):
    inspector, stops = Inspector(interpreter), iter(range(40))

    def look(_):
        assert inspector.show('LEN("ab"+"c"),2.5') == "3, 2.5"
        inspector.obey("A%=A%")
        inspector.globals()
        with pytest.raises(BasicError):
            inspector.evaluate("1/0")
        if next(stops, None) is None:
            debugger.go_on()

    debugger = Debugger(interpreter, Breakpoints(), look)
    return debugger


@pytest.mark.parametrize("make_probe", [stepping, Profiler])
@pytest.mark.parametrize("name", SAMPLE)
def test_a_recording_holds_under_a_probe(name, make_probe):
    case = CASES[name]
    outcome = play(case, hot_after=0, make_probe=make_probe)
    assert (outcome.output, outcome.error or "") == (case["output"], case.get("error", "").strip())
