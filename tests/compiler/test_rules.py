"""Each operator, on each shape of operand that a rule or a fast path looks for, at the edges of its range."""

from itertools import product

import pytest

from bbcbasic.compiler.lowering.statements import lower_expression
from bbcbasic.compiler.python.functions import make_function
from bbcbasic.engine.dispatcher import Dispatcher
from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.syntax.parser import parse_expression

OPERATORS = ["+", "-", "*", "/", "^", "DIV", "MOD", "AND", "OR", "EOR", "<<", ">>", ">>>", "=", "<"]
LEFT = ["a%", "-a%", "ABS a%", "(a% AND 255)", "(a% MOD 5)", "(a%+b%)", "(a%*b%)", "(a%<b%)", "x", "(x+1)"]
RIGHT = ["b%", "(b% AND 31)", "(b%*3)", "y", "2", "31", "-1", "46337", "&7FFFFFFF", "0.1"]
INTEGERS = [0, 1, -1, 7, -9, 32, 46336, -46337, 2**30, 2**31 - 1, -(2**31)]
REALS = [0.0, 1.0, -1.0, 2.5, -0.75, 2.0**-40, 3.0, 2.0**31, 2.0**32 - 1, 2.0**126, -(2.0**31)]


def outcome(function):
    try:
        return function(0)
    except BasicError as error:
        return error.message


@pytest.mark.parametrize("operator", OPERATORS)
def test_value_type_and_bounds_hold(operator):
    engine = Dispatcher(
        Machine(ARCHIMEDES, memory=2**16), seed=1, crunched=False, lowercase=False, hot_after=None
    )
    variables = engine.state.variables
    for name in "a%", "b%", "x", "y":
        variables[name] = 0
    a, b, x, y = map(variables.named, ("a%", "b%", "x", "y"))
    for left, right in product(LEFT, RIGHT):
        text = f"{left} {operator} {right}"
        parsed = parse_expression(tokenise(text.encode(), start=False, numbers=False) + b"\r", 0)
        plain = make_function(lower_expression(engine, parsed, optimise=False), hot=False)
        block = lower_expression(engine, parsed, optimise=True)
        hot, bounds = make_function(block, hot=True), block.exit.value.bounds
        for first, second in product(range(len(INTEGERS)), repeat=2):
            a.set(INTEGERS[first]), b.set(INTEGERS[second]), x.set(REALS[first]), y.set(REALS[second])
            result = outcome(plain)
            # repr tells an integer from a real, and zero from negative zero.
            assert repr(outcome(hot)) == repr(result), (text, first, second)
            assert not bounds or isinstance(result, str) or bounds[0] <= result <= bounds[1], text
