"""What the checker finds."""

from typing import Literal, NamedTuple, TypeAlias

from bbcbasic.syntax.hints import Advice

Severity: TypeAlias = Literal["error", "warning"]
ERROR: Severity = "error"
"""It must fail if it is reached."""
WARNING: Severity = "warning"


class Finding(NamedTuple):
    """Lines and columns count from 1, and a column is one character."""

    line: int
    """The row of a text file, or the line number in a tokenised one."""
    column: int
    end_column: int
    """Just past what is at fault."""
    severity: Severity
    message: str


class Flaw(NamedTuple):
    """A finding that is still placed by its tokenised line."""

    line: int
    """An index into the program's lines."""
    severity: Severity
    advice: Advice
