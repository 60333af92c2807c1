"""Writing a site into a folder that may hold other things. Only what publish left there is replaced."""

import json
from contextlib import suppress
from pathlib import Path

from bbcbasic.cli.options import Refusal
from bbcbasic.tools.publishing.pins import integrity_of, keep
from bbcbasic.tools.publishing.site import FOLDER
from bbcbasic.tools.publishing.zips import FileSet

_RECORD = f"{FOLDER}/published.json"
"""The hashes that each file has if it is as publish left it."""


def write_site(files: FileSet, folder: Path) -> None:
    """Raises Refusal, before anything is changed, if something else is in the way."""
    hashes = {name: [integrity_of(data)] for name, data in files.items()}
    old = _our_files(folder)
    for name in [*files, _RECORD]:
        _check_way(folder, name, is_ours=name in old or _has_hash(folder / name, hashes.get(name, [])))
    # An interruption must leave a folder that can be published to again.
    both = {name: old.get(name, []) + hashes.get(name, []) for name in old | hashes if name != _RECORD}
    keep(folder / _RECORD, json.dumps(both).encode())
    for name in sorted(files, key="index.html".__eq__):
        keep(folder / name, files[name])
    for name in both.keys() - files.keys():
        (folder / name).unlink()
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    keep(folder / _RECORD, json.dumps(hashes, indent=1).encode())


def _our_files(folder: Path) -> dict[str, list[str]]:
    """Those that are unchanged. The record's names are only looked up, so they cannot lead elsewhere."""
    try:
        record = dict(json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    names = (path.relative_to(folder).as_posix() for path in (folder / FOLDER).rglob("*"))
    recorded = {name: record[name] for name in ["index.html", *names] if isinstance(record.get(name), list)}
    return {name: hashes for name, hashes in recorded.items() if _has_hash(folder / name, hashes)} | {
        _RECORD: []
    }


def _has_hash(path: Path, hashes: list[str]) -> bool:
    return path.is_file() and integrity_of(path.read_bytes()) in hashes


def _check_way(folder: Path, name: str, *, is_ours: bool) -> None:
    path = folder / name
    for parent in (folder / part for part in Path(name).parents[:-1]):
        if parent.is_symlink() or (parent.exists() and not parent.is_dir()):
            raise Refusal(f"will not write into {parent}, which is not a plain folder")
    if path.is_symlink() or (path.exists() and not is_ours):
        raise Refusal(
            f"will not write over {path}, which is not as publish left it; move it, or choose another -o"
        )
