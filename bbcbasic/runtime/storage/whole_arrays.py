"""`a()=` and the functions of a whole array. An error part of the way leaves the earlier results stored."""

from collections.abc import Callable
from typing import TypeVar

from bbcbasic.errors import Fault
from bbcbasic.native import Cell, Descriptor, in_python
from bbcbasic.runtime.storage.arrays import COUNT, FIRST, SIZES, Arrays
from bbcbasic.runtime.storage.cells import FUEL, STACK_TOP, Cells
from bbcbasic.runtime.storage.string_heap import StringHeap
from bbcbasic.values import integers, maths, reals, strings

Element = TypeVar("Element", int, float, str)

SCALAR = 2
"""In place of a descriptor: this operand is the scalar."""
OPERATORS = "+-*/"
"""Compiled code names an operator by its position here."""
COPY = len(OPERATORS)
"""In place of an operator: the result is the left operand."""

_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE = range(4)
_ELEMENTS_A_JUMP = 8
_FUEL_A_SPELL = 2**11


class WholeArrays:
    """The compiler has seen that the types agree. `serve` keeps the window and the time limit alive."""

    def __init__(self, cells: Cells, heap: StringHeap, arrays: Arrays, serve: Callable[[], None]) -> None:
        self._store = cells
        self._cells = cells.integers
        self._stack = cells.stack
        self._heap = heap
        self._arrays = arrays
        self._serve = serve

    # a()=left operator right

    def combine_integers(
        self, target: Descriptor, left: Descriptor, operator: int, right: Descriptor, scalar: int
    ) -> None:
        store = self._store
        self._combine(
            store.load_integer, store.store_integer, _on_integers, target, left, operator, right, scalar
        )

    def combine_reals(
        self, target: Descriptor, left: Descriptor, operator: int, right: Descriptor, scalar: float
    ) -> None:
        store = self._store
        self._combine(store.load_real, store.store_real, _on_reals, target, left, operator, right, scalar)

    @in_python
    def combine_strings(
        self, target: Descriptor, left: Descriptor, operator: int, right: Descriptor, scalar: str
    ) -> None:
        self._combine(self._heap.load, self._heap.store, _on_strings, target, left, operator, right, scalar)

    def _combine(
        self,
        load: Callable[[Cell], Element],
        store: Callable[[Cell, Element], None],
        operate: Callable[[Element, int, Element], Element],
        target: Descriptor,
        left: Descriptor,
        operator: int,
        right: Descriptor,
        scalar: Element,
    ) -> None:
        first = self._first(target, target)
        lefts = self._first(left, target)
        rights = self._first(right, target)
        for offset in range(self._cells[target + COUNT]):
            result = load(lefts + offset) if lefts else scalar
            if operator != COPY:
                result = operate(result, operator, load(rights + offset) if rights else scalar)
            store(first + offset, result)
            self._pass_time(offset)

    def _first(self, operand: Descriptor, target: Descriptor) -> Cell:
        """The first element of an array that has the target's shape, or 0 for the scalar."""
        if operand == SCALAR:
            return 0
        cells = self._cells
        rank = self._arrays.rank(operand)
        if rank != self._arrays.rank(target):
            raise Fault.ARRAY_SIZE()
        for size in range(SIZES, SIZES + rank):
            if cells[operand + size] != cells[target + size]:
                raise Fault.ARRAY_SIZE()
        return cells[operand + FIRST]

    def list_item(self, target: Descriptor, index: int) -> Cell:
        """Where one entry of a()=x,y,z goes."""
        self._arrays.rank(target)
        if index >= self._cells[target + COUNT]:
            raise Fault.SUBSCRIPT()
        return self._cells[target + FIRST] + index

    # a()=b().c(). A vector is a row on the left and a column on the right.

    def multiply_integer_matrices(self, target: Descriptor, left: Descriptor, right: Descriptor) -> None:
        self._product(self._store.load_integer, self._store.store_integer, _on_integers, target, left, right)

    def multiply_real_matrices(self, target: Descriptor, left: Descriptor, right: Descriptor) -> None:
        self._product(self._store.load_real, self._store.store_real, _on_reals, target, left, right)

    def _product(
        self,
        load: Callable[[Cell], Element],
        store: Callable[[Cell, Element], None],
        operate: Callable[[Element, int, Element], Element],
        target: Descriptor,
        left: Descriptor,
        right: Descriptor,
    ) -> None:
        cells = self._cells
        rank = self._arrays.rank(target)
        left_rank = self._arrays.rank(left)
        right_rank = self._arrays.rank(right)
        inner = cells[right + SIZES]
        rows = cells[left + SIZES] if left_rank == 2 else 1
        columns = cells[right + SIZES + 1] if right_rank == 2 else 1
        if (
            max(left_rank, right_rank) != 2
            or rank != left_rank + right_rank - 2
            or cells[left + SIZES + left_rank - 1] != inner
            or cells[target + SIZES] != (rows if left_rank == 2 else columns)
            or cells[target + COUNT] != rows * columns
        ):
            raise Fault.ARRAY_SIZE()
        copy = self._copy(target) if left == target or right == target else 0
        lefts = copy if left == target else cells[left + FIRST]
        rights = copy if right == target else cells[right + FIRST]
        for row in range(rows):
            for column in range(columns):
                total = operate(load(lefts + row * inner), _MULTIPLY, load(rights + column))
                for k in range(1, inner):
                    term = operate(
                        load(lefts + row * inner + k), _MULTIPLY, load(rights + k * columns + column)
                    )
                    total = operate(total, _ADD, term)
                    self._pass_time(k)
                store(cells[target + FIRST] + row * columns + column, total)

    def _copy(self, array: Descriptor) -> Cell:
        """A copy of an operand that is about to be overwritten, in the room above the control stack."""
        cells = self._cells
        copy = cells[STACK_TOP] + 1
        if copy + cells[array + COUNT] > self._stack.stop:
            raise Fault.NO_ROOM()
        for offset in range(cells[array + COUNT]):
            cells[copy + offset] = cells[cells[array + FIRST] + offset]
        return copy

    # Functions

    def sum_integers(self, array: Descriptor) -> int:
        return self._sum(self._store.load_integer, integers.add, array)

    def sum_reals(self, array: Descriptor) -> float:
        return self._sum(self._store.load_real, reals.add, array)

    @in_python
    def sum_strings(self, array: Descriptor) -> str:
        return self._sum(self._heap.load, strings.join, array)

    def sum_lengths(self, array: Descriptor) -> int:
        return self._sum(self._length, integers.add, array)

    def modulus_of_integers(self, array: Descriptor) -> float:
        """MOD: the root of the sum of squares, which wraps."""
        return maths.sqr(float(self._sum(self._integer_square, integers.add, array)))

    def modulus_of_reals(self, array: Descriptor) -> float:
        return maths.sqr(self._sum(self._real_square, reals.add, array))

    def _sum(
        self, term: Callable[[Cell], Element], add: Callable[[Element, Element], Element], array: Descriptor
    ) -> Element:
        first = self._first(array, array)
        total = term(first)
        for offset in range(1, self._cells[array + COUNT]):
            total = add(total, term(first + offset))
            self._pass_time(offset)
        return total

    def _length(self, cell: Cell) -> int:
        return len(self._heap.view(cell))

    def _integer_square(self, cell: Cell) -> int:
        return integers.wrap(self._cells[cell] * self._cells[cell])

    def _real_square(self, cell: Cell) -> float:
        return reals.multiply(self._store.reals[cell], self._store.reals[cell])

    def _pass_time(self, count: int) -> None:
        """Use fuel as a loop would. The statement cannot be left, so a long one serves from here."""
        if count & _ELEMENTS_A_JUMP - 1 == 1:
            self._cells[FUEL] -= 1
            if self._cells[FUEL] < -_FUEL_A_SPELL:
                self._take_a_break()

    @in_python
    def _take_a_break(self) -> None:
        self._cells[FUEL] = 0
        self._serve()


def _on_integers(a: int, operator: int, b: int) -> int:
    if operator == _DIVIDE:
        return integers.div(a, b)
    return integers.wrap(a + b if operator == _ADD else a - b if operator == _SUBTRACT else a * b)


def _on_reals(a: float, operator: int, b: float) -> float:
    if operator <= _SUBTRACT:
        return reals.add(a, b if operator == _ADD else -b)
    return reals.multiply(a, b) if operator == _MULTIPLY else reals.divide(a, b)


def _on_strings(a: str, operator: int, b: str) -> str:
    return strings.join(a, b)
