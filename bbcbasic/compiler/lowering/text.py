"""PRINT, INPUT and VDU, whose items need no separators."""

from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.types import INTEGER, STRING
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.functions import at_percent
from bbcbasic.compiler.lowering.keywords import counted
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.targets import is_sure_to_exist, target
from bbcbasic.errors import Fault
from bbcbasic.keywords.graphics import vdu_sender
from bbcbasic.syntax import nodes

rules = Rules()


def _lay_out(b: Builder, item: nodes.Expression | str) -> bool:
    """Do an item that PRINT and INPUT share, if it is one."""
    printer = b.state.printer
    match item:
        case "'":
            b.runtime(printer.newline)
        case nodes.Function("SPC", (count,)):
            b.runtime(printer.spc, b.value(count, INTEGER))
        case nodes.Function("TAB(", arguments):
            position = [
                b.value(each, INTEGER) for each in counted(b, arguments, [1, 2], Fault.MISSING_BRACKET)
            ]
            b.runtime(printer.tab if len(position) == 1 else printer.tab_to, *position)
        case _:
            return False
    return True


@rules.statement(nodes.Print)
def _print(b: Builder, node: nodes.Print) -> None:
    printer = b.state.printer
    # The width is read from @% at the start and at each comma, but the format at each number.
    field, in_hex = at_percent(b), False
    for item in node.items:
        if _lay_out(b, item):
            continue
        if not isinstance(item, str):
            value = b.value(item)
            if value.type is STRING:
                b.runtime(printer.string, value)
            else:
                b.runtime(printer.value, value, at_percent(b), field, in_hex)
        elif item == "~":
            in_hex = True
        elif item == ";":
            field, in_hex = Constant(0), False
        else:
            field, in_hex = at_percent(b), False
            b.runtime(printer.comma, field)
    if node.items[-1:] != (";",):
        b.runtime(printer.newline)


@rules.statement(nodes.InputStatement)
def _input(b: Builder, node: nodes.InputStatement) -> None:
    typing, question_mark = b.state.input, True
    b.runtime(typing.drop_line)
    for item in node.items:
        if item in (",", ";"):
            question_mark = True
        elif isinstance(item, nodes.Name | nodes.Element | nodes.Indirect):
            where = target(b, item)
            read = typing.string if where.type is STRING else typing.number
            where.store(b, b.runtime(read, question_mark, node.whole_line))
            question_mark = True
        else:
            if not _lay_out(b, item) and not isinstance(item, str):
                b.runtime(b.state.printer.string, b.value(item, STRING))
            b.runtime(typing.drop_line)
            question_mark = False


@rules.statement(nodes.VduStatement)
def _vdu(b: Builder, node: nodes.VduStatement) -> None:
    """Each item is sent before the next is read, unless that cannot fail: then they share a call."""
    marks = ""
    values: list[Value] = []
    for item, mark in node.items:
        if values and not _is_plain_integer(b, item):
            b.runtime(vdu_sender(b.state.machine, marks), *values)
            marks, values = "", []
        values.append(b.value(item, INTEGER))
        marks += mark
    if values:
        b.runtime(vdu_sender(b.state.machine, marks), *values)


def _is_plain_integer(b: Builder, node: nodes.Expression) -> bool:
    match node:
        case nodes.Decimal(digits):
            return digits.isdecimal() and len(digits) < 10
        case nodes.Name(name):
            return name.endswith("%") and is_sure_to_exist(b, b.state.variables.named(name))
    return isinstance(node, nodes.Literal) and isinstance(node.value, int)
