"""Telling a disc image or an archive from a program, by its name or its first bytes."""

import os
import re
import zlib
from contextlib import suppress

from bbcbasic.machine.filing.stamps import split_suffix

INTERLEAVED_EXTENSIONS = (".dsd", ".ddd", ".adl")
ADFS_EXTENSIONS = (".adf", ".adl", ".adm", ".ads")
DISC_EXTENSIONS = (".ssd", ".dsd", ".sdd", ".ddd", *ADFS_EXTENSIONS)
ZIP = re.compile(rb"PK\x03\x04|PK\x05\x06")

_OTHER_ENDINGS = (".img", ".dsk", ".zip")
_GZIP = b"\x1f\x8b\x08"
_HEAD = 1024
_UNPACK = "unpack it first, as with SparkFS or nspark"
_UNREADABLE = (
    (rb"UEF File!\0", (".uef",), "a UEF tape image", "copy its files to a disc image first"),
    (rb"Archive\0", (",3fb",), "an ArcFS archive", _UNPACK),
    (rb"\x1a[\x82-\x89\xff]", (".spk", ".spark", ".arc", ",ddc"), "a Spark archive", _UNPACK),
    (rb"HXC(?:PICFE|HFEV3)", (".hfe",), "an HFE flux image", "convert it to .ssd or .adf first"),
    (rb"APDX", (".apd",), "an APD disc image", "convert it to .adf first"),
)


def is_disc_image(path: str | os.PathLike[str]) -> bool:
    """Whether it is for `Files.on_disc`, if only to be refused there by name."""
    name, head = os.fspath(path), b""
    if os.path.isfile(name):  # to look into a pipe would spoil it
        with suppress(OSError), open(name, "rb") as file:
            head = file.read(_HEAD)
    return bool(
        extension(name) in DISC_EXTENSIONS + _OTHER_ENDINGS or ZIP.match(head) or unreadable(name, head)
    )


def extension(name: str) -> str:
    return os.path.splitext(split_suffix(name)[0])[1].lower()


def unreadable(name: str, data: bytes) -> str:
    """What it is and what to do, if it is in a format that we know and do not read."""
    head = data[:_HEAD]
    if data.startswith(_GZIP):
        with suppress(zlib.error):
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD)
    known = [row for row in _UNREADABLE if re.match(row[0], head)]
    known += [row for row in _UNREADABLE if name.lower().endswith(row[1]) and not ZIP.match(data)]
    for _, _, what, advice in known:
        return f"this is {what}, which bbcrun does not read: {advice}"
    return "this is compressed with gzip: unpack it first" if data.startswith(_GZIP) else ""
