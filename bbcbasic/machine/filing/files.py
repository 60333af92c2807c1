"""Files: whole files and open files, on either kind of volume."""

import os
from collections.abc import Callable
from typing import NamedTuple

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing import names
from bbcbasic.machine.filing.faults import FileFault, host_faults
from bbcbasic.machine.filing.finder import Finder
from bbcbasic.machine.filing.folder import HostFolder
from bbcbasic.machine.filing.handles import Handles, NullFile, OpenFile, check_size
from bbcbasic.machine.filing.names import Lookup
from bbcbasic.machine.filing.quota import DEFAULT_QUOTA, Quota
from bbcbasic.machine.filing.stamps import BASIC_TEXT, DATA, Stamp
from bbcbasic.machine.filing.volume import LOCKED, Entry, Place, Volume
from bbcbasic.machine.output import Sink


class WholeFile(NamedTuple):
    data: bytes
    file_type: int | None
    name: str
    """As a host would spell it, with any extension or type suffix."""


class FilingHooks(NamedTuple):
    """What the filing system asks of the rest of the machine."""

    date: Callable[[], int] = lambda: 0
    variable: Callable[[str], str | None] = lambda name: None
    check_in: Callable[[], None] = lambda: None
    spool_to: Callable[[Sink | None], None] = lambda sink: None


_NO_HOOKS = FilingHooks()


class Files(Finder):
    """One machine's filing system, on a disc or in a host folder. `quota` is the bytes that may be added."""

    def __init__(
        self,
        root: str | os.PathLike[str] = ".",
        disc: Volume | None = None,
        quota: int = DEFAULT_QUOTA,
        hooks: FilingHooks = _NO_HOOKS,
    ) -> None:
        super().__init__(disc or HostFolder(root, hooks.check_in), hooks.variable, hooks.check_in)
        self.quota = Quota(quota, in_memory=self.volume.is_disc)
        self.handles = Handles()
        self.exec_handle = 0
        self.spool_handle = 0
        self._hooks = hooks

    # Whole files

    def load(self, name: str) -> WholeFile:
        """Read a program's file. Its name may lack `.bas` or `.bbc`, or the side of the disc."""
        return self.loaded(self.existing_program(name))

    def save(self, name: str, data: bytes, file_type: int = DATA) -> None:
        self.store(name, data, self.stamp(file_type))

    def read(self, entry: Entry) -> bytes:
        self.handles.check_unused(self.volume.resolve(entry.place), entry.name, writing=False)
        check_size(entry.length)
        with host_faults(), self.volume.open(entry, writable=False) as stream:
            return stream.read()

    def store(self, name: str, data: bytes, stamp: Stamp) -> None:
        """Write a whole file. An old one of that name goes only when the new one is complete."""
        if not names.is_null(name):
            self.store_at(self.locate(name), name, data, stamp)

    def store_at(self, location: Lookup, name: str, data: bytes, stamp: Stamp) -> Entry:
        check_size(len(data))
        self._check_replaceable(location, name)
        with self.quota.resizing(location.entry.length if location.entry else None, len(data)):
            return self.volume.store(*location, data, stamp)

    def stamp(self, file_type: int) -> Stamp:
        """A type with the present date."""
        return Stamp.typed(file_type, self._hooks.date())

    def set_type(self, entry: Entry, file_type: int) -> None:
        dated = entry.stamp.file_type is not None
        self.set_stamp(entry, Stamp.typed(file_type, entry.stamp.date) if dated else self.stamp(file_type))

    def restamp(self, entry: Entry) -> None:
        """Date a file now. One that has addresses loses them, and becomes data."""
        file_type = entry.stamp.file_type
        self.set_stamp(entry, self.stamp(DATA if file_type is None else file_type))

    def set_stamp(self, entry: Entry, stamp: Stamp) -> None:
        """Programs set the type of a file that they still have open, which may change its host name."""
        before = self.volume.resolve(entry.place)
        after = self.volume.resolve(self.volume.set_stamp(entry, stamp))
        for file in self.handles.values():
            if file.place == before:
                file.place = after

    def make_directory(self, name: str) -> None:
        self.make_directory_at(self.locate(name), name)

    def make_directory_at(self, location: Lookup, name: str) -> Place:
        """It is no error if the directory is there already."""
        if location.entry is None:
            names.check_new_leaf(location.leaf, name)
            with self.quota.resizing(None, 0):
                return self.volume.make_directory(location.directory, location.leaf)
        if not location.entry.is_directory:
            raise FileFault.EXISTS(name)
        return self.volume.resolve(location.entry.place)

    def delete(self, entry: Entry) -> None:
        self.check_deletable_directory(entry)
        self._check_movable(entry)
        is_link = self.volume.resolve(entry.place) != entry.place
        self.volume.remove(entry)
        self.quota.resize(0 if is_link else entry.length, None)

    def free_space(self) -> int:
        return min(self.volume.free_space(), self.quota.left)

    def check_deletable_directory(self, entry: Entry) -> None:
        if entry.place == self.current[: len(entry.place)]:
            raise FileFault.CURRENT_DIRECTORY()

    def rename(self, old_name: str, new_name: str) -> None:
        entry = self.existing(old_name, FileFault.NO_OBJECT)
        directory, leaf, other = self.locate(new_name)
        names.check_new_leaf(leaf, new_name)
        if other and other.place != entry.place:
            raise FileFault.EXISTS(new_name)
        depth = len(entry.place)
        if not leaf or entry.place in (directory[:depth], self.current[:depth]):
            raise FileFault.BAD_RENAME()
        self._check_movable(entry)
        self.volume.rename(entry, directory, leaf)

    def loaded(self, entry: Entry) -> WholeFile:
        name = entry.place[-1]
        if entry.stamp.file_type == BASIC_TEXT and not name.lower().endswith(entry.stamp.suffix):
            name += entry.stamp.suffix
        return WholeFile(self.read(entry), entry.stamp.file_type, name)

    def _check_replaceable(self, location: Lookup, name: str) -> None:
        old = location.entry
        if old is None or (old.place and names.fold(old.name) != names.key(location.leaf)):
            names.check_new_leaf(location.leaf, name)
        if old is None:
            return
        if old.is_directory:
            raise FileFault.IS_DIRECTORY(name) if name.strip() else FileFault.BAD_NAME(name)
        self._check_movable(old)

    def _check_movable(self, entry: Entry) -> None:
        if entry.attributes & LOCKED:
            raise FileFault.LOCKED(entry.name)
        self.handles.check_unused(self.volume.resolve(entry.place), entry.name, writing=True)

    # Open files

    def open_in(self, name: str) -> int:
        """A handle, or 0 if there is no such file."""
        return self.open_old(name, self.file_path, to_update=False)

    def open_up(self, name: str) -> int:
        return self.open_old(name, self.file_path, to_update=True)

    def open_old(self, name: str, path: str, *, to_update: bool) -> int:
        """A file that may not be written is opened for reading, as on RISC OS."""
        if names.is_null(name):
            return self._open_null()
        entry = self.find(name, path)
        return self.open_entry(entry, to_update and entry.writable) if entry and not entry.is_directory else 0

    def open_out(self, name: str) -> int:
        """Make a file, or empty one that is there."""
        if names.is_null(name):
            return self._open_null()
        self.handles.next_free()
        location = self.locate(name)
        self._check_replaceable(location, name)
        entry = location.entry or self.store_at(location, name, b"", self.stamp(DATA))
        handle = self.open_entry(entry, writable=True)
        if entry.length:
            self.handles[handle].resize(0)
        return handle

    def open_entry(self, entry: Entry, writable: bool = False) -> int:
        handle = self.handles.next_free()
        place = self.volume.resolve(entry.place)
        self.handles.check_unused(place, entry.name, writing=writable)
        if entry.length >= 2**31:
            raise FileFault.TOO_BIG(hint="PTR# and EXT# cannot count past 2G.")
        stream = self.volume.open(entry, writable)
        self.handles[handle] = OpenFile(stream, place, entry.name, entry.length, writable, self.quota)
        return handle

    def _open_null(self) -> int:
        handle = self.handles.next_free()
        self.handles[handle] = NullFile(self.quota)
        return handle

    def close(self, handle: int) -> None:
        """Handle 0 closes every file."""
        if handle == 0:
            self.close_all()
            return
        file = self.handles[handle]
        del self.handles[handle]
        if handle == self.exec_handle:
            self.exec_handle = 0
        if handle == self.spool_handle:
            self.spool_to(0)
        file.close()
        self.volume.after_closing()

    def close_all(self) -> None:
        self.exec_handle = 0
        self.spool_to(0)
        self.handles.flush_all(close=True)
        self.volume.after_closing()

    def flush(self) -> None:
        self.handles.flush_all()

    # *Exec and *Spool

    def read_exec(self) -> int | None:
        """The next key from the *Exec file, if there is one."""
        if not self.exec_handle:
            return None
        file = self.handles[self.exec_handle]
        data = file.read(1)
        if file.at_end or not data:
            self.stop_exec()
        return data[0] if data else None

    def exec_from(self, handle: int) -> None:
        """Take keys from an open file, closing any that they came from before."""
        self.stop_exec()
        self.exec_handle = handle

    def stop_exec(self) -> None:
        if self.exec_handle:
            self.close(self.exec_handle)

    def stop_spool(self) -> None:
        if self.spool_handle:
            self.close(self.spool_handle)

    def spool_to(self, handle: int) -> None:
        """Copy all that goes to the screen to an open file; 0 stops."""
        self.spool_handle = handle
        self._hooks.spool_to(self._spool if handle else None)

    def _spool(self, data: bytes) -> None:
        try:
            self.handles[self.spool_handle].write(data)
        except BasicError:
            self.spool_to(0)  # or the report of this error would fail in its turn
            raise
