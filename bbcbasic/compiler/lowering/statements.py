"""Lowers whatever lies at a place: a statement, or the start of a line."""

from contextlib import suppress

from bbcbasic.compiler.frames import Frames

# Imported for what they enter in the tables.
from bbcbasic.compiler.lowering import (  # noqa: F401
    assignment,
    branches,
    calls,
    functions,
    loops,
    running,
    screen,
    system,
    text,
)
from bbcbasic.compiler.lowering.builder import STATEMENTS, Builder, Engine, Finished
from bbcbasic.compiler.lowering.lines import enter_line
from bbcbasic.compiler.lowering.machine_code import ASSEMBLING
from bbcbasic.compiler.operations import Block, Return
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import LONGEST_TEXT
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import Parsed
from bbcbasic.syntax.reader import read_statement

# Microseconds on an ARM2, fitted to an empty FOR loop and to a line of real arithmetic.
_STATEMENT_TIME = 14
_TOKEN_TIME = 6.5
_FUNCTION_TIME = 200
_SLOW_FUNCTIONS = {"ACS", "ASN", "ATN", "COS", "EXP", "LN", "LOG", "SIN", "SQR", "TAN", "^"}


def lower_place(engine: Engine, place: int, frames: Frames, *, optimise: bool) -> Block:
    assembling, place = divmod(place, ASSEMBLING)
    b = Builder(engine, place, frames, optimise=optimise)
    with suppress(Finished):
        if b.text.find(b"\r", place, place + LONGEST_TEXT + 1) < 0:
            b.fail(b.state.bad_program)
        if assembling:
            from bbcbasic.compiler.lowering.assembler import lower_assembly

            lower_assembly(b)
        while b.text[place] in b" :":
            place += 1
        b.start = b.place = place
        if b.text[place] == scans.CR:
            b.jump(enter_line(b, place))
        else:
            _statement(b)
    return b.entry


def lower_expression(engine: Engine, parsed: Parsed[nodes.Expression], *, optimise: bool) -> Block:
    """Its errors are reported at the statement that asked for its value."""
    b = Builder(engine, None, optimise=optimise)
    with suppress(Finished):
        b.finish(Return(b.value(b.noting_calls(parsed).node)))
    return b.entry


def _statement(b: Builder) -> None:
    node, b.next, tokens, _, following, b.fault = b.parse(read_statement, b.start)
    if b.state.clock.paced:
        slow = sum(token.value in _SLOW_FUNCTIONS for token in tokens)
        b.do(b.state.clock.spend, _STATEMENT_TIME + _TOKEN_TIME * len(tokens) + _FUNCTION_TIME * slow)
    STATEMENTS[node.keyword if isinstance(node, nodes.Command) else type(node)](b, node)
    b.expect_end()
    b.jump(following)
