"""Collects the instructions for one statement."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Block, Constant, Instruction, Jump, Step, Value, When
from bbcbasic.compiler.ir.operations import Operation
from bbcbasic.compiler.ir.types import ANY, INTEGER, NEVER, NUMBER, REAL, STRING, TRUTH, WIDE, Type, signature
from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.spilling import CallSite, spill
from bbcbasic.errors import BasicError, Fault
from bbcbasic.native import Label
from bbcbasic.runtime.flow import control
from bbcbasic.runtime.storage.variables import FAULTS, Variable
from bbcbasic.syntax import nodes

_CONVERSIONS = {
    (TRUTH, INTEGER): op.TRUTH_TO_INTEGER,
    (REAL, INTEGER): op.REAL_TO_INTEGER,
    (NUMBER, INTEGER): op.TO_INTEGER,
    (ANY, INTEGER): op.TO_INTEGER,
    (INTEGER, REAL): op.INTEGER_TO_REAL,
    (NUMBER, REAL): op.TO_REAL,
    (ANY, REAL): op.TO_REAL,
    (ANY, NUMBER): op.TO_NUMBER,
    (ANY, STRING): op.TO_STRING,
}
_DEEP = 20
"""A line can nest expressions deeper than Python can recurse. From this depth they are taken inside out."""


class Finished(Exception):
    """Control has left, so the rest of the statement is never reached."""


class Builder:
    def __init__(self, bindings: Bindings, rules: Rules, label: Label, start: int) -> None:
        """With a `start` of 0, errors are reported at the statement that asked for this code's value."""
        self.state = bindings.state
        self.keywords = bindings.keywords
        self.rules = rules
        self.text = bindings.state.machine.memory.ram
        self.start = start
        self.next = 0
        """The address just past the statement."""
        self.fault: nodes.Faulty | None = None
        """What is wrong with the statement's end."""
        self.address = start
        """Where errors are reported."""
        self.pinned = not start
        """Errors are reported at `address` even if a node knows better."""
        self.existing: set[Variable] = set()
        """The variables that the statement has made or checked by this point."""
        self.literals: dict[int | str, Value] = {}
        """The values of the placeholders in an EVAL's shape."""
        self.whole_arrays: list[int] = []
        self._bindings = bindings
        self._code: list[Instruction] = []
        self._first = Block(label, self._code, start, self.whole_arrays)
        self._calls: list[CallSite] = []
        self._outer: list[tuple[list[Instruction], set[Variable]]] = []
        self._depth = 0
        self._lowered: tuple[nodes.Expression, Value] | None = None

    def blocks(self) -> list[Block]:
        for site in reversed(self._calls):
            spill(site, self._bindings)
        return [self._first, *(site.resumption for site in self._calls)]

    # Operations

    def apply(self, operation: Operation, *operands: Value, at: int = 0) -> Value:
        """`at` is a finer address for its errors than the statement's."""
        if (
            operation.folds
            and type(operands[0]) is type(operands[-1]) is Constant
            and (folded := _fold(operation, operands))
        ):
            return folded
        address = at if at and not self.pinned else self.address
        step = Step(operation, self._bindings.functions[operation], operands, operation.result, address)
        self._code.append(step)
        return step

    def runtime(self, function: Callable[..., Any], *operands: Value | int | float | str) -> Value:
        """Call a function that is no operation. Its annotations give the types."""
        values = tuple(each if isinstance(each, Constant | Step) else Constant(each) for each in operands)
        step = Step(op.RUNTIME, function, values, signature(function).result, self.address)
        self._code.append(step)
        if step.type is NEVER:
            raise Finished
        return step

    def keyword(self, method: Callable[..., Any], *operands: Value) -> Value:
        return self.runtime(self._bindings.bind(method), *operands)

    def poll(self) -> None:
        self.apply(op.POLL)

    # Expressions

    def lower(self, node: nodes.Expression) -> Value:
        if self._lowered and self._lowered[0] is node:
            value, self._lowered = self._lowered[1], None
            return value
        self._depth += 1
        if self._depth > _DEEP and not self._lowered:
            for inner in reversed(list(_first_operands(node))):
                self._lowered = inner, self.rules.for_expression(inner)(self, inner)
        value = self.rules.for_expression(node)(self, node)
        self._depth -= 1
        return value

    def value(self, node: nodes.Expression, wanted: Type = ANY) -> Value:
        return self.convert(self.lower(node), wanted)

    def convert(self, value: Value, wanted: Type) -> Value:
        """For NUMBER or ANY, the result has the narrowest type that is known."""
        if value.type is wanted:
            return value
        if value.type is TRUTH and wanted is not INTEGER:
            value = self.convert(value, INTEGER)
        if conversion := _CONVERSIONS.get((value.type, wanted)):
            return self.apply(conversion, value)
        if wanted is not ANY and (wanted is STRING) != (value.type is STRING):
            self.fail(Fault.STRING_NEEDED if wanted is STRING else Fault.NUMBER_NEEDED)
        return value

    def condition(self, node: nodes.Expression) -> Value:
        return self.truth(self.lower(node))

    def truth(self, value: Value) -> Value:
        return value if value.type is TRUTH else self.apply(op.INTEGER_TO_TRUTH, self.convert(value, INTEGER))

    # Control

    def label(self, address: int) -> Constant:
        return Constant(self.state.labels.of(address), WIDE)

    def jump(self, to: int | Value) -> NoReturn:
        """To an address, or a label."""
        self._code.append(Jump(self.label(to) if isinstance(to, int) else to))
        raise Finished

    def fail(self, fault: Fault, at: int = 0) -> NoReturn:
        self.apply(op.FAIL, Constant(FAULTS.index(fault)), at=at)
        raise Finished

    def expect_end(self) -> None:
        if self.fault:
            self.fail(self.fault.fault, self.fault.at)

    def call(self, kind: int, body: Value, callee: str = "") -> Value:
        """Jump to code that will return. What is built afterwards is a new block, where it resumes."""
        resumption = Block(self.state.labels.temporary(None), [], self.address, self.whole_arrays, callee)
        caller, height = self._code, self.apply(op.HEIGHT)
        position = len(caller)
        self.apply(op.OPEN_CALL, Constant(kind), Constant(resumption.label, WIDE), height)
        caller.append(Jump(body))
        self._code = resumption.code
        result = self.apply(op.POP_VALUE) if kind in (control.FN, control.EXPRESSION) else Constant(0)
        self._calls.append(CallSite(caller, position, resumption, len(self._code)))
        return result

    def when(self, condition: Value) -> "Builder":
        """`with b.when(c):` must end in a way out. What is built afterwards runs if c is false."""
        branch = When(condition)
        self._code.append(branch)
        self._outer.append((self._code, set(self.existing)))
        self._code = branch.body
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        assert kind, "control must leave"
        self._code, self.existing = self._outer.pop()
        self._depth, self._lowered = 0, None
        return kind is Finished


def _fold(operation: Operation, operands: tuple[Value, ...]) -> Constant | None:
    """The result, if it is known now. An error waits until it is reached."""
    if any(isinstance(operand, Step) for operand in operands):
        return None
    try:
        result = operation.function(*[operand.value for operand in operands])
    except BasicError:
        return None
    return Constant(result, None if operation.result in (NUMBER, ANY) else operation.result)


def _first_operands(node: nodes.Expression | None) -> Iterator[nodes.Expression]:
    """What an expression evaluates before anything else, and what that does, and so on."""
    while True:
        match node:
            case nodes.Function("SUM" | "SUMLEN" | "MOD" | "DIM("):
                return
            case nodes.Function(_, (node, *_)) | nodes.Group(node) | nodes.Binary(_, node, _):
                yield node
            case nodes.Indirect(_, node, None) | nodes.Faulty(_, _, node) if node is not None:
                yield node
            case _:
                return
