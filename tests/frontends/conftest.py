import os
from typing import NamedTuple

import pytest

from bbcbasic.cli import main


class Result(NamedTuple):
    status: int
    output: str
    errors: str


@pytest.fixture(autouse=True)
def no_display_and_no_history(monkeypatch, tmp_path_factory):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "test")  # otherwise Windows and macOS always have a display
    home = str(tmp_path_factory.mktemp("state"))
    for name in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, home)


@pytest.fixture
def bbcrun(capfd, tmp_path_factory):
    """The command, run in this process, with `typed` as its standard input."""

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
