"""Applications, --boot, Obey files that go on, and modules that are skipped."""

import struct
import zipfile
from pathlib import Path

import pytest
from file_rig import put
from oaknut.dfs import DFS

from bbcbasic import BasicError, Session


def arm(*words):
    return struct.pack(f"<{len(words)}I", *words)


def write_i(character):
    return 0xEF000100 + ord(character)


RETURN, EXIT = 0xE1A0F00E, 0xEF000011
APPLICATION = {
    "!App/!Boot,feb": b"IconSprites <Obey$Dir>.!Sprites\nSet App$Dir <Obey$Dir>\n",
    "!App/!Run,feb": b"WimpSlot -min 64K\nRun <App$Dir>.Intro\nDo Run <App$Dir>.Main %*0\nEcho bye\n",
    "!App/Intro,fd1": b'10 PRINT "intro"\n',
    "!App/Main,fd1": b'10 SYS "OS_GetEnv" TO a$:PRINT RIGHT$(a$,3):PRINT GET$#OPENIN "$.data":QUIT\n',
    "!App/data": b"mine\n",
}


@pytest.mark.parametrize(
    "words", [["in/!App"], ["in/!App/"], ["--root=in", "in/!App"], ["--root=in", "!app"], ["app.zip", "!App"]]
)
def test_an_application_boots_and_runs_to_its_last_line(bbcrun, words):
    put({f"in/{name}": data for name, data in APPLICATION.items()})
    with zipfile.ZipFile("app.zip", "w") as archive:
        for name, data in APPLICATION.items():
            archive.writestr(name, data)
    assert bbcrun("--headless", *words, "one") == (0, "intro\none\nmine\nbye\n", "")


def test_an_application_is_its_own_root(bbcrun):
    put({"!A/!Run": b"IfThere $.secret Then Echo seen Else Echo unseen\n", "secret": b""})
    assert bbcrun("--headless", "!A").output == "unseen\n"
    assert bbcrun("--headless", "--root=.", "!A").output == "seen\n"


def test_a_utility_is_refused_by_name(bbcrun):
    put({"u,ffc": arm(RETURN)})
    status, _, errors = bbcrun("--headless", "u,ffc")
    assert status == 1 and "Its type is Utility" in errors


def test_what_cannot_be_run_is_refused(bbcrun):
    put({"plain/x": b"", "other/y": b""})
    for words in ["plain"], ["--root=other", "plain"], ["--boot"], ["--boot", "plain"], ["nothing"]:
        status, _, errors = bbcrun("--headless", *words)
        assert (status, errors.count("\n")) == (2, 1)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("go,feb", b"Echo A"),
        ("go,ffe", b'PRINT "A"\n'),
        ("go,ff8", arm(write_i("A"), EXIT)),
        ("go,8000-8004", arm(0, write_i("A"), RETURN)),
        ("go,20000-20000", arm(write_i("A"), RETURN)),
    ],
)
def test_program_may_be_anything_that_run_takes(bbcrun, monkeypatch, name, data):
    put({name: data, "elsewhere/x": b""})
    assert bbcrun("--headless", name).output.strip() == bbcrun("--headless", "go").output.strip() == "A"
    monkeypatch.chdir("elsewhere")
    assert bbcrun("--headless", f"../{name}").output.strip() == "A"


@pytest.mark.parametrize(
    ("ending", "status", "after"),
    [
        ("END", 0, True),
        ("QUIT 3", 3, True),
        ('SYS "OS_Exit"', 0, True),
        ('CHAIN "last"', 0, True),
        ("*code", 0, True),
        ("PRINT 1/0", 1, False),
        ("A=GET", 0, False),
    ],
)
def test_an_obey_file_goes_on_unless_the_program_fails_or_is_stopped(bbcrun, ending, status, after):
    put({"go,feb": b"inner\nEcho outer", "inner,feb": b"p\nEcho inner", "code,ff8": arm(RETURN)})
    put({"p.bas": f"10 {ending}".encode(), "last.bas": b"10 REM"})
    assert bbcrun("--headless", "--keys={stop}", "go,feb")[:2] == (status, "inner\nouter\n" * after)


def test_a_failed_obey_file_names_its_line_and_is_forgotten():
    put({"go,feb": b"p\nError 7 Oops\nEcho no", "p.bas": b"10 ON ERROR PRINT 1"})
    basic = Session()
    with pytest.raises(BasicError, match="Oops") as caught:
        basic.execute("*go")
    assert caught.value.hint == "In $.go: Error 7 Oops"
    assert basic.execute("END") == ""


def test_a_menu_can_start_itself_again_for_ever():
    put({"go,feb": b"SetEval n n+1\nIf n<40 Then p\n\n", "p.bas": b"10 *go"})
    assert Session().execute("*SetEval n 0\n*go\n*Echo <n>") == "40\n"


def test_an_application_can_start_another_and_is_not_damaged_by_errors():
    x_unknown, os_cli, r0_is_name = 0xEF02ABCD, 0xEF000005, 0xE28F0000
    padding = [0xE1A00000] * 1024
    put({"a,ff8": arm(r0_is_name, os_cli) + b"b\0", "b,ff8": arm(x_unknown, *padding, write_i("B"), EXIT)})
    assert Session().execute("*a") == "B"


@pytest.mark.parametrize(
    ("option", "boot", "status", "output"),
    [
        (3, b'*BASIC\rCHAIN "MENU"\r', 0, "menu\n"),
        (3, b"PRINT 1/0\r", 1, "\nDivision by zero\n"),
        (2, None, 0, "menu\n"),
        (1, None, 0, ""),
        (0, None, 2, ""),
    ],
)
def test_boot_follows_the_discs_option(bbcrun, option, boot, status, output):
    Session().execute('10 PRINT "menu"\nSAVE "menu"')
    menu = Path("menu,ffb").read_bytes()
    with DFS.create_file("a.ssd", boot_option=option) as side:
        side.path("$.!BOOT").write_bytes(boot or menu, load_address=0x1900)
        side.path("$.MENU").write_bytes(menu)
    assert bbcrun("--headless", "--boot", "a.ssd")[:2] == (status, output)


def module():
    """Music, with the SWIs Music_Play and Music_Stop, and the command *Tune."""
    header = arm(0, 0, 0, 0, 44, 0, 52, 0xC0000, 1, 80, 0)
    return header + b"Music\0\0\0" + b"Tune\0\0\0\0" + arm(4, 0, 0, 0, 0) + b"Music\0Play\0Stop\0\0"


def test_a_module_gives_one_notice_and_its_parts_fail_or_fall_back_by_name(bbcrun):
    run = "RMEnsure Music 1.0 RMLoad mod\nRMEnsure Music 1.0 Error No\nmod\nTune a\nChannelVoice 1 Harp\np"
    put({"!A/!Run,feb": run.encode(), "!A/mod,ffa": module()})
    put({"!A/p.bas": b'10 SYS "XMusic_Stop" TO ;f:PRINT ;f AND 1:SYS &C0000'})
    status, output, errors = bbcrun("--headless", "!A")
    assert (status, output) == (1, "1\n")
    assert [errors.count(name) for name in ("module Music", "*Tune", "voice Harp")] == [1, 1, 1]
    assert "SWI Music_Play is not supported" in errors


def test_the_systems_modules_need_no_file_but_a_programs_own_do():
    basic = Session()
    basic.execute("*RMEnsure SharedCLibrary 3.7 RMLoad System:Modules.CLib\n*RMEnsure SharedCLibrary 3.7")
    with pytest.raises(BasicError, match="not found"):
        basic.execute("*RMLoad Mine")


def test_the_assembler_knows_a_skipped_modules_swis():
    put({"m,ffa": module()})
    assert Session().execute('*m\nP%=&900:[OPT 2:SWI "XMusic_Stop":]:PRINT ;~!&900') == "EF0E0001\n"


def test_each_program_of_an_obey_file_has_all_the_memory():
    put({"go,feb": b"a\nb", "a.bas": b"10 HIMEM=PAGE+9999", "b.bas": b'10 DIM b% 99999:PRINT "room"'})
    assert Session().execute("*go") == "room\n"


def test_the_prompt_can_be_used_after_an_application_has_failed():
    put({"bad,ff8": arm(0xE7FFFFFF) * 2000})
    basic = Session()
    with pytest.raises(BasicError, match="undefined instruction at &00008000"):
        basic.execute("*bad")
    assert basic.execute('NEW\n10 PRINT "a"\n20 ?(PAGE+8)=98:IF N%=0 THEN N%=1:GOTO 10\nRUN') == "a\nb\n"


def test_a_version_that_is_no_number_is_zero():
    assert Session().execute("*RMEnsure BASIC any Echo no\n*RMEnsure Mine any Echo yes") == "yes\n"


@pytest.mark.parametrize("length", range(0, 100, 7))
def test_a_damaged_module_is_skipped_like_any_other(length):
    put({"m,ffa": module()[:length] + b"\xff" * 9})
    assert Session().execute("*RMLoad m\n*Echo on") == "on\n"
