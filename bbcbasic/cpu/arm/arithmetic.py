"""Python source for the data operations and the multiplies."""

from bbcbasic.cpu.arm import shifter
from bbcbasic.cpu.arm.encoding import (
    ACCUMULATE,
    IMMEDIATE,
    OPERATIONS,
    PC,
    RD,
    RN,
    RS,
    SET_FLAGS,
    SHIFT_BY_REGISTER,
    TESTS,
)
from bbcbasic.cpu.arm.state import ADDRESS_BITS, read, restore_flags

_LOGICAL = {
    "AND": "{a} & {b}",
    "TST": "{a} & {b}",
    "EOR": "{a} ^ {b}",
    "TEQ": "{a} ^ {b}",
    "ORR": "{a} | {b}",
    "BIC": "{a} & ({b} ^ 0xFFFFFFFF)",
    "MOV": "{b}",
    "MVN": "{b} ^ 0xFFFFFFFF",
}
_ADDITIONS = ("ADD", "ADC", "CMN")
_REVERSED = ("RSB", "RSC")
_CARRY_IN = {"ADC": " + c", "SBC": " + c - 1", "RSC": " + c - 1"}


def data_operation(word: int, address: int, live: frozenset[str]) -> list[str]:
    """Only the `live` flags are sure to be set."""
    name = OPERATIONS[word >> 21 & 15]
    destination = word >> RD & 15
    operand = shifter.rotated_immediate(word) if word & IMMEDIATE else shifter.shifted_register(word, address)
    a = read(word >> RN & 15, address, late=word & (IMMEDIATE | SHIFT_BY_REGISTER) == SHIFT_BY_REGISTER)
    b = operand.value
    if name in _REVERSED:
        a, b = b, a

    lines = list(operand.setup)
    if destination == PC:
        lines.append(f"t = {_result(name, a, b)}")
        if word & SET_FLAGS:
            lines.append(restore_flags("t"))
        if name not in TESTS:
            lines.append(f"pc = t & {ADDRESS_BITS}")
    elif not word & SET_FLAGS:
        lines.append(f"r{destination} = {_result(name, a, b)}")
    else:
        targets = [flag for flag in "nz" if flag in live] + [f"r{destination}"] * (name not in TESTS)
        if name in _LOGICAL:
            carry = operand.carry if "c" in live else "c"
            lines += _logic_with_flags(" = ".join(targets or "t"), _result(name, a, b), carry)
        else:
            lines += _arithmetic_with_flags(name, a, b, live)
            lines += [" = ".join([*targets, "t & 0xFFFFFFFF"])] if targets else []
    return lines


def _result(name: str, a: str, b: str) -> str:
    if name in _LOGICAL:
        return _LOGICAL[name].format(a=a, b=b)
    return f"{_unwrapped(name, a, b)} & 0xFFFFFFFF"


def _unwrapped(name: str, a: str, b: str) -> str:
    return f"{a} {'+' if name in _ADDITIONS else '-'} {b}{_CARRY_IN.get(name, '')}"


def _logic_with_flags(targets: str, result: str, carry: str) -> list[str]:
    return [f"{targets} = {result}" if carry == "c" else f"t = {result}; c = {carry}; {targets} = t"]


def _arithmetic_with_flags(name: str, a: str, b: str, live: frozenset[str]) -> list[str]:
    """Sets C and V, and leaves the result, not yet cut to a word, in `t`."""
    lines = []
    if "v" in live and not a.isalnum():
        lines.append(f"a = {a}")
        a = "a"
    if "v" in live and not b.isalnum():
        lines.append(f"b = {b}")
        b = "b"
    adding = name in _ADDITIONS
    lines.append(f"t = {_unwrapped(name, a, b)}")
    if "c" in live:
        lines.append("c = t > 0xFFFFFFFF" if adding else "c = t >= 0")
    if "v" not in live:
        return lines
    if name not in _CARRY_IN and b.isdigit() and int(b) <= 0x7FFFFFFF:
        # A positive constant can overflow in one direction only, which takes less finding.
        overflow = f"{a} <= 0x7FFFFFFF < t" if adding else f"{a} > 0x7FFFFFFF >= t"
    elif adding:
        overflow = f"({a} ^ t) & ({b} ^ t) & 0x80000000 > 0"
    else:
        overflow = f"{a} ^ {b} > 0x7FFFFFFF and ({a} ^ t) & 0x80000000 > 0"
    return [*lines, f"v = {overflow}"]


def multiply(word: int, address: int) -> list[str]:
    """With S, the carry is meaningless on an ARM2; here it is left alone."""
    product = f"{read(word & 15, address, flags=True, late=True)} * {read(word >> RS & 15, address)}"
    if word & ACCUMULATE:
        product += f" + {read(word >> RD & 15, address, flags=True)}"
    destination = word >> RN & 15
    target = "t" if destination == PC else f"r{destination}"
    return [f"{'n = z = ' if word & SET_FLAGS else ''}{target} = {product} & 0xFFFFFFFF"]
