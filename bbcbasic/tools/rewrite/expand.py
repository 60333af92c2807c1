"""`bbctool expand`: the same program, laid out to be read."""

from collections.abc import Sequence

from bbcbasic.program.tokens.image import LONGEST_TEXT, Line
from bbcbasic.syntax.reader import ASSEMBLY
from bbcbasic.tools.analysis.flow import split_line
from bbcbasic.tools.analysis.statements import BROKEN, Statement
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.rewrite.indenting import Indenter
from bbcbasic.tools.rewrite.numbering import Result, TooManyLines, UnnumberedLine, free_numbers, numbered
from bbcbasic.tools.rewrite.packing import guarded, packed
from bbcbasic.tools.rewrite.spacing import loosened, tightened
from bbcbasic.tools.rewrite.text import fits_as_text


def expand(lines: Sequence[Line]) -> Result:
    survey = Survey(lines)
    if survey.reads_itself:
        return Result(list(lines), [survey.reads_itself.note("nothing is changed")])
    notes = _notes(survey)
    try:
        return Result(numbered(survey, _drafts(survey, splitting=not survey.fixes_lines)), notes)
    except TooManyLines:
        notes.append("there are not enough line numbers, so lines are not split")
        return Result(numbered(survey, _drafts(survey, splitting=False)), notes)


def _notes(survey: Survey) -> list[str]:
    consequences = {
        survey.fixes_numbers: "lines are split only where there are numbers to spare",
        survey.fixes_lines: "lines are not split",
        survey.counts_lines: "the lines that it counts are not split",
        survey.keeps_assembly: "the assembler is left as it is",
        survey.hides_token: "it is left as it is",
    }
    return [hazard.note(consequence) for hazard, consequence in consequences.items() if hazard]


def _drafts(survey: Survey, *, splitting: bool) -> list[UnnumberedLine]:
    drafts = []
    indenter = Indenter()
    for index, line in enumerate(survey.program):
        if index in survey.verbatim or not line.statements:
            indenter.depth(line.statements)
            drafts.append(UnnumberedLine(index, line.text))
            continue
        runs = _runs(survey, index) if splitting and index not in survey.counted else [line.statements]
        texts = [_laid_out(run, indenter.depth(run)) for run in runs]
        drafts += (
            [UnnumberedLine(index, text) for text in texts]
            if all(texts)
            else [UnnumberedLine(index, line.text)]
        )
    return drafts


def _runs(survey: Survey, index: int) -> list[list[Statement]]:
    runs = split_line(survey.program[index].statements, survey.is_run_into[index])
    if survey.fixes_numbers:
        last = len(free_numbers(survey, index, 1)) - 1
        runs[last:] = [[statement for run in runs[last:] for statement in run]] if runs[last:] else []
    return runs


def _laid_out(run: Sequence[Statement], depth: int) -> bytes:
    """As roomy as will fit in a line. Empty if nothing does."""
    roomy = _side_by_side([loosened(statement) for statement in run])
    for text in (b" " + b"  " * depth + roomy, roomy, packed([tightened(statement) for statement in run])):
        if len(text) <= LONGEST_TEXT and fits_as_text(text):
            return text
    return b""


def _side_by_side(run: Sequence[Statement]) -> bytes:
    text = b""
    for index, statement in enumerate(run):
        if index:
            is_tight = run[index - 1].kind in ("[", BROKEN)
            text += b":" if statement.after_colon else b"" if is_tight else b" "
        text += _with_plain_text(statement).text
    return guarded(run, text)


def _with_plain_text(statement: Statement) -> Statement:
    """A space sets off DATA's items and the assembler's comments, which ignore it."""
    if statement.kind == ASSEMBLY and statement.plain.strip(b" "):
        return statement._replace(plain=b" " + statement.plain.strip(b" "))
    if statement.kind == "DATA" and not statement.plain.startswith(b" ") and statement.plain:
        return statement._replace(plain=b" " + statement.plain)
    return statement
