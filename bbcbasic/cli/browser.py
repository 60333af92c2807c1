"""The `bbcrun` command as a web page gives it, in a folder that lasts for one run."""

import gc
import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bbcbasic.cli.options import Options, Refusal, parse_options
from bbcbasic.cli.run import Run
from bbcbasic.frontends.pipes import patience
from bbcbasic.frontends.streams import standard_error_silenced
from bbcbasic.frontends.web.frontend import Page, WebFrontEnd

_QUOTA = "32M"
_MOST_MEMORY = 128 * 2**20
NO_PILLOW = "PNG files are not supported in a browser; save the picture as a sprite file"


def prepare() -> None:
    """Called once this module has loaded. Nothing that the imports made is garbage."""
    gc.freeze()


def run(page: Page, words: list[str], files: dict[str, bytes], archive: bytes) -> dict[str, object]:
    """Gives the exit status, or why the program cannot run. `archive` is a zip of more files, or empty."""
    try:
        with TemporaryDirectory() as history, _folder_of(files, archive):
            os.environ["XDG_STATE_HOME"] = history  # so one program never meets another's
            return {"status": _play(page, _options(words))}
    except Refusal as refusal:
        return {"refusal": str(refusal)}
    except ModuleNotFoundError as missing:
        if missing.name != "PIL":
            raise
        return {"refusal": NO_PILLOW}
    finally:
        gc.collect()  # A machine is large, and a worker's memory never shrinks.


def _play(page: Page, options: Options) -> int:
    saved = _SavedFiles()
    started = Run(options, make_front_end=lambda machine: WebFrontEnd(machine, page, saved.if_changed))
    # All that is said from now on is that unsaved work has been kept, which here is untrue.
    with standard_error_silenced():
        return started.to_the_end()


def check(words: list[str], archive: bytes) -> str:
    """Raises the Refusal that `run` would give at the start, or gives the machine that it would choose."""
    with _folder_of({}, archive):
        return Run(_options(["--headless", *words])).model_name


def _options(words: list[str]) -> Options:
    options = parse_options([f"--quota={_QUOTA}", *words])
    if options.memory > _MOST_MEMORY:
        raise Refusal(f"--memory: a browser has room for {_MOST_MEMORY >> 20}M at most")
    return options


@contextmanager
def _folder_of(files: dict[str, bytes], archive: bytes) -> Iterator[None]:
    try:
        with TemporaryDirectory() as root, chdir(root):
            _unpack(files, archive)
            yield
    finally:
        patience.reset()  # It holds the front end, and so the machine.


def _unpack(files: dict[str, bytes], archive: bytes) -> None:
    if archive:
        zipfile.ZipFile(io.BytesIO(archive)).extractall()
    for name, data in files.items():
        path = Path(name)
        if path.anchor or any(part.startswith(".") for part in path.parts):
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
