"""Assignment to anything but a whole array; SWAP; and READ and RESTORE."""

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant
from bbcbasic.compiler.ir.types import ANY, ARRAY, INTEGER, NUMBER, STRING
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.keywords import counted
from bbcbasic.compiler.lowering.operators import arithmetic
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.targets import IN_CELL, Target, named, target
from bbcbasic.errors import Fault
from bbcbasic.runtime.flow import control
from bbcbasic.syntax import nodes
from bbcbasic.values import numerals

rules = Rules()

# The operation, and the most arguments. Without the last, which is a count, it takes all that it can.
_STRING_PARTS = {"LEFT$(": (op.ASSIGN_LEFT, 2), "MID$(": (op.ASSIGN_MID, 3), "RIGHT$(": (op.ASSIGN_RIGHT, 2)}


@rules.statement(nodes.Assignment)
def _assign(b: Builder, node: nodes.Assignment) -> None:
    plain = node.operator == "="
    where = _assigned(b, node.target, None if plain else Fault.MISTAKE, Fault.MISTAKE)
    value = b.value(node.value, NUMBER if node.operator == "-=" else ANY)
    b.expect_end()
    if not plain:
        value = b.convert(value, where.type)
        if where.access is IN_CELL[STRING]:
            b.apply(op.APPEND_STRING, where.location, value)
            return
        value = arithmetic(b, node.operator[0], where.load(b), value)
    elif value.type in (STRING, ANY) and _is_print_format(node.target):
        value = b.runtime(numerals.assigned_format, value, where.load(b))
    where.store(b, value)


@rules.statement(nodes.Unassigned)
def _unassigned(b: Builder, node: nodes.Unassigned) -> None:
    _assigned(b, node.target, node.fault, node.fault)
    b.fail(Fault.MISSING_EQUALS if _is_print_format(node.target) else Fault.MISTAKE)


def _is_print_format(node: nodes.Expression) -> bool:
    return isinstance(node, nodes.Name) and node.name == "@%"


def _assigned(b: Builder, node: nodes.Expression, unknown: Fault | None, unknown_base: Fault) -> Target:
    """A statement can make the variable that it starts with only if `=` comes next."""
    if isinstance(node, nodes.Indirect) and isinstance(node.base, nodes.Name):
        named(b, node.base.name, node.base.at, unknown_base)
    return target(b, node, unknown=unknown, arrays=True)


@rules.statement(nodes.PseudoAssignment)
def _set(b: Builder, node: nodes.PseudoAssignment) -> None:
    keyword, arguments = node.target
    if keyword not in _STRING_PARTS:
        command = nodes.Command(f"{keyword} =", (*arguments, node.value))
        b.rules.for_statement(command)(b, command)
        return
    operation, most = _STRING_PARTS[keyword]
    name, *positions = counted(b, arguments, [most - 1, most], Fault.MISSING_BRACKET)
    where = target(b, name, unknown=Fault.UNKNOWN_VARIABLE, invalid=Fault.UNKNOWN_VARIABLE)
    if where.access is not IN_CELL[STRING]:
        b.fail(Fault.STRING_VARIABLE_NEEDED)
    numbers = [*(b.value(position, INTEGER) for position in positions), Constant(-1)][: most - 1]
    new = b.value(node.value, STRING)
    b.expect_end()
    where.store(b, b.apply(operation, where.load(b), new, *numbers))


@rules.statement("SWAP")
def _swap(b: Builder, node: nodes.Command) -> None:
    targets = [
        target(b, name, unknown=Fault.UNKNOWN_VARIABLE, invalid=Fault.UNKNOWN_VARIABLE, arrays=True)
        for name in node.arguments[:2]
    ]
    if len(node.arguments) != 2:
        b.fail(Fault.MISSING_COMMA if len(node.arguments) < 2 else Fault.SYNTAX)
    first, second = targets
    b.expect_end()
    old_first, old_second = first.load(b), second.load(b)
    if ARRAY in (first.type, second.type):
        if first.type is not second.type:
            b.fail(Fault.ARRAY_REFERENCE)
        if first.suffix != second.suffix:
            b.fail(Fault.ARRAY_SWAP_TYPE)
    second.store(b, old_first)
    first.store(b, old_second)


# DATA


@rules.statement("READ")
def _read(b: Builder, node: nodes.Command) -> None:
    for name in node.arguments:
        if isinstance(name, nodes.Empty):
            continue
        where = target(b, name)
        if where.type is STRING:
            where.store(b, b.runtime(b.state.data.string))
        else:
            where.store(b, b.call(control.EXPRESSION, b.runtime(b.state.evaluator.of_data_item)))


@rules.statement("RESTORE")
def _restore(b: Builder, node: nodes.Command) -> None:
    if not node.arguments:
        b.runtime(b.state.restore_data)
        return
    number = b.value(node.arguments[0], INTEGER)
    b.expect_end()
    b.runtime(b.state.data.restore, b.runtime(b.state.program.line, number))


@rules.statement("RESTORE +")
def _restore_relative(b: Builder, node: nodes.Command) -> None:
    count = b.value(node.arguments[0], INTEGER)
    b.expect_end()
    b.runtime(b.state.data.restore_relative, b.start, count)
