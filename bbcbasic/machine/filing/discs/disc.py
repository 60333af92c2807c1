"""A disc as a volume. It lives in memory, so its image is never changed."""

import io
import re
import sys
from bisect import bisect_left, insort
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO, ClassVar

from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.names import anchor_in_tree, fold, matches, shown
from bbcbasic.machine.filing.stamps import Stamp, split_suffix
from bbcbasic.machine.filing.volume import READ, WRITE, Entry, Place, Side, check_depth

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class Node:
    """A file, or a directory if it has `read_children`, which is called when they are first wanted."""

    def __init__(
        self,
        name: str,
        stamp: Stamp = Stamp(0, 0),  # noqa: B008 (it is immutable)
        attributes: int = READ | WRITE,
        data: bytes = b"",
        *,
        damage: str = "",
        read_children: Callable[[], Iterable["Node"]] | None = None,
    ) -> None:
        self.name = name
        self.stamp = stamp
        self.attributes = attributes
        self.data = data
        self.damage = damage
        self.read_children = read_children

    @classmethod
    def directory(cls, name: str, children: list["Node"]) -> "Node":
        return cls(name, attributes=0, read_children=children.copy)

    @cached_property
    def children(self) -> dict[str, "Node"]:
        children: dict[str, Node] = {}
        for child in self.read_children() if self.read_children else ():
            children.setdefault(fold(child.name), child)
        return children

    @cached_property
    def in_order(self) -> list[str]:
        return [self.children[key].name for key in sorted(self.children)]

    def add(self, child: "Node") -> None:
        if fold(child.name) not in self.children:
            insort(self.in_order, child.name, key=fold)
        self.children[fold(child.name)] = child

    def take(self, name: str) -> "Node":
        del self.in_order[bisect_left(self.in_order, fold(name), key=fold)]
        return self.children.pop(fold(name))

    def entry(self, place: Place) -> Entry:
        is_directory = self.read_children is not None
        return Entry(
            place, shown(self.name), is_directory, len(self.data), self.stamp, self.attributes, self.damage
        )


class Disc:
    """An ADFS disc or a zip: one tree of directories."""

    is_disc = True
    is_flat = False

    def __init__(self, top: Node, sides: list[Side], on_first_write: Callable[[], object]) -> None:
        self.root = sides[0].root
        self._top = top
        self._sides = sides
        self._on_first_write: Callable[[], object] | None = on_first_write

    def anchor(self, name: str, current: Place) -> tuple[Place, str]:
        return anchor_in_tree(name, self.root, current)

    def spell(self, directory: Place) -> str:
        return ".".join(["$", *map(shown, directory)])

    def sides(self) -> list[Side]:
        return self._sides

    def resolve(self, place: Place) -> Place:
        return place

    def subdirectory(self, directory: Place, leaf: str) -> Place | None:
        entry = self.find(directory, leaf)
        return entry.place if entry and entry.is_directory else None

    def find(self, directory: Place, leaf: str) -> Entry | None:
        children = self._node(directory).children
        node = children.get(fold(leaf)) or children.get(fold(split_suffix(leaf)[0]))
        return node.entry((*directory, node.name)) if node else None

    def describe(self, directory: Place) -> Entry:
        return self._node(directory).entry(directory)

    def keys(self, directory: Place) -> Container[str]:
        return self._node(directory).children

    def names(self, directory: Place) -> Sequence[str]:
        return self._node(directory).in_order

    def child(self, directory: Place, name: str, pattern: str = "*") -> Entry | None:
        return self.find(directory, name) if matches(pattern, shown(name)) else None

    def entries(self, directory: Place, pattern: str = "*") -> Iterator[Entry]:
        return filter(None, (self.child(directory, name, pattern) for name in list(self.names(directory))))

    def catalogue(self, directory: Place) -> Iterator[Entry]:
        return self.entries(directory)

    def open(self, entry: Entry, writable: bool) -> BinaryIO:
        node = self._node(entry.place)
        if node.damage:
            raise FileFault.DISC_ERROR(f"'{entry.name}' {node.damage}", "The disc image is damaged.")
        return _Writer(node, self._change) if writable else io.BytesIO(node.data)

    def store(self, directory: Place, leaf: str, old: Entry | None, data: bytes, stamp: Stamp) -> Entry:
        if not old and self.find(directory, leaf):
            raise FileFault.EXISTS(shown(leaf))
        self._change()
        if old:
            node = Node(old.place[-1], stamp, old.attributes, data)
        else:
            name, named = split_suffix(leaf, stamp.date)
            node = Node(name, named or stamp, data=data)
        return self._add(directory, node)

    def make_directory(self, directory: Place, leaf: str) -> Place:
        self._change()
        return self._add(directory, Node.directory(leaf, [])).place

    def remove(self, entry: Entry) -> None:
        if self._node(entry.place).children:
            raise FileFault.NOT_EMPTY()
        self._change()
        self._take(entry.place)

    def rename(self, entry: Entry, directory: Place, leaf: str) -> None:
        check_depth((*directory, leaf))
        self._node(directory)  # it must be there before the file leaves its old one
        self._change()
        node = self._take(entry.place)
        node.name = leaf
        self._add(directory, node)

    def set_stamp(self, entry: Entry, stamp: Stamp) -> Place:
        self._change()
        self._node(entry.place).stamp = stamp
        return entry.place

    def after_closing(self) -> None:
        pass

    def set_attributes(self, entry: Entry, attributes: int) -> None:
        self._change()
        self._node(entry.place).attributes = attributes & 0xFF

    def free_space(self) -> int:
        return sys.maxsize  # the quota is the only bound

    def _node(self, place: Place) -> Node:
        check_depth(place)
        node = self._top
        for name in place:
            if fold(name) not in node.children:
                raise FileFault.NO_DIRECTORY(shown(name))
            node = node.children[fold(name)]
        return node

    def _add(self, directory: Place, node: Node) -> Entry:
        check_depth((*directory, node.name))
        self._node(directory).add(node)
        return node.entry((*directory, node.name))

    def _take(self, place: Place) -> Node:
        return self._node(place[:-1]).take(place[-1])

    def _change(self) -> None:
        if self._on_first_write:
            notify, self._on_first_write = self._on_first_write, None
            notify()


class DfsDisc(Disc):
    """A DFS disc. A place is a drive, a one-character directory and a name; every directory exists."""

    is_flat = True
    _START = re.compile(r"(?::([^.]*)(?:\.|$))?(?:([^.])\.|(\$)$)?", re.DOTALL)
    _EVERY_DIRECTORY = "*"
    _SEVEN_BITS: ClassVar = {code + 128: code for code in range(128)}

    def anchor(self, name: str, current: Place) -> tuple[Place, str]:
        name = name.translate(self._SEVEN_BITS)
        start = self._START.match(name)
        assert start, "every part of the pattern is optional"
        drive = current[0] if start[1] is None else start[1]
        if drive not in self._top.children:
            drives = " and ".join(self._top.children)
            raise FileFault.BAD_DRIVE(hint=f"This image has a catalogue only for drive {drives}.")
        letter = start[2] or start[3] or current[1]
        if letter == "#" and not self.names((drive, letter)):
            letter = self._EVERY_DIRECTORY
        return (drive, letter.upper() if letter.isascii() else letter), name[start.end() :]

    def spell(self, directory: Place) -> str:
        return f":{directory[0]}.{shown(directory[1])}"

    def entries(self, directory: Place, pattern: str = "*") -> Iterator[Entry]:
        if directory[1] == self._EVERY_DIRECTORY:
            return (entry for entry in self.catalogue((directory[0], "$")) if matches(pattern, entry.name))
        return super().entries(directory, pattern)

    def catalogue(self, directory: Place) -> Iterator[Entry]:
        drive = directory[0]
        letters = {node.name for node in self._node((drive,)).children.values()} - {directory[1]}
        in_order = [directory[1], *sorted(letters)]
        return (entry for letter in in_order for entry in Disc.entries(self, (drive, letter)))

    def store(self, directory: Place, leaf: str, old: Entry | None, data: bytes, stamp: Stamp) -> Entry:
        if directory[1] == self._EVERY_DIRECTORY:
            raise FileFault.WILDCARDS(f"{directory[1]}.{leaf}")
        return super().store(directory, leaf, old, data, stamp)

    def make_directory(self, directory: Place, leaf: str) -> Place:
        raise FileFault.BAD_NAME(leaf, "On a DFS disc a directory is one character, and needs no making.")

    def _node(self, place: Place) -> Node:
        if len(place) == 2:
            directories = self._top.children[place[0]].children
            return directories.setdefault(fold(place[1]), Node.directory(place[1], []))
        return super()._node(place)


class _Writer(io.BytesIO):
    """A file open for update, which gives its bytes back to its node when flushed or closed."""

    def __init__(self, node: Node, change: Callable[[], None]) -> None:
        super().__init__(node.data)
        self._node = node
        self._change = change

    def write(self, data: "ReadableBuffer", /) -> int:
        self._change()
        return super().write(data)

    def truncate(self, size: int | None = None, /) -> int:
        """Unlike BytesIO, but like a real file, this also extends."""
        size = self.tell() if size is None else size
        self.write(bytes(max(0, size - self.seek(0, io.SEEK_END))))
        return super().truncate(size)

    def flush(self) -> None:
        self._node.data = self.getvalue()

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()
