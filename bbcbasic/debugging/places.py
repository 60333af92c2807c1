"""Places in a program as a person names them: `PROCmove`, `120` or `game.bas:12`."""

import os
import re

from bbcbasic.program.tokens import patterns, scans
from bbcbasic.program.tokens.image import HEADER_SIZE
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.runtime.flow.probing import INERT
from bbcbasic.runtime.state import State
from bbcbasic.syntax.reader import read_statement

_ROUTINE = re.compile(f"{patterns.ROUTINE_CHARACTER}+")
_LINE = re.compile(r"(?:(.+):)?([0-9]{1,9})")


class Mistaken(Exception):
    """A command cannot be obeyed. The message says why."""


class NotLoaded(Mistaken):
    """The place may be in a library or a chained program, which is still to come."""


def address_of(state: State, place: str) -> int:
    """Where its text starts. Raises Mistaken."""
    if line := _LINE.fullmatch(place):
        name, number = line[1], int(line[2])
        return _in_file(state, name, number) if name else _numbered(state, number)
    if not _ROUTINE.fullmatch(place):
        raise Mistaken("A place is a routine such as PROCmove, a line number, or FILE:LINE.")
    text = state.machine.memory.ram
    for part, _, _ in state.program.parts():
        definitions = scans.definitions(text, part)
        for name in place, f"PROC{place}", f"FN{place}":
            if name in definitions:
                return text.rindex(TOKEN["DEF"], 0, definitions[name])
    raise NotLoaded(f"{place} is not defined.")


def first_statement(state: State, address: int) -> int:
    """The first at or after an address that does something, or else 0."""
    text = state.machine.memory.ram
    while True:
        if text[address] in b" :":
            address += 1
        elif text[address] != scans.CR:
            statement = read_statement(text, address)
            if statement.kind not in INERT:
                return address
            address = max(statement.end, address + 1)
        elif next(scans.lines_from(text, address), None):
            address += HEADER_SIZE
        else:
            return 0


def _numbered(state: State, number: int) -> int:
    text, file = state.machine.memory.ram, state.program.file
    for line in scans.lines_from(text, state.workspace.page):
        if scans.line_number(text, line) == number:
            return line + HEADER_SIZE
    advice = f" For the file's own line, say {file.name}:{number}." if file and file.rows else ""
    raise Mistaken(f"There is no line numbered {number}.{advice}")


def _in_file(state: State, name: str, row: int) -> int:
    text = state.machine.memory.ram
    for part, _, file in state.program.parts():
        if file and _is_name_of(name, file.name):
            rows = ((file.row(scans.line_number(text, line)), line) for line in scans.lines_from(text, part))
            if later := [each for each in rows if each[0] >= row]:
                return min(later)[1] + HEADER_SIZE
            raise Mistaken(f"{name} ends before line {row}.")
    raise NotLoaded(f"{name} is not loaded.")


def _is_name_of(name: str, path: str) -> bool:
    """It may leave out the suffix, and the folder or the disc's directories."""
    leaf = os.path.basename(path)
    return name in (leaf, *re.split("[.,]", leaf)) or os.path.abspath(name) == os.path.abspath(path)
