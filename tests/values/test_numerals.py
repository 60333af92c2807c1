from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import exact_reals as exact
import pytest
from exact_reals import batches
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.errors import BasicError
from bbcbasic.values import numerals


def printable(random):
    """Short mantissas of moderate size are often ties."""
    bits = random.choice([32, random.randint(1, 14)])
    top = random.choice([random.randint(-8, 36), random.randint(-128, 127)])
    return exact.real(random.getrandbits(bits), top, random.getrandbits(1)), random.randint(1, 10)


@given(batches(printable, 50))
def test_printing_rounds_the_exact_value_with_ties_towards_zero(samples):
    for value, figures in samples:
        wanted = Context(figures, ROUND_HALF_DOWN if figures > 1 else ROUND_HALF_UP).create_decimal(value)
        general = numerals.format_number(value, figures << 8)
        assert Decimal(general) == wanted
        assert Decimal(numerals.format_number(value, 0x10000 | figures << 8)) == wanted
        assert ("E" in general) == (value != 0 and not Decimal("0.01") <= abs(wanted) < 10**figures)


@pytest.mark.parametrize(
    ("number", "at_percent", "text"),
    [
        ("999999999", 0x90A, "999999999"),
        ("2147483647", 0x90A, "2.14748365E9"),
        ("-0.009", 0x90A, "-9E-3"),
        ("0.009999999999", 0x90A, "0.01"),
        ("99.5", 0x200, "99"),
        ("95", 0x100, "1E2"),
        ("1234.5", 0x10100, "1.E3  "),
        ("0", 0x10200, "0.0E0  "),
        ("2.5", 0x20000, "3."),
        ("12.5", 0x20000, "12."),
        ("-0.004", 0x20200, "-0.00"),
        ("0", 0x20A00, "0.0000000000"),
        ("1.5", 0x20A00, "1.5"),
        ("1.5E20", 0x80090A, "1,5E20"),
    ],
)
def test_formats(number, at_percent, text):
    assert numerals.format_number(numerals.val(number), at_percent) == text


def test_str_has_ten_figures_unless_told_to_obey():
    assert numerals.str_(numerals.val("0.9"), 0x2020A) == "0.8999999999"
    assert numerals.str_(numerals.val("0.9"), 0x102020A) == "0.90"


@given(st.integers(1, 10**11), st.integers(-45, 25))
def test_reading_is_within_a_hair_of_true_rounding(digits, power):
    value = digits * Fraction(10) ** power
    either_side = {exact.rounded(value * (1 + Fraction(hair, 2**52))) for hair in (-1, 1)}
    assert exact.outcome(numerals.val, f"{digits}.E{power}") in either_side


@pytest.mark.parametrize(
    ("text", "value", "end"),
    [
        ("2147483647", 2147483647, 10),
        ("2147483648", 2147483648.0, 10),
        ("4294967299", 4294967298.0, 10),
        ("1E0", 1, 3),
        ("1E+", 1, 3),
        ("1E011", 10.0, 4),
        ("1e2", 1, 1),
        ("1.5.3", 1.5, 3),
        (".", 0.0, 1),
        ("1E-99", 0.0, 5),
        ("." + "0" * 250 + "1E-99", 0.0, 256),
    ],
)
def test_where_a_number_ends_and_what_type_it_has(text, value, end):
    assert repr(numerals.read_number("x" + text, 1)) == repr((value, end + 1))


@pytest.mark.parametrize("text", ["1E39", "1.8E38", "9" * 250 + "E99"])
def test_too_big(text):
    with pytest.raises(BasicError, match="Number too big"):
        numerals.val(text)


@pytest.mark.parametrize(("text", "value"), [("  -12x", -12), ("- 3", 0), ("-0.", 0.0), ("", 0), ("\xb2", 0)])
def test_val(text, value):
    assert repr(numerals.val(text)) == repr(value)


@pytest.mark.parametrize(
    ("text", "after"),
    [("+f6.1", 0x1020106), ("", 0x90A), (",2", 0x80020A), ("E 5", 0x1090A), ("300.300", 0x2C2C)],
)
def test_format_strings(text, after):
    assert numerals.parse_format(text, 0x100090A) == after
