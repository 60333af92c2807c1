"""Which flags may yet be read after each instruction. Most that are set never are, and need no source."""

from bbcbasic.cpu.arm.encoding import (
    IMMEDIATE,
    LINK,
    LOAD,
    MULTIPLY,
    OPERATIONS,
    PC,
    RD,
    REGISTER_OFFSET,
    RN,
    SET_FLAGS,
    SHIFT_BY_REGISTER,
    TESTS,
)
from bbcbasic.cpu.arm.instructions import Decoded
from bbcbasic.cpu.arm.state import ALL_FLAGS, ALWAYS

_TESTED = ("z", "z", "c", "c", "n", "n", "v", "v", "cz", "cz", "nv", "nv", "nzv", "nzv", "", "")
_ARITHMETIC = ("ADD", "SUB", "RSB", "CMP", "CMN", "ADC", "SBC", "RSC")
_RRX_MASK, _RRX = 0xFF0, 0x060


def live_after(words: dict[int, int], code: dict[int, Decoded]) -> dict[int, frozenset[str]]:
    """By address. All are live wherever control may leave `code`."""
    effects = {address: _effect(words[address]) for address in sorted(code, reverse=True)}
    before: dict[int, frozenset[str]] = dict.fromkeys(code, frozenset())
    after = dict(before)
    changed = True
    while changed:
        changed = False
        for address, (read, replaced) in effects.items():
            instruction = code[address]
            live = before.get(address + 4, ALL_FLAGS)
            if instruction.target is not None:
                taken = before.get(instruction.target, ALL_FLAGS)
                live = taken if instruction.condition == ALWAYS else taken | live
            after[address] = live
            if instruction.condition == ALWAYS:
                live = live.difference(replaced)
            live = live.union(read, _TESTED[instruction.condition])
            changed |= live != before[address]
            before[address] = live
    return after


def _effect(word: int) -> tuple[str, str]:
    """The flags that an instruction may read, and those that it certainly sets, if its condition passes.

    R15 holds them all. So, in effect, does a store, which may change the code that follows it.
    """
    group = word >> 25 & 7
    name = OPERATIONS[word >> 21 & 15]
    has_register = not word & IMMEDIATE if group <= 1 else bool(word & REGISTER_OFFSET)
    if word >> 28 > ALWAYS or (group == 5 and not word & LINK):
        return "", ""
    if group > 3 or PC in (word >> RD & 15, word >> RN & 15, has_register and word & 15):
        return "nzcv", ""
    shifts_carry = has_register and (word & SHIFT_BY_REGISTER or word & _RRX_MASK == _RRX)
    read = "c" if shifts_carry or name in ("ADC", "SBC", "RSC") else ""
    if group > 1:
        return read if word & LOAD else "nzcv", ""
    if word & (IMMEDIATE | MULTIPLY) == MULTIPLY or (name in TESTS and not word & SET_FLAGS):
        return "nzcv", ""
    return read, "" if not word & SET_FLAGS else "nzcv" if name in _ARITHMETIC else "nz"
