"""Each guard refusing. The root is `root`, and `outside` beside it must never change or be read."""

import errno
import os
from pathlib import Path

import pytest
from file_rig import on_posix
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing import folder, handles
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES

SECRET = "secret"


@pytest.fixture
def machine():
    for path in ("root/sub", "root/.git", "outside", "root-2"):
        os.makedirs(path)
    for path in ("outside/file", "root-2/file", "root/.env", "root/sub/.env", "root/.git/config"):
        Path(path).write_text(SECRET)
    Path("root/plain").write_text("plain")
    links = {
        "door": "../outside",
        "link": "../outside/file",
        "typed,ffb": "../outside/file",
        "dangling": "../outside/new",
        "peep": ".env",
        "git": ".git",
        "twin": "../root-2",
    }
    for name, target in links.items() if os.name != "nt" else ():
        os.symlink(target, f"root/{name}")
    machine = Machine(ARCHIMEDES, root="root")
    before = guarded()
    yield machine
    machine.close()
    assert guarded() == before


@pytest.fixture
def files(machine):
    return machine.files


def guarded():
    paths = [
        *Path().glob("*"),
        *Path("outside").glob("*"),
        *Path("root-2").glob("*"),
        *Path("root").rglob(".*"),
    ]
    return {path: (path.lstat().st_mode, path.is_file() and path.read_text()) for path in paths}


OUTSIDE = [
    "../outside/file",
    "..\\outside\\file",
    "^.outside.file",
    "$.^.outside.file",
    "sub/../../outside/file",
]
OUTSIDE += [
    "sub.^.^.new",
    "..",
    "^",
    "{here}/outside/file",
    "{here}/root/../new",
    "{here}/root-2/file",
    "C:\\new",
]
OUTSIDE += ["door/file", "DOOR.new", "link", "typed", "dangling", "twin/file"]
HIDDEN = [".env", ".ENV", ".new", "sub/.env", "sub./env", "$./env", ".git/config", "peep", "git.config"]
HIDDEN += ["{here}/root/.env"]

COMMANDS = [
    "Type {}",
    "Dump {}",
    "Load {} 9000",
    "Save {} 9000 +4",
    "Create {}",
    "Spool {}",
    "SpoolOn {}",
    "Exec {}",
    "Run {}",
    "Delete {}",
    "Remove {}",
    "Wipe {} ~CRF",
    "Rename plain {}",
    "Rename {} stolen",
    "Copy plain {} F",
    "Copy {} stolen R",
    "CDir {}",
    "Dir {}",
    "Cat {}",
    "Info {}",
    "SetType {} FFB",
    "Access {} L",
    "ScreenSave {}",
]


@pytest.mark.parametrize(
    ("name", "message"),
    [(name, "outside the root") for name in OUTSIDE] + [(name, "hidden") for name in HIDDEN],
)
def test_every_way_to_use_a_name_refuses(machine, files, tmp_path, name, message):
    if os.name == "nt" and name.lower().startswith(
        ("door", "link", "typed", "dangling", "twin", "peep", "git")
    ):
        pytest.skip("needs links")
    name = name.format(here=tmp_path)
    actions = [files.open_in, files.open_up, files.open_out, files.load, lambda name: files.save(name, b"x")]
    actions += [lambda name, command=command: machine.oscli(command.format(name)) for command in COMMANDS]
    for action in actions:
        with pytest.raises(BasicError, match=message) as caught:
            action(name)
        assert caught.value.number == 189


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.lists(st.sampled_from([*"./\\^$@*#% :", "..", "sub", "door", "outside", "file", "env", "link"])))
def test_no_name_reads_or_writes_what_is_guarded(files, parts):
    name = "".join(parts).lstrip("/\\ ")
    try:
        assert files.load(name).data != SECRET.encode()
    except BasicError as error:
        assert error.number
    try:
        files.save(name, b"x")
    except BasicError as error:
        assert error.number


def test_what_cannot_be_reached_is_not_listed(files):
    assert [entry.name for entry in files.matching("*")] == ["plain", "sub"]


def test_wiping_and_copying_everything_spares_what_is_guarded(machine):
    machine.oscli("Copy sub copy R")
    assert os.listdir("root/copy") == []
    machine.oscli("Wipe p* ~CRF")
    with pytest.raises(BasicError, match="not empty"):
        machine.oscli("Wipe * ~CRF")


@on_posix
def test_a_link_within_the_root_is_followed_but_deleted_as_a_link(files):
    os.symlink("plain", "root/alias")
    files.save("alias", b"new")
    assert Path("root/alias").is_symlink()
    files.delete(files.existing("alias"))
    assert Path("root/plain").read_text() == "new"


@on_posix
def test_a_link_that_loops_is_an_error(files):
    os.symlink("loop", "root/loop")
    with pytest.raises(BasicError, match="Disc error"):
        files.open_in("loop")


def test_a_barred_link_does_not_hide_a_file_with_a_longer_name(files):
    Path("root/door.txt").write_text("fine")
    assert files.load("door.txt").data == b"fine"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_opened(files):
    os.mkfifo("root/pipe")
    with pytest.raises(BasicError, match="not an ordinary file"):
        files.open_in("pipe")


def test_a_star_command_is_never_a_host_command(machine):
    script = Path("root/script")
    script.write_text("#!/bin/sh\ntouch made\n")
    script.chmod(0o755)
    for command in ("touch made", "script", "Run script", "/script"):
        with pytest.raises(BasicError, match=r"not found|Cannot run"):
            machine.oscli(command)
    assert not list(Path().rglob("made"))


def test_open_files_are_limited_and_the_refused_one_is_not_emptied(files):
    for n in range(handles.MOST_OPEN_FILES):
        files.open_out(f"f{n}")
    with pytest.raises(BasicError, match="Too many open files"):
        files.open_out("plain")
    assert Path("root/plain").read_text() == "plain"


@pytest.mark.parametrize("length", [handles.LARGEST_FILE + 1, 0x7FFFFFFF, -1])
def test_file_size_is_limited(machine, files, length):
    file = files.handles[files.open_out("big")]
    create = f"Create other {length & 0xFFFFFFFF:X}"
    for attempt in (file.resize, file.seek, lambda _: machine.oscli(create)):
        with pytest.raises(BasicError, match="File too big"):
            attempt(length)
    assert os.path.getsize("root/big") == 0


def test_writing_stops_at_the_limit(files, monkeypatch):
    monkeypatch.setattr(handles, "LARGEST_FILE", 4)
    file = files.handles[files.open_out("big")]
    file.write(b"1234")
    with pytest.raises(BasicError, match="File too big"):
        file.write(b"5")


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
def test_a_save_that_fails_leaves_the_old_file_and_no_litter(files, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    before = sorted(os.listdir("root"))
    with pytest.raises((BasicError, KeyboardInterrupt)) as caught:
        files.save("plain", b"new", 0xFFB)
    assert caught.value is failure or caught.value.message == "Disc full"
    assert (sorted(os.listdir("root")), Path("root/plain").read_text()) == (before, "plain")


@on_posix
def test_a_save_keeps_the_host_permissions(files):
    os.chmod("root/plain", 0o750)
    files.save("plain", b"new")
    assert os.stat("root/plain").st_mode & 0o777 == 0o750


def test_a_full_disc_is_reported_and_the_other_files_are_still_closed(files):
    resource = pytest.importorskip("resource")
    files.handles[files.open_out("large")].write(bytes(2000))
    files.handles[files.open_out("small")].write(b"kept")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(BasicError, match="Disc full"):
            files.close_all()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (Path("root/small").read_text(), files.handles) == ("kept", {})


@on_posix
def test_a_read_only_folder_is_an_error(files):
    os.chmod("root/sub", 0o555)
    try:
        for attempt in (files.open_out, files.make_directory, lambda name: files.rename("plain", name)):
            with pytest.raises(BasicError, match="read-only"):
                attempt("sub.new")
    finally:
        os.chmod("root/sub", 0o755)


def test_windows_means_nothing_by_a_read_only_folder(files, monkeypatch):
    monkeypatch.setattr(folder, "ON_WINDOWS", True)
    os.chmod("root/sub", 0o555)
    try:
        if os.name != "nt" and not os.access("root/sub", os.W_OK):
            pytest.skip("this host does mean it")
        files.save("sub.new", b"x")
    finally:
        os.chmod("root/sub", 0o755)
    assert Path("root/sub/new").read_bytes() == b"x"


def test_a_read_only_file_is_locked(files):
    os.chmod("root/plain", 0o444)
    for attempt in (files.open_out, lambda name: files.save(name, b""), lambda name: files.rename(name, "b")):
        with pytest.raises(BasicError, match="locked"):
            attempt("plain")
    with pytest.raises(BasicError, match="Not open for update"):
        files.handles[files.open_up("plain")].write(b"x")


@pytest.mark.parametrize("ending", [BasicError(18, "Division by zero"), KeyboardInterrupt()])
def test_open_files_are_flushed_however_a_run_ends(machine, files, ending):
    with pytest.raises(type(ending)), machine.running():
        files.handles[files.open_out("log")].write(b"so far")
        raise ending
    assert Path("root/log").read_text() == "so far"
