"""The file star commands and SWIs."""

import os
import struct
from pathlib import Path

import pytest
from file_rig import make, on_posix, tree

from bbcbasic.errors import BasicError
from bbcbasic.machine import reading
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.riscos.swi_names import swi_number

BUFFER = 0xA000


@pytest.fixture
def machine():
    machine = Machine(ARCHIMEDES)
    yield machine
    machine.close()


def star(machine, *commands):
    text = bytearray()
    machine.host.show_text = text.extend
    for command in commands:
        machine.oscli(command)
    return text.decode("latin-1")


def sys(machine, name, *values):
    registers = Registers()
    for number, value in enumerate(values):
        registers.r[number] = 0x9000 + 256 * number if isinstance(value, str) else value
        if isinstance(value, str):
            machine.memory.write_string(registers.r[number], value)
    machine.swi(swi_number(name), registers)
    return registers.r


def test_cat_lists_names_as_risc_os_spells_them(machine):
    make(b_txt=b"", a_bas=b"", sub__c=b"")
    assert star(machine, ".") == "Dir. $\na/bas        WR/     b/txt        WR/     sub          D/     \n"
    assert star(machine, "CAT sub").endswith("\nc            WR/    \n")


@on_posix
def test_a_host_name_cannot_send_control_codes(machine):
    Path("a\x1b\x16\u03c0").write_text("x")
    assert "a###" in star(machine, "CAT")
    assert star(machine, "TYPE a###") == "x\n"


def test_ex_and_info(machine):
    star(machine, "SAVE code 9000 +1234 9004", "CREATE blank 10", "SETTYPE blank Sprite")
    assert star(machine, "INFO c*") == "code         WR/                  00009000 00009004    5 Kbytes\n"
    assert star(machine, "EX").splitlines()[1].split()[::5] == ["blank", "16"]
    assert "Sprite" in star(machine, "FILEINFO blank")


def test_moving_among_directories(machine):
    star(machine, "CDIR a", "CDIR a.b", "DIR a.b", "CREATE 1", "UP", "CREATE 2", "BACK", "CREATE 3")
    star(machine, "DIR", "CREATE 4", "CREATE \\.5")
    assert sorted(tree()) == ["4", "a/2", "a/b/1", "a/b/3", "a/b/5"]


@pytest.mark.parametrize("numbers", ["9000 9003", "9000+3", "&9000 + 3", "9000 +3 9000 9000"])
def test_save_and_load(machine, numbers):
    machine.memory.write(0x9000, b"abcd")
    star(machine, f'S."my block" {numbers}')
    machine.memory.write(0x9000, b"....")
    star(machine, 'L."my block"', 'LOAD "my block" FFFF0900')
    assert (machine.memory.read(0x9000, 4), machine.memory.read(0x900, 4)) == (b"abc.", b"abc\0")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("RENAME a", r"Syntax: \*Rename <object> <new name>"),
        ("RENAME a B", "already exists"),
        ("RENAME d d.e", "Bad rename"),
        ("SAVE a 9000", r"Syntax: \*Save"),
        ("SAVE a 9000 8000", "Bad address"),
        ("SAVE a 9000 +zz", "Number not recognised"),
        ("SAVE a 9000 +7000000", "abort on data transfer"),
        ("LOAD a", "No load action"),
        ("LOAD a 3000000", "abort on data transfer"),
        ("LOAD d 9000", "is a directory"),
        ("DIR a", "is a file"),
        ("DIR none", "Directory 'none' not found"),
        ("DELETE d", "not empty"),
        ("DELETE *", "wild cards"),
        ("DELETE $", "current directory"),
        ("WIPE @ ~CR", "current directory"),
        ("SETTYPE a Nonsense", "unrecognised"),
        ("ACCESS a Q", "Bad attribute"),
        ("CDIR a", "already exists"),
        ("COPY a b Z", "option not known"),
        ("COPY a A FD", "Bad copy"),
        ("COPY a d", "is a directory"),
        ("COPY d d.e R", "Bad copy"),
        ("COPY # c", "wild cards"),
        ("RUN a", "Cannot run"),
    ],
)
def test_a_command_that_fails_changes_nothing(machine, command, message):
    make(a=b"1", b=b"2", d__c=b"3")
    with pytest.raises(BasicError, match=message):
        star(machine, command)
    assert tree() == {"a": b"1", "b": b"2", "d/c": b"3"}


def test_types_follow_a_file_through_copy_and_rename(machine):
    make(a=b"1")
    star(machine, "SETTYPE a &FF9", "COPY a b", "RENAME a c", "COPY b d", "SETTYPE d Text")
    assert sorted(tree()) == ["b,ff9", "c,ff9", "d"]


@on_posix  # Wine cannot do it
def test_a_rename_may_change_only_the_case(machine):
    make(a=b"1")
    star(machine, "RENAME a A")
    assert sorted(tree()) == ["A"]


def test_the_type_of_an_open_file_can_be_set(machine):
    file = machine.files.handles[machine.files.open_out("a")]
    star(machine, "SETTYPE a FEB")
    file.write(b"x")
    with pytest.raises(BasicError, match="already open"):
        star(machine, "DELETE a")
    star(machine, "CLOSE")
    assert tree() == {"a,feb": b"x"}


def test_copy_with_wildcards_and_directories(machine):
    make(d__x_txt=b"1", d__y=b"2", d__e__z=b"3")
    star(machine, "COPY d.*/txt *", "COPY d.y @.*", "COPY d moved ~C R D")
    assert tree() == {"x.txt": b"1", "y": b"2", "moved/x.txt": b"1", "moved/y": b"2", "moved/e/z": b"3"}
    assert not os.path.exists("d")


@on_posix
def test_recursion_does_not_follow_a_link_to_a_directory(machine):
    make(d__x=b"1", keep__y=b"2")
    os.symlink("../keep", "d/link")
    os.symlink(".", "d/loop")
    star(machine, "COPY d e R", "WIPE d ~C R")
    assert tree() == {"e/x": b"1", "keep/y": b"2"}


def test_wipe_asks(machine):
    make(a=b"", b=b"", c=b"", d=b"")
    machine.keyboard.use_script("ynq")
    assert star(machine, "WIPE *").count("(Y/N/Quiet) ?") == 3
    assert sorted(tree()) == ["b"]


def test_access_locks_and_force_overrides(machine):
    make(a=b"1", b=b"2")
    star(machine, "ACCESS a LR")
    with pytest.raises(BasicError, match="locked"):
        star(machine, "DELETE a")
    star(machine, "COPY b a F")
    assert tree()["a"] == b"2"


def test_type_list_and_print(machine):
    make(t=b"a\r\nb\n\r\n\rc\t\x1b\x85|\xa3")
    assert star(machine, "TYPE t") == "a\nb\n\nc|I|[\x85||\xa3\n"
    assert star(machine, "LIST t -TabExpand").split("\n")[3].startswith("   4 c        |[")
    make(v=bytes([22, 9]))
    star(machine, "PRINT v")
    assert (machine.vdu.mode, machine.files.handles) == (9, {})


@pytest.mark.parametrize("length", [4094, 4095, 4096, 9000])
def test_type_keeps_a_pair_of_line_ends_together_across_blocks(machine, length):
    make(t=b"x" * length + b"\r\n\r\ny\n")
    assert star(machine, "TYPE t") == "x" * length + "\n\ny\n"


def test_dump(machine):
    make(t=b"skip0123456789abcdef\0\xff")
    assert star(machine, "DUMP t 4").splitlines()[1:] == [
        "Address  : 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F 10 11 12 13 :     ASCII data",
        "",
        "00000004 : 30 31 32 33 34 35 36 37 38 39 61 62 63 64 65 66 : 0123456789abcdef",
        "00000014 : 00 FF                                           : .\xff",
    ]


def test_escape_stops_a_listing_and_closes_its_file(machine):
    make(t=b"line\n" * 100)
    machine.host.show_text = lambda text: machine.keyboard.signal_escape()
    with pytest.raises(BasicError, match="Escape"):
        machine.oscli("TYPE t")
    assert (machine.vdu.vpos, machine.files.handles) == (1, {})


def test_screensave_writes_a_png_only_if_the_name_says_so(machine):
    star(machine, "SCREENSAVE shot.png", "SCREENSAVE shot2")
    assert {name: data[:4] for name, data in tree().items()} == {
        "shot.png": b"\x89PNG",
        "shot2,ff9": b"\1\0\0\0",
    }


def test_spool_and_spool_on(machine):
    star(machine, "SPOOL a", "ECHO 1", "SPOOL b", "ECHO 2", "SPOOLON a", "ECHO 3", "CLOSE", "ECHO 4")
    assert tree() == {"a": b"1\n\r3\n\r", "b": b"2\n\r"}


def test_exec_comes_before_the_keyboard_and_closes_itself(machine):
    make(keys=b"ab")
    machine.keyboard.use_script("c")
    star(machine, "EXEC keys")
    assert bytes(reading.read_key(machine) for _ in range(3)) == b"abc"
    assert machine.files.handles == {}


def test_build_and_append(machine):
    machine.keyboard.use_script("one{return}{escape}two{return}{escape}")
    star(machine, "BUILD t", "APPEND t")
    assert tree() == {"t": b"one\rtwo\r"}


def test_an_application_runs_its_obey_file(machine):
    os.mkdir("!App")
    Path("!App/!Run,feb").write_text("| Start\nEcho <Obey$Dir> %1 %*0 100%%\n")
    assert star(machine, "!app a b") == "$.!App b a b 100%\n"


def test_an_obey_file_that_runs_itself_is_an_error(machine):
    Path("again,feb").write_text("Obey again\n")
    with pytest.raises(BasicError):
        star(machine, "again")


def test_os_file_reads_and_writes_catalogue_information(machine):
    sys(machine, "OS_File", 7, "f", 0x1900, 0x8023, 0, 5)
    sys(machine, "OS_File", 3, "f", 0, 0x1234)
    assert sys(machine, "OS_File", 23, "F")[2:7] == [0x1900, 0x1234, 5, 3, -1]
    sys(machine, "OS_File", 8, "!d")
    assert sys(machine, "OS_File", 23, "!d")[:7:6] == [2, 0x2000]
    assert sys(machine, "OS_File", 13, "f", 0, 0, "!d.,$.")[0] == 1
    assert tree() == {"f,1900-1234": bytes(5)}


def test_a_new_file_has_the_machines_date(machine):
    machine.clock.date = 0x4012345600
    star(machine, "CREATE f")
    load, execution = sys(machine, "OS_File", 17, "f")[2:4]
    assert (load & 0xFFFFFFFF, execution >> 8) == (0xFFFFFD40, 0x123456)


def test_os_find_can_insist(machine):
    with pytest.raises(BasicError, match="File 'none' not found"):
        sys(machine, "OS_Find", 0x4F, "none")


def test_os_gbpb_reads_a_directory_a_name_at_a_time(machine):
    make(d__b_txt=b"", d__A=b"", d__c_txt=b"")
    found, offset = [], 0
    while offset != -1:
        count, offset = sys(machine, "OS_GBPB", 9, "d", BUFFER, 1, offset, 99, "*/TXT")[3:5]
        found += [machine.memory.read_string(BUFFER)] * count
    assert found == ["b/txt", "c/txt"]
    assert machine.files.find("d." + found[0])


def test_os_gbpb_records(machine):
    make(ab=b"12345", c__d=b"")
    assert sys(machine, "OS_GBPB", 12, "", BUFFER, 9, 0, 99, 0)[3] == 2
    assert struct.unpack("<4i4s8x4i2s", machine.memory.read(BUFFER + 8, 46)) == (
        *(5, 3, 1, 0xFFD, b"ab\0\0"),
        *(0, 0, 2, 0x1000, b"c\0"),
    )
    assert sys(machine, "OS_GBPB", 8, 0, BUFFER, 3, 0)[3:5] == [1, 2]
    assert machine.memory.read(BUFFER, 5) == b"\2ab\1c"
    with pytest.raises(BasicError, match="Buffer overflow"):
        sys(machine, "OS_GBPB", 9, "", BUFFER, 1, 0, 2, 0)


def test_a_full_name_finds_its_file_again(machine):
    make(d__a_txt=b"x")
    star(machine, "DIR d")
    assert sys(machine, "OS_FSControl", 37, "A.TXT", 0, 0, 0, 0)[5] == -len("HostFS::0.$.d.a/txt")
    sys(machine, "OS_FSControl", 37, "A.TXT", BUFFER, 0, 0, 99)
    assert machine.files.load(machine.memory.read_string(BUFFER)).data == b"x"


def test_os_fs_control_copies_and_names_types(machine):
    make(a=b"1", b=b"2")
    sys(machine, "OS_FSControl", 26, "a", "b", 0x82)
    assert tree() == {"b": b"1"}
    assert struct.pack("<2i", *sys(machine, "OS_FSControl", 18, 0, 0xFFB)[2:4]) == b"BASIC   "
    assert sys(machine, "OS_FSControl", 31, "obey")[2] == 0xFEB


@pytest.mark.parametrize(
    ("name", "reason", "message"),
    [
        ("OS_Args", 8, "OS_Args 8 is not supported"),
        ("OS_FSControl", 12, "OS_FSControl 12 is not supported"),
        ("OS_GBPB", 99, "Bad OSGBPB call"),
    ],
)
def test_a_reason_that_we_lack_is_named(machine, name, reason, message):
    with pytest.raises(BasicError, match=message):
        sys(machine, name, reason, "a")


def test_without_recursion_a_named_directory_gives_only_its_own_files(machine):
    make(d__x=b"1", d__s__y=b"22")
    assert star(machine, "COPY d e", "COUNT d ~R", "COUNT d") == (
        "1 file counted, total 1 byte\n2 files counted, total 3 bytes\n"
    )
    assert os.listdir("e") == ["x"]


def test_a_path_of_several_places_is_for_reading_only(machine):
    make(d__x=b"1", e__y=b"2", f__z=b"3")
    star(machine, "SET Inner$Path e.,f.", "SET My$Path d.,Inner:", "SET File$Path My:")
    assert star(machine, "TYPE My:z", 'TYPE "<121>"', "TYPE $.d.x") == "3\n2\n1\n"
    assert star(machine, "INFO My:z*").startswith("z ")
    for command, message in ("DELETE My:x", "multiple entries"), ("DELETE x", "not found"):
        with pytest.raises(BasicError, match=message):
            star(machine, command)


def test_paths_that_multiply_yield_to_escape(machine):
    star(machine, *(f"SET p{n}$Path " + ",".join([f"p{n + 1}:"] * 50) for n in range(6)), "SET p6$Path d.")
    machine.keyboard.signal_escape()
    with pytest.raises(BasicError, match="Escape"):
        machine.files.find("p0:x")


def test_a_host_file_may_have_a_name_that_risc_os_refuses(machine):
    Path("a$b..c").write_text("x")
    assert star(machine, "TYPE a$b..c") == "x\n"
    with pytest.raises(BasicError, match="not recognised"):
        star(machine, "CREATE b$c")


def test_the_null_device_is_always_empty(machine):
    star(machine, "SAVE null: 9000 +10", "SPOOL null:", "ECHO a", "SPOOL")
    assert (machine.files.handles[machine.files.open_in("Null:")].at_end, tree()) == (True, {})


def test_every_read_after_the_end_of_a_file_fails(machine):
    make(a=b"")
    handle = machine.files.open_in("a")
    sys(machine, "OS_BGet", 0, handle)
    for _ in range(2):
        with pytest.raises(BasicError, match="End of file"):
            sys(machine, "OS_BGet", 0, handle)


def test_a_host_pattern_is_not_taken_for_a_directory(machine):
    make(a_txt=b"", b_bas=b"", d__txt=b"")
    star(machine, "WIPE *.txt ~C")
    assert sorted(tree()) == ["b.bas", "d/txt"]
