"""Reads a line as it was meant, where that is plain, so that one slip does not make others appear.

After `WEND`, the WHILE would seem to have no end. A mend keeps every other byte at its offset.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bbcbasic.cpu.arm.assembler import read_assembly
from bbcbasic.program.tokens.image import LONGEST_TEXT, Line
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import MISTAKE, Advice, advice_for
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import BLOCK_IF, JUMP, ON_LIST
from bbcbasic.tools.analysis.flow import always_leaves
from bbcbasic.tools.analysis.statements import BROKEN, SourceLine, Statement, read_program
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.checking.findings import ERROR, WARNING, Flaw

_MOST_MENDS = 12
"""To one line."""
_NO_THEN = "This IF ends with its line, so the lines below it always run."


class Mended(NamedTuple):
    lines: list[Line]
    flaws: list[Flaw]


def mend(survey: Survey) -> Mended:
    program, flaws = survey.program.copy(), []
    for index, line in enumerate(program):
        mends: list[Advice] = []
        while len(mends) < _MOST_MENDS and (advice := _first_mend(line)):
            mends.append(advice)
            (line,) = read_program([Line(line.number, advice.mend(line.text))], read_assembly)
        program[index] = line
        flaws += [Flaw(index, ERROR, advice) for advice in mends[:1]]
    lines = [Line(line.number, line.text) for line in program]
    for section in sections(survey):
        for flaw in _missing_thens(program, section):
            flaws.append(flaw)
            if flaw.advice.meant:
                number, text = lines[flaw.line]
                lines[flaw.line] = Line(number, text[: flaw.advice.end] + flaw.advice.meant)
    return Mended(lines, flaws)


def _first_mend(line: SourceLine) -> Advice | None:
    for statement in () if line.starts_in_assembler else line.statements:
        if statement.kind == "[":
            break
        is_read = statement.parsed and statement.parsed.kind not in (JUMP, ON_LIST)  # to its end
        advice = (
            advice_for(line.text, statement.start, MISTAKE) if statement.kind == BROKEN and is_read else None
        )
        if advice and advice.meant:
            return advice
    return None


def sections(survey: Survey) -> Iterator[range]:
    """The lines of the main program and of each routine. A DEF that control passes over starts none."""
    program = survey.program
    starts = [
        at
        for at, line in enumerate(program)
        if line.text.lstrip(b" ").startswith(TOKEN["DEF"])
        and not (survey.is_run_into[at] and always_leaves(line.statements))
    ]
    return map(range, [0, *starts], [*starts, len(program)])


def _missing_thens(program: Sequence[SourceLine], section: range) -> Iterator[Flaw]:
    """An IF with nothing to do was meant to start a block, if it compares, or if an ENDIF is left over."""
    kinds = [statement.kind for index in section for statement in program[index].statements]
    spare = kinds.count("ENDIF") - sum(program[index].text.endswith(TOKEN["THEN"]) for index in section)
    empty = [(index, test) for index in section if (test := _empty_if(program[index].statements))]
    for index, test in sorted(empty, key=lambda each: _has_effect(each[1])):
        assert test.parsed
        end = test.parsed.tokens[-1].end
        has_then = test.parsed.tokens[-1].value == "THEN"
        if spare > 0 or not _has_effect(test):
            cure = "Take out all that follows THEN, even a REM." if has_then else "Put THEN at its end."
            meant = TOKEN["THEN"] if spare > 0 and end < LONGEST_TEXT else b""
            yield Flaw(index, WARNING, Advice(f"{_NO_THEN} {cure}", test.start, end - has_then, meant))
            spare -= 1


def _empty_if(statements: Sequence[Statement]) -> Statement | None:
    code = [statement for statement in statements if statement.kind != "REM"]
    is_alone = sum(statement.kind in ("IF", BLOCK_IF) for statement in code) == 1
    return code[-1] if is_alone and code[-1].kind == "IF" else None


def _has_effect(test: Statement) -> bool:
    """`IF GET` and `IF FNplay` are short ways to throw a result away."""
    return not isinstance(test.tree.condition, nodes.Binary) or any(
        isinstance(node, nodes.Call | nodes.Function) for node in nodes_in(test.tree.condition)
    )
