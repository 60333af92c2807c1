"""Arrays: where their elements lie, and the checks on their bounds and subscripts.

An array variable holds a descriptor, so passing or swapping an array copies one cell.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

from bbcbasic.errors import Fault
from bbcbasic.native import Cell, Descriptor, in_python
from bbcbasic.runtime.storage.cells import DESCRIPTORS, Cells
from bbcbasic.runtime.storage.string_heap import StringHeap
from bbcbasic.runtime.storage.workspace import Workspace, word_aligned

# A descriptor's cells: how many dimensions (or 0); how many elements; the first of them; each bound plus one.
RANK, COUNT, FIRST, SIZES = range(4)

LOCAL_UNDIMENSIONED = 1
"""The descriptor of an array variable after LOCAL. That of a new one is 0."""

_ELEMENT_BYTES = {"%": 4, "": 5, "$": 5}
_IMPOSSIBLE_BOUND = 2**24


class Array(NamedTuple):
    """An array as Python sees it. The last subscript varies fastest."""

    suffix: str
    shape: tuple[int, ...]
    """Empty while it is undimensioned."""
    elements: range


class _Allocation(NamedTuple):
    array: Array
    descriptor: Descriptor
    variable: Cell
    size: int
    """In bytes of BASIC's memory."""
    frame: Cell
    """The control stack's frame for a local array."""


class Arrays:
    """Each type has its own area. Global arrays fill it from the bottom, and local ones from the top."""

    def __init__(
        self, cells: Cells, strings: StringHeap, workspace: Workspace, name_at: Callable[[Cell], str]
    ) -> None:
        self._name_at = name_at
        self._store = cells
        self._cells = cells.integers
        self._strings = strings
        self._workspace = workspace
        self._unused = dict(cells.elements)
        self._globals: list[_Allocation] = []
        self._locals: list[_Allocation] = []
        self._local_bytes = 0
        self._unused_descriptors = DESCRIPTORS
        self._spare_descriptors: defaultdict[tuple[str, int], list[Descriptor]] = defaultdict(list)
        """By suffix and rank. A variable may keep one after its array has gone, so its type must last."""

    # Subscripts. Each is checked as it comes, and `index` is what those before it have made.

    def subscript(self, array: Descriptor, dimension: int, index: int, subscript: int) -> int:
        """Take a subscript that others follow."""
        cells = self._cells
        if cells[array + RANK] <= dimension + 1 or not 0 <= subscript < cells[array + dimension + SIZES]:
            self._refuse_subscript(array, dimension, subscript, False)
        return index * cells[array + dimension + SIZES] + subscript

    def element(self, array: Descriptor, dimension: int, index: int, subscript: int) -> Cell:
        """Take the last subscript."""
        cells = self._cells
        if cells[array + RANK] != dimension + 1 or not 0 <= subscript < cells[array + dimension + SIZES]:
            self._refuse_subscript(array, dimension, subscript, True)
        offset = index * cells[array + dimension + SIZES] + subscript
        if dimension != 0 and not 0 <= offset < cells[array + COUNT]:
            raise Fault.SUBSCRIPT()  # An FN among the subscripts has made the array again, in another shape.
        return cells[array + FIRST] + offset

    @in_python
    def _refuse_subscript(self, array: Descriptor, dimension: int, subscript: int, is_last: bool) -> None:
        rank = self.rank(array)
        made = next(each for each in self._locals + self._globals if each.descriptor == array)
        bounds = [size - 1 for size in made.array.shape]
        as_dimensioned = f"{self._name_at(made.variable)}{','.join(map(str, bounds))})"
        if dimension < rank and not 0 <= subscript <= bounds[dimension]:
            which = f"Subscript {dimension + 1}" if rank > 1 else "The subscript"
            detail = f"{which} is {subscript}, but DIM {as_dimensioned} allows 0 to {bounds[dimension]}."
            raise Fault.SUBSCRIPT(detail=detail)
        # The machine takes one subscript too many for one that is out of range.
        fault = Fault.SUBSCRIPT_COUNT if is_last and dimension < rank else Fault.SUBSCRIPT
        raise fault(detail=f"DIM {as_dimensioned} takes {rank} subscript{'s' * (rank > 1)}.")

    def rank(self, array: Descriptor) -> int:
        """DIM(a()), which like any other use needs an array that has been dimensioned."""
        if not self._cells[array + RANK]:
            raise Fault.UNDIMENSIONED_ARRAY()
        return self._cells[array + RANK]

    def bound(self, array: Descriptor, dimension: int) -> int:
        """DIM(a(),n)."""
        if dimension > self.rank(array) or dimension < 1:
            raise Fault.SUBSCRIPT_COUNT()
        return self._cells[array + dimension + SIZES - 1] - 1

    # As Python sees them

    def view(self, array: Descriptor, suffix: str) -> Array:
        rank, count, first = self._cells[array : array + SIZES]
        shape = tuple(self._cells[array + SIZES : array + SIZES + rank])
        return Array(suffix, shape, range(first, first + count))

    def holding(self, element: Cell) -> Array:
        for allocation in self._locals + self._globals:
            if element in allocation.array.elements:
                return allocation.array
        raise Fault.UNDIMENSIONED_ARRAY()

    # DIM, and its undoing

    def dimension(self, variable: Cell, suffix: str, bounds: Sequence[int], frame: Cell) -> None:
        """A local array has a `frame`, and a global one 0."""
        if self._cells[self._cells[variable] + RANK]:
            raise Fault.REDIMENSIONED()
        if min(bounds) < 0 or max(bounds) >= _IMPOSSIBLE_BOUND:
            raise Fault.IMPOSSIBLE_DIMENSION()
        shape = tuple([bound + 1 for bound in bounds])
        count, unused = prod(shape), self._unused[suffix]
        # The machine keeps a word for each dimension, a zero and the count before the elements.
        size = word_aligned(4 * (len(shape) + 2) + count * _ELEMENT_BYTES[suffix])
        if size > self._workspace.free - self._local_bytes or count > len(unused):
            raise Fault.NO_ROOM_FOR_ARRAY()
        descriptor = self._cells[variable] = self._new_descriptor(suffix, len(shape))
        array = Array(suffix, shape, unused[-count:] if frame else unused[:count])
        self._unused[suffix] = unused[:-count] if frame else unused[count:]
        for offset, value in enumerate((len(shape), count, array.elements.start, *shape)):
            self._cells[descriptor + offset] = value
        (self._strings.empty if suffix == "$" else self._store.zero)(array.elements)
        (self._locals if frame else self._globals).append(
            _Allocation(array, descriptor, variable, size, frame)
        )
        if frame:
            self._local_bytes += size
        else:
            self._workspace.reserve(size)

    def _new_descriptor(self, suffix: str, rank: int) -> Descriptor:
        if spare := self._spare_descriptors[suffix, rank]:
            return spare.pop()
        if len(self._unused_descriptors) < SIZES + rank:
            raise Fault.NO_ROOM_FOR_ARRAY()
        descriptor = self._unused_descriptors.start
        self._unused_descriptors = self._unused_descriptors[SIZES + rank :]
        return descriptor

    @in_python
    def release_above(self, top: Cell) -> None:
        """Undimension the local arrays whose frames are no longer on the control stack."""
        while self._locals and self._locals[-1].frame > top:
            local = self._locals.pop()
            self._release(local)
            self._local_bytes -= local.size
            suffix, _, elements = local.array
            self._unused[suffix] = range(self._unused[suffix].start, elements.stop)
            if self._cells[local.variable] == local.descriptor:
                self._cells[local.variable] = LOCAL_UNDIMENSIONED

    def clear(self) -> None:
        self.release_above(0)
        while self._globals:
            self._release(self._globals.pop())
        self._unused = dict(self._store.elements)

    def _release(self, allocation: _Allocation) -> None:
        suffix, shape, elements = allocation.array
        self._cells[allocation.descriptor + RANK] = self._cells[allocation.descriptor + COUNT] = 0
        self._spare_descriptors[suffix, len(shape)].append(allocation.descriptor)
        if suffix == "$":
            self._strings.empty(elements)
