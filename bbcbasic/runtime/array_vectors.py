"""Whole-array arithmetic through numpy, for arrays big enough to repay the conversions.

Reals are rounded by masking the double's spare bits. An element for which that might be wrong, or
which leaves the range, is done again by the ordinary function, which may raise its error.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bbcbasic.errors import Fault
from bbcbasic.values import reals

Vector = NDArray[Any]

_PLACE = int(reals.LAST_PLACE)
_MANTISSA_BITS = 52
_PRODUCTS_AT_ONCE = 2**22


def _ties(value: Vector) -> Vector:
    ties: Vector = value.view(np.int64) & (_PLACE - 1) == _PLACE // 2
    return ties


def _rounded(value: Vector, truncated: Vector | bool = False) -> Vector:
    """Nearest with ties to odd, or else towards zero."""
    bits = value.view(np.int64)
    half = _PLACE // 2 - (bits // _PLACE & 1)
    rounded: Vector = (bits + np.where(truncated, 0, half) & -_PLACE).view(np.float64) + 0.0
    return rounded


def _mended(
    result: Vector, doubtful: Vector, function: Callable[[float, float], float], a: Vector, b: Vector
) -> Vector:
    size = abs(result)
    doubtful = doubtful | (size >= reals.TOO_BIG) | (size <= reals.TOO_SMALL) & (size != 0.0)
    if doubtful.any():
        a, b = np.broadcast_arrays(a, b)
        result[doubtful] = list(map(function, a[doubtful].tolist(), b[doubtful].tolist()))
    return result


def _add(a: Vector, b: Vector) -> Vector:
    total = a + b
    size, smaller, larger = abs(total), np.minimum(abs(a), abs(b)), np.maximum(abs(a), abs(b))
    same_exponent = size.view(np.int64) >> _MANTISSA_BITS == larger.view(np.int64) >> _MANTISSA_BITS
    far_apart = (smaller * reals.LAST_PLACE < size) & (smaller != 0.0)
    return _mended(_rounded(total, same_exponent & (size < larger)), far_apart, reals.add, a, b)


def _subtract(a: Vector, b: Vector) -> Vector:
    return _add(a, 0.0 - b)


def _multiply(a: Vector, b: Vector) -> Vector:
    product = a * b
    doubtful = _ties(product)
    if doubtful.any():
        doubtful &= reals.lost_in_product(a, b) != 0.0
    return _mended(_rounded(product), doubtful, reals.multiply, a, b)


def _divide(a: Vector, b: Vector) -> Vector:
    if not b.all():
        raise Fault.DIVISION_BY_ZERO()
    quotient = a / b
    return _mended(_rounded(quotient), _ties(quotient), reals.divide, a, b)


def _div(a: Vector, b: Vector) -> Vector:
    if not b.all():
        raise Fault.DIVISION_BY_ZERO()
    quotient: Vector = (a - np.fmod(a, b)) // b
    return quotient


_REAL = {"+": _add, "-": _subtract, "*": _multiply, "/": _divide}
_INTEGER: dict[str, Callable[[Vector, Vector], Vector]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": _div,
}


def _listed(result: Vector) -> list[Any]:
    """Narrowing integers to 32 bits wraps them."""
    items: list[Any] = (result.astype(np.int32) if result.dtype == np.int64 else result).ravel().tolist()
    return items


def _vector(suffix: str, items: list[Any]) -> Vector:
    return np.fromiter(items, np.int64 if suffix == "%" else np.float64, len(items))


def combine(suffix: str, left: list[Any], symbol: str, right: list[Any]) -> list[Any]:
    """Element by element; a list of one value stands for a scalar."""
    operation = (_INTEGER if suffix == "%" else _REAL)[symbol]
    return _listed(operation(_vector(suffix, left), _vector(suffix, right)))


def matrix_product(
    suffix: str, left: list[Any], right: list[Any], inner: int, serve: Callable[[], None]
) -> list[Any]:
    """Flat matrices that share a dimension of size `inner`. Every sum takes its terms in order."""
    a, b = _vector(suffix, left).reshape(-1, inner), _vector(suffix, right).reshape(inner, -1)
    if suffix == "%":
        rows = 1 + _PRODUCTS_AT_ONCE // b.size
        blocks = []
        for top in range(0, len(a), rows):
            serve()
            blocks.append(a[top : top + rows] @ b)
        return _listed(np.concatenate(blocks))
    total = _multiply(a[:, :1], b[:1])
    for k in range(1, inner):
        serve()
        total = _add(total, _multiply(a[:, k : k + 1], b[k : k + 1]))
    return _listed(total)
