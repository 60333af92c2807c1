"""Whole programs: one with a learner's mistakes, and those that are known to run."""

from pathlib import Path

import pytest
from recordings import TESTS, load_cases

from bbcbasic.program.loading.forms import load_program
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.tools.checking.checker import check_file

BUNDLED = sorted((TESTS.parent / "programs").glob("*.bas"))


def test_every_mistake_in_breakout_is_found_once():
    findings = check_file(Path(__file__).with_name("breakout.bas").read_bytes())
    lines = {kind: [each.line for each in findings if each.severity == kind] for kind in ("error", "warning")}
    assert lines == {"error": [58, 78, 105, 120, 133, 146, 159, 163, 164], "warning": [29, 36, 44, 156]}


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.name)
def test_a_bundled_program_has_no_finding(path):
    assert check_file(path.read_bytes()) == []


def test_no_recorded_case_that_raises_no_error_has_one():
    checked, errors = 0, []
    for name, case in load_cases("conformance/*/*.toml").items():
        if "error" in case or "typed" in case:
            continue
        data = (
            case["program"].encode() if "program" in case else (case["folder"] / case["tokens"]).read_bytes()
        )
        if TOKEN["ON"] + TOKEN["ERROR"] not in load_program(data, name).image.replace(b" ", b""):
            checked += 1
            errors += [(name, each) for each in check_file(data) if each.severity == "error"]
    assert checked > 1500
    assert errors == []
