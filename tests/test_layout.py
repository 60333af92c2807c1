"""Rules for the source as a whole. import-linter has those for imports: see pyproject.toml."""

import ast
import doctest
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODULES = sorted(path.relative_to(ROOT) for top in ("bbcbasic", "vdu") for path in (ROOT / top).rglob("*.py"))
PACKAGES = [".".join(path.parent.parts) for path in MODULES if path.stem == "__init__"]


def test_a_folder_has_at_most_20_modules():
    counts = Counter(path.parent for path in MODULES if path.stem != "__init__")
    assert {folder: count for folder, count in counts.items() if count > 20} == {}


def test_no_class_name_has_two_meanings():
    homes = defaultdict(list)
    for path in MODULES:
        for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_has_a_docstring_whose_examples_are_true(name):
    package = import_module(name)
    assert package.__doc__
    assert not doctest.testmod(package).failed
