"""From a program's text or file to its findings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from bbcbasic.compiler.ir.types import ANY, NUMBER, STRING, Type
from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.cpu.arm import hints as arm_hints
from bbcbasic.cpu.mos6502 import hints as mos6502_hints
from bbcbasic.diagnosis.trial import Verb
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import Advice
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.syntax.reader import ASSEMBLY
from bbcbasic.tools.checking.arrays import array_flaws
from bbcbasic.tools.checking.blocks import Blocks
from bbcbasic.tools.checking.control import NO_CODE, ControlCheck, is_library
from bbcbasic.tools.checking.document import Document
from bbcbasic.tools.checking.findings import ERROR, WARNING, Finding, Flaw
from bbcbasic.tools.checking.libraries import find_libraries
from bbcbasic.tools.checking.names import NameCheck
from bbcbasic.tools.checking.paths import MAIN, Paths, Visit
from bbcbasic.tools.checking.pitfalls import pitfalls
from bbcbasic.tools.checking.program import CodeSite, Program, compiler_for

_MOST_OTHERS = 5


def check_text(
    text: str, *, crunched: bool = False, lowercase: bool = False, folder: Path | None = None
) -> list[Finding]:
    """The findings in a listing, in order. Its libraries are looked for in `folder`, if there is one."""
    return check_file(text.encode("utf-8", "replace"), crunched=crunched, lowercase=lowercase, folder=folder)


def check_file(
    data: bytes, *, crunched: bool = False, lowercase: bool = False, folder: Path | None = None
) -> list[Finding]:
    """The same, for a file in any form that bbcrun loads."""
    read = partial(Document, crunched=crunched, lowercase=lowercase)
    document = read(data)
    program = Program(document)
    found, has_all = find_libraries(program, folder, read)
    libraries = list(found.values())
    with compiler_for([program, *libraries]) as bindings:
        for each in program, *libraries:
            each.try_all(bindings)
        blocks = Blocks(program)
        paths = Paths(program, blocks)
        _try_with_types(program, paths, bindings)
        flaws = [*program.mends.values(), *_failures(program, bindings)]
    is_part = is_library(program, paths)
    if not is_part:
        _follow_main_after_definitions(program, paths)
    is_whole = has_all and not is_part
    flaws += blocks.flaws(paths.visits.__getitem__)
    flaws += ControlCheck(program, paths).flaws(is_library=is_part)
    names = NameCheck(program, libraries, is_whole=is_whole).flaws(paths)
    flaws += (flaw for flaw in names if not (flaw.advice.meant and flaw.line in program.mends))
    flaws += pitfalls(program, is_whole=is_whole)
    flaws += array_flaws(program) if is_whole and not libraries else ()
    flaws = [flaw for flaw in flaws if document.row_of(flaw.line) not in document.patched]
    return sorted({*document.findings, *_placed(document, _weighed(program, paths, flaws))})


def _follow_main_after_definitions(program: Program, paths: Paths) -> None:
    """A main program that is written below its routines is never reached, but was meant to be."""
    code = [site for site in program.sites if site.kind not in NO_CODE]
    if code and code[0].kind == "DEF":
        for site in code:
            if not paths.is_live(site.index) and site.statement.leads and site.kind != "DEF":
                paths.follow(site.index, Visit(MAIN, ()))


def _try_with_types(program: Program, paths: Paths, bindings: Bindings) -> None:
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


def _failures(program: Program, bindings: Bindings) -> Iterator[Flaw]:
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


def _weighed(program: Program, paths: Paths, flaws: Iterable[Flaw]) -> Iterator[Flaw]:
    """Text that nothing leads to may be a note or data, so each stretch of it gets one warning at most."""
    stretches, stretch = [], 0
    for site in program.sites:
        stretch += paths.is_live(site.index)
        stretches.append(stretch)
    warned = set()
    writes_itself = any(map(_writes_program, program.sites))
    for flaw in sorted(flaws, key=lambda flaw: (flaw.line, flaw.advice.start)):
        index = max(
            program.site_at(flaw.line, max(flaw.advice.end, flaw.advice.start + 1)) - 1,
            program.site_at(flaw.line),
        )
        if paths.is_live(index):
            is_changed = program.survey.reads_itself and (
                writes_itself or _is_data(program.lines[flaw.line].text)
            )
            yield flaw._replace(severity=WARNING) if is_changed else flaw
        elif flaw.severity == ERROR and stretches[index] not in warned:
            warned.add(stretches[index])
            hint = f"{flaw.advice.hint} (Nothing leads here.)"
            yield Flaw(flaw.line, WARNING, flaw.advice._replace(hint=hint))


def _is_data(text: bytes) -> bool:
    return min(text, default=32) < 32


def _writes_program(site: CodeSite) -> bool:
    match site.node:
        case nodes.Assignment(nodes.Indirect() as place):
            return nodes.Function("PAGE", ()) in nodes_in(place) or nodes.Function("TOP", ()) in nodes_in(
                place
            )
    return False


def _placed(document: Document, flaws: Iterable[Flaw]) -> Iterator[Finding]:
    """Flaws that have one cause make one finding, at the first that is an error."""
    groups: defaultdict[object, list[Flaw]] = defaultdict(list)
    for flaw in flaws:
        groups[flaw.advice.word or flaw].append(flaw)
    for group in groups.values():
        line, severity, advice = min(group, key=lambda flaw: flaw.severity != ERROR)
        positions = document.positions(line)
        (row, column), (end_row, end) = (
            positions[min(at, len(positions) - 1)] for at in (advice.start, advice.end)
        )
        others = list(dict.fromkeys(document.row_of(flaw.line) for flaw in group if flaw.line != line))
        end = end if end_row == row else len(document.texts[row - 1]) + 1
        yield Finding(row, column, max(end, column + 1), severity, advice.hint + _also(others))


def _also(rows: list[int]) -> str:
    listed = ", ".join(map(str, rows[:_MOST_OTHERS])) + " and more" * (len(rows) > _MOST_OTHERS)
    return f" (Also line{'s' * (len(rows) > 1)} {listed}.)" if rows else ""
