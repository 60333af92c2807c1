"""The functions whose arguments or result have no one type, and EVAL."""

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.types import INTEGER, NUMBER, REAL, STRING
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.keywords import counted
from bbcbasic.compiler.lowering.operators import by_type
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.targets import named
from bbcbasic.errors import Fault
from bbcbasic.runtime.flow import control
from bbcbasic.syntax import nodes
from bbcbasic.values import maths

rules = Rules()

_CONSTANTS = {"PI": maths.PI, "TRUE": -1, "FALSE": 0}


@rules.expression(*_CONSTANTS)
def _constant(b: Builder, node: nodes.Function) -> Value:
    return Constant(_CONSTANTS[node.keyword])


@rules.expression("ABS")
def _abs(b: Builder, node: nodes.Function) -> Value:
    return by_type(b, node, op.ABS_INTEGER, op.ABS_REAL, op.ABS)


@rules.expression("INT")
def _int(b: Builder, node: nodes.Function) -> Value:
    number = b.value(node.arguments[0], NUMBER)
    if number.type is INTEGER:
        return number
    return b.apply(op.FLOOR_REAL if number.type is REAL else op.FLOOR, number)


@rules.expression("RND(")
def _rnd(b: Builder, node: nodes.Function) -> Value:
    (argument,) = counted(b, node.arguments, [1], Fault.MISSING_BRACKET)
    limit = b.value(argument, INTEGER)
    number = b.apply(op.RANDOM, limit)
    return (
        b.convert(number, REAL if limit.value in (0, 1) else INTEGER)
        if isinstance(limit, Constant)
        else number
    )


def at_percent(b: Builder) -> Value:
    return named(b, "@%").load(b)


@rules.expression("STR$")
def _str(b: Builder, node: nodes.Function) -> Value:
    return b.apply(op.STR, b.value(node.arguments[0], REAL), at_percent(b))


@rules.expression("EVAL")
def _eval(b: Builder, node: nodes.Function) -> Value:
    text = b.value(node.arguments[0], STRING)
    b.poll()
    return b.call(control.EXPRESSION, b.runtime(b.state.evaluator.of_text, text))
