import pytest

from bbcbasic.errors import BasicError
from bbcbasic.values import dynamic


@pytest.mark.parametrize(
    ("function", "operands", "result"),
    [
        (dynamic.add, (2**31 - 1, 1), -(2**31)),
        (dynamic.add, (2**31 - 1, 1.0), 2.0**31),
        (dynamic.add, ("a", "b"), "ab"),
        (dynamic.subtract, (1, 0.5), 0.5),
        (dynamic.multiply, (2, 3), 6),
        (dynamic.negate, (0.0,), 0.0),
        (dynamic.absolute, (-2.5,), 2.5),
        (dynamic.order, (-0.1, 0), -1),
        (dynamic.order, ("b", "ab"), 1),
        (dynamic.to_integer, (-2.9,), -2),
    ],
)
def test_the_result_type_follows_the_operands(function, operands, result):
    assert repr(function(*operands)) == repr(result)


@pytest.mark.parametrize("function", [dynamic.add, dynamic.order])
def test_the_left_side_says_what_is_needed(function):
    with pytest.raises(BasicError, match="number needed"):
        function(1, "a")
    with pytest.raises(BasicError, match="string needed"):
        function("a", 1)
