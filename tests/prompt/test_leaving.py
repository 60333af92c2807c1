"""An unsaved program outlasts every way of leaving, and reports reach standard error."""

from pathlib import Path

import pytest

from bbcbasic.cli.options import parse_options
from bbcbasic.cli.run import Run
from bbcbasic.errors import Halt, Quit
from bbcbasic.frontends.base import FrontEnd


class Screen(FrontEnd):
    """A front end at which each step is text to type, an exception to raise, or a function to call."""

    shows_screen = True

    def __init__(self, machine, steps):
        super().__init__(machine, "")
        self.printout.is_terminal = True
        self.steps = iter(steps)

    def show_text(self, text):
        self.printout.write(text)

    def wait_for_key(self, seconds):
        step = next(self.steps, Quit())
        if isinstance(step, BaseException):
            raise step
        step() if callable(step) else self.machine.keyboard.paste(step)


@pytest.fixture
def sit(monkeypatch, tmp_path, capfd):
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")

    def sit(*steps, words=()):
        try:
            Run(
                parse_options(["--headless", *words]), make_front_end=lambda machine: Screen(machine, steps)
            ).to_the_end()
        except BaseException as leaving:
            if leaving not in steps:
                raise
        return capfd.readouterr()

    return sit


def kept():
    return list(Path("state", "unsaved").glob("*,ffb"))


WAYS = ["QUIT\n", "*QUIT\n", Quit(), KeyboardInterrupt(), SystemExit(143), Halt("Time limit"), KeyError()]


@pytest.mark.parametrize("way", WAYS, ids=repr)
@pytest.mark.parametrize("busy", ["", "x=GET\n"])
def test_leaving_keeps_the_program_for_old(sit, way, busy):
    steps = [busy + " " if busy and isinstance(way, str) else busy, way]
    assert "OLD at the next prompt" in sit("10 PRINT 6*7\n", *steps).err
    after = sit("OLD\nRUN\n")
    assert "OLD brings back" in after.out
    assert "42" in after.out
    assert len(kept()) == 1


@pytest.mark.parametrize(
    "typed",
    ["PRINT 1\n", '10 END\nSAVE "p"\n', '10 END\nTEXTSAVE "t"\n', "10 END\nNEW\n", '1 a\nSAVE "p"\n2 b\n2\n'],
)
def test_nothing_is_kept_where_nothing_would_be_lost(sit, typed):
    assert (sit(typed).err, kept()) == ("", [])


def test_a_run_cannot_spoil_what_is_kept(sit):
    Path("next.bas").write_text("?PAGE=0\n")
    sit('10 CHAIN "next"\nRUN\n')
    assert '10 CHAIN "next"' in sit("OLD\nLIST\n").out


def test_two_runs_keep_both_their_programs(sit):
    sit("10 REM outer\n", lambda: sit("10 REM inner\n"))
    assert "inner" in sit("OLD\nOLD\nLIST\nNEW\n").out
    assert "outer" in sit('OLD\nLIST\nSAVE "p"\n').out
    assert kept() == []


def test_old_after_new_is_the_machines_own(sit):
    sit("10 REM earlier\n")
    assert "earlier" not in sit("10 REM now\nNEW\nOLD\nLIST\n").out
    assert len(kept()) == 2


def test_a_kept_program_remembers_its_file(sit):
    file = Path("\u03c0.bas")
    file.write_text("P.1\n\nP.2\n")
    sit("40END\n", words=[file.name])
    assert "Your changes to ?.bas are back" in sit("OLD\nSAVE\n", words=[file.name]).out
    assert (file.read_text(), kept()) == ("P.1\n\nP.2\nEND\n", [])


def test_saving_to_a_disc_image_is_not_safe_enough(sit):
    Path("d.ssd").write_bytes((bytes(262) + b"\x01\x90").ljust(102400, b"\0"))
    assert "is kept" in sit('10 END\nSAVE "P"\n20 END\nSAVE\n', words=["--disc=d.ssd"]).err
    assert "20 END" in sit("OLD\nLIST\n").out


def test_a_program_that_cannot_be_kept_is_listed(sit):
    Path("state").touch()
    assert "so here it is:\n   10 END\n" in sit("10 END\n").err


def test_run_says_that_there_is_a_newer_copy(sit):
    Path("p.bas").write_text("PRINT 11\n")
    assert "newer" not in sit("RUN\n", words=["p.bas"]).err
    told = sit(lambda: Path("p.bas").write_text("PRINT 22\n"), "RUN\n", words=["p.bas"])
    assert "newer copy of p.bas" in told.err
    assert "22" not in told.out


def test_a_report_that_the_screen_hides_is_on_standard_error(sit):
    assert sit("MODE 2:COLOUR 0:PRINT 1/0\n").err.startswith("Division by zero\n")
