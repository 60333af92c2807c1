"""What can be assigned to: variables, array elements and memory."""

from typing import NamedTuple

from bbcbasic.compiler import primitives
from bbcbasic.compiler.lowering.builder import Builder, expression
from bbcbasic.compiler.operations import (
    ANY,
    INTEGER,
    OBJECT,
    REAL,
    STRING,
    TYPE_OF_SUFFIX,
    Bounds,
    Function,
    Type,
    Value,
    constant,
    load,
)
from bbcbasic.errors import Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.runtime import indirection
from bbcbasic.runtime.arrays import Array
from bbcbasic.runtime.variables import Variable
from bbcbasic.syntax import nodes
from bbcbasic.values import integers


class VariableTarget(NamedTuple):
    """A variable, or a whole array."""

    variable: Variable
    type: Type

    def load(self, b: Builder) -> Value:
        return b.read(load(self.variable))

    def store(self, b: Builder, value: Value) -> None:
        b.assign(load(self.variable), value if self.type is OBJECT else b.convert(value, self.type))

    def reference(self, b: Builder) -> Value:
        return constant(self.variable)


class ElementTarget(NamedTuple):
    array: Value
    offset: Value
    type: Type

    def load(self, b: Builder) -> Value:
        return b.read(b.apply(primitives.element, self.type, self.array, self.offset))

    def store(self, b: Builder, value: Value) -> None:
        b.do(primitives.set_element, self.array, self.offset, b.convert(value, self.type))

    def reference(self, b: Builder) -> Value:
        return b.apply(indirection.ElementReference, OBJECT, self.array, self.offset)


class MemoryTarget(NamedTuple):
    address: Value
    type: Type
    read: Function
    write: Function
    bounds: Bounds | None = None

    def load(self, b: Builder) -> Value:
        return b.apply(self.read, self.type, b.state.machine.memory, self.address, bounds=self.bounds)

    def store(self, b: Builder, value: Value) -> None:
        b.do(self.write, b.state.machine.memory, self.address, b.convert(value, self.type))
        b.disturbed = True

    def reference(self, b: Builder) -> Value:
        memory = b.state.machine.memory
        return b.apply(indirection.MemoryReference, OBJECT, memory, self.address, self.read, self.write)


Target = VariableTarget | ElementTarget | MemoryTarget

_INDIRECTIONS: dict[str, tuple[Type, Function, Function, Bounds | None]] = {
    "?": (INTEGER, Memory.read_byte, Memory.write_byte, (0, 255)),
    "!": (INTEGER, Memory.read_word, Memory.write_word, None),
    "|": (REAL, indirection.read_real, indirection.write_real, None),
    "$": (STRING, indirection.read_string, indirection.write_string, None),
}


def target(
    b: Builder,
    node: nodes.Expression,
    *,
    unknown: Fault | None = None,
    invalid: Fault = Fault.SYNTAX,
    arrays: bool = False,
) -> Target:
    """A variable that does not exist is made, unless it is to be the fault `unknown`."""
    match node:
        case nodes.Name(name, at):
            return named(b, name, at, unknown)
        case nodes.WholeArray(name, at) if arrays:
            return named(b, name, at, unknown)
        case nodes.Element():
            return _element(b, node)
        case nodes.Indirection():
            return _memory(b, node)
        case nodes.Faulty(before=before) if before is not None:
            b.lower(node._replace(before=None))
    b.fail(invalid)


def named(b: Builder, name: str, at: int, unknown: Fault | None) -> VariableTarget:
    variables = b.state.variables
    variable = variables.named(name)
    if not (variable.exists or variable in b.created):
        if unknown:
            with b.at(at):
                b.do(variable.require, unknown)
        else:
            b.do(variables.create, variable)
            b.created.add(variable)
    return VariableTarget(variable, load(variable).type)


def whole_array(b: Builder, node: nodes.Expression, unknown: Fault, invalid: Fault) -> VariableTarget:
    """The argument of a function such as SUM. `invalid` is for a variable that is not a whole array."""
    match node:
        case nodes.Group(inner):
            return whole_array(b, inner, unknown, invalid)
        case nodes.WholeArray(name, at):
            return named(b, name, at, unknown)
        case nodes.Faulty(before=before) if before is not None:
            whole_array(b, before, unknown, invalid)
            b.lower(node._replace(before=None))
    target(b, node, unknown=unknown, invalid=unknown)
    b.fail(invalid)


def _element(b: Builder, node: nodes.Element) -> ElementTarget:
    whole = named(b, node.name, node.at, Fault.UNKNOWN_ARRAY)
    array = whole.load(b)
    subscripts: list[Value] = []
    for subscript in node.subscripts:
        # The machine checks as it goes, which shows if a later subscript calls an FN.
        if b.makes_calls and subscripts and not isinstance(subscript, nodes.Name | nodes.Decimal):
            with b.at(node.at):
                b.do(Array.check_first, array, *subscripts)
        subscripts.append(b.value(subscript, INTEGER))
    with b.at(node.at):
        offset = b.apply(Array.offset, INTEGER, array, *subscripts)
    return ElementTarget(array, offset, TYPE_OF_SUFFIX[whole.variable.suffix])


def _memory(b: Builder, node: nodes.Indirection) -> MemoryTarget:
    if node.base is None:
        address = b.value(node.address, INTEGER)
    else:
        base = b.value(node.base, INTEGER)
        address = b.apply(integers.add, INTEGER, base, b.value(node.address, INTEGER))
    return MemoryTarget(address, *_INDIRECTIONS[node.operator])


def fixed(b: Builder, where: Target) -> Target:
    """The same target, for use after other stores may have changed what its address was worked out from."""
    return where._replace(address=b.keep(where.address)) if isinstance(where, MemoryTarget) else where


@expression(nodes.Name)
def _variable(b: Builder, node: nodes.Name) -> Value:
    variables = b.state.variables
    variable = variables.named(node.name)
    if variable.exists or variable in b.created:
        return b.read(load(variable))
    with b.at(node.at):
        # In the assembler, even a string variable may read as the number P%.
        return b.apply(variables.read, ANY if variable.suffix == "$" else load(variable).type, variable)


@expression(nodes.Element, nodes.Indirection)
def _contents(b: Builder, node: nodes.Expression) -> Value:
    return target(b, node).load(b)


@expression(nodes.WholeArray)
def _array_as_value(b: Builder, node: nodes.WholeArray) -> Value:
    named(b, node.name, node.at, Fault.UNKNOWN_VARIABLE)
    with b.at(node.at):
        b.fail(Fault.ARRAY_REFERENCE)
