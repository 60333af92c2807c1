"""The cold tier: it walks a block's steps, and calls the function that defines each."""

from collections.abc import Callable, Sequence
from functools import partial

from bbcbasic.compiler.ir.blocks import Block, Instruction, Step, When
from bbcbasic.errors import BasicError
from bbcbasic.native import Label
from bbcbasic.runtime.storage.cells import FAULT_ADDRESS, Cells


class ColdBackend:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells.integers

    def compile(self, blocks: Sequence[Block]) -> dict[Label, Callable[[], Label]]:
        return {block.label: partial(self.run, block.code) for block in blocks}

    def discard(self) -> None:
        """It keeps nothing, as the blocks are its code."""

    close = discard

    def run(self, code: list[Instruction]) -> Label:
        for step in code:
            operands = step.operands
            if type(step) is Step:
                try:
                    # Unpacking a list would take as long as most steps do.
                    count = len(operands)
                    if count == 1:
                        step.value = step.function(operands[0].value)
                    elif count == 2:
                        step.value = step.function(operands[0].value, operands[1].value)
                    elif count == 0:
                        step.value = step.function()
                    else:
                        step.value = step.function(*[operand.value for operand in operands])
                except BasicError:
                    self._cells[FAULT_ADDRESS] = step.address
                    raise
            elif type(step) is not When:
                label: Label = operands[0].value
                return label
            elif operands[0].value:
                return self.run(step.body)
        raise AssertionError("a block must end in a jump")
