"""No copy, move or save loses a file."""

import os
from contextlib import suppress

import pytest
from file_rig import on_posix, put, tree
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bbcbasic import BasicError, Session

PROGRAM = b"\r\x00\x0a\x05\xe0\r\xff"


@pytest.mark.parametrize("command", ["*COPY src dst RFD", "*CDIR dst\n*COPY src.* dst.* FD"])
@pytest.mark.parametrize(
    "names", [["game", "game,ffb", "game,fff"], pytest.param(["readme", "README"], marks=on_posix)]
)
def test_namesakes_all_arrive(command, names):
    put({f"src/{name}": name.encode() for name in names})
    Session().execute(command)
    assert tree() == {f"dst/{name}": name.encode() for name in names}


def test_a_namesake_replaces_only_its_own_spelling():
    put({"src/g,ffb": b"1", "src/g,fff": b"2", "dst/g,fff": b"old", "dst/g,ff9": b"3"})
    Session().execute("*COPY src dst RFD")
    assert tree() == {"dst/g,ffb": b"1", "dst/g,fff": b"2", "dst/g,ff9": b"3"}


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"a": b"1", "b": b"2"}, "*COPY * * FD"),
        ({"d/e/e/x": b"1", "d/e/x": b"2"}, "*COPY d.e d RFD"),
        ({"src/p": PROGRAM, "src/p,ffb": b"2"}, "*COPY src dst RFD"),
        pytest.param({"s/D/x": b"1", "s/d/x": b"2"}, "*COPY s t RFD", marks=on_posix),
        pytest.param({"a b": b"1", "a\xa0b": b"2"}, '*RENAME "a\xa0b" "a\xa0b"', marks=on_posix),
    ],
)
def test_a_move_that_would_overwrite_its_own_files_stops(files, command):
    put(files)
    with pytest.raises(BasicError, match=r"Bad copy|already exists"):
        Session().execute(command)
    assert sorted(tree().values()) == sorted(files.values())


@on_posix
def test_a_rename_does_not_replace_a_link_that_it_cannot_see():
    put({"a": b"1"})
    os.symlink("nowhere", "b")
    with pytest.raises(BasicError, match="already exists"):
        Session().execute("*RENAME a b")
    assert os.readlink("b") == "nowhere"


LEAVES = ["g", "G", "g,ffb", "G,ffb", "g,fff", "xg", "g b", "g\xa0b", "$.g"]
PATHS = st.builds("{}{}".format, st.sampled_from(["s/", "s/s/", "s/S/", "s/xs/"]), st.sampled_from(LEAVES))
MOVES = [
    "COPY s t RFD",
    "COPY s.s s RFD",
    "COPY s.* s.x* RFD",
    "COPY s.*g s.* RND",
    "RENAME s.g s.G",
    "RENAME s.xg s.g",
]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sets(PATHS, min_size=2), st.sampled_from(MOVES))
def test_no_move_loses_a_source(tmp_path_factory, monkeypatch, paths, command):
    monkeypatch.chdir(tmp_path_factory.mktemp("move"))
    put({path: path.encode() for path in sorted(paths)})
    # Only what is not being moved may be overwritten.
    moved = {"s.s": "s/s/", "s.*g": "s/x"}.get(command.split()[1], "")
    sources = {data for path, data in tree().items() if path.startswith(moved)}
    with suppress(BasicError):
        Session().execute("*" + command)
    assert sources <= set(tree().values())


@pytest.mark.parametrize(
    "line", ['SAVE "f"', "*SAVE f 9000 +9", "*SCREENSAVE f", "*COPY g f FD", "*CREATE f 9"]
)
def test_an_interrupted_write_leaves_the_old_file(line, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    put({"f": b"old", "g": b"new"})
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        Session().execute(line)
    assert tree() == {"f": b"old", "g": b"new"}
