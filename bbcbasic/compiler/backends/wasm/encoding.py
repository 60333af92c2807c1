"""WebAssembly's instructions. Code is a list of their bytes, and of the locals and routines they name."""

import struct
from functools import lru_cache
from typing import TypeAlias

I32, I64, F64, NO_VALUE = b"\x7f", b"\x7e", b"\x7c", b"\x40"


def _opcodes(first: int, count: int) -> list[bytes]:
    return [bytes((first + step,)) for step in range(count)]


# TRY and CATCH are the older form of exceptions, which Pyodide itself uses.
UNREACHABLE, _, BLOCK, LOOP, IF, ELSE, TRY, CATCH, THROW = _opcodes(0x00, 9)
END, BR, _, BR_TABLE, RETURN, CALL, CALL_INDIRECT, _, RETURN_CALL_INDIRECT = _opcodes(0x0B, 9)
DROP, SELECT = _opcodes(0x1A, 2)
LOCAL_GET, LOCAL_SET, LOCAL_TEE = _opcodes(0x20, 3)
I64_LOAD, F64_LOAD, I64_LOAD8_U, I64_LOAD32_S = b"\x29", b"\x2b", b"\x31", b"\x34"
I64_STORE, F64_STORE, I64_STORE8, I64_STORE32 = b"\x37", b"\x39", b"\x3c", b"\x3e"
I32_EQZ, I32_GT_U, I32_AND, I32_OR, I32_SHL = b"\x45", b"\x4b", b"\x71", b"\x72", b"\x74"
I64_EQZ, I64_EQ, I64_NE, I64_LT_S, _, I64_GT_S, _, I64_LE_S, _, I64_GE_S = _opcodes(0x50, 10)
F64_EQ, F64_NE, F64_LT, F64_GT, F64_LE, F64_GE = _opcodes(0x61, 6)
I64_CLZ, _, _, I64_ADD, I64_SUB, I64_MUL = _opcodes(0x79, 6)
I64_AND, I64_OR, I64_XOR, I64_SHL, I64_SHR_S = _opcodes(0x83, 5)
F64_ABS, F64_NEG, _, F64_FLOOR, _, _, F64_SQRT, F64_ADD, F64_SUB, F64_MUL, F64_DIV = _opcodes(0x99, 11)
I32_WRAP_I64, I64_EXTEND_I32_U, I64_EXTEND32_S = b"\xa7", b"\xad", b"\xc4"
F64_CONVERT_I64_S, I64_REINTERPRET_F64, F64_REINTERPRET_I64 = b"\xb9", b"\xbd", b"\xbf"
I64_TRUNC_SAT_F64_S = b"\xfc\x06"


class Local:
    """It gets its number in each function that it turns up in, so code can be copied from one to another."""

    __slots__ = ("value_type",)

    def __init__(self, value_type: bytes) -> None:
        self.value_type = value_type


class Routine:
    """A WebAssembly function. It gets its number in each module that holds or imports it."""

    __slots__ = ("code", "parameters", "result")

    def __init__(self, parameters: list[Local], result: bytes, code: "Code") -> None:
        self.parameters = parameters
        self.result = result
        self.code = code


Code: TypeAlias = list[bytes | Local | Routine]


@lru_cache(maxsize=2**12)
def unsigned(number: int) -> bytes:
    """LEB128."""
    return bytes((number,)) if number < 0x80 else bytes((number & 0x7F | 0x80,)) + unsigned(number >> 7)


@lru_cache(maxsize=2**12)
def signed(number: int) -> bytes:
    return (
        bytes((number & 0x7F,))
        if -64 <= number < 64
        else bytes((number & 0x7F | 0x80,)) + signed(number >> 7)
    )


def i32(number: int) -> bytes:
    return b"\x41" + signed(number - (number >> 31 << 32))


def i64(number: int) -> bytes:
    return b"\x42" + signed(number)


def f64(number: float) -> bytes:
    return b"\x44" + struct.pack("<d", number)


def access(opcode: bytes, memory: int, offset: int = 0) -> bytes:
    """A load or a store, with no promise of alignment. Not every browser lets it name a memory."""
    return opcode + (bytes((0x40, memory)) if memory else b"\0") + unsigned(offset)


def branch(depth: int) -> bytes:
    return BR + unsigned(depth)
