"""`bbctool crunch`: the same program in fewer bytes."""

from collections.abc import Sequence

from bbcbasic.program.tokens.image import LONGEST_TEXT, Line
from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import ON_LIST
from bbcbasic.tools.analysis import flow
from bbcbasic.tools.analysis.statements import Statement
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.rewrite import basic_ii
from bbcbasic.tools.rewrite.idioms import Rephraser
from bbcbasic.tools.rewrite.names import Renamer, is_library
from bbcbasic.tools.rewrite.numbering import Result, UnnumberedLine, free_numbers, numbered
from bbcbasic.tools.rewrite.packing import PLAIN_DATA, continuation, joint, packed, stripped
from bbcbasic.tools.rewrite.text import fits_as_text, with_needed_spaces

_KEPT_FOR_BBC = "it is kept fit for a real BBC Micro; with --machine=archimedes it would be smaller"
_NOW_NEEDS_BASIC_V = "it now needs BASIC V; --machine=bbc keeps it fit for a real BBC Micro"


def crunch(lines: Sequence[Line], *, for_text: bool = False, machine: str | None = None) -> Result:
    """`for_text`: each line leaves room for the spaces that its listing will need.

    For the `machine` "bbc", nothing is brought in that BASIC II lacks. With None, the program is the guide.
    """
    survey = Survey(lines)
    if survey.reads_itself:
        return Result(list(lines), [survey.reads_itself.note("nothing is changed")])
    renamer = Renamer(survey)
    if machine is None and "6502" in survey.processors:
        machine = "bbc"
    is_in_doubt = machine is None and not basic_ii.lacks(survey)
    is_for_bbc = machine == "bbc" or (is_in_doubt and basic_ii.selects_a_mode(survey))
    rephraser = Rephraser(survey, basic_v=not is_for_bbc, may_be_basic_ii=is_for_bbc or is_in_doubt)
    joiner = _Joiner(survey, for_text)
    # An error in a library is reported with the name in its first line.
    names_library = is_library(survey) and [each.kind for each in survey.program[0].statements] == ["REM"]
    for index in range(len(survey.program)):
        if index in survey.verbatim or (index == 0 and names_library):
            joiner.add_verbatim(index)
        else:
            joiner.add(index, stripped([renamer.rename(statement) for statement in rephraser.line(index)]))
    notes = _notes(survey) + renamer.notes
    if is_in_doubt and rephraser.wanted_basic_v:
        notes.append(_KEPT_FOR_BBC if is_for_bbc else _NOW_NEEDS_BASIC_V)
    return Result(numbered(survey, joiner.finish()), notes)


def _notes(survey: Survey) -> list[str]:
    consequences = {
        survey.traces or survey.uses_erl or survey.computes_jump: "lines are not joined",
        survey.computes_restore: "lines are not joined before the last DATA",
        survey.counts_lines: "the lines that it counts are not joined",
        survey.keeps_assembly: "the assembler is left as it is",
        survey.hides_token: "it is left as it is",
    }
    return [hazard.note(consequence) for hazard, consequence in consequences.items() if hazard]


class _Joiner:
    """Takes lines in order, and adds each to the one before if it can."""

    def __init__(self, survey: Survey, for_text: bool) -> None:
        self._survey = survey
        self._for_text = for_text
        self._drafts: list[UnnumberedLine] = []
        self._gone: list[int] = []
        """Empty lines that are jumped to, which the next line must answer for."""
        self._last: Statement | None = None
        """The end of the latest line, if more may follow it."""
        self._size = 0

    def add_verbatim(self, index: int) -> None:
        self._start(index, self._survey.program[index].text)
        self._last = None

    def add(self, index: int, statements: list[Statement]) -> None:
        survey = self._survey
        is_fixed = survey.fixes_lines is not None or index in survey.counted
        if not statements:
            self._add_empty(index, is_fixed)
            return
        text = packed(statements)
        size = len(with_needed_spaces(text) if self._for_text else text)
        stands_alone = is_fixed or survey.uses_erl is not None
        if not stands_alone and self._for_text and size > LONGEST_TEXT and not fits_as_text(text):
            self._add_in_parts(index, statements)
            return
        if stands_alone or survey.is_sought(index) or self._gone or not self._join(statements[0], text, size):
            self._start(index, text)
            self._size = size
        is_open = not stands_alone and _can_be_followed(statements, survey.is_run_into[index])
        self._last = statements[-1] if is_open else None

    def finish(self) -> list[UnnumberedLine]:
        if self._gone:
            self._start(self._gone.pop(), b"")
        return self._drafts

    def _start(self, index: int, text: bytes) -> None:
        self._drafts.append(UnnumberedLine(index, text, tuple(self._gone)))
        self._gone.clear()

    def _add_empty(self, index: int, is_fixed: bool) -> None:
        survey = self._survey
        is_sought = survey.is_sought(index)
        needs_its_number = (
            survey.computes_jump or survey.computes_restore or survey.program[index].number == 0
        )
        if is_fixed or (is_sought and needs_its_number):
            self._start(index, b"")
            self._last = None
        elif is_sought:
            self._gone.append(index)

    def _add_in_parts(self, index: int, statements: list[Statement]) -> None:
        """A line that was crunched already may be too long once it has the spaces that text needs."""
        survey = self._survey
        runs = flow.split_line(statements, survey.is_run_into[index])
        has_numbers = not survey.fixes_numbers or len(free_numbers(survey, index, 1)) >= len(runs)
        self._last = None
        for run in runs if has_numbers else [statements]:
            text = packed(run)
            size = len(with_needed_spaces(text))
            if not self._join(run[0], text, size):
                self._start(index, text)
                self._size = size
            self._last = run[-1]
        self._last = None

    def _join(self, first: Statement, text: bytes, size: int) -> bool:
        if self._last is None:
            return False
        if self._last.kind == "DATA":
            if first.kind != "DATA" or not PLAIN_DATA.fullmatch(first.plain):
                return False
            gap, text, size = b",", first.plain, size - 1
        elif first.leads and flow.changes_at_line_start(first):
            return False
        elif (comma := continuation(self._last, first)) is not None:
            gap, text, size = comma, text[1:], size - 1
        else:
            gap = joint(self._last, first._replace(colons=1), text)
        size += self._size + (self._for_text or len(gap))
        if size > LONGEST_TEXT:
            return False
        self._drafts[-1] = self._drafts[-1]._replace(text=self._drafts[-1].text + gap + text)
        self._size = size
        return True


def _can_be_followed(statements: list[Statement], is_run_into: bool) -> bool:
    if statements[0].kind == "DATA":
        return PLAIN_DATA.fullmatch(statements[0].plain) is not None
    # The tokeniser stops at LOCAL DATA and RESTORE DATA too, and ON would find an ELSE that was not its own.
    if any(statement.kind.endswith("DATA") or statement.kind == ON_LIST for statement in statements):
        return False
    return flow.line_ends(statements, is_run_into)[-1] and not _leaves_escape_pending(statements)


def _leaves_escape_pending(statements: list[Statement]) -> bool:
    """When GET is answered with Escape, the error comes at the next line or loop end."""
    used = nodes_in(tuple(statement.tree for statement in statements))
    waits = any(isinstance(node, nodes.Function) and node.keyword in ("GET", "GET$") for node in used)
    return waits and statements[-1].kind not in ("UNTIL", "NEXT", "ENDWHILE")
