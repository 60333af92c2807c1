"""The directories of an ADFS image, from the BBC Master's S, M and L to the Archimedes' D, E and F."""

# mypy: disable-error-code="import-untyped"

from functools import partial
from typing import Any

from oaknut.adfs import ADFS

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing.discs.disc import Node
from bbcbasic.machine.filing.faults import DiscError, FileFault
from bbcbasic.machine.filing.stamps import Stamp, is_tokenised
from bbcbasic.machine.filing.volume import LOCKED, PUBLIC_READ, PUBLIC_WRITE, READ, WRITE, Side

SECTOR = 256
L_SIZE = 640 * 1024
OLD_MAP_SIZES = (160 * 1024, 320 * 1024, L_SIZE, 800 * 1024)
NEW_MAP_SIZES = (800 * 1024, 1600 * 1024, 3200 * 1024)
DEEPEST_DIRECTORY = 32
_ATTRIBUTES = READ | WRITE | LOCKED | PUBLIC_READ | PUBLIC_WRITE

# Besides its own errors, oaknut lets through whatever a damaged structure provokes in it.
_Damage = Exception


def read_adfs(data: bytes, *, interleaved: bool) -> tuple[Node, list[Side]]:
    """An L disc's sides are imaged track by track, or one after the other, under either extension.

    oaknut tells which from the subdirectories. With none, the right way is that which keeps programs whole.
    """
    size = _full_size(data)
    orders = [interleaved, not interleaved] if size == L_SIZE else [interleaved]
    readings = [_read_root(data, size, order) for order in orders]
    children, side = max(readings, key=lambda reading: sum(is_tokenised(node.data) for node in reading[0]))
    return Node.directory("$", children), [side]


def _read_root(data: bytes, size: int, interleaved: bool) -> tuple[list[Node], Side]:
    # A short image is filled out in two ways. A file that then reads differently is not all there.
    fillers = [b"\0", b"\xff"] if len(data) < size else [b"\0"]
    images = [memoryview(bytearray(data[:size].ljust(size, filler))) for filler in fillers]
    try:
        discs = [ADFS.from_buffer(image, prefer_sequential=not interleaved) for image in images]
        return _children([disc.root for disc in discs], 0), Side(
            (), discs[0].title, int(discs[0].boot_option)
        )
    except _Damage as error:
        cause = "its root directory cannot be read" if isinstance(error, BasicError) else error
        raise DiscError(f"this is not an ADFS disc, or it is damaged: {cause}") from None


def _full_size(data: bytes) -> int:
    """The size of the disc, which sets its layout. The image may stop after the last file."""
    declared = int.from_bytes(data[0xFC:0xFF], "little") * SECTOR
    if declared not in OLD_MAP_SIZES:
        declared = 0
    if len(data) in OLD_MAP_SIZES + NEW_MAP_SIZES and len(data) >= declared:
        return len(data)
    if declared:
        return declared
    whole_sectors = -(-len(data) // SECTOR) * SECTOR
    return next((size for size in NEW_MAP_SIZES if size >= len(data)), whole_sectors)


def _children(copies: list[Any], depth: int) -> list[Node]:
    """`copies` is one directory, in each filling-out of the image."""
    directory = copies[0]
    if depth > DEEPEST_DIRECTORY:
        raise FileFault.DISC_ERROR("a directory contains itself", "The disc image is damaged.")
    try:
        return [_node([copy / child.name for copy in copies], depth) for child in directory.iterdir()]
    except _Damage as error:
        raise FileFault.DISC_ERROR(
            f"broken directory '{directory.name}'", f"The disc image is damaged: {error}"
        ) from None


def _node(copies: list[Any], depth: int) -> Node:
    name, status = copies[0].name, copies[0].stat()
    stamp = Stamp(status.load_address, status.exec_address)
    attributes = int(status.access) & _ATTRIBUTES
    if status.is_directory:
        return Node(name, stamp, attributes & LOCKED, read_children=partial(_children, copies, depth + 1))
    try:
        readings = {bytes(copy.read_bytes()) for copy in copies}
    except _Damage:
        return Node(name, stamp, attributes, damage="is not where the disc's map and catalogue say")
    data = readings.pop()
    if readings or len(data) < status.length:
        return Node(name, stamp, attributes, damage="runs past the end of the image")
    return Node(name, stamp, attributes, data)
