import os
import wave
from pathlib import Path

import numpy as np
import pytest
from bbcrun_command import RHEOLISM, ROOT, program, spawn, unix_only
from oaknut.dfs import DFS
from PIL import Image

from bbcbasic.cli.examples import all_examples
from bbcbasic.cli.options import parse_options
from bbcbasic.frontends.streams import is_terminal
from bbcbasic.machine.filing.quota import DEFAULT_QUOTA
from bbcbasic.prompt.history import history_file


def test_the_text_printed_goes_to_standard_output_as_utf_8(bbcrun):
    assert bbcrun("--headless", program('COLOUR 1:PRINT "£5";CHR$130')) == (0, "£5\x82\n", "")


def test_with_no_display_and_no_terminal_the_front_end_is_text(bbcrun):
    assert bbcrun(program('PRINT "hello"'))[:2] == (0, "hello\n")


def test_an_error_gives_the_report_the_marked_line_and_status_1(bbcrun):
    status, output, errors = bbcrun("--headless", program('PRINT "a"', "PRINT 1:x=missing+1"))
    report, line, mark, *rest = errors.splitlines()
    assert (status, output) == (1, "a\n         1\n")
    assert report == "Unknown or missing variable at line 20"
    assert line.strip() == "20 PRINT 1:x=missing+1"
    assert line.index("x=") <= mark.index("^") <= len(line)
    assert rest == ["missing has not been set.", "p.bas:2: in the main program"]


def test_a_known_cause_gets_a_hint(bbcrun):
    assert "--lowercase" in bbcrun("--headless", program('print "a"')).errors
    assert bbcrun("--headless", "--lowercase", "p.bas") == (0, "a\n", "")


def test_an_error_message_cannot_carry_a_control_code(bbcrun):
    errors = bbcrun("--headless", program('ERROR 1,"a"+CHR$155+"2J"')).errors
    assert errors.startswith("a\ufffd2J at line 10")


def test_options_stand_anywhere_and_the_other_words_are_the_programs():
    options = parse_options(["--seed", "5", "p.bas", "one", "--text", "-2", "--", "--quit", "--"])
    assert (options.program, options.arguments) == ("p.bas", ["one", "-2", "--quit", "--"])
    assert (options.seed, options.front_end, options.quit) == (5, "text", False)


def test_an_examples_name_may_follow_other_options():
    options = parse_options(["--example", "--headless", "rheolism", "one"])
    assert (options.example, options.program, options.arguments) == ("rheolism", None, ["one"])


def test_a_program_reads_its_arguments(bbcrun):
    name = program('SYS "OS_GetEnv" TO line$', "PRINT line$")
    assert bbcrun("--headless", name, "a b", "--", "-c").output == 'BASIC -quit "p.bas" "a b" -c\n'


@pytest.mark.parametrize(
    ("word", "size"), [("640K", 640 * 1024), ("8m", 8 * 2**20), ("1.5MB", 3 * 2**19), ("65536", 65536)]
)
def test_memory_sizes(word, size):
    assert parse_options([f"--memory={word}"]).memory == size


def test_the_quota_bounds_what_is_written(bbcrun):
    name = program("*SAVE block 8000 +10000")
    assert parse_options([]).quota == DEFAULT_QUOTA
    assert bbcrun("--headless", "--quota=32K", name).status == 1
    assert bbcrun("--headless", "--quota=1M", name).status == 0


def test_quit_gives_its_status(bbcrun):
    assert bbcrun("--headless", program("QUIT 7")).status == 7


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["missing.bas"], "missing.bas"),
        (["folder"], "folder"),
        (["binary"], "binary"),
        (["truncated"], "truncated"),
        (["large.bas", "--memory=16K"], "--memory"),
        (["p.bas", "--frobnicate"], "--frobnicate"),
        (["p.bas", "--head"], "--head"),
        (["p.bas", "-loud"], "after --"),
        (["p.bas", "--text", "--headless"], "--headless"),
        (["p.bas", "--keys={jump}"], "{jump}"),
        (["p.bas", "--keys={idle"], "--keys"),
        (["p.bas", "--seed=one"], "--seed"),
        (["p.bas", "--speed=0"], "--speed"),
        (["p.bas", "--speed=1e9"], "--speed"),
        (["p.bas", "--time-limit=nan"], "--time-limit"),
        (["p.bas", "--scale=0"], "--scale"),
        (["p.bas", "--memory=lots"], "--memory"),
        (["p.bas", "--memory=99G"], "--memory"),
        (["p.bas", "--quota=-1"], "--quota"),
        (["p.bas", "--pace=z80"], "--pace"),
        (["p.bas", "--root=nowhere"], "nowhere"),
        (["p.bas", "--font=nowhere"], "nowhere"),
        (["p.bas", "--font=binary"], "binary"),
        (["p.bas", "--disc=nowhere.ssd"], "nowhere.ssd"),
        (["p.bas", "--screenshot=nowhere/s.png"], "s.png"),
        (["p.bas", "--record=folder"], "folder"),
        (["p.bas", "--record=same", "--vdu-log=same"], "same"),
        (["p.bas", "--window"], "--terminal"),
        (["p.bas", "--terminal"], "--text"),
        (["--example", "nothing"], "rheolism"),
        (["bad\x1b[2Jname"], "bad\ufffd[2Jname"),
    ],
)
def test_a_wrong_call_gets_one_line_that_names_it(bbcrun, words, named):
    program('PRINT "ran"')
    program(*["REM " + "x" * 200] * 100, name="large.bas")
    Path("folder").mkdir()
    Path("binary").write_bytes(b"\x7fELF\0\0\1")
    Path("truncated").write_bytes(b"\r\0\x0a\x20\xf1")
    status, output, errors = bbcrun(*words)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert errors.startswith("bbcrun: ")
    assert named in errors


@unix_only
def test_a_current_folder_that_has_gone_is_named(bbcrun, monkeypatch):
    Path("gone").mkdir()
    monkeypatch.chdir("gone")
    Path.cwd().rmdir()
    status, _, errors = bbcrun("--headless", RHEOLISM)
    assert (status, "current folder" in errors) == (2, True)


def test_the_prompt_needs_no_home_folder(monkeypatch):
    def no_home(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.setattr("platformdirs.user_state_path", no_home)
    assert history_file() is None


def test_inkey_0_finds_piped_keys_and_obeys_the_time_limit(bbcrun):
    name = program('REPEAT k$=INKEY$0:PRINT k$;:UNTIL k$="!"')
    assert bbcrun("--text", name, typed=b"hi!")[:2] == (0, "hi!")
    assert bbcrun("--text", "--time-limit=0.1", name).errors.startswith("Time limit")


def test_a_disc_image_shows_its_catalogue_or_runs_the_file_named(bbcrun):
    with DFS.create_file("games.ssd") as side:
        side.path("$.MENU").write_bytes(b'\r\x00\x0a\x09\xf1"hi"\r\xff')
    assert "MENU         WR/    BASIC" in bbcrun("games.ssd").output
    assert bbcrun("games.ssd", "menu") == bbcrun("--disc=games.ssd", "menu") == (0, "hi\n", "")


def test_an_output_never_replaces_a_program(bbcrun):
    listing = Path(program("END")).read_bytes()
    assert bbcrun("--headless", "--screenshot", "p.bas").status == 2
    Path("game").write_bytes(listing)
    assert bbcrun("--headless", "--vdu-log=game", "game").status == 2
    assert Path("p.bas").read_bytes() == Path("game").read_bytes() == listing


def test_a_refused_call_leaves_earlier_outputs_alone(bbcrun):
    Path("old.log").write_text("kept")
    assert bbcrun("--headless", program("END"), "--vdu-log=old.log", "--record=nowhere/a.gif").status == 2
    assert Path("old.log").read_text() == "kept"


def test_the_screenshot_and_log_are_taken_before_the_error_report(bbcrun):
    name = program("MODE 9:VDU 17,130,12:STOP")
    assert bbcrun("--headless", "--screenshot=s.png", "--vdu-log=log", name).status == 1
    with Image.open("s.png") as image:
        assert (np.array(image) == 2).all()
    assert Path("log").read_bytes() == bytes([22, 9, 17, 130, 12])


def test_sound_is_recorded(bbcrun):
    assert bbcrun("--headless", "--record-sound=s.wav", program("SOUND 1,-15,89,20")).status == 0
    with wave.open("s.wav") as sound:
        assert sound.getnframes() / sound.getframerate() == pytest.approx(1, abs=0.1)


def test_unseen_drawing_is_mentioned_once(bbcrun):
    name = program("MOVE 0,0:DRAW 100,100:CLG:PLOT 69,8,8", "PRINT POINT(8,8)")
    status, output, errors = bbcrun("--text", name)
    assert (status, output.strip(), errors.count("\n")) == (0, "7", 1)
    assert "--picture" in errors
    assert bbcrun("--text", "--picture=s.png", name).errors == ""


def test_headless_repeats_and_text_does_not(bbcrun):
    name = program("PRINT RND,RND")
    assert bbcrun("--headless", name) == bbcrun("--headless", name) == bbcrun("--text", "--seed=1", name)
    assert bbcrun("--text", name) != bbcrun("--text", name)


def test_programs_read_standard_input(bbcrun):
    name = program("INPUT a$:INPUT b$", "PRINT a$;b$;INKEY 100", "a=GET")
    status, output, errors = bbcrun("--headless", name, typed="\ufeff£1\r\ntwo".encode())
    assert (status, output) == (1, "?£1\n?two\n£1two-1\n")
    assert errors.startswith("End of input")


def test_a_key_script_is_the_only_keyboard(bbcrun):
    assert bbcrun("--headless", "--keys=k", program("PRINT GET$;INKEY 0"), typed=b"xy").output == "k-1\n"


def test_piped_lines_are_typed_with_no_banner_prompt_or_echo(bbcrun):
    assert bbcrun(typed=b'10 PRINT "a"\nRUN\nwhat\nPRINT "b"\n')[:2] == (0, "a\n\nMistake\nb\n")


def test_the_time_limit_stops_a_program_that_traps_errors(bbcrun):
    status, _, errors = bbcrun("--text", "--time-limit=0.1", program("ON ERROR GOTO 20", "GOTO 20"))
    assert status == 1
    assert errors.startswith("Time limit")


def test_every_example_is_listed_and_exists(bbcrun):
    listed = bbcrun("--example").output
    assert all(example.name in listed and example.path.is_file() for example in all_examples())


def test_an_example_gives_its_keys_first_and_runs(bbcrun):
    keys = "--keys=44{idle 30}{stop}"
    status, _, errors = bbcrun("--headless", keys, "--screenshot=a.png", "--example", "rheolism")
    assert status == 0
    assert "4 left, 5 turn, 6 right" in errors
    bbcrun("--headless", keys, "--screenshot=b.png", RHEOLISM)
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()


def test_version(bbcrun):
    assert bbcrun("--version").output.startswith("bbcrun 0.")


def test_every_option_is_in_the_manual(capsys):
    with pytest.raises(SystemExit):
        parse_options(["--help"])
    options = {word.rstrip(",") for word in capsys.readouterr().out.split() if word[:2] == "--" and word[3:]}
    manual = (ROOT / "docs" / "using.md").read_text(encoding="utf-8")
    assert len(options) > 20
    assert [option for option in options if f"`{option}" not in manual] == []


def test_a_closed_pipe_ends_the_run_quietly():
    with spawn("--headless", program("ON ERROR GOTO 20", 'PRINT "y":GOTO 20')) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(20), process.stderr.read()) == (0, b"")


def test_a_pipe_feeds_the_prompt_though_there_is_a_display():
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    del environment["SSH_CONNECTION"]
    assert spawn(env=environment).communicate(b"PRINT STR$ 0.9\n") == (b"0.8999999999\n", b"")


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "r+b") as null:
        assert not is_terminal(null.fileno())


def test_a_timed_read_does_not_hang_on_a_silent_pipe():
    with spawn("--headless", program("FOR i=1 TO 100:k=INKEY 100:NEXT:PRINT ;k")) as process:
        assert (process.wait(20), process.stdout.read()) == (0, b"-1\n")


def test_a_huge_piped_line_is_refused_and_the_next_is_obeyed(bbcrun):
    assert bbcrun(typed=b"a" * 2**20 + b'\nPRINT "b"\n').output == "\nLine too long\nb\n"


def test_an_exec_file_and_the_buffer_come_before_piped_lines(bbcrun):
    Path("keys").write_text('PRINT "a"\nPRINT "b')
    typed = b'*EXEC keys\nc"\nOSCLI"FX138,0,80":OSCLI"FX138,0,46"\n"d"\n'
    assert bbcrun(typed=typed).output == "a\nbc\nd\n"
