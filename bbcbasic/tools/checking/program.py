"""A whole program's statements, each tried by the compiler."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any

from bbcbasic.compiler.ir.blocks import Constant
from bbcbasic.compiler.ir.types import ANY, Type
from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.diagnosis.explaining import Explainer
from bbcbasic.diagnosis.trial import Trial, Verb, try_statement
from bbcbasic.keywords.library import Keywords
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.program.tokens.image import Line, join_lines
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.runtime.state import State
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import MISREADINGS, Advice
from bbcbasic.syntax.reader import ASSEMBLY, ParsedStatement
from bbcbasic.tools.analysis.statements import Statement
from bbcbasic.tools.analysis.survey import Survey
from bbcbasic.tools.checking.document import Document
from bbcbasic.tools.checking.findings import ERROR, WARNING, Flaw, Severity
from bbcbasic.tools.checking.mending import mend

_SPARE_MEMORY = 2**17
_REMARK_AS_VALUE = re.compile(rb"[-+*/=<>(,;\xe7\xf1] *(\xf4\w+[%$]?)")
_NAME = re.compile(r"(?<![\w&])(?:FN|PROC)?[A-Za-z_`][\w`]*[%$]?\(?", re.ASCII)


class CodeSite:
    """One statement in its place."""

    __slots__ = ("index", "kind", "line", "node", "parsed", "statement", "trial")

    def __init__(self, index: int, line: int, statement: Statement, parsed: ParsedStatement[Any]) -> None:
        self.index = index
        self.line = line
        self.statement = statement
        self.parsed = parsed
        self.kind = parsed.kind
        self.node = parsed.node
        self.trial = Trial([], None, [])

    @property
    def constant(self) -> Any:
        """Its condition or its line number, if that is always the same."""
        value = self.trial.values[0] if self.trial.values else None
        return value.value if isinstance(value, Constant) else None

    @property
    def is_misread(self) -> bool:
        """Whether it fails for its text, so that there is no telling what it was meant to do."""
        return self.trial.failure is not None and self.trial.failure.error.number in MISREADINGS

    def names(self, verb: Verb) -> list[str]:
        return [use.name for use in self.trial.uses if use.verb is verb]

    def flaw(self, severity: Severity, hint: str) -> Flaw:
        """One that marks its first word."""
        start = self.statement.start
        end = (
            self.parsed.tokens[self.kind == "DEF"].end
            if len(self.parsed.tokens) > (self.kind == "DEF")
            else start
        )
        return Flaw(self.line, severity, Advice(hint, start, end))


class Program:
    """The lines are mended first. Nothing has been tried until `try_all` is called."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.survey = Survey(document.lines)
        lines, flaws = mend(self.survey)
        self.mends = {flaw.line: flaw for flaw in reversed(flaws)}
        """The first on each line."""
        if lines != document.lines:
            self.survey = Survey(lines)
        self.lines = self.survey.program
        self.sites: list[CodeSite] = []
        self._first_sites = []
        for index, line in enumerate(self.lines):
            self._first_sites.append(len(self.sites))
            for statement in line.statements:
                if statement.parsed:
                    self.sites.append(CodeSite(len(self.sites), index, statement, statement.parsed))
        self._first_sites.append(len(self.sites))
        self.definitions: dict[str, CodeSite] = {}
        for site in self.sites:
            if site.kind == "DEF" and site.statement.leads and site.node.name not in ("", "FN", "PROC"):
                self.definitions.setdefault(site.node.name, site)

    @property
    def if_unchanged(self) -> Severity:
        """That of a missing line or name: a program that knows its own address may add to itself."""
        return WARNING if self.survey.reads_itself else ERROR

    def site_at(self, line: int, offset: int = 0) -> int:
        """The index of the first statement from there on, which at the end is the number of statements."""
        if line >= len(self.lines):
            return len(self.sites)
        first, last = self._first_sites[line : line + 2]
        return bisect_left(self.sites, offset, first, last, key=lambda site: site.statement.start)

    def sites_in(self, lines: range) -> list[CodeSite]:
        return self.sites[self.site_at(lines.start) : self.site_at(lines.stop)]

    @cached_property
    def remarks_as_values(self) -> set[bytes]:
        """Words such as REMAINDER that stand where a statement could not."""
        return {word for line in self.lines for word in _REMARK_AS_VALUE.findall(line.text)}

    def line_name(self, site: CodeSite) -> str:
        return self.document.name_of(site.line)

    def try_all(self, bindings: Bindings) -> None:
        for site in self.sites:
            self.try_site(bindings, site)

    def try_site(
        self, bindings: Bindings, site: CodeSite, results: Mapping[str, Type] = {}, selector: Type = ANY
    ) -> None:
        site.trial = try_statement(bindings, site.parsed, results, selector)

    def explain(self, bindings: Bindings, site: CodeSite) -> Advice:
        assert site.trial.failure
        explainer = Explainer(
            self.lines[site.line].text, site.parsed, site.statement.start, bindings.state.program
        )
        return explainer.explain(site.trial.failure)

    def names_set(self) -> set[str]:
        return {name for site in self.sites for name in site.names(Verb.SETS)}

    def names_in_doubt(self) -> set[str]:
        """Those in text that could not be read, which might have been meant to set or define them."""
        texts = [self.document.texts[row - 1] for row in self.document.patched]
        for site in self.sites:
            if site.is_misread and not (
                site.kind == ASSEMBLY or isinstance(site.node, nodes.If | nodes.Print)
            ):
                texts.append(expand_tokens(site.statement.text))
        return {name for text in texts for name in _NAME.findall(text)}


@contextmanager
def compiler_for(programs: Sequence[Program]) -> Iterator[Bindings]:
    """A BASIC that will never run, and holds only the programs' DEF lines."""
    image = join_lines(
        Line(0, line.text)
        for program in programs
        for line in program.lines
        if line.text.lstrip(b" ").startswith(TOKEN["DEF"])
    )
    with closing(Machine(ARCHIMEDES, memory=len(image) // 4 * 4 + _SPARE_MEMORY)) as machine:
        state = State(machine, seed=1, crunched=False, lowercase=False, drop_code=lambda: None)
        with closing(state.cells):
            state.replace_program(image)
            yield Bindings(state, Keywords(state))
