"""Finds the libraries that a program names, as it would when run from its own folder."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.syntax import nodes
from bbcbasic.tools.checking.document import Document
from bbcbasic.tools.checking.program import Program

_MOST_LIBRARIES = 64


class Libraries(NamedTuple):
    found: dict[str, Program]
    """By the name that LIBRARY is given."""
    is_all: bool


def find_libraries(program: Program, folder: Path | None, read: Callable[[bytes], Document]) -> Libraries:
    found: dict[str, Program] = {}
    is_all, waiting = True, [program]
    while waiting:
        for site in waiting.pop().sites:
            if site.kind not in ("LIBRARY", "OVERLAY") or (name := _literal(site.node.arguments[0])) in found:
                continue
            data = _contents(folder, name) if folder and name and len(found) < _MOST_LIBRARIES else None
            if name and data and (document := read(data)).lines:
                found[name] = Program(document)
                waiting.append(found[name])
            else:
                is_all = False
    return Libraries(found, is_all)


def _literal(node: nodes.Expression) -> str | None:
    while isinstance(node, nodes.Group):
        node = node.inner
    return str(node.value) if isinstance(node, nodes.Literal) else None


def _contents(folder: Path, name: str) -> bytes | None:
    """The machine's filing system knows how RISC OS's names are kept, and stays inside the folder."""
    try:
        with closing(Machine(ARCHIMEDES, root=folder)) as machine:
            return machine.files.load(name).data
    except (BasicError, OSError):
        return None
