"""Runs modules with the WebAssembly of the browser that is running Python, under Pyodide.

Python is itself a module there, so one small module joins the two. Its `enter` is made a C function of
Python's, and its `call_out` calls Python's C API. A call either way has no JavaScript in it, which would be
slow, and would stop a call out from waiting.
"""

import ctypes
import weakref
from collections.abc import Callable, Sequence
from ctypes import Structure, byref, c_char, c_char_p, c_int, c_void_p, py_object
from functools import cache
from typing import Any

from js import Object, WebAssembly  # type: ignore[import-not-found]
from pyodide.ffi import JsException, to_js  # type: ignore[import-not-found]
from pyodide_js import _module as python  # type: ignore[import-not-found]

from bbcbasic.compiler.backends import NoEngine
from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm import modules as m
from bbcbasic.compiler.backends.wasm.call_outs import Handlers
from bbcbasic.compiler.backends.wasm.encoding import Local, Routine
from bbcbasic.compiler.backends.wasm.memories import Area, Memories
from bbcbasic.native import Buffer, Label
from bbcbasic.runtime.storage.cells import CALL_OUT_NUMBER

_METH_O = 8
_STOP = b"\0"
"""The one tag. It is thrown when a call out has raised an exception, which Python is still holding."""


class _MethodDefinition(Structure):
    _fields_ = (("name", c_char_p), ("function", c_void_p), ("flags", c_int), ("doc", c_char_p))


class BrowserEngine:
    """As `wasmtime.Engine`, but the browser frees the code when nothing refers to it."""

    is_running = False

    @staticmethod
    def name() -> str:
        return "the browser"

    @staticmethod
    def lay_out(buffers: Sequence[Buffer]) -> Memories:
        """None of them is ever resized, so they stay where they are, however Python's memory grows."""
        return Memories([Area(each, 0, ctypes.addressof(c_char.from_buffer(each))) for each in buffers])

    def __init__(self, buffers: Sequence[Buffer], first: bytes, handlers: Handlers, _: Sequence[int]) -> None:
        self._modules = Object.new()
        self._modules.python = python
        try:
            self.instantiate("host", _host_module(self.lay_out(buffers), handlers))
            self.instantiate("0", first)
        except JsException as problem:
            raise NoEngine(f"the browser refused: {problem}") from None
        slot = python.addFunction(self._modules.host.enter)
        new_function = ctypes.pythonapi.PyCFunction_NewEx
        new_function.restype = py_object
        # As its `self`, the function keeps alive all that the code has the addresses of.
        self.enter: Callable[[Label], Label] = new_function(
            byref(_method(slot)), py_object((buffers, handlers)), None
        )
        weakref.finalize(self.enter, python.removeFunction, slot).atexit = False

    def instantiate(self, name: str, module: bytes) -> None:
        instance = WebAssembly.Instance.new(WebAssembly.Module.new(to_js(module)), self._modules)
        setattr(self._modules, name, instance.exports)

    def close(self) -> None:
        """There is nothing to do."""


@cache
def _method(slot: int) -> Any:
    """It must outlast its function. Slots are used again, so there are few."""
    return _MethodDefinition(b"enter", slot, _METH_O)


def _host_module(memories: Memories, handlers: Handlers) -> bytes:
    """It exports `enter`, `call_out`, the table and Python's memory."""
    api = {"PyLong_AsLong": 1, "PyLong_FromLong": 1, "PyList_GetItem": 2, "PyObject_CallNoArgs": 1}
    imported = [Routine([Local(w.I32) for _ in range(count)], w.I32, []) for count in api.values()]
    as_long, from_long, get_item, call = imported
    label, handler = Local(w.I32), Local(w.I32)
    stop_if_null = w.I32_EQZ + w.IF + w.NO_VALUE + w.THROW + _STOP + w.END

    enter = Routine([Local(w.I32), label], w.I32, [w.TRY + w.I32 + w.LOCAL_GET, label, w.CALL, as_long])
    enter.code += w.I64_EXTEND_I32_U + w.i32(0) + w.CALL_INDIRECT + bytes((m.REGION_TYPE, 0)), w.I32_WRAP_I64
    enter.code += w.CALL, from_long, w.CATCH + _STOP + w.i32(0) + w.END

    # A handler gives None, whose references are not counted.
    number = memories.load_cell(CALL_OUT_NUMBER) + w.I32_WRAP_I64
    call_out = Routine(
        [], w.NO_VALUE, [w.i32(id(handlers)) + number + w.CALL, get_item, w.LOCAL_TEE, handler]
    )
    call_out.code += stop_if_null + w.LOCAL_GET, handler, w.CALL, call, stop_if_null

    numbers = m.numbered([*imported, enter, call_out])
    types = m.types_of([Routine([Local(w.I64)], w.I64, []), *numbers])
    imports = [
        m.name("python") + m.name(f"_{function}") + m.FUNCTION + types[m.type_of(routine)]
        for function, routine in zip(api, imported, strict=True)
    ]
    return m.module(
        types=list(types),
        imports=[*imports, m.name("python") + m.name("memory") + m.MEMORY + m.ANY_MEMORY],
        functions=[types[m.type_of(enter)], types[m.type_of(call_out)]],
        tables=[m.TABLE_TYPE],
        tags=[b"\0" + types[m.type_of(call_out)]],
        exports=[
            m.name("enter") + m.FUNCTION + numbers[enter],
            m.name("call_out") + m.FUNCTION + numbers[call_out],
            m.name("table") + m.TABLE + b"\0",
            m.name("memory0") + m.MEMORY + b"\0",
        ],
        code=[m.body(enter, numbers), m.body(call_out, numbers)],
    )
