"""Opening a disc image or a zip. Its contents say which; its extension only settles a doubt."""

from collections.abc import Callable
from contextlib import suppress

from bbcbasic.machine.filing.discs import formats
from bbcbasic.machine.filing.discs.disc import DfsDisc, Disc
from bbcbasic.machine.filing.faults import DiscError
from bbcbasic.machine.filing.names import shown
from bbcbasic.machine.filing.volume import Side, damage_report

LARGEST_IMAGE = 16 * 2**20

_ADFS_ROOTS = (0x201, 0x401, 0x801)
"""Where the root directory has its mark, on all but the F format."""


def read_image(path: str, notify: Callable[[str], object]) -> Disc:
    """Raises DiscError. Damage that spares some files is no error until a damaged one is read."""

    def notify_of_write() -> None:
        notify(f"{path} is never changed: what is written to it stays in memory until bbcrun ends.")

    try:
        data = _read(path)
        mount = _mount_zip if formats.ZIP.match(data) else _mount_disc
        disc = mount(path, data, notify_of_write)
    except DiscError as error:
        raise DiscError(f"{path}: {error}") from None
    entries = [entry for side in disc.sides() for entry in disc.catalogue(side.root)]
    damage = damage_report(entries)
    if damage and not any(entry.length or entry.is_directory for entry in entries if not entry.damage):
        raise DiscError(f"{path}: the image is damaged: {damage}")
    return disc


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(LARGEST_IMAGE + 1)
    except OSError as error:
        raise DiscError(error.strerror) from None


def _check(name: str, data: bytes) -> None:
    if not data:
        raise DiscError("the image is empty")
    if cause := formats.unreadable(name, data):
        raise DiscError(cause)
    if len(data) > LARGEST_IMAGE:
        raise DiscError(f"this is too large for a disc image or a zip: the limit is {LARGEST_IMAGE >> 20}M")


def _mount_zip(name: str, data: bytes, on_first_write: Callable[[], None]) -> Disc:
    """The disc in it, if it holds one, and otherwise its files."""
    from bbcbasic.machine.filing.discs.zips import as_tree, unpack

    _check(name, data)
    nodes = unpack(data)
    files = [node for node in nodes.values() if not node.read_children]
    discs = [node for node in files if formats.extension(node.name) in formats.DISC_EXTENSIONS]
    if discs[1:]:
        raise DiscError(f"this zip archive holds {len(discs)} discs: unpack it, and choose one")
    if discs and discs[0].damage:
        raise DiscError(f"'{shown(discs[0].name)}' in this zip archive {discs[0].damage}")
    if discs:
        return _mount_disc(discs[0].name, discs[0].data, on_first_write)
    if not files:
        raise DiscError("this zip archive holds no files")
    if len(files) == 1:
        _check(files[0].name, files[0].data or b" ")
    return Disc(as_tree(nodes), [Side((), "", 0)], on_first_write)


def _mount_disc(name: str, data: bytes, on_first_write: Callable[[], None]) -> Disc:
    _check(name, data)
    extension = formats.extension(name)
    interleaved = extension in formats.INTERLEAVED_EXTENSIONS

    def as_dfs() -> Disc:
        from bbcbasic.machine.filing.discs.dfs import read_dfs

        return DfsDisc(*read_dfs(data, interleaved=interleaved), on_first_write)

    def as_adfs() -> Disc:
        from bbcbasic.machine.filing.discs.adfs import read_adfs

        return Disc(*read_adfs(data, interleaved=interleaved), on_first_write)

    if any(data.startswith((b"Hugo", b"Nick"), offset) for offset in _ADFS_ROOTS):
        return as_adfs()
    likelier, other = (as_adfs, as_dfs) if extension in formats.ADFS_EXTENSIONS else (as_dfs, as_adfs)
    try:
        return likelier()
    except DiscError:
        with suppress(DiscError):
            return other()
        raise
