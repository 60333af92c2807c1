"""What the filing system's tests share."""

import os
from pathlib import Path

import pytest

on_posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX host's links, permissions or names")


def make(**contents):
    """In a name, `__` is a slash and `_` a dot."""
    put({name.replace("__", "/").replace("_", "."): data for name, data in contents.items()})


def put(contents):
    for name, data in contents.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def tree():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}
