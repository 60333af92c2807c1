"""Functions of a whole array: DIM, SUM, SUMLEN and MOD."""

from functools import reduce

from bbcbasic.errors import Fault
from bbcbasic.runtime.arrays import Array
from bbcbasic.values import integers, maths, reals, strings
from bbcbasic.values.dynamic import Value


def dimensions(array: Array) -> int:
    """DIM(a())."""
    array.check_dimensioned()
    return len(array.shape)


def bound(array: Array, dimension: int) -> int:
    """DIM(a(),n)."""
    if not 1 <= dimension <= dimensions(array):
        raise Fault.SUBSCRIPT_COUNT()
    return array.shape[dimension - 1] - 1


def total(array: Array) -> Value:
    """SUM, which has the type of the elements. Reals round at each step."""
    array.check_dimensioned()
    if array.suffix == "%":
        return integers.wrap(sum(array.items))
    result: float | str = reduce(strings.join if array.suffix == "$" else reals.add, array.items)
    return result


def total_length(array: Array) -> int:
    """SUMLEN."""
    array.check_dimensioned()
    if array.suffix != "$":
        raise Fault.STRING_ARRAY_NEEDED()
    return sum(map(len, array.items))


def modulus(array: Array) -> float:
    """MOD: the root of the sum of squares, which wraps if they are integers."""
    array.check_dimensioned()
    if array.suffix == "$":
        raise Fault.NUMERIC_ARRAY_NEEDED()
    if array.suffix == "%":
        return maths.sqr(float(integers.wrap(sum(item * item for item in array.items))))
    return maths.sqr(reduce(reals.add, map(reals.multiply, array.items, array.items)))
