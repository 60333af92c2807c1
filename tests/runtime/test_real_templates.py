"""Each inline template must give exactly what its function gives."""

from textwrap import indent

import exact_reals as exact
import pytest
from exact_reals import batches, outcome
from hypothesis import given, settings

from bbcbasic.compiler.python.real_templates import REAL_TEMPLATES, TEMPLATE_GLOBALS
from bbcbasic.values import maths, reals

OPERANDS = {
    reals.add: exact.addends,
    reals.subtract: exact.addends,
    reals.multiply: exact.factors,
    reals.divide: exact.dividend_and_divisor,
}
each_operation = pytest.mark.parametrize("function", OPERANDS, ids=lambda function: function.__name__)


def inlined(function, a="a", b="b", constants=(None, None), slow="function(a, b)", **names):
    statements = REAL_TEMPLATES[function](a, b, constants).replace("{slow}", slow)
    names = {**TEMPLATE_GLOBALS, "function": function, **names}
    exec(f"def run(a, b=None):\n{indent(statements, '    ')}\n    return r", names)
    return names["run"]


@each_operation
def test_two_variables(function):
    run = inlined(function)

    @given(batches(OPERANDS[function], 200))
    def check(pairs):
        for a, b in pairs:
            assert outcome(run, a, b) == outcome(function, a, b)

    check()


@each_operation
def test_one_variable_twice(function):
    run = inlined(function, "a", "a")

    @given(batches(OPERANDS[function], 20))
    def check(pairs):
        for a, _ in pairs:
            assert outcome(run, a, a) == outcome(function, a, a)

    check()


@each_operation
def test_constants_on_either_side(function):
    @settings(max_examples=25)
    @given(batches(OPERANDS[function], 12))
    def check(pairs):
        for a, b in pairs:
            left = inlined(function, repr(a), "b", (a, None))
            right = inlined(function, "a", repr(b), (None, b))
            for x in a, b, 0.0 - a, 0.0 - b, 0.0, *(other for pair in pairs for other in pair):
                assert outcome(left, a, x) == outcome(function, a, x)
                assert outcome(right, x, b) == outcome(function, x, b)

    check()


@each_operation
@pytest.mark.parametrize("constant", [0.0, 1.0, -1.0, 2.0, -0.5, 3.0, 74.0, 65537.0, 2.0**31 - 1, maths.PI])
def test_everyday_constants(function, constant):
    left = inlined(function, repr(constant), "b", (constant, None))
    right = inlined(function, "a", repr(constant), (None, constant))

    def operand(random):
        top = random.choice([random.randint(-36, 56), random.randint(-128, 127), -128, 127])
        return exact.real(exact.mantissa(random), top, random.getrandbits(1))

    @settings(max_examples=5)
    @given(batches(operand, 300))
    def check(operands):
        for x in operands:
            assert outcome(left, constant, x) == outcome(function, constant, x)
            assert outcome(right, x, constant) == outcome(function, x, constant)

    check()


def test_square_root():
    run = inlined(maths.sqr, slow="function(a)")

    @given(batches(exact.radicand, 50))
    def check(operands):
        for (a,) in operands:
            assert outcome(run, a) == outcome(maths.sqr, a)

    check()


@each_operation
def test_ordinary_operands_stay_inline(function):
    run = inlined(function, slow="None")
    for a in maths.PI, -maths.PI, 7.0, -7.0:
        for b in maths.sqr(2.0), -maths.sqr(200.0), 0.0 if function is not reals.divide else 5.0:
            if function is not reals.multiply or abs(a) != 7.0:
                assert run(a, b) == function(a, b)
