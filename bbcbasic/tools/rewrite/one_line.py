"""`bbctool crunch --one-line`: spaces out and every line joined, whatever that does to the meaning."""

from collections.abc import Sequence

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.image import Line
from bbcbasic.program.tokens.keywords import BLOCK_ELSE, TOKEN
from bbcbasic.syntax.reader import ASSEMBLY, RUNS_ON, STAR
from bbcbasic.tools.analysis.statements import BROKEN, SourceLine, Statement
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.rewrite.numbering import Result
from bbcbasic.tools.rewrite.spacing import can_run_on, tightened

_SWALLOWING = {"REM": "a REM", "DATA": "DATA", STAR: "a star command"}
_COMMENT_MARKS = (b";", b"\\", TOKEN["REM"])
_SPACES = patterns.for_bytes(f"({patterns.STRING_IN_LINE})| +")


def one_line(lines: Sequence[Line]) -> Result:
    """The line may be longer than a line can be."""
    survey = Survey(lines)
    texts = [text for line in survey.program if (text := _without_spaces(line))]
    if not texts:
        return Result([], [])
    ends = (b":", TOKEN["ELSE"])
    joined = b"".join(text + b":" * (not text.endswith(ends)) for text in texts[:-1]) + texts[-1]
    return Result([Line(lines[0].number, joined)], _warnings(survey))


def _without_spaces(line: SourceLine) -> bytes:
    """Colons all stay. So do the few spaces that keep two names apart."""
    text = b""
    before: Statement | None = None
    for statement in map(tightened, line.statements):
        if statement.kind in (ASSEMBLY, BROKEN):
            plain = _SPACES.sub(rb"\1", statement.plain)
            if statement.kind == ASSEMBLY and plain and not plain.startswith(_COMMENT_MARKS):
                plain = b" " + plain  # A 6502 comment needs no mark, and must not join the operand.
            statement = statement._replace(plain=plain)
        gap = b":" * statement.colons
        if before and before.kind in RUNS_ON and not gap and not can_run_on(before, b"", statement.text):
            gap = b" "
        text += gap + (TOKEN["ELSE"] if statement.text == BLOCK_ELSE else statement.text)
        before = statement
    if before and before.kind in _SWALLOWING:
        return text
    return text + line.text[len(line.text.rstrip(b" :")) :].replace(b" ", b"")


def _warnings(survey: Survey) -> list[str]:
    """The two ways in which a join is never what was meant."""
    first, *_ = survey.program
    notes = [
        f"line {line.number} ends in {_SWALLOWING[kind]}, which now takes in all that follows"
        for line in survey.program[:-1]
        if line.statements and (kind := line.statements[-1].kind) in _SWALLOWING
    ][:1]
    lost = sorted(survey.references & survey.index_of.keys() - {first.number})
    return notes + [f"line {number} is jumped to, and is no longer there" for number in lost[:1]]
