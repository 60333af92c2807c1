"""The processor's registers and flags, as translated code keeps them.

Registers are unsigned. The flags are kept in the form that is quickest to set: N is bit 31 of `n`, and Z
means that `z` is zero, so that both can simply be given the result. `c` and `v` are truth values, 0 or 1.
"""

from bbcbasic.cpu.arm.encoding import PIPELINE

NAMES = ", ".join([*(f"r{number}" for number in range(15)), "n", "z", "c", "v"])
"""The local variables of translated code, in the order of the list that holds them between runs."""
N, Z, C, V = range(15, 19)
ALL_FLAGS = frozenset("nzcv")

ADDRESS_BITS = 0x03FFFFFC
"""The part of R15 that is the program counter."""

FLAG_BITS = "(n & 0x80000000 | (z == 0) << 30 | c << 29 | v << 28)"
"""Source for the part of R15 that is the flags."""

PASSES = (
    *("z == 0", "z", "c", "not c", "n > 0x7FFFFFFF", "n <= 0x7FFFFFFF", "v", "not v"),
    *("c and z", "not (c and z)", "(n > 0x7FFFFFFF) == v", "(n > 0x7FFFFFFF) != v"),
    *("z and (n > 0x7FFFFFFF) == v", "z == 0 or (n > 0x7FFFFFFF) != v"),
)
"""Source for each condition code but the last two."""
ALWAYS, NEVER = 14, 15


def read(number: int, address: int, *, flags: bool = False, late: bool = False) -> str:
    """Source for a register as the instruction at `address` sees it.

    R15 shows its flags in some places only, and is a word further on in an instruction's second cycle.
    """
    if number < 15:
        return f"r{number}"
    counter = address + PIPELINE + 4 * late & ADDRESS_BITS
    return f"({counter} | {FLAG_BITS})" if flags else str(counter)


def restore_flags(word: str) -> str:
    """Source that sets the flags from the top four bits of a variable."""
    return f"n = {word}; z = ~{word} & 0x40000000; c = {word} >> 29 & 1; v = {word} >> 28 & 1"
