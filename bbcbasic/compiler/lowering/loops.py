"""FOR, REPEAT and WHILE. Closing a loop that the compiler can see is a jump; any other asks the stack."""

import operator
from typing import TypeVar

from bbcbasic.compiler import primitives
from bbcbasic.compiler.frames import OpenFor, OpenLoop
from bbcbasic.compiler.lowering.builder import Builder, statement
from bbcbasic.compiler.lowering.targets import MemoryTarget, Target, VariableTarget, target
from bbcbasic.compiler.operations import (
    ANY,
    DEPTH,
    INT32,
    INTEGER,
    OBJECT,
    REAL,
    STRING,
    TRUTH,
    Constant,
    Temporary,
    Value,
    constant,
    load,
)
from bbcbasic.errors import Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.runtime.control import ForFrame, RepeatFrame, WhileFrame
from bbcbasic.runtime.variables import Variable
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import parse_expression
from bbcbasic.values import reals

Loop = TypeVar("Loop", bound=OpenLoop)


def _uncover(b: Builder, kind: type[Loop]) -> Loop | None:
    """Discard open frames down to the first loop of a kind. With none, the control stack must be asked."""
    for height in range(len(b.frames), 0, -1):
        frame = b.frames[height - 1]
        if isinstance(frame, kind):
            b.frames = b.frames[:height]
            return frame
    b.use_control_stack()
    return None


def _close(b: Builder, loop: OpenLoop, again: Value) -> None:
    with b.when(again):
        b.jump(loop.body)
    b.frames = b.frames[:-1]


def _close_on_stack(b: Builder, body: Value) -> None:
    with b.when(body):
        b.jump(body)


# FOR


@statement(nodes.For)
def _for(b: Builder, node: nodes.For) -> None:
    counter = target(b, node.variable, invalid=Fault.BAD_FOR_VARIABLE)
    if counter.type is STRING:
        b.fail(Fault.BAD_FOR_VARIABLE)
    reference = _as_counter(counter).reference(b)
    counter.store(b, b.value(node.start))
    limit = _hold(b, "limit", b.value(node.limit, counter.type))
    step: Value = constant(1 if counter.type is INTEGER else 1.0)
    if node.step is not None:
        step = _hold(b, "step", b.value(node.step, counter.type))
    if not (isinstance(step, Constant) and step.value):
        b.do(primitives.check_step, step)
    b.expect_end()
    if isinstance(counter, VariableTarget):
        b.frames += (OpenFor(b.next, counter.variable, limit, step),)
    else:
        b.use_control_stack()
        b.do(b.state.stack.push, b.apply(ForFrame, OBJECT, b.next, reference, limit, step))


def _as_counter(where: Target) -> Target:
    """NEXT counts in a whole word, even if FOR set only a byte."""
    if isinstance(where, MemoryTarget) and where.type is INTEGER:
        return where._replace(read=Memory.read_word, write=Memory.write_word)
    return where


def _hold(b: Builder, role: str, value: Value) -> Constant | Temporary:
    """Keep a value for as long as the loop is open."""
    if isinstance(value, Constant):
        return value
    held = Temporary(f"{role}{len(b.frames)}", value.type)
    b.assign(held, value)
    return held


@statement("NEXT")
def _next(b: Builder, node: nodes.Command) -> None:
    for name in node.arguments:
        b.poll()
        counter = None if isinstance(name, nodes.Empty) else target(b, name, unknown=Fault.SYNTAX)
        if counter is None:
            loop = _uncover(b, OpenFor)
        elif counter.type is STRING:
            b.fail(Fault.SYNTAX)
        else:
            loop = _match_for(b, counter.variable if isinstance(counter, VariableTarget) else None)
        if loop:
            _count(b, loop)
        else:
            b.disturbed = True  # The counter may be in memory.
            reference = None if counter is None else _as_counter(counter).reference(b)
            _close_on_stack(b, b.apply(b.state.stack.next, INTEGER, reference))


def _match_for(b: Builder, variable: Variable | None) -> OpenFor | None:
    frames = b.frames
    while frames and isinstance(loop := frames[-1], OpenFor):
        if loop.variable is variable:
            b.frames = frames
            return loop
        frames = frames[:-1]
    b.use_control_stack()
    return None


def _count(b: Builder, loop: OpenFor) -> None:
    counter = load(loop.variable)
    if counter.type is REAL:
        b.assign(counter, b.apply(reals.add, REAL, counter, loop.step))
        _close(b, loop, _within_limit(b, counter, loop))
        return
    stepped = b.keep(b.apply(operator.add, INTEGER, counter, loop.step))
    with b.when(_within_limit(b, stepped, loop)):
        b.assign(counter, stepped)
        b.jump(loop.body)
    b.frames = b.frames[:-1]
    # An integer that overflows ends the loop without being stored.
    low, high = b.apply(operator.ge, TRUTH, stepped, INT32[0]), b.apply(operator.le, TRUTH, stepped, INT32[1])
    b.assign(
        counter,
        b.apply(primitives.choose, INTEGER, b.apply(primitives.both, TRUTH, low, high), stepped, counter),
    )


def _within_limit(b: Builder, counter: Value, loop: OpenFor) -> Value:
    rising = b.apply(operator.le, TRUTH, counter, loop.limit)
    falling = b.apply(operator.ge, TRUTH, counter, loop.limit)
    if isinstance(loop.step, Constant):
        return rising if loop.step.value > 0 else falling
    zero = b.convert(constant(0), counter.type)
    return b.apply(primitives.choose, TRUTH, b.apply(operator.gt, TRUTH, loop.step, zero), rising, falling)


# REPEAT and WHILE


@statement("REPEAT")
def _repeat(b: Builder, node: nodes.Command) -> None:
    b.frames += (RepeatFrame(b.next),)
    b.jump(b.next)


@statement("UNTIL")
def _until(b: Builder, node: nodes.Command) -> None:
    done = b.condition(node.arguments[0])
    b.expect_end()
    b.poll()
    if loop := _uncover(b, RepeatFrame):
        _close(b, loop, b.apply(operator.not_, TRUTH, done))
    else:
        _close_on_stack(b, b.apply(b.state.stack.until, INTEGER, done))


@statement("WHILE")
def _while(b: Builder, node: nodes.Command) -> None:
    with b.when(b.condition(node.arguments[0])):
        b.frames += (WhileFrame(b.next, b.start + len(TOKEN["WHILE"])),)
        b.jump(b.next)
    past = scans.skip_spaces(b.text, scans.past_endwhile(b.text, b.next))
    if b.text[past] not in scans.SEPARATORS:
        with b.at(past):
            b.fail(Fault.SYNTAX)
    b.jump(past)


@statement("ENDWHILE")
def _endwhile(b: Builder, node: nodes.Command) -> None:
    b.poll()
    b.expect_end()
    b.pinned = True
    if loop := _uncover(b, WhileFrame):
        _close(b, loop, b.condition(b.parse(parse_expression, loop.condition).node))
        return
    b.disturbed = True
    evaluated = b.apply(b.engine.evaluate_at, OBJECT, b.apply(b.state.stack.while_condition, INTEGER), DEPTH)
    again = b.convert(b.apply(operator.getitem, ANY, evaluated, 0), INTEGER)
    _close_on_stack(b, b.apply(b.state.stack.endwhile, INTEGER, again))
