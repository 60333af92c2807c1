"""Variables that are used before anything can have set them."""

from collections import defaultdict
from collections.abc import Iterator

from bbcbasic.diagnosis.spelling import name_length, shown
from bbcbasic.diagnosis.trial import Use, Verb
from bbcbasic.syntax.hints import Advice
from bbcbasic.syntax.reader import ON_LIST
from bbcbasic.tools.checking.findings import ERROR, Flaw
from bbcbasic.tools.checking.paths import Paths
from bbcbasic.tools.checking.program import CodeSite, Program


def span_of(use: Use) -> tuple[int, int]:
    return use.at, use.at + name_length(use.name)


class FirstUses:
    """Spreads through the program from its start. A way that needs a variable waits until any way has set it,
    and one that calls a routine until that has returned. What is still waiting at the end must fail.
    """

    def __init__(self, program: Program, paths: Paths, variables: set[str]) -> None:
        self._program = program
        self._paths = paths
        self._unset = set(variables)
        self._reached: set[int] = set()
        self._queue: list[tuple[int, int]] = []
        """Statements, each with how many of its uses are done."""
        self._waiting: defaultdict[str | int, list[tuple[int, int]]] = defaultdict(list)
        self._ends: defaultdict[int, list[int]] = defaultdict(list)
        for routine, exits in paths.exits.items():
            for index in exits:
                self._ends[index].append(routine)
        self._returned = {routine for routine, exits in paths.exits.items() if not exits}
        self._setters = {name: site for site in reversed(program.sites) for name in site.names(Verb.SETS)}
        self._blocked: list[str] = []

    def flaws(self) -> Iterator[Flaw]:
        self._reach(0)
        self._spread()
        for name in self._blocked:  # It grows as each is let by.
            if name in self._unset:
                index, done = min(self._waiting[name])
                yield self._too_early(self._program.sites[index], self._program.sites[index].trial.uses[done])
                self._set(name)
                self._spread()

    def _too_early(self, site: CodeSite, use: Use) -> Flaw:
        setter = self._setters[use.name]
        routines = [visit.routine for visit in self._paths.visits[setter.index] if visit.routine >= 0]
        routine = self._program.sites[min(routines)] if routines else None
        verb = "made" if use.name.endswith("(") else "set"
        hint = f"{shown(use.name)} is used here before it is {verb}, on {self._program.line_name(setter)}."
        if routine and routine.kind == "DEF" and routine.index not in self._reached:
            cure, word = f"Call {routine.node.name} first.", f"call {routine.node.name}"
        else:
            cure, word = "Do that first.", use.name
        return Flaw(site.line, ERROR, Advice(f"{hint} {cure}", *span_of(use), word=word))

    def _reach(self, index: int) -> None:
        if index not in self._reached and index < len(self._program.sites):
            self._reached.add(index)
            self._queue.append((index, 0))

    def _set(self, name: str) -> None:
        self._unset.discard(name)
        self._queue += self._waiting.pop(name, ())

    def _spread(self) -> None:
        while self._queue:
            index, done = self._queue.pop()
            site = self._program.sites[index]
            if self._gets_through(site, done):
                for following in self._paths.successors.get(index, ()):
                    self._reach(following)
                for routine in self._ends.get(index, ()):
                    self._returned.add(routine)
                    self._queue += self._waiting.pop(routine, ())

    def _gets_through(self, site: CodeSite, done: int) -> bool:
        may_wait = site.kind not in (ON_LIST, "WHEN", "CASE")
        for position, use in enumerate(site.trial.uses[done:], done):
            if use.verb is Verb.SETS:
                self._set(use.name)
            elif use.verb is Verb.READS and use.name in self._unset and may_wait:
                self._waiting[use.name].append((site.index, position))
                self._blocked.append(use.name)
                return False
            elif use.verb is Verb.CALLS and use.name in self._program.definitions:
                routine = self._program.definitions[use.name].index
                if not self._call(routine, (site.index, position)) and may_wait:
                    return False
        after_uses = site.index, len(site.trial.uses)
        returned = [self._call(target, after_uses) for target in self._paths.subroutines.get(site.index, ())]
        return all(returned) or not may_wait

    def _call(self, routine: int, resume: tuple[int, int]) -> bool:
        self._reach(routine)
        if routine not in self._returned:
            self._waiting[routine].append(resume)
        return routine in self._returned
