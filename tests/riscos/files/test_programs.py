"""Files and disc images as a person meets them: through `bbcrun`."""

import os
import signal
from pathlib import Path

import pytest
from bbcrun_command import program, spawn
from oaknut.dfs import DFS

from bbcbasic import BasicError, Session


def bbcrun(*words, typed=""):
    process = spawn("--headless", *words, text=True)
    output, errors = process.communicate(typed, timeout=60)
    return process.returncode, output, errors


@pytest.fixture
def disc():
    Session().execute('10 f=OPENOUT "HI":PRINT#f,42:CLOSE#f:CHAIN "PART2"\nSAVE "menu"')
    Session().execute('10 f=OPENIN "hi":INPUT#f,n:PRINT "score ";n\nSAVE "part2"')
    with DFS.create_file("games.dsd", boot_option=3) as side:
        side.path("$.!BOOT").write_bytes(b'*BASIC\rCHAIN "MENU"\r')
        side.path("$.MENU").write_bytes(Path("menu,ffb").read_bytes())
        side.path("$.CODE").write_bytes(b"\xa9\x41\x4c\xee\xff", load_address=0x1900, exec_address=0x1900)
    with DFS.from_file("games.dsd", side=1) as side:
        side.path("$.PART2").write_bytes(Path("part2,ffb").read_bytes())
    return "games.dsd"


def test_a_program_on_a_disc_keeps_its_score_in_memory(disc):
    before = Path(disc).read_bytes()
    status, output, errors = bbcrun(f"--disc={disc}", "menu")
    assert (status, output, errors.count("memory")) == (0, "score 42\n", 1)
    assert Path(disc).read_bytes() == before


def test_a_disc_shows_its_catalogue_and_boots(disc):
    status, output, _ = bbcrun(disc, typed="*EXEC !BOOT\n")
    assert status == 0
    assert "MENU" in output and output.endswith("score 42\n")


def test_6502_code_named_as_the_program(disc):
    status, _, errors = bbcrun(f"--disc={disc}", "code")
    assert status == 2 and "6502" in errors


def test_a_refusal_can_be_trapped():
    assert Session().execute('10 ON ERROR PRINT ;ERR:END\n20 f=OPENIN "../x"\nRUN') == "189\n"


def test_run_chains_basic_with_its_parameters():
    basic = Session()
    basic.execute('10 SYS "OS_GetEnv" TO a$:PRINT a$\nSAVE "p"\nNEW')
    assert basic.execute('10 OSCLI "p one"\n20 PRINT "not reached"\nRUN') == 'BASIC -quit "$.p" one\n'


def test_run_calls_arm_code():
    lines = ["P%=&20000:[OPT 2:SWI 256+65:MOV PC,R14:]", "*SAVE code 20000 +8", "!&20000=0", "*code"]
    assert Session().execute("\n".join(lines)) == "A"


def test_a_library_is_found_beside_its_program():
    os.mkdir("app")
    program("DEF FNanswer=42", name="app/lib.bas")
    main = program('LIBRARY "lib":PRINT ;FNanswer', name="app/main.bas")
    basic = Session()
    basic.load(main)
    assert basic.run() == "42\n"


def test_what_was_written_before_the_time_limit_is_kept():
    with pytest.raises(BasicError):
        Session(time_limit=0.05).execute('f=OPENOUT "log":BPUT#f,"so far":REPEAT UNTIL FALSE')
    assert Path("log").read_text() == "so far\n"


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_what_was_written_before_a_signal_is_kept(ending):
    process = spawn("--text", program('f=OPENOUT "log":BPUT#f,"so far"', 'PRINT "ready":A=GET'))
    assert process.stdout.readline() == b"ready\n"
    process.send_signal(getattr(signal, ending))
    process.wait(timeout=60)
    process.communicate()
    assert Path("log").read_text() == "so far\n"
