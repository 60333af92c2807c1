"""IF, CASE, GOTO and ON. None keeps any state: each is a jump to a place that a scan finds."""

import operator
from typing import NoReturn

from bbcbasic.compiler.lowering.builder import Builder, statement
from bbcbasic.compiler.lowering.calls import call, gosub
from bbcbasic.compiler.lowering.lines import line_text
from bbcbasic.compiler.lowering.operators import compare
from bbcbasic.compiler.operations import INTEGER, TRUTH, Constant, Value
from bbcbasic.errors import Fault
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import parse_arguments, parse_line_number, parse_statement


@statement("REM", "DATA", "DEF", "ELSE")
def skip_line(b: Builder, node: nodes.Command) -> NoReturn:
    b.jump(scans.line_end(b.text, b.start))


@statement("ENDIF", "ENDCASE")
def _nothing(b: Builder, node: nodes.Command) -> None:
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
    """A line number stands for GOTO only after THEN or a one-line ELSE. Anything may follow it."""
    before = b.start - 1
    while b.text[before] == ord(" "):
        before -= 1
    if b.text[before] not in (scans.THEN, scans.ELSE):
        b.fail(Fault.SYNTAX)
    _go(b, line_text(b, b.value(node.arguments[0], INTEGER)))


# IF


@statement("IF", "IF THEN")
def _if(b: Builder, node: nodes.Command) -> NoReturn:
    with b.when(b.condition(node.arguments[0])):
        b.jump(b.next)
    if b.text[b.next - 1 : b.next + 1] == TOKEN["THEN"] + b"\r":
        _skip_block(b, stop_at_else=True)
    b.jump(scans.else_or_line_end(b.text, b.next))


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
    if node.keyword == "CASE":
        b.fail(Fault.MISSING_OF)
    if b.text[b.next - 1 : b.next + 1] != TOKEN["OF"] + b"\r":
        b.fail(Fault.OF_NOT_LAST)
    for clause in scans.case_clauses(b.text, b.next):
        if b.text[clause] != scans.WHEN:
            b.jump(clause + (b.text[clause] == scans.OTHERWISE))
        b.place = clause
        _try_when(b, selector, clause + 1)
    b.fail(Fault.MISSING_ENDCASE)


def _try_when(b: Builder, selector: Value, place: int) -> None:
    candidates, end, _ = b.parse(parse_arguments, place)
    for candidate in candidates:
        with b.when(compare(b, "=", selector, b.value(candidate))):
            if candidate is not candidates[-1]:
                b.jump(end if b.text[end] in scans.SEPARATORS else scans.colon_or_line_end(b.text, place))
            b.next = end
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


@statement("ON", "ON GOTO", "ON GOSUB")
def _on(b: Builder, node: nodes.Command) -> None:
    if not node.arguments:
        b.do(b.state.graphics.cursor, True)
        return
    selector = b.keep(b.value(node.arguments[0], INTEGER))
    if node.keyword == "ON" and b.text[b.next] != TOKEN["PROC"][0]:
        b.fail(Fault.ON_SYNTAX)
    for index, entry in enumerate(scans.on_entries(b.text, b.next), 1):
        with b.when(b.apply(operator.eq, TRUTH, selector, index)):
            _take_entry(b, node.keyword, entry)
    otherwise = scans.else_or_line_end(b.text, b.next)
    if b.text[otherwise - 1] != scans.ELSE:
        b.fail(Fault.ON_RANGE)
    b.jump(otherwise)


def _take_entry(b: Builder, keyword: str, entry: int) -> NoReturn:
    if keyword == "ON":
        procedure = b.parse(parse_statement, entry).node
        if not isinstance(procedure, nodes.Call):
            b.fail(Fault.ON_SYNTAX)
        call(b, procedure)
    else:
        (number,) = b.parse(parse_line_number, entry).node
        place = line_text(b, b.value(number, INTEGER))
        if keyword == "ON GOTO":
            _go(b, place)
        gosub(b, place)
    b.jump(scans.colon_or_line_end(b.text, entry))
