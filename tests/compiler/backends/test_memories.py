"""The form that native code has in a browser, where its buffers lie among all of Python's objects."""

from ctypes import addressof, c_char

import pytest
from recordings import load_cases, play

from bbcbasic.compiler.backends.wasm import backend, wasmtime
from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.encoding import Local, Routine
from bbcbasic.compiler.backends.wasm.memories import Area, Memories
from bbcbasic.compiler.backends.wasm.modules import Linker

MARGIN, SIZE = 4096, 64
LOADS = {w.I64_LOAD8_U: 1, w.I64_LOAD32_S: 4, w.I64_LOAD: 8, w.F64_LOAD: 8}
STORES = {w.I64_STORE8: 1, w.I64_STORE32: 4, w.I64_STORE: 8, w.F64_STORE: 8}
ADDRESSES = [0, *range(SIZE - 17, SIZE + 2), -1, -8, -MARGIN, 2**31, 2**32 - 9]
SAMPLE = dict(list(load_cases("conformance/**/*.toml").items())[::80])


def access(opcode, address, offset, is_constant):
    """Gives the memory that has the buffer in its middle, or None after a trap that left it alone."""
    heap, buffer, parameter = bytearray(SIZE + 2 * MARGIN), bytearray(SIZE), Local(w.I64)
    memories = Memories([Area(buffer, 0, MARGIN)], [len(heap)])
    place = address if is_constant else [w.LOCAL_GET, parameter, w.I32_WRAP_I64]
    if opcode in LOADS:
        code = [*memories.load(opcode, buffer, place, offset), w.DROP]
    else:
        ones = w.i64(-1) + (w.F64_REINTERPRET_I64 if opcode == w.F64_STORE else b"")
        code = memories.store(opcode, buffer, place, [ones], offset)
    _, module = Linker(memories.sizes).link([Routine([parameter], w.I64, [*code, w.i64(0)])], 0)
    try:
        wasmtime.Engine([heap], module, [], []).enter(address)
    except RuntimeError:
        assert not any(heap)
        return None
    return heap


@pytest.mark.parametrize("is_constant", [False, True])
@pytest.mark.parametrize("offset", [0, 8, SIZE])
@pytest.mark.parametrize("opcode", LOADS | STORES, ids=bytes.hex)
def test_an_access_reaches_all_of_its_buffer_and_nothing_else(opcode, offset, is_constant):
    for address in ADDRESSES:
        wanted = None
        if 0 <= address <= SIZE - offset - (LOADS | STORES)[opcode]:
            wanted = (bytes(MARGIN + address + offset) + b"\xff" * STORES.get(opcode, 0)).ljust(
                SIZE + 2 * MARGIN, b"\0"
            )
        assert access(opcode, address, offset, is_constant) == wanted, address


class EngineWithMargins(wasmtime.Engine):
    """Each memory also holds whatever lies either side of its buffer."""

    @staticmethod
    def lay_out(buffers):
        areas = [Area(each, number, MARGIN) for number, each in enumerate(buffers)]
        return Memories(areas, [len(each) + 2 * MARGIN for each in buffers])

    def __init__(self, buffers, *others):
        wider = [
            (c_char * (len(each) + 2 * MARGIN)).from_address(addressof(c_char.from_buffer(each)) - MARGIN)
            for each in buffers
        ]
        super().__init__(wider, *others)


@pytest.mark.parametrize("name", SAMPLE)
def test_programs_run_with_base_addresses_and_our_own_checks(name, monkeypatch):
    monkeypatch.setattr(backend, "Engine", EngineWithMargins)
    case = SAMPLE[name]
    outcome = play(case, 0)
    assert outcome.interpreter.dispatcher.tiering._hot_after == 0, "the engine refused the code"
    assert outcome.error == (case["error"].strip() if "error" in case else None)
    assert outcome.output == case.get("output", outcome.output)
