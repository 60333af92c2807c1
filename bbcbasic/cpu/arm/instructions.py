"""Decoding: what kind of instruction a word is, its Python source, and where control goes after it."""

from typing import NamedTuple

from bbcbasic.cpu.arm import arithmetic, shifter, transfers
from bbcbasic.cpu.arm.encoding import (
    IMMEDIATE,
    LINK,
    LOAD,
    MULTIPLY,
    PC,
    PIPELINE,
    RD,
    REGISTER_OFFSET,
    SET_FLAGS,
    SHIFT_BY_REGISTER,
    SWI,
)
from bbcbasic.cpu.arm.state import ADDRESS_BITS, ALL_FLAGS, ALWAYS, FLAG_BITS, NEVER, read, restore_flags

# OS_WriteS is followed by its text, and OS_Exit and OS_GenerateError by anything.
_SWIS_BEFORE_DATA = (0x01, 0x20001, 0x11, 0x2B)


class Decoded(NamedTuple):
    condition: int
    lines: list[str]
    ticks: int = 1
    """Its time on an ARM2, in periods of the clock."""
    jumps: bool = False
    """It sets `pc`: to where it goes or, for a SWI, to minus its own address."""
    target: int | None = None
    """Where it goes, if that is fixed."""
    returns: bool = True
    """The next word is likely to be reached even when the condition passes."""


def decode(word: int, address: int, ram_size: int, live: frozenset[str] = ALL_FLAGS) -> Decoded:
    """`live` are the flags that may be read afterwards."""
    condition, group = word >> 28, word >> 25 & 7
    if condition == NEVER:
        return Decoded(ALWAYS, [])
    if group <= 1:
        return _data_group(word, address, live)
    if group <= 3 and not (word & REGISTER_OFFSET and word & SHIFT_BY_REGISTER):
        lines = transfers.single_transfer(word, address, ram_size)
        return _maybe_jump(word, lines, 4, bool(word & LOAD) and word >> RD & 15 == PC)
    if group == 4 and word & 0xFFFF:
        lines = transfers.block_transfer(word, address, ram_size)
        return _maybe_jump(word, lines, 3 + (word & 0xFFFF).bit_count(), bool(word & LOAD and word & 1 << PC))
    if group == 5:
        target = address + PIPELINE + (word << 2) & ADDRESS_BITS
        link = [f"r14 = {address + 4} | {FLAG_BITS}"] if word & LINK else []
        return Decoded(condition, [*link, f"pc = {target}"], 4, True, target, returns=bool(link))
    if word & SWI == SWI:
        returns = word & 0xFFFFFF not in _SWIS_BEFORE_DATA
        return Decoded(condition, [f"pc = {-address}"], 4, jumps=True, returns=returns)
    return _undefined(word, address)


def _data_group(word: int, address: int, live: frozenset[str]) -> Decoded:
    condition, destination = word >> 28, word >> RD & 15
    if word & 0x0FC000F0 == MULTIPLY:
        # From 2 to 17 ticks, by the size of the multiplier.
        return Decoded(condition, arithmetic.multiply(word, address), 9)
    if word & 0x0FB00FF0 == 0x01000090 and PC not in (destination, word >> 16 & 15):
        return Decoded(condition, transfers.swap(word, address), 6)
    if word & (IMMEDIATE | MULTIPLY) == MULTIPLY:
        return _undefined(word, address)
    is_test = word >> 23 & 3 == 2
    if is_test and not word & SET_FLAGS:
        return _status_transfer(word, address)
    ticks = 2 if word & (IMMEDIATE | SHIFT_BY_REGISTER) == SHIFT_BY_REGISTER else 1
    return _maybe_jump(
        word, arithmetic.data_operation(word, address, live), ticks, destination == PC and not is_test
    )


def _status_transfer(word: int, address: int) -> Decoded:
    """The ARM6's MRS and MSR, which code written for every RISC OS machine uses to reach the flags."""
    if word & 0x0FFF0FFF == 0x010F0000 and word >> RD & 15 != PC:
        return Decoded(word >> 28, [f"r{word >> RD & 15} = {FLAG_BITS}"])
    if word & 0x0FF0F000 == 0x0320F000 or word & 0x0FF0FFF0 == 0x0120F000:
        value = shifter.rotated_immediate(word).value if word & IMMEDIATE else read(word & 15, address)
        writes_flags = word & 1 << 19
        return Decoded(word >> 28, [f"t = {value}", restore_flags("t")] if writes_flags else [])
    return _undefined(word, address)


def _maybe_jump(word: int, lines: list[str], ticks: int, jumps: bool) -> Decoded:
    return Decoded(word >> 28, lines, ticks + 3 * jumps, jumps, returns=not jumps)


def _undefined(word: int, address: int) -> Decoded:
    return Decoded(word >> 28, [f"raise undefined({word}, {address})"], returns=False)
