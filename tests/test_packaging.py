"""What an install needs is declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
OURS = ("bbcbasic", "vdu")
SOURCE = {file for package in OURS for file in (ROOT / package).rglob("*.py")}
LANGUAGE_SERVER = ROOT / "bbcbasic/tools/editor/server.py"
FROM_THE_HOST = ("pyodide", "pyodide_js", "js", "IPython")
"""What a browser or a notebook has, and an install need not."""


def imported_names(files):
    for file in files:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def normalised(name):
    return name.lower().replace("_", "-")


def declared_by(requirements):
    return {normalised(re.match(r"[\w-]+", each)[0]) for each in requirements}


def needed_by(files):
    providers = packages_distributions()
    needed = set()
    for top, *inner in (name.split(".") for name in imported_names(files)):
        if top == "oaknut":  # a namespace, with a distribution for each package in it
            needed.add(f"oaknut-{inner[0]}")
        elif top not in (*sys.stdlib_module_names, *OURS, "_typeshed", *FROM_THE_HOST):
            needed.add(normalised(providers[top][0]))
    return needed


def test_every_third_party_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements, lsp = project["dependencies"], project["optional-dependencies"]["lsp"]
    assert {"numpy", "oaknut-dfs"} <= needed_by(SOURCE - {LANGUAGE_SERVER}) <= declared_by(requirements)
    assert {"pygls"} <= needed_by([LANGUAGE_SERVER]) <= declared_by(requirements + lsp)
    assert all(",<" in each for each in requirements if each.startswith("oaknut"))


def test_only_the_code_for_a_browser_or_a_notebook_imports_what_they_have():
    importers = {
        file.relative_to(ROOT).as_posix()
        for file in SOURCE
        if any(name.split(".")[0] in FROM_THE_HOST for name in imported_names([file]))
    }
    assert importers == {
        "bbcbasic/__init__.py",  # for a type alone
        "bbcbasic/compiler/backends/wasm/browser.py",
        "bbcbasic/frontends/web/worker.py",
        "bbcbasic/machine/buffers.py",
        "bbcbasic/notebook/magic.py",
    }
