"""The files that a program and its libraries came from, named as an editor on the host would open them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from bbcbasic.machine.filing.folder import HostFolder
from bbcbasic.machine.filing.volume import Volume
from bbcbasic.program.loading.forms import Where


class SourceFile(NamedTuple):
    name: str
    rows: dict[int, int]
    """The file's own line, by BASIC's line number. A tokenised file has none."""
    is_on_host: bool

    def row(self, number: int) -> int:
        return self.rows.get(number, number)


def source_file(name: str, where: Where, volume: Volume, rows: Iterable[tuple[int, int]]) -> SourceFile:
    """A file on a disc image keeps the name by which it was asked for."""
    is_on_host = bool(where) and (isinstance(where, str) or isinstance(volume, HostFolder))
    if isinstance(where, tuple) and isinstance(volume, HostFolder):
        name = os.path.join(volume.sandbox.root, *where)
        with suppress(OSError):
            name = name.removeprefix(os.path.join(os.getcwd(), ""))
    return SourceFile(name, dict(rows), is_on_host)
