"""Makes errors into warnings where the text may never run as it stands."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.tools.checking.findings import ERROR, WARNING, Flaw
from bbcbasic.tools.checking.paths import Paths
from bbcbasic.tools.checking.program import CodeSite, Program

_OWN_ADDRESSES = nodes.Function("PAGE", ()), nodes.Function("TOP", ())


def weighed(program: Program, paths: Paths, flaws: Iterable[Flaw]) -> Iterator[Flaw]:
    """Text that nothing leads to may be a note or data, so each stretch of it gets one warning at most."""
    stretches = list(accumulate(paths.is_code(site.index) for site in program.sites))
    warned = set()
    reads_itself = program.survey.reads_itself is not None
    writes_itself = reads_itself and any(map(_writes_program, program.sites))
    for flaw in sorted(flaws, key=lambda flaw: (flaw.line, flaw.advice.start)):
        index = _site_of(program, flaw)
        if paths.is_code(index):
            is_data = reads_itself and min(program.lines[flaw.line].text) < ord(" ")
            yield flaw._replace(severity=WARNING) if writes_itself or is_data else flaw
        elif flaw.severity == ERROR and stretches[index] not in warned:
            warned.add(stretches[index])
            hint = f"{flaw.advice.hint} (Nothing leads here.)"
            yield Flaw(flaw.line, WARNING, flaw.advice._replace(hint=hint))


def _site_of(program: Program, flaw: Flaw) -> int:
    """By its last byte, as a mend may have left spaces at its start."""
    end = max(flaw.advice.end, flaw.advice.start + 1)
    return max(program.site_at(flaw.line, end) - 1, program.site_at(flaw.line))


def _writes_program(site: CodeSite) -> bool:
    match site.node:
        case nodes.Assignment(nodes.Indirect() as place):
            return any(node in _OWN_ADDRESSES for node in nodes_in(place))
    return False
