import os
import signal
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("fresh", settings.get_profile("seeded"), derandomize=False, print_blob=True)
settings.load_profile("seeded")

# A suite that is started in the background ignores SIGINT, and its subprocesses would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own also keeps a link to the latest folder, which takes as long as making a machine."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test starts in a folder of its own, as the recordings did."""
    monkeypatch.chdir(tmp_path)


class Result(NamedTuple):
    status: int
    output: str
    errors: str


@pytest.fixture(autouse=True)
def no_display_and_no_history(monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "test")  # otherwise Windows and macOS always have a display
    for name in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, f"{tmp_path}-state")


@pytest.fixture
def bbcrun(capfd, tmp_path_factory):
    """The command, run in this process, with `typed` as its standard input."""
    from bbcbasic.cli import main  # tests/vdu runs without bbcbasic

    def run(*words, typed=b""):
        source = tmp_path_factory.mktemp("input") / "typed"
        source.write_bytes(typed)
        saved = os.dup(0)
        try:
            with source.open("rb") as file:
                os.dup2(file.fileno(), 0)
            status = main(words)
        finally:
            os.dup2(saved, 0)
            os.close(saved)
        return Result(status, *capfd.readouterr())

    return run
