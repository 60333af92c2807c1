"""The forms of `a()=`. A scalar may be of any type: it is converted here to suit the target."""

import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from typing import Any

from bbcbasic.errors import BasicError, Fault, Halt
from bbcbasic.runtime import array_vectors
from bbcbasic.runtime.arrays import Array
from bbcbasic.values import dynamic, integers, reals, strings
from bbcbasic.values.dynamic import Value

_MANY = 100
"""From this many elements numpy is quicker. If it meets an error, the plain way finds the place."""


def _wrapped_product(a: int, b: int) -> int:
    return integers.wrap(a * b)


_OPERATIONS: dict[str, dict[str, Callable[[Any, Any], Value]]] = {
    "%": {"+": integers.add, "-": integers.subtract, "*": _wrapped_product, "/": integers.div},
    "": {"+": reals.add, "-": reals.subtract, "*": reals.multiply, "/": reals.divide},
    "$": {"+": strings.join},
}


def _check_type(target: Array, source: Array) -> None:
    target.check_dimensioned()
    source.check_dimensioned()
    if source.suffix != target.suffix:
        raise Fault.ARRAYS_DIFFER()


def _elements(target: Array, operand: Array | Value) -> list[Any]:
    """An array's elements, or a scalar in a list of its own."""
    if not isinstance(operand, Array):
        target.check_dimensioned()
        return [dynamic.CONVERSIONS[target.suffix](operand)]
    _check_type(target, operand)
    if operand.shape != target.shape:
        raise Fault.ARRAY_SIZE()
    return operand.items


def _spread(target: Array, elements: list[Any]) -> list[Any]:
    return elements * len(target.items) if len(elements) == 1 else elements


def _store_all(target: Array, results: Iterable[Value]) -> None:
    """An error part of the way through leaves the earlier results stored."""
    done: list[Value] = []
    try:
        done.extend(results)
    finally:
        target.items[: len(done)] = done


def assign(target: Array, source: Array | Value) -> None:
    """a()=b(), or a()=scalar."""
    target.items[:] = _spread(target, _elements(target, source))


def assign_item(target: Array, index: int, value: Value) -> None:
    """One entry of a()=x,y,z."""
    target.check_dimensioned()
    if index >= len(target.items):
        raise Fault.SUBSCRIPT()
    target.items[index] = dynamic.CONVERSIONS[target.suffix](value)


def negate(target: Array, source: Array) -> None:
    """a()=-b()."""
    combine(target, 0, "-", source)


def combine(target: Array, left: Array | Value, symbol: str, right: Array | Value) -> None:
    """a()=left+right, element by element, and likewise for - * and /. With the target as left, += and -=."""
    operation = _OPERATIONS[target.suffix].get(symbol)
    if operation is None:
        raise Fault.ARRAYS_DIFFER()
    lefts, rights = _elements(target, left), _elements(target, right)
    if max(len(lefts), len(rights)) >= _MANY and target.suffix != "$":
        with suppress(BasicError):
            target.items[:] = array_vectors.combine(target.suffix, lefts, symbol, rights)
            return
    _store_all(target, map(operation, _spread(target, lefts), _spread(target, rights)))


def _integer_dot(row: list[int], column: list[int]) -> int:
    return integers.wrap(sum(map(operator.mul, row, column)))


def _real_dot(row: list[float], column: list[float]) -> float:
    return reduce(reals.add, map(reals.multiply, row, column))


def matrix_product(
    target: Array, left: Array, right: Array, serve: Callable[[], None] = lambda: None
) -> None:
    """a()=b().c(). A vector is a row on the left and a column on the right.

    A large one takes minutes, so it calls `serve`, which keeps the window and the time limit alive.
    """
    _check_type(target, left)
    _check_type(target, right)
    if target.suffix == "$":
        raise Fault.ARRAYS_DIFFER()
    inner = left.shape[-1]
    if (
        max(len(left.shape), len(right.shape)) != 2
        or right.shape[0] != inner
        or target.shape != left.shape[:-1] + right.shape[1:]
    ):
        raise Fault.ARRAY_SIZE()
    if len(target.items) >= _MANY // 2:
        try:
            target.items[:] = array_vectors.matrix_product(
                target.suffix, left.items, right.items, inner, serve
            )
            return
        except Halt:
            raise
        except BasicError:
            pass
    width = len(right.items) // inner
    rows = [left.items[start : start + inner] for start in range(0, len(left.items), inner)]
    columns = [right.items[start::width] for start in range(width)]
    dot = _integer_dot if target.suffix == "%" else _real_dot

    def results() -> Iterable[Value]:
        for row in rows:
            serve()
            yield from (dot(row, column) for column in columns)

    _store_all(target, results())
