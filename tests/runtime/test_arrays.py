import exact_reals as exact
import pytest
from exact_reals import batches
from hypothesis import given, settings

from bbcbasic.errors import BasicError, Halt
from bbcbasic.runtime import array_assignment, array_functions, array_vectors
from bbcbasic.runtime.arrays import Array
from bbcbasic.values import reals


def array(suffix, bounds, items=None):
    made = Array(suffix)
    made.dimension(bounds)
    if items is not None:
        made.items[:] = items
    return made


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: array("", [2, 2]).offset(0, 3), "Subscript out of range"),
        (lambda: array("", [2, 2]).offset(0), "Incorrect number of subscripts"),
        (lambda: array("", [2]).offset(0, 0), "Subscript out of range"),
        (lambda: Array("").offset(0), "Undimensioned array"),
        (lambda: array("", [-1]), "Impossible dimension"),
        (lambda: array("", [9999] * 9), "No room for this dimension"),
        (lambda: array("", [1]).dimension([1]), "Arrays cannot be redimensioned"),
        (lambda: array_functions.bound(array("", [1]), 2), "Incorrect number of subscripts"),
        (lambda: array_assignment.assign(array("", [3]), array("", [1, 1])), "array of this size"),
        (lambda: array_assignment.assign(array("", [3]), array("%", [3])), "mismatch between arrays"),
        (lambda: array_assignment.matrix_product(*[array("", [1, 2])] * 3), "array of this size"),
    ],
)
def test_errors(action, message):
    with pytest.raises(BasicError, match=message):
        action()


def test_the_last_subscript_varies_fastest():
    assert array("%", [1, 2, 3]).offset(1, 0, 2) == 14


@pytest.mark.parametrize("count", [3, 300])
def test_an_error_leaves_the_earlier_elements_stored(count):
    divisors, target = array("%", [count - 1], [2] * (count - 2) + [0, 4]), array("%", [count - 1])
    with pytest.raises(BasicError, match="Division by zero"):
        array_assignment.combine(target, 8.9, "/", divisors)
    assert target.items == [4] * (count - 2) + [0, 0]


@pytest.mark.parametrize(
    ("symbol", "function", "operands"),
    [
        ("+", reals.add, exact.addends),
        ("-", reals.subtract, exact.addends),
        ("*", reals.multiply, exact.factors),
        ("/", reals.divide, exact.dividend_and_divisor),
    ],
)
def test_numpy_rounds_as_the_plain_functions_do(symbol, function, operands):
    @settings(max_examples=20)
    @given(batches(operands, 400))
    def check(pairs):
        cases = [(a, b, exact.outcome(function, a, b)) for a, b in pairs]
        lefts, rights, wanted = zip(*[case for case in cases if "0x" in case[2]], strict=True)
        assert tuple(map(float.hex, array_vectors.combine("", lefts, symbol, rights))) == wanted

    check()


@pytest.mark.parametrize("suffix", ["%", ""])
@pytest.mark.parametrize("operation", ["+", "-", "*", "/", "."])
def test_large_arrays_give_what_small_ones_do(monkeypatch, suffix, operation):
    def element(random):
        if suffix == "%":
            return random.choice([-(2**31), -1, random.randint(1, 99), random.randint(-(2**31), 2**31 - 1)])
        return exact.real(exact.mantissa(random) or 1, random.randint(-9, 9), random.getrandbits(1))

    def result(items, many):
        monkeypatch.setattr(array_assignment, "_MANY", many)
        a = array(suffix, [5, 5], items[:36])
        if operation == ".":
            left, right = array(suffix, [5, 3], items[:24]), array(suffix, [3, 5], items[24:48])
            array_assignment.matrix_product(a, left, right)
        else:
            array_assignment.combine(a, a, operation, array(suffix, [5, 5], items[36:]))
            array_assignment.combine(a, a, operation, items[0])
        return repr(a.items)

    @settings(max_examples=20)
    @given(batches(element, 72))
    def check(items):
        assert result(items, many=2) == result(items, many=1000)

    check()


def test_a_product_may_overwrite_its_operand():
    vector = array("%", [1], [1, 2])
    array_assignment.matrix_product(vector, array("%", [1, 1], [0, 1, 1, 0]), vector)
    assert vector.items == [2, 1]


def test_functions_of_a_whole_array():
    assert array_functions.total(array("%", [1], [2**31 - 1] * 2)) == -2
    assert array_functions.total(array("$", [1], ["ab", "c"])) == "abc"
    assert array_functions.total_length(array("$", [1], ["ab", "c"])) == 3
    assert array_functions.modulus(array("%", [2], [1, -2, 2])) == 3.0


@pytest.mark.parametrize("suffix", ["", "%"])
@pytest.mark.parametrize("size", [2, 20])
def test_a_matrix_product_can_be_stopped(suffix, size):
    def time_is_up():
        raise Halt("Time limit")

    target, source = array(suffix, [size, size]), array(suffix, [size, size])
    with pytest.raises(Halt):
        array_assignment.matrix_product(target, source, source, time_is_up)
