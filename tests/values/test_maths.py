import math

import pytest
from exact_reals import batches
from hypothesis import given, settings

from bbcbasic.errors import BasicError
from bbcbasic.values import maths, reals


@pytest.mark.parametrize(
    ("function", "true_function", "low", "high"),
    [
        (maths.sin, math.sin, -7, 7),
        (maths.cos, math.cos, -7, 7),
        (maths.tan, math.tan, -1.5, 1.5),
        (maths.atn, math.atan, -9, 9),
        (maths.asn, math.asin, -1, 1),
        (maths.acs, math.acos, -1, 1),
        (maths.exp, math.exp, -80, 80),
        (maths.ln, math.log, 0.001, 50),
        (maths.log, math.log10, 0.001, 50),
    ],
)
def test_functions_are_within_a_few_places_of_the_truth(function, true_function, low, high):
    @settings(max_examples=10)
    @given(batches(lambda random: reals.nearest(random.uniform(low, high)), 100))
    def check(arguments):
        for x in arguments:
            assert function(x) == pytest.approx(true_function(x), rel=2**-28, abs=0)

    check()


@pytest.mark.parametrize(
    ("result", "exponent", "word"),
    [
        (lambda: maths.cos(0.0), 0x80, 0x7FFFFFFF),
        (lambda: maths.sin(4.625), 0x80, 0xFF05EA5C),
        (lambda: maths.tan(1.625), 0x85, 0x9372682E),
        (lambda: maths.atn(-1.5), 0x80, 0xFB985E93),
        (lambda: maths.exp(-30.0), 0x55, 0x52B70615),
        (lambda: maths.power(3.0, 40), 0xC0, 0x28B8B452),
        (lambda: maths.power(2.0, 64), 0xC0, 0x7FFFFFCC),
        (lambda: maths.power(3.0, -1.25), 0x7F, 0x01ADBA48),
    ],
)
def test_bytes_recorded_on_the_real_machine(result, exponent, word):
    assert result() == reals.from_parts(exponent, word)


@pytest.mark.parametrize(
    ("function", "operands", "number"),
    [
        (maths.sqr, [-1.0], 21),
        (maths.ln, [0.0], 22),
        (maths.sin, [-(2.0**23)], 23),
        (maths.cos, [2.0**126], 23),
        (maths.tan, [2.0**23], 23),
        (maths.exp, [89.5], 24),
        (maths.exp, [89.25], 20),
        (maths.acs, [-2.0], 20),
        (maths.power, [0.0, -1], 18),
        (maths.power, [-1.0, -64.0], 22),
    ],
)
def test_errors(function, operands, number):
    with pytest.raises(BasicError) as caught:
        function(*operands)
    assert caught.value.number == number
