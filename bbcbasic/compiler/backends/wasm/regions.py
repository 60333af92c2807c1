"""Writes a region, which is a run of blocks, as one WebAssembly function from a label to a label.

The blocks lie in the program's order, so a jump forwards is a branch. Any other jump goes back to the top,
which uses fuel and looks up the label's entry point: a region's slot in the table, and a position in it.
With no fuel or no entry point, the label is handed back to the dispatcher.
"""

from collections.abc import Sequence
from typing import Any

from bbcbasic.compiler.backends.wasm import encoding as w
from bbcbasic.compiler.backends.wasm.encoding import Code, Local, Routine
from bbcbasic.compiler.backends.wasm.modules import REGION_TYPE
from bbcbasic.compiler.backends.wasm.representation import TAGGED, VALUE_TYPE, Computed, Known, Operand
from bbcbasic.compiler.backends.wasm.routines import Routines
from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Block, Constant, Instruction, Step, Value, When, walk
from bbcbasic.compiler.ir.types import TRUTH, WIDE
from bbcbasic.runtime.storage.cells import CELL_BYTES, ENTRY_POINTS, FAULT_ADDRESS, FUEL

SLOT_SHIFT = 16

_LOADS = op.LOAD_INTEGER, op.LOAD_REAL, op.LOAD_ARRAY
_STORES = op.STORE_INTEGER, op.STORE_REAL, op.STORE_ARRAY


def write_region(routines: Routines, blocks: Sequence[Block], slot: int, in_line: int = 0) -> Routine:
    """With no blocks, it only finds the region that has the label."""
    label, entry, memories = Local(w.I64), Local(w.I64), routines.memories
    hand_back: Code = [w.IF + w.NO_VALUE, w.LOCAL_GET, label, w.RETURN + w.END]
    its_slot: Code = [w.LOCAL_GET, entry, w.i64(SLOT_SHIFT) + w.I64_SHR_S]
    code: Code = [w.LOOP + w.NO_VALUE]
    code += memories.store_cell(FUEL, [memories.load_cell(FUEL) + w.i64(1) + w.I64_SUB + w.LOCAL_TEE, entry])
    code += w.LOCAL_GET, entry, w.i64(0) + w.I64_LT_S, *hand_back
    its_cell = w.i64(ENTRY_POINTS.start) + w.I64_ADD + w.i64(CELL_BYTES) + w.I64_MUL + w.I32_WRAP_I64
    code += (
        *memories.load(w.I64_LOAD, memories.cells.buffer, [w.LOCAL_GET, label, its_cell]),
        w.LOCAL_SET,
        entry,
    )
    code += *its_slot, w.i64(slot) + w.I64_NE + w.IF + w.NO_VALUE
    code += w.LOCAL_GET, entry, w.I64_EQZ, *hand_back
    code += (
        w.LOCAL_GET,
        label,
        *its_slot,
        w.I32_WRAP_I64 + w.RETURN_CALL_INDIRECT + bytes((REGION_TYPE, 0)),
        w.END,
    )
    if blocks:
        positions = {block.label: position for position, block in enumerate(blocks)}
        code += (w.BLOCK + w.NO_VALUE) * len(blocks), w.LOCAL_GET, entry, w.i64(2**SLOT_SHIFT - 1) + w.I64_AND
        code += (
            w.I32_WRAP_I64 + w.BR_TABLE + w.unsigned(len(blocks) - 1),
            *map(w.unsigned, range(len(blocks))),
        )
        writer = _BlockWriter(routines, code, label, positions, in_line)
        for block in blocks:
            code.append(w.END)
            writer.write(block)
    return Routine([label], w.I64, [*code, w.END + w.UNREACHABLE])


def _holds_strings_through_writes(block: Block) -> bool:
    """If not, a variable's characters can be used where they lie."""
    made: list[Value] = []
    endangered: set[Value] = set()
    for instruction in walk(block.code):
        if not endangered.isdisjoint(instruction.operands):
            return True
        if isinstance(instruction, Step):
            if instruction.operation.writes:
                endangered.update(made)
                made.clear()
            if instruction.type in TAGGED:
                made.append(instruction)
    return False


class _BlockWriter:
    def __init__(
        self, routines: Routines, code: Code, label: Local, positions: dict[int, int], in_line: int
    ) -> None:
        self._routines = routines
        self._memories = routines.memories
        self._code = code
        self._label = label
        self._positions = positions
        self._in_line = in_line
        self._copies_strings = True
        self._pool: dict[tuple[bytes, int], Local] = {}
        self._position = 0
        self._locals: dict[Value, Local] = {}

    def write(self, block: Block) -> None:
        self._position = self._positions[block.label]
        self._locals.clear()
        self._copies_strings = _holds_strings_through_writes(block)
        self._instructions(block.code, 0, None, disturbed=False)

    def _instructions(
        self, instructions: list[Instruction], depth: int, address: int | None, *, disturbed: bool
    ) -> None:
        """`address` is what FAULT_ADDRESS is known to hold."""
        code = self._code
        for instruction in instructions:
            operands = [self._operand(value) for value in instruction.operands]
            if isinstance(instruction, Step):
                operation = instruction.operation
                if operation is op.POLL and not disturbed:
                    continue  # The fuel will run out soon enough.
                if operation.raises and instruction.address != address:
                    address = instruction.address
                    code += self._memories.store_cell(FAULT_ADDRESS, [w.i64(address)])
                disturbed |= operation.disturbs
                self._step(instruction, operands)
            elif isinstance(instruction, When):
                code += *self._routines.code(operands[0], TRUTH), w.IF + w.NO_VALUE
                self._instructions(instruction.body, depth + 1, address, disturbed=disturbed)
                code.append(w.END)
            else:
                self._jump(operands[0], depth, disturbed)

    def _operand(self, value: Value) -> Operand:
        return (
            Known(value.value)
            if isinstance(value, Constant)
            else Computed([w.LOCAL_GET, self._locals[value]], value.type)
        )

    def _step(self, step: Step, operands: list[Operand]) -> None:
        routines, value_type = self._routines, VALUE_TYPE[step.type]
        if step.operation is op.RUNTIME:
            typed = [
                Computed(routines.code(each, value.type), value.type)
                for each, value in zip(operands, step.operands, strict=True)
            ]
            self._code += routines.call_outs.call(step.function, typed, step.type).code
        elif step.operation in _LOADS and isinstance(cell := operands[0], Known):
            self._code.append(self._memories.load_cell(cell.value, value_type))
        elif step.operation in _STORES and isinstance(cell := operands[0], Known):
            kind = step.operands[1].type
            self._code += self._memories.store_cell(
                cell.value, routines.code(operands[1], kind), VALUE_TYPE[kind]
            )
        else:
            function: Any = step.function
            if step.operation is op.LOAD_STRING and not self._copies_strings:
                function = function.__self__.view
            result = routines.call(function, operands, self._in_line)
            assert isinstance(result, Computed)
            self._code += result.code
        if value_type != w.NO_VALUE:
            # Every block uses the same few locals.
            local = self._pool.setdefault((value_type, len(self._locals)), Local(value_type))
            self._locals[step] = local
            self._code += w.LOCAL_SET, local

    def _jump(self, target: Operand, depth: int, disturbed: bool) -> None:
        position = self._positions.get(target.value, 0) if isinstance(target, Known) and not disturbed else 0
        if position > self._position:
            self._code.append(w.branch(depth + position - self._position - 1))
        else:
            top = w.branch(depth + len(self._positions) - self._position - 1)
            self._code += *self._routines.code(target, WIDE), w.LOCAL_SET, self._label, top
