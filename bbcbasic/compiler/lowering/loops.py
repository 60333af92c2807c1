"""FOR, REPEAT and WHILE. A closer asks the control stack where its loop is."""

from typing import NoReturn

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.types import INTEGER, REAL, STRING
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.targets import IN_MEMORY, Target, target
from bbcbasic.errors import Fault
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.runtime.flow import control
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import parse_expression

rules = Rules()


def _go_round(b: Builder, body: Value) -> None:
    with b.when(b.apply(op.IS_LABEL, body)):
        b.jump(body)


@rules.statement(nodes.For)
def _for(b: Builder, node: nodes.For) -> None:
    counter = target(b, node.variable, invalid=Fault.BAD_FOR_VARIABLE)
    if counter.type is STRING:
        b.fail(Fault.BAD_FOR_VARIABLE)
    counter.store(b, b.value(node.start))
    limit = b.value(node.limit, counter.type)
    step = b.convert(Constant(1) if node.step is None else b.lower(node.step), counter.type)
    b.apply(op.CHECK_STEP, b.convert(step, REAL))
    b.expect_end()
    opening = op.OPEN_INTEGER_FOR if counter.type is INTEGER else op.OPEN_REAL_FOR
    b.apply(opening, b.label(b.next), _counted_in(b, counter), limit, step)


def _counted_in(b: Builder, counter: Target) -> Value:
    """NEXT counts in a whole word, even if FOR set only a byte."""
    return (
        Target(IN_MEMORY["!"], counter.location) if counter.access is IN_MEMORY["?"] else counter
    ).reference(b)


@rules.statement("NEXT")
def _next(b: Builder, node: nodes.Command) -> None:
    for depth, name in enumerate(node.arguments):
        b.poll()
        is_real = b.state.stack.counts_in_reals(depth)  # as it is now, which is how it will mostly be
        wanted: Value = Constant(0)
        if not isinstance(name, nodes.Empty):
            counter = target(b, name, unknown=Fault.SYNTAX)
            if counter.type is STRING:
                b.fail(Fault.SYNTAX)
            wanted, is_real = _counted_in(b, counter), counter.type is REAL
        _go_round(b, b.apply(op.NEXT_REAL if is_real else op.NEXT_INTEGER, wanted))


@rules.statement("REPEAT")
def _repeat(b: Builder, node: nodes.Command) -> None:
    b.apply(op.OPEN_REPEAT, b.label(b.next))


@rules.statement("UNTIL")
def _until(b: Builder, node: nodes.Command) -> None:
    done = b.condition(node.arguments[0])
    b.expect_end()
    b.poll()
    _go_round(b, b.apply(op.UNTIL, done))


@rules.statement("WHILE")
def _while(b: Builder, node: nodes.Command) -> NoReturn:
    with b.when(b.condition(node.arguments[0])):
        b.apply(op.OPEN_WHILE, b.label(b.next), Constant(b.start + len(TOKEN["WHILE"])))
        b.jump(b.next)
    past = scans.skip_spaces(b.text, scans.past_endwhile(b.text, b.next))
    if b.text[past] not in scans.SEPARATORS:
        b.fail(Fault.SYNTAX, past)
    b.jump(past)


@rules.statement("ENDWHILE")
def _endwhile(b: Builder, node: nodes.Command) -> NoReturn:
    """It evaluates its WHILE's condition. That of the loop which it first closes is compiled in line."""
    b.poll()
    b.expect_end()
    b.pinned = True
    condition = b.apply(op.WHILE_CONDITION)
    if likely := b.state.stack.likely_while_condition():
        with b.when(b.apply(op.EQUAL_INTEGERS, condition, Constant(likely))):
            _close_while(b, b.lower(parse_expression(b.text, likely).node))
    _close_while(b, b.call(control.EXPRESSION, b.runtime(b.state.evaluator.of_expression_at, condition)))


def _close_while(b: Builder, again: Value) -> NoReturn:
    _go_round(b, b.apply(op.ENDWHILE, b.truth(again)))
    b.jump(b.next)
