"""Whole programs: one with a learner's mistakes, and those that are known to run."""

from pathlib import Path

from bbcbasic.tools.checking.checker import check_file

HERE = Path(__file__).parent


def test_every_mistake_in_breakout_is_found_once():
    findings = check_file((HERE / "breakout.bas").read_bytes())
    assert [each.line for each in findings if each.severity == "error"] == [
        58,
        78,
        105,
        120,
        133,
        146,
        159,
        163,
        164,
    ]
