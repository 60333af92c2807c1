import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.values import integers

LOWEST = -(2**31)
words = st.integers(LOWEST, 2**31 - 1) | st.sampled_from([LOWEST, -1, 1])


@given(words, words.filter(bool))
def test_div_truncates_and_mod_is_what_remains(a, b):
    quotient = math.trunc(Fraction(a, b))
    assert integers.div(a, b) == (LOWEST if quotient == 2**31 else quotient)
    assert integers.mod(a, b) == a - quotient * b


@pytest.mark.parametrize(
    ("function", "operands", "result"),
    [
        (integers.multiply, (46336, -46336), -2147024896),
        (integers.multiply, (46337, 1), 46337.0),
        (integers.multiply, (-100000, 0), 0.0),
        (integers.add, (2**31 - 1, 1), LOWEST),
        (integers.negate, (LOWEST,), LOWEST),
        (integers.absolute, (LOWEST,), LOWEST),
        (integers.shift_left, (3, 31), LOWEST),
        (integers.shift_left, (1, 257), 2),
        (integers.shift_right, (-8, -1), -1),
        (integers.shift_right_logical, (-256, 28), 15),
        (integers.shift_right_logical, (-8, 256), -8),
    ],
)
def test_edges(function, operands, result):
    assert repr(function(*operands)) == repr(result)
