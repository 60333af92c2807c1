"""From a program's text or file to its findings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from bbcbasic.tools.checking.arrays import array_flaws, repeated_dims
from bbcbasic.tools.checking.blocks import Blocks
from bbcbasic.tools.checking.control import NO_CODE, ControlCheck, is_library
from bbcbasic.tools.checking.document import Document
from bbcbasic.tools.checking.failures import failures, try_with_types
from bbcbasic.tools.checking.findings import ERROR, Finding, Flaw
from bbcbasic.tools.checking.libraries import find_libraries
from bbcbasic.tools.checking.names import NameCheck
from bbcbasic.tools.checking.paths import MAIN, RETURNS, Paths, Visit
from bbcbasic.tools.checking.pitfalls import pitfalls
from bbcbasic.tools.checking.program import Program, compiler_for
from bbcbasic.tools.checking.weighing import weighed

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
        try_with_types(program, paths, bindings)
        flaws = [*program.mends.values(), *failures(program, bindings)]
    is_part = is_library(program, paths)
    if not is_part:
        _follow_main_after_definitions(program, paths)
    is_whole = has_all and not is_part
    flaws += blocks.flaws(paths.visits.__getitem__)
    flaws += ControlCheck(program, paths).flaws(is_library=is_part)
    names = NameCheck(program, libraries, is_whole=is_whole).flaws(paths)
    flaws += (flaw for flaw in names if not (flaw.advice.meant and flaw.line in program.mends))
    flaws += pitfalls(program, is_whole=is_whole)
    flaws += repeated_dims(program, paths)
    flaws += array_flaws(program) if is_whole and not libraries else ()
    flaws = [flaw for flaw in flaws if document.row_of(flaw.line) not in document.patched]
    return sorted({*document.findings, *_placed(document, weighed(program, paths, flaws))})


def _follow_main_after_definitions(program: Program, paths: Paths) -> None:
    """A main program that is written below its routines is never reached, but was meant to be."""
    code = [site for site in program.sites if site.kind not in NO_CODE]
    if code and code[0].kind == "DEF":
        for site in code:
            if not paths.is_live(site.index) and site.statement.leads and site.kind not in RETURNS:
                paths.follow(site.index, Visit(MAIN, ()))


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
