"""Blocks as text, for reading what the compiler has made."""

from collections.abc import Iterable, Iterator

from bbcbasic.compiler.ir.blocks import Block, Constant, Instruction, Jump, Value, When
from bbcbasic.compiler.ir.operations import NAMES, RUNTIME
from bbcbasic.compiler.ir.types import NEVER, NOTHING


def show(blocks: Iterable[Block]) -> str:
    return "\n".join(line for block in blocks for line in (f"{block.label}:", *_lines(block.code, {}, "  ")))


def _lines(code: list[Instruction], names: dict[Value, str], margin: str) -> Iterator[str]:
    for instruction in code:
        operands = ", ".join(
            repr(each.value) if isinstance(each, Constant) else names[each] for each in instruction.operands
        )
        if isinstance(instruction, When):
            yield f"{margin}if {operands}:"
            yield from _lines(instruction.body, names, margin + "  ")
        elif isinstance(instruction, Jump):
            yield f"{margin}jump {operands}"
        else:
            action = NAMES[instruction.operation]
            if instruction.operation is RUNTIME:
                action += f" {instruction.function.__qualname__}"
            if instruction.type not in (NOTHING, NEVER):
                names[instruction] = f"t{len(names)}"
                action = f"{names[instruction]}: {instruction.type.name.lower()} = {action}"
            yield f"{margin}{action} {operands}".rstrip()
