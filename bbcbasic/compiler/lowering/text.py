"""PRINT, INPUT and VDU, and reading the keyboard."""

from bbcbasic.compiler.lowering.builder import Builder, statement
from bbcbasic.compiler.lowering.forms import Form, Part, counted, define_commands, define_functions
from bbcbasic.compiler.lowering.functions import at_percent
from bbcbasic.compiler.lowering.targets import target
from bbcbasic.compiler.operations import INTEGER, NUMBER, OBJECT, STRING, constant
from bbcbasic.errors import Fault
from bbcbasic.machine import reading
from bbcbasic.runtime import inputting
from bbcbasic.runtime.printing import Printer
from bbcbasic.syntax import nodes

_PRINTER, _MACHINE = Part("printer"), Part("machine")

define_commands({"WIDTH": [Form(setattr, _PRINTER, "width", INTEGER)], "CLS": [Form(Printer.cls, _PRINTER)]})

define_functions(
    {
        "COUNT": [Form(getattr, _PRINTER, "count", gives=INTEGER)],
        "WIDTH": [Form(getattr, _PRINTER, "width", gives=INTEGER)],
        "GET": [Form(reading.read_key, _MACHINE, gives=INTEGER, disturbs=True)],
        "GET$": [Form(inputting.get_string, _MACHINE, gives=STRING, disturbs=True)],
        "INKEY": [Form(reading.inkey, _MACHINE, INTEGER, gives=INTEGER, disturbs=True)],
        "INKEY$": [Form(inputting.inkey_string, _MACHINE, INTEGER, gives=STRING, disturbs=True)],
    }
)


@statement("REPORT")
def _report(b: Builder, node: nodes.Command) -> None:
    b.expect_end()
    b.do(b.state.printer.report, b.apply(getattr, STRING, b.state.trap, "message"))


def _lay_out(b: Builder, item: nodes.Expression | str) -> bool:
    """Do an item that PRINT and INPUT share, if it is one."""
    printer = b.state.printer
    match item:
        case "'":
            b.do(printer.newline)
        case nodes.Function("SPC", (count,)):
            b.do(printer.spc, b.value(count, INTEGER))
        case nodes.Function("TAB(", arguments):
            position = [
                b.value(each, INTEGER) for each in counted(b, arguments, [1, 2], Fault.MISSING_BRACKET)
            ]
            b.do(printer.tab if len(position) == 1 else printer.tab_to, *position)
        case _:
            return False
    return True


@statement(nodes.Print)
def _print(b: Builder, node: nodes.Print) -> None:
    printer = b.state.printer
    # The width is read from @% at the start and at each comma, but the format at each number.
    field, in_hex = b.read(at_percent(b)), False
    for item in node.items:
        if _lay_out(b, item):
            continue
        if not isinstance(item, str):
            value = b.value(item)
            if value.type is STRING:
                b.do(printer.string, value)
            else:
                b.do(printer.value, value, at_percent(b), field, in_hex)
        elif item == "~":
            in_hex = True
        elif item == ";":
            field, in_hex = constant(0), False
        else:
            field, in_hex = b.read(at_percent(b)), False
            b.do(printer.comma, field)
    if node.items[-1:] != (";",):
        b.do(printer.newline)


@statement(nodes.Input)
def _input(b: Builder, node: nodes.Input) -> None:
    line = b.apply(inputting.Input, OBJECT, b.state.machine, b.state.printer, node.whole_line)
    question_mark = True
    for item in node.items:
        if item in (",", ";"):
            question_mark = True
        elif isinstance(item, nodes.Name | nodes.Element | nodes.Indirection):
            where = target(b, item)
            read = inputting.Input.string if where.type is STRING else inputting.Input.number
            where.store(b, b.apply(read, STRING if where.type is STRING else NUMBER, line, question_mark))
            question_mark = True
        else:
            if not _lay_out(b, item) and not isinstance(item, str):
                b.do(b.state.printer.string, b.value(item, STRING))
            b.do(inputting.Input.prompted, line)
            question_mark = False


@statement(nodes.Vdu)
def _vdu(b: Builder, node: nodes.Vdu) -> None:
    graphics = b.state.graphics
    senders = {",": graphics.vdu_byte, ";": graphics.vdu_word, "|": graphics.vdu_padded}
    for value, mark in node.items:
        b.do(senders[mark], b.value(value, INTEGER))
