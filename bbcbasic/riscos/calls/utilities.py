"""Sorting and checksums."""

import struct
from collections.abc import Callable
from functools import cmp_to_key
from typing import Any

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.tables import Table

table = Table()

_MOVE_OBJECTS, _MAKE_POINTERS = 1 << 31, 1 << 30
_UNSIGNED = 0xFFFF_FFFF

_KEY_LENGTH = 64  # Any number of pointers may lead into one long string, so only its start is kept.


@table.swi("OS_HeapSort")
def heap_sort(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _sort(machine, r, r[1] & 0x1FFF_FFFF, r[1])


@table.swi("OS_HeapSort32")
def heap_sort_32(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _sort(machine, r, r[1], r[7])


def _sort_key(machine: Machine, order: int) -> Callable[[int], Any]:
    """OS_HeapSort's own orders: the word or what it points at, unsigned or signed; then text."""
    memory = machine.memory
    fold = str.lower if order == 4 else str

    @cmp_to_key
    def whole_text(one: int, other: int) -> int:
        machine.check_in()
        first, second = fold(memory.read_string(one)), fold(memory.read_string(other))
        return (first > second) - (first < second)

    def key(word: int) -> object:
        machine.check_in()
        if order >= 4:
            start = fold(memory.read_string_start(word, _KEY_LENGTH))
            return start, len(start) == _KEY_LENGTH and whole_text(word)
        value = memory.read_word(word) if order >= 2 else word
        return value if order % 2 else value & _UNSIGNED

    return key


def _sort(machine: Machine, r: list[int], array: int, options: int) -> None:
    memory = machine.memory
    count, order, objects, size = max(0, r[0]), r[2], r[4], r[5]
    if order not in range(6):
        raise unsupported("OS_HeapSort with a routine to compare by")
    words = list(struct.unpack(f"<{count}i", memory.read(array, 4 * count)))
    if options & (_MAKE_POINTERS | _MOVE_OBJECTS):
        memory.check(objects, count * abs(size))
    if options & _MAKE_POINTERS:
        words = [objects + index * abs(size) for index in range(count)]
    words.sort(key=_sort_key(machine, order))
    memory.write(array, struct.pack(f"<{count}i", *words))
    if options & _MOVE_OBJECTS:
        memory.write(objects, b"".join(memory.read(word, size) for word in words))


@table.swi("OS_CRC")
def checksum(machine: Machine, registers: Registers) -> None:
    """CRC-16/ARC, going on from R0, of every R3th byte from R1 up to R2."""
    crc, start, end, step = registers.r[:4]
    for address in range(start, end, step or 1):
        crc ^= machine.memory.read_byte(address)
        for _ in range(8):
            crc = crc >> 1 & 0x7FFF ^ 0xA001 * (crc & 1)
        machine.check_in()
    registers.r[0] = crc
