"""The operating system's numbered errors."""

from bbcbasic.errors import BasicError, NumberedErrors


class OsFault(NumberedErrors):
    NO_THEN = 0xDC, "There is no THEN"
    STRING_CONDITION = 0xDC, "Expression is a string"
    TOO_MANY_PARAMETERS = 0xDC, "Too many parameters"
    BAD_TIME_STRING = 0, "Bad time string"
    BAD_TIME_VALUES = 0, "Bad time values"
    BAD_KEY = 0xFB, "Key number must be in the range 0-15"
    BAD_STRING = 0xFD, "String not recognised"
    BAD_COMMAND = 0xFE, "Command not recognised"
    BAD_VARIABLE_NAME = 0x121, "Variable name not recognised"
    BAD_VARIABLE_TYPE = 0x122, "Bad variable type"
    NO_ROOM_FOR_VARIABLE = 0x123, "No room for variable"
    VARIABLE_TOO_LONG = 0x125, "Variable value too long"
    MISMATCHED_BRACKETS = 0x162, "Mismatched brackets"
    EXPRESSION_TOO_DEEP = 0x163, "Expression stack overflow"
    MISSING_OPERAND = 0x164, "Missing operand"
    NOT_AN_INTEGER = 0x166, "String is not convertible to integer"
    STRING_TOO_LONG = 0x167, "String too long"
    UNKNOWN_OPERAND = 0x168, "Unknown operand"
    DIVISION_BY_ZERO = 0x169, "Division by zero"
    BAD_BASE = 0x16A, "Base not recognised"
    BAD_NUMBER = 0x16B, "Number not recognised"
    NUMBER_TOO_BIG = 0x16C, "Number too big"
    LINE_TOO_LONG = 0x1E0, "Too long"
    TOO_COMPLEX = 0x1E1, "Expansion too complex"
    BUFFER_OVERFLOW = 0x1E4, "Buffer overflow"
    UNKNOWN_SWI_NAME = 0x1E6, "SWI name not known"
    BAD_PARAMETERS = 0x1EA, "Parameters not recognised"
    ARGUMENT_REPEATED = 0x1EB, "Argument repeated"
    UNKNOWN_SYSTEM_INFORMATION = 0x1EC, "Unknown OS_ReadSysInfo call"
    DATE_TOO_LONG = 0x2C1, "Buffer overflow"
    BAD_TIME_FIELD = 0x2C2, "Unknown '%' field"
    BAD_SOUND_PARAMETER = 0x20000, "Sound command parameters not recognised"
    BAD_SOUND_CHANNEL = 0x20001, "Channel number must be in the range 1-8"
    BAD_STEREO_POSITION = 0x20002, "Stereo position must be in the range -127 to +127"
    BAD_SOUND_VOICE = 0x20005, "Sound voice must be in the range 0-32"


class BadSyntax(BasicError):
    """A star command cannot read its parameters. The command line adds the right form."""

    def __init__(self, form: str = "") -> None:
        super().__init__(0xDC, f"Syntax: {form}" if form else "Syntax")


class ErrorInMemory(BasicError):
    """An error that is already laid out in a block, which a SWI's X form then gives."""

    def __init__(self, number: int, message: str, address: int) -> None:
        super().__init__(number, message)
        self.address = address


def unsupported(call: str, hint: str = "") -> BasicError:
    """The error for a call that RISC OS has and bbcrun lacks. It has the number of an unknown SWI."""
    return BasicError(0x1E6, f"{call} is not supported", hint=hint)
