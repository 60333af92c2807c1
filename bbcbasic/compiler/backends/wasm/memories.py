"""Where native code finds the four buffers, and the only maker of loads and stores.

Under wasmtime each buffer is a memory of its own, whose addresses the engine checks. In a browser they lie in
the one memory that holds all of Python, so every address is checked here. Either way, a bad one is a trap.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.encoding import Code, Local
from bbcbasic.native import Buffer, Cell
from bbcbasic.runtime.storage.cells import CELL_BYTES

_WIDTHS = {w.I64_LOAD8_U: 1, w.I64_STORE8: 1, w.I64_LOAD32_S: 4, w.I64_STORE32: 4}
_WIDTHS |= dict.fromkeys((w.I64_LOAD, w.I64_STORE, w.F64_LOAD, w.F64_STORE), 8)
_ADDRESS = Local(w.I32)


class Area(NamedTuple):
    """A buffer's place in one of WebAssembly's memories."""

    buffer: Buffer
    memory: int
    base: int | None = None
    """None if it is the whole of that memory."""


class Memories:
    """The first area is the cells. `sizes` has each memory's, or is empty if the host has the only one."""

    def __init__(self, areas: Sequence[Area], sizes: Sequence[int] = ()) -> None:
        self.sizes = sizes
        self.cells = areas[0]
        self._areas = {id(memoryview(area.buffer).obj): area for area in areas}

    def load(self, opcode: bytes, buffer: Buffer, address: Code | int, offset: int = 0) -> Code:
        """`address` is a constant, or leaves 32 bits on the stack."""
        place, instruction = _access(opcode, self._areas[id(memoryview(buffer).obj)], address, offset)
        return [*place, instruction]

    def store(self, opcode: bytes, buffer: Buffer, address: Code | int, value: Code, offset: int = 0) -> Code:
        place, instruction = _access(opcode, self._areas[id(memoryview(buffer).obj)], address, offset)
        return [*place, *value, instruction]

    def load_cell(self, cell: Cell, value_type: bytes = w.I64) -> bytes:
        opcode = w.F64_LOAD if value_type == w.F64 else w.I64_LOAD
        return _constant(self.cells, cell * CELL_BYTES, CELL_BYTES) + _instruction(opcode, self.cells, 0)

    def store_cell(self, cell: Cell, value: Code, value_type: bytes = w.I64) -> Code:
        opcode = w.F64_STORE if value_type == w.F64 else w.I64_STORE
        return [
            _constant(self.cells, cell * CELL_BYTES, CELL_BYTES),
            *value,
            _instruction(opcode, self.cells, 0),
        ]


def _access(opcode: bytes, area: Area, address: Code | int, offset: int) -> tuple[Code, bytes]:
    """The code that gives an address, and the instruction that uses it."""
    reach = offset + _WIDTHS[opcode]
    if isinstance(address, int):
        address = [_constant(area, address, reach)]
    elif reach > len(area.buffer):
        address = [w.UNREACHABLE]
    elif area.base is not None:
        beyond = w.i32(len(area.buffer) - reach) + w.I32_GT_U + w.IF + w.NO_VALUE + w.UNREACHABLE + w.END
        address = [*address, w.LOCAL_TEE, _ADDRESS, beyond + w.LOCAL_GET, _ADDRESS]
    return address, _instruction(opcode, area, offset)


def _constant(area: Area, address: int, reach: int) -> bytes:
    return w.i32(address) if 0 <= address <= len(area.buffer) - reach else w.UNREACHABLE


def _instruction(opcode: bytes, area: Area, offset: int) -> bytes:
    return w.access(opcode, area.memory, (area.base or 0) + offset)
