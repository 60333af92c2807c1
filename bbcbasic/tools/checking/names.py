"""Names that nothing sets or defines."""

from collections.abc import Iterator, Sequence

from bbcbasic.cpu.arm.hints import UNSET_REGISTER_HINT
from bbcbasic.diagnosis.spelling import Speller, is_routine, lacking
from bbcbasic.diagnosis.trial import Use, Verb
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import Advice
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import ASSEMBLY
from bbcbasic.tools.checking.findings import WARNING, Flaw, Severity
from bbcbasic.tools.checking.first_uses import FirstUses, span_of
from bbcbasic.tools.checking.paths import Paths
from bbcbasic.tools.checking.program import CodeSite, Program

_NEARLY_THE_SAME = 0.9


class NameCheck:
    """`is_whole`: the program and `libraries` are all the files that there are."""

    def __init__(self, program: Program, libraries: Sequence[Program], *, is_whole: bool) -> None:
        self._program = program
        self._is_whole = is_whole
        self._programs = programs = program, *libraries
        self._known = {name for each in programs for name in (*each.names_set(), *each.definitions)}
        self._in_doubt = {name for each in programs for name in each.names_in_doubt()}
        self._speller = Speller(self._known) if is_whole else Speller(self._known, likeness=_NEARLY_THE_SAME)
        self._hidden = {
            site.node.name: site for site in program.sites if site.kind == "DEF" and not site.statement.leads
        }
        self._evaluates = any(each.survey.evaluates for each in programs)
        # EVAL("FNset(x)") makes x, if the parameter is a RETURN one.
        self._makes_variables = self._evaluates and any(
            parameter.returned
            for each in programs
            for name, site in each.definitions.items()
            for parameter in site.node.parameters
            if name.startswith("FN")
        )

    def flaws(self, paths: Paths) -> Iterator[Flaw]:
        program = self._program
        unknown = [
            (site, use)
            for site in program.sites
            for use in site.trial.uses
            if use.name not in self._known and not site.is_misread and not paths.always_fails(site.index)
        ]
        first_advice: dict[str, Advice | None] = {}
        for site, use in unknown:
            if use.name not in first_advice:
                first_advice[use.name] = self._speller.advise(use.name, program.lines[site.line].text, use.at)
            elif advice := first_advice[use.name]:
                first_advice[use.name] = advice._replace(start=use.at, end=span_of(use)[1])
            # With a part out of sight, only a name that is nearly another is worth a warning.
            is_worth_it = self._is_whole or first_advice[use.name]
            if is_worth_it and (is_routine(use.name) or use.name not in self._in_doubt):
                advice = first_advice[use.name] if use.name not in self._hidden else None
                yield Flaw(site.line, self._severity(site, use), advice or self._plain_advice(site, use))
        if self._is_whole and not self._evaluates:
            yield from self._set_in_vain()
            sees_all = len(self._programs) == 1 and not (paths.vague or program.survey.reads_itself)
            if sees_all and not any(is_routine(use.name) for _, use in unknown) and _is_understood(program):
                yield from FirstUses(program, paths, self._known - self._in_doubt).flaws()

    def _severity(self, site: CodeSite, use: Use) -> Severity:
        """With its errors off, the assembler takes any name."""
        is_unsure = not is_routine(use.name) and (self._makes_variables or site.kind == ASSEMBLY)
        return self._program.if_unchanged if self._is_whole and not is_unsure else WARNING

    def _plain_advice(self, site: CodeSite, use: Use) -> Advice:
        name = use.name
        if hidden := self._hidden.get(name):
            cure = f"The one on {self._program.line_name(hidden)} is not found, as DEF must start its line."
        elif is_routine(name):
            cure = "Write one, after the main program's END."
        elif name.endswith("("):
            cure = "Add one before it is used."
        elif site.kind == ASSEMBLY and name.upper() in ("SP", "LR"):
            cure = UNSET_REGISTER_HINT
        elif (
            isinstance(site.node, nodes.Print)
            and name.isalpha()
            and nodes.Name(name, use.at) in site.node.items
        ):
            cure = "Set it first; or, to print the word itself, put it in double quotes."
        else:
            cure = "Set it before it is used."
        return Advice(f"{lacking(name)} {cure}", *span_of(use), word=name)

    def _set_in_vain(self) -> Iterator[Flaw]:
        """`scroe=score+1`: nothing reads the variable, and it is nearly one that the statement reads."""
        read = {name for each in self._programs for site in each.sites for name in site.names(Verb.READS)}
        for site in self._program.sites:
            match site.node:
                case nodes.Assignment(nodes.Name(name, at), "=", value) if name not in read:
                    others = {each.name for each in nodes_in(value) if isinstance(each, nodes.Name)}
                    meant = Speller(others & self._known).nearest(name)
                    is_new = name in site.names(Verb.SETS) and name not in others | self._in_doubt
                    if meant and is_new and name not in meant and meant.rstrip("%$") not in name.rstrip("%$"):
                        hint = f"{name} is set here, but never used. Did you mean {meant}?"
                        yield Flaw(site.line, WARNING, Advice(hint, at, at + len(name), word=name))


def _is_understood(program: Program) -> bool:
    """In the assembler, a variable may well be used before it is set. A call may have lost its PROC."""
    for site in program.sites:
        name = getattr(site.node.target, "name", "") if isinstance(site.node, nodes.Unassigned) else ""
        if site.kind == "[" or f"PROC{name.rstrip('(')}" in program.definitions:
            return False
    return True
