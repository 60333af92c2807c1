"""--stop-after, {wait N} and --show-errors."""

from pathlib import Path

import pytest
from bbcrun_command import program

from bbcbasic import BasicError, Session
from bbcbasic.machine import clock

COUNT_FRAMES = "F%=0:REPEAT:F%+=1:WAIT:UNTIL FALSE"


def test_each_call_stops_at_its_own_time():
    basic = Session()
    for seconds, frames in (1, 50), (0.1, 5), (600, 30_000):  # the last is long enough to go native
        basic.execute(COUNT_FRAMES, stop_after=seconds)
        assert basic["F%"] == frames
    assert basic.evaluate("TIME") == 60_110


@pytest.mark.parametrize(
    "line",
    [
        "A=GET",
        "INPUT A",
        "A=INKEY 30000",
        "REPEAT UNTIL TIME<0",
        "REPEAT UNTIL INKEY-99",
        "REPEAT UNTIL INKEY 0=1",
        "REPEAT MOUSE x,y,b:UNTIL b",
        "REPEAT SOUND 1,-15,100,50:UNTIL FALSE",
        'DIM c 99:P%=c:[OPT 2:.l MOV R0,#19:SWI "XOS_Byte":B l:]:CALL c',
    ],
)
def test_any_way_of_waiting_is_stopped_and_cannot_be_trapped(line):
    basic = Session()
    assert "trapped" not in basic.execute(f'10 ON ERROR PRINT "trapped":END\n20 {line}\nRUN', stop_after=0.5)
    assert basic.evaluate("TIME") == 50


def test_a_stop_that_was_not_reached_is_forgotten():
    basic = Session()
    basic.execute("WAIT", keys="{wait 100}{stop}", stop_after=1)
    assert basic.execute('A=INKEY 500:PRINT "on"') == "on\n"


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_a_stop_must_lie_ahead(seconds):
    with pytest.raises(ValueError, match="stop_after"):
        Session().run(stop_after=seconds)


@pytest.mark.parametrize("line", ["REPEAT UNTIL FALSE", "DIM c 9:P%=c:[OPT 2:.l B l:]:CALL c"])
def test_a_busy_program_is_stopped_on_every_clock(bbcrun, monkeypatch, line):
    monkeypatch.setattr(clock, "_LEAST_STANDSTILL", 0)
    assert bbcrun("--text", "--stop-after=0.2", program(line)) == (0, "", "")
    assert bbcrun("--headless", "--pace=arm2", "--stop-after=0.05", "p.bas").status == 0
    status, _, errors = bbcrun("--headless", "--stop-after=0.1", "p.bas")
    assert status == 0 and "clock standing at 0 s" in errors


def test_a_stopped_recording_repeats(bbcrun):
    program("MODE 9:REPEAT GCOL RND(7):CIRCLE FILL RND(999),RND(999),50:WAIT:UNTIL FALSE")
    for name in "ab":
        assert bbcrun("--headless", "--stop-after=0.3", f"--record={name}.gif", "p.bas").status == 0
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()


def test_a_stop_does_not_hide_an_error(bbcrun):
    assert bbcrun("--text", "--stop-after=0.5", program("SOUND 1,-15,100,99:PRINT 1/0")).status == 1


def test_waits_drive_a_game_that_never_reads_a_key():
    game = "REPEAT PRINT ;-INKEY-98;:WAIT:UNTIL FALSE"
    assert Session().execute(game, keys="{wait 4}{+z}{wait 6}{-z}{wait 2}{stop}") == "001110"


@pytest.mark.parametrize(
    ("line", "keys", "printed"),
    [
        ('A=GET:PRINT ;TIME;" ";A', "{wait 30}a", "30 97"),
        ('A=INKEY 99:PRINT ;TIME;" ";A', "{wait 30}a", "30 97"),
        ("PRINT ;INKEY 20;INKEY 20", "{wait 30}a", "-197"),
        ("A=INKEY 99:PRINT ;TIME", "{wait 30}{+z}", "99"),
        ("A=GET:A=GET:PRINT ;TIME", "{wait 0}{wait 5}a{wait 7}b", "12"),
        ("A=GET:PRINT ;INKEY-98", "a{+z}{wait 5}", "-1"),
        ("A=INKEY 10:A=GET:PRINT ;TIME", "{idle}{wait 5}a", "15"),
        ("REPEAT UNTIL INKEY-99:PRINT ;TIME", "{wait 25}{+space}", "25"),
        ("REPEAT MOUSE x,y,b:UNTIL b:PRINT ;b", "{wait 25}{+select}", "4"),
    ],
)
def test_a_wait_holds_back_what_follows_it(line, keys, printed):
    assert Session().execute(line, keys=keys) == printed + "\n"


def test_escape_after_a_wait_needs_no_read():
    with pytest.raises(BasicError, match="Escape"):
        Session().execute(COUNT_FRAMES, keys="{wait 20}{escape}")


def test_a_wait_on_the_real_clock(bbcrun):
    program("REPEAT UNTIL INKEY-99:PRINT ;GET;TIME>=10")
    assert bbcrun("--text", "--keys={wait 5}{+space}{wait 5}a", "p.bas") == (0, "97-1\n", "")


def test_errors_are_shown_once_each_trapped_or_not(bbcrun):
    program('ON ERROR IF ERR=18 THEN ERROR 99,"Mine" ELSE ON ERROR OFF:PRINT x', "PRINT 1/0")
    status, _, errors = bbcrun("--headless", "--show-errors", "p.bas")
    assert status == 1
    assert [line for line in errors.splitlines() if line.startswith("error")] == [
        "error 18: Division by zero",
        "error 99: Mine",
        "error 26: Unknown or missing variable",
    ]
