"""An array's storage, and the checks on its bounds and subscripts."""

from collections.abc import Sequence
from math import prod
from typing import Any

from bbcbasic.errors import Fault
from bbcbasic.values.dynamic import BLANKS

_ELEMENT_BYTES = {"%": 4, "": 5, "$": 5}
_IMPOSSIBLE_BOUND = 2**24


class Array:
    """The elements lie in one flat list, last subscript fastest. The list is changed but never replaced."""

    __slots__ = ("columns", "items", "length", "rows", "shape", "suffix")

    def __init__(self, suffix: str) -> None:
        self.suffix = suffix
        """The end of its name, which gives its type: "%", "" or "$"."""
        self.items: list[Any] = []
        self._reshape(())

    def _reshape(self, shape: tuple[int, ...]) -> None:
        self.shape = shape
        """Each bound plus one; empty while undimensioned."""
        # Compiled code checks subscripts against these. With the wrong number of them, every check fails.
        self.length = shape[0] if len(shape) == 1 else 0
        self.rows, self.columns = shape if len(shape) == 2 else (0, 0)

    def dimension(self, bounds: Sequence[int], room: int = 2**26) -> int:
        """DIM, within `room` bytes of BASIC's memory. Returns how many of them the array takes."""
        if self.shape:
            raise Fault.REDIMENSIONED()
        if not all(0 <= bound < _IMPOSSIBLE_BOUND for bound in bounds):
            raise Fault.IMPOSSIBLE_DIMENSION()
        shape = tuple(bound + 1 for bound in bounds)
        count = prod(shape)
        # The machine keeps a word for each dimension, a zero and the count before the elements.
        size = 4 * (len(shape) + 2) + count * _ELEMENT_BYTES[self.suffix] + 3 & ~3
        if size > room:
            raise Fault.NO_ROOM_FOR_ARRAY()
        self.items.append(BLANKS[self.suffix])
        self.items *= count
        self._reshape(shape)
        return size

    def undimension(self) -> None:
        self.items.clear()
        self._reshape(())

    def check_dimensioned(self) -> None:
        if not self.shape:
            raise Fault.UNDIMENSIONED_ARRAY()

    def check_first(self, *subscripts: int) -> None:
        """Check some subscripts, while more are to come."""
        self.offset(*subscripts, *[0] * max(len(self.shape) - len(subscripts), 1))

    def offset(self, *subscripts: int) -> int:
        """Where an element lies in `items`."""
        index = 0
        for subscript, size in zip(subscripts, self.shape, strict=False):
            if not 0 <= subscript < size:
                raise Fault.SUBSCRIPT()
            index = index * size + subscript
        if len(subscripts) != len(self.shape):
            self.check_dimensioned()
            raise Fault.SUBSCRIPT() if len(subscripts) > len(self.shape) else Fault.SUBSCRIPT_COUNT()
        return index
