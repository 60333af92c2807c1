"""Where files are looked for: the current directory, the library, and beside the program."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing import names
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.folder import HostFolder
from bbcbasic.machine.filing.names import Lookup
from bbcbasic.machine.filing.volume import Entry, Place, Side, Volume

PROGRAM_EXTENSIONS = (".bas", ".bbc")
_IN_LIBRARY = "%."
RUN_PATH = f",{_IN_LIBRARY}"
"""Where commands are looked for, unless Run$Path is changed."""

_Item = TypeVar("_Item")


class Finder:
    """Turns names into entries. It changes nothing on the volume."""

    def __init__(
        self, volume: Volume, variable: Callable[[str], str | None], check_in: Callable[[], None]
    ) -> None:
        self.volume = volume
        self.current = self.previous = self.library = volume.root
        self._variable = variable
        self._check_in = check_in
        self._home: Place | None = None
        self._not_found_hint = ""

    @property
    def file_path(self) -> str:
        """Where a file that is to be read is looked for."""
        return self._variable("File$Path") or ""

    def attending(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """For a loop that may be long: Escape and the time limit can end it."""
        for item in items:
            self._check_in()
            yield item

    def set_program_path(self, path: str | os.PathLike[str]) -> None:
        """Say which host file is being run: a file that is not found is looked for beside it."""
        if not isinstance(self.volume, HostFolder):
            return
        folder = os.path.dirname(path) or os.curdir
        self._home = self.volume.sandbox.place_of(folder)
        self._not_found_hint = ""
        if self._home is None:
            self._not_found_hint = (
                f"The program lies outside the root folder. To reach the files beside it, add --root={folder}"
            )

    def move_in(self, program: Entry) -> None:
        """Make the side of the disc that a program is on current, and its directory its home."""
        self._home = program.place[:-1]
        self.current = self.volume.anchor("$", self._home)[0]

    def change_directory(self, directory: Place) -> None:
        self.previous, self.current = self.current, directory

    def locate(self, name: str) -> Lookup:
        """Where a name leads from the current directory: the place to write it."""
        return self._checked(self._locate(self._only_meaning(name), self.current), name)

    def locate_to_read(self, name: str) -> Lookup:
        """As `locate`, but of a path's places it takes the first that has the file, or else the last."""
        for meaning in self._meanings(name):
            location = self._locate(meaning, self.current)
            if location.entry:
                break
        return self._checked(location, name)

    def find(self, name: str, path: str = "") -> Entry | None:
        """An existing file or directory, looked for along `path` or here, and then beside the program."""
        return self._search(name, path) or self._absent(name)

    def find_to_read(self, name: str) -> Entry | None:
        return self.find(name, self.file_path)

    def find_to_change(self, name: str) -> Entry | None:
        return self._find_expanded(self._only_meaning(name)) or self._absent(name)

    def find_in(self, directory: Place, name: str) -> Entry | None:
        with suppress(BasicError):
            return self._look_up(next(self._expand(name)), directory)
        return None

    def find_program(self, name: str, path: str = "") -> Entry | None:
        """As `find`, but the name may lack `.bas` or `.bbc`, or the side of the disc."""
        found = self._search(name, path)
        if found and not found.is_directory:
            return found
        others = [self.find_in(side.root, name) for side in self.volume.sides() if self.volume.is_disc]
        if name[-1:].isalnum():
            others += [self._search(name + extension, path) for extension in PROGRAM_EXTENSIONS]
        files = (other for other in others if other and not other.is_directory)
        return next(files, found) or self._absent(name)

    def matching(self, pattern: str, if_none: FileFault = FileFault.NO_OBJECT) -> list[Entry]:
        """Everything that a name with wildcards in its last part stands for."""
        directory, leaf, entry = self.locate_to_read(pattern)
        if names.has_wildcards(leaf):
            found = list(self.attending(self.volume.entries(directory, leaf)))
        else:
            found, if_none = list(filter(None, [entry or self.find(pattern)])), FileFault.NO_OBJECT
        if not found:
            raise if_none(pattern, self._not_found_hint)
        return found

    def existing(self, name: str, if_none: FileFault = FileFault.NOT_FOUND) -> Entry:
        """A file or directory that is to be changed."""
        entry = self.find_to_change(name)
        if entry is None:
            raise if_none(name, self._not_found_hint)
        return entry

    def existing_file(self, name: str) -> Entry:
        return self.as_file(self.find_to_read(name), name)

    def existing_program(self, name: str) -> Entry:
        return self.as_file(self.find_program(name, self.file_path), name)

    def runnable(self, name: str) -> Entry:
        """A program along Run$Path; for an application's directory, its !Run."""
        for start in self.attending((self._variable("Run$Path") or RUN_PATH).split(",")):
            if start.strip(" ") == _IN_LIBRARY:
                entry = self.find_in(self.library, name) or self.find_in(self.current, f"$.Library.{name}")
            else:
                entry = self.find_program(name, start)
            if entry and entry.is_directory:
                entry = self.find_in(self.volume.resolve(entry.place), "!Run")
            if entry:
                return self.as_file(entry, name)
        raise self.not_found(name)

    def as_file(self, entry: Entry | None, name: str) -> Entry:
        if entry is None:
            raise self.not_found(name)
        if entry.is_directory:
            raise FileFault.IS_DIRECTORY(name)
        return entry

    def directory(self, name: str) -> Place:
        """An existing directory. No name means the current one."""
        name = name.strip(" ")
        if not name:
            return self.current
        # A final dot asks for the directory, where a file has the same name: DFS allows that.
        dotted = (meaning.removesuffix(".") + "." for meaning in self._meanings(name) if meaning)
        entry = next(filter(None, map(self._find_expanded, dotted)), None) or self.find(name)
        if entry is None:
            raise FileFault.NO_DIRECTORY(name, self._not_found_hint)
        if not entry.is_directory:
            raise FileFault.NOT_DIRECTORY(name)
        return self.volume.resolve(entry.place)

    def side_of(self, directory: Place) -> Side:
        root = self.volume.anchor("$", directory)[0]
        return next(side for side in self.volume.sides() if side.root == root)

    def full_name(self, entry: Entry) -> str:
        if entry.is_directory:
            return self.volume.spell(entry.place)
        return f"{self.volume.spell(entry.place[:-1])}.{entry.name}"

    def not_found(self, name: str) -> BasicError:
        return FileFault.NOT_FOUND(name, self._not_found_hint)

    def _expand(self, name: str, path: str = "") -> Iterator[str]:
        name = names.unquoted(name)
        if self.volume.is_flat and not path and (plain := names.as_on_dfs(name)):
            return iter([plain])
        return names.expand(name, path, self._variable, self.volume.spell(self._home or self.volume.root))

    def _meanings(self, name: str, path: str = "") -> Iterator[str]:
        """Paths within paths can multiply, so Escape is heeded after the first."""
        meanings = self._expand(name, path)
        yield next(meanings)
        yield from self.attending(meanings)

    def _only_meaning(self, name: str) -> str:
        first, *others = islice(self._expand(name), 2)
        if others:
            raise FileFault.SEVERAL_PLACES()
        return first

    def _search(self, name: str, path: str) -> Entry | None:
        return next(filter(None, map(self._find_expanded, self._meanings(name, path))), None)

    def _find_expanded(self, name: str) -> Entry | None:
        if not name:
            return None
        try:
            entry = self._look_up(name, self.current)
        except BasicError:
            if entry := self._find_beside_program(name):
                return entry
            raise
        return entry or self._find_beside_program(name)

    def _absent(self, name: str) -> Entry | None:
        """The answer for a name that was not found: None, or an error if no file could have it."""
        return self.locate_to_read(name).entry if names.is_malformed(name) else None

    def _checked(self, location: Lookup, name: str) -> Lookup:
        if location.entry is None and not self.volume.is_flat and names.is_malformed(location.leaf):
            raise FileFault.BAD_NAME(name)
        return location

    def _look_up(self, name: str, directory: Place) -> Entry | None:
        """`*.txt` is first the host's pattern, and only then RISC OS's file `txt` in any directory."""
        entry = self._locate(name, directory).entry
        if entry is None and names.has_wildcards(name):
            return names.locate(self.volume, name, directory, wild=True).entry
        return entry

    def _locate(self, name: str, directory: Place) -> Lookup:
        if self.volume.is_flat:
            return names.locate(self.volume, name, directory)
        if name == "%" or name.startswith("%."):
            return names.locate(self.volume, name[2:], self.library)
        if name == "\\" or name.startswith("\\."):
            return names.locate(self.volume, name[2:], self.previous)
        return names.locate(self.volume, name, directory)

    def _find_beside_program(self, name: str) -> Entry | None:
        if self._home is None or self._home == self.current == self.volume.root:
            return None
        # A program written for a disc of its own calls its folder `$`.
        return self.find_in(self._home, name.removeprefix("$."))
