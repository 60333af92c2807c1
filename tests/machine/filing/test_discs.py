"""Disc images, made here with oaknut."""

import contextlib
import random
import tempfile
from pathlib import Path

import pytest
from oaknut import adfs, dfs
from oaknut.dfs.formats import WATFORD_DFS_80T_SINGLE_SIDED
from oaknut.file import Access

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing import quota
from bbcbasic.machine.filing.discs.images import read_image
from bbcbasic.machine.filing.faults import DiscError
from bbcbasic.machine.filing.files import Files
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES

PROGRAM = b'\r\x00\x0a\x09\xf1"hi"\r\xff'
CODE_6502 = b"\xa9\x41\x20\xee\xff\x60"
LONG = random.Random(1).randbytes(9000)
ADFS_FORMATS = ["S.adf", "M.adf", "L.adl", "D.adf", "E.adf", "F.adf", "E_PLUS.adf"]


def make_dfs(name="games.dsd", boot=b'*BASIC\rPAGE=&1900\rCLOSE#0:CH."menu"\r'):
    with dfs.DFS.create_file(name, title="GAMES", boot_option=3) as side:
        side.path("$.!BOOT").write_bytes(boot)
        side.path("$.MENU").write_bytes(PROGRAM, load_address=0xFFFF1900, exec_address=0xFFFF8023)
        side.path("$.CODE").write_bytes(CODE_6502, load_address=0x900, exec_address=0x900, access=Access.L)
        side.path("$.D").write_bytes(b"file D")
        side.path("D.A/B").write_bytes(b"in D")
        side.path("$.LONG").write_bytes(LONG)
    if name.endswith(".dsd"):
        with dfs.DFS.from_file(name, side=1) as side:
            side.path("$.BACK").write_bytes(PROGRAM)
            side.path("$.LONG").write_bytes(LONG[::-1])
    return Path(name)


@contextlib.contextmanager
def new_adfs(name, form):
    """Made elsewhere, since oaknut keeps the file mapped, and Windows then lets nobody change it."""
    original = Path(tempfile.mkdtemp(dir=Path.cwd().parent), name)
    with adfs.ADFS.create_file(original, form, title="Arc") as image:
        yield image
    Path(name).write_bytes(original.read_bytes())


def make_adfs(name="E.adf"):
    with new_adfs(name, getattr(adfs, f"ADFS_{Path(name).stem}")) as image:
        image.path("$.!Boot").write_bytes(
            b"| Start\nRun <Obey$Dir>.Games.Tetris\n", load_address=0xFFFFEB40, exec_address=1
        )
        image.path("$.Games").mkdir()
        image.path("$.Games.Tetris").write_bytes(PROGRAM, load_address=0xFFFFFB40, exec_address=1)
        image.path("$.Games.notes/txt").write_bytes(b"notes")
        image.path("$.Long").write_bytes(LONG)
    return Path(name)


def mount(path):
    notices = []
    return Files(disc=read_image(str(path), notices.append)), notices


def printed(files, command):
    machine, text = Machine(ARCHIMEDES, disc=files.volume), bytearray()
    machine.host.show_text = text.extend
    machine.oscli(command)
    return text.decode("latin-1")


def cut_within_long(path):
    data = path.read_bytes()
    path.write_bytes(data[: data.index(LONG[-100:-90])])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("menu", PROGRAM),
        (":0.$.Long", LONG),
        (":2.LONG", LONG[::-1]),
        ("DFS::2.$.long", LONG[::-1]),
        ("D", b"file D"),
        ("d.a/b", b"in D"),
        ("M*", PROGRAM),
        ("BACK", PROGRAM),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_names_on_both_sides_of_a_dfs_disc(name, data):
    assert mount(make_dfs())[0].load(name).data == data


def test_the_current_drive_and_directory_of_a_dfs_disc():
    machine = Machine(ARCHIMEDES, disc=mount(make_dfs())[0].volume)
    files = machine.files
    machine.oscli("DIR D")
    assert (bool(files.find("A/B")), files.find("MENU"), bool(files.find("$.MENU"))) == (True, None, True)
    machine.oscli("DRIVE 2")
    assert files.load("LONG").data == LONG[::-1]
    with pytest.raises(BasicError, match="Bad drive"):
        files.find(":1.LONG")


def test_a_program_on_the_second_side_finds_its_files_there():
    files, _ = mount(make_dfs())
    files.move_in(files.runnable("back"))
    assert files.load("LONG").data == LONG[::-1]


def test_the_catalogue_marks_basic():
    assert printed(mount(make_dfs())[0], "CAT").splitlines() == [
        "Dir. :0.$ Option 03 (Exec) GAMES",
        "!BOOT        WR/          CODE         LR/          D            WR/         ",
        "LONG         WR/          MENU         WR/    BASIC D.A/B        WR/         ",
        "",
        "Dir. :2.$ Option 03 (Exec)",
        "BACK         WR/    BASIC LONG         WR/         ",
    ]


def test_info_takes_a_wildcard_for_the_dfs_directory():
    assert printed(mount(make_dfs())[0], "INFO *.*B*").split("\n")[1].startswith("D.A/B")


@pytest.mark.parametrize("command", ["RUN CODE", "/code", "CODE"])
def test_6502_code_is_named_as_the_cause(command):
    with pytest.raises(BasicError, match="6502 machine code"):
        printed(mount(make_dfs())[0], command)


@pytest.mark.parametrize("name", ADFS_FORMATS)
def test_each_adfs_format(name):
    files, notices = mount(make_adfs(name))
    assert files.load("$.games.TETRIS")[:2] == files.load("Games/Tetris")[:2] == (PROGRAM, 0xFFB)
    assert files.load("games/notes.txt").data == b"notes"
    assert files.load("long").data == LONG
    assert "Games" in printed(files, "CAT")
    assert notices == []


def test_a_watford_catalogue_holds_more_than_31_files():
    with dfs.DFS.create_file("w.ssd", WATFORD_DFS_80T_SINGLE_SIDED) as side:
        for n in range(40):
            side.path(f"$.F{n}").write_bytes(b"%d" % n)
    files, _ = mount("w.ssd")
    assert [files.load(f"F{n}").data for n in range(40)] == [b"%d" % n for n in range(40)]


def test_a_title_in_teletext_colours_is_no_damage():
    path = make_dfs("a.ssd")
    path.write_bytes(b"\x81\x0c\x83" + path.read_bytes()[3:])
    assert printed(mount(path)[0], "CAT").startswith("Dir. :0.$ Option 03 (Exec) ES\n")


@pytest.mark.parametrize("make", [make_dfs, make_adfs])
def test_writes_stay_in_memory_with_one_notice(make):
    path = make()
    before = path.read_bytes()
    files, notices = mount(path)
    files.close(files.open_up("long"))
    assert notices == []
    files.handles[files.open_up("long")].write(b"new")
    files.handles[files.open_out("scores")].write(b"100")
    files.close_all()
    files.rename("long", "longer")
    files.delete(files.existing("!boot"))
    assert (files.load("SCORES").data, files.load("longer").data) == (b"100", b"new" + LONG[3:])
    assert files.find("!boot") is None
    assert len(notices) == 1 and "memory" in notices[0]
    assert (path.read_bytes(), list(Path().iterdir())) == (before, [path])


def test_writes_in_memory_are_limited(monkeypatch):
    monkeypatch.setattr(quota, "ROOM_IN_MEMORY", 5000)
    files, _ = mount(make_dfs())
    for _ in range(3):
        files.save("again", bytes(3000))
    with pytest.raises(BasicError, match="Disc full"):
        files.save("more", bytes(3000))
    with pytest.raises(BasicError, match=r"Disc full$"):
        files.handles[files.open_out("again")].resize(6000)


def test_a_locked_file_on_a_disc():
    files, _ = mount(make_dfs())
    with pytest.raises(BasicError, match="locked"):
        files.save("CODE", b"")
    printed(files, "ACCESS CODE")
    files.save("CODE", b"")
    assert files.load("CODE").data == b""


def test_a_disc_gives_no_way_to_the_host(tmp_path):
    files, _ = mount(make_adfs())
    assert files.find(str(tmp_path / "E.adf")) is files.find("E.adf") is None
    with pytest.raises(BasicError):
        files.find("../E.adf")


@pytest.mark.parametrize("name", ["a.ssd", "L.adl", "M.adf", "E.adf"])
def test_an_image_may_stop_after_its_last_file(name):
    path = make_dfs(name) if name.endswith("ssd") else make_adfs(name)
    path.write_bytes(path.read_bytes().rstrip(b"\0"))
    files, notices = mount(path)
    assert (files.load("LONG").data, notices) == (LONG, [])


@pytest.mark.parametrize("name", ["a.ssd", "a.dsd", "L.adl", "D.adf", "E.adf"])
def test_a_file_that_runs_past_the_end_is_refused_and_the_rest_are_not(name):
    path = make_dfs(name) if name.endswith("sd") else make_adfs(name)
    cut_within_long(path)
    files, _ = mount(path)
    assert "the image is damaged: 'long' runs past the end" in printed(files, "CAT").lower()
    assert files.load("!BOOT").data
    with pytest.raises(BasicError, match="runs past the end of the image"):
        files.load("LONG")


def test_an_image_with_no_whole_file_is_refused():
    path = make_dfs("a.ssd")
    path.write_bytes(path.read_bytes()[:512])
    with pytest.raises(DiscError, match=r"a\.ssd: the image is damaged: '!BOOT' runs past the end"):
        mount(path)


def test_a_broken_directory_is_an_error_when_it_is_reached():
    path = make_adfs("M.adf")
    data = path.read_bytes()
    games = data.rindex(b"Hugo", 0, data.rindex(b"Hugo"))
    path.write_bytes(data[:games] + b"????" + data[games + 4 :])
    files, _ = mount(path)
    with pytest.raises(BasicError, match="broken directory 'Games'"):
        files.load("Games.Tetris")


@pytest.mark.parametrize("extension", ["ssd", "dsd", "adf", "adl"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"10 PRINT", "cut short|not an ADFS disc"),
        (bytes(204800), r"not an? A?DFS disc"),
        (b"\xe5" * 204800, r"not an? A?DFS disc"),
        (b"<html>Not found</html>\n" * 999, r"not an? A?DFS disc"),
        (random.Random(2).randbytes(819200), r"not an? A?DFS disc"),
        (b"PK\3\4" + LONG, "zip archive"),
    ],
    ids=["empty", "short", "zeros", "unformatted", "text", "random", "zip"],
)
def test_rubbish_is_refused(extension, data, cause):
    Path(f"bad.{extension}").write_bytes(data)
    with pytest.raises(DiscError, match=rf"^bad\.{extension}: .*({cause})"):
        mount(f"bad.{extension}")


@pytest.mark.parametrize(("name", "cause"), [("none.ssd", "No such file"), (".", "directory|denied")])
def test_what_is_no_image_is_refused(name, cause):
    with pytest.raises(DiscError, match=cause):
        mount(name)


@pytest.mark.parametrize(("name", "span"), [("a.dsd", 512), ("S.adf", 3000), ("E.adf", 6000)])
def test_random_damage_never_gives_a_python_error(name, span):
    path = make_dfs(name) if name.endswith("sd") else make_adfs(name)
    whole, generator, catalogues = path.read_bytes(), random.Random(3), 0
    for _ in range(40):
        data = bytearray(whole)
        for _ in range(generator.choice([2, 20])):
            data[generator.randrange(span)] = generator.randrange(256)
        path.write_bytes(data)
        with contextlib.suppress(DiscError, BasicError):
            files, _ = mount(path)
            catalogues += "Dir." in printed(files, "CAT") + printed(files, "EX")
    assert catalogues


def test_an_l_disc_is_read_rightly_under_the_wrong_extension():
    program = PROGRAM[:-2] * 1000 + b"\r\xff"
    with new_adfs("a.adl", adfs.ADFS_L) as image:
        image.path("$.Prog").write_bytes(program)
    assert mount(Path("a.adl").rename("a.adf"))[0].load("Prog").data == program
