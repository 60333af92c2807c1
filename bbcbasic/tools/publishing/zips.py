"""Zips in memory. The same files always give the same bytes."""

import io
from zipfile import ZipFile, ZipInfo

FileSet = dict[str, bytes]
"""Contents by path. A path that ends in / is a folder."""


def zipped(files: FileSet) -> bytes:
    """Not compressed: as a whole it compresses better, and a browser expands it sooner than Python can."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data)
    return buffer.getvalue()


def unzipped(data: bytes) -> FileSet:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
