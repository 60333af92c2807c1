"""The manual's examples and mode table."""

import doctest
import re
from pathlib import Path

import pytest

import vdu
from vdu import MODES, Vdu

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "vdu.md").read_text("utf-8")


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL), ids=["sun", "rgb"])
def test_an_example_runs_as_written(example):
    assert "assert" in example
    exec(example, {})


def test_the_package_docstring_runs_as_written():
    assert doctest.testmod(vdu) == (0, 3)


def test_the_table_of_modes_is_true():
    listed = set()
    for row in re.findall(r"^\| \d+\u00d7.*", MANUAL, re.MULTILINE):
        sizes, numbers = row.split("|")[1:4], row.split("|")[4:8]
        width, height, columns, rows, across, up = map(int, re.findall(r"\d+", "".join(sizes)))
        for colours, number in zip((2, 4, 16, 256), numbers, strict=True):
            if number.strip():
                mode = Vdu(int(number)).display.mode
                listed.add(mode.number)
                assert (mode.width, mode.height, mode.columns, mode.rows) == (width, height, columns, rows)
                assert (2**mode.x_shift, 2**mode.y_shift) == (across, up)
                assert mode.format.highest_colour == min(colours, 64) - 1
    assert listed == MODES.keys()
