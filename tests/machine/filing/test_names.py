"""Which file a name means, and what a new file is called on the host."""

import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing.files import Files, FilingHooks
from bbcbasic.machine.filing.stamps import BASIC, DATA, TEXT, Stamp

PROGRAM = b"\r\x00\x0a\x05\xe0\r\xff"


def make(*paths):
    """Each file holds its own host path."""
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(path.as_posix(), "utf-8")


def host_files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


def found(files, name):
    entry = files.find(name)
    return entry and files.read(entry).decode()


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("notes.txt", "notes.txt"),
        ("NOTES/TXT", "notes.txt"),
        ("  notes/txt  ", "notes.txt"),
        ("notes/txt\rrubbish", "notes.txt"),
        ("$.Games.Tetris", "games/tetris,ffb"),
        ("games/tetris,FFB", "games/tetris,ffb"),
        ("games\\tetris", "games/tetris,ffb"),
        ("./games//tetris", "games/tetris,ffb"),
        ("@.games.^.games.tetris", "games/tetris,ffb"),
        ("games/../notes.txt", "notes.txt"),
        ("&.games.code", "games/code,1900-8023"),
        ("ADFS::HardDisc4.$.games.tetris", "games/tetris,ffb"),
        (":0.games.tetris", "games/tetris,ffb"),
        ("-adfs-$.notes/txt", "notes.txt"),
        ("games.bas", "games.bas"),
        ("games/level.1.map", "games/level.1.map"),
        ("games.level/1/map", "games/level.1.map"),
        ("v1.2/read me", "v1.2/Read Me"),
        ("v1/2.read\xa0me", "v1.2/Read Me"),
        ("g*s.t#tris", "games/tetris,ffb"),
        ("-draft-copy", "-draft-copy"),
        ("caf\xe9", "CAF\xc9"),
        ("games/tetris,fd1", None),
        ("notes", None),
        ("nowhere/../notes.txt", None),
        ("", None),
    ],
)
def test_a_name_finds_the_file_that_a_person_means(name, path):
    make("notes.txt", "games.bas", "games/tetris,ffb", "games/code,1900-8023", "games/level.1.map")
    make("v1.2/Read Me", "-draft-copy", "CAF\xc9")
    assert found(Files(), name) == path


def test_the_exact_spelling_wins():
    make("p", "p,ffb", "Q,ffb")
    assert [found(Files(), name) for name in ("p", "p,ffb", "q")] == ["p", "p,ffb", "Q,ffb"]


def test_an_absolute_path_inside_the_root_is_taken(tmp_path):
    make("a/b.txt")
    assert found(Files(), str(tmp_path / "a" / "b.txt")) == "a/b.txt"


@pytest.mark.parametrize(
    ("name", "file_type", "path"),
    [
        ("p", BASIC, "p,ffb"),
        ("p,ffb", BASIC, "p,ffb"),
        ("d", DATA, "d"),
        ("t", TEXT, "t"),
        ("notes/txt", TEXT, "notes.txt"),
        ("p.bas", BASIC, "p.bas"),
        ("p.bbc", BASIC, "p.bbc"),
        ("sprites", 0xFF9, "sprites,ff9"),
        ("OLD.p", BASIC, "old/p,ffb"),
        ("old/p.dat", DATA, "old/p.dat"),
        ("old.2/p", DATA, "old.2/p"),
        ("new/p", DATA, "new.p"),
    ],
)
def test_the_host_name_of_a_new_file(name, file_type, path):
    os.mkdir("old")
    os.mkdir("old.2")
    files = Files()
    files.save(name, b"x", file_type)
    assert host_files() == [path]
    assert files.load(name)[:2] == (b"x", file_type)


def test_saving_replaces_a_file_of_another_case_and_type():
    make("Prog,fd1")
    Files().save("prog", PROGRAM, BASIC)
    assert host_files() == ["Prog,ffb"]


def test_a_program_kept_without_a_suffix_keeps_its_name():
    Path("game").write_bytes(PROGRAM)
    Files().save("game", PROGRAM, BASIC)
    assert host_files() == ["game"]


def test_saving_over_one_file_does_not_take_its_namesake():
    make("p", "p,ffb")
    Files().save("p", PROGRAM, BASIC)
    assert (Path("p").read_bytes(), Path("p,ffb").read_text()) == (PROGRAM, "p,ffb")


def test_addresses_last_from_one_run_to_the_next():
    Files().store("code", b"x", Stamp(0x900, 0x910))
    assert host_files() == ["code,900-910"]
    assert Files().existing("code").stamp == (0x900, 0x910)


@pytest.mark.parametrize(
    "name", ["", " ", "a*", "a#", "a.", "a.^", 'a"', "x" * 256, "Printer:", "$", "a/b:c"]
)
def test_a_name_that_could_not_be_found_again_is_refused(name):
    with pytest.raises(BasicError):
        Files().open_out(name)
    assert os.listdir() == []


def test_a_program_may_be_named_without_its_extension():
    make("part2.bas", "part2/data")
    files = Files()
    assert files.load("Part2").name == "part2.bas"
    assert files.find("part2").is_directory


def test_a_missing_file_is_looked_for_beside_the_program():
    make("games/main.bas", "games/map", "games/both", "both", "shared")
    files = Files()
    files.set_program_path("games/main.bas")
    names = ("map", "$.map", "<Game$Dir>.map", "both", "^.shared")
    assert [found(files, name) for name in names] == ["games/map"] * 3 + ["both", "shared"]


def test_a_program_outside_the_root_gets_a_hint_and_no_files():
    make("root/x", "games/main.bas", "games/map")
    files = Files("root")
    files.set_program_path("games/main.bas")
    with pytest.raises(BasicError, match="not found") as caught:
        files.load("map")
    assert "--root=games" in caught.value.hint


def test_variables_and_paths_in_names():
    make("lib/maths")
    files = Files(
        hooks=FilingHooks(variable={"Lib$Path": "<Where>.", "Where": "$.lib", "Loop$Path": "Loop:"}.get)
    )
    assert found(files, "Lib:maths") == found(files, "<Where>.maths") == "lib/maths"
    with pytest.raises(BasicError, match="not recognised"):
        files.find("Loop:x")


def test_a_large_folder_is_listed_once_however_many_files_are_made(monkeypatch):
    make(*(f"old{n}" for n in range(100)))
    listings, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: listings.append(path) or listdir(path))
    files = Files()
    for n in range(20):
        files.close(files.open_out(f"New{n}"))
    files.delete(files.existing("NEW3"))
    assert (bool(files.find("new2")), files.find("new3"), len(listings)) == (True, None, 1)


def test_a_change_made_by_the_host_to_a_large_folder_is_seen():
    make(*(f"old{n}" for n in range(100)))
    os.utime(".", (0, 0))
    files = Files()
    assert files.find("late") is None
    make("late")
    assert found(files, "LATE") == "late"


@given(st.text("abAB./,f1 $-\xe9", min_size=1, max_size=8), st.sampled_from([BASIC, DATA, TEXT, 0xFF9]))
def test_whatever_is_saved_loads_back_by_the_same_name(tmp_path_factory, name, file_type):
    root = tmp_path_factory.mktemp("root")
    (root / "a").mkdir()
    try:
        Files(root).save(name, b"data", file_type)
    except BasicError:
        assert [path.name for path in root.rglob("*")] == ["a"]
    else:
        assert Files(root).load(name).data == b"data"
