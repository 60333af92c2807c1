"""OS_HeapSort."""

import struct
from collections.abc import Callable
from functools import cmp_to_key
from typing import Any, TypeAlias

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos import alphabet
from bbcbasic.riscos.calls.heaps import claim
from bbcbasic.riscos.tables import Table

table = Table()

_Less: TypeAlias = Callable[[int, int], bool]

_SORT_RECORDS = 1 << 30
_UNSIGNED = 0xFFFF_FFFF
_KEY_LENGTH = 64  # Any number of pointers may lead into one long string, so only its start is kept.
_STACK_SIZE = 8192


@table.swi("OS_HeapSort")
def heap_sort(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _sort(machine, r, r[1] & 0x1FFF_FFFF, r[1])


@table.swi("OS_HeapSort32")
def heap_sort_32(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _sort(machine, r, r[1], r[7])


def _sort(machine: Machine, r: list[int], array: int, options: int) -> None:
    memory = machine.memory
    count, order, records, size = r[0], r[2], r[4], abs(r[5])
    if count < 2:
        return
    words = list(struct.unpack(f"<{count}i", memory.read(array, 4 * count)))
    if options & _SORT_RECORDS:
        memory.check(records, count * size)
        words = [records + index * size for index in range(count)]
    if order in (0, 1):  # Equal words cannot be told apart, so the quickest sort will do.
        words.sort(key=_sort_key(machine, order))
    elif order in range(6):
        keys = dict(zip(words, map(_sort_key(machine, order), words), strict=True))
        _heapsort(words, lambda one, other: keys[one] < keys[other], machine.check_in)
    else:
        _heapsort(words, _by_routine(machine, order, r[3]), machine.check_in)
    if options & _SORT_RECORDS:
        memory.write(records, b"".join(memory.read(word, size) for word in words))
        words = [0] * count  # The machine marks each pointer so as it moves the record.
    memory.write(array, struct.pack(f"<{count}i", *words))


def _heapsort(words: list[int], less: _Less, check_in: Callable[[], None]) -> None:
    """The textbook's, which leaves equal items in the order that the machine does."""

    def sift(word: int, place: int, end: int) -> None:
        check_in()
        while (child := 2 * place + 1) < end:
            if child + 1 < end and less(words[child], words[child + 1]):
                child += 1
            if not less(word, words[child]):
                break
            words[place], place = words[child], child
        words[place] = word

    for place in reversed(range(len(words) // 2)):
        sift(words[place], place, len(words))
    for end in reversed(range(1, len(words))):
        last, words[end] = words[end], words[0]
        sift(last, 0, end)


def _sort_key(machine: Machine, order: int) -> Callable[[int], Any]:
    """OS_HeapSort's own orders: the word or what it points at, unsigned or signed; then text."""
    memory = machine.memory
    fold = alphabet.LOWER if order == 4 else alphabet.SAME

    @cmp_to_key
    def whole_text(one: int, other: int) -> int:
        machine.check_in()
        first, second = (memory.read_string(text).translate(fold) for text in (one, other))
        return (first > second) - (first < second)

    def key(word: int) -> object:
        machine.check_in()
        if order >= 4:
            start = memory.read_string_start(word, _KEY_LENGTH).translate(fold)
            return start, len(start) == _KEY_LENGTH and whole_text(word)
        value = memory.read_word(word) if order >= 2 else word
        return value if order % 2 else value & _UNSIGNED

    return key


def _stack_top(machine: Machine) -> int:
    return claim(machine, _STACK_SIZE) + _STACK_SIZE


def _by_routine(machine: Machine, address: int, workspace: int) -> _Less:
    compare = machine.part(machine.model.cpu).compare
    others = *[0] * 10, workspace, machine.part(_stack_top)
    return lambda one, other: compare(address, (one, other, *others))
