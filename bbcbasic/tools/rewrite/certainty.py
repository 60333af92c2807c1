"""What is sure whenever control comes to a statement: which loops are open, and which variables exist.

Loops are matched as a program runs, so this follows every way that control can go, until nothing changes.
A loop's end needs no way back to its start, as the stack is then what it was the first time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, takewhile
from typing import NamedTuple

from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import BLOCK_IF, JUMP, ON_LIST
from bbcbasic.tools.analysis.flow import constant_of, is_exit
from bbcbasic.tools.analysis.statements import BROKEN, Statement
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.rewrite.meaning import runs_basic
from bbcbasic.tools.rewrite.names import is_library

_CALL = "a call"
_OPENED_BY = {"UNTIL": "REPEAT", "ENDWHILE": "WHILE", "ENDPROC": _CALL, "=": _CALL, "RETURN": _CALL}
_HANDLERS = ("ON ERROR", "ON ERROR LOCAL")
_OTHER_FRAMES = ("LOCAL ERROR", "LOCAL DATA", "RESTORE ERROR", "RESTORE DATA")
_BLOCKS = {
    BLOCK_IF: (("block ELSE",), "ENDIF"),
    "CASE": (("WHEN", "OTHERWISE"), "ENDCASE"),
}
"""What opens a block, what starts the lines that it may skip to, and what ends it."""


class Certainty(NamedTuple):
    frames: tuple[str, ...] = ()
    """The top of the control stack, innermost last: "FOR x", "REPEAT", "WHILE" or a call."""
    variables: int = 0
    """A bit for each that exists."""

    def either(self, other: "Certainty") -> "Certainty":
        pairs = zip(reversed(self.frames), reversed(other.frames), strict=False)
        shared = sum(accumulate((one == two for one, two in pairs), min))
        return Certainty(self.frames[len(self.frames) - shared :], self.variables & other.variables)


class Certainties:
    """`may_be_basic_ii`: there FOR has a stack of its own, which UNTIL and returns do not unwind."""

    def __init__(self, survey: Survey, *, may_be_basic_ii: bool) -> None:
        self._survey = survey
        self._statements = statements = [each for line in survey.program for each in line.statements]
        self._starts = [0, *accumulate(len(line.statements) for line in survey.program)]
        self._known: dict[int, Certainty] = {}
        self._bits: defaultdict[str, int] = defaultdict(lambda: 1 << len(self._bits))
        if survey.hides_token or any(map(_cannot_be_followed, statements)):
            return
        self._assembles = any(each.assembler for each in statements)
        self._clears = any(map(_clears, statements))
        self._has_local_arrays = any(
            isinstance(node, nodes.WholeArray) for each in statements for node in nodes_in(each.tree)
        )
        self._routines = {
            each.tree.name: at for at, each in reversed(list(enumerate(statements))) if each.kind == "DEF"
        }
        self._skips = self._find_skips()
        self._ways = [ways for index in range(len(survey.program)) for ways in self._ways_on(index)]
        self._made = [self._variables_made(each) for each in statements]
        self._made_by_routine = {name: self._made_at_start(at) for name, at in self._routines.items()}
        self._leaves_loops_open = False
        self._follow()
        if may_be_basic_ii and not all(self._closes_the_top(at) for at in self._known):
            self._leaves_loops_open = True
            self._follow()

    def exists(self, line: int, index: int, name: str) -> bool:
        """Before that statement of the line with that index."""
        known = self._known.get(self._starts[line] + index, Certainty())
        return bool(known.variables & self._bits.get(name, 0))

    def innermost_loops(self, line: int, index: int) -> list[str]:
        """The variables of the FOR loops that are on top of the stack, innermost first, while they exist."""
        frames = self._known.get(self._starts[line] + index, Certainty()).frames[::-1]
        names = (frame.removeprefix("FOR ") for frame in frames)
        return list(takewhile(partial(self.exists, line, index), names))

    # Where control can go. A statement is known by its position among them all.

    def _find_skips(self) -> dict[int, int]:
        """From each part of a block to the next part, and from WHILE to just after its ENDWHILE."""
        skips = {}
        blocks: dict[str, list[int]] = {opener: [] for opener in (*_BLOCKS, "WHILE")}
        for at, statement in enumerate(self._statements):
            if statement.kind in blocks:
                blocks[statement.kind].append(at)
            elif statement.kind == "ENDWHILE" and blocks["WHILE"]:
                skips[blocks["WHILE"].pop()] = at + 1
            for opener, (parts, end) in _BLOCKS.items():
                if statement.leads and statement.kind in (*parts, end) and blocks[opener]:
                    skips[blocks[opener].pop()] = at
                if statement.kind in parts:
                    blocks[opener].append(at)
        return skips

    def _ways_on(self, line: int) -> Iterator[list[int]]:
        """For each statement of a line, where control may be next, unless by a call, an error or a skip."""
        start, end = self._starts[line : line + 2]
        for at in range(start, end):
            statement = self._statements[at]
            if statement.kind == "IF":
                elses = (later + 1 for later in range(at, end) if self._statements[later].kind == "ELSE")
                yield [at + 1, next(elses, end)]
            elif statement.kind == ON_LIST:
                yield [*range(at + 1, end + 1), *self._lines_named(statement, "GOTO")]
            elif statement.kind in ("ELSE", "DEF", *_HANDLERS):
                yield [end]
            else:
                yield self._lines_named(statement, "GOTO") if is_exit(statement) else [at + 1]

    def _lines_named(self, statement: Statement, keyword: str) -> list[int]:
        if statement.kind == ON_LIST and statement.tree.keyword == f"ON {keyword}":
            targets = [entry.target for entry in statement.tree.entries]
        else:
            is_named = statement.kind == keyword or (statement.kind, keyword) == (JUMP, "GOTO")
            targets = statement.tree.arguments if is_named else []
        index_of = self._survey.index_of
        return [self._starts[index_of[number]] for number in map(constant_of, targets) if number in index_of]

    def _entries(self) -> Iterator[tuple[int, Certainty]]:
        """Where control may come from somewhere that cannot be seen."""
        survey, statements = self._survey, self._statements
        yield from ((start, Certainty()) for start in self._starts[: None if survey.computes_jump else 1])
        libraries = (each.kind in ("LIBRARY", "OVERLAY") for each in statements)
        is_open = survey.evaluates or is_library(survey) or any(libraries)
        called = set() if is_open else {name for each in statements for name in _calls(each)}
        yield from (self._entry(name, 0) for name in self._routines.keys() - called)

    def _entry(self, routine: str, variables: int) -> tuple[int, Certainty]:
        at = self._routines[routine]
        parameters = (each.target for each in self._statements[at].tree.parameters)
        return at + 1, Certainty((_CALL,), variables | self._bits_of(parameters))

    def _follow(self) -> None:
        self._known = {}
        waiting = list(self._entries())
        while waiting:
            at, known = waiting.pop()
            if at < len(self._statements):
                before = self._known.get(at)
                self._known[at] = known = known.either(before) if before else known
                if known != before:
                    waiting += self._step(at, known)

    def _step(self, at: int, known: Certainty) -> Iterator[tuple[int, Certainty]]:
        statement, (frames, variables) = self._statements[at], known
        routines = [name for name in _calls(statement) if name in self._routines]
        subroutines = self._lines_named(statement, "GOSUB")
        calls_out = bool(subroutines) or statement.kind == "GOSUB" or runs_basic(statement.tree)
        made = self._made[at]
        is_returned_to = statement.kind in ("REPEAT", "WHILE", *_HANDLERS) or isinstance(
            statement.tree, nodes.For
        )
        if self._clears and (calls_out or is_returned_to or _clears(statement)):
            variables = made = 0
        elif statement.kind not in (ON_LIST, "WHEN"):
            for name in routines:
                made |= self._made_by_routine[name]
        yield from (self._entry(name, variables) for name in routines)
        yield from ((start, Certainty((_CALL,), variables)) for start in subroutines)
        if statement.kind in _HANDLERS:
            yield at + 1, Certainty((), variables)
        if self._leaves_loops_open and (calls_out or statement.kind == "REPEAT"):
            frames = ()
        if at in self._skips:
            yield self._skips[at], Certainty(frames, variables)
        after = Certainty(self._frames_after(statement, frames), variables | made)
        yield from ((way, after) for way in self._ways[at])

    # Loops

    def _frames_after(self, statement: Statement, frames: tuple[str, ...]) -> tuple[str, ...]:
        tree, kind = statement.tree, statement.kind
        if isinstance(tree, nodes.For):
            return *frames, _for_frame(tree.variable)
        if kind in ("REPEAT", "WHILE"):
            return *frames, kind
        if kind in _OTHER_FRAMES or (isinstance(tree, nodes.Dim) and self._has_local_arrays):
            return ()
        closed = _frames_closed(statement, frames)
        return () if closed is None else frames[: len(frames) - closed]

    def _closes_the_top(self, at: int) -> bool:
        return _frames_closed(self._statements[at], self._known[at].frames) is not None

    # Variables

    def _bits_of(self, trees: Iterable[object]) -> int:
        return sum(self._bits[name] for name in {each.name for each in trees if isinstance(each, nodes.Name)})

    def _variables_made(self, statement: Statement) -> int:
        """One that has been read exists too, unless the assembler has let it pass."""
        if statement.kind in ("DEF", "WHEN", ON_LIST):
            return 0
        if not self._assembles:
            return self._bits_of(nodes_in(statement.tree))
        is_set = isinstance(statement.tree, nodes.Assignment | nodes.For)
        return self._bits_of(statement.tree[:1]) if is_set else 0

    def _made_at_start(self, definition: int) -> int:
        """By a routine, before the first statement at which control can take another way."""
        made = 0
        for at in range(definition + 1, len(self._statements)):
            if self._ways[at] != [at + 1] or at in self._skips or self._statements[at].kind in _HANDLERS:
                break
            made |= self._made[at]
        return made


def _cannot_be_followed(statement: Statement) -> bool:
    return statement.kind == BROKEN or (statement.kind in ("WHEN", "OTHERWISE") and not statement.leads)


def _for_frame(variable: object) -> str:
    return f"FOR {variable.name if isinstance(variable, nodes.Name) else ''}"


def _frames_closed(statement: Statement, frames: tuple[str, ...]) -> int | None:
    """How many the statement takes off the stack, or None if they may not be the ones on top."""
    if statement.kind in _OPENED_BY:
        return 1 if frames[-1:] == (_OPENED_BY[statement.kind],) else None
    slots = statement.tree.arguments if statement.kind == "NEXT" else ()
    matches = [
        frame.startswith("FOR ") if slot == nodes.Empty() else frame == _for_frame(slot) != "FOR "
        for slot, frame in zip(slots, reversed(frames), strict=False)
    ]
    return len(slots) if sum(matches) == len(slots) else None


def _calls(statement: Statement) -> list[str]:
    return [node.name for node in nodes_in(statement.tree) if isinstance(node, nodes.Call)]


def _clears(statement: Statement) -> bool:
    is_setting = isinstance(statement.tree, nodes.PseudoAssignment)
    return statement.kind == "CLEAR" or (is_setting and statement.tree.target.keyword == "LOMEM")
