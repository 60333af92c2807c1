"""What the filing system needs from a store of files, be it a host folder or a disc."""

from collections.abc import Container, Iterator, Sequence
from typing import BinaryIO, NamedTuple, Protocol

from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.stamps import Stamp

Place = tuple[str, ...]
"""Where an object is: the names, as the volume stores them, that lead to it."""

DEEPEST_PLACE = 128
"""The longest name can reach no deeper."""

READ, WRITE, LOCKED, PUBLIC_READ, PUBLIC_WRITE = 1, 2, 8, 16, 32


def check_depth(place: Place) -> None:
    if len(place) > DEEPEST_PLACE:
        raise FileFault.TOO_DEEP(hint=f"They can be {DEEPEST_PLACE} deep.")


class Entry(NamedTuple):
    """A file or directory in a catalogue."""

    place: Place
    name: str
    """As RISC OS shows it: `notes/txt`, with no type suffix."""
    is_directory: bool
    length: int
    stamp: Stamp
    attributes: int
    damage: str = ""
    """Why it cannot be read, if it cannot."""

    @property
    def writable(self) -> bool:
        return self.attributes & (WRITE | LOCKED) == WRITE


def damage_report(entries: list[Entry]) -> str:
    damaged = [entry for entry in entries if entry.damage]
    if not damaged:
        return ""
    others = f", and {len(damaged) - 1} more cannot be read" if damaged[1:] else ""
    return f"'{damaged[0].name}' {damaged[0].damage}{others}"


class Side(NamedTuple):
    """A DFS disc has a catalogue on each side. Every other volume has one."""

    root: Place
    title: str
    boot_option: int
    """What Shift-Break does with !BOOT: nothing, *Load, *Run or *Exec."""


class Volume(Protocol):
    """A tree of files. A `leaf` is one name as a host would spell it (`notes.txt`), in either case."""

    root: Place
    is_disc: bool
    is_flat: bool
    """As on DFS: after the drive and directory, no character of a name is special."""

    def anchor(self, name: str, current: Place) -> tuple[Place, str]:
        """The directory where a name starts (`$`, a drive, an absolute path), and the rest of it."""

    def spell(self, directory: Place) -> str:
        """The full RISC OS name of a directory."""

    def sides(self) -> list[Side]: ...

    def subdirectory(self, directory: Place, leaf: str) -> Place | None: ...

    def find(self, directory: Place, leaf: str) -> Entry | None: ...

    def describe(self, directory: Place) -> Entry: ...

    def keys(self, directory: Place) -> Container[str]:
        """The `names.key` of everything there."""

    def names(self, directory: Place) -> Sequence[str]:
        """As stored, in catalogue order. It costs little to ask again, however many there are."""

    def child(self, directory: Place, name: str, pattern: str = "*") -> Entry | None:
        """The entry for one of those, if it matches and a program can reach it."""

    def entries(self, directory: Place, pattern: str = "*") -> Iterator[Entry]: ...

    def catalogue(self, directory: Place) -> Iterator[Entry]:
        """What *Cat shows: on DFS, the files of every directory on that side."""

    def resolve(self, place: Place) -> Place:
        """The same place whichever link led to it."""

    def open(self, entry: Entry, writable: bool) -> BinaryIO: ...

    def store(self, directory: Place, leaf: str, old: Entry | None, data: bytes, stamp: Stamp) -> Entry:
        """Write a whole file. If that fails, `old` is as it was. No other file is replaced."""

    def make_directory(self, directory: Place, leaf: str) -> Place: ...

    def remove(self, entry: Entry) -> None: ...

    def rename(self, entry: Entry, directory: Place, leaf: str) -> None: ...

    def set_stamp(self, entry: Entry, stamp: Stamp) -> Place:
        """Returns where the file now is, since a host keeps the type in the name."""

    def after_closing(self) -> None:
        """Finish whatever had to wait for a file to be closed."""

    def set_attributes(self, entry: Entry, attributes: int) -> None: ...

    def free_space(self) -> int: ...
