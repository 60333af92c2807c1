"""The `bbcrun` command as a web page gives it, in a folder that lasts for one run."""

import gc
import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from bbcbasic.cli.options import Options, Refusal, parse_options
from bbcbasic.cli.run import Run
from bbcbasic.frontends.pipes import patience
from bbcbasic.frontends.web.frontend import Page, WebFrontEnd

QUOTA = "32M"
_NO_PILLOW = "PNG files are not supported in a browser; save the picture as a sprite file"


def prepare() -> None:
    """Called once this module has loaded. Nothing that the imports made is garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


def run(page: Page, words: list[str], files: dict[str, bytes], archive: bytes) -> dict[str, object]:
    """Gives the exit status, or why the program cannot run. `archive` is a zip of more files, or empty."""
    try:
        with TemporaryDirectory() as history, _folder_of(files, archive):
            os.environ["XDG_STATE_HOME"] = history  # so one program never meets another's
            return {"status": _PageRun(parse_options([f"--quota={QUOTA}", *words]), page).to_the_end()}
    except Refusal as refusal:
        return {"refusal": str(refusal)}
    except ModuleNotFoundError as missing:
        if missing.name != "PIL":
            raise
        return {"refusal": _NO_PILLOW}
    finally:
        patience.reset()
        gc.collect()  # A machine is large, and a worker's memory never shrinks.


def check(words: list[str], archive: bytes) -> None:
    """Raises the Refusal that `run` would give at the start. Nothing is run."""
    with _folder_of({}, archive):
        Run(parse_options(["--headless", *words]))


@contextmanager
def _folder_of(files: dict[str, bytes], archive: bytes) -> Iterator[None]:
    with TemporaryDirectory() as root, chdir(root):
        _unpack(files, archive)
        yield


def _unpack(files: dict[str, bytes], archive: bytes) -> None:
    if archive:
        zipfile.ZipFile(io.BytesIO(archive)).extractall()
    for name, data in files.items():
        path = Path(name)
        if path.is_absolute() or any(part.startswith(".") for part in PurePosixPath(name).parts):
            raise Refusal(f"{name!r} cannot be the name of a file here")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except (OSError, ValueError):
            raise Refusal(f"{name!r} cannot be the name of a file here") from None


class _SavedFiles:
    """The files in the current folder that have been written since this was made."""

    def __init__(self) -> None:
        self._first = self._last = self._survey()

    def if_changed(self) -> dict[str, bytes] | None:
        last, self._last = self._last, self._survey()
        if self._last == last:
            return None
        saved = (path for path, mark in self._last.items() if mark != self._first.get(path))
        return {path.as_posix(): path.read_bytes() for path in sorted(saved)}

    @staticmethod
    def _survey() -> dict[Path, tuple[int, ...]]:
        files = ((path, path.stat()) for path in Path().rglob("*") if path.is_file())
        return {path: (status.st_ino, status.st_ctime_ns, status.st_size) for path, status in files}


class _PageRun(Run):
    def __init__(self, options: Options, page: Page) -> None:
        super().__init__(
            options, make_front_end=lambda machine: WebFrontEnd(machine, "", page, _SavedFiles().if_changed)
        )
