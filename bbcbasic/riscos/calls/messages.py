"""MessageTrans: files of `token:text` lines.

An open file is wholly in memory. Its block holds a mark, whether the buffer was claimed for it, and the
buffer's address; the buffer holds the file's length, and then the file.
"""

import re
import struct
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import ErrorInMemory
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import CONTROL_CODES, LONGEST_STRING
from bbcbasic.riscos.calls.heaps import claim, release
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()

_BLOCK = struct.Struct("<4sii4x")
_OPEN = b"Msgs"
_TOKEN_ENDS = CONTROL_CODES + b" ,):"
_LONGEST_ERROR = 251


class MessageEntry(NamedTuple):
    token: str
    offset: int
    """Where in the file its text starts."""


@table.swi("MessageTrans_FileInfo")
def file_info(machine: Machine, registers: Registers) -> None:
    r = registers.r
    r[0], r[2] = 0, len(machine.files.load(machine.memory.read_string(r[1])).data) + 4


@table.swi("MessageTrans_OpenFile")
def open_file(machine: Machine, registers: Registers) -> None:
    block, name, given = registers.r[:3]
    data = machine.files.load(machine.memory.read_string(name)).data
    buffer = given or claim(machine, len(data) + 4)
    machine.memory.write(buffer, struct.pack("<I", len(data)) + data)
    machine.memory.write(block, _BLOCK.pack(_OPEN, not given, buffer))


@table.swi("MessageTrans_CloseFile")
def close_file(machine: Machine, registers: Registers) -> None:
    mark, is_claimed, buffer = _BLOCK.unpack(machine.memory.read(registers.r[0], _BLOCK.size))
    if mark == _OPEN:
        machine.memory.write_word(registers.r[0], 0)
        if is_claimed:
            release(machine, buffer)


@table.swi("MessageTrans_Lookup")
def look_up(machine: Machine, registers: Registers) -> None:
    _look_up(machine, registers.r, translated=False)


@table.swi("MessageTrans_GSLookup")
def look_up_and_translate(machine: Machine, registers: Registers) -> None:
    _look_up(machine, registers.r, translated=True)


@table.swi("MessageTrans_ErrorLookup")
def look_up_error(machine: Machine, registers: Registers) -> None:
    error, block, buffer, size = registers.r[:4]
    number, (address, _) = machine.memory.read_word(error), _find(machine, block, error + 4)
    text = _with_parameters(machine, address, registers.r[4:8])[:_LONGEST_ERROR]
    if not buffer:
        raise BasicError(number, text)
    machine.memory.write_word(buffer, number)
    raise ErrorInMemory(number, _cut_to_fit(machine, buffer + 4, size - 4, text), buffer)


@table.swi("MessageTrans_CopyError")
def copy_error(machine: Machine, registers: Registers) -> None:
    memory, error = machine.memory, registers.r[0]
    raise BasicError(memory.read_word(error), memory.read_string_start(error + 4, _LONGEST_ERROR, b"\0"))


@table.swi("MessageTrans_EnumerateTokens")
def enumerate_tokens(machine: Machine, registers: Registers) -> None:
    """R4 is the place to go on from."""
    r = registers.r
    pattern, star, _ = machine.memory.read_string(r[1], _TOKEN_ENDS).partition("*")
    _, entries = _open_entries(machine, r[0])
    for place in range(max(r[4], 0), len(entries)):
        machine.check_in()
        token = entries[place].token
        if _matches(pattern, token[: len(pattern)] if star else token):
            r[3:5] = len(_cut_to_fit(machine, r[2], r[3], token)), place + 1
            return
    r[2] = 0


def _look_up(machine: Machine, r: list[int], *, translated: bool) -> None:
    address, r[1] = _find(machine, r[0], r[1])
    if not r[2]:
        r[2:4] = address, len(machine.memory.read_string(address))
        return
    text = _with_parameters(machine, address, r[4:8])
    if translated:
        text = machine.part(SystemVariables).translate(text)
    r[3] = len(_cut_to_fit(machine, r[2], r[3], text))


def _find(machine: Machine, block: int, token_address: int) -> tuple[int, int]:
    """The addresses of a token's text, and of the token's end. A colon there starts its default."""
    token = machine.memory.read_string(token_address, _TOKEN_ENDS)
    end = token_address + len(token)
    start, entries = _open_entries(machine, block)
    for name, offset in entries:
        if name == token or ("?" in name and _matches(name, token)):
            return start + offset, end
    if machine.memory.read_byte(end) == ord(":"):
        return end + 1, end
    hint = "" if block else "bbcrun does not have RISC OS's own messages."
    raise BasicError(0xAC2, f"Message token {token[:200]} not found", hint=hint)


def _matches(pattern: str, token: str) -> bool:
    return len(pattern) == len(token) and all(a in (b, "?") for a, b in zip(pattern, token, strict=True))


def _with_parameters(machine: Machine, address: int, parameters: list[int]) -> str:
    memory = machine.memory
    values = {f"%{n}": memory.read_string(value) for n, value in enumerate(parameters) if value} | {"%%": "%"}
    text = ""
    for piece in re.split("(%[%0-3])", memory.read_string(address)):
        text += values.get(piece, piece)[: LONGEST_STRING - len(text)]
    return text


def _cut_to_fit(machine: Machine, buffer: int, size: int, text: str) -> str:
    text = text[: max(size - 1, 0)]
    if size > 0:
        machine.memory.write_string(buffer, text)
    return text


def _open_entries(machine: Machine, block: int) -> tuple[int, tuple[MessageEntry, ...]]:
    """A file's address, and what it holds."""
    memory = machine.memory
    mark, _, buffer = _BLOCK.unpack(memory.read(block, _BLOCK.size))
    if not block or mark != _OPEN:
        return 0, ()
    return buffer + 4, _index(memory.read(buffer + 4, memory.read_word(buffer)))


@lru_cache(maxsize=4)
def _index(data: bytes) -> tuple[MessageEntry, ...]:
    return tuple(_entries(data.decode("latin-1")))


def _entries(text: str) -> Iterator[MessageEntry]:
    tokens: list[str] = []
    start = 0
    for line in text.split("\n")[:-1]:  # A line counts only with its line feed.
        names, colon, _ = line.partition(":")
        if not line.startswith("#"):
            tokens += filter(None, names.split("/"))
            if colon:
                yield from (MessageEntry(token, start + len(names) + 1) for token in tokens)
                tokens = []
        start += len(line) + 1
