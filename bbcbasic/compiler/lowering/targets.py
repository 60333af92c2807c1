"""What can be assigned to: variables, array elements and memory."""

from typing import NamedTuple

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.operations import Operation
from bbcbasic.compiler.ir.types import ARRAY, INTEGER, REAL, STRING, TYPE_OF_SUFFIX, WIDE, Type
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.errors import Fault
from bbcbasic.runtime.storage import references
from bbcbasic.runtime.storage.variables import FAULTS, Variable
from bbcbasic.syntax import nodes

rules = Rules()


class Access(NamedTuple):
    """How one kind of target is reached."""

    type: Type
    load: Operation
    store: Operation
    kind: int
    """That of a reference to it."""


IN_CELL = {
    INTEGER: Access(INTEGER, op.LOAD_INTEGER, op.STORE_INTEGER, references.INTEGER),
    REAL: Access(REAL, op.LOAD_REAL, op.STORE_REAL, references.REAL),
    STRING: Access(STRING, op.LOAD_STRING, op.STORE_STRING, references.STRING),
    ARRAY: Access(ARRAY, op.LOAD_ARRAY, op.STORE_ARRAY, references.ARRAY),
}
IN_MEMORY = {
    "?": Access(INTEGER, op.READ_BYTE, op.WRITE_BYTE, references.BYTE_AT),
    "!": Access(INTEGER, op.READ_WORD, op.WRITE_WORD, references.WORD_AT),
    "|": Access(REAL, op.READ_REAL, op.WRITE_REAL, references.REAL_AT),
    "$": Access(STRING, op.READ_STRING, op.WRITE_STRING, references.STRING_AT),
}


class Target:
    __slots__ = ("access", "location", "suffix", "type")

    def __init__(self, access: Access, location: Value, suffix: str = "") -> None:
        self.access = access
        self.type = access.type
        self.location = location
        """A cell, or an address."""
        self.suffix = suffix
        """That of a variable's or a whole array's name."""

    def load(self, b: Builder) -> Value:
        return b.apply(self.access.load, self.location)

    def store(self, b: Builder, value: Value) -> None:
        b.apply(self.access.store, self.location, b.convert(value, self.type))

    def reference(self, b: Builder) -> Value:
        return b.apply(op.REFERENCE, self.location, Constant(self.access.kind))


def target(
    b: Builder,
    node: nodes.Expression,
    *,
    unknown: Fault | None = None,
    invalid: Fault = Fault.SYNTAX,
    arrays: bool = False,
) -> Target:
    """A variable that does not exist is made, unless it is to be the fault `unknown`."""
    if isinstance(node, nodes.Name) or (arrays and isinstance(node, nodes.WholeArray)):
        return named(b, node.name, node.at, unknown)
    if isinstance(node, nodes.Element):
        return _element(b, node)
    if isinstance(node, nodes.Indirect):
        return _memory(b, node)
    if isinstance(node, nodes.Faulty) and node.before is not None:
        b.fail(node.fault, node.at)
    b.fail(invalid)


def named(b: Builder, name: str, at: int = 0, unknown: Fault | None = None) -> Target:
    variable = b.state.variables.named(name)
    home = _home(variable)
    if not is_sure_to_exist(b, variable):
        if unknown:
            b.apply(op.REQUIRE, home.location, Constant(FAULTS.index(unknown)), at=at)
        else:
            b.apply(op.CREATE, home.location)
        b.existing.add(variable)
    return home


def _home(variable: Variable) -> Target:
    kind = ARRAY if variable.is_array else TYPE_OF_SUFFIX[variable.suffix]
    return Target(IN_CELL[kind], Constant(variable.cell, WIDE), variable.suffix)


def is_sure_to_exist(b: Builder, variable: Variable) -> bool:
    variables = b.state.variables
    if b.state.variables_last and variable.name in variables:
        return True
    return variable in b.existing or variables.is_resident(variable)


def whole_array(b: Builder, node: nodes.Expression, unknown: Fault, invalid: Fault) -> Target:
    """The argument of a function such as SUM. `invalid` is for a variable that is not a whole array."""
    match node:
        case nodes.Group(inner):
            return whole_array(b, inner, unknown, invalid)
        case nodes.WholeArray(name, at):
            return named(b, name, at, unknown)
        case nodes.Faulty(before=before) if before is not None:
            whole_array(b, before, unknown, invalid)
            b.fail(node.fault, node.at)
    target(b, node, unknown=unknown, invalid=unknown)
    b.fail(invalid)


def _element(b: Builder, node: nodes.Element) -> Target:
    whole = named(b, node.name, node.at, Fault.UNKNOWN_ARRAY)
    array = whole.load(b)
    position: Value = Constant(0)
    for dimension, subscript in enumerate(node.subscripts):
        operation = op.SUBSCRIPT if dimension < len(node.subscripts) - 1 else op.ELEMENT
        index = b.convert(b.lower(subscript), INTEGER)
        position = b.apply(operation, array, Constant(dimension), position, index, at=node.at)
    return Target(IN_CELL[TYPE_OF_SUFFIX[whole.suffix]], position)


def _memory(b: Builder, node: nodes.Indirect) -> Target:
    if node.base is None:
        return Target(IN_MEMORY[node.operator], b.value(node.address, INTEGER))
    base = b.value(node.base, INTEGER)
    return Target(IN_MEMORY[node.operator], b.apply(op.ADD_INTEGERS, base, b.value(node.address, INTEGER)))


@rules.expression(nodes.Name)
def _variable(b: Builder, node: nodes.Name) -> Value:
    variables = b.state.variables
    variable = variables.named(node.name)
    home = _home(variable)
    if not is_sure_to_exist(b, variable):
        if home.type is STRING and variables.stand_in:
            return b.runtime(variables.string_or_stand_in, home.location)
        b.apply(op.PREPARE_TO_READ, home.location, at=node.at)
    return home.load(b)


@rules.expression(nodes.Element)
def _element_value(b: Builder, node: nodes.Element) -> Value:
    return _element(b, node).load(b)


@rules.expression(nodes.Indirect)
def _memory_value(b: Builder, node: nodes.Indirect) -> Value:
    return _memory(b, node).load(b)


@rules.expression(nodes.WholeArray)
def _array_as_value(b: Builder, node: nodes.WholeArray) -> Value:
    named(b, node.name, node.at, Fault.UNKNOWN_VARIABLE)
    b.fail(Fault.ARRAY_REFERENCE, node.at)
