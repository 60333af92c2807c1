"""The statements that the compiler finds are bound to fail."""

from collections.abc import Iterator

from bbcbasic.compiler.ir.types import ANY, NUMBER, STRING, Type
from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.cpu.arm import hints as arm_hints
from bbcbasic.cpu.mos6502 import hints as mos6502_hints
from bbcbasic.diagnosis.trial import Verb
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import Advice
from bbcbasic.syntax.reader import ASSEMBLY
from bbcbasic.tools.checking.findings import ERROR, WARNING, Flaw
from bbcbasic.tools.checking.paths import Paths
from bbcbasic.tools.checking.program import CodeSite, Program


def try_with_types(program: Program, paths: Paths, bindings: Bindings) -> None:
    """Once the flow is known, so is the type of most functions, and that of each WHEN's CASE."""
    results = {}
    for name, definition in program.definitions.items():
        kinds = {_type_of(program.sites[index]) for index in paths.exits.get(definition.index, ())}
        if len(kinds) == 1 and definition.index not in paths.vague:
            results[name] = kinds.pop()
    for site in program.sites:
        case = program.sites[paths.cases[site.index]] if site.index in paths.cases else None
        if case or any(results.get(name, ANY) is not ANY for name in site.names(Verb.CALLS)):
            program.try_site(bindings, site, results, _type_of(case) if case else ANY)


def _type_of(site: CodeSite) -> Type:
    kind = site.trial.values[0].type if site.trial.values else ANY
    return kind if kind in (STRING, ANY) else NUMBER


def failures(program: Program, bindings: Bindings) -> Iterator[Flaw]:
    """What is left unread on a line that was mended may be the mend's doing."""
    traps_errors = any(site.kind in ("ON ERROR", "ON ERROR LOCAL") for site in program.sites)
    for site in program.sites:
        failure = site.trial.failure
        if failure and site.kind == ASSEMBLY:
            hints = mos6502_hints if program.survey.processors == {"6502"} else arm_hints
            at = failure.at or site.statement.start
            hint = hints.hint_for_assembly(program.lines[site.line].text, at, failure.error.number)
            is_sure = len(program.survey.processors) == 1
            advice = Advice(f"{failure.error.message}. {hint}".strip(), site.statement.start, site.parsed.end)
            advice = advice._replace(word=advice.hint)
            yield Flaw(site.line, ERROR if is_sure else WARNING, advice)
        elif failure and not (site.is_misread and site.line in program.mends):
            is_meant = traps_errors and _is_provoked(program, site)
            yield Flaw(site.line, WARNING if is_meant else ERROR, program.explain(bindings, site))


def _is_provoked(program: Program, site: CodeSite) -> bool:
    """`IF x>9 PANIC`, `IF x>9 ERROR` and `IF x>9 x=0/0` are old ways to raise an error on purpose."""
    before = program.sites[site.index - 1]
    if site.statement.leads or before.line != site.line or before.kind not in ("IF", "ELSE", "OTHERWISE"):
        return False
    words = [token.value for token in site.parsed.tokens]
    is_word = isinstance(site.node, nodes.Unassigned) and site.statement.text.strip().isalpha()
    return is_word or words == ["ERROR"] or words[-2:] == ["/", "0"]
