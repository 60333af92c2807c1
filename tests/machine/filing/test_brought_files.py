"""Files as people bring them: discs under any name, zips, and files with .inf beside them."""

import gzip
import random
import shutil
import struct
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from oaknut import adfs

from bbcbasic import BasicError, Session
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.machine.filing.discs import zips
from bbcbasic.machine.filing.discs.formats import is_disc_image
from bbcbasic.machine.filing.discs.images import read_image
from bbcbasic.machine.filing.faults import DiscError
from bbcbasic.machine.filing.files import Files
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES

INPUTS = Path(__file__).parents[2] / "inputs" / "discs"
PROGRAM = b'\r\x00\x0a\x09\xf1"hi"\r\xff'
LONG_PROGRAM = b"".join(b"\r\x00%c\x45\xf4" % n + b"%c" % (65 + n % 26) * 64 for n in range(200)) + b"\r\xff"


def mount(path):
    assert is_disc_image(path)
    return Files(disc=read_image(str(path), lambda notice: None))


def run(path, name):
    machine, text = Machine(ARCHIMEDES, disc=mount(path).volume), bytearray()
    machine.host.show_text = text.extend
    machine.files.move_in(machine.files.runnable(name))
    Interpreter(machine).run_commands(f'Run "{name}"')
    return text.decode().strip()


def side(data, sectors, name=b"PROG   $", start=2):
    """A DFS side with one file."""
    details = struct.pack("<3H2B", 0, 0, len(data), start >> 8 & 3, start & 255)
    catalogue = (bytes(8) + name).ljust(256, b"\0") + bytes(5) + b"\x08" + sectors.to_bytes(2) + details
    return (catalogue.ljust(start * 256, b"\0") + data).ljust(sectors * 256, b"\0")


def interleave(front, back, sectors_per_track):
    track = sectors_per_track * 256
    return b"".join(front[at : at + track] + back[at : at + track] for at in range(0, len(front), track))


def make_zip(members, name="a.zip", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(name, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, data, method)
    return Path(name)


def acorn(name, load, execution=0):
    member = zipfile.ZipInfo(name)
    member.extra = struct.pack("<2sH4s4I", b"AC", 20, b"ARC0", load, execution, 3, 0)
    return member


@pytest.mark.parametrize(
    ("image", "name", "want"),
    [
        ("two-named-ssd.ssd", "GO", "side zero"),
        ("two-named-ssd.ssd", "BACK", "side two"),
        ("zipped.zip", "GO", "side zero"),
        ("dd.sdd", "GO", "double density"),
    ],
)
def test_a_program_on_a_disc(image, name, want):
    assert run(INPUTS / image, name) == want


def test_any_character_is_in_a_dfs_name():
    names = ["END/", "A/B", "V1.2", "P&Q", "100%", "ME@", "A^B", "<TOP>", "A\\B", "$CASH", "A|B", "A,B"]
    names += ["A B", "NO#1", "%.PCT", "@.AT", "^.UP", "&.AMP", "/.SL", " .SP", "B", "B.SUB", "\x81RED", "-X-"]
    assert [run(INPUTS / "names.ssd", name) for name in names] == [f"file {n}" for n in range(24)]


def test_every_name_in_a_dfs_catalogue_finds_its_own_file():
    files = mount(INPUTS / "names.ssd")
    for entry in files.volume.catalogue(files.current):
        assert files.find(files.full_name(entry)) == entry


def test_any_character_is_a_dfs_directory():
    files = mount(INPUTS / "dirs.ssd")
    assert [files.existing(f"{letter}.FILE").place[1] for letter in "A@%&^\\!"] == list("A@%&^\\!")
    assert files.find("FILE") is None


def test_a_colour_in_a_watford_title_keeps_the_second_catalogue():
    assert mount(INPUTS / "watford-coloured-title.ssd").open_in("B8")


def test_a_large_watford_disc_has_files_past_256k():
    image = bytearray(side(PROGRAM, 1440, b"PROG  \xa0$", start=1100))
    image[512:520] = b"\xaa" * 8
    Path("w.sdd").write_bytes(image)
    assert mount("w.sdd").load("PROG").data == PROGRAM


@pytest.mark.parametrize("extension", ["ssd", "dsd", "ddd", "adf", "img"])
@pytest.mark.parametrize(("sectors", "track"), [(400, 10), (800, 10), (640, 16), (720, 18), (1440, 18)])
def test_the_contents_give_a_dfs_discs_layout(extension, sectors, track):
    front, back, path = side(LONG_PROGRAM, sectors), side(b"b" * 9000, sectors), Path(f"a.{extension}")
    for image in (front + back, interleave(front, back, track), interleave(front, back, track).rstrip(b"\0")):
        path.write_bytes(image)
        assert [mount(path).load(f":{drive}.PROG").data for drive in "02"] == [LONG_PROGRAM, b"b" * 9000]
    for image in (front, front.rstrip(b"\0"), interleave(front, b"\xe5" * len(front), track)):
        path.write_bytes(image)
        assert (mount(path).load("PROG").data, len(mount(path).volume.sides())) == (LONG_PROGRAM, 1)


@pytest.mark.parametrize("form", ["S", "L", "D", "E", "F", "E_PLUS"])
def test_an_adfs_disc_under_a_dfs_suffix(form):
    with adfs.ADFS.create_file("a.adf", getattr(adfs, f"ADFS_{form}")) as image:
        image.path("$.Prog").write_bytes(LONG_PROGRAM)
    assert mount(shutil.copy("a.adf", "a.ssd")).load("Prog").data == LONG_PROGRAM


def test_a_disc_in_a_zip_may_have_company():
    members = {"Game/read me.txt": b"", "Game/GAME.SSD": side(PROGRAM, 800), "__MACOSX/._GAME.SSD": b"x"}
    assert run(make_zip(members, "download"), "PROG") == "hi"


def test_a_zip_keeps_types_and_addresses():
    members = {acorn("a/Sprites", 0xFFFFF940, 7): b"", "b,feb": b"", "c,900-910": b"", "d": PROGRAM}
    members |= {"e.txt": b"", "$.F": b"", "$.F.inf": b"$.F FF1900 FF8023", "g": b"", "g.inf": b"D.G 3000"}
    files = mount(make_zip(members))
    types = [files.existing(name).stamp.file_type for name in ("A.sprites", "b", "d", "e/txt")]
    assert types == [0xFF9, 0xFEB, 0xFFB, 0xFFF]
    stamps = [files.existing(name).stamp for name in ("c", "F", "D.G")]
    assert stamps == [(0x900, 0x910), (0xFFFF1900, 0xFFFF8023), (0x3000, 0x3000)]


def test_an_application_runs_from_its_zip_which_is_never_changed():
    members = {
        acorn("!App/!Run", 0xFFFFEB00): b"Set App$Dir <Obey$Dir>\nRun <App$Dir>.!RunImage\n",
        acorn("!App/!RunImage", 0xFFFFD100): b'PRINT GET$#OPENIN"<App$Dir>.Data":CLOSE#OPENOUT"Scores"',
        "!App/Data": b"level 1\n",
    }
    before = make_zip(members).read_bytes()
    assert run("a.zip", "!App") == run("a.zip", "!App.!RunImage") == "level 1"
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_namesakes_in_a_zip_are_all_there():
    files = mount(make_zip({"game,ffb": b"1", "GAME,fff": b"2", "game/x": b"3", "Game/y": b"4", "../z": b""}))
    assert [entry.name for entry in files.matching("*")] == ["game", "GAME~1", "game~2"]
    assert [entry.name for entry in files.matching("game~2.*")] == ["x", "y"]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({}, "holds no files"),
        ({"a.ssd": b"1", "b.ssd": b"2"}, "holds 2 discs"),
        ({"a.ssd": b"PK\3\4"}, "cut short"),
        ({"tape.uef": b"UEF File!\0"}, "UEF"),
        ({"a": bytes(2**19), "b": bytes(2**19 + 1)}, "unpacks to more than the limit"),
        ({"d/" * 200 + "a": b""}, "too many"),
        ({f"d/{n}": b"" for n in range(200)}, "too many"),
    ],
)
def test_a_zip_that_is_refused(members, cause, monkeypatch):
    monkeypatch.setattr(zips, "MOST_UNPACKED", 2**20)
    monkeypatch.setattr(zips, "MOST_NAMES", 300)
    with pytest.raises(DiscError, match=cause):
        mount(make_zip(members))


def test_a_zip_cannot_unpack_to_more_than_it_declares():
    data = make_zip({"a": bytes(2**20)}).read_bytes()
    Path("a.zip").write_bytes(data.replace(struct.pack("<I", 2**20), struct.pack("<I", 10)))
    with pytest.raises(DiscError, match="'a' cannot be unpacked"):
        mount("a.zip")
    with pytest.raises(DiscError, match="other than deflate"):
        mount(make_zip({"a": b"x"}, method=zipfile.ZIP_BZIP2))


def test_random_damage_to_a_zip_never_gives_a_python_error():
    whole = make_zip({acorn("d/a", 0xFFFFFB00): PROGRAM, "b": LONG_PROGRAM, "b.inf": b"B 0 0"}).read_bytes()
    generator, whole_programs = random.Random(1), 0
    for _ in range(1500):
        data = bytearray(whole)
        for _ in range(3):
            data[generator.randrange(4, len(data))] = generator.choice([0, 255, generator.randrange(256)])
        Path("a.zip").write_bytes(data)
        with suppress(DiscError, BasicError):
            whole_programs += mount("a.zip").load("d.a").data == PROGRAM
    assert whole_programs


@pytest.mark.parametrize(
    ("name", "data", "what"),
    [
        ("tape.uef", b"anything", "UEF"),
        ("tape", b"UEF File!\0\x0a\0", "UEF"),
        ("tape.ssd", gzip.compress(b"UEF File!\0\x0a\0", mtime=0), "UEF"),
        ("game.zip", b"\x1a\x82!Game\0", "Spark"),
        ("game,ddc", b"anything", "Spark"),
        ("game.arc", b"Archive\0", "ArcFS"),
        ("game.ssd.gz", gzip.compress(bytes(999), mtime=0), "gzip"),
        ("opus.sdd", side(b"", 720)[:4096] + b"\x20\x02\xd0\x12", "Opus DDOS"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_are_refused_by_name(name, data, what):
    Path(name).write_bytes(data)
    with pytest.raises(DiscError, match=what):
        mount(name)


def test_files_taken_off_a_disc():
    basic = Session(root=INPUTS / "inf")
    basic.load(INPUTS / "inf" / "$.MAIN")
    assert basic.run().split() == ["main", "table"]


def test_an_inf_file_gives_the_name_and_its_addresses_survive_a_move():
    Path("A_B.bin").write_bytes(b"x")
    Path("A_B.bin.INF").write_bytes(b"$.A?B  FF0E00 FF802B 000001 Locked CRC=1234\r\n")
    files = Files()
    assert files.existing("a?b").stamp == (0xFFFF0E00, 0xFFFF802B)
    files.rename("A?B", "moved")
    assert (Files().existing("moved").stamp, Files().find("A?B")) == ((0xFFFF0E00, 0xFFFF802B), None)


@pytest.mark.parametrize(
    "text", [b"", b"[Version]\r\nSignature=$Windows NT$", b'"a 1 2', b"a -1 zz", b"\xff" * 9999]
)
def test_a_bad_inf_file_does_not_hide_its_file(text):
    Path("a").write_bytes(b"x")
    Path("a.inf").write_bytes(text)
    assert Files().load("a").data == b"x"
