"""The files in a zip, with the types and addresses that RISC OS archivers keep."""

import io
import re
import struct
import zipfile
import zlib
from calendar import timegm

from bbcbasic.machine.filing import stamps
from bbcbasic.machine.filing.discs.disc import Node
from bbcbasic.machine.filing.faults import DiscError
from bbcbasic.machine.filing.inf import INF, parse_inf
from bbcbasic.machine.filing.names import bare, fold
from bbcbasic.machine.filing.sandbox import is_hidden
from bbcbasic.machine.filing.stamps import Stamp, is_tokenised, split_suffix, type_by_extension
from bbcbasic.machine.filing.volume import DEEPEST_PLACE, Place

MOST_UNPACKED = 64 * 2**20
MOST_NAMES = 50_000
"""Counting each step of each path."""

_ACORN_FIELD = re.compile(rb"AC..ARC0(.{8})", re.DOTALL)
_ENCRYPTED, _UTF_8 = 1, 1 << 11
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    OverflowError,
    NotImplementedError,
    struct.error,
)


def unpack(data: bytes) -> dict[Place, Node]:
    """Each file and directory, by its path. One that cannot be unpacked is marked as damaged."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise DiscError("this zip archive is damaged or cut short") from None
    members = [(place, member) for member in archive.infolist() if (place := _place(member))]
    if sum(member.file_size for _, member in members) > MOST_UNPACKED:
        raise DiscError(f"this zip archive unpacks to more than the limit of {MOST_UNPACKED >> 20}M")
    if sum(member.compress_size for _, member in members) > len(data):
        raise DiscError("this zip archive is damaged: its files overlap")
    depths = [len(place) for place, _ in members]
    if sum(depths) > MOST_NAMES or max(depths, default=0) > DEEPEST_PLACE:
        raise DiscError("this zip archive holds too many files and folders")
    nodes = {place: _node(archive, member, place[-1]) for place, member in members}
    for (*folder, name), node in nodes.items():
        sidecar = nodes.get((*folder, name + INF)) or nodes.get((*folder, name + INF.upper()))
        if inf := sidecar and parse_inf(sidecar.data):
            node.name, node.stamp = inf.name or node.name, inf.stamp
    return nodes


def as_tree(nodes: dict[Place, Node]) -> Node:
    top = Node.directory("$", [])
    for place, node in nodes.items():
        directory = top
        for name in place[:-1]:
            directory = _enter(directory, Node.directory(name, []))
        _enter(directory, node)
    return top


def _enter(directory: Node, node: Node) -> Node:
    """Directories of one name are one. Any other namesake gets a number, so that none is lost."""
    other = directory.children.get(fold(node.name))
    while other and not (other.read_children and node.read_children):
        node.name += "~2" if node.read_children else f"~{len(directory.children)}"
        other = directory.children.get(fold(node.name))
    return other or directory.children.setdefault(fold(node.name), node)


def _place(member: zipfile.ZipInfo) -> Place:
    """Empty for what a program could not see on the host either, and for a Mac's resource forks."""
    name = member.filename
    if _ACORN_FIELD.search(member.extra) and not member.flag_bits & _UTF_8:
        name = name.encode("cp437", "replace").decode("latin-1")
    place = tuple(step for step in re.split(r"[/\\]", name) if step not in ("", "."))
    return () if any(is_hidden(step) or step == "__MACOSX" for step in place) else place


def _node(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Node:
    if member.is_dir():
        return Node.directory(name, [])
    data, damage = b"", ""
    if member.flag_bits & _ENCRYPTED:
        damage = "needs a password"
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others are unbounded
        damage = "is packed by a method other than deflate"
    else:
        try:
            with archive.open(member) as file:
                data = file.read(member.file_size)
        except _DAMAGE:
            damage = "cannot be unpacked"
    return Node(bare(name), _stamp(member, name, data), data=data, damage=damage)


def _stamp(member: zipfile.ZipInfo, name: str, data: bytes) -> Stamp:
    if field := _ACORN_FIELD.search(member.extra):
        return Stamp(*struct.unpack("<2I", field[1]))
    year, month, *rest = member.date_time
    date = (timegm((year, min(max(month, 1), 12), *rest)) + stamps.SECONDS_FROM_1900_TO_1970) * 100
    file_type = stamps.BASIC if is_tokenised(data) else type_by_extension(name)
    return split_suffix(name, date)[1] or Stamp.typed(file_type, date)
