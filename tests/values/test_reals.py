import exact_reals as exact
import pytest
from exact_reals import batches, outcome
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.errors import BasicError
from bbcbasic.values import maths, reals


@given(batches(exact.addends, 100))
def test_sums_and_differences_follow_the_rule(pairs):
    for a, b in pairs:
        assert outcome(reals.add, a, b) == outcome(reals.subtract, a, 0.0 - b) == exact.exact_sum(a, b)


@given(batches(exact.factors, 50))
def test_products_are_nearest_with_ties_to_odd(pairs):
    for a, b in pairs:
        assert outcome(reals.multiply, a, b) == exact.exact_product(a, b)


@given(batches(exact.dividend_and_divisor, 50))
def test_quotients_are_nearest(pairs):
    for a, b in pairs:
        assert outcome(reals.divide, a, b) == exact.exact_quotient(a, b)


@given(batches(exact.radicand, 20))
def test_roots_are_nearest(operands):
    for (a,) in operands:
        assert outcome(maths.sqr, a) == exact.exact_root(a)


@given(st.binary(min_size=5, max_size=5).filter(lambda data: data != b"\0\0\0\x80\0"))
def test_five_bytes_survive_the_round_trip(data):
    assert reals.pack(reals.unpack(data)) == data


@pytest.mark.parametrize(
    ("value", "data"),
    [(0.0, "0000000000"), (1.0, "0000000081"), (-255.0, "000000ff88"), (maths.PI, "a2da0f4982")],
)
def test_known_bytes(value, data):
    assert reals.pack(value).hex() == data


def test_only_int_refuses_the_lowest_integer():
    assert reals.to_integer(-(2.0**31)) == -(2**31)
    assert reals.to_integer(-2.9) == -2
    assert reals.floor(-2147483647.5) == -(2**31)
    for convert, value in (
        (reals.floor, -(2.0**31)),
        (reals.to_integer, 2.0**31),
        (reals.to_integer, -2147483649.0),
    ):
        with pytest.raises(BasicError, match="Number too big"):
            convert(value)
