"""IF, CASE, GOTO and ON. None keeps any state: each is a jump to an address that a scan finds."""

from typing import NoReturn

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.types import INTEGER, WIDE
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.operators import compare
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.errors import BasicError, Fault
from bbcbasic.program.tokens import scans
from bbcbasic.runtime.flow import control
from bbcbasic.syntax import nodes
from bbcbasic.syntax.reader import read_statement
from bbcbasic.values import refusals

rules = Rules()


@rules.statement("REM", "DATA", "ELSE", "ENDIF", "ENDCASE", nodes.Definition)
def _nothing(b: Builder, node: nodes.Statement) -> None:
    pass


@rules.statement(nodes.Faulty)
def _faulty(b: Builder, node: nodes.Faulty) -> NoReturn:
    b.fail(node.fault)


# GOTO and GOSUB


def _line_label(b: Builder, node: nodes.Expression) -> Value:
    number = b.value(node, INTEGER)
    if not isinstance(number, Constant):
        return b.apply(op.LINE_LABEL, number)
    try:
        return Constant(b.state.labels.of_line(number.value), WIDE)
    except BasicError:
        return b.apply(op.LINE_LABEL, number)  # It fails when it is reached.


@rules.statement("GOTO", "GOSUB", "")
def _to_line(b: Builder, node: nodes.Command) -> None:
    """With no keyword it is a line number after THEN or ELSE."""
    label = _line_label(b, node.arguments[0])
    b.expect_end()
    _go(b, label, node.arguments[0], returning=node.keyword == "GOSUB")


def _go(b: Builder, label: Value, line: nodes.Expression, *, returning: bool) -> None:
    b.poll()
    if not returning:
        b.jump(label)
    b.call(control.GOSUB, label, f"GOSUB {line.value}" if isinstance(line, nodes.Literal) else "a GOSUB")


@rules.statement(nodes.On)
def _on(b: Builder, node: nodes.On) -> NoReturn:
    selector = b.value(node.selector, INTEGER)
    b.expect_end()
    for index, entry in enumerate(node.entries, 1):
        with b.when(b.apply(op.EQUAL_INTEGERS, selector, Constant(index))):
            if node.keyword == "ON PROC":
                b.lower(entry.target)
            else:
                _go(b, _line_label(b, entry.target), entry.target, returning=node.keyword == "ON GOSUB")
            b.jump(entry.resume)
    b.jump(node.otherwise or b.runtime(refusals.beyond_list, selector, len(node.entries)))


# IF


@rules.statement(nodes.If)
def _if(b: Builder, node: nodes.If) -> NoReturn:
    with b.when(b.condition(node.condition)):
        b.jump(b.next)
    if node.otherwise is None:
        _skip_block(b, stop_at_else=True)
    b.jump(node.otherwise)


@rules.statement("block ELSE")
def _block_else(b: Builder, node: nodes.Command) -> NoReturn:
    _skip_block(b, stop_at_else=False)


def _skip_block(b: Builder, *, stop_at_else: bool) -> NoReturn:
    past = scans.block_if_part(b.text, b.start, stop_at_else=stop_at_else) or b.fail(Fault.MISSING_ENDIF)
    b.jump(past - (b.text[past - 1] == scans.ENDIF))  # ENDIF is run, since it must end its statement.


# CASE


@rules.statement("CASE", "CASE OF")
def _case(b: Builder, node: nodes.Command) -> NoReturn:
    selector = b.value(node.arguments[0])
    b.expect_end()
    for clause in scans.case_clauses(b.text, b.next):
        if b.text[clause] != scans.WHEN:
            b.jump(clause + (b.text[clause] == scans.OTHERWISE))
        b.address = clause
        _try_when(b, selector, clause)
    b.fail(Fault.MISSING_ENDCASE)


def _try_when(b: Builder, selector: Value, address: int) -> None:
    when, end, _, _, _, b.fault = read_statement(b.text, address)
    assert isinstance(when, nodes.Command)
    for candidate in when.arguments:
        with b.when(compare(b, "=", selector, b.value(candidate))):
            if candidate is not when.arguments[-1]:
                b.jump(end if b.text[end] in scans.SEPARATORS else scans.colon_or_line_end(b.text, address))
            b.expect_end()
            b.jump(end)


@rules.statement("WHEN", "OTHERWISE")
def _end_of_clause(b: Builder, node: nodes.Command) -> NoReturn:
    still_open = int(b.text[scans.line_end(b.text, b.start) - 1] == scans.OF)
    for clause in scans.case_clauses(b.text, b.start, still_open):
        if b.text[clause] == scans.ENDCASE:
            b.jump(clause)
    b.fail(Fault.MISSING_ENDCASE)
