"""Numbers for the lines that crunch and expand make, with the jumps following them."""

from collections.abc import Sequence
from itertools import count, groupby, islice
from typing import NamedTuple

from bbcbasic.program.editing.renumbering import give_numbers
from bbcbasic.program.tokens.image import HIGHEST_LINE_NUMBER, Line
from bbcbasic.tools.analysis.survey import Survey

_NO_NUMBER = -1


class UnnumberedLine(NamedTuple):
    """A line that is yet to be numbered."""

    source: int
    """The index of the original line that it starts in."""
    text: bytes
    heir_to: tuple[int, ...] = ()
    """The indexes of the lines just before it that are gone, whose jumps now come here."""


class Result(NamedTuple):
    lines: list[Line]
    notes: list[str]


class TooManyLines(Exception):
    pass


def free_numbers(survey: Survey, index: int, step: int) -> list[int]:
    """Numbers for the parts of a split line: its own, then as many as a line could need before the next."""
    program = survey.program
    first = program[index].number
    limit = program[index + 1].number if index + 1 < len(program) else HIGHEST_LINE_NUMBER + 1
    later = (number for number in range(first + step, limit, step) if number not in survey.references)
    return [first, *islice(later, 255)]


def numbered(survey: Survey, drafts: Sequence[UnnumberedLine]) -> list[Line]:
    """The original numbers are kept if the new lines fit between them."""
    numbers = _between_originals(survey, drafts) or _afresh(survey, len(drafts))
    # Each line that is gone, but may be jumped to, is passed in as an empty one with its heir's number.
    entries: list[tuple[Line, int, bool]] = []
    previous = None
    for draft, number in zip(drafts, numbers, strict=True):
        entries += [(Line(_label(survey, index), b""), number, False) for index in draft.heir_to]
        label = _NO_NUMBER if draft.source == previous else _label(survey, draft.source)
        entries.append((Line(label, draft.text), number, True))
        previous = draft.source
    lines = give_numbers([line for line, _, _ in entries], [number for _, number, _ in entries]).lines
    return [line for line, (_, _, is_real) in zip(lines, entries, strict=True) if is_real]


def _label(survey: Survey, index: int) -> int:
    number = survey.program[index].number
    return number if survey.index_of.get(number) == index else _NO_NUMBER


def _between_originals(survey: Survey, drafts: Sequence[UnnumberedLine]) -> list[int] | None:
    if len(survey.index_of) < len(survey.program) and not survey.fixes_numbers:
        return None  # Lines that are out of order would not survive a listing.
    numbers = []
    for source, parts in groupby(draft.source for draft in drafts):
        wanted = len(list(parts))
        if wanted == 1:
            numbers.append(survey.program[source].number)
            continue
        roomy = [free for step in (10, 1) if len(free := free_numbers(survey, source, step)) >= wanted]
        if not roomy:
            return None
        numbers += roomy[0][:wanted]
    return numbers


def _afresh(survey: Survey, wanted: int) -> list[int]:
    # A jump to a line that is not there must still fail.
    missing = survey.references - survey.index_of.keys()
    for step in (10, 1):
        first = 0 if survey.index_of.get(0) == 0 else step
        numbers = list(islice((number for number in count(first, step) if number not in missing), wanted))
        if not numbers or numbers[-1] <= HIGHEST_LINE_NUMBER:
            return numbers
    raise TooManyLines
