"""What a program does that depends on how its lines are laid out and numbered."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bbcbasic.cpu.arm import assembler as arm
from bbcbasic.cpu.choosing import processors_in
from bbcbasic.cpu.mos6502 import assembler as mos6502
from bbcbasic.models import ARCHIMEDES, BBC_MICRO
from bbcbasic.program.editing.renumbering import computes_a_line_number
from bbcbasic.program.tokens.image import Line, program_size
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.tokeniser import decode_line_number
from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import BLOCK_IF, ON_LIST
from bbcbasic.tools.analysis.assembler_listing import may_list
from bbcbasic.tools.analysis.flow import constant_of, lines_run_into
from bbcbasic.tools.analysis.statements import BROKEN, SourceLine, Statement, read_program

_COMPARISONS = ("=", "<>", "<", ">", "<=", ">=")
_MEMORY_SETTINGS = ("HIMEM", "LOMEM", "PAGE")
_TRACES_NOTHING = ("TRACE OFF", "TRACE CLOSE", "TRACE TO")
_OWN_ADDRESS = re.compile(r"(?:^|[-+?!$(])(?:PAGE|TOP)(?:$|[-+)])")


class Hazard(NamedTuple):
    """Something that a program does, and the first line that does it."""

    line: int
    cause: str

    def note(self, consequence: str) -> str:
        return f"line {self.line} {self.cause}, so {consequence}"


class Survey:
    """Lines are known by their index in `program`, as a tokenised file may use a number twice."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.processors = set(processors_in(line.text for line in lines))
        is_6502 = self.processors == {"6502"}
        self.program = read_program(lines, (mos6502 if is_6502 else arm).read_assembly)
        self.reads_itself: Hazard | None = None
        self.computes_jump: Hazard | None = None
        self.computes_restore: Hazard | None = None
        self.counts_lines: Hazard | None = None
        self.traces: Hazard | None = None
        self.acts_on_erl: Hazard | None = None
        self.uses_erl: Hazard | None = None
        self.evaluates: Hazard | None = None
        self.keeps_assembly: Hazard | None = None
        self.hides_token: Hazard | None = None

        self.index_of = _findable_lines(lines)
        self.references: set[int] = set()
        """The line numbers that the program names, whether or not they exist."""
        self.names_line_zero = False
        """GOSUB FALSE does, with no line number that could be changed."""
        self.counted: set[int] = set()
        """Lines that RESTORE+ counts, which must each stay one line."""
        self.verbatim: set[int] = set()
        """Lines that must not change at all."""

        self._last_data = max((at for at, line in enumerate(self.program) if _is_data(line)), default=-1)
        self._counted_to = -1
        page = (BBC_MICRO if is_6502 else ARCHIMEDES).memory_map.page
        self._addresses = range(page, page + program_size(lines))
        for index, line in enumerate(self.program):
            self._survey_line(index, line)
        self._survey_assembly()
        self._survey_evaluated_strings()
        self.targets = self._find_targets()
        self.is_run_into = lines_run_into(self.program, self.targets)

    @property
    def fixes_lines(self) -> Hazard | None:
        """Why each line must stay one line, with its number."""
        return self.traces or self.acts_on_erl

    @property
    def fixes_numbers(self) -> Hazard | None:
        return self.fixes_lines or self.computes_jump or self.computes_restore

    def _survey_line(self, index: int, line: SourceLine) -> None:
        self.references.update(
            decode_line_number(part) for kind, part in pieces(line.text) if kind == "reference"
        )
        if _hides_token(line):
            self.verbatim.add(index)
            self.hides_token = self.hides_token or Hazard(
                line.number, "has a character in its text that BASIC takes for ELSE, THEN or OF"
            )
        for statement in line.statements:
            self._survey_commands(index, statement)
            self._survey_functions(line.number, statement)
            self._survey_addresses(line.number, statement)
        if index <= self._counted_to:
            self.counted.add(index)

    def _survey_commands(self, index: int, statement: Statement) -> None:
        number = self.program[index].number
        # `GOTO 100+n` is an error here, but another dialect would compute it.
        if statement.kind == BROKEN and computes_a_line_number(statement.plain):
            self.computes_jump = self.computes_jump or Hazard(number, "has a computed GOTO or the like")
        match statement.tree:
            case nodes.Command("GOTO" | "GOSUB" as keyword, targets):
                self._note_jumps(number, keyword, targets, statement)
            case nodes.On("ON GOTO" | "ON GOSUB" as keyword, _, entries):
                self._note_jumps(number, keyword, [entry.target for entry in entries], statement)
            case nodes.Command("RESTORE", targets) if self._computes_any(targets, statement):
                self.computes_restore = self.computes_restore or Hazard(number, "has a computed RESTORE")
            case nodes.Command("RESTORE +", (count,)):
                self._note_count(index, count)
            case nodes.Command(keyword) if keyword.startswith("TRACE") and keyword not in _TRACES_NOTHING:
                self.traces = self.traces or Hazard(number, "uses TRACE")

    def _note_jumps(self, number: int, keyword: str, targets: Sequence[Any], statement: Statement) -> None:
        if self._computes_any(targets, statement):
            self.computes_jump = self.computes_jump or Hazard(number, f"has a computed {keyword}")

    def _computes_any(self, targets: Sequence[Any], statement: Statement) -> bool:
        references = [
            decode_line_number(part) for kind, part in pieces(statement.text) if kind == "reference"
        ]
        others = Counter(map(constant_of, targets)) - Counter(references)
        self.names_line_zero |= 0 in others
        return bool(others.keys() - {0})

    def _note_count(self, index: int, count: object) -> None:
        if (lines := constant_of(count)) is None:
            lines = len(self.program)
        # RESTORE+0 and RESTORE+1 mean the next DATA, however the lines before it are arranged.
        if lines > 1 or index >= self._last_data:
            self._counted_to = max(self._counted_to, index + max(lines, 1))
            self.counts_lines = self.counts_lines or Hazard(self.program[index].number, "has RESTORE+")

    def _survey_functions(self, number: int, statement: Statement) -> None:
        used = [node for node in nodes_in(statement.tree) if isinstance(node, nodes.Function)]
        excused = {id(node) for node in _harmless_uses(statement)}
        for node in used:
            is_excused = id(node) in excused
            if node.keyword in ("PAGE", "TOP") and not is_excused:
                cause = f"uses {node.keyword}, and may read the program itself"
                self.reads_itself = self.reads_itself or Hazard(number, cause)
            elif node.keyword == "ERL":
                self.uses_erl = self.uses_erl or Hazard(number, "uses ERL")
                if not is_excused:
                    self.acts_on_erl = self.acts_on_erl or Hazard(number, "uses ERL")
            elif node.keyword == "EVAL":
                self.evaluates = self.evaluates or Hazard(number, "uses EVAL")

    def _survey_addresses(self, number: int, statement: Statement) -> None:
        for access in nodes_in(statement.tree):
            for node in nodes_in(access) if isinstance(access, nodes.Indirect) else ():
                if (constant_of(node) or 0) in self._addresses or node == nodes.Function("LOMEM", ()):
                    self.reads_itself = self.reads_itself or Hazard(number, "may read the program itself")

    def _survey_assembly(self) -> None:
        assembling = [
            index
            for index, line in enumerate(self.program)
            if line.starts_in_assembler or any(statement.kind == "[" for statement in line.statements)
        ]
        is_mixed = len(self.processors) > 1
        if assembling and (is_mixed or may_list(self.program)):
            self.verbatim.update(assembling)
            cause = "starts code for two processors" if is_mixed else "may list what it assembles"
            self.keeps_assembly = Hazard(self.program[assembling[0]].number, cause)

    def _survey_evaluated_strings(self) -> None:
        for line in self.program if self.evaluates else ():
            for node in nodes_in(tuple(statement.tree for statement in line.statements)):
                if isinstance(node, nodes.Literal) and _OWN_ADDRESS.search(str(node.value)):
                    cause = "may give PAGE or TOP to EVAL, and read the program itself"
                    self.reads_itself = self.reads_itself or Hazard(line.number, cause)

    def _find_targets(self) -> set[int]:
        if self.computes_jump:
            return set(range(len(self.program)))
        numbers = self.references | ({0} if self.names_line_zero else set())
        return {self.index_of[number] for number in numbers if number in self.index_of}

    def is_sought(self, index: int) -> bool:
        """Whether anything may look for the line by its number."""
        return index in self.targets or (self.computes_restore is not None and index <= self._last_data)


def _findable_lines(lines: Sequence[Line]) -> dict[int, int]:
    """The search for a number stops at the first that is not lower, so it misses a line out of order."""
    found: dict[int, int] = {}
    highest = -1
    for index, line in enumerate(lines):
        if line.number > highest:
            found[line.number], highest = index, line.number
    return found


def _is_data(line: SourceLine) -> bool:
    return any(statement.kind == "DATA" and statement.leads for statement in line.statements)


def _hides_token(line: SourceLine) -> bool:
    """The scans for ELSE, and for lines that end in THEN or OF, mind neither strings nor comments."""
    kinds = [statement.kind for statement in line.statements]
    if line.text.endswith((TOKEN["THEN"], TOKEN["OF"])) and kinds[-1] not in (BLOCK_IF, "CASE"):
        return True
    first_seeker = next((at for at, kind in enumerate(kinds) if kind in ("IF", ON_LIST)), len(kinds))
    return any(
        statement.kind != "ELSE" and TOKEN["ELSE"] in statement.text
        for statement in line.statements[first_seeker:]
    )


def _harmless_uses(statement: Statement) -> Iterator[object]:
    """An ERL that is only shown; a PAGE or TOP that only sets memory's bounds, or tells machines apart."""
    for node in nodes_in(statement.tree):
        match node:
            case nodes.Print(items):
                yield from (item for item in items if item == nodes.Function("ERL", ()))
            case nodes.Function("STR$", arguments):
                yield from (each for each in nodes_in(arguments) if each == nodes.Function("ERL", ()))
            case nodes.PseudoAssignment(nodes.Function(keyword)) if keyword in _MEMORY_SETTINGS:
                if not any(isinstance(each, nodes.Indirect) for each in nodes_in(node)):
                    yield from nodes_in(node)
            case nodes.Binary(operator, nodes.Function("PAGE") as page, nodes.Literal() | nodes.Decimal()):
                if operator in _COMPARISONS:
                    yield page
