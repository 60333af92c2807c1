"""What no program may change, even inside the root: whatever this process could come to run or trust."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import vdu

_PACKAGES = [str(Path(__file__).parents[2]), *vdu.__path__]
_CODE_ENDINGS = (
    *(".py", ".pyw", ".pyc", ".pyo", "__pycache__"),
    *(".so", ".pyd", ".dll", ".dylib"),
    *(".pth", "._pth", "pyvenv.cfg"),
    *(".dist-info", ".egg-info", ".egg-link", ".egg"),  # their entry points name code to load
)


def is_code(name: str) -> bool:
    """In any folder, since the folders that Python imports from can change."""
    return name.casefold().endswith(_CODE_ENDINGS)


class OwnFiles:
    """The folders of bbcrun and of Python, and the entries of `sys.path`, any of which may be a zip."""

    def __init__(self) -> None:
        self._search_path: list[str] = []
        self._landmarks: tuple[str, ...] = ()

    def holds(self, path: str) -> bool:
        return _comparable(path).startswith(self._folders)

    def leads_to(self, path: str) -> bool:
        """Whether it is one of them or above one, so that replacing it would replace that."""
        search_path = [os.path.abspath(entry) for entry in sys.path if isinstance(entry, str)]
        if search_path != self._search_path or not self._landmarks:
            self._search_path, self._landmarks = search_path, _spellings(search_path) + self._folders
        start = _comparable(path)
        return any(landmark.startswith(start) for landmark in self._landmarks)

    @cached_property
    def _folders(self) -> tuple[str, ...]:
        import platformdirs

        folders = [*_PACKAGES, *filter(None, [site.getusersitepackages()])]  # Pyodide has none
        folders += [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib", "scripts")]
        with suppress(RuntimeError):  # the user has no home folder
            folders += [platformdirs.user_state_dir("bbcrun", appauthor=False)]
            folders += [platformdirs.user_cache_dir("bbcrun", appauthor=False)]
        return _spellings(folders)


def _spellings(paths: Iterable[str]) -> tuple[str, ...]:
    """With none, some and all of the links followed, since a link on the way must not be replaced either."""
    return tuple(
        {
            _comparable(os.path.join(os.path.realpath(start), path.relative_to(start)))
            for path in map(Path, map(os.path.abspath, paths))
            for start in (path, *path.parents)
        }
    )


def _comparable(path: str) -> str:
    """Many hosts ignore case."""
    return os.path.join(os.path.normpath(path), "").casefold()
