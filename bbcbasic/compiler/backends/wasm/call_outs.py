"""Calls from native code to Python. The arguments, the function's number and the result go through cells."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.builtins import Strings
from bbcbasic.compiler.backends.wasm.encoding import Code, Local, Routine
from bbcbasic.compiler.backends.wasm.modules import CALL_OUT
from bbcbasic.compiler.backends.wasm.representation import (
    INTEGER_TAG,
    REAL_TAG,
    TAG,
    TAG_BITS,
    TAGGED,
    VALUE_TYPE,
    WHOLE,
    Computed,
    conversion,
)
from bbcbasic.compiler.ir.types import NEVER, NOTHING, REAL, STRING, TRUTH, WIDE, Type
from bbcbasic.machine.machine import Machine
from bbcbasic.native import Cell
from bbcbasic.runtime.storage.cells import ARGUMENTS, CALL_OUT_NUMBER, CELL_BYTES, FUEL, Cells

_RESULT = ARGUMENTS.start


def load_cell(cell: Cell, value_type: bytes = w.I64) -> bytes:
    return w.i32(cell * CELL_BYTES) + w.access(w.F64_LOAD if value_type == w.F64 else w.I64_LOAD, 0)


def store_cell(cell: Cell, value: Code, value_type: bytes = w.I64) -> Code:
    return [
        w.i32(cell * CELL_BYTES),
        *value,
        w.access(w.F64_STORE if value_type == w.F64 else w.I64_STORE, 0),
    ]


class CallOuts:
    def __init__(self, cells: Cells, strings: Strings) -> None:
        self._integers, self._reals = cells.integers, cells.reals
        self._strings = strings
        self._handlers: list[Callable[[], object]] = []
        self._numbers: dict[object, int] = {}
        self._stubs: dict[tuple[bytes, ...], Routine] = {}

    def server(self, machine: Machine) -> Callable[[], None]:
        """The function that native code imports. If the machine then wants attention, the fuel is gone."""
        handlers, cells = self._handlers, self._integers

        def serve() -> None:
            handlers[cells[CALL_OUT_NUMBER]]()
            if machine.attention:
                cells[FUEL] = 0

        return serve

    def call(self, function: Callable[..., Any], arguments: list[Computed], result: Type) -> Computed:
        types = tuple(argument.type for argument in arguments)
        if (function, types, result) not in self._numbers:
            self._numbers[function, types, result] = len(self._handlers)
            self._handlers.append(self._handler(function, types, result))
        code: Code = []
        for argument in arguments:
            code += *argument.code, conversion(TRUTH, WIDE) if argument.type is TRUTH else b""
        stub = self._stub(tuple(w.F64 if kind is REAL else w.I64 for kind in types))
        code += w.i64(self._numbers[function, types, result]), w.CALL, stub
        if result is NEVER:
            code.append(w.UNREACHABLE)
        elif result is not NOTHING:
            code += (
                load_cell(_RESULT, VALUE_TYPE[result]),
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
                code += store_cell(cell, [w.LOCAL_GET, local], local.value_type)
            self._stubs[value_types] = Routine(parameters, w.NO_VALUE, [*code, w.CALL, CALL_OUT])
        return self._stubs[value_types]

    def _handler(
        self, function: Callable[..., Any], types: tuple[Type, ...], result: Type
    ) -> Callable[[], object]:
        if not types:
            call = function
        elif set(types) <= WHOLE:
            integers, first, last = self._integers, ARGUMENTS.start, ARGUMENTS[len(types)]

            def call() -> Any:
                return function(*integers[first:last].tolist())
        else:
            readers = [self._reader(cell, kind) for cell, kind in zip(ARGUMENTS, types, strict=False)]

            def call() -> Any:
                return function(*[read() for read in readers])

        if result in (NOTHING, NEVER):
            return call
        cells: Any = self._reals if result is REAL else self._integers
        write = self._write_tagged if result in TAGGED else partial(cells.__setitem__, _RESULT)
        return lambda: write(call())

    def _reader(self, cell: Cell, kind: Type) -> Callable[[], object]:
        integers, to_python = self._integers, self._strings.to_python
        if kind is STRING:
            return lambda: to_python(integers[cell])
        if kind is TRUTH:
            return lambda: bool(integers[cell])
        if kind in TAGGED:
            return partial(self._read_tagged, cell)
        return partial((self._reals if kind is REAL else integers).__getitem__, cell)

    def _read_tagged(self, cell: Cell) -> int | float | str:
        word = self._integers[cell]
        if word & TAG == INTEGER_TAG:
            return word >> TAG_BITS
        return self._reals[cell] if word & TAG == REAL_TAG else self._strings.to_python(word)

    def _write_tagged(self, value: int | float | str) -> None:
        if isinstance(value, float):
            self._reals[_RESULT] = value
        elif isinstance(value, str):
            self._integers[_RESULT] = self._strings.to_native(value)
        else:
            self._integers[_RESULT] = value << TAG_BITS | INTEGER_TAG
