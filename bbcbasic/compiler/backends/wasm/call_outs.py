"""Calls from native code to Python. The arguments, the function's number and the result go through cells."""

from collections.abc import Callable
from functools import partial
from struct import Struct
from typing import Any, TypeAlias

from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.builtins import Strings
from bbcbasic.compiler.backends.wasm.encoding import Code, Local, Routine
from bbcbasic.compiler.backends.wasm.memories import Memories
from bbcbasic.compiler.backends.wasm.modules import CALL_OUT
from bbcbasic.compiler.backends.wasm.representation import (
    INTEGER_TAG,
    REAL_TAG,
    TAG,
    TAG_BITS,
    TAGGED,
    VALUE_TYPE,
    Computed,
    conversion,
)
from bbcbasic.compiler.ir.types import NEVER, NOTHING, REAL, TRUTH, WIDE, Type
from bbcbasic.machine.machine import Machine
from bbcbasic.native import Wide, bits, from_bits
from bbcbasic.runtime.storage.cells import ARGUMENTS, CALL_OUT_NUMBER, CELL_BYTES, FUEL, Cells

Handlers: TypeAlias = list[Callable[[], None]]

_RESULT = ARGUMENTS.start
_FORMATS = {REAL: "d", TRUTH: "?7x"}


class CallOuts:
    def __init__(self, cells: Cells, memories: Memories, strings: Strings, machine: Machine) -> None:
        self._memories = memories
        self._integers, self._reals = cells.integers, cells.reals
        self._strings = strings
        self._machine = machine
        self.handlers: Handlers = []
        self._numbers: dict[object, int] = {}
        self._stubs: dict[tuple[bytes, ...], Routine] = {}

    def call(self, function: Callable[..., Any], arguments: list[Computed], result: Type) -> Computed:
        types = tuple(argument.type for argument in arguments)
        if (function, types, result) not in self._numbers:
            self._numbers[function, types, result] = len(self.handlers)
            self.handlers.append(self._handler(function, types, result))
        code: Code = []
        for argument in arguments:
            code += *argument.code, conversion(TRUTH, WIDE) if argument.type is TRUTH else b""
        stub = self._stub(tuple(w.F64 if kind is REAL else w.I64 for kind in types))
        code += w.i64(self._numbers[function, types, result]), w.CALL, stub
        if result is NEVER:
            code.append(w.UNREACHABLE)
        elif result is not NOTHING:
            code += (
                self._memories.load_cell(_RESULT, VALUE_TYPE[result]),
                conversion(WIDE, TRUTH) if result is TRUTH else b"",
            )
        return Computed(code, result)

    def _stub(self, value_types: tuple[bytes, ...]) -> Routine:
        if value_types not in self._stubs:
            parameters = [*map(Local, value_types), Local(w.I64)]
            code: Code = []
            for cell, local in zip(
                [*ARGUMENTS[: len(value_types)], CALL_OUT_NUMBER], parameters, strict=True
            ):
                code += self._memories.store_cell(cell, [w.LOCAL_GET, local], local.value_type)
            self._stubs[value_types] = Routine(parameters, w.NO_VALUE, [*code, w.CALL, CALL_OUT])
        return self._stubs[value_types]

    def _handler(
        self, function: Callable[..., Any], types: tuple[Type, ...], result: Type
    ) -> Callable[[], None]:
        """If the machine wants attention afterwards, the fuel is gone."""
        machine, integers, first = self._machine, self._integers, ARGUMENTS.start * CELL_BYTES
        unpack = Struct("".join(_FORMATS.get(kind, "q") for kind in types)).unpack_from
        if tagged := [index for index, kind in enumerate(types) if kind in TAGGED]:
            function = partial(self._with_tags_read, function, tagged)
        if result in TAGGED:
            function = partial(self._with_tag_added, function)
        results: Any = self._reals if result is REAL else integers

        def handle() -> None:
            value = function(*unpack(integers, first)) if types else function()
            if value is not None:
                results[_RESULT] = value
            if machine.attention:
                integers[FUEL] = 0

        return handle

    def _with_tags_read(self, function: Callable[..., Any], tagged: list[int], *words: Any) -> Any:
        arguments = list(words)
        for index in tagged:
            word = words[index]
            if word & TAG == INTEGER_TAG:
                arguments[index] = word >> TAG_BITS
            else:
                arguments[index] = (
                    from_bits(word) if word & TAG == REAL_TAG else self._strings.to_python(word)
                )
        return function(*arguments)

    def _with_tag_added(self, function: Callable[..., int | float | str], *arguments: Any) -> Wide:
        value = function(*arguments)
        if isinstance(value, str):
            return self._strings.to_native(value)
        return bits(value) if isinstance(value, float) else value << TAG_BITS | INTEGER_TAG
