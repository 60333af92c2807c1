"""The commands that show what a file holds."""

import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager

from bbcbasic.machine.filing.handles import OpenFile
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.files.arguments import read_address, words
from bbcbasic.riscos.tables import Table

table = Table()

_BLOCK = 4096
_LINE_END = re.compile("\n\r|\r\n|\n|\r")
_ESCAPES = {code: "|" + chr(code + 64) for code in range(32)} | {127: "|?", ord("|"): "||"}
_DOTS = bytes(code if code >= 32 and code != 127 else ord(".") for code in range(256))
_ROWS_UNDER_HEADING = 16
_CHARACTERS_HEADING = "ASCII data"


def say(machine: Machine, text: str = "", end: str = "\n\r") -> None:
    """Print a line of a listing, which Escape or the time limit may cut short."""
    machine.write((text + end).encode("latin-1", "replace"))
    machine.check_in(grace=False)


def escaped(text: str) -> str:
    """With control codes spelt out, as `|M`, so that they do not act."""
    return text.translate(_ESCAPES)


@contextmanager
def reading(machine: Machine, name: str) -> Iterator[OpenFile]:
    files = machine.files
    machine.check_in(grace=False)
    handle = files.open_entry(files.existing_file(name))
    try:
        yield files.handles[handle]
    finally:
        files.close(handle)


@table.command("Type", "<filename> [-TabExpand]")
def type_file(machine: Machine, tail: str) -> None:
    """Show a text file."""
    _show_text(machine, tail, numbered=False)


@table.command("List", "<filename> [-TabExpand]")
def list_file(machine: Machine, tail: str) -> None:
    """Show a text file with its lines numbered."""
    _show_text(machine, tail, numbered=True)


@table.command("Print", "<filename>")
def print_file(machine: Machine, tail: str) -> None:
    """Send a file to the VDU drivers, control codes and all."""
    (name,) = words(tail, 1, 1)
    with reading(machine, name) as file:
        while block := file.read(256):
            say(machine, block.decode("latin-1"), end="")


@table.command("Dump", "<filename> [<file offset> [<start address>]]")
def dump(machine: Machine, tail: str) -> None:
    """Show a file in hex and as characters."""
    name, offset, address = words(tail, 1, 3)
    stamp = machine.files.existing_file(name).stamp
    origin = read_address(address) if address else stamp.load if stamp.file_type is None else 0
    width = max(1, (machine.vdu.text_width - 14) // 4)
    width = width // 8 * 8 or width
    with reading(machine, name) as file:
        file.seek(read_address(offset or "0"))
        for number in itertools.count():
            start = (origin + file.pointer) & 0xFFFFFFFF
            if not (row := file.read(width)):
                break
            if number % _ROWS_UNDER_HEADING == 0:
                say(machine, f"\n\r{_dump_heading(start, width)}\n\r")
            characters = row.translate(_DOTS).decode("latin-1")
            say(machine, f"{start:08X} : {row.hex(' ').upper():{3 * width}}: {characters}")


def _dump_heading(start: int, width: int) -> str:
    columns = " ".join(f"{start + column & 0xFF:02X}" for column in range(width))
    spare = width - len(_CHARACTERS_HEADING)
    return f"Address  : {columns}" + (f" :  {' ' * (spare // 2)}{_CHARACTERS_HEADING}" if spare >= 0 else "")


def _show_text(machine: Machine, tail: str, *, numbered: bool) -> None:
    tail, expand_tabs = re.subn(r"(?i)(?:^| )-t(?:abexpand)?(?= |$)", "", tail)
    (name,) = words(re.sub(r"(?i)^ *-file ", "", tail), 1, 1)
    number, at_start = 0, True
    with reading(machine, name) as file:
        for text, ends_line in _pieces_of_lines(file):
            number += at_start
            margin = f"{number:4} " if numbered and at_start else ""
            shown = escaped(text.replace("\t", " " * 8) if expand_tabs else text)
            say(machine, margin + shown, "\n\r" if ends_line else "")
            at_start = ends_line
    if not at_start:
        say(machine)


def _pieces_of_lines(file: OpenFile) -> Iterator[tuple[str, bool]]:
    """Runs of text, and whether a line ends after each. A line may be as long as the file."""
    held = ""
    while block := file.read(_BLOCK):
        text, start = held + block.decode("latin-1"), 0
        held = ""
        for end in _LINE_END.finditer(text):
            if end.start() == len(text) - 1 and not file.at_end:  # it may be the first of a pair
                text, held = text[:-1], text[-1]
                break
            yield text[start : end.start()], True
            start = end.end()
        if text[start:]:
            yield text[start:], False
