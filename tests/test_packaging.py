"""What an install needs is declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
OURS = ("bbcbasic", "vdu")
FROM_THE_HOST = ("pyodide", "pyodide_js", "js", "IPython")
"""Only imported inside a browser or a notebook, which has them."""


def imported_names():
    for file in (file for package in OURS for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def normalised(name):
    return name.lower().replace("_", "-")


def test_every_third_party_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["lsp"]
    declared = {normalised(re.match(r"[\w-]+", each)[0]) for each in requirements}
    providers = packages_distributions()
    needed = set()
    for top, *inner in (name.split(".") for name in imported_names()):
        if top == "oaknut":  # a namespace, with a distribution for each package in it
            needed.add(f"oaknut-{inner[0]}")
        elif top not in (*sys.stdlib_module_names, *OURS, "_typeshed", *FROM_THE_HOST):
            needed.add(normalised(providers[top][0]))
    assert {"numpy", "oaknut-dfs"} <= needed <= declared
    assert all(",<" in each for each in requirements if each.startswith("oaknut"))
