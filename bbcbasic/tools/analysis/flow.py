"""Where control can go along a line and between lines, and so where a line may end."""

from collections.abc import Sequence

from bbcbasic.syntax import nodes
from bbcbasic.syntax.reader import BLOCK_IF, JUMP, ON_LIST, STAR
from bbcbasic.tools.analysis.statements import BROKEN, SourceLine, Statement

_EXITS = frozenset({"=", "CHAIN", "END", "ENDPROC", "ERROR", "GOTO", "QUIT", "RETURN", "RUN", "STOP", JUMP})
_TAKE_REST_OF_LINE = frozenset({"ON ERROR", "ON ERROR LOCAL", "REM", "DATA", STAR, "CASE", BLOCK_IF, BROKEN})
_NEVER_RUN = frozenset({"REM", "DATA"})

_FOUND_AT_LINE_STARTS = frozenset({"DATA", "DEF", "WHEN", "OTHERWISE", "ENDCASE", "ENDIF", "block ELSE"})


def constant_of(expression: object) -> int | None:
    """Its value, if it is no more than a whole number."""
    match expression:
        case nodes.Group(inner):
            return constant_of(inner)
        case nodes.Function("FALSE"):
            return 0
        case nodes.Decimal(digits) if digits.isdigit():
            return int(digits)
        case nodes.Literal(int(number)):
            return number
    return None


def is_exit(statement: Statement) -> bool:
    """Whether control never goes on from it to what is written next."""
    if statement.kind == "IF":
        return constant_of(statement.tree.condition) == 0
    if statement.kind == "UNTIL":
        return constant_of(statement.tree.arguments[0]) == 0
    return statement.kind in _EXITS


def line_ends(statements: Sequence[Statement], is_run_into: bool) -> list[bool]:
    """For each statement, whether a new line after it means the same as a colon.

    It does not while anything before it may skip to a later ELSE or to the end of the line. `is_run_into`:
    control can come to the line's start, and so would skip all of it if it is a DEF.
    """
    ends = []
    has_else = any(statement.kind == "ELSE" for statement in statements)
    seeks_else = skips_rest = False
    for index, statement in enumerate(statements):
        if statement.kind == "ELSE":
            seeks_else = False
            skips_rest |= index == 0 or not is_exit(statements[index - 1])
        seeks_else |= statement.kind == "IF" or (statement.kind == ON_LIST and has_else)
        skips_rest |= statement.kind in _TAKE_REST_OF_LINE or (statement.kind == "DEF" and is_run_into)
        ends.append(not (seeks_else or skips_rest))
    return ends


def split_line(statements: Sequence[Statement], is_run_into: bool) -> list[list[Statement]]:
    """The shortest runs of statements that can each be a line."""
    runs: list[list[Statement]] = [[]]
    for statement, may_end, following in zip(
        statements, line_ends(statements, is_run_into), [*statements[1:], None], strict=False
    ):
        runs[-1].append(statement)
        if may_end and following and _can_part(statement, following):
            runs.append([])
    return runs


def changes_at_line_start(statement: Statement) -> bool:
    """Whether a scan would find it there, or a listing would tokenise it differently."""
    if statement.kind == BROKEN:
        return not statement.plain[:1].isalpha()
    # In a listing, the 16 of the assembler's `& 16` would become a line number.
    return statement.kind in _FOUND_AT_LINE_STARTS | {"ELSE", JUMP} or statement.text.startswith(b"&")


def _can_part(before: Statement, after: Statement) -> bool:
    # `[` alone is listed, and what follows LOCAL DATA on its line has not been tokenised.
    is_untokenised = before.kind.endswith("DATA") and after.kind == BROKEN
    return not (before.kind == "[" or is_untokenised or changes_at_line_start(after))


def lines_run_into(program: Sequence[SourceLine], targets: set[int]) -> list[bool]:
    """For each line, whether control may come to its start other than by a call. `targets` are indexes."""
    reached = []
    falls_in = True
    for index, line in enumerate(program):
        is_reached = falls_in or index in targets
        reached.append(is_reached)
        if all(statement.kind in _NEVER_RUN for statement in line.statements):
            falls_in = is_reached
        else:
            falls_in = not always_leaves(line.statements) or (is_reached and line.statements[0].kind == "DEF")
    return reached


def always_leaves(statements: Sequence[Statement]) -> bool:
    """Whether every way through a line that has some code ends in an exit."""
    code = [statement for statement in statements if statement.kind not in _NEVER_RUN]
    return code[-1].kind != "IF" and is_exit(code[-1]) and line_ends(code, is_run_into=False)[-1]
