"""Runs modules with wasmtime. All use of its C API is here.

Its Python classes take 12 microseconds a call and 40 milliseconds to import, so only its library is loaded.
"""

import ctypes
import threading
import weakref
from collections.abc import Generator, Sequence
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint64,
    c_void_p,
)
from functools import cache
from importlib.util import find_spec
from inspect import GEN_RUNNING, getgeneratorstate
from pathlib import Path
from typing import Any

from bbcbasic.compiler.backends import NoEngine
from bbcbasic.compiler.backends.wasm.call_outs import Handlers
from bbcbasic.compiler.backends.wasm.memories import Area, Memories
from bbcbasic.native import Buffer, Label
from bbcbasic.runtime.storage.cells import CALL_OUT_NUMBER


class _Vector(Structure):
    _fields_ = (("size", c_size_t), ("data", c_void_p))


class _Extern(Structure):
    _fields_ = (("kind", c_uint8), ("of", c_uint64 * 8))


_GetMemory = CFUNCTYPE(c_size_t, c_void_p, POINTER(c_size_t), POINTER(c_size_t))


class _LinearMemory(Structure):
    _fields_ = (("env", c_void_p), ("get", _GetMemory), ("grow", c_void_p), ("finalizer", c_void_p))


_NewMemory = CFUNCTYPE(c_size_t, c_void_p, c_void_p, POINTER(_LinearMemory))


class _MemoryCreator(Structure):
    _fields_ = (("env", c_void_p), ("new", _NewMemory), ("finalizer", c_void_p))


# Without signals or guard pages every address is checked, so a buffer of Python's can be a memory.
_SETTINGS = {
    "signals_based_traps": c_bool(False),
    "memory_init_cow": c_bool(False),
    "memory_may_move": c_bool(False),
    "memory_reservation": c_uint64(0),
    "memory_reservation_for_growth": c_uint64(0),
    "memory_guard_size": c_uint64(0),
    "wasm_custom_page_sizes": c_bool(True),
    "parallel_compilation": c_bool(False),
}


class _Library(ctypes.CDLL):
    """Whatever a function gives is taken as an address, which ctypes will pass on whole."""

    class Address(c_void_p):
        pass

    _func_restype_ = Address


@cache
def _library() -> Any:
    package = find_spec("wasmtime")
    found = sorted(Path(package.origin).parent.glob("*/_*wasmtime.*")) if package and package.origin else []
    if not found:
        raise NoEngine("wasmtime is not installed")
    try:
        return _Library(str(found[0]))
    except OSError as problem:
        raise NoEngine(f"wasmtime cannot be loaded: {problem}") from None


class Engine:
    """One store of code, whose memories are the buffers. `first` is the module that defines those.

    Native code calls out to the handler that a cell names. What that raises stops it, and `enter` raises.
    """

    @staticmethod
    def name() -> str:
        from importlib.metadata import version

        return f"wasmtime {version('wasmtime')}"

    @staticmethod
    def lay_out(buffers: Sequence[Buffer]) -> Memories:
        return Memories([Area(each, number) for number, each in enumerate(buffers)], [*map(len, buffers)])

    def __init__(
        self, buffers: Sequence[Buffer], first: bytes, handlers: Handlers, cells: Sequence[int]
    ) -> None:
        self._api = api = _library()
        self._error: BaseException | None = None
        self._server = self._serve(handlers, cells)
        next(self._server)
        self._kept: list[object] = [buffers]
        """What wasmtime has the addresses of."""
        config = api.wasm_config_new()
        for name, value in _SETTINGS.items():
            getattr(api, f"wasmtime_config_{name}_set")(config, value)
        api.wasmtime_config_host_memory_creator_set(config, byref(self._memory_creator(buffers)))
        self._engine = api.wasm_engine_new_with_config(config)
        self._linker = api.wasmtime_linker_new(self._engine)
        store = api.wasmtime_store_new(self._engine, None, None)
        self._context = api.wasmtime_store_context(store)
        self.close = weakref.finalize(self, _delete, api, store, self._linker, self._engine)
        self.close.atexit = False
        self._define_call_out()
        try:
            self.instantiate("0", first)
        except RuntimeError as problem:
            raise NoEngine(" ".join(str(problem).split())) from None
        self._entry = _Extern()
        api.wasmtime_linker_get(self._linker, self._context, *_text("0"), *_text("0"), byref(self._entry))
        self._slot, self._trap = (c_int64 * 2)(), c_void_p()
        self._entering = self._context, byref(self._entry.of), self._slot, c_size_t(1), byref(self._trap)

    @property
    def is_running(self) -> bool:
        """Whether this is being asked from within a call out."""
        return getgeneratorstate(self._server) == GEN_RUNNING

    def instantiate(self, name: str, module: bytes) -> None:
        """This calls back into Python, where a signal's exception would be lost. So a thread does it."""
        problems: list[Exception] = []
        done = threading.Event()

        def work() -> None:
            try:
                self._instantiate(name, module)
            except Exception as problem:
                problems.append(problem)
            done.set()

        threading.Thread(target=work, name="bbcrun compiler").start()
        try:
            done.wait()
        finally:
            done.wait()  # Even after Ctrl-C, the store must not be freed while it is in use.
        if problems:
            raise problems[0]

    def _instantiate(self, name: str, binary: bytes) -> None:
        api, module, instance, trap = self._api, c_void_p(), (c_uint64 * 2)(), c_void_p()
        self._check(api.wasmtime_module_new(self._engine, binary, c_size_t(len(binary)), byref(module)))
        try:
            self._check(
                api.wasmtime_linker_instantiate(self._linker, self._context, module, instance, byref(trap))
            )
        finally:
            api.wasmtime_module_delete(module)
        self._check(api.wasmtime_linker_define_instance(self._linker, self._context, *_text(name), instance))

    def enter(self, label: Label) -> Label:
        self._slot[0] = label
        problem = self._api.wasmtime_func_call_unchecked(*self._entering)
        if not (problem or self._trap):
            following: Label = self._slot[0]
            return following
        error, self._error = self._error, None
        if error is None:
            self._check(problem)
            raise RuntimeError(f"native code went wrong: {self._message(self._trap, 'wasm_trap')}")
        (self._api.wasmtime_error_delete if problem else self._api.wasm_trap_delete)(problem or self._trap)
        self._trap.value = None
        next(self._server)
        raise error

    def _serve(self, handlers: Handlers, cells: Sequence[int]) -> Generator[int]:
        """Gives 0 after each call out, or else a trap.

        If an exception ever left a callback, ctypes would hand wasmtime a wild pointer. A function can be
        interrupted by a signal before it has reached its `try`; a generator is resumed inside it.
        """
        while True:
            trap = self._api.wasmtime_trap_new(*_STOPPED)
            try:
                while True:
                    yield 0
                    handlers[cells[CALL_OUT_NUMBER]]()
            except GeneratorExit:
                self._api.wasm_trap_delete(trap)
                raise
            except BaseException as error:
                self._error = error
            yield trap.value

    def _define_call_out(self) -> None:
        api, callback = self._api, CFUNCTYPE(c_size_t)(self._server.__next__)
        self._kept.append(callback)
        nothing_to_nothing = api.wasm_functype_new(byref(_Vector()), byref(_Vector()))
        names = *_text("host"), *_text("call_out")
        self._check(
            api.wasmtime_linker_define_func_unchecked(
                self._linker, *names, nothing_to_nothing, callback, None, None
            )
        )
        api.wasm_functype_delete(nothing_to_nothing)

    def _memory_creator(self, buffers: Sequence[Buffer]) -> _MemoryCreator:
        waiting = iter(range(len(buffers)))

        def get(number: int | None, size: Any, capacity: Any) -> int:
            buffer = buffers[number or 0]
            size[0] = capacity[0] = len(buffer)
            return ctypes.addressof(c_char.from_buffer(buffer))

        def new(_env: object, _request: object, memory: Any) -> int:
            memory[0] = _LinearMemory(next(waiting), getter)
            return 0

        getter, maker = _GetMemory(get), _NewMemory(new)
        self._kept += getter, maker
        return _MemoryCreator(None, maker)

    def _check(self, problem: c_void_p) -> None:
        if problem:
            raise RuntimeError(f"wasmtime refused: {self._message(problem, 'wasmtime_error')}")

    def _message(self, problem: c_void_p, kind: str) -> str:
        message = _Vector()
        getattr(self._api, f"{kind}_message")(problem, byref(message))
        return ctypes.string_at(message.data, message.size).decode()


def _text(text: str) -> tuple[bytes, c_size_t]:
    return text.encode(), c_size_t(len(text))


_STOPPED = _text("stopped")


def _delete(api: Any, store: c_void_p, linker: c_void_p, engine: c_void_p) -> None:
    api.wasmtime_store_delete(store)
    api.wasmtime_linker_delete(linker)
    api.wasm_engine_delete(engine)
