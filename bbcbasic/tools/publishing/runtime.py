"""What a page's worker is made of: Pyodide, numpy and this engine."""

import re
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

import bbcbasic
import vdu
from bbcbasic import bundled
from bbcbasic.tools.publishing import pins
from bbcbasic.tools.publishing.bytecode import compile_modules
from bbcbasic.tools.publishing.site import Website
from bbcbasic.tools.publishing.zips import FileSet, unzipped, zipped

_STANDARD_LIBRARY = "python_stdlib.zip"
_BYTECODE_TAG = "cpython-314"

# What the engine imports, as installed here. All are pure Python.
_LIBRARIES = (
    *("base2048-py", "platformdirs", "exit-codes", "stevedore", "typename"),
    *(f"oaknut-{part}" for part in ("adfs", "basic", "codecs", "dfs", "discimage")),
    *(f"oaknut-{part}" for part in ("exception", "extension", "file", "filesystem")),
)
_OURS_UNUSED = re.compile(
    r"bbcbasic/(bundle|frontends/(window|terminal|recording|web/page|web/playground)|notebook|tools/publishing)/"
)
_LIBRARY_UNUSED = re.compile(r"\.\./|.*(/tests/|\.pyc$|/(RECORD|INSTALLER|REQUESTED|direct_url\.json)$)")
_NUMPY_UNUSED = re.compile(
    r"numpy/(.*/)?(tests|f2py|fft|polynomial|testing|include|_examples|_pyinstaller)/"
    r"|.*(\.(pyi|pxd|a)$|_tests\.|/_simd\.|/lapack_lite\.|/RECORD$)"
)
_STANDARD_UNUSED = re.compile(
    r"(unittest|xml|xmlrpc|http|wsgiref|multiprocessing|sqlite3|pydoc_data|_pyrepl)/"
)


def add_runtime(site: Website) -> dict[str, object]:
    """Gives the `Sources` of page/runtime.js."""
    pyodide, numpy = (pins.read_pins()[name] for name in ("pyodide", "numpy"))
    engine = engine_files()
    if not site.is_offline:
        files = {name: site.borrow(file) for name, file in pyodide.files.items()}
        assert numpy.pyodide_build
        packages = [site.borrow(numpy.pyodide_build), site.add("engine.zip", zipped(engine))]
        return {"files": files, "packages": packages}

    own = pins.fetch(pyodide)
    (wheel,) = pins.fetch(numpy).values()

    def precompiled(title: str, archive: bytes, unused: re.Pattern[str]) -> bytes:
        """With bytecode in place of source."""
        kept = {name: data for name, data in unzipped(archive).items() if not unused.match(name)}
        bytecode = compile_modules(title, kept, own, docstrings=False)
        return zipped(
            {name + "c" * (name in bytecode): bytecode.get(name, data) for name, data in kept.items()}
        )

    own[_STANDARD_LIBRARY] = precompiled("python", own[_STANDARD_LIBRARY], _STANDARD_UNUSED)
    files = {name: site.add(name, data) for name, data in own.items()}
    # The engine's source stays, since native code is translated from it. *Help shows its docstrings.
    for name, code in compile_modules("bbcrun", engine, own, docstrings=True).items():
        path = PurePosixPath(name)
        engine[f"{path.parent}/__pycache__/{path.stem}.{_BYTECODE_TAG}.pyc"] = code
    packages = [site.add("numpy.zip", precompiled("numpy", wheel, _NUMPY_UNUSED))]
    return {"files": files, "packages": [*packages, site.add("engine.zip", zipped(engine))]}


def engine_files() -> FileSet:
    """bbcrun as a wheel lays it out, and the libraries that it needs."""
    paths: dict[str, Path] = {}
    for package in bbcbasic, vdu:
        folder = Path(package.__path__[0])
        for path in folder.rglob("*"):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_file() and not (_OURS_UNUSED.match(name) or re.search(r"/(\.|__pycache__)", name)):
                paths[name] = path
    paths |= {f"bbcbasic/bundle/docs/{page.name}": page for page in bundled.HELP_PAGES}
    for library in _LIBRARIES:
        files = distribution(library).files or []
        paths |= {str(file): Path(file.locate()) for file in files if not _LIBRARY_UNUSED.match(str(file))}
    return {name: path.read_bytes() for name, path in paths.items()}
