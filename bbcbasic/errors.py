"""BasicError, the other ways in which a run ends, and the language's numbered errors."""

import re
from enum import Enum

LISTING_WIDTH = 79

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")
_NUMBER = re.compile(r" *(\d{1,5})")


class BasicError(Exception):
    """An error as the machine reports it. Number 0 cannot be trapped."""

    def __init__(self, number: int, message: str, line: int = 0, *, hint: str = "", detail: str = "") -> None:
        super().__init__(number, message)
        self.number = number
        self.message = message
        self.line = line
        self.hint = hint
        """The likely cause, where it is a known one."""
        self.detail = detail
        """The value at fault, in a sentence."""
        self.calls: list[str] = []
        """A row such as `game.bas:40: in PROCmove` for the fault, and then one for each caller."""
        self.file = ""
        """The file that holds the failing line, if the program is still as it was loaded."""
        self.file_line = 0
        self.output = ""
        """The text that a Session had printed before the error."""
        self.listing = ""
        """The line that failed, as LIST shows it."""
        self.column = 0
        """Where in `listing` it failed."""

    def __str__(self) -> str:
        return f"{self.message} at line {self.line}" if self.line else self.message

    def explanation(self) -> list[str]:
        """The rows that stand under the report."""
        return [*self.marked_line(), *filter(None, (self.detail, self.hint)), *self.calls]

    def marked_line(self, width: int = LISTING_WIDTH) -> list[str]:
        is_fault = (self.number, self.message) not in (Fault.ESCAPE.value, Fault.STOPPED.value)
        return mark_place(self.listing, self.column, width) if self.listing and is_fault else []


def mark_place(listing: str, column: int, width: int = LISTING_WIDTH) -> list[str]:
    """A listed line's number, as much of its text as fits in `width`, and a mark under `column`."""
    if len(listing) <= width:
        label, start = "", 0
    else:
        number = _NUMBER.match(listing)
        label, start = (number[1], number.end()) if number else ("", 0)
        if column - start >= width - len(label) - 1:
            label += "..."
            room = max(width - len(label), 1)
            start = min(column - room // 2, len(listing) - room)
    shown = label + listing[start : start + max(width - len(label), 1)]
    return [_CONTROLS.sub("?", shown), " " * (len(label) + column - start) + "^"]


class Halt(BasicError):
    """The host ends the run, and the prompt with it: a limit was reached, or input has ended."""

    def __init__(self, message: str, *, hint: str = "") -> None:
        super().__init__(0, message, hint=hint)

    def explanation(self) -> list[str]:
        """The line that it reached is not at fault."""
        return [self.hint] if self.hint else []


class Quit(Exception):
    """BASIC is left normally: by the program, by a stop that was asked for, or by the person."""

    def __init__(self, status: int = 0) -> None:
        super().__init__(status)
        self.status = status


class Exit(Quit):
    """The program itself leaves, by QUIT or OS_Exit. An Obey file that started it goes on."""


class Left(Quit):
    """The person has gone, so nothing more is to run: the window was closed, say."""


class NumberedErrors(Enum):
    """A table of numbers and messages. Call a member to make its error: `raise Fault.SYNTAX()`."""

    def __call__(self, hint: str = "", *, detail: str = "") -> BasicError:
        number, message = self.value
        return BasicError(number, message, hint=hint, detail=detail)


class Fault(NumberedErrors):
    """The language's own errors."""

    STOPPED = 0, "Stopped"
    NO_ROOM = 0, "No room"
    NO_ERROR_STATUS = 0, "Error control status not found on stack for RESTORE ERROR"
    NO_SUCH_MNEMONIC = 1, "No such mnemonic"
    NO_SUCH_SUFFIX = 1, "No such suffix on EQU"
    OUT_OF_RANGE = 1, "Out of range"
    BYTE = 2, "Byte"
    BAD_IMMEDIATE = 2, "Bad immediate constant"
    BAD_OFFSET = 2, "Bad address offset"
    BAD_SHIFT = 2, "Bad shift"
    ASSEMBLER_LIMIT = 2, "Assembler limit reached"
    INDEX = 3, "Index"
    BAD_REGISTER = 3, "Bad register"
    DUPLICATE_REGISTER = 3, "Duplicate register in multiply"
    MISTAKE = 4, "Mistake"
    MISSING_EQUALS = 4, "Missing ="
    MISSING_FOR_EQUALS = 4, "Missing = in FOR statement"
    MISSING_COMMA = 5, "Missing ,"
    NUMBER_NEEDED = 6, "Type mismatch: number needed"
    NUMERIC_VARIABLE_NEEDED = 6, "Type mismatch: numeric variable needed"
    NUMERIC_ARRAY_NEEDED = 6, "Type mismatch: numeric array needed"
    STRING_NEEDED = 6, "Type mismatch: string needed"
    STRING_VARIABLE_NEEDED = 6, "Type mismatch: string variable needed"
    STRING_ARRAY_NEEDED = 6, "Type mismatch: string array needed"
    ARRAY_NEEDED = 6, "Type mismatch: array needed"
    ARRAYS_DIFFER = 6, "Type mismatch between arrays"
    ARRAY_SIZE = 6, "Can't assign to array of this size"
    ARRAY_PARAMETER_TYPE = 6, "Array type mismatch as parameter"
    ARRAY_SWAP_TYPE = 6, "Can't SWAP arrays of different types"
    NOT_IN_FUNCTION = 7, "Not in a function"
    STRING_ADDRESS_TOO_LOW = 8, "Too low a value for $<number>"
    MISSING_QUOTE = 9, 'Missing ""'
    DIM_NEEDS_ARRAY = 10, "DIM() function needs an array"
    IMPOSSIBLE_DIMENSION = 10, "Impossible dimension"
    NO_END_OF_DIMENSIONS = 10, "No end of dimension list )"
    BAD_DIM = 10, "Bad DIM statement"
    NEGATIVE_DIM = 10, "Can't DIM negative amount"
    REDIMENSIONED = 10, "Arrays cannot be redimensioned"
    NO_ROOM_FOR_BLOCK = 11, "No room for this DIM"
    NO_ROOM_FOR_ARRAY = 11, "No room for this dimension"
    INSUFFICIENT_MEMORY = 11, "Attempt to allocate insufficient memory"
    NOT_LOCAL = 12, "Items can only be made local in a function or procedure"
    NOT_IN_PROCEDURE = 13, "Not in a procedure"
    UNKNOWN_ARRAY = 14, "Unknown array"
    UNDIMENSIONED_ARRAY = 14, "Undimensioned array"
    UNKNOWN_ARRAY_IN_DIM = 14, "Unknown array in DIM() function"
    BAD_ARRAY_REFERENCE = 14, "Reference array incorrect"
    SUBSCRIPT = 15, "Subscript out of range"
    SUBSCRIPT_COUNT = 15, "Incorrect number of subscripts"
    SYNTAX = 16, "Syntax error"
    ESCAPE = 17, "Escape"
    DIVISION_BY_ZERO = 18, "Division by zero"
    STRING_TOO_LONG = 19, "String too long"
    NUMBER_TOO_BIG = 20, "Number too big"
    TOO_BIG_FOR_ARC = 20, "Number too big for arc Sine or arc Cosine"
    NEGATIVE_ROOT = 21, "Negative root"
    LOGARITHM_RANGE = 22, "Logarithm range"
    ACCURACY_LOST = 23, "Accuracy lost in Sine/Cosine/Tangent"
    EXPONENT_RANGE = 24, "Exponent range"
    UNKNOWN_VARIABLE = 26, "Unknown or missing variable"
    ARRAY_REFERENCE = 26, "Can't use array reference here"
    MISSING_BRACKET = 27, "Missing )"
    MISSING_OPEN_BRACKET = 27, "Missing ("
    MISSING_SQUARE_BRACKET = 27, "Missing ]"
    MISSING_OPEN_BRACE = 27, "Missing {"
    MISSING_BRACE = 27, "Missing }"
    BAD_HEX = 28, "Bad Hex"
    HEX_TOO_LARGE = 28, "Hex number too large"
    BAD_BINARY = 28, "Bad Binary"
    NO_SUCH_ROUTINE = 29, "No such function/procedure"
    BAD_CALL = 30, "Bad call of function/procedure"
    ARGUMENTS = 31, "Arguments of function/procedure incorrect"
    BAD_RETURN_ARGUMENT = 31, "Invalid RETURN actual parameter"
    BAD_ARRAY_ARGUMENT = 31, "Invalid array actual parameter"
    NOT_IN_FOR = 32, "Not in a FOR loop"
    CANT_MATCH_FOR = 33, "Can't match FOR"
    BAD_FOR_VARIABLE = 34, "Bad FOR control variable"
    ZERO_STEP = 35, "The step cannot be zero"
    MISSING_TO = 36, "Missing TO"
    NO_ROOM_FOR_CALL = 37, "No room for function/procedure call"
    NOT_IN_SUBROUTINE = 38, "Not in a subroutine"
    ON_SYNTAX = 39, "ON syntax"
    ON_RANGE = 40, "ON range"
    NO_SUCH_LINE = 41, "No such line"
    OUT_OF_DATA = 42, "Out of data"
    NO_DATA_POINTER = 42, "DATA pointer not found on stack for RESTORE DATA"
    NOT_IN_REPEAT = 43, "Not in a REPEAT loop"
    TOO_MANY_STRUCTURES = 44, "Too many nested structures"
    MISSING_HASH = 45, "Missing #"
    NOT_IN_WHILE = 46, "Not in a WHILE loop"
    MISSING_ENDCASE = 47, "Missing ENDCASE"
    MISSING_OF = 48, "OF missing from CASE statement"
    OF_NOT_LAST = 48, "CASE..OF statement must be the last thing on a line"
    MISSING_ENDIF = 49, "Missing ENDIF"
    BAD_MOUSE_VARIABLE = 50, "Bad MOUSE variable"
    TOO_MANY_SYS_INPUTS = 51, "Too many input expressions for SYS"
    TOO_MANY_SYS_OUTPUTS = 51, "Too many output variables for SYS"
    BAD_LIBRARY = 52, "Bad program used as function/procedure library"
    CANT_INSTALL = 52, "Can't install library"
