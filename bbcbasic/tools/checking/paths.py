"""Follows every way through a program, with the loops that are open and the routine that is running.

The machine matches loops and returns as it runs, so that is how they are matched here. A loop's way back is
not followed: it arrives with the same loops open as the way in did.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from bbcbasic.compiler.ir.blocks import Constant
from bbcbasic.diagnosis.trial import Verb
from bbcbasic.syntax import nodes
from bbcbasic.syntax.reader import BLOCK_IF, JUMP, ON_LIST
from bbcbasic.tools.analysis.flow import is_exit
from bbcbasic.tools.checking.blocks import Blocks
from bbcbasic.tools.checking.program import CodeSite, Program

MAIN, ANYWHERE = -1, -2
RETURNS = {"ENDPROC": "PROC", "=": "FN", "RETURN": "GOSUB"}
CLOSERS = {"NEXT": "FOR", "UNTIL": "REPEAT", "ENDWHILE": "WHILE"}
_STOPS = frozenset({"CHAIN", "END", "ERROR", "ERROR EXT", "QUIT", "RUN", "STOP"})
_DEEPEST_LOOPS = 16
_MOST_VISITS = 6
"""A statement that can be reached in more ways than this is taken to be reached in any way."""


class Visit(NamedTuple):
    """One way of being at a statement."""

    routine: int
    """The DEF or the first statement of the subroutine that is running; or MAIN, or ANYWHERE."""
    loops: tuple[int, ...] | None
    """The statements that opened them, innermost last. None if that is not known."""


def opener_of(site: CodeSite) -> str:
    return "FOR" if isinstance(site.node, nodes.For) else site.kind


def counter_of(node: object) -> str | None:
    return node.name if isinstance(node, nodes.Name) else None


class Paths:
    """Statements are known by their index."""

    def __init__(self, program: Program, blocks: Blocks) -> None:
        self._program = program
        self._sites = program.sites
        self._blocks = blocks
        self.visits: list[set[Visit]] = [set() for _ in program.sites]
        self.successors: defaultdict[int, set[int]] = defaultdict(set)
        self.subroutines: defaultdict[int, set[int]] = defaultdict(set)
        """Where each GOSUB goes."""
        self.exits: defaultdict[int, set[int]] = defaultdict(set)
        """For each routine, the statements at which it may return."""
        self.vague: set[int] = set()
        """Routines that have been lost track of."""
        self.succeeded: set[int] = set()
        self.failed: dict[int, tuple[Visit, str | None]] = {}
        """One way in which each closer, return or LOCAL fails; and the counter that a NEXT wanted."""
        self.closed: set[int] = set()
        """The loops that something closes, or may."""
        self.dropped_by: dict[int, int] = {}
        """For a loop, an outer loop's closer that throws it away."""
        self.run_into: dict[int, set[int]] = {}
        """For a DEF or the program's end, the routines that come to it from the line above."""
        self.cases: dict[int, int] = {}
        """For each clause, its CASE."""
        self._endwhiles = self._match_whiles()
        self._queue: list[tuple[int, Visit]] = []
        self._waiting: defaultdict[int, list[tuple[int, Visit]]] = defaultdict(list)
        self._jumps_anywhere = False
        self._presumed: set[int] = set()
        self.follow(0, Visit(MAIN, ()))
        for site in self._sites:
            if site.kind == "DEF" and site.statement.leads and site.node.name:
                self._arrive(site.index, Visit(site.index, ()), is_entry=True)
        self._run()
        for index, visit in chain.from_iterable(self._waiting.values()):
            self.closed.update(visit.loops or ())
            self._presume_after(index)

    def follow(self, index: int, visit: Visit) -> None:
        self._arrive(index, visit)
        self._run()

    def is_live(self, index: int) -> bool:
        return index >= len(self.visits) or bool(self.visits[index]) or index in self.cases

    def is_code(self, index: int) -> bool:
        """It is live, or would be but for a jump that fails or a call that never returns."""
        return self.is_live(index) or index in self._presumed

    def always_fails(self, index: int) -> bool:
        return index in self.failed and index not in self.succeeded

    def kind_of(self, routine: int) -> str:
        """FN, PROC or GOSUB; or "" for the main program."""
        if routine < 0:
            return ""
        site = self._sites[routine]
        return "GOSUB" if site.kind != "DEF" else "FN" if site.node.name.startswith("FN") else "PROC"

    def _match_whiles(self) -> dict[int, int]:
        opened, ends = [], {}
        for site in self._sites:
            if site.kind == "WHILE":
                opened.append(site.index)
            elif site.kind == "ENDWHILE" and opened:
                ends[opened.pop()] = site.index
        return ends

    # The work list

    def _arrive(self, index: int, visit: Visit, is_entry: bool = False) -> None:
        if not is_entry and (index == len(self._sites) or self._sites[index].kind == "DEF"):
            self.run_into.setdefault(index, set()).add(visit.routine)
        if index == len(self._sites):
            self._may_return(visit.routine, None)
            return
        visits = self.visits[index]
        is_too_much = len(visits) >= _MOST_VISITS or len(visit.loops or ()) > _DEEPEST_LOOPS
        if is_too_much and visit not in visits and not is_entry:
            self.closed.update(visit.loops or ())
            if len(visits) >= 2 * _MOST_VISITS:
                self._lose_track(visit)
            visit = Visit(visit.routine if len(visits) < 2 * _MOST_VISITS else ANYWHERE, None)
        if visit not in visits:
            visits.add(visit)
            self._queue.append((index, visit))

    def _run(self) -> None:
        while self._queue:
            index, visit = self._queue.pop()
            site = self._sites[index]
            if (routine := next(self._unreturned(site), None)) is not None:
                self._waiting[routine].append((index, visit))
                continue
            for following, after in self._step(site, visit):
                self.successors[index].add(following)
                self._arrive(following, after)

    def _unreturned(self, site: CodeSite) -> Iterator[int]:
        """The routines that it calls, and that are not yet known to come back."""
        called = [self._program.definitions.get(name) for name in site.names(Verb.CALLS)]
        routines = [each.index for each in called if each and site.kind != ON_LIST]
        if site.kind == "GOSUB" and (target := self._line(site.constant)) is not None:
            self._gosub(site, target)
            routines.append(target)
        return (each for each in routines if each not in self.exits and each < len(self._sites))

    def _may_return(self, routine: int, at: int | None) -> None:
        self.exits[routine].update(() if at is None else (at,))
        self._queue += self._waiting.pop(routine, ())

    def _lose_track(self, visit: Visit) -> None:
        self.vague.add(visit.routine)
        self.closed.update(visit.loops or ())
        self._may_return(visit.routine, None)

    def _lose_way(self, site: CodeSite, visit: Visit) -> None:
        """There is no telling where a statement was meant to lead."""
        self._lose_track(visit)
        self._presume_after(site.index)

    def _presume_after(self, index: int) -> None:
        """What follows was meant to be run, as far as an exit that is sure."""
        for site in map(self._sites.__getitem__, range(index + 1, len(self._sites))):
            if site.index in self._presumed or site.kind == "DEF":
                break
            self._presumed.add(site.index)
            if site.statement.leads and is_exit(site.statement):
                break

    # One statement

    def _step(self, site: CodeSite, visit: Visit) -> Iterator[tuple[int, Visit]]:
        following, kind = site.index + 1, site.kind
        if opener_of(site) in CLOSERS.values():
            if kind == "WHILE" and not site.constant and site.index in self._endwhiles:
                yield self._endwhiles[site.index] + 1, visit
            loops = None if visit.loops is None else (*visit.loops, site.index)
            if loops is None or (kind == "WHILE" and site.constant == 0):
                self.closed.add(site.index)
            yield following, visit._replace(loops=loops)
        elif kind in CLOSERS:
            yield from ((following, visit._replace(loops=loops)) for loops in self._close(site, visit))
        elif kind in RETURNS:
            self._judge(
                site, visit, visit.routine == ANYWHERE or self.kind_of(visit.routine) == RETURNS[kind]
            )
            self._may_return(visit.routine, site.index)
        elif kind in ("ON ERROR", "ON ERROR LOCAL"):
            yield following, Visit(MAIN, ()) if kind == "ON ERROR" else visit
            yield self._program.site_at(site.line + 1), visit
        elif site.is_misread and (kind in _STOPS or (kind == "DEF" and visit.routine == site.index)):
            self._lose_way(site, visit)
        elif kind == "DEF":
            yield following if visit.routine == site.index else self._program.site_at(site.line + 1), visit
        elif kind not in _STOPS:
            if kind == "LOCAL":
                is_in_routine = self.kind_of(visit.routine) in ("FN", "PROC") or visit.routine == ANYWHERE
                self._judge(site, visit, is_in_routine and not visit.loops)
            yield from ((index, visit) for index in self._branches(site, visit))

    def _judge(self, site: CodeSite, visit: Visit, succeeds: bool, counter: str | None = None) -> None:
        if succeeds:
            self.succeeded.add(site.index)
        elif site.index not in self.failed or (visit.routine == MAIN) == (site.kind == "RETURN"):
            self.failed[site.index] = visit, counter

    def _branches(self, site: CodeSite, visit: Visit) -> Iterator[int]:
        site_at, ifs, cases = self._program.site_at, self._blocks.ifs, self._blocks.cases
        following, line, kind = site.index + 1, site.line, site.kind
        is_last = following == site_at(line + 1)
        if ifs.opens[line] and is_last and (kind == BLOCK_IF or site.trial.failure):
            if not site.constant and (part := ifs.part_after[line]) is not None:
                yield site_at(part) + 1
            if site.constant != 0:
                yield following
        elif kind == "IF":
            if not site.constant:
                yield site_at(line, site.node.otherwise)
            if site.constant != 0:
                yield following
        elif kind == "ELSE":
            yield site_at(line + 1)
        elif kind in ("block ELSE", "WHEN", "OTHERWISE"):
            end = (ifs if kind == "block ELSE" else cases).own_end[line]
            yield following if end is None else site_at(end)
        elif kind == "CASE" and cases.part_after[line] is not None and cases.opens[line]:
            yield from self._clauses(site)
        elif kind in ("GOTO", JUMP, "GOSUB", ON_LIST):
            yield from self._jumps(site, visit)
        else:
            yield following

    def _clauses(self, site: CodeSite) -> Iterator[int]:
        cases, clause = self._blocks.cases, self._blocks.cases.part_after[site.line]
        while clause is not None:
            index = self._program.site_at(clause)
            self.cases[index] = site.index
            yield index + 1
            if self._sites[index].kind != "WHEN":
                break
            clause = cases.part_after[clause] if not cases.opens[clause] else self._past_inner(clause)

    def _past_inner(self, line: int) -> int | None:
        end = self._blocks.cases.end_after[line]
        return None if end is None else self._blocks.cases.part_after[end]

    def _jumps(self, site: CodeSite, visit: Visit) -> Iterator[int]:
        keyword = site.node.keyword
        targets = [self._line(value.value) for value in site.trial.values if isinstance(value, Constant)]
        if len(targets) < len(site.trial.values):
            self._jump_anywhere(visit)
        for target in targets:
            if target is not None and keyword.endswith("GOSUB"):
                self._gosub(site, target)
            elif target is not None:
                yield target
        if site.trial.failure or None in targets:
            self._lose_way(site, visit)
        if keyword.endswith(("GOSUB", "PROC")):
            yield site.index + 1
        if site.kind == ON_LIST and site.node.otherwise:
            yield self._program.site_at(site.line, site.node.otherwise)

    def _line(self, number: int | None) -> int | None:
        line = self._program.survey.index_of.get(number) if number is not None else None
        return None if line is None else self._program.site_at(line)

    def _gosub(self, site: CodeSite, target: int) -> None:
        self.subroutines[site.index].add(target)
        is_plain = target < len(self._sites) and self._sites[target].kind != "DEF"
        if not is_plain:
            self._may_return(target, None)
        self._arrive(target, Visit(target, ()) if is_plain else Visit(ANYWHERE, None))

    def _jump_anywhere(self, visit: Visit) -> None:
        self._lose_track(visit)
        if not self._jumps_anywhere:
            self._jumps_anywhere = True
            for line in range(len(self._program.lines)):
                self._arrive(self._program.site_at(line), Visit(ANYWHERE, None))

    # Loops

    def _close(self, site: CodeSite, visit: Visit) -> Iterator[tuple[int, ...] | None]:
        """The loops that may be open once a closer lets control by."""
        loops, is_endless = visit.loops, site.kind == "UNTIL" and site.constant == 0
        for counter in site.node.arguments if site.kind == "NEXT" else (nodes.Empty(),):
            if loops is None:
                break
            depth = self._depth_of(site, loops, counter)
            if depth is None:
                self._judge(site, visit._replace(loops=loops), False, counter_of(counter))
                # It may have been meant for any of them; or, unless only its counter is wrong, for none.
                is_alike = bool(loops) and opener_of(self._sites[loops[-1]]) == CLOSERS[site.kind]
                yield from () if is_endless else (loops[:kept] for kept in range(len(loops) + (not is_alike)))
                return
            self.closed.add(loops[depth])
            self.dropped_by.update(dict.fromkeys(loops[depth + 1 :], site.index))
            opener, loops = self._sites[loops[depth]], loops[:depth]
            if site.kind == "ENDWHILE" and opener.constant:
                self.succeeded.add(site.index)
                return
        self.succeeded.add(site.index)
        if not is_endless:
            yield loops

    def _depth_of(self, site: CodeSite, loops: tuple[int, ...], counter: nodes.Expression) -> int | None:
        """A closer throws away the loops inside its own; but a NEXT with a name looks only beneath FORs."""
        for depth in reversed(range(len(loops))):
            opener = self._sites[loops[depth]]
            if opener_of(opener) == CLOSERS[site.kind]:
                names = counter_of(counter), counter_of(getattr(opener.node, "variable", None))
                if None in names or names[0] == names[1]:
                    return depth
            elif not isinstance(counter, nodes.Empty):
                break
        return None
