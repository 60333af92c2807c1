"""The catalogues of a DFS image: Acorn's, or Watford's with room for 62 files, in either density."""

# mypy: disable-error-code="import-untyped"

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from oaknut.dfs.acorn_dfs_catalogue import AcornDFSCatalogue
from oaknut.dfs.catalogue import Mismatch
from oaknut.discimage.surface import DiscImage, SurfaceSpec

from bbcbasic.machine.filing.discs.disc import Node
from bbcbasic.machine.filing.faults import DiscError
from bbcbasic.machine.filing.stamps import Stamp, is_tokenised
from bbcbasic.machine.filing.volume import LOCKED, READ, WRITE, Side

SECTOR = 256
CATALOGUE = 2 * SECTOR
TRACKS = (10 * SECTOR, 18 * SECTOR, 16 * SECTOR)
"""In single density, and in the two double densities."""
SMALLEST_SIDE, USUAL_SIDE = 40 * TRACKS[0], 80 * TRACKS[0]

_WHOLE_SIDE = SurfaceSpec(80, 18, SECTOR, 0, TRACKS[1])
_WATFORD_MARK = b"\xaa" * 8
_OPUS_TABLE = 16 * SECTOR


class _Sides(NamedTuple):
    """One way to cut an image into sides, each for as far as it goes: most stop after the last file."""

    front: bytes
    back: bytes
    interleaved: bool


def read_dfs(data: bytes, *, interleaved: bool) -> tuple[Node, list[Side]]:
    """A tree of drives, directories and files. The second side is drive 2, if it was ever formatted.

    `interleaved` is what the image's name says, which counts only where its contents do not tell.
    """
    info, files = _catalogue(data)
    size = _declared_size(data)
    if data[_OPUS_TABLE : _OPUS_TABLE + 4] in (b"\x20\x02\xd0\x12", b"\x20\x05\xa0\x12"):
        raise DiscError("this is an Opus DDOS disc, whose volumes cannot be read here")

    def likelihood(layout: _Sides) -> tuple[bool, int, bool]:
        has_twin = _declared_size(layout.back) == size and _side("2", layout.back) is not None
        programs = sum(is_tokenised(_file(file, layout.front).data) for file in files)
        return has_twin, programs, layout.interleaved == (interleaved and len(data) != size)

    layout = max(_layouts(data, size), key=likelihood)
    drives = [_drive("0", info, files, layout.front), *filter(None, [_side("2", layout.back)])]
    return Node.directory("", [node for node, _ in drives]), [side for _, side in drives]


def _layouts(data: bytes, size: int) -> list[_Sides]:
    starts = [start for start in (max(size, USUAL_SIDE), size) if start >= SMALLEST_SIDE]
    layouts = [_Sides(data, data[start:], interleaved=False) for start in starts]
    for track in sorted(TRACKS, key=lambda track: size not in (40 * track, 80 * track)):
        tracks = [data[start : start + track] for start in range(0, 160 * track, track)]
        layouts.append(_Sides(b"".join(tracks[::2]), b"".join(tracks[1::2]), interleaved=True))
    return layouts


def _declared_size(surface: bytes) -> int:
    return (int.from_bytes(surface[SECTOR + 6 : SECTOR + 8], "big") & 0x7FF) * SECTOR


def _side(drive: str, surface: bytes) -> tuple[Node, Side] | None:
    with suppress(DiscError):
        return _drive(drive, *_catalogue(surface), surface)
    return None


def _drive(drive: str, info: Any, files: list[Any], surface: bytes) -> tuple[Node, Side]:
    directories: dict[str, list[Node]] = {}
    for file in files:
        directories.setdefault(file.directory.upper(), []).append(_file(file, surface))
    node = Node.directory(drive, [Node.directory(*directory) for directory in directories.items()])
    return node, Side((drive, "$"), _as_stored(info.title), info.boot_option)


def _catalogue(surface: bytes) -> tuple[Any, list[Any]]:
    """The disc's title and options, and its files."""
    if len(surface) < CATALOGUE:
        raise DiscError(f"the image is cut short: {len(surface)} bytes cannot hold a DFS catalogue")
    sectors = _for_oaknut(surface)
    verdict = AcornDFSCatalogue.assess(sectors)
    if isinstance(verdict, Mismatch):
        raise DiscError(f"this is not a DFS disc, or its catalogue is damaged: {verdict.reason}")
    info, files = AcornDFSCatalogue(sectors).get_disc_info(), AcornDFSCatalogue(sectors).list_files()
    second = surface[CATALOGUE : 2 * CATALOGUE]
    if second.startswith(_WATFORD_MARK) and not any(file.start_sector == 2 for file in files):
        more = AcornDFSCatalogue(_for_oaknut(second)).list_files()
        if _declared_size(surface) > 1024 * SECTOR:
            files, more = _widened(files, surface), _widened(more, second)
        files += more
    return info, files


def _for_oaknut(catalogue: bytes) -> Any:
    """A side that holds only these two sectors, so that what follows them is not taken for more."""
    side = bytearray(catalogue[:CATALOGUE].ljust(80 * TRACKS[1], b"\xe5"))
    # DFS ignores the top bit in names and the title, and publishers set it; oaknut would refuse the disc.
    for offset in range(SECTOR + 4):
        if offset < 8 or offset % 8 != 7:
            side[offset] &= 0x7F
    return DiscImage(memoryview(side), [_WHOLE_SIDE]).surface(0)


def _widened(files: list[Any], catalogue: bytes) -> list[Any]:
    """On a side of over 256K, Watford keeps one more bit of the length and of the start in the name."""
    tops = [(catalogue[at + 5] >> 7, catalogue[at + 6] >> 7) for at in range(8, 8 + 8 * len(files), 8)]
    return [
        replace(file, length=file.length | length << 18, start_sector=file.start_sector | start << 10)
        for file, (length, start) in zip(files, tops, strict=True)
    ]


def _file(file: Any, surface: bytes) -> Node:
    start = file.start_sector * SECTOR
    data = surface[start : start + file.length]
    damage = ""
    if len(data) < file.length:
        damage = "runs past the end of the image"
    elif data and start < CATALOGUE:
        damage = "lies inside the catalogue"
    stamp = Stamp(file.load_address, file.exec_address)
    attributes = READ | (LOCKED if file.locked else WRITE)
    return Node(_as_stored(file.filename), stamp, attributes, data, damage=damage)


def _as_stored(text: str) -> str:
    """Programs name a file by its bytes, but oaknut shows some as the BBC Micro drew them."""
    return text.encode("acorn", "replace").decode("latin-1").rstrip("\0 ")
