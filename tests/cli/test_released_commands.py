"""Promise 1: the options and exit statuses of both commands at commit 8c465a1 keep working."""

from pathlib import Path

import pytest
from bbcrun_command import program
from oaknut.dfs import DFS

from bbcbasic.cli.options import parse_options
from bbcbasic.tools.cli import main as bbctool

PRINT_TOKEN = b"\xf1"


@pytest.mark.parametrize(
    "words",
    [
        "--text --quit --speed=2 --pace=full --memory=8K --time-limit=60 --root=.",
        "--headless --pace=arm2 --seed=-1 --keys={+shift}a{idle}{stop} --memory=256M --crunched --lowercase",
        "--headless --pace bbc --screenshot=s.png --record=r.gif --record-sound=s.wav --vdu-log=log",
        "--window --scale=1 --quit --font=font",
        "--window --fullscreen",
        "--text --disc=games.ssd one -- -two",
    ],
)
def test_bbcruns_options(bbcrun, monkeypatch, words):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    Path("font").write_bytes(bytes([23, 65, *range(8)]))
    with DFS.create_file("games.ssd"):
        pass
    assert bbcrun(program('PRINT "hi"'), *words.split()) == (0, "hi\n", "")


def test_bbcruns_other_options(bbcrun):
    assert parse_options(["--terminal"]).front_end == "terminal"
    assert bbcrun("--version").status == bbcrun("--example").status == 0
    assert bbcrun("--example", "rheolism", "--headless", "--keys={stop}").status == 0


@pytest.mark.parametrize(
    ("line", "words", "status"),
    [("QUIT 7", [], 7), ("PRINT 1/0", [], 1), ("GOTO 10", ["--time-limit=0.01"], 1), ("END", ["-x"], 2)],
)
def test_bbcruns_statuses(bbcrun, line, words, status):
    assert bbcrun("--headless", *words, program(line)).status == status


@pytest.mark.parametrize(("ending", "status"), [(KeyboardInterrupt, 130), (ZeroDivisionError, 70)])
def test_the_statuses_for_ctrl_c_and_a_fault(bbcrun, monkeypatch, ending, status):
    def end(*_):
        raise ending

    monkeypatch.setattr("bbcbasic.cli.run.Run.to_the_end", end)
    monkeypatch.setattr("bbcbasic.tools.commands.obey", end)
    assert bbcrun("--headless", program("END")).status == bbctool(["list", "p.bas"]) == status


@pytest.mark.parametrize("command", ["list", "tokenise", "size", "expand", "crunch", "crunch --one-line"])
@pytest.mark.parametrize("output", ["-o", "--output"])
def test_bbctools_commands(command, output):
    assert bbctool([*command.split(), program('print"hi"'), "--crunched", "--lowercase", output, "out"]) == 0
    assert (b"bytes" if command == "size" else PRINT_TOKEN) in Path("out").read_bytes().lower()


def test_bbctools_statuses():
    assert bbctool(["crunch", "--one-line", program(*[f'PRINT "{"x" * 200}"'] * 2)]) == 1
    assert bbctool(["list", "missing"]) == bbctool(["frobnicate"]) == 2
    for option in "--version", "--help":
        with pytest.raises(SystemExit, match="0"):
            bbctool([option])
