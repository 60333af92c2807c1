"""Statements that are good BASIC, but seldom do what was meant."""

from collections.abc import Iterator
from itertools import islice, takewhile
from struct import calcsize

from bbcbasic.diagnosis.trial import Verb
from bbcbasic.riscos.swi_names import hint_for_case
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import keyword_assigned_to
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.tools.analysis.flow import constant_of, is_exit
from bbcbasic.tools.checking.findings import WARNING, Flaw
from bbcbasic.tools.checking.mending import sections
from bbcbasic.tools.checking.program import CodeSite, Program
from vdu.codes import PARAMETERS

_BYTES_SENT = {",": 1, ";": 2, "|": 10}
_NEARBY = 4
"""Statements within which the rest of a VDU command may be sent."""
_FIRST_TO_FAIL = {">": 0, ">=": -1, "<>": 0}
"""What a variable differs from the number that it is compared with by, when the test first fails."""


def pitfalls(program: Program, *, is_whole: bool) -> Iterator[Flaw]:
    for site in program.sites:
        if site.trial.failure is None:
            yield from _short_vdu(program, site)
            yield from _backward_for(site)
            yield from _useless_guard(site)
            yield from _swi_in_wrong_case(site)
            yield from _passed_over(program, site)
    yield from _files_left_open(program)
    yield from _files_not_there(program)
    if is_whole and not any(site.kind == "DATA" for site in program.sites):
        reads = (site for site in program.sites if site.kind == "READ" and not site.trial.failure)
        for site in islice(reads, 1):
            yield site.flaw(program.if_unchanged, "READ needs a DATA line to read from, and there is none.")


def _short_vdu(program: Program, site: CodeSite) -> Iterator[Flaw]:
    if not isinstance(site.node, nodes.VduStatement):
        return
    code, wanted = None, 0
    for item, mark in site.node.items:
        if wanted <= 0:
            if (code := constant_of(item)) is None or code > 255:
                return
            wanted = 1 + calcsize("<" + PARAMETERS.get(code, ""))
        wanted -= _BYTES_SENT[mark]
    if code is not None and wanted > 0 and not _may_be_finished(program, site, code):
        takes = calcsize("<" + PARAMETERS[code])
        cause = f"VDU {code} takes {takes} more byte{'s' * (takes > 1)}, and has {takes - wanted}"
        yield site.flaw(WARNING, f"{cause}, so it swallows what is printed next. Add the rest.")


def _may_be_finished(program: Program, site: CodeSite, code: int) -> bool:
    nearby = program.sites[site.index + 1 : site.index + 1 + _NEARBY]
    for later in takewhile(lambda each: not is_exit(each.statement), nearby):
        match later.node:
            case nodes.VduStatement(((first, _), *_)):
                return constant_of(first) != code
            case nodes.Print((first, *_)):
                return not isinstance(first, nodes.Literal)
            case nodes.Call() | nodes.For() | nodes.Sys() | nodes.Command("GOSUB"):
                return True
    return False


def _backward_for(site: CodeSite) -> Iterator[Flaw]:
    if isinstance(site.node, nodes.For) and site.node.step is None:
        start, limit = constant_of(site.node.start), constant_of(site.node.limit)
        if start is not None and limit is not None and start > limit:
            yield site.flaw(WARNING, f"This loop runs only once. To count down to {limit}, add STEP -1.")


def _swi_in_wrong_case(site: CodeSite) -> Iterator[Flaw]:
    match site.node:
        case nodes.Sys((nodes.Literal(str(name)), *_)) if hint := hint_for_case(name):
            yield site.flaw(WARNING, hint)


def _useless_guard(site: CodeSite) -> Iterator[Flaw]:
    """`i>0 AND a(i-1)`, or `n<>0 AND x/n`: both sides of AND are always worked out."""
    for node in nodes_in(site.node) if site.kind in ("IF", "block IF", "WHILE") else ():
        match node:
            case nodes.Binary("AND", nodes.Binary(test, nodes.Name(name), bound), guarded):
                limit = constant_of(bound)
                if test in _FIRST_TO_FAIL and limit is not None:
                    value = limit + _FIRST_TO_FAIL[test]
                    if any(_fails_at(part, name, value) for part in nodes_in(guarded)):
                        cause = (
                            f"AND works out both its sides, so the right one fails when {name} is {value}."
                        )
                        yield site.flaw(WARNING, f"{cause} Test {name} first, in an IF of its own.")


def _fails_at(node: object, name: str, value: int) -> bool:
    match node:
        case nodes.Binary("/" | "DIV" | "MOD", _, divisor):
            return _value_at(divisor, name, value) == 0
        case nodes.Element(_, subscripts):
            return any((_value_at(subscript, name, value) or 0) < 0 for subscript in subscripts)
    return False


def _value_at(node: object, name: str, value: int) -> int | None:
    match node:
        case nodes.Name(found) if found == name:
            return value
        case nodes.Binary("-", nodes.Name(found), less) if found == name:
            return value - (constant_of(less) or 0)
    return None


def _passed_over(program: Program, site: CodeSite) -> Iterator[Flaw]:
    """Text that the machine never looks at."""
    text = program.lines[site.line].text
    is_skipped = site.kind in ("DATA", "REM") or site.node == nodes.Definition("", ())
    if is_skipped and (advice := keyword_assigned_to(text, site.statement.start)):
        # Unless it is used as a value too, a REM has turned code into a remark.
        if site.kind != "REM" or text[advice.start : advice.end] in program.remarks_as_values:
            yield Flaw(site.line, WARNING, advice)
    elif site.kind == "DATA" and not site.statement.leads:
        yield site.flaw(WARNING, "READ finds DATA only at the start of a line: move this to a new one.")
    elif site.kind == "DEF" and site.statement.leads:
        first = program.definitions.get(site.node.name)
        if first is None:
            yield site.flaw(WARNING, "DEF needs PROC or FN and a name, as in DEF PROCdraw.")
        elif first is not site:
            where = program.line_name(first)
            yield site.flaw(
                WARNING, f"{site.node.name} is already defined on {where}, so this is never used."
            )


# Files


def _opening(site: CodeSite, keyword: str) -> tuple[str, nodes.Expression] | None:
    """The handle's variable and the file's name, if the statement opens one in that way."""
    match site.node:
        case nodes.Assignment(nodes.Name(handle), "=", nodes.Function(word, (name,))) if word == keyword:
            return handle, name.inner if isinstance(name, nodes.Group) else name
    return None


def _files_left_open(program: Program) -> Iterator[Flaw]:
    """A routine that opens a file and writes it, but leaves closing it to nothing that could follow."""
    parts = [program.sites_in(section) for section in sections(program.survey)]
    for sites in parts:
        if any(site.kind == "CLOSE" for site in sites) and not any(map(_opens_any, sites)):
            return
    for sites in parts:
        kinds = {site.kind for site in sites}
        is_done = not kinds.isdisjoint(("PRINT #", "BPUT", "BPUT ;")) and "CLOSE" not in kinds
        for site in sites if is_done and not any(site.names(Verb.CALLS) for site in sites) else ():
            if opening := _opening(site, "OPENOUT"):
                cause = "This file is never closed, so it cannot be opened again."
                yield site.flaw(WARNING, f"{cause} Add CLOSE#{opening[0]} after writing it.")


def _opens_any(site: CodeSite) -> bool:
    return any(_opening(site, keyword) for keyword in ("OPENIN", "OPENOUT", "OPENUP"))


def _files_not_there(program: Program) -> Iterator[Flaw]:
    """A file that the program makes, such as its high scores, is not there on the first run."""
    if any(site.kind.startswith("ON ERROR") for site in program.sites):
        return
    openings = [(site, _opening(site, "OPENOUT")) for site in reversed(program.sites)]
    made_at = {opening[1]: site.index for site, opening in openings if opening}
    for site in program.sites:
        handle, name = _opening(site, "OPENIN") or ("", None)
        nearby = program.sites[site.index + 1 : site.index + 1 + _NEARBY]
        is_tested = any(isinstance(later.node, nodes.If) for later in nearby)
        if isinstance(name, nodes.Literal) and made_at.get(name, 0) > site.index and not is_tested:
            cause = "Until the program has made this file, OPENIN gives 0."
            yield site.flaw(WARNING, f"{cause} Test for {handle}=0 before reading.")
