"""How native code holds a value of each type.

A string is its address among the cells, its length and a tag, in one integer. So is a value of any type: the
low bits of a real are always zero, which leaves room there for the tags of the other two.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.encoding import Code
from bbcbasic.compiler.ir.types import (
    ANY,
    ARRAY,
    INTEGER,
    NEVER,
    NOTHING,
    NUMBER,
    REAL,
    STRING,
    TRUTH,
    WIDE,
    Type,
)

TAG_BITS, ADDRESS_SHIFT = 2, 16
TAG = (1 << TAG_BITS) - 1
REAL_TAG, INTEGER_TAG, STRING_TAG = range(3)
LENGTH = 0xFF

WHOLE = frozenset((INTEGER, WIDE, ARRAY))
TAGGED = frozenset((STRING, NUMBER, ANY))
VALUE_TYPE = {REAL: w.F64, TRUTH: w.I32, NOTHING: w.NO_VALUE, NEVER: w.NO_VALUE} | dict.fromkeys(
    WHOLE | TAGGED, w.I64
)


class Computed(NamedTuple):
    """Code that leaves one value on WebAssembly's stack."""

    code: Code
    type: Type


class Known(NamedTuple):
    """What is known while translating: a constant, or a part of the runtime."""

    value: Any


Operand: TypeAlias = Computed | Known


@cache
def conversion(given: Type, wanted: Type) -> bytes:
    """The instructions that change a value's form. A tagged value must be known to be what is wanted."""
    if given is wanted or {given, wanted} <= WHOLE or {given, wanted} <= TAGGED:
        return b""
    if given is TRUTH:
        return w.I64_EXTEND_I32_U + conversion(INTEGER, wanted)
    if given in WHOLE:
        if wanted is TRUTH:
            return w.i64(0) + w.I64_NE
        if wanted is not STRING:
            return (
                w.F64_CONVERT_I64_S
                if wanted is REAL
                else w.i64(TAG_BITS) + w.I64_SHL + w.i64(INTEGER_TAG) + w.I64_OR
            )
    if given is REAL and wanted in (NUMBER, ANY):
        return w.I64_REINTERPRET_F64
    if given in (NUMBER, ANY) and wanted in (INTEGER, REAL):
        return w.F64_REINTERPRET_I64 if wanted is REAL else w.i64(TAG_BITS) + w.I64_SHR_S
    raise TypeError(f"native code cannot use {given.name} as {wanted.name}")


def string_at(address: int, length: int) -> int:
    return address << ADDRESS_SHIFT | length << TAG_BITS | STRING_TAG
