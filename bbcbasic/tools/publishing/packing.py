"""Choosing the files that go with a program, which are all that it will find in its filing system."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from bbcbasic.cli.options import Refusal
from bbcbasic.machine.filing.inf import INF
from bbcbasic.machine.filing.sandbox import is_hidden, is_link
from bbcbasic.tools.publishing.zips import FileSet

MOST_BYTES, MOST_FILES = 32 * 2**20, 5000


class Package:
    """PROGRAM's folder as the page will have it: PROGRAM, and the files that are named."""

    def __init__(self, program: str, others: Sequence[str], output: Path) -> None:
        self.files: FileSet = {}
        self.left_out: list[str] = []
        """Each with its reason."""
        self._output = output.resolve()
        self._sources: dict[str, Path] = {}
        self._room = MOST_BYTES
        first, *rest = (Path(os.path.abspath(name)) for name in (program, *others))
        self.name = first.name
        try:
            for path in first, *rest:
                is_near = path.is_relative_to(first.parent)
                self._add_named(path, path.relative_to(first.parent) if is_near else Path(path.name))
        except OSError as problem:
            raise Refusal(f"cannot read {os.path.relpath(problem.filename)}: {problem.strerror}") from None

    def _add_named(self, path: Path, place: Path) -> None:
        path.stat()
        if any(map(is_hidden, place.parts)):
            raise Refusal(f"{place} is hidden, and a program cannot read a file whose name starts with a dot")
        if path.resolve() == self._output:
            raise Refusal(f"{path} is to be published, so it cannot be -o too")
        if path.is_dir():
            for inner in self._walk(path, place, path.resolve()):
                self._add(inner, place / inner.relative_to(path))
        elif not path.is_file():
            raise Refusal(f"{path} is neither a file nor a folder")
        self._add(path, place)
        for sidecar in (path.with_name(path.name + ending) for ending in (INF, INF.upper())):
            if sidecar.is_file() and not is_link(str(sidecar)):
                self._add(sidecar, place.with_name(sidecar.name))
                break

    def _walk(self, folder: Path, place: Path, top: Path) -> Iterator[Path]:
        for path in sorted(folder.iterdir()):
            if reason := self._why_not(path, top):
                self.left_out.append(f"{(place / path.name).as_posix()} ({reason})")
                continue
            yield path
            if path.is_dir():
                yield from self._walk(path, place / path.name, top)

    def _why_not(self, path: Path, top: Path) -> str:
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(top):
            return "a link out of the folder"
        if is_hidden(path.name) or any(map(is_hidden, real.relative_to(top).parts)):
            return "hidden"
        if path.is_dir():
            is_site = real == self._output or (path / "bbcrun" / "published.json").exists()
            return "a link to a folder" if is_link(str(path)) else "a published page" if is_site else ""
        return "" if path.is_file() else "not a plain file"

    def _add(self, path: Path, place: Path) -> None:
        name = place.as_posix()
        if not name.isprintable() and any("\ud800" <= character <= "\udfff" for character in name):
            raise Refusal(f"the name of {path} is not UTF-8; rename it")
        if self._sources.setdefault(name, path) != path:
            raise Refusal(f"{self._sources[name]} and {path} would both be {name}")
        if path.is_dir():
            if place.parts:
                self.files[name + "/"] = b""
        elif name not in self.files:
            with path.open("rb") as file:
                self.files[name] = file.read(self._room + 1)
            self._room -= len(self.files[name])
        if self._room < 0 or len(self.files) > MOST_FILES:
            raise Refusal(f"{name} is too much: a page holds {MOST_BYTES >> 20}M, in {MOST_FILES:,} files")
