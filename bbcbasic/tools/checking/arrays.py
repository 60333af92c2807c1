"""Subscripts that do not fit their array's one DIM."""

from collections import Counter
from collections.abc import Iterator

from bbcbasic.diagnosis.spelling import name_length
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import Advice
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.tools.analysis.flow import constant_of
from bbcbasic.tools.checking.findings import ERROR, WARNING, Flaw
from bbcbasic.tools.checking.paths import counter_of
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
