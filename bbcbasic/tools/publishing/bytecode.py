"""Bytecode for the browser's Python, which only that Python can make. So Pyodide is run, under node."""

import hashlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from bbcbasic.frontends.streams import say
from bbcbasic.tools.publishing import pins
from bbcbasic.tools.publishing.zips import FileSet, unzipped, zipped

_DRIVER = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.FS.writeFile("source.zip", readFileSync("source.zip"));
pyodide.runPython(`
import py_compile, zipfile
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
with zipfile.ZipFile("source.zip") as source, zipfile.ZipFile("bytecode.zip", "w") as bytecode:
    for name in source.namelist():
        source.extract(name)
        py_compile.compile(name, "made", doraise=True, optimize=${process.argv[2]}, invalidation_mode=mode)
        bytecode.write("made", name)
`);
writeFileSync("bytecode.zip", pyodide.FS.readFile("bytecode.zip"));
"""


def compile_modules(title: str, files: FileSet, pyodide: FileSet, *, docstrings: bool) -> FileSet:
    """The bytecode of each .py file, by that file's name. The last answer for each title is cached."""
    source = zipped({name: data for name, data in files.items() if name.endswith(".py")})
    key = hashlib.sha256(source + pyodide["pyodide.mjs"] + f"{_DRIVER}{docstrings}".encode()).hexdigest()
    cached = pins.cache_folder() / "bytecode" / f"{title}-{key[:32]}.zip"
    with suppress(OSError, BadZipFile):
        return unzipped(cached.read_bytes())
    say(f"bbctool: compiling {title} for the browser, once")
    with TemporaryDirectory() as folder:
        for name, data in (pyodide | {"source.zip": source, "compile.mjs": _DRIVER.encode()}).items():
            Path(folder, name).write_bytes(data)
        pins.run_program("node", ["compile.mjs", "0" if docstrings else "2"], f"compile {title}", folder)
        bytecode = Path(folder, "bytecode.zip").read_bytes()
    for stale in cached.parent.glob(f"{title}-*.zip"):
        stale.unlink(missing_ok=True)
    pins.keep(cached, bytecode)
    return unzipped(bytecode)
