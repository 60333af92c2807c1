"""Assignment in all its forms, SWAP, DIM and READ."""

from bbcbasic.compiler import primitives
from bbcbasic.compiler.lowering.builder import STATEMENTS, Builder, statement
from bbcbasic.compiler.lowering.forms import counted
from bbcbasic.compiler.lowering.operators import arithmetic
from bbcbasic.compiler.lowering.targets import MemoryTarget, Target, fixed, named, target
from bbcbasic.compiler.operations import ANY, DEPTH, INTEGER, NUMBER, OBJECT, STRING, Function, Value
from bbcbasic.errors import Fault
from bbcbasic.runtime import array_assignment
from bbcbasic.syntax import nodes
from bbcbasic.values import strings

_STRING_PARTS: dict[str, tuple[Function, list[int]]] = {
    "LEFT$(": (strings.assign_left, [1, 2]),
    "MID$(": (strings.assign_mid, [2, 3]),
    "RIGHT$(": (strings.assign_right, [1, 2]),
}


@statement(nodes.Assignment)
def _assign(b: Builder, node: nodes.Assignment) -> None:
    plain = node.operator == "="
    where = _assigned(b, node.target, Fault.MISTAKE, may_create=plain)
    value = b.value(node.value, NUMBER if node.operator == "-=" else ANY)
    b.expect_end()
    if not plain:
        value = b.convert(value, where.type)
        value = arithmetic(b, node.operator[0], where.load(b), value)
    elif value.type in (STRING, ANY) and _is_print_format(node.target):
        value = b.apply(primitives.print_format, INTEGER, value, where.load(b))
    where.store(b, value)


@statement(nodes.Unassigned)
def _unassigned(b: Builder, node: nodes.Unassigned) -> None:
    _assigned(b, node.target, node.fault, may_create=False)
    b.fail(Fault.MISSING_EQUALS if _is_print_format(node.target) else Fault.MISTAKE)


def _is_print_format(node: nodes.Expression) -> bool:
    return isinstance(node, nodes.Name) and node.name == "@%"


def _assigned(b: Builder, node: nodes.Expression, unknown: Fault, *, may_create: bool) -> Target:
    """A statement can make the variable that it starts with only if `=` comes next."""
    match node:
        case nodes.Indirection(base=nodes.Name(name, at)):
            named(b, name, at, unknown)
    return target(b, node, unknown=None if may_create else unknown, arrays=True)


@statement(nodes.Setting)
def _set(b: Builder, node: nodes.Setting) -> None:
    keyword, arguments = node.target
    if keyword not in _STRING_PARTS:
        command = nodes.Command(f"{keyword} =", (*arguments, node.value))
        STATEMENTS[command.keyword](b, command)
        return
    function, counts = _STRING_PARTS[keyword]
    name, *positions = counted(b, arguments, counts, Fault.MISSING_BRACKET)
    where = target(b, name, unknown=Fault.UNKNOWN_VARIABLE, invalid=Fault.UNKNOWN_VARIABLE)
    if where.type is not STRING or isinstance(where, MemoryTarget):
        b.fail(Fault.STRING_VARIABLE_NEEDED)
    numbers = [b.value(position, INTEGER) for position in positions]
    new = b.value(node.value, STRING)
    b.expect_end()
    where.store(b, b.apply(function, STRING, where.load(b), new, *numbers))


@statement("SWAP")
def _swap(b: Builder, node: nodes.Command) -> None:
    targets = [
        fixed(b, target(b, name, unknown=Fault.UNKNOWN_VARIABLE, invalid=Fault.UNKNOWN_VARIABLE, arrays=True))
        for name in node.arguments[:2]
    ]
    if len(node.arguments) != 2:
        b.fail(Fault.MISSING_COMMA if len(node.arguments) < 2 else Fault.SYNTAX)
    first, second = targets
    b.expect_end()
    old_first, old_second = b.keep(first.load(b)), b.keep(second.load(b))
    if OBJECT in (first.type, second.type):
        if first.type is not second.type:
            b.fail(Fault.ARRAY_REFERENCE)
        b.do(primitives.check_same_type, old_first, old_second, Fault.ARRAY_SWAP_TYPE)
    second.store(b, old_first)
    first.store(b, old_second)


@statement("READ")
def _read(b: Builder, node: nodes.Command) -> None:
    for name in filter(None, node.arguments):
        where, data = target(b, name), b.state.data
        where.store(
            b, b.apply(data.string, STRING) if where.type is STRING else b.apply(data.number, NUMBER, DEPTH)
        )


@statement(nodes.Dim)
def _dim(b: Builder, node: nodes.Dim) -> None:
    for item in node.items:
        match item:
            case nodes.Element(name, bounds, at):
                b.use_control_stack()  # A local array is a frame.
                array = named(b, name, at, None).variable
                b.do(b.state.stack.dimension, array, *[b.value(bound, INTEGER) for bound in bounds])
            case nodes.Block(name, size):
                where = target(b, name)
                if where.type is STRING:
                    b.fail(Fault.NUMERIC_VARIABLE_NEEDED)
                where.store(b, b.apply(b.state.workspace.dim_block, INTEGER, b.value(size, INTEGER)))
            case _:
                b.lower(item)


# Whole arrays


@statement(nodes.ArrayAssignment)
def _assign_array(b: Builder, node: nodes.ArrayAssignment) -> None:
    array = named(b, node.target.name, node.target.at, Fault.MISTAKE).load(b)
    first, *rest = node.values
    if rest and node.operator == "=" and not isinstance(first, nodes.Binary):
        for index, item in enumerate(node.values):
            b.do(array_assignment.assign_item, array, index, b.value(item))
        return
    if node.operator == "=":
        function, operands, whole = _array_operation(b, first)
    else:
        function, operands, whole = array_assignment.combine, [array, node.operator[0], b.value(first)], True
    if rest or not whole:
        b.fail(Fault.SYNTAX)
    b.expect_end()
    b.do(function, array, *operands)


def _array_operation(b: Builder, node: nodes.Expression) -> tuple[Function, list[object], bool]:
    """What `a()=` does with a factor, or two and an operator; and whether that was all of the expression."""
    match node:
        case nodes.Function("-", (nodes.WholeArray() as source,)):
            return array_assignment.negate, [_array_or_scalar(b, source)], True
        case nodes.Binary(_, nodes.Binary() as inner, _):
            return *_array_operation(b, inner)[:2], False
        case nodes.Binary("+" | "-" | "*" | "/" | "." as symbol, left, right):
            first, whole = _array_or_scalar(b, left), not isinstance(right, nodes.Binary)
            while isinstance(right, nodes.Binary):
                right = right.left
            if not isinstance(right, nodes.WholeArray) and (symbol == "." or first.type is not OBJECT):
                b.fail(Fault.ARRAY_NEEDED)
            second = _array_or_scalar(b, right)
            if symbol == ".":
                return array_assignment.matrix_product, [first, second, b.state.machine.serve_if_asked], whole
            return array_assignment.combine, [first, symbol, second], whole
        case nodes.Binary(_, left, _):
            return array_assignment.assign, [_array_or_scalar(b, left)], False
    return array_assignment.assign, [_array_or_scalar(b, node)], True


def _array_or_scalar(b: Builder, node: nodes.Expression) -> Value:
    if isinstance(node, nodes.WholeArray):
        return named(b, node.name, node.at, Fault.UNKNOWN_VARIABLE).load(b)
    return b.value(node)
