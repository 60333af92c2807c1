import os
from pathlib import Path

import pytest
from bbcrun_command import RHEOLISM, program
from recordings import load_cases
from tool_rig import behaviour, lines_of

from bbcbasic.program.tokens.image import Line, join_lines
from bbcbasic.tools.cli import main

SAVED = {
    name: case
    for name, case in load_cases("conformance/**/*.toml").items()
    if {"program", "saved"} <= case.keys()
}
COMMANDS = ["list", "tokenise", "size", "expand", "crunch"]


@pytest.fixture
def bbctool(capfdbinary):
    def call(*words):
        status = main(words)
        output, errors = capfdbinary.readouterr()
        return status, output.decode(), errors.decode()

    return call


@pytest.mark.parametrize("name", SAVED)
def test_tokenise_writes_what_the_machine_saves(name, bbctool):
    Path("p.bas").write_text(SAVED[name]["program"], encoding="utf-8")
    assert bbctool("tokenise", "p.bas", "-o", "p,ffb")[0] == 0
    assert Path("p,ffb").read_bytes() == bytes.fromhex(SAVED[name]["saved"])


def test_rheolism_goes_to_tokens_and_back(bbctool):
    assert bbctool("tokenise", RHEOLISM, "-o", "r,ffb") == (0, "", "")
    assert Path("r,ffb").stat().st_size == 257
    assert bbctool("list", "r,ffb") == (0, Path(RHEOLISM).read_text(encoding="utf-8"), "")


def test_size_gives_each_line_its_room_and_the_whole(bbctool):
    report = " line  bytes  room\n   10      8   247\n   20      6   249\ntotal     16\n"
    assert bbctool("size", program("PRINT 1", "END")) == (0, report, "")


@pytest.mark.parametrize(
    ("name", "is_text"), [("a.bas", True), ("A.TXT", True), ("a,ffb", False), ("a", False)]
)
def test_the_name_of_the_output_decides_its_form(name, is_text, bbctool):
    assert bbctool("crunch", program('PRINT "£"'), "-o", name) == (0, "", "")
    assert Path(name).read_bytes() == (
        '   10PRINT"£"\n'.encode() if is_text else b'\r\0\n\x08\xf1"\xa3"\r\xff'
    )


def test_text_keeps_the_spaces_that_it_needs_to_load_back(bbctool):
    name = program("a=6:b=3", "IF a AND b THEN PRINT a MOD 4;&F AND a;PI OR .5:END ELSE STOP")
    _, text, errors = bbctool("crunch", name)
    assert (text, errors) == ("   10a=6:b=3:IFa ANDb PRINTa MOD4;&F ANDa PI OR .5:END ELSESTOP\n", "")
    assert behaviour(text.encode()) == behaviour(Path(name).read_bytes())


def test_list_is_exact_and_says_if_that_would_not_load_back(bbctool):
    Path("p").write_bytes(join_lines([Line(1, b"\xf1a\x80b")]))
    status, text, errors = bbctool("list", "p")
    assert (status, text) == (0, "    1PRINTaANDb\n")
    assert "line 1 would not load back the same" in errors
    assert bbctool("tokenise", "p", "-o", "p.bas") == (0, "", "")
    assert Path("p.bas").read_text() == "    1PRINTa ANDb\n"


def test_bytes_after_the_end_are_kept_in_tokens_and_missed_in_text(bbctool):
    Path("p").write_bytes(join_lines(lines_of("10 END")) + b"tail")
    assert bbctool("crunch", "p", "-o", "q") == (0, "", "")
    assert Path("q").read_bytes().endswith(b"\r\xfftail")
    assert "the 4 bytes after the program's end" in bbctool("list", "p")[2]


def test_notes_go_to_standard_error(bbctool):
    note = "bbctool: p.bas: line 10 has a computed GOTO, so lines are not joined\n"
    assert bbctool("crunch", program("GOTO x")) == (0, "   10GOTOx\n", note)


@pytest.mark.parametrize(("length", "complaint"), [(244, ""), (245, "1 byte over"), (250, "6 bytes over")])
def test_one_line_says_how_many_bytes_are_over(length, complaint, bbctool):
    name = program(f'a$="{"x" * 200}"', f'PRINT "{"x" * (length - 202)}"')
    status, _, errors = bbctool("crunch", "--one-line", name, "-o", "out")
    assert (status, Path("out").exists()) == (bool(complaint), not complaint)
    assert complaint in errors


def test_the_loaders_options_are_taken(bbctool):
    assert bbctool("expand", "--lowercase", program("print 1"))[1] == "   10 PRINT 1\n"
    assert bbctool("expand", "--crunched", program("IFdVDUd"))[1] == "   10 IF d VDU d\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_an_empty_file_is_an_empty_program(command, bbctool):
    Path("p.bas").write_bytes(b"")
    assert bbctool(command, "p.bas", "-o", "out")[0] == 0
    assert Path("out").read_bytes() in (b"\r\xff", b" line  bytes  room\ntotal      2\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_input_is_never_written_over(command, bbctool):
    name = program("PRINT 1")
    os.link(name, "alias")
    assert bbctool(command, name, "-o", "alias") == (
        2,
        "",
        "bbctool: will not write over p.bas, which is the input\n",
    )
    assert Path(name).read_text() == "10 PRINT 1\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "required: COMMAND"),
        (["shrink", "p.bas"], "invalid choice"),
        (["list"], "required: FILE"),
        (["expand", "--one-line", "p.bas"], "unrecognized arguments: --one-line"),
        (["list", "absent"], "cannot read absent: No such file"),
        (["list", "."], "cannot read ."),
        (["list", "p.bas", "-o", "absent/out"], "cannot write absent/out"),
        (["crunch", "cut", "-o", "out"], "cut: Bad program: the tokenised file is truncated"),
        (["list", "huge"], "huge: it is over 8M"),
    ],
)
def test_a_wrong_call_or_a_bad_file_gets_one_clear_line(words, message, bbctool):
    Path("cut").write_bytes(join_lines(lines_of(Path(program("PRINT 1", "END")).read_bytes()))[:-4])
    with open("huge", "wb") as huge:
        huge.truncate(9 * 2**20)
    status, output, errors = bbctool(*words)
    assert (status, output, errors.count("\n"), Path("out").exists()) == (2, "", 1, False)
    assert message in errors


@pytest.mark.parametrize(
    ("words", "shown"),
    [(["--help"], "tokenise"), (["crunch", "-h"], "--one-line"), (["--version"], "bbctool 0")],
)
def test_help(words, shown, capfd):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(words)
    assert shown in capfd.readouterr().out


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_control_codes_reach_a_pipe_but_not_a_terminal(bbctool):
    name = program("REM \x1b[2J\x9b")
    assert bbctool("list", name)[1] == "   10 REM \x1b[2J\x9b\n"
    screen, terminal = os.openpty()
    try:
        os.symlink(os.ttyname(terminal), "terminal.txt")
        assert bbctool("list", name, "-o", "terminal.txt")[0] == 0
        assert os.read(screen, 99).decode() == "   10 REM \ufffd[2J\ufffd\r\n"
        assert "is a terminal" in bbctool("tokenise", name, "-o", os.ttyname(terminal))[2]
    finally:
        os.close(screen)
        os.close(terminal)


def test_a_write_that_fails_keeps_the_old_output(bbctool, monkeypatch):
    def disc_full(_):
        raise OSError(28, "No space left on device")

    Path("out").write_text("old")
    monkeypatch.setattr(os, "fsync", disc_full)
    status, _, errors = bbctool("tokenise", program("END"), "-o", "out")
    assert (status, Path("out").read_text(), sorted(os.listdir())) == (2, "old", ["out", "p.bas"])
    assert "No space left" in errors
