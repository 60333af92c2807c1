"""The barrel shifter: Python source for an instruction's second operand, and for the carry out of it."""

from typing import NamedTuple

from bbcbasic.cpu.arm.encoding import ASR, LSL, LSR, RS, SHIFT_BY_REGISTER, WORD
from bbcbasic.cpu.arm.state import read
from bbcbasic.values.integers import wrap


class Operand(NamedTuple):
    value: str
    carry: str = "c"
    setup: tuple[str, ...] = ()
    """Statements that must run first."""


def rotated_immediate(word: int) -> Operand:
    rotation = word >> 7 & 30
    value = rotate(word & 255, rotation)
    return Operand(str(value), str(value >> 31) if rotation else "c")


def shifted_register(word: int, address: int) -> Operand:
    kind = word >> 5 & 3
    if word & SHIFT_BY_REGISTER:
        value = read(word & 15, address, flags=True, late=True)
        amount = read(word >> RS & 15, address)
        return Operand("shifted", "out", (f"shifted, out = shift({kind}, {value}, {amount} & 255, c)",))
    return _shifted_by_constant(kind, read(word & 15, address, flags=True), word >> 7 & 31)


def _shifted_by_constant(kind: int, value: str, amount: int) -> Operand:
    if kind == LSL:
        if amount == 0:
            return Operand(value)
        return Operand(f"({value} << {amount} & 0xFFFFFFFF)", f"{value} >> {32 - amount} & 1")
    carry = f"{value} >> {(amount or 32) - 1} & 1"
    if kind == LSR:
        return Operand(f"({value} >> {amount or 32})", carry)
    if kind == ASR:
        amount = amount or 32
        sign_bits = WORD ^ WORD >> amount
        return Operand(
            f"({value} >> {amount} | {sign_bits} if {value} > 0x7FFFFFFF else {value} >> {amount})", carry
        )
    if amount == 0:
        return Operand(f"(c << 31 | {value} >> 1)", f"{value} & 1")
    return Operand(f"({value} * 0x100000001 >> {amount} & 0xFFFFFFFF)", carry)


def shift(kind: int, value: int, amount: int, carry: int) -> tuple[int, int]:
    """The result and carry of a shift by a register, which may hold anything from 0 to 255."""
    if amount == 0:
        return value, carry
    if kind == LSL:
        value <<= amount
        return value & WORD, value >> 32 & 1
    if kind == LSR:
        return value >> amount, value >> amount - 1 & 1
    if kind == ASR:
        value = wrap(value)
        return value >> amount & WORD, value >> amount - 1 & 1
    value = rotate(value, amount & 31)
    return value, value >> 31


def rotate(value: int, amount: int) -> int:
    return value * 0x100000001 >> amount & WORD
