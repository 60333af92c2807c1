"""DIM, `a()=`, and the functions of a whole array."""

from typing import TypeAlias

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.types import ARRAY, INTEGER, STRING, TYPE_OF_SUFFIX
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.keywords import counted
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.targets import IN_CELL, Target, named, target, whole_array
from bbcbasic.errors import Fault
from bbcbasic.runtime.storage.whole_arrays import COPY, OPERATORS, SCALAR
from bbcbasic.syntax import nodes

rules = Rules()

Operand: TypeAlias = Target | Value
"""A whole array, or a scalar."""

# By the suffix of the array's name.
_BLANKS = {"%": Constant(0), "": Constant(0.0), "$": Constant("")}
_COMBINE = {"%": op.COMBINE_INTEGERS, "": op.COMBINE_REALS, "$": op.COMBINE_STRINGS}
_PRODUCT = {"%": op.MULTIPLY_INTEGER_MATRICES, "": op.MULTIPLY_REAL_MATRICES}
_FUNCTIONS = {
    "SUM": {"%": op.SUM_INTEGERS, "": op.SUM_REALS, "$": op.SUM_STRINGS},
    "SUMLEN": {"$": op.SUM_LENGTHS},
    "MOD": {"%": op.MODULUS_OF_INTEGERS, "": op.MODULUS_OF_REALS},
}


@rules.statement(nodes.Dim)
def _dim(b: Builder, node: nodes.Dim) -> None:
    for item in node.items:
        match item:
            case nodes.Element(name, bounds, at):
                array = named(b, name, at)
                b.runtime(
                    b.state.stack.dimension,
                    array.location,
                    array.suffix,
                    *[b.value(each, INTEGER) for each in bounds],
                )
            case nodes.DimBlock(name, size):
                where = target(b, name)
                if where.type is STRING:
                    b.fail(Fault.NUMERIC_VARIABLE_NEEDED)
                where.store(b, b.runtime(b.state.workspace.dim_block, b.value(size, INTEGER)))
            case _:
                b.lower(item)


@rules.expression("DIM(")
def _size(b: Builder, node: nodes.Function) -> Value:
    name, *dimension = counted(b, node.arguments, [1, 2], Fault.MISSING_BRACKET)
    array = whole_array(b, name, Fault.UNKNOWN_ARRAY_IN_DIM, Fault.DIM_NEEDS_ARRAY).load(b)
    return b.apply(op.BOUND, array, b.value(dimension[0], INTEGER)) if dimension else b.apply(op.RANK, array)


@rules.expression(*_FUNCTIONS)
def _of_every_element(b: Builder, node: nodes.Function) -> Value:
    of_strings = node.keyword == "SUMLEN"
    not_whole = Fault.STRING_ARRAY_NEEDED if of_strings else Fault.UNKNOWN_ARRAY
    array = whole_array(b, node.arguments[0], Fault.UNKNOWN_ARRAY, not_whole)
    if array.suffix not in _FUNCTIONS[node.keyword]:
        b.apply(op.RANK, array.load(b))
        b.fail(Fault.STRING_ARRAY_NEEDED if of_strings else Fault.NUMERIC_ARRAY_NEEDED)
    return b.apply(_FUNCTIONS[node.keyword][array.suffix], _in_bulk(b, array))


def _in_bulk(b: Builder, array: Target) -> Value:
    b.whole_arrays.append(array.location.value)
    return array.load(b)


@rules.statement("OVERLAY")
def _overlay(b: Builder, node: nodes.Command) -> None:
    (name,) = counted(b, node.arguments, [1], Fault.SYNTAX)
    names = whole_array(b, name, Fault.UNKNOWN_ARRAY, Fault.STRING_ARRAY_NEEDED)
    if names.suffix != "$":
        b.fail(Fault.STRING_ARRAY_NEEDED)
    b.runtime(b.keywords.programs.overlay, names.load(b))


@rules.statement(nodes.ArrayAssignment)
def _assign(b: Builder, node: nodes.ArrayAssignment) -> None:
    array = named(b, node.target.name, node.target.at, Fault.MISTAKE)
    first, *rest = node.values
    if rest and node.operator == "=" and not isinstance(first, nodes.Binary):
        for index, item in enumerate(node.values):
            value = b.value(item)
            cell = b.apply(op.LIST_ITEM, array.load(b), Constant(index))
            Target(IN_CELL[TYPE_OF_SUFFIX[array.suffix]], cell).store(b, value)
        return
    symbol, operands, whole = (
        _shape(b, first) if node.operator == "=" else (node.operator[0], [array, b.value(first)], True)
    )
    if rest or not whole:
        b.fail(Fault.SYNTAX)
    b.expect_end()
    _compute(b, array, symbol, operands)


def _shape(b: Builder, node: nodes.Expression) -> tuple[str, list[Operand], bool]:
    """What `a()=` takes: a factor, or two and an operator. And whether that was all of the expression."""
    match node:
        case nodes.Function("-", (nodes.WholeArray() as source,)):
            return "-", [Constant(0), _operand(b, source)], True
        case nodes.Binary(_, nodes.Binary() as inner, _):
            return *_shape(b, inner)[:2], False
        case nodes.Binary("+" | "-" | "*" | "/" | "." as symbol, left, right):
            first, whole = _operand(b, left), not isinstance(right, nodes.Binary)
            while isinstance(right, nodes.Binary):
                right = right.left
            if not isinstance(right, nodes.WholeArray) and (symbol == "." or not isinstance(first, Target)):
                b.fail(Fault.ARRAY_NEEDED)
            return symbol, [first, _operand(b, right)], whole
        case nodes.Binary(_, left, _):
            return "", [_operand(b, left)], False
    return "", [_operand(b, node)], True


def _operand(b: Builder, node: nodes.Expression) -> Operand:
    return (
        named(b, node.name, node.at, Fault.UNKNOWN_VARIABLE)
        if isinstance(node, nodes.WholeArray)
        else b.value(node)
    )


def _compute(b: Builder, array: Target, symbol: str, operands: list[Operand]) -> None:
    if array.suffix == "$" and symbol not in ("", "+"):
        b.fail(Fault.ARRAYS_DIFFER)
    result = _in_bulk(b, array)
    b.apply(op.RANK, result)
    scalar: Value = _BLANKS[array.suffix]
    sides: list[Value] = [Constant(SCALAR, ARRAY)] * 2
    for side, operand in enumerate(operands):
        if not isinstance(operand, Target):
            scalar = b.convert(operand, scalar.type)
            continue
        sides[side] = _in_bulk(b, operand)
        if operand.suffix != array.suffix:
            b.apply(op.RANK, sides[side])
            b.fail(Fault.ARRAYS_DIFFER)
    if symbol == ".":
        b.apply(_PRODUCT[array.suffix], result, *sides)
    else:
        operator = Constant(OPERATORS.index(symbol) if symbol else COPY)
        b.apply(_COMBINE[array.suffix], result, sides[0], operator, sides[1], scalar)
