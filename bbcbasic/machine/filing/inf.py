"""The .inf file that keeps a file's name and addresses beside it, once it has been taken off a disc."""

# mypy: disable-error-code="import-untyped"

import os
import re
import stat
from contextlib import suppress
from typing import NamedTuple

from bbcbasic.machine.filing.stamps import WORD, Stamp

INF = ".inf"
_LONGEST_LINE = 1024
_DRIVE_AND_ROOT = re.compile(r"(?::\d\.)?(?:\$\.)?")


class Inf(NamedTuple):
    name: str
    """Empty if it gives none."""
    stamp: Stamp


def parse_inf(data: bytes) -> Inf | None:
    from oaknut.file.inf import parse_inf_line  # slow to import, and seldom wanted

    _, found = parse_inf_line(data[:_LONGEST_LINE].decode("latin-1").lstrip()) or (None, None)
    if found is None or found.load_address is None:
        return None
    name = _DRIVE_AND_ROOT.sub("", found.name or "", count=1)
    return Inf(name, Stamp(found.load_address & WORD, found.exec_address & WORD))


def inf_beside(path: str) -> Inf | None:
    for inf in (path + INF, path + INF.upper()):
        with suppress(OSError):
            if stat.S_ISREG(os.lstat(inf).st_mode):  # a link might leave the root
                with open(inf, "rb") as file:
                    return parse_inf(file.read(_LONGEST_LINE))
    return None
