"""The one gate between a place in the filing system and a path on the host."""

import os
import re
import stat
from collections.abc import Callable

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing.faults import FileFault, outside_root
from bbcbasic.machine.filing.names import shown
from bbcbasic.machine.filing.own_files import OwnFiles, is_code
from bbcbasic.machine.filing.volume import Place, check_depth

ON_WINDOWS = os.name == "nt"
_NAMES_ANOTHER = 1 << 29

# A device, whatever its extension; a name that Windows would trim; a stream, or another character it keeps.
_SPECIAL_ON_WINDOWS = re.compile(
    r'(?:CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[0-9¹²³]) *(?:\..*)?|.*[ .]|.*[\0-\x1f<>:"|?*\\].*',
    re.IGNORECASE | re.DOTALL,
)


class Sandbox:
    """Admits only paths that, with every link followed, lie in the root and are not hidden."""

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = os.path.realpath(root)
        self._prefix = os.path.join(self.root, "")
        self._own_files = OwnFiles()

    def resolve(self, place: Place) -> Place:
        """Where a place really is, or an error if a program may not go there."""
        refuse_hidden(place)
        check_depth(place)
        if ON_WINDOWS:
            _refuse_special(place)
        real = self.place_of(os.path.join(self.root, *place))
        if real is None:
            raise outside_root(shown(place[-1]))
        refuse_hidden(real)
        return real

    def path(self, place: Place) -> str:
        """The host path of the object at a place, with links followed."""
        return os.path.join(self.root, *self.resolve(place))

    def own_path(self, place: Place) -> str:
        """As `path`, but a link at the end means the link: for deleting and renaming."""
        self.resolve(place)
        return os.path.join(self.path(place[:-1]), place[-1])

    def check_change(self, place: Place, *, new_directory: bool = False) -> None:
        """Refuse to make, change or remove what is protected, by its own name or through a link."""
        for path in {self.path(place), os.path.join(self.path(place[:-1]), *place[-1:])}:
            is_own = self._own_files.holds(path) or (not new_directory and self._own_files.leads_to(path))
            if is_own or any(map(is_code, path[len(self._prefix) :].split(os.sep))):
                raise _protected(place)

    def check_move(self, directory: Place, attend: Callable[[], None]) -> None:
        """Under another name, the code in a folder could be taken for a package that is yet to load."""
        folders = [self.path(directory)]
        for folder in folders:
            with os.scandir(folder) as entries:
                for entry in entries:
                    attend()
                    if is_code(entry.name) or (entry.is_dir() and is_link(entry.path)):
                        raise _protected(directory)
                    if entry.is_dir():
                        folders.append(entry.path)

    def place_of(self, path: str | os.PathLike[str]) -> Place | None:
        """The place of a host path, or None if it is outside."""
        real = os.path.realpath(path)
        if real == self.root:
            return ()
        if real.startswith(self._prefix):
            return tuple(real[len(self._prefix) :].split(os.sep))
        return None


def is_link(path: str) -> bool:
    """A junction on Windows is one too."""
    status = os.lstat(path)
    return stat.S_ISLNK(status.st_mode) or bool(getattr(status, "st_reparse_tag", 0) & _NAMES_ANOTHER)


def is_hidden(name: str) -> bool:
    return name.startswith(".")


def refuse_hidden(place: Place) -> None:
    for name in place:
        if is_hidden(name):
            hint = "A program cannot read or write a host file whose name starts with a dot."
            raise FileFault.HIDDEN("." + shown(name[1:]), hint)


def _refuse_special(place: Place) -> None:
    for name in filter(_SPECIAL_ON_WINDOWS.fullmatch, place):
        raise FileFault.NOT_A_FILE(shown(name), "Windows gives this name a meaning of its own.")


def _protected(place: Place) -> BasicError:
    hint = "A program cannot change or move Python code, nor the folders of Python and of bbcrun."
    return FileFault.PROTECTED(shown(place[-1]), hint)
