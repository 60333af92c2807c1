"""Reuses a costly result while its inputs are still the very objects that they were.

That test is cheap and always right, so nothing has to be proved. It is put where it is likely to pass: round
an operation that is written more than once, or that is in a loop which does not assign to its inputs.
"""

import operator
from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce

from bbcbasic.compiler import primitives
from bbcbasic.compiler.operations import (
    OBJECT,
    TRUTH,
    Apply,
    Load,
    Step,
    Temporary,
    Value,
    apply,
    constant,
)
from bbcbasic.compiler.structure import Code, If, Loop
from bbcbasic.values import maths, reals

_COSTLY = {
    *(reals.add, reals.subtract, reals.multiply, reals.divide, reals.to_integer, reals.floor),
    *(maths.sin, maths.cos, maths.tan, maths.atn, maths.asn, maths.acs),
    *(maths.sqr, maths.exp, maths.ln, maths.log, maths.power, maths.deg, maths.rad),
}


def reuse_results(code: Code) -> Code:
    rewriter = _Rewriter(Counter(step.value for step in _steps(code) if _is_costly(step)))
    rewritten = rewriter.rewrite(code, None)
    return [*(Step(seen, constant(None)) for seen in rewriter.inputs_seen), *rewritten]


def _steps(code: Code) -> Iterator[Step]:
    for item in code:
        match item:
            case Step():
                yield item
            case If(_, yes, no):
                yield from _steps(yes + no)
            case Loop(body):
                yield from _steps(body)


def _parts(value: Value) -> Iterator[Value]:
    yield value
    if isinstance(value, Apply):
        for operand in value.operands:
            yield from _parts(operand)


def _is_costly(step: Step) -> bool:
    """An element can change while its array and offset stay the same, so what reads one is left alone."""
    return (
        isinstance(step.value, Apply)
        and step.value.function in _COSTLY
        and not any(
            isinstance(part, Apply) and part.function is primitives.element for part in _parts(step.value)
        )
    )


class _Rewriter:
    def __init__(self, counts: Counter[Value]) -> None:
        self._counts = counts
        self._numbers: dict[object, int] = {}
        self._steady: set[Value] = set()
        """The temporaries that were last given a result which the loop does not change."""
        self.inputs_seen: dict[Temporary, None] = {}

    def rewrite(self, code: Code, assigned: set[Value | None] | None) -> Code:
        """`assigned` is what the innermost loop assigns to, if there is a loop."""
        rewritten: Code = []
        for item in code:
            match item:
                case Step():
                    rewritten += self._step(item, assigned)
                case If(condition, yes, no):
                    rewritten.append(If(condition, self.rewrite(yes, assigned), self.rewrite(no, assigned)))
                case Loop(body):
                    rewritten.append(Loop(self.rewrite(body, {step.target for step in _steps(body)})))
                case _:
                    rewritten.append(item)
        return rewritten

    def _step(self, step: Step, assigned: set[Value | None] | None) -> Code:
        inputs = list(
            dict.fromkeys(part for part in _parts(step.value) if isinstance(part, Load | Temporary))
        )
        steady = assigned is not None and all(each in self._steady or each not in assigned for each in inputs)
        if step.target is None:
            return [step]
        self._steady.discard(step.target)
        if not (inputs and _is_costly(step)):
            return [step]
        if self._counts[step.value] > 1 and all(isinstance(each, Load) for each in inputs):
            reused = self._reusing(step, inputs, step.value)
        elif steady:
            reused = self._reusing(step, inputs, object())
        else:
            return [step]
        if steady:
            self._steady.add(step.target)
        return reused

    def _reusing(self, step: Step, inputs: list[Load | Temporary], key: object) -> Code:
        """Steps with the same key share one result."""
        number = self._numbers.setdefault(key, len(self._numbers))
        result = Temporary(f"result{number}", step.value.type, step.value.bounds)
        seen = [Temporary(f"input{number}_{index}", OBJECT) for index in range(len(inputs))]
        self.inputs_seen.update(dict.fromkeys(seen))
        changes: list[Value] = [
            apply(operator.is_not, TRUTH, *pair) for pair in zip(inputs, seen, strict=True)
        ]
        changed = reduce(partial(apply, primitives.either, TRUTH), changes)
        return [
            If(changed, [step._replace(target=result), *map(Step, seen, inputs)], []),
            Step(step.target, result),
        ]
