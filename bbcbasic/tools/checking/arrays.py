"""Arrays: subscripts that do not fit their one DIM, and a DIM that is run twice."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from bbcbasic.diagnosis.spelling import name_length
from bbcbasic.diagnosis.trial import Verb
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import Advice
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.tools.analysis.flow import constant_of
from bbcbasic.tools.checking.findings import ERROR, WARNING, Flaw
from bbcbasic.tools.checking.mending import sections
from bbcbasic.tools.checking.paths import Paths, counter_of
from bbcbasic.tools.checking.program import CodeSite, Program


def array_flaws(program: Program) -> Iterator[Flaw]:
    made = _fixed_arrays(program)
    limits: dict[str | None, int | None] = {}
    """Those of the FORs that have been passed, with nothing since that could leave or change them."""
    for site in program.sites:
        if site.trial.failure or isinstance(site.node, nodes.Dim):
            continue
        for element in nodes_in(site.node):
            if isinstance(element, nodes.Element) and element.name in made:
                yield from _misfit(program, site, element, *made[element.name], limits)
        if isinstance(site.node, nodes.For):
            limits[counter_of(site.node.variable)] = None if site.node.step else constant_of(site.node.limit)
        elif isinstance(site.node, nodes.Assignment):
            limits.pop(counter_of(site.node.target), None)
        elif not isinstance(site.node, nodes.Print | nodes.InputStatement) and site.kind not in (
            "READ",
            "REM",
        ):
            limits.clear()


def repeated_dims(program: Program, paths: Paths) -> Iterator[Flaw]:
    """One that is in a loop, or in a routine that a loop calls, with no IF, LOCAL or CLEAR to excuse it."""
    if any(site.kind == "CLEAR" for site in program.sites):
        return
    in_loops = {site for site in program.sites if _is_in_loop(site, paths)}
    repeated = set()
    for section in sections(program.survey):
        for site in takewhile(lambda each: not _may_excuse(each), program.sites_in(section)):
            if site in in_loops:
                repeated.update(site.names(Verb.CALLS))
    for section in sections(program.survey):
        sites = program.sites_in(section)
        is_repeated = bool(sites) and sites[0].kind == "DEF" and sites[0].node.name in repeated
        for site in takewhile(lambda each: not _may_excuse(each), sites):
            makes_array = any(name.endswith("(") for name in site.names(Verb.SETS))
            if isinstance(site.node, nodes.Dim) and makes_array and (is_repeated or site in in_loops):
                hint = (
                    "An array can be made only once, and a loop comes back here. Move this DIM to the start."
                )
                yield site.flaw(WARNING, hint)


def _is_in_loop(site: CodeSite, paths: Paths) -> bool:
    return any(not paths.closed.isdisjoint(visit.loops or ()) for visit in paths.visits[site.index])


def _may_excuse(site: CodeSite) -> bool:
    return isinstance(site.node, nodes.If | nodes.On) or site.kind in ("CASE", "LOCAL", "GOTO")


def _fixed_arrays(program: Program) -> dict[str, tuple[CodeSite, nodes.Element]]:
    """Those that are made in one place, and are never a parameter or swapped."""
    made = {}
    counts: Counter[str] = Counter()
    for site in program.sites:
        if isinstance(site.node, nodes.Dim):
            for item in site.node.items:
                if isinstance(item, nodes.Element):
                    made[item.name] = site, item
                    counts[item.name] += 1 + bool(site.trial.failure)
        elif site.kind in ("DEF", "SWAP"):
            counts.update(node.name for node in nodes_in(site.node) if isinstance(node, nodes.WholeArray))
    return {name: dim for name, dim in made.items() if counts[name] == 1}


def _misfit(
    program: Program,
    site: CodeSite,
    element: nodes.Element,
    dim: CodeSite,
    bounds: nodes.Element,
    limits: dict[str | None, int | None],
) -> Iterator[Flaw]:
    span = element.at, element.at + name_length(element.name)
    made = f"The DIM on {program.line_name(dim)} gives {element.name})"
    if (rank := len(bounds.subscripts)) != len(element.subscripts):
        hint = f"{made} {rank} subscript{'s' * (rank > 1)}, not {len(element.subscripts)}."
        yield Flaw(site.line, ERROR, Advice(hint, *span, word=hint))
        return
    for subscript, bound in zip(element.subscripts, map(constant_of, bounds.subscripts), strict=True):
        counter, value = counter_of(subscript), constant_of(subscript)
        reach = limits.get(counter) if counter else value
        if bound is not None and reach is not None and reach > bound:
            this = f"{counter} counts up to {reach}" if counter else f"this is {reach}"
            hint = f"{made} subscripts from 0 to {bound}, but {this}."
            yield Flaw(site.line, WARNING if counter else ERROR, Advice(hint, *span))
