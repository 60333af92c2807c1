"""Reading a command's arguments."""

import re
import struct
from typing import NamedTuple

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import LONGEST_STRING
from bbcbasic.riscos.calls.results import LINE_ENDS, fill_buffer
from bbcbasic.riscos.shell.command_line import LONGEST_COMMAND, split_words, substitute_arguments
from bbcbasic.riscos.shell.expressions import evaluate
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()

_LONGEST_TAIL = 4096  # Matching takes time for each word times each keyword.


class ArgumentRule(NamedTuple):
    names: list[str]
    qualifiers: list[str]
    """a: always needed; k: only after its keyword; s: a switch; e: an expression; g: through GSTrans."""


@table.swi("OS_ReadArgs")
def read_arguments(machine: Machine, registers: Registers) -> None:
    """The buffer gets a word for each keyword, 0 or a pointer, and then the values."""
    r, memory = registers.r, machine.memory
    keywords = [
        _keyword(text) for text in memory.read_string(r[0], longest=LONGEST_COMMAND).lower().split(",")
    ]
    given = _match(
        keywords, [word[0] for word in split_words(memory.read_string(r[1], longest=_LONGEST_TAIL))]
    )
    pointers, values = bytearray(), bytearray()
    for index, keyword in enumerate(keywords):
        if index not in given:
            if "a" in keyword.qualifiers:
                raise OsFault.BAD_PARAMETERS()
            pointers += bytes(4)
        else:
            pointers += struct.pack("<I", r[2] + 4 * len(keywords) + len(values) & 0xFFFF_FFFF)
            values += _encode(machine, keyword, given[index])
    if len(pointers + values) > r[3]:
        raise OsFault.BUFFER_OVERFLOW()
    memory.write(r[2], pointers + values)
    r[3] -= len(pointers + values)


def _keyword(definition: str) -> ArgumentRule:
    names, *qualifiers = definition.strip(" ").split("/")
    return ArgumentRule(names.split("="), qualifiers)


def _match(keywords: list[ArgumentRule], words: list[str]) -> dict[int, str]:
    """Which word each keyword takes."""
    given: dict[int, str] = {}
    rest = iter(words)
    for word in rest:
        named = _named_by(keywords, word[1:].lower()) if word.startswith("-") else []
        for index in named:
            if index in given:
                raise OsFault.ARGUMENT_REPEATED()
            value = "" if "s" in keywords[index].qualifiers else next(rest, None)
            if value is None:
                raise OsFault.BAD_PARAMETERS()
            given[index] = value
        if not named:
            free = (n for n, keyword in enumerate(keywords) if not {"k", "s"} & set(keyword.qualifiers))
            first_free = next((n for n in free if n not in given), None)
            if first_free is None:
                raise OsFault.BAD_PARAMETERS()
            given[first_free] = word
    return given


def _named_by(keywords: list[ArgumentRule], name: str) -> list[int]:
    """A keyword by its whole name, or several by their initials, if all but the last are switches."""
    if not name:
        return []
    for index, keyword in enumerate(keywords):
        if name in keyword.names:
            return [index]
    found = []
    for initial in name:
        fits = [n for n, keyword in enumerate(keywords) if any(full[:1] == initial for full in keyword.names)]
        if not fits:
            return []
        found.append(fits[0])
    return found if all("s" in keywords[index].qualifiers for index in found[:-1]) else []


def _encode(machine: Machine, keyword: ArgumentRule, word: str) -> bytes:
    if "s" in keyword.qualifiers:
        return b""
    if "g" in keyword.qualifiers:
        return _counted(machine.part(SystemVariables).translate(word))
    if re.fullmatch(r'".*"', word):
        word = word[1:-1].replace('""', '"')
    if "e" in keyword.qualifiers:
        value = evaluate(word, machine.part(SystemVariables))
        return struct.pack("<Bi", 0, value) if isinstance(value, int) else b"\1" + _counted(value)
    return word.encode("latin-1") + b"\0"


def _counted(text: str) -> bytes:
    data = text.encode("latin-1")[:0xFFFF]
    return struct.pack("<H", len(data)) + data


@table.swi("OS_SubstituteArgs")
def substitute(machine: Machine, registers: Registers) -> None:
    r, memory = registers.r, machine.memory
    if r[4] > LONGEST_STRING:
        raise OsFault.LINE_TOO_LONG()
    template = memory.read(r[3], r[4]).decode("latin-1")
    start = r[0] & 0x7FFF_FFFF
    arguments = memory.read_string(start, LINE_ENDS)
    text = substitute_arguments(template, arguments, append_unused=r[0] >= 0)
    fill_buffer(machine, r[1], r[2], text, bytes(memory.read(start + len(arguments), 1)))
    r[2] = len(text) + 1
