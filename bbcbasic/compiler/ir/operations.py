"""The closed table of operations. A row has the function that defines one, whose annotations are its types,
and its effects. Cold code calls that function, and native code is a translation of it.

Whatever has no row, such as a keyword, is the one operation RUNTIME.
"""

from collections.abc import Callable
from enum import Flag, auto
from typing import Any

from bbcbasic.compiler.ir.types import signature
from bbcbasic.runtime.flow.control import ControlStack, check_step
from bbcbasic.runtime.flow.labels import Labels, is_label
from bbcbasic.runtime.flow.polling import Poller
from bbcbasic.runtime.flow.trapping import Trap
from bbcbasic.runtime.flow.value_stack import ValueStack
from bbcbasic.runtime.rnd import Random
from bbcbasic.runtime.storage import references
from bbcbasic.runtime.storage.arrays import Arrays
from bbcbasic.runtime.storage.cells import Cells
from bbcbasic.runtime.storage.indirection import Indirection
from bbcbasic.runtime.storage.string_heap import StringHeap
from bbcbasic.runtime.storage.variables import Variables, fail
from bbcbasic.runtime.storage.whole_arrays import WholeArrays
from bbcbasic.values import dynamic, integers, maths, numerals, reals, strings


class Effect(Flag):
    PURE = 0
    RAISES = auto()
    """It may raise an error, so it must be known where in the program it stands."""
    READS = auto()
    """Its result depends on BASIC's state."""
    WRITES = auto()
    """It changes that state."""
    DISTURBS = auto()
    """It may change the program, read Escape or take a long time. Native code then asks if it may go on."""


PURE = Effect.PURE
RAISES, READS, WRITES, DISTURBS = Effect
CHECKS = READS | RAISES
CHANGES = CHECKS | WRITES
ANYTHING = CHANGES | DISTURBS


class Operation:
    """One row. A method stands for that of the running BASIC's instance of its class."""

    __slots__ = ("disturbs", "effects", "folds", "function", "raises", "result", "writes")

    def __init__(self, function: Callable[..., Any], effects: Effect) -> None:
        self.function = function
        self.effects = effects
        self.result = signature(function).result
        self.folds = effects in (PURE, RAISES)
        """Given constants, it can be done while compiling."""
        self.raises = RAISES in effects
        self.writes = WRITES in effects
        self.disturbs = DISTURBS in effects


def _any_function() -> None:
    """A RUNTIME step has its own function and types."""


RUNTIME = Operation(_any_function, ANYTHING)
FAIL = Operation(fail, CHECKS)
POLL = Operation(Poller.poll, ANYTHING)

# Conversions
INTEGER_TO_REAL = Operation(reals.from_integer, PURE)
REAL_TO_INTEGER = Operation(reals.to_integer, RAISES)
TRUTH_TO_INTEGER = Operation(integers.from_truth, PURE)
INTEGER_TO_TRUTH = Operation(integers.to_truth, PURE)
TO_INTEGER = Operation(dynamic.to_integer, RAISES)
TO_REAL = Operation(dynamic.to_real, RAISES)
TO_NUMBER = Operation(dynamic.to_number, RAISES)
TO_STRING = Operation(dynamic.to_string, RAISES)

# Integers and truths
ADD_INTEGERS = Operation(integers.add, PURE)
SUBTRACT_INTEGERS = Operation(integers.subtract, PURE)
MULTIPLY_INTEGERS = Operation(integers.multiply, RAISES)
NEGATE_INTEGER = Operation(integers.negate, PURE)
ABS_INTEGER = Operation(integers.absolute, PURE)
DIV = Operation(integers.div, RAISES)
MOD = Operation(integers.mod, RAISES)
AND = Operation(integers.and_, PURE)
OR = Operation(integers.or_, PURE)
EOR = Operation(integers.eor, PURE)
SHIFT_LEFT = Operation(integers.shift_left, PURE)
SHIFT_RIGHT = Operation(integers.shift_right, PURE)
SHIFT_RIGHT_LOGICAL = Operation(integers.shift_right_logical, PURE)
EQUAL_INTEGERS = Operation(integers.equal, PURE)
LESS_INTEGERS = Operation(integers.less, PURE)
OPPOSITE = Operation(integers.opposite, PURE)
BOTH = Operation(integers.both, PURE)
EITHER = Operation(integers.either, PURE)

# Reals
ADD_REALS = Operation(reals.add, RAISES)
SUBTRACT_REALS = Operation(reals.subtract, RAISES)
MULTIPLY_REALS = Operation(reals.multiply, RAISES)
DIVIDE = Operation(reals.divide, RAISES)
POWER = Operation(maths.power, RAISES)
NEGATE_REAL = Operation(reals.negate, PURE)
ABS_REAL = Operation(reals.absolute, PURE)
FLOOR_REAL = Operation(reals.floor, RAISES)
SGN = Operation(reals.sign, PURE)
EQUAL_REALS = Operation(reals.equal, PURE)
LESS_REALS = Operation(reals.less, PURE)
ACS = Operation(maths.acs, RAISES)
ASN = Operation(maths.asn, RAISES)
ATN = Operation(maths.atn, RAISES)
COS = Operation(maths.cos, RAISES)
DEG = Operation(maths.deg, RAISES)
EXP = Operation(maths.exp, RAISES)
LN = Operation(maths.ln, RAISES)
LOG = Operation(maths.log, RAISES)
RAD = Operation(maths.rad, RAISES)
SIN = Operation(maths.sin, RAISES)
SQR = Operation(maths.sqr, RAISES)
TAN = Operation(maths.tan, RAISES)
RANDOM_INTEGER = Operation(Random.integer, READS | WRITES)
RANDOM = Operation(Random.next, READS | WRITES)

# Values whose type is known only when they arrive
ADD = Operation(dynamic.add, RAISES)
SUBTRACT = Operation(dynamic.subtract, RAISES)
MULTIPLY = Operation(dynamic.multiply, RAISES)
NEGATE = Operation(dynamic.negate, RAISES)
ABS = Operation(dynamic.absolute, RAISES)
FLOOR = Operation(dynamic.floor, RAISES)
ORDER = Operation(dynamic.order, RAISES)

# Strings
JOIN = Operation(strings.join, RAISES)
EQUAL_STRINGS = Operation(strings.equal, PURE)
LESS_STRINGS = Operation(strings.less, PURE)
LEN = Operation(strings.length, PURE)
ASC = Operation(strings.asc, PURE)
CHR = Operation(strings.chr_, PURE)
LEFT = Operation(strings.left, PURE)
ALL_BUT_LAST = Operation(strings.all_but_last, PURE)
RIGHT = Operation(strings.right, PURE)
MID = Operation(strings.mid, PURE)
INSTR = Operation(strings.instr, PURE)
REPEAT_STRING = Operation(strings.repeat, RAISES)
ASSIGN_LEFT = Operation(strings.assign_left, PURE)
ASSIGN_MID = Operation(strings.assign_mid, PURE)
ASSIGN_RIGHT = Operation(strings.assign_right, PURE)
VAL = Operation(numerals.val, RAISES)
STR = Operation(numerals.str_, RAISES)
HEX = Operation(numerals.hex_, PURE)

# Variables and elements
CREATE = Operation(Variables.create, CHANGES)
REQUIRE = Operation(Variables.require, CHECKS)
PREPARE_TO_READ = Operation(Variables.prepare_to_read, CHANGES)
LOAD_INTEGER = Operation(Cells.load_integer, READS)
LOAD_REAL = Operation(Cells.load_real, READS)
LOAD_STRING = Operation(StringHeap.load, READS)
LOAD_ARRAY = Operation(Cells.load_array, READS)
STORE_INTEGER = Operation(Cells.store_integer, WRITES)
STORE_REAL = Operation(Cells.store_real, WRITES)
STORE_STRING = Operation(StringHeap.store, CHANGES)
APPEND_STRING = Operation(StringHeap.append, CHANGES)
STORE_ARRAY = Operation(Cells.store_array, WRITES)
REFERENCE = Operation(references.reference, PURE)
SUBSCRIPT = Operation(Arrays.subscript, CHECKS)
ELEMENT = Operation(Arrays.element, CHECKS)
RANK = Operation(Arrays.rank, CHECKS)
BOUND = Operation(Arrays.bound, CHECKS)

# Whole arrays
LIST_ITEM = Operation(WholeArrays.list_item, CHECKS)
COMBINE_INTEGERS = Operation(WholeArrays.combine_integers, ANYTHING)
COMBINE_REALS = Operation(WholeArrays.combine_reals, ANYTHING)
COMBINE_STRINGS = Operation(WholeArrays.combine_strings, ANYTHING)
MULTIPLY_INTEGER_MATRICES = Operation(WholeArrays.multiply_integer_matrices, ANYTHING)
MULTIPLY_REAL_MATRICES = Operation(WholeArrays.multiply_real_matrices, ANYTHING)
SUM_INTEGERS = Operation(WholeArrays.sum_integers, ANYTHING)
SUM_REALS = Operation(WholeArrays.sum_reals, ANYTHING)
SUM_STRINGS = Operation(WholeArrays.sum_strings, ANYTHING)
SUM_LENGTHS = Operation(WholeArrays.sum_lengths, ANYTHING)
MODULUS_OF_INTEGERS = Operation(WholeArrays.modulus_of_integers, ANYTHING)
MODULUS_OF_REALS = Operation(WholeArrays.modulus_of_reals, ANYTHING)

# The machine's memory
READ_BYTE = Operation(Indirection.read_byte, CHANGES)
READ_WORD = Operation(Indirection.read_word, CHANGES)
READ_REAL = Operation(Indirection.read_real, CHANGES)
READ_STRING = Operation(Indirection.read_string, CHANGES)
WRITE_BYTE = Operation(Indirection.write_byte, ANYTHING)
WRITE_WORD = Operation(Indirection.write_word, ANYTHING)
WRITE_REAL = Operation(Indirection.write_real, ANYTHING)
WRITE_STRING = Operation(Indirection.write_string, ANYTHING)

# Loops, calls and error handlers. A counter or a LOCAL may be in the program's own bytes.
LINE_LABEL = Operation(Labels.of_line, CHANGES)
IS_LABEL = Operation(is_label, PURE)
CHECK_STEP = Operation(check_step, RAISES)
OPEN_INTEGER_FOR = Operation(ControlStack.open_integer_for, CHANGES)
OPEN_REAL_FOR = Operation(ControlStack.open_real_for, CHANGES)
NEXT_INTEGER = Operation(ControlStack.next_integer, ANYTHING)
NEXT_REAL = Operation(ControlStack.next_real, ANYTHING)
OPEN_REPEAT = Operation(ControlStack.open_repeat, CHANGES)
UNTIL = Operation(ControlStack.until, CHANGES)
OPEN_WHILE = Operation(ControlStack.open_while, CHANGES)
WHILE_CONDITION = Operation(ControlStack.while_condition, CHANGES)
ENDWHILE = Operation(ControlStack.endwhile, READS | WRITES)
OPEN_CALL = Operation(ControlStack.open_call, CHANGES)
CLOSE_CALL = Operation(ControlStack.close_call, ANYTHING)
CLOSE_PLAIN_CALL = Operation(ControlStack.close_plain_call, ANYTHING)
MAKE_LOCAL = Operation(ControlStack.make_local, CHANGES)
MAKE_LOCAL_STRING = Operation(ControlStack.make_local_string, CHANGES)
SAVE_SETTING = Operation(ControlStack.save_setting, CHANGES)
RESTORE_SETTING = Operation(ControlStack.restore_setting, CHANGES)
ON_ERROR = Operation(Trap.on_error, WRITES)
ON_ERROR_LOCAL = Operation(Trap.on_error_local, READS | WRITES)
SAVE_HANDLER = Operation(Trap.save, CHANGES)

# Values that wait on the stack
HEIGHT = Operation(ValueStack.height, READS)
PUSH = Operation(ValueStack.push, READS | WRITES)
POP = Operation(ValueStack.pop, READS | WRITES)
POP_TRUTH = Operation(ValueStack.pop_truth, READS | WRITES)
PUSH_REAL = Operation(ValueStack.push_real, READS | WRITES)
POP_REAL = Operation(ValueStack.pop_real, READS | WRITES)
PUSH_STRING = Operation(ValueStack.push_string, READS | WRITES)
POP_STRING = Operation(ValueStack.pop_string, READS | WRITES)
PUSH_VALUE = Operation(ValueStack.push_value, READS | WRITES)
POP_VALUE = Operation(ValueStack.pop_value, READS | WRITES)

NAMES = {row: name.lower() for name, row in dict(globals()).items() if isinstance(row, Operation)}
