"""Putting the program that a command line or a Session names into memory."""

import os

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.program.loading.forms import Loaded, Where, load_program


def load_host_file(interpreter: Interpreter, path: str) -> Loaded:
    """As `load_bytes`, from a host path. Files that the program cannot find are then sought beside it."""
    with open(path, "rb") as file:
        # One byte too many is enough for the loader to refuse it.
        loaded = load_bytes(interpreter, file.read(interpreter.room + 1), path, os.path.abspath(path))
    interpreter.machine.files.set_program_path(path)
    return loaded


def load_bytes(interpreter: Interpreter, data: bytes, name: str, where: Where = "") -> Loaded:
    """Replace the program with a file's. Raises LoadError."""
    loaded = load_program(
        data, name, crunched=interpreter.crunched, lowercase=interpreter.lowercase, limit=interpreter.room
    )
    interpreter.state.load(loaded, name, where)
    return loaded
