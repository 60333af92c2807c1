"""Mistakes in a program's flow: unmatched loops and returns, running into a DEF, and missing lines."""

from bisect import bisect
from collections.abc import Iterator

from bbcbasic.compiler.ir.blocks import Constant
from bbcbasic.diagnosis.trial import Verb
from bbcbasic.syntax.hints import Advice
from bbcbasic.syntax.reader import JUMP, ON_LIST, STAR
from bbcbasic.tools.checking.findings import ERROR, WARNING, Flaw
from bbcbasic.tools.checking.paths import (
    ANYWHERE,
    CLOSERS,
    MAIN,
    RETURNS,
    Paths,
    Visit,
    counter_of,
    opener_of,
)
from bbcbasic.tools.checking.program import CodeSite, Program

_CLOSER_OF = {opener: closer for closer, opener in CLOSERS.items()}
_ENDINGS = {"PROC": "ENDPROC", "FN": "= and its result", "GOSUB": "RETURN"}
_MAY_NOT_RETURN = ("CALL", "OSCLI", STAR)
NO_CODE = ("REM", "DATA")


def is_library(program: Program, paths: Paths) -> bool:
    """Whether it starts with a DEF, and has no main program."""
    code = [site for site in program.sites if site.kind not in NO_CODE]
    return bool(code) and code[0].kind == "DEF" and not any(_is_outside(site, paths) for site in code)


def _is_outside(site: CodeSite, paths: Paths) -> bool:
    if paths.is_live(site.index):
        is_main = {visit.routine for visit in paths.visits[site.index]} == {MAIN}
        return is_main and site.statement.leads and site.kind != "END"  # A handler runs as if it were.
    return bool(site.names(Verb.CALLS)) and not paths.is_code(site.index)


class ControlCheck:
    def __init__(self, program: Program, paths: Paths) -> None:
        self._program = program
        self._sites = program.sites
        self._paths = paths
        self._explained: set[int] = set()
        """Loops that a finding has already spoken of."""
        self._dropped = sorted(paths.dropped_by)

    def flaws(self, *, is_library: bool) -> Iterator[Flaw]:
        paths = self._paths
        for index, (visit, counter) in sorted(paths.failed.items()):
            site = self._sites[index]
            if paths.always_fails(index) and not site.trial.failure:
                yield site.flaw(ERROR, self._why_it_fails(site, visit, counter))
            elif site.kind == "RETURN" and visit.routine == MAIN:
                yield from self._run_into_subroutine(site)
        yield from self._unclosed_loops()
        yield from self._run_into_definitions(is_library)
        yield from self._missing_lines()

    def _title(self, site: CodeSite) -> str:
        counter = counter_of(getattr(site.node, "variable", None))
        return f"the {opener_of(site)}{f' {counter}' if counter else ''} on {self._program.line_name(site)}"

    def _routine_name(self, routine: int) -> str:
        site = self._sites[routine]
        return site.node.name if site.kind == "DEF" else f"The subroutine at {self._program.line_name(site)}"

    # Closers and returns

    def _why_it_fails(self, site: CodeSite, visit: Visit, counter: str | None) -> str:
        kind = self._paths.kind_of(visit.routine)
        if site.kind in CLOSERS:
            return self._why_no_loop(site, visit, counter)
        if site.kind == "LOCAL":
            if visit.loops and kind in ("FN", "PROC"):
                outermost = self._sites[visit.loops[0]]
                return f"LOCAL cannot be inside a loop: move it above {self._title(outermost)}."
            return "LOCAL works only in a procedure or a function."
        if kind:
            return f"{self._routine_name(visit.routine)} must end with {_ENDINGS[kind]}, not {site.kind}."
        needs = {"ENDPROC": "a procedure", "=": "a function", "RETURN": "a GOSUB"}[site.kind]
        return f"{site.kind} ends {needs}, but here the main program is running, which stops with END."

    def _why_no_loop(self, site: CodeSite, visit: Visit, counter: str | None) -> str:
        closer = f"{site.kind} {counter}" if counter else site.kind
        self._explained.update(visit.loops or ())
        place = bisect(self._dropped, site.index)
        for loop in reversed(self._dropped[max(place - 3, 0) : place]):
            opener, dropper = self._sites[loop], self._sites[self._paths.dropped_by[loop]]
            is_same = counter in (None, counter_of(getattr(opener.node, "variable", None)))
            if opener_of(opener) == CLOSERS[site.kind] and is_same and loop not in self._paths.closed:
                self._explained.add(loop)
                return (
                    f"{closer} comes too late: the {dropper.kind} on {self._program.line_name(dropper)} "
                    f"closes an outer loop, and this one with it. Close the inner loop first."
                )
        if visit.loops:
            inner = self._sites[visit.loops[-1]]
            wanted = _CLOSER_OF[opener_of(inner)]
            if name := counter_of(getattr(inner.node, "variable", None)):
                wanted += f" {name}"
            return f"{closer} does not match {self._title(inner)}, which needs {wanted}."
        return f"{closer} has no {CLOSERS[site.kind]} to go back to: add one, or take this out."

    def _unclosed_loops(self) -> Iterator[Flaw]:
        paths = self._paths
        for site in self._sites:
            opener = opener_of(site)
            is_open = site.index not in paths.closed and site.index not in self._explained
            if opener in _CLOSER_OF and is_open and paths.is_live(site.index) and not site.trial.failure:
                hint = f"This {opener} has no {_CLOSER_OF[opener]}, so it never loops. Add one."
                yield site.flaw(WARNING, hint)

    # Running on

    def _run_into_subroutine(self, site: CodeSite) -> Iterator[Flaw]:
        paths = self._paths
        for start in sorted(visit.routine for visit in paths.visits[site.index] if visit.routine > 0):
            above = self._code_above(start)
            if (
                above is None
                or above.kind in ("GOTO", JUMP)
                or above.index + 1 not in paths.successors[above.index]
            ):
                continue
            if {visit.routine for visit in paths.visits[above.index]} == {MAIN}:
                hint = "The main program runs on into this subroutine, and its RETURN. Put END above it."
                flaw = self._sites[start].flaw(WARNING, hint)
                yield flaw._replace(advice=flaw.advice._replace(word=f"subroutine {start}"))

    def _run_into_definitions(self, is_library: bool) -> Iterator[Flaw]:
        """Each routine is reported at the first DEF that it meets. A DEF of one line is harmless."""
        reported = {ANYWHERE, MAIN} if is_library else {ANYWHERE}
        for index, routines in sorted(self._paths.run_into.items()):
            if index < len(self._sites) and not self._has_more_lines(self._sites[index]):
                continue
            for routine in sorted(routines - reported):
                if index < len(self._sites):
                    yield self._runs_into(routine, self._sites[index])
                elif self._paths.kind_of(routine) in ("FN", "PROC"):
                    hint = f"{self._routine_name(routine)} can reach the program's end, which stops it."
                    yield self._sites[routine].flaw(WARNING, f"{hint} {self._cure(routine)}")
            reported |= routines

    def _has_more_lines(self, definition: CodeSite) -> bool:
        following = self._program.site_at(definition.line + 1)
        return definition.statement.leads and any(
            visit.routine == definition.index
            for visits in self._paths.visits[following : following + 1]
            for visit in visits
        )

    def _runs_into(self, routine: int, definition: CodeSite) -> Flaw:
        paths = self._paths
        kind = paths.kind_of(routine)
        ends = [self._sites[index].kind for index in paths.exits.get(definition.index, ())]
        above = self._code_above(definition.index)
        may_leave = above is not None and above.kind in _MAY_NOT_RETURN
        fails = bool(ends) and all(RETURNS[end] != kind for end in ends) and not may_leave
        name = "The main program" if routine == MAIN else self._routine_name(routine)
        if routine != MAIN:
            cure = self._cure(routine)
        elif above is None:
            cure = "Move the routines below the main program, and put END between."
        else:
            cure = "Put END above this line."
        return definition.flaw(
            ERROR if fails else WARNING, f"{name} runs on into {definition.node.name}. {cure}"
        )

    def _code_above(self, index: int) -> CodeSite | None:
        return next(
            (self._sites[at] for at in reversed(range(index)) if self._sites[at].kind not in NO_CODE), None
        )

    def _cure(self, routine: int) -> str:
        return f"End every way through it with {_ENDINGS[self._paths.kind_of(routine)]}."

    # Line numbers

    def _missing_lines(self) -> Iterator[Flaw]:
        program = self._program
        document, index_of = program.document, program.survey.index_of
        given = sorted(
            number for number in map(document.written_number, index_of.values()) if number is not None
        )
        for site in self._sites:
            jumps = site.trial.values if site.kind in ("GOTO", "GOSUB", "RESTORE", JUMP, ON_LIST) else ()
            for number in dict.fromkeys(value.value for value in jumps if isinstance(value, Constant)):
                if number not in index_of:
                    flaw = site.flaw(
                        program.if_unchanged, f"There is no line {number}. {_nearest(number, given)}"
                    )
                elif (number, program.lines[site.line].number) in document.unmatched:
                    reached = document.name_of(index_of[number])
                    flaw = site.flaw(WARNING, f"No line is numbered {number}, so this reaches {reached}.")
                else:
                    continue
                token = next((token for token in site.parsed.tokens if token.value == number), None)
                yield (
                    flaw._replace(advice=Advice(flaw.advice.hint, token.start, token.end)) if token else flaw
                )


def _nearest(number: int, numbers: list[int]) -> str:
    place = bisect(numbers, number)
    near = min(numbers[max(place - 1, 0) : place + 1], key=lambda each: abs(each - number), default=None)
    return "Number the line that is meant." if near is None else f"The nearest is {near}."
