r"""How the pieces of a line are spelt, as parts for regular expressions.

>>> for_bytes(rf"{STRING}|{NAME}").findall(b'a$="x"')
[b'a$', b'"x"']
"""

import re

NAME_START = r"[A-Za-z_`]"
NAME_CHARACTER = r"[0-9A-Za-z_`]"
STEM = rf"{NAME_START}{NAME_CHARACTER}*"
"""A variable's name without its type."""
NAME = rf"{STEM}[%$]?"

ROUTINE_TOKEN = r"[\xa4\xf2]"
"""FN or PROC."""
ROUTINE_CHARACTER = r"[0-9A-Za-z_`@]"

DECIMAL = r"(?:\d+\.?\d*|\.\d*)(?:E[+-]?\d{0,2})?"
HEX = r"&[0-9A-Fa-f]*"
BINARY = r"%[01]*"

STRING = r'"[^"\r]*"?'
"""As a scan sees it: up to the next quote, or else to the end of the line."""
STRING_IN_LINE = r'"[^"]*"?'
"""The same, in one line's text, where a carriage return is a byte like any other."""
STRING_CONTENTS = r'(?:[^"\r]|"")*+'
"""As an expression sees them: two quotes stand for one."""

LINE_NUMBER = r"\x8d(?s:...)"
"""A reference to a line, as the tokeniser encodes it after GOTO."""
TWO_BYTE_TOKEN = r"[\xc6-\xc8](?s:.)"
REM_OR_DATA = r"[\xf4\xdc][^\r]*"
"""With the rest of its line, in which any byte may stand."""


def for_bytes(pattern: str, flags: int = 0) -> re.Pattern[bytes]:
    return re.compile(pattern.encode("ascii"), flags)
