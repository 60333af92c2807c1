"""Makes the native code for a call of any function that the operations use."""

import math
from collections.abc import Callable
from typing import Any

from bbcbasic import native
from bbcbasic.compiler.backends.wasm import builtins
from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.builtins import Strings
from bbcbasic.compiler.backends.wasm.call_outs import CallOuts
from bbcbasic.compiler.backends.wasm.encoding import Code
from bbcbasic.compiler.backends.wasm.memories import Memories
from bbcbasic.compiler.backends.wasm.representation import Computed, Known, Operand, conversion
from bbcbasic.compiler.backends.wasm.translator import FunctionTranslator, type_of
from bbcbasic.compiler.ir.types import (
    INTEGER,
    NOTHING,
    REAL,
    STRING,
    TRUTH,
    TYPE_OF_ANNOTATION,
    WIDE,
    Type,
    signature,
)
from bbcbasic.values import integers

SMALL = 72
"""In pieces of code: a routine that goes in line wherever it is called."""

# By function and operands' types: the instructions, and their result's type.
_INSTRUCTIONS: dict[tuple[object, ...], tuple[bytes, Type]] = {
    (abs, REAL): (w.F64_ABS, REAL),
    (float, INTEGER): (w.F64_CONVERT_I64_S, REAL),
    (math.trunc, REAL): (w.I64_TRUNC_SAT_F64_S, INTEGER),
    (math.floor, REAL): (w.F64_FLOOR + w.I64_TRUNC_SAT_F64_S, INTEGER),
    (builtins.round_down, REAL): (w.F64_FLOOR, REAL),
    (math.sqrt, REAL): (w.F64_SQRT, REAL),
    (int.bit_length, INTEGER): (w.I64_CLZ + w.i64(-1) + w.I64_MUL + w.i64(64) + w.I64_ADD, INTEGER),
    (integers.wrap, INTEGER): (w.I64_EXTEND32_S, INTEGER),
    (native.bits, REAL): (w.I64_REINTERPRET_F64, WIDE),
    (native.from_bits, INTEGER): (w.F64_REINTERPRET_I64, REAL),
    (builtins.handle, STRING): (b"", WIDE),
    (builtins.from_handle, INTEGER): (b"", STRING),
}
_LOADS = {native.read_word: w.I64_LOAD32_S, builtins.read_eight: w.I64_LOAD}
_STORES = {native.write_word: w.I64_STORE32, builtins.write_eight: w.I64_STORE}


class Routines:
    """A function is translated once for each set of runtime parts that it is given. Small ones go in line."""

    def __init__(self, memories: Memories, strings: Strings, call_outs: CallOuts) -> None:
        self.memories = memories
        self.strings = strings
        self.call_outs = call_outs
        self._translated: dict[tuple[object, ...], FunctionTranslator] = {}
        self._stand_ins: dict[object, Callable[..., Any]] = {
            abs: builtins.whole_abs,
            min: builtins.smaller,
            max: builtins.larger,
            len: builtins.length,
            chr: builtins.character,
            ord: strings.first_code,
            str: strings.from_number,
            int: strings.to_number,
            float.is_integer: builtins.is_whole,
            str.find: strings.find,
            str.isdecimal: strings.is_decimal,
            math.ldexp: builtins.ldexp,
            native.read_text: strings.read,
            native.view_text: builtins.view,
            native.write_text: strings.write,
        }

    def code(self, operand: Operand, wanted: Type) -> Code:
        """What puts an operand on the stack."""
        if isinstance(operand, Computed):
            change = conversion(operand.type, wanted)
            return [*operand.code, change] if change else operand.code
        value = operand.value
        if isinstance(value, str):
            return [w.i64(self.strings.literal(value))]
        if wanted is TRUTH:
            return [w.i32(bool(value))]
        if wanted is REAL:
            return [w.f64(value)]
        return [
            (w.f64(value) if isinstance(value, float) else w.i64(value))
            + conversion(REAL if isinstance(value, float) else INTEGER, wanted)
        ]

    def call(self, function: Any, arguments: list[Operand], in_line: int = SMALL) -> Operand:
        types = [type_of(argument) for argument in arguments]
        if function in (len, ord) and isinstance(arguments[0], Known):
            return Known(function(arguments[0].value))
        if instruction := _INSTRUCTIONS.get(
            (function, *[INTEGER if kind is WIDE else kind for kind in types])
        ):
            pushes = [
                piece
                for each, kind in zip(arguments, types, strict=True)
                if kind
                for piece in self.code(each, kind)
            ]
            return Computed([*pushes, instruction[0]], instruction[1])
        if function in _LOADS or function in _STORES:
            return self._access(function, *arguments)
        function = self._stand_ins.get(function, function)
        if hasattr(function, "in_python"):
            wanted, _, _, result = signature(function)
            converted = [
                Computed(self.code(each, kind), kind) for each, kind in zip(arguments, wanted, strict=True)
            ]
            return self.call_outs.call(function, converted, result)
        if hasattr(function, "__self__"):
            function, arguments = function.__func__, [Known(function.__self__), *arguments]
        return self._call_translated(function, arguments, in_line)

    def _access(self, function: Any, buffer: Any, address: Operand, value: Operand | None = None) -> Computed:
        place = [*self.code(address, INTEGER), w.I32_WRAP_I64]
        if value is None:
            return Computed(self.memories.load(_LOADS[function], buffer.value, place), INTEGER)
        return Computed(
            self.memories.store(_STORES[function], buffer.value, place, self.code(value, WIDE)), NOTHING
        )

    def _call_translated(self, function: Any, arguments: list[Operand], in_line: int) -> Computed:
        names = function.__code__.co_varnames[: function.__code__.co_argcount]
        if missing := len(names) - len(arguments):
            arguments = [*arguments, *map(Known, function.__defaults__[-missing:])]
        # A parameter is a value of some type, or else a part of the runtime, which is built in.
        parameters: dict[str, Type | Known] = {}
        code: Code = []
        for name, argument in zip(names, arguments, strict=True):
            kind = TYPE_OF_ANNOTATION.get(function.__annotations__.get(name, ...)) or type_of(argument)
            if kind:
                parameters[name] = kind
                code += self.code(argument, kind)
            elif isinstance(argument, Known):
                parameters[name] = argument
        key = (
            function,
            *[each if isinstance(each, Type) else _identity(each.value) for each in parameters.values()],
        )
        if key not in self._translated:
            self._translated[key] = FunctionTranslator(self, function, parameters)
            self._translated[key].translate()
        callee = self._translated[key]
        routine = callee.routine
        if not routine.code or len(routine.code) > in_line:  # With none yet, it is calling itself.
            return Computed([*code, w.CALL, routine], callee.result)
        for local in reversed(routine.parameters):
            code += w.LOCAL_SET, local
        if callee.returns_early:
            return Computed([*code, w.BLOCK + routine.result, *routine.code, w.END], callee.result)
        return Computed(code + routine.code, callee.result)


def _identity(part: object) -> object:
    """A bound method is made anew each time that it is named, and a buffer has no hash."""
    return part if callable(part) else id(part)
