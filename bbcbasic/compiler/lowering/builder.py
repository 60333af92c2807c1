"""Collects the operations for one statement, and holds the tables that say how each node is lowered."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, Protocol, TypeVar

from bbcbasic.compiler import primitives
from bbcbasic.compiler.frames import Frames
from bbcbasic.compiler.operations import (
    ANY,
    DEPTH,
    INTEGER,
    NUMBER,
    OBJECT,
    REAL,
    STRING,
    TRUTH,
    Apply,
    Block,
    Bounds,
    Branch,
    Constant,
    Exit,
    Function,
    Jump,
    Load,
    Raise,
    Step,
    Temporary,
    Type,
    Value,
    apply,
    as_value,
)
from bbcbasic.compiler.simplify import is_pure, simplify
from bbcbasic.errors import Fault
from bbcbasic.program.tokens.scans import Text
from bbcbasic.runtime.state import State
from bbcbasic.runtime.variables import Variable
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import Parsed
from bbcbasic.syntax.reader import ParsedStatement
from bbcbasic.values import dynamic, reals

Read = TypeVar("Read", bound=Parsed[Any] | ParsedStatement[Any])


class Engine(Protocol):
    """What compiled code needs of whoever runs it."""

    state: State

    def parse(self, parser: Callable[[Text, int], Read], place: int) -> Read: ...

    def routine(self, kind: str, body: int) -> Variable:
        """A variable that holds the function for an FN, a PROC or a GOSUB."""

    def evaluate(self, text: str, depth: int) -> dynamic.Value:
        """EVAL."""

    def evaluate_at(self, place: int, depth: int) -> tuple[dynamic.Value, int]:
        """The value of an expression in the program, and its end."""


class Finished(Exception):
    """The current block has its exit, so the rest of the statement is never reached."""


class NeedsControlStack(Exception):
    """The statement cannot be compiled while any open frame is kept off the control stack."""


Lowering = TypeVar("Lowering", bound=Callable[..., Any])

EXPRESSIONS: dict[type | str, Callable[["Builder", Any], Value]] = {}
STATEMENTS: dict[type | str, Callable[["Builder", Any], None]] = {}


def _entering(table: dict[type | str, Any]) -> Callable[..., Callable[[Lowering], Lowering]]:
    def decorator(*keys: type | str) -> Callable[[Lowering], Lowering]:
        def enter(lowering: Lowering) -> Lowering:
            table.update(dict.fromkeys(keys, lowering))
            return lowering

        return enter

    return decorator


expression = _entering(EXPRESSIONS)
"""Marks the lowering of a class of node, or of a function by its keyword."""
statement = _entering(STATEMENTS)
"""Marks the lowering of a class of node, or of a command by its keywords."""

_CONVERSIONS: dict[tuple[Type, Type], Function] = {
    (TRUTH, INTEGER): primitives.truth_to_integer,
    (REAL, INTEGER): reals.to_integer,
    (NUMBER, INTEGER): dynamic.to_integer,
    (ANY, INTEGER): dynamic.to_integer,
    (INTEGER, REAL): float,
    (NUMBER, REAL): dynamic.to_real,
    (ANY, REAL): dynamic.to_real,
    (ANY, NUMBER): dynamic.to_number,
    (ANY, STRING): dynamic.to_string,
}


class Builder:
    """Every lowering is handed one, as `b`."""

    def __init__(
        self, engine: Engine, start: int | None, frames: Frames = (), *, optimise: bool = False
    ) -> None:
        self.engine = engine
        self.state = engine.state
        self.text = engine.state.machine.memory.ram
        self.optimise = optimise
        self.frames = frames
        self.entry = self._block = Block()
        self.start = start or 0
        self.next = 0
        """The place just past the statement."""
        self.fault: nodes.Faulty | None = None
        """What is wrong with the statement's end."""
        self.place = start
        """Where errors are reported."""
        self.pinned = start is None
        """Errors are reported at `place` even if a node knows better."""
        self.disturbed = False
        """The statement may change the program, or read the Escape key."""
        self.created: set[Variable] = set()
        """The variables that the statement has made by this point."""
        self.makes_calls = False
        """BASIC code may run in the middle of the statement, and change any variable."""
        self._temporaries = 0

    def parse(self, parser: Callable[[Text, int], Read], place: int) -> Read:
        return self.noting_calls(self.engine.parse(parser, place))

    def noting_calls(self, parsed: Read) -> Read:
        self.makes_calls |= any(
            token.terminal.endswith("_NAME") or token.value in ("EVAL", "USR") for token in parsed.tokens
        )
        return parsed

    # Operations

    def apply(
        self, function: Function, result: Type, *operands: object, bounds: Bounds | None = None
    ) -> Value:
        """An operation that can fail, or has an effect, is done now. Any other waits until it is used."""
        operation = apply(function, result, *operands, bounds=bounds)
        value = simplify(operation) if self.optimise else operation
        return value if isinstance(value, Apply) and is_pure(value.function) else self.keep(value)

    def do(self, function: Function, *operands: object) -> None:
        self._block.steps.append(Step(None, apply(function, OBJECT, *operands), self.place))

    def assign(self, target: Load | Temporary, value: Value) -> None:
        self._block.steps.append(Step(target, value, self.place))

    def keep(self, value: Value) -> Value:
        """The value as it is now, to be used later or more than once."""
        if isinstance(value, Constant | Temporary):
            return value
        self._temporaries += 1
        kept = Temporary(f"t{self._temporaries}", value.type, value.bounds)
        self.assign(kept, value)
        return kept

    def read(self, value: Value) -> Value:
        """A variable or an element is read when it is used, unless a call could change it first."""
        return self.keep(value) if self.makes_calls else value

    def deeper(self, size: int) -> Value:
        """The depth for a call that takes `size` bytes of stack."""
        return apply(operator.add, INTEGER, DEPTH, size)

    def poll(self, *, may_loop: bool = True) -> None:
        """Look for Escape. Hot code hands back on reading that key, so it looks only where it may loop."""
        if may_loop or not self.optimise:
            self.do(primitives.poll, self.state.machine)

    # Expressions

    def lower(self, node: nodes.Expression) -> Value:
        return EXPRESSIONS[node.keyword if isinstance(node, nodes.Function) else type(node)](self, node)

    def value(self, node: nodes.Expression, wanted: Type = ANY) -> Value:
        return self.convert(self.lower(node), wanted)

    def convert(self, value: Value, wanted: Type) -> Value:
        """For NUMBER or ANY, the result has the narrowest type that is known."""
        if value.type is TRUTH and wanted is not INTEGER:
            value = self.convert(value, INTEGER)
        if conversion := _CONVERSIONS.get((value.type, wanted)):
            return self.apply(conversion, wanted, value, bounds=(-1, 0) if value.type is TRUTH else None)
        if wanted is not ANY and (wanted is STRING) != (value.type is STRING):
            self.fail(Fault.STRING_NEEDED if wanted is STRING else Fault.NUMBER_NEEDED)
        return value

    def condition(self, node: nodes.Expression) -> Value:
        value = self.lower(node)
        return value if value.type is TRUTH else self.convert(value, INTEGER)

    @contextmanager
    def at(self, place: int, *, even_if_pinned: bool = False) -> Iterator[None]:
        """Report errors at a finer place than the statement's start."""
        outer = self.place
        self.place = outer if self.pinned and not even_if_pinned else place
        try:
            yield
        finally:
            self.place = outer

    # Ways out

    def finish(self, way_out: Exit) -> NoReturn:
        self._block.exit = way_out
        raise Finished

    def fail(self, error: Callable[..., Exception], *operands: object) -> NoReturn:
        self.finish(Raise(apply(error, OBJECT, *operands), self.place))

    def expect_end(self) -> None:
        if self.fault:
            with self.at(self.fault.at):
                self.fail(self.fault.fault)

    def jump(self, to: int | Value) -> NoReturn:
        self.finish(Jump(as_value(to), self.frames, self.disturbed, self.place))

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        """What is built inside must finish. What is built afterwards runs if the condition is false."""
        yes, no, frames, created = Block(), Block(), self.frames, set(self.created)
        self._block.exit = Branch(condition, yes, no)
        self._block = yes
        with suppress(Finished):
            yield
        self._block, self.frames, self.created = no, frames, created

    def use_control_stack(self) -> None:
        if self.frames:
            raise NeedsControlStack
