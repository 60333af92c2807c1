"""The packages that a page takes from others: each file's public address and hash, as pins.json has them.

To add a package or change its version, name it and its files. With --module, `import` gives the first:

    python -m bbcbasic.tools.publishing.pins --module npm @codemirror/state 6.5.2 dist/index.js LICENSE
    python -m bbcbasic.tools.publishing.pins pypi numpy 2.6.0rc1

A wheel is only for --offline. Its public copy is Pyodide's own build, so pin numpy again after pyodide.
"""

import argparse
import base64
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import platformdirs

from bbcbasic.cli.options import Refusal
from bbcbasic.frontends.streams import say
from bbcbasic.replacing import replacing

_PINS = Path(__file__).with_name("pins.json")
_FOR_PYODIDE = "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"
_LONGEST_RUN = 900
_CDN = "https://cdn.jsdelivr.net"


class PinnedFile(NamedTuple):
    url: str
    """Empty if it has no public copy."""
    integrity: str
    size: int
    """For showing progress."""


class Pin(NamedTuple):
    registry: str
    """npm, or pypi for a wheel."""
    name: str
    version: str
    files: dict[str, PinnedFile]
    module: str = ""
    """The file that JavaScript imports by the package's name, if it does."""
    pyodide_build: PinnedFile | None = None
    """Of a wheel. pip cannot fetch it, and it may be of another version."""


def read_pins() -> dict[str, Pin]:
    pins = (Pin(name=name, **fields) for name, fields in json.loads(_PINS.read_bytes()).items())
    return {
        pin.name: pin._replace(
            files={path: PinnedFile(*file) for path, file in pin.files.items()},
            pyodide_build=pin.pyodide_build and PinnedFile(*pin.pyodide_build),
        )
        for pin in pins
    }


def integrity_of(data: bytes) -> str:
    """Its hash, as a browser wants it."""
    return _as_integrity(hashlib.sha256(data).digest())


def cache_folder() -> Path:
    return platformdirs.user_cache_path("bbcrun", appauthor=False) / "web"


def keep(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(str(path)) as file:
        file.write(data)


def fetch(pin: Pin) -> dict[str, bytes]:
    """The package's pinned files, checked: from the user's cache, or else by npm or pip."""
    folder = cache_folder() / f"{pin.name}@{pin.version}"
    files = {path: (folder / path).read_bytes() for path in pin.files if (folder / path).is_file()}
    if _first_wrong(pin, files):
        say(f"bbctool: fetching {pin.name} {pin.version}, once")
        files = _download(pin, list(pin.files))
        if wrong := _first_wrong(pin, files):
            raise Refusal(f"the {pin.name} {pin.version} that came is not the pinned one: {wrong} differs")
        for path, data in files.items():
            keep(folder / path, data)
    return files


def run_program(name: str, words: Sequence[str], purpose: str, folder: str) -> None:
    """Raises Refusal if it is missing or fails."""
    program = shutil.which(name)
    if not program:
        raise Refusal(
            f"--offline needs {name} to {purpose}: install Node.js, which has npm, or leave out --offline"
        )
    try:
        result = subprocess.run(
            [program, *words], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_LONGEST_RUN
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"could not {purpose}: {name} did not finish") from None
    if result.returncode:
        last_lines = result.stderr.decode(errors="replace").strip().splitlines()[-6:]
        say(*(line[:200] for line in last_lines))
        raise Refusal(f"could not {purpose}: {Path(name).name} failed, as above")


def _as_integrity(sha256: bytes) -> str:
    return "sha256-" + base64.b64encode(sha256).decode()


def _first_wrong(pin: Pin, files: dict[str, bytes]) -> str:
    wrong = (path for path, file in pin.files.items() if integrity_of(files.get(path, b"")) != file.integrity)
    return next(wrong, "")


def _download(pin: Pin, paths: list[str]) -> dict[str, bytes]:
    purpose = f"fetch {pin.name} {pin.version}"
    with TemporaryDirectory() as folder:
        if pin.registry == "pypi":
            words = ["-m", "pip", "download", "--no-deps", *_FOR_PYODIDE, f"{pin.name}=={pin.version}"]
            run_program(sys.executable, words, f"{purpose} with pip", folder)
            return {path.name: path.read_bytes() for path in Path(folder).glob("*.whl")}
        run_program("npm", ["pack", "--ignore-scripts", f"{pin.name}@{pin.version}"], purpose, folder)
        with tarfile.open(fileobj=io.BytesIO(next(Path(folder).glob("*.tgz")).read_bytes())) as tar:
            members = {member.name.partition("/")[2]: tar.extractfile(member) for member in tar}
            return {path: file.read() for path in paths if (file := members.get(path))}


def _pyodide_build(name: str, rough_size: int) -> PinnedFile:
    """As Pyodide's lock file has it, which gives no size."""
    pyodide = read_pins()["pyodide"]
    entry = json.loads(fetch(pyodide)["pyodide-lock.json"])["packages"][name]
    url = f"{_CDN}/pyodide/v{pyodide.version}/full/{entry['file_name']}"
    return PinnedFile(url, _as_integrity(bytes.fromhex(entry["sha256"])), rough_size)


def _add_pin() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--module", action="store_true")
    for name in ("registry", "name", "version"):
        parser.add_argument(name)
    parser.add_argument("paths", nargs="*")
    given = parser.parse_args()
    pin = Pin(given.registry, given.name, given.version, {}, given.paths[0] if given.module else "")
    files = _download(pin, given.paths)
    if missing := set(given.paths) - files.keys():
        parser.error(f"the package has no {min(missing)}")
    for path, data in files.items():
        url = f"{_CDN}/npm/{pin.name}@{pin.version}/{path}" if pin.registry == "npm" else ""
        pin.files[path] = PinnedFile(url, integrity_of(data), len(data))
    if pin.registry == "pypi":
        pin = pin._replace(pyodide_build=_pyodide_build(pin.name, sum(map(len, files.values()))))
    pins = json.loads(_PINS.read_bytes())
    pins[pin.name] = {field: value for field, value in pin._asdict().items() if field != "name"}
    _PINS.write_text(json.dumps(pins, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    _add_pin()
