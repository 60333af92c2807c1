"""Blocks of instructions. No value passes between blocks, so control can change tier between any two."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

from bbcbasic.compiler.ir.operations import Operation
from bbcbasic.compiler.ir.types import TYPE_OF_ANNOTATION, Type
from bbcbasic.native import Label


class Constant:
    __slots__ = ("type", "value")

    def __init__(self, value: Any, kind: Type | None = None) -> None:
        self.value = value
        self.type = kind or TYPE_OF_ANNOTATION[type(value)]


class Step:
    """One operation, which also stands for its result."""

    __slots__ = ("address", "function", "operands", "operation", "type", "value")

    def __init__(
        self,
        operation: Operation,
        function: Callable[..., Any],
        operands: "tuple[Value, ...]",
        kind: Type,
        address: int,
    ) -> None:
        self.operation = operation
        self.function = function
        """The operation's function, bound to the running BASIC."""
        self.operands = operands
        self.type = kind
        self.address = address
        """Where in the program an error is reported. With 0, at the statement that asked for the value."""
        self.value: Any = None
        """The cold tier keeps the latest result here."""


Value: TypeAlias = Constant | Step


class When:
    """If the condition is true, control goes into the body, and does not come back."""

    __slots__ = ("body", "operands")

    def __init__(self, condition: Value) -> None:
        self.operands: tuple[Value, ...] = (condition,)
        self.body: list[Instruction] = []


class Jump:
    __slots__ = ("operands",)

    def __init__(self, label: Value) -> None:
        self.operands: tuple[Value, ...] = (label,)


Instruction: TypeAlias = Step | When | Jump


class Block(NamedTuple):
    """A statement, or what is left of one after a call. Every path ends in a Jump, or a step that raises."""

    label: Label
    code: list[Instruction]
    address: int
    arrays: list[int]
    """The cells of the array variables whose every element it works on."""
    callee: str = ""
    """The routine from which control returns here."""


def walk(code: list[Instruction]) -> Iterator[Instruction]:
    for instruction in code:
        yield instruction
        if isinstance(instruction, When):
            yield from walk(instruction.body)
