"""The fields of an instruction, made from plain numbers. A word is its mnemonic's bits ORed with these."""

from functools import reduce
from operator import or_

from bbcbasic.errors import Fault
from bbcbasic.native import Wide
from bbcbasic.values.integers import wrap

WORD = 0xFFFFFFFF
PC = 15

CONDITIONS = {
    name: code << 28
    for code, names in enumerate(
        ["EQ", "NE", "CS HS", "CC LO", "MI", "PL", "VS", "VC", "HI", "LS", "GE", "LT", "GT", "LE", "AL", "NV"]
    )
    for name in names.split()
}
OPERATIONS = (
    *("AND", "EOR", "SUB", "RSB", "ADD", "ADC", "SBC", "RSC"),
    *("TST", "TEQ", "CMP", "CMN", "ORR", "MOV", "BIC", "MVN"),
)
TESTS = ("TST", "TEQ", "CMP", "CMN")
MOVES = ("MOV", "MVN")
LSL, LSR, ASR, ROR = range(4)
SHIFTS = {"LSL": LSL, "ASL": LSL, "LSR": LSR, "ASR": ASR, "ROR": ROR}
RRX = ROR << 5

# Where register numbers go. A multiply has its destination at RN, and its addend at RD.
RM, RS, RD, RN = 0, 8, 12, 16

SHIFT_BY_REGISTER = 1 << 4
SET_FLAGS = LOAD = 1 << 20
WRITE_BACK = ACCUMULATE = 1 << 21
BYTE = WITH_FLAGS = 1 << 22
UP = 1 << 23
BEFORE = LINK = 1 << 24
IMMEDIATE = REGISTER_OFFSET = 1 << 25

MULTIPLY = 0x00000090
SINGLE_TRANSFER = 0x04000000
BLOCK_TRANSFER = 0x08000000
BRANCH = 0x0A000000
SWI = 0x0F000000

PIPELINE = 8
"""How far R15 is ahead of the instruction that reads it."""

_SHIFT_AMOUNTS = {LSL: range(32), LSR: range(1, 33), ASR: range(1, 33), ROR: range(1, 32)}


def operation(name: str) -> int:
    return OPERATIONS.index(name) << 21


def instruction(word: Wide, *fields: Wide) -> str:
    """Its four bytes."""
    return (reduce(or_, fields, word) & WORD).to_bytes(4, "little").decode("latin-1")


def multiply(word: Wide, *fields: Wide) -> str:
    word = reduce(or_, fields, word)
    if word >> RN & 15 == word >> RM & 15:
        raise Fault.DUPLICATE_REGISTER()
    return instruction(word)


def register(number: int, place: int) -> Wide:
    if not 0 <= number <= PC:
        raise Fault.BAD_REGISTER()
    return number << place


def register_range(*ends: Wide) -> Wide:
    """The bits of a register list, for one register or a range that may run either way."""
    return (2 << max(ends)) - (1 << min(ends))


def immediate(value: int, errors_on: bool) -> Wide:
    """Eight bits and the first even rotation that makes them `value`."""
    value &= WORD
    for rotation in range(16):
        bits = (value << 2 * rotation | value >> 32 - 2 * rotation) & WORD
        if bits < 256:
            return IMMEDIATE | rotation << 8 | bits
    if errors_on:
        raise Fault.BAD_IMMEDIATE()
    return IMMEDIATE | value | 0x1000


def constant_shift(kind: int, amount: int) -> Wide:
    if amount not in _SHIFT_AMOUNTS[kind]:
        raise Fault.BAD_SHIFT()
    return amount % 32 << 7 | kind << 5


def offset(distance: int, errors_on: bool) -> Wide:
    """The constant offset of LDR or STR."""
    size = abs(distance)
    if size > 4095:
        if errors_on:
            raise Fault.BAD_OFFSET()
        size = 0
    return size | (UP if distance >= 0 else 0)


def relative_transfer(target: int, here: int, errors_on: bool) -> Wide:
    """LDR or STR at `here`, reaching `target` from R15."""
    return BEFORE | PC << RN | offset(_distance(target, here), errors_on)


def relative_address(target: int, here: int, errors_on: bool) -> Wide:
    """ADR at `here`."""
    distance = _distance(target, here)
    return operation("ADD" if distance >= 0 else "SUB") | PC << RN | immediate(abs(distance), errors_on)


def branch(target: int, here: int) -> Wide:
    """There is no range check, and an unaligned target rounds up."""
    return _distance(target, here) + 3 >> 2 & 0xFFFFFF


def _distance(target: int, here: int) -> int:
    return wrap(target - here - PIPELINE)
