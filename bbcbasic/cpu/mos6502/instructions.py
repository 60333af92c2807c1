"""What each instruction does, as lines of Python for the interpreter's loop.

The registers are the locals a, x, y, s and pc. The flags c, v, d and i are 0 or 1. N is bit 7 of n, and Z is
set when z is 0, so that most instructions only copy their result into both. The operand is m, from `at`.
"""

from bbcbasic.cpu.mos6502.opcodes import Addressing

_BYTE = "code[pc + 1]"
_WORD = "(code[pc + 1] | code[pc + 2] << 8)"
_POINTER = "(ram[at] | ram[at + 1 & 255] << 8)"
_VECTOR = "at = memory[at] | memory[at + 1] << 8"

_ADDRESSES = {
    Addressing.ZERO_PAGE: f"at = {_BYTE}",
    Addressing.ZERO_PAGE_X: f"at = {_BYTE} + x & 255",
    Addressing.ZERO_PAGE_Y: f"at = {_BYTE} + y & 255",
    Addressing.ABSOLUTE: f"at = {_WORD}",
    Addressing.ABSOLUTE_X: f"at = {_WORD} + x & 0xFFFF",
    Addressing.ABSOLUTE_Y: f"at = {_WORD} + y & 0xFFFF",
    Addressing.INDIRECT: f"at = {_BYTE}; at = {_POINTER}",
    Addressing.INDIRECT_X: f"at = {_BYTE} + x & 255; at = {_POINTER}",
    Addressing.INDIRECT_Y: f"at = {_BYTE}; at = {_POINTER} + y & 0xFFFF",
    Addressing.VECTOR: f"at = {_WORD}; {_VECTOR}",
    Addressing.VECTOR_X: f"at = {_WORD} + x & 0xFFFF; {_VECTOR}",
}
_LOAD = "m = read_byte(at) if guarded_reads[at >> 8] else ram[at]"
_SLOWER_STORES = (Addressing.ABSOLUTE_X, Addressing.ABSOLUTE_Y, Addressing.INDIRECT_Y)


def _store(value: str) -> str:
    return f"if guarded_writes[at >> 8]: write_byte(at, {value})\nelse: ram[at] = {value}"


def _push(value: str) -> str:
    return f"ram[256 + s] = {value}; s = s - 1 & 255"


def _pull(name: str) -> str:
    return f"s = s + 1 & 255; {name} = ram[256 + s]"


def _compare(register: str) -> str:
    return f"c = 1 if {register} >= m else 0; n = z = {register} - m & 255"


_ADD = "total = a + m + c; v = ((a ^ total) & (m ^ total)) >> 7 & 1; c = total >> 8; n = z = a = total & 255"
_PULL_FLAGS = f"{_pull('n')}; c = n & 1; z = ~n & 2; i = n >> 2 & 1; d = n >> 3 & 1; v = n >> 6 & 1"
_PULL_ADDRESS = f"{_pull('at')}; {_pull('m')}; at |= m << 8"

_READS = {
    "LDA": "n = z = a = m",
    "LDX": "n = z = x = m",
    "LDY": "n = z = y = m",
    "ORA": "n = z = a = a | m",
    "AND": "n = z = a = a & m",
    "EOR": "n = z = a = a ^ m",
    "ADC": f"if d: a, c, v = add_decimal(a, m, c); n = z = a\nelse: {_ADD}",
    "SBC": f"if d: a, c, v = subtract_decimal(a, m, c); n = z = a\nelse: m ^= 255; {_ADD}",
    "CMP": _compare("a"),
    "CPX": _compare("x"),
    "CPY": _compare("y"),
    "BIT": "z = a & m; n = m; v = m >> 6 & 1",
}
_STORES = {"STA": "a", "STX": "x", "STY": "y", "STZ": "0"}
_CHANGES = {
    "ASL": "c = m >> 7; n = z = m = m + m & 255",
    "LSR": "c = m & 1; n = z = m = m >> 1",
    "ROL": "m += m + c; c = m >> 8; n = z = m = m & 255",
    "ROR": "m |= c << 8; c = m & 1; n = z = m = m >> 1",
    "INC": "n = z = m = m + 1 & 255",
    "DEC": "n = z = m = m - 1 & 255",
    "TSB": "z = a & m; m |= a",
    "TRB": "z = a & m; m &= ~a",
}
_CONDITIONS = {
    "BPL": "n < 128",
    "BMI": "n > 127",
    "BVC": "not v",
    "BVS": "v",
    "BCC": "not c",
    "BCS": "c",
    "BNE": "z",
    "BEQ": "not z",
    "BRA": "True",
}
# These and the jumps have their cycles beside them.
_IMPLIED = {
    "NOP": ("pass", 2),
    **{f"CL{flag.upper()}": (f"{flag} = 0", 2) for flag in "cvdi"},
    **{f"SE{flag.upper()}": (f"{flag} = 1", 2) for flag in "cdi"},
    **{f"IN{index.upper()}": (f"n = z = {index} = {index} + 1 & 255", 2) for index in "xy"},
    **{f"DE{index.upper()}": (f"n = z = {index} = {index} - 1 & 255", 2) for index in "xy"},
    **{f"T{pair.upper()}": (f"n = z = {pair[1]} = {pair[0]}", 2) for pair in ("ax", "ay", "xa", "ya", "sx")},
    "TXS": ("s = x", 2),
    **{f"PH{register.upper()}": (_push(register), 3) for register in "axy"},
    **{f"PL{register.upper()}": (_pull(f"n = z = {register}"), 4) for register in "axy"},
    "PHP": (_push("n & 128 | v << 6 | 0x30 | d << 3 | i << 2 | (not z) << 1 | c"), 3),
    "PLP": (_PULL_FLAGS, 4),
}
_JUMPS = {
    "JMP": ("pass", None),
    "JSR": (f"{_push('pc + 2 >> 8')}; {_push('pc + 2 & 255')}", 6),
    "RTS": (f"{_PULL_ADDRESS}; at = at + 1 & 0xFFFF", 6),
    "RTI": (f"{_PULL_FLAGS}; {_PULL_ADDRESS}", 6),
}
# Code cannot loop without a jump, so only those need look at the time.
_STOP_IF_DUE = "if cycles >= due: break"


def source_of(name: str, mode: Addressing) -> str:
    """The lines that run an instruction, count its cycles, and move pc. Crossing a page costs nothing."""
    address = _ADDRESSES.get(mode, "")
    if name in _CONDITIONS:
        taken = f"pc = pc + ({_BYTE} ^ 128) - 126 & 0xFFFF; cycles += 3\n {_STOP_IF_DUE}"
        return f"if {_CONDITIONS[name]}:\n {taken}\nelse: pc += 2; cycles += 2"
    if name in _JUMPS:
        action, cycles = _JUMPS[name]
        return f"{address}\n{action}\npc = at; cycles += {cycles or mode.cycles - 1}\n{_STOP_IF_DUE}"
    action, cycles = _IMPLIED.get(name) or _with_operand(name, mode)
    return f"{address}\n{action}\npc += {mode.length}; cycles += {cycles}"


def _with_operand(name: str, mode: Addressing) -> tuple[str, int]:
    if mode is Addressing.IMMEDIATE:
        return f"m = {_BYTE}\n{'z = a & m' if name == 'BIT' else _READS[name]}", mode.cycles
    if mode is Addressing.ACCUMULATOR:
        return f"m = a; {_CHANGES[name]}; a = m", mode.cycles
    if name in _READS:
        return f"{_LOAD}\n{_READS[name]}", mode.cycles
    cycles = mode.cycles + (mode in _SLOWER_STORES)
    if name in _STORES:
        return _store(_STORES[name]), cycles
    return f"{_LOAD}\n{_CHANGES[name]}\n{_store('m')}", cycles + 2


def add_decimal(a: int, m: int, carry: int) -> tuple[int, int, int]:
    """ADC's result, carry and overflow in decimal mode."""
    units = (a & 15) + (m & 15) + carry
    if units > 9:
        units = (units + 6 & 15) + 16
    total = (a & 0xF0) + (m & 0xF0) + units
    overflow = ((a ^ total) & (m ^ total)) >> 7 & 1
    return (total + 0x60 & 255, 1, overflow) if total >= 0xA0 else (total, 0, overflow)


def subtract_decimal(a: int, m: int, carry: int) -> tuple[int, int, int]:
    """SBC's result, carry and overflow in decimal mode."""
    units = (a & 15) - (m & 15) + carry - 1
    if units < 0:
        units = (units - 6 & 15) - 16
    total = (a & 0xF0) - (m & 0xF0) + units
    overflow = ((a ^ m) & (a ^ a - m + carry - 1)) >> 7 & 1
    return (total - 0x60 & 255, 0, overflow) if total < 0 else (total, 1, overflow)
