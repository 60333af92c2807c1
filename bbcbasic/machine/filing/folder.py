"""A host folder as a volume. It opens, describes and changes only what the sandbox has passed."""

import os
import re
import stat
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import BinaryIO

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing import stamps
from bbcbasic.machine.filing.faults import FileFault, host_faults, outside_root
from bbcbasic.machine.filing.inf import inf_beside
from bbcbasic.machine.filing.listings import FolderListing, Listings
from bbcbasic.machine.filing.names import HARD_SPACE, anchor_in_tree, bare, matches, shown
from bbcbasic.machine.filing.sandbox import ON_WINDOWS, Sandbox, is_link, refuse_hidden
from bbcbasic.machine.filing.stamps import Stamp, split_suffix, type_by_extension
from bbcbasic.machine.filing.volume import LOCKED, READ, WRITE, Entry, Place, Side
from bbcbasic.replacing import replacing

_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:")
_SHARING_VIOLATION = 32
_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class HostFolder:
    """The files under one folder of the host."""

    is_disc = is_flat = False
    root: Place = ()

    def __init__(self, root: str | os.PathLike[str], check_in: Callable[[], None]) -> None:
        self.sandbox = Sandbox(root)
        self._check_in = check_in
        self._listings = Listings()
        self._stamps: dict[Place, Stamp] = {}
        """The exact stamps of files written here. The host keeps less: not text from data, nor our date."""
        self._misspelt: set[Place] = set()
        """Files whose suffix waits, as Windows does not rename one that is open."""

    def anchor(self, name: str, current: Place) -> tuple[Place, str]:
        if not _ABSOLUTE.match(name):
            return anchor_in_tree(name, self.root, current)
        place = self.sandbox.place_of(name) if os.path.isabs(name) else None
        if place is None:
            raise outside_root(name)
        parent = self.sandbox.place_of(os.path.dirname(name))
        if parent is not None and os.path.islink(name):  # so that deleting a link spares its target
            place = (*parent, os.path.basename(name))
        refuse_hidden(place)
        return self.root, "/".join(place)

    def spell(self, directory: Place) -> str:
        return ".".join(["$", *map(shown, directory)])

    def sides(self) -> list[Side]:
        return [Side(self.root, "HostFS", 0)]

    def resolve(self, place: Place) -> Place:
        return self.sandbox.resolve(place)

    @host_faults()
    def subdirectory(self, directory: Place, leaf: str) -> Place | None:
        refuse_hidden((leaf,))
        for name in self._listing(directory).spellings(leaf):
            path = os.sep.join((self.sandbox.root, *directory, name))
            if os.path.isdir(path):
                return self.resolve((*directory, name)) if is_link(path) else (*directory, name)
        return None

    @host_faults()
    def find(self, directory: Place, leaf: str) -> Entry | None:
        refuse_hidden((leaf,))
        for name in self._listing(directory).spellings(leaf):
            with suppress(FileNotFoundError):  # a link to nothing
                return self._entry((*directory, name))
        return None

    @host_faults()
    def describe(self, directory: Place) -> Entry:
        return self._entry(directory)

    @host_faults()
    def keys(self, directory: Place) -> Container[str]:
        return self._listing(directory).by_key

    @host_faults()
    def names(self, directory: Place) -> Sequence[str]:
        return self._listing(self.resolve(directory)).in_order

    def child(self, directory: Place, name: str, pattern: str = "*") -> Entry | None:
        with suppress(BasicError, OSError):  # what a program cannot reach, it does not see
            if matches(pattern, shown(bare(name))):
                return self._entry((*directory, name))
        return None

    def entries(self, directory: Place, pattern: str = "*") -> Iterator[Entry]:
        return filter(None, (self.child(directory, name, pattern) for name in list(self.names(directory))))

    def catalogue(self, directory: Place) -> Iterator[Entry]:
        return self.entries(directory)

    @host_faults()
    def open(self, entry: Entry, writable: bool) -> BinaryIO:
        if writable:
            self.sandbox.check_change(entry.place)
        path = self.sandbox.path(entry.place)
        return open(path, "r+b") if writable else open(path, "rb")

    @host_faults()
    def store(self, directory: Place, leaf: str, old: Entry | None, data: bytes, stamp: Stamp) -> Entry:
        place = old.place if old else (*directory, _host_name(leaf, stamp))
        real = self.resolve(place)
        self.sandbox.check_change(place)
        if not old and os.path.exists(self.sandbox.path(real)):
            raise FileFault.EXISTS(shown(leaf))
        respelt = _respelt(place, stamp) if old and old.stamp.suffix != stamp.suffix else place
        # A suffix that was asked for by name stands, whatever is saved under it.
        named = split_suffix(leaf, stamp.date)[1]
        must_respell = not named and respelt != place
        if must_respell:
            self.sandbox.check_change(respelt)
        with self._changing(real), replacing(self.sandbox.path(real)) as file:
            file.write(data)
        if must_respell:
            place = self._respell(place, stamp)
        self._stamps[place] = named or stamp
        return self._entry(place)

    @host_faults()
    def make_directory(self, directory: Place, leaf: str) -> Place:
        place = (*directory, leaf.replace(HARD_SPACE, " "))
        self.sandbox.check_change(place, new_directory=True)
        with self._changing(place):
            os.mkdir(self.sandbox.own_path(place))
        return place

    @host_faults()
    def remove(self, entry: Entry) -> None:
        self.sandbox.check_change(entry.place)
        path = self.sandbox.own_path(entry.place)
        with self._changing(entry.place):
            if entry.is_directory and not os.path.islink(path):
                os.rmdir(path)
            else:
                os.remove(path)
        self._stamps.pop(entry.place, None)

    @host_faults()
    def rename(self, entry: Entry, directory: Place, leaf: str) -> None:
        name = leaf.replace(HARD_SPACE, " ")
        if entry.is_directory:
            self.sandbox.check_move(entry.place, self._check_in)
            self._listings.forget()  # two folders made in one tick have the same date
        elif split_suffix(entry.place[-1])[1] or inf_beside(self.sandbox.path(entry.place)):
            name = _host_name(name, entry.stamp)
        self._move(entry.place, (*directory, name))
        stamp = self._stamps.pop(entry.place, None)
        if stamp and split_suffix(leaf)[1] is None:
            self._stamps[(*directory, name)] = stamp

    @host_faults()
    def set_stamp(self, entry: Entry, stamp: Stamp) -> Place:
        if entry.is_directory:
            return entry.place
        place = entry.place
        try:
            if entry.stamp.suffix != stamp.suffix:
                place = self._respell(place, stamp)
        except PermissionError as error:
            if getattr(error, "winerror", 0) != _SHARING_VIOLATION:
                raise
            self._misspelt.add(place)
        self._stamps[place] = stamp
        return place

    @host_faults()
    def after_closing(self) -> None:
        for place in self._misspelt & self._stamps.keys():
            with suppress(PermissionError):  # it is still open
                stamp = self._stamps[place]
                self._stamps[self._respell(place, stamp)] = stamp
                self._misspelt.remove(place)

    @host_faults()
    def set_attributes(self, entry: Entry, attributes: int) -> None:
        if not entry.is_directory:
            self.sandbox.check_change(entry.place)
            path = self.sandbox.path(entry.place)
            mode = stat.S_IMODE(os.stat(path).st_mode)
            writable = entry._replace(attributes=attributes).writable
            os.chmod(path, mode | stat.S_IWUSR if writable else mode & ~_ANY_WRITE)

    @host_faults()
    def free_space(self) -> int:
        import shutil

        return shutil.disk_usage(self.sandbox.root).free

    def _listing(self, directory: Place) -> FolderListing:
        """Unchecked, as a name checks only where it starts and ends: to check each step is quadratic."""
        return self._listings[os.path.join(self.sandbox.root, *directory)]

    def _entry(self, place: Place) -> Entry:
        path = self.sandbox.path(place)
        status = os.stat(path)
        date = status.st_mtime_ns // 10**7 + stamps.SECONDS_FROM_1900_TO_1970 * 100
        if stat.S_ISDIR(status.st_mode):
            name = shown(place[-1]) if place else "$"
            return Entry(place, name, True, 0, Stamp.typed(stamps.DATA, date), 0)
        name, suffix = split_suffix(place[-1], date)
        if not stat.S_ISREG(status.st_mode):  # a pipe would hang the machine, and a device is outside it
            raise FileFault.NOT_A_FILE(shown(name))
        stamp = self._stamps.get(place) or suffix or _unmarked_stamp(name, path, date)
        attributes = READ | (WRITE if status.st_mode & _ANY_WRITE else LOCKED)
        return Entry(place, shown(bare(place[-1])), False, status.st_size, stamp, attributes)

    def _respell(self, place: Place, stamp: Stamp) -> Place:
        """Give a file the suffix for a new stamp, unless another file has that host name."""
        new = _respelt(place, stamp)
        if os.path.lexists(os.path.join(self.sandbox.path(new[:-1]), new[-1])):
            return place
        self._move(place, new)
        self._stamps.pop(place, None)
        return new

    def _move(self, old: Place, new: Place) -> None:
        self.sandbox.check_change(old)
        self.sandbox.check_change(new)
        source, target = self.sandbox.own_path(old), self.sandbox.own_path(new)
        if os.path.lexists(target) and not os.path.samestat(os.lstat(source), os.lstat(target)):
            raise FileFault.EXISTS(shown(new[-1]))
        with self._changing(old), self._changing(new):
            os.rename(source, target)
        if source.casefold() == target.casefold():  # some hosts answer to both spellings
            self._listings.forget()

    @contextmanager
    def _changing(self, place: Place) -> Iterator[None]:
        """Surrounds the making or removing of a name."""
        folder = self.sandbox.path(place[:-1])
        # A host would let a superuser through. On Windows the mark means nothing: Documents has it.
        if not ON_WINDOWS and not os.stat(folder).st_mode & _ANY_WRITE:
            raise FileFault.READ_ONLY()
        yield
        self._listings.changed(folder, place[-1])


def _host_name(leaf: str, stamp: Stamp) -> str:
    """A new file's name on the host: with a suffix, unless it is plain or already says what it is."""
    name = leaf.replace(HARD_SPACE, " ")
    implied = stamps.BASIC if name.lower().endswith(".bas") else type_by_extension(name)
    if split_suffix(name)[1] or stamp.file_type in (stamps.DATA, stamps.TEXT, implied):
        return name
    return name + stamp.suffix


def _respelt(place: Place, stamp: Stamp) -> Place:
    return (*place[:-1], _host_name(split_suffix(place[-1])[0], stamp))


def _unmarked_stamp(name: str, path: str, date: int) -> Stamp:
    """For a host file that has no suffix."""
    if inf := inf_beside(path):
        return inf.stamp
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        if file.read(1) == b"\r":
            file.seek(-2, os.SEEK_END)
            if file.read() == b"\r\xff":
                return Stamp.typed(stamps.BASIC, date)
    return Stamp.typed(type_by_extension(name), date)
