import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.errors import BasicError
from bbcbasic.values import strings


@pytest.mark.parametrize(
    ("function", "operands", "result"),
    [
        (strings.left, ("abc", -1), "abc"),
        (strings.right, ("abc", 0), ""),
        (strings.right, ("abc", 256), "abc"),
        (strings.mid, ("abcde", 0, 2), "ab"),
        (strings.mid, ("abcde", -1), ""),
        (strings.mid, ("abcde", 2, -5), "bcde"),
        (strings.instr, ("banana", "an", 256), 2),
        (strings.instr, ("abc", "", 4), 4),
        (strings.instr, ("abc", "", 5), 0),
        (strings.repeat, (-2, "x"), ""),
        (strings.repeat, (2**31 - 1, ""), ""),
        (strings.assign_mid, ("abcdef", "XYZ", 2, 0), "aXcdef"),
        (strings.assign_mid, ("abcdef", "XYZ", 300), "XYZdef"),
        (strings.assign_left, ("ab", "XYZ"), "XY"),
        (strings.assign_right, ("abcdef", "WXYZ", 2), "abcdWX"),
        (strings.assign_right, ("abc", "WXYZ"), "abc"),
    ],
)
def test_edges(function, operands, result):
    assert function(*operands) == result


@given(st.text("ab", max_size=6), st.text("XY", max_size=8), st.integers(-2, 9), st.integers(-2, 9))
def test_assigning_to_a_part_keeps_the_length(text, new, start, count):
    assert len(strings.assign_mid(text, new, start, count)) == len(text)
    assert len(strings.assign_right(text, new, count)) == len(text)


def test_255_characters_fit_and_256_do_not():
    longest = strings.join(strings.repeat(127, "ab"), "c")
    for too_long in lambda: strings.join(longest, "d"), lambda: strings.repeat(128, "ab"):
        with pytest.raises(BasicError, match="String too long"):
            too_long()
