"""Compiles one statement without running it, to learn what it uses and whether it is bound to fail.

The compiler's own rules do the work, so the types, and what each keyword takes, are the real ones.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple, NoReturn

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Step, Value
from bbcbasic.compiler.ir.operations import Operation
from bbcbasic.compiler.ir.types import ANY, INTEGER, Type
from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.compiler.lowering.builder import Builder, Finished
from bbcbasic.compiler.lowering.operators import compare
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.statements import RULES
from bbcbasic.compiler.lowering.targets import target
from bbcbasic.cpu.interface import Assembly, Directive, Encoding, SwiNumber
from bbcbasic.errors import BasicError, Fault
from bbcbasic.runtime.flow.control import NOWHERE
from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.parser import parse_parameters
from bbcbasic.syntax.reader import ParsedStatement

MISCOUNTED = -1
"""The offset of a fault that the compiler makes of too few or too many arguments."""


class Verb(Enum):
    READS = auto()
    SETS = auto()
    CALLS = auto()


class Use(NamedTuple):
    verb: Verb
    name: str
    """An array's ends in "(", and a routine's starts with FN or PROC."""
    at: int


class TrialFailure(NamedTuple):
    error: BasicError
    at: int | None
    """Its offset, if the fault is in the text and not in the meaning."""
    within: Any
    """The innermost node that was being compiled."""
    misfit: nodes.Expression | None = None
    """The value that has the wrong type."""

    def is_one_of(self, *faults: Fault) -> bool:
        return any(fault.value == (self.error.number, self.error.message) for fault in faults)


class Trial(NamedTuple):
    uses: list[Use]
    """In the order in which they would happen. Variables that are sure to exist are left out."""
    failure: TrialFailure | None
    values: list[Value]
    """The conditions, lines, selector or result that steer control."""


def try_statement(
    bindings: Bindings,
    statement: ParsedStatement[Any],
    results: Mapping[str, Type] = {},
    selector: Type = ANY,
) -> Trial:
    """`results` has the types of the functions that are known. `selector` is that of a WHEN's CASE."""
    b = _TrialBuilder(bindings, statement, results, selector)
    with suppress(Finished):
        _RULES.for_statement(statement.node)(b, statement.node)
        b.expect_end()
    if b.failure:  # The calls were still meant.
        calls = [node for node in nodes_in(statement.node) if isinstance(node, nodes.Call)]
        b.uses += [use for name, _, at in calls if (use := Use(Verb.CALLS, name, at)) not in b.uses]
    return Trial(b.uses, b.failure, b.values)


class _TrialBuilder(Builder):
    def __init__(
        self, bindings: Bindings, statement: ParsedStatement[Any], results: Mapping[str, Type], selector: Type
    ) -> None:
        super().__init__(bindings, _RULES, NOWHERE, MISCOUNTED)
        self.fault = statement.fault
        self.results = results
        self.selector = selector
        self.uses: list[Use] = []
        self.failure: TrialFailure | None = None
        self.values: list[Value] = []
        self._within: list[Any] = [statement.node]
        self._node_of: dict[Value, nodes.Expression] = {}
        self._converting: Value | None = None

    def lower(self, node: nodes.Expression) -> Value:
        if isinstance(node, nodes.Faulty):
            return super().lower(node)
        self._within.append(node)
        value = super().lower(node)
        self._node_of[value] = self._within.pop()
        return value

    def convert(self, value: Value, wanted: Type) -> Value:
        self._converting = value
        converted = super().convert(value, wanted)
        if value in self._node_of:
            self._node_of[converted] = self._node_of[value]
        return converted

    def apply(self, operation: Operation, *operands: Value, at: int = 0) -> Value:
        if operation in (op.CREATE, op.REQUIRE, op.PREPARE_TO_READ):
            variable = self.state.variables.at(operands[0].value)
            assert variable
            self.uses.append(Use(Verb.SETS if operation is op.CREATE else Verb.READS, variable.name, at))
        elif operation in (op.DIVIDE, op.DIV, op.MOD) and operands[1].value == 0:
            self._give_up(Fault.DIVISION_BY_ZERO())
        elif operation.folds and all(isinstance(operand, Constant) for operand in operands):
            try:
                operation.function(*[operand.value for operand in operands])
            except BasicError as error:
                self._give_up(error)
        return super().apply(operation, *operands, at=at)

    def fail(self, fault: Fault, at: int = 0) -> NoReturn:
        if self._converting and fault in (Fault.NUMBER_NEEDED, Fault.STRING_NEEDED):
            self._give_up(fault(), misfit=self._node_of.get(self._converting))
        self._give_up(fault(), at or None)

    def _give_up(self, error: BasicError, at: int | None = None, misfit: Any = None) -> NoReturn:
        self.failure = TrialFailure(error, at, self._within[-1], misfit)
        raise Finished

    def jump(self, to: int | Value) -> NoReturn:
        raise Finished

    def call(self, kind: int, body: Value, callee: str = "") -> Value:
        return _some(ANY)

    def label(self, address: int) -> Constant:
        return Constant(NOWHERE)


def _some(kind: Type) -> Value:
    """A value of which only the type is known."""
    return Step(op.RUNTIME, _some, (), kind, 0)


# Where the compiler would look through the program for a place to go, these only evaluate.

_own = Rules()


@_own.statement("block ELSE", "OTHERWISE", "ENDWHILE", "[")
def _nothing(b: _TrialBuilder, node: nodes.Command) -> None:
    pass


@_own.statement(nodes.If)
def _if(b: _TrialBuilder, node: nodes.If) -> None:
    b.values.append(b.condition(node.condition))


@_own.statement("WHILE", "UNTIL")
def _loop_test(b: _TrialBuilder, node: nodes.Command) -> None:
    b.values.append(b.condition(node.arguments[0]))


@_own.statement("GOTO", "GOSUB", "", "RESTORE")
def _to_line(b: _TrialBuilder, node: nodes.Command) -> None:
    b.values += [b.value(line, INTEGER) for line in node.arguments]


@_own.statement("CASE", "CASE OF", "=")
def _any_value(b: _TrialBuilder, node: nodes.Command) -> None:
    b.values.append(b.value(node.arguments[0]))


@_own.statement("WHEN")
def _when(b: _TrialBuilder, node: nodes.Command) -> None:
    for candidate in node.arguments:
        compare(b, "=", _some(b.selector), b.value(candidate))


@_own.statement(nodes.On)
def _on(b: _TrialBuilder, node: nodes.On) -> None:
    selector = b.value(node.selector, INTEGER)
    b.expect_end()
    for position, entry in enumerate(node.entries, 1):
        if selector.value not in (None, position):
            continue
        if node.keyword == "ON PROC":
            b.lower(entry.target)
        else:
            b.values.append(b.value(entry.target, INTEGER))


@_own.statement(nodes.Definition)
def _definition(b: _TrialBuilder, node: nodes.Definition) -> None:
    for parameter in node.parameters:
        if isinstance(parameter.target, nodes.Faulty):
            b.lower(parameter.target)
        target(b, parameter.target, invalid=Fault.UNKNOWN_VARIABLE, arrays=True)


@_own.statement(nodes.Call)
@_own.expression(nodes.Call)
def _call(b: _TrialBuilder, node: nodes.Call) -> Value:
    """A routine that is missing, or whose DEF is at fault, takes anything."""
    if node.name in ("FN", "PROC") or _has_sound_definition(b, node.name):
        RULES.expressions[nodes.Call](b, node)
    else:
        for argument in node.arguments:
            if not isinstance(argument, nodes.WholeArray):
                b.lower(argument)
    b.uses.append(Use(Verb.CALLS, node.name, node.at))
    return _some(b.results.get(node.name, ANY))


def _has_sound_definition(b: _TrialBuilder, name: str) -> bool:
    if (definition := b.state.program.definition(name)) is None:
        return False
    parameters = parse_parameters(b.text, definition).node
    return all(isinstance(each.target, nodes.Name | nodes.WholeArray) for each in parameters)


@_own.statement(Assembly)
def _assembly(b: _TrialBuilder, node: Assembly) -> None:
    if node.label is not None:
        target(b, node.label, arrays=True)
    for operand in _operands(node.action):
        b.lower(operand)


def _operands(part: object) -> Iterator[nodes.Expression]:
    match part:
        case Encoding(_, operands):
            for operand in operands:
                yield from _operands(operand)
        case Directive(_, operand) | SwiNumber(operand):
            yield from _operands(operand)
        case _ if isinstance(part, nodes.Expression):
            yield part


def _with_own_rules() -> Rules:
    rules = Rules(RULES)
    rules.statements.update(_own.statements)
    rules.expressions.update(_own.expressions)
    return rules


_RULES = _with_own_rules()
