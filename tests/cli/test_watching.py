"""--watch, -e and -: the ways to give a program that is being written."""

import os
import signal
from pathlib import Path

import pytest
from bbcrun_command import program, spawn, unix_only
from PIL import Image


def test_e_runs_its_lines_and_the_other_words_are_the_programs(bbcrun):
    result = bbcrun("-e", 'SYS "OS_GetEnv" TO a$:PRINT a$', "-e", 'PRINT "£";1/0', "word")
    assert (result.status, result.output) == (1, 'BASIC -quit "-e" word\n£')
    assert result.errors.splitlines()[-1] == "-e:2: in the main program"


def test_e_leaves_standard_input_to_the_program(bbcrun):
    assert bbcrun("-e", "INPUT a$:PRINT a$", typed=b"Bo\n").output == "?Bo\nBo\n"


@pytest.mark.parametrize(
    "data", [b"\xef\xbb\xbfPROCa:END\r\nDEF PROCa:PRINT ;6:ENDPROC\r\n", b"\r\0\n\7\xf1;6\r\xff"]
)
def test_a_dash_reads_any_form_from_standard_input(bbcrun, data):
    assert bbcrun("-", typed=data) == (0, "6\n", "")


def test_a_piped_program_may_choose_the_bbc_micro(bbcrun):
    result = bbcrun("-", typed=b"DIM P% 9\n[OPT 0:LDA #1:RTS:]\nPRINT ;~HIMEM\n")
    assert (result.output, "--machine=bbc" in result.errors) == ("7C00\n", True)


@pytest.mark.parametrize(
    "words",
    [
        ["--watch"],
        ["--watch", "-"],
        ["--watch", "-e", "END"],
        ["--watch", "missing.bas"],
        ["--debug", "--profile"],
        ["--debug", "-"],
    ],
)
def test_what_makes_no_sense_is_refused(bbcrun, words):
    result = bbcrun("--headless", *words)
    assert (result.status, len(result.errors.splitlines())) == (2, 1)


def until(stream, text):
    """The lines up to the first that has the text."""
    lines = []
    while not lines or text not in lines[-1]:
        lines.append(stream.readline().decode())
        assert lines[-1], lines
    return "".join(lines)


@unix_only
@pytest.mark.parametrize("front_end", ["--text", "--headless"])
def test_it_runs_again_after_any_ending(front_end):
    name = program('PRINT "first"')
    with spawn(front_end, "--watch", name) as process:
        until(process.stderr, "waiting")
        for lines, said in [
            (["PRINT 1/0"], "Division by zero"),
            (["QUIT 3"], "again"),
            (["x" * 300], "Line too long"),
        ]:
            os.replace(program(*lines, name="new"), name)  # as many editors save
            assert said in until(process.stderr, "waiting")
        for number, endless in enumerate(["REPEAT UNTIL FALSE", "x=GET", "END"]):
            program(f'PRINT "run {number}";A%:A%=1:CLOSE#OPENOUT "began{number}"', endless)
            while not os.path.exists(f"began{number}"):
                assert process.poll() is None
        until(process.stderr, "waiting")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stdout.read() == b"first\nrun 00\nrun 10\nrun 20\n"


def test_a_library_is_watched_and_the_picture_is_made_again():
    Path("lib.bas").write_text("DEF FNmode=28\n")
    with spawn("--headless", "--watch", "--picture=p.png", program('LIBRARY "lib":MODE FNmode')) as process:
        sizes = []
        for _ in range(2):
            until(process.stderr, "waiting")
            with Image.open("p.png") as picture:
                sizes.append(picture.size)
            Path("lib.bas").write_text("DEF FNmode=1\n")
        process.kill()
    assert sizes == [(640, 480), (640, 512)]


def test_a_file_that_would_not_load_is_still_watched():
    Path("lib.bas").write_text("x" * 300)
    main = ['LIBRARY "lib":ERROR 1,FNf']
    program(*main)
    with spawn("--headless", "--watch", "p") as process:  # found by the filing system, as p.bas
        assert "too long" in until(process.stderr, "waiting")
        Path("lib.bas").write_text('DEF FNf="mended"')
        assert "mended" in until(process.stderr, "waiting")
        for lines, said in (["x" * 300], "too long"), (main, "mended"):
            program(*lines)
            assert said in until(process.stderr, "waiting")
        process.kill()


def test_a_library_that_the_program_writes_does_not_start_it_again():
    lines = 'f=OPENOUT "made/bas":BPUT#f,"DEF FNf=1":CLOSE#f', "x=INKEY 50", 'LIBRARY "made/bas"'
    with spawn("--text", "--watch", program(*lines)) as process:
        until(process.stderr, "waiting")
        program(*lines, "REM")
        assert [process.stderr.readline().split()[1] for _ in range(2)] == [b"running", b"waiting"]
        process.kill()
