"""Keeps on the stack, through a call, the values that the rest of the statement needs."""

from typing import NamedTuple

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Block, Instruction, Step, Value, walk
from bbcbasic.compiler.ir.types import ANY, NOTHING, NUMBER, REAL, STRING, TRUTH
from bbcbasic.compiler.lowering.bindings import Bindings

_WHOLE = op.PUSH, op.POP
_PUSH_AND_POP = {
    TRUTH: (op.PUSH, op.POP_TRUTH),
    REAL: (op.PUSH_REAL, op.POP_REAL),
    STRING: (op.PUSH_STRING, op.POP_STRING),
    NUMBER: (op.PUSH_VALUE, op.POP_VALUE),
    ANY: (op.PUSH_VALUE, op.POP_VALUE),
}


class CallSite(NamedTuple):
    caller: list[Instruction]
    push_at: int
    resumption: Block
    pop_at: int


def spill(site: CallSite, bindings: Bindings) -> None:
    """Later calls must have been done first, as what they push is needed too."""
    code = site.resumption.code
    own = set(walk(code))
    pushes: list[Step] = []
    pops: dict[Value, Step] = {}
    for instruction in walk(code):
        for value in instruction.operands:
            if isinstance(value, Step) and value not in own and value not in pops:
                push, pop = _PUSH_AND_POP.get(value.type, _WHOLE)
                pushes.append(Step(push, bindings.functions[push], (value,), NOTHING, 0))
                pops[value] = Step(pop, bindings.functions[pop], (), value.type, 0)
        instruction.operands = tuple([pops.get(value, value) for value in instruction.operands])
    site.caller[site.push_at : site.push_at] = pushes
    code[site.pop_at : site.pop_at] = reversed(pops.values())
