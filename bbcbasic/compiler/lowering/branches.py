"""IF, CASE, GOTO and ON. None keeps any state: each is a jump to a place that a scan finds."""

import operator
from typing import NoReturn

from bbcbasic.compiler.lowering.builder import Builder, statement
from bbcbasic.compiler.lowering.calls import gosub
from bbcbasic.compiler.lowering.lines import line_text
from bbcbasic.compiler.lowering.operators import compare
from bbcbasic.compiler.operations import INTEGER, TRUTH, Constant, Value
from bbcbasic.errors import Fault
from bbcbasic.program.tokens import scans
from bbcbasic.syntax import nodes
from bbcbasic.syntax.reader import read_statement


@statement("REM", "DATA", "ELSE", "ENDIF", "ENDCASE", nodes.Definition)
def _nothing(b: Builder, node: nodes.Statement) -> None:
    pass


def _go(b: Builder, place: Value) -> NoReturn:
    b.poll(may_loop=not (isinstance(place, Constant) and place.value > b.start))
    b.jump(place)


@statement("GOTO")
def _goto(b: Builder, node: nodes.Command) -> NoReturn:
    place = line_text(b, b.value(node.arguments[0], INTEGER))
    b.expect_end()
    _go(b, place)


@statement("")
def _line_number(b: Builder, node: nodes.Command) -> NoReturn:
    _go(b, line_text(b, b.value(node.arguments[0], INTEGER)))


# IF


@statement(nodes.If)
def _if(b: Builder, node: nodes.If) -> NoReturn:
    with b.when(b.condition(node.condition)):
        b.jump(b.next)
    if node.otherwise is None:
        _skip_block(b, stop_at_else=True)
    b.jump(node.otherwise)


@statement("block ELSE")
def _block_else(b: Builder, node: nodes.Command) -> NoReturn:
    _skip_block(b, stop_at_else=False)


def _skip_block(b: Builder, *, stop_at_else: bool) -> NoReturn:
    past = scans.block_if_part(b.text, b.start, stop_at_else=stop_at_else) or b.fail(Fault.MISSING_ENDIF)
    b.jump(past - (b.text[past - 1] == scans.ENDIF))  # ENDIF is run, since it must end its statement.


# CASE


@statement("CASE", "CASE OF")
def _case(b: Builder, node: nodes.Command) -> NoReturn:
    selector = b.keep(b.value(node.arguments[0]))
    b.expect_end()
    for clause in scans.case_clauses(b.text, b.next):
        if b.text[clause] != scans.WHEN:
            b.jump(clause + (b.text[clause] == scans.OTHERWISE))
        b.place = clause
        _try_when(b, selector, clause)
    b.fail(Fault.MISSING_ENDCASE)


def _try_when(b: Builder, selector: Value, place: int) -> None:
    when, end, _, _, _, b.fault = b.parse(read_statement, place)
    assert isinstance(when, nodes.Command)
    candidates = when.arguments
    for candidate in candidates:
        with b.when(compare(b, "=", selector, b.value(candidate))):
            if candidate is not candidates[-1]:
                b.jump(end if b.text[end] in scans.SEPARATORS else scans.colon_or_line_end(b.text, place))
            b.expect_end()
            b.jump(end)


@statement("WHEN", "OTHERWISE")
def _end_of_clause(b: Builder, node: nodes.Command) -> NoReturn:
    still_open = int(b.text[scans.line_end(b.text, b.start) - 1] == scans.OF)
    for clause in scans.case_clauses(b.text, b.start, still_open):
        if b.text[clause] == scans.ENDCASE:
            b.jump(clause)
    b.fail(Fault.MISSING_ENDCASE)


# ON


@statement("ON")
def _cursor_on(b: Builder, node: nodes.Command) -> None:
    b.do(b.state.graphics.cursor, True)


@statement(nodes.On)
def _on(b: Builder, node: nodes.On) -> NoReturn:
    selector = b.keep(b.value(node.selector, INTEGER))
    b.expect_end()
    for index, entry in enumerate(node.entries, 1):
        with b.when(b.apply(operator.eq, TRUTH, selector, index)):
            _take_entry(b, node.keyword, entry)
    b.jump(node.otherwise or b.fail(Fault.ON_RANGE))


def _take_entry(b: Builder, keyword: str, entry: nodes.OnEntry) -> NoReturn:
    if keyword == "ON PROC":
        b.lower(entry.target)
    else:
        place = line_text(b, b.value(entry.target, INTEGER))
        if keyword == "ON GOTO":
            _go(b, place)
        gosub(b, place)
    b.jump(entry.resume)
