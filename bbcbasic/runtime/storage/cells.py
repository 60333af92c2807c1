"""The 64-bit cells in which BASIC keeps its values. They are outside the machine's memory, and so out of
reach of `?` and `!`.
"""

from itertools import accumulate, pairwise

from bbcbasic.machine.buffers import sparse_zeros
from bbcbasic.native import Cell, Descriptor

CELL_BYTES = 8


def _areas(start: int, *sizes: int) -> list[range]:
    return [range(*ends) for ends in pairwise(accumulate(sizes, initial=start))]


# Single cells. Those below 8 are always zero, which makes them the descriptors of arrays with no dimensions.
(
    FUEL,  # jumps that native code may make before it must let Python look for Escape
    FAULT_ADDRESS,  # where in the program an error in native code is reported
    CALL_OUT_NUMBER,  # the number of the Python function that native code wants
    SCRATCH_NEXT,
    FREE_BYTES,  # of BASIC's memory
    STRING_BYTES,  # the length of all strings together
    STACK_TOP,
    STACK_LIMIT,
    INNERMOST_CALL,
    CALLS_MARKED,
    DATA_POINTER,
    RANDOM_WORD,
    RANDOM_BIT,
    PROGRAM_START,  # a write between these two addresses may change the program
    PROGRAM_END,
) = range(8, 23)

FREE_STRINGS, TRAP, SYS_RESULTS, READ_LOAN, WRITE_LOAN = _areas(32, 16, 32, 16, 8, 8)
ARGUMENTS, EVAL_NUMBERS = _areas(WRITE_LOAN.stop, 256, 256)
LINE_LABELS, ENTRY_POINTS, SCRATCH, LITERALS = _areas(EVAL_NUMBERS.stop, 2**16, 2**20, 2**17, 2**19)
VARIABLES, DESCRIPTORS = _areas(LITERALS.stop, 2**20, 2**20)

DEEPEST_STACK = 12 * 2**20
"""So that endless recursion ends soon, no more of a large memory than this counts as stack."""
STACK_BYTES_A_CELL = 4
_STACK_SLACK = 2**14
"""A call pushes what its statement needs later, and only then checks for room."""


class Cells:
    """One block, seen as integers, reals or bytes. The host finds memory only for the pages that are used."""

    def __init__(self, memory: int) -> None:
        """The areas are big enough for whatever fits in `memory` bytes of the real machine."""
        stack = min(memory, DEEPEST_STACK) // STACK_BYTES_A_CELL + _STACK_SLACK
        self.stack, self.characters, integers, reals, strings = _areas(
            DESCRIPTORS.stop, stack, 3 * memory // CELL_BYTES, memory // 4, memory // 5, memory // 5
        )
        self.elements = {"%": integers, "": reals, "$": strings}
        """By suffix. A cell never changes its type, so a reference that outlives its array does no harm."""
        self.bytes = sparse_zeros(strings.stop * CELL_BYTES)
        self.integers = self.bytes.cast("q")
        self.reals = self.bytes.cast("d")

    def close(self) -> None:
        for view in self.reals, self.integers, self.bytes:
            view.release()

    def zero(self, cells: range) -> None:
        self.bytes[cells.start * CELL_BYTES : cells.stop * CELL_BYTES] = bytes(len(cells) * CELL_BYTES)

    def load_integer(self, cell: Cell) -> int:
        return self.integers[cell]

    def store_integer(self, cell: Cell, value: int) -> None:
        self.integers[cell] = value

    def load_real(self, cell: Cell) -> float:
        return self.reals[cell]

    def store_real(self, cell: Cell, value: float) -> None:
        self.reals[cell] = value

    def load_array(self, cell: Cell) -> Descriptor:
        return self.integers[cell]

    def store_array(self, cell: Cell, array: Descriptor) -> None:
        self.integers[cell] = array
