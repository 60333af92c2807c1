"""Writing and reading characters."""

import re

from bbcbasic.machine import reading
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import OsFault, unsupported
from bbcbasic.machine.keyboard import ESCAPE
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import LARGEST_MEMORY, LONGEST_STRING
from bbcbasic.riscos.calls.results import print_line
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()

_HARD_SPACE = "\x1f"
_PIECE_TO_WRAP = re.compile(r"(\t[\0-\x0c\x0e-\x1e ]*)?(\r|[\x1f!-\xff]*)")
_DEEPEST_TOKEN = 32


@table.swi("OS_WriteC")
def write_character(machine: Machine, registers: Registers) -> None:
    machine.write(bytes((registers.r[0] & 0xFF,)))


@table.swi("OS_Write0")
def write_string(machine: Machine, registers: Registers) -> None:
    text = machine.memory.read_string(registers.r[0], b"\0", LARGEST_MEMORY)
    machine.write(text.encode("latin-1"))
    registers.r[0] += len(text) + 1


@table.swi("OS_WriteN")
def write_bytes(machine: Machine, registers: Registers) -> None:
    machine.write(machine.memory.read(*registers.r[:2]))


@table.swi("OS_NewLine")
def new_line(machine: Machine, registers: Registers) -> None:
    print_line(machine)


@table.swi("OS_PrettyPrint")
def pretty_print(machine: Machine, registers: Registers) -> None:
    text, dictionary, special = registers.r[:3]
    print_wrapped(machine, _expand_tokens(machine, text, dictionary, special))


def _expand_tokens(machine: Machine, address: int, dictionary: int, special: int, depth: int = 0) -> str:
    """A string in which 27,0 stands for the special one, and 27,n for the dictionary's nth."""
    memory = machine.memory
    if depth > _DEEPEST_TOKEN:
        raise OsFault.TOO_COMPLEX()
    text, added = "", 0
    while True:
        machine.check_in()
        plain = memory.read_string(address, b"\0\x1b", LARGEST_MEMORY)
        text += plain
        address += len(plain) + 2
        if not memory.read_byte(address - 2):
            return text
        token = memory.read_byte(address - 1)
        if token and not dictionary:
            raise unsupported("RISC OS's own dictionary")
        entry = dictionary if token else special
        for _ in range(token - 1):
            entry += memory.read_byte(entry)  # its length, or 0 at the dictionary's end
        if entry and (not token or memory.read_byte(entry)):
            piece = _expand_tokens(machine, entry + bool(token), dictionary, special, depth + 1)
            text += piece
            added += len(piece)
        if added > LONGEST_STRING:
            raise OsFault.BUFFER_OVERFLOW()


def print_wrapped(machine: Machine, text: str) -> None:
    """Break lines between words. Code 13 starts a line, 9 is a tab and 31 a space that never breaks."""
    width, column, gap = machine.vdu.text_width, machine.vdu.pos, 0
    for found in _PIECE_TO_WRAP.finditer(text):
        machine.check_in()
        tabs, word = found[1] or "", found[2]
        if tabs:  # Each space after a tab shortens it.
            gap = max(9 * tabs.count("\t") - len(tabs) - column % 8, 1)
        if word == "\r" or ((word or tabs) and column + gap + len(word) >= width):
            print_line(machine)
            column = gap = 0
        if word != "\r" and (word or tabs):
            machine.write(b" " * gap + word.replace(_HARD_SPACE, " ").encode("latin-1"))
            column, gap = column + gap + len(word), 1


@table.command("Echo", "[<text>]")
def echo(machine: Machine, tail: str) -> None:
    """Prints text, with <variables> and |codes put in."""
    print_line(machine, machine.part(SystemVariables).translate(tail, quotes=False))


@table.swi("OS_ReadC")
def read_character(machine: Machine, registers: Registers) -> None:
    character = reading.read_character(machine)
    registers.carry = character is None
    registers.r[0] = ESCAPE if character is None else character


@table.swi("OS_Confirm")
def confirm(machine: Machine, registers: Registers) -> None:
    read_character(machine, registers)
    registers.r[0] = ord(chr(registers.r[0]).lower())
    registers.zero = registers.r[0] == ord("y")


@table.swi("OS_ReadLine")
def read_line(machine: Machine, registers: Registers) -> None:
    r = registers.r
    options = r[0] & 0xC000_0000 | r[4] & 0xFF
    r[1] = _read_line(machine, registers, r[0] & 0x3FFF_FFFF, r[1], range(r[2], r[3] + 1), options)


@table.swi("OS_ReadLine32")
def read_line_32(machine: Machine, registers: Registers) -> None:
    r = registers.r
    r[1] = _read_line(machine, registers, r[0], r[1], range(r[2], r[3] + 1), r[4])


@table.os_word(0)
def read_line_by_block(machine: Machine, registers: Registers) -> None:
    low, high, limit, lowest, highest = machine.memory.read(registers.r[1], 5)
    registers.r[2] = _read_line(machine, registers, low | high << 8, limit, range(lowest, highest + 1), 0)


def _read_line(
    machine: Machine, registers: Registers, buffer: int, limit: int, allowed: range, options: int
) -> int:
    """Gives the length. Bit 31 of `options` hides refused keys; bit 30 echoes its low byte for every key."""
    mask = options & 0xFF if options & 1 << 30 else None
    line = reading.read_line(machine, limit, allowed, mask, echo_refused=not options & 1 << 31)
    registers.carry = line is None
    machine.memory.write_string(buffer, line or "", b"\r")
    return len(line or "")
