"""From the rows of a listing to numbered, tokenised lines."""

import re
from itertools import pairwise
from typing import NamedTuple

from bbcbasic.program.editing.renumbering import Failure, computes_a_line_number, give_numbers
from bbcbasic.program.loading.characters import encoding_of
from bbcbasic.program.loading.magazines import (
    join_statements,
    without_closing_commands,
    without_opening_commands,
)
from bbcbasic.program.loading.posts import post_rows
from bbcbasic.program.loading.rows import Row, Unloadable, program_rows, split_rows
from bbcbasic.program.loading.run_together import check_not_run_together
from bbcbasic.program.loading.wrapping import rejoin
from bbcbasic.program.tokens.image import HIGHEST_LINE_NUMBER, LONGEST_TEXT, Line
from bbcbasic.program.tokens.tokeniser import LONGEST_SOURCE, split_line_number, tokenise, tokenise_line

_UNNUMBERED = -1
_LISTED_NUMBER = re.compile(rb" {4}\d| {3}\d\d| {2}\d{3}| \d{4}|\d{5}")


class Source(NamedTuple):
    """Where a line came from, and its tokens before any jump in it was renumbered."""

    row: Row
    tokens: bytes


class Listing(NamedTuple):
    lines: list[Line]
    sources: list[Source]
    """One for each line."""
    notes: list[str]
    renumbering: list[Failure] | None = None
    """If the lines had to be numbered, the references that led nowhere."""
    is_post: bool = False


def read_listing(data: bytes, *, crunched: bool, lowercase: bool) -> Listing:
    """Raises Unloadable if the text cannot be a program."""
    texts = split_rows(data)
    # A post is UTF-8, and its program cannot be told from Latin-1 text that holds tokens.
    if encoding_of(data) == "utf-8" and (post := post_rows(texts)) is not None:
        return _read_post(post)
    rows, notes = program_rows(texts)
    is_as_listed = _is_as_listed(rows)
    if not is_as_listed:
        rows, joins = _whole_lines(rows)
        notes += joins
    notes += check_not_run_together(rows, in_remarks=not is_as_listed)
    if all(row.is_blank for row in rows):
        return Listing([], [], ["there is no program in it"])
    if _is_numbered(rows):
        # As if typed: a later line replaces an earlier one, and a number alone deletes it.
        written = [(_tokenise_row(row, crunched, lowercase), row) for row in rows if not row.is_blank]
        typed = sorted({line.number: (line, row) for line, row in written}.values())
        kept = [(line, row) for line, row in typed if line.text or is_as_listed]
        return Listing([line for line, _ in kept], [Source(row, line.text) for line, row in kept], notes)
    if len(rows) > HIGHEST_LINE_NUMBER:
        raise Unloadable(
            rows[HIGHEST_LINE_NUMBER].place, f"a program cannot have over {HIGHEST_LINE_NUMBER} lines"
        )
    lines = [_tokenise_row(row, crunched, lowercase) for row in rows]
    sources = [Source(row, line.text) for row, line in zip(rows, lines, strict=True)]
    is_partly_numbered = any(line.number != _UNNUMBERED for line in lines)
    if is_partly_numbered and any(computes_a_line_number(line.text) for line in lines):
        return Listing(_fill_in_numbers(lines, rows), [old for old in sources if not old.row.is_blank], notes)
    numbers = numbers_by_place(len(lines))
    lines, failures = give_numbers(lines, numbers)
    if is_partly_numbered:
        notes += [
            f"no line was numbered {target}, so the jump to it in line {line} now reaches some other line"
            for target, line in failures
            if target in numbers
        ]
    return Listing(lines, sources, notes, failures)


def numbers_by_place(count: int) -> range:
    """The numbers that the lines of an unnumbered listing are given."""
    step = 10 if 10 * count <= HIGHEST_LINE_NUMBER else 1
    return range(step, step * count + 1, step)


def _is_numbered(rows: list[Row]) -> bool:
    return all(row.number is not None or row.is_blank for row in rows)


def _is_as_listed(rows: list[Row]) -> bool:
    """Whether it is just what LIST or TEXTSAVE gives, so that nothing in it is to be mended."""
    if not all(_LISTED_NUMBER.match(row.text) for row in rows):
        return False
    return all(int(first.text[:5]) < int(second.text[:5]) for first, second in pairwise(rows))


def _whole_lines(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """One row for each line, and notes. A final RUN is a statement, unless the rest shows it to be typed."""
    opened = without_opening_commands(rows)
    closed = without_closing_commands(opened)
    joined, notes = rejoin(join_statements(closed))
    if closed == opened or opened != rows or (joined and _is_numbered(joined)):
        return joined, notes
    return rejoin(opened)


def _read_post(rows: list[Row]) -> Listing:
    """As the bot reads it: in order, each row numbered by its place unless it has a number of its own."""
    lines, sources = [], []
    for row, place in zip(rows, numbers_by_place(len(rows)), strict=True):
        if row.text:
            number, text = _split_row(row)
            tokens = tokenise(text) if len(text) <= LONGEST_SOURCE else text
            if len(tokens) > LONGEST_TEXT:
                raise Unloadable(row.place, f"Line too long: at most {LONGEST_TEXT} bytes fit")
            lines.append(Line(place if number is None else number, tokens))
            sources.append(Source(row, tokens))
    return Listing(lines, sources, [], is_post=True)


def _split_row(row: Row) -> tuple[int | None, bytes]:
    number, text = split_line_number(row.text)
    if number is not None and number > HIGHEST_LINE_NUMBER:
        raise Unloadable(row.place, f"line number {number} is too big: the highest is {HIGHEST_LINE_NUMBER}")
    return number, text


def _tokenise_row(row: Row, crunched: bool, lowercase: bool) -> Line:
    number, text = _split_row(row)
    tokens = tokenise_line(text, crunched=crunched, lowercase=lowercase).text
    if len(tokens) > LONGEST_TEXT:
        size = "" if len(text) > LONGEST_SOURCE else f"{len(tokens)} bytes when tokenised, and "
        fits_crunched = len(tokenise_line(text, crunched=True, lowercase=lowercase).text) <= LONGEST_TEXT
        advice = "; if its spaces were taken out, try --crunched" if fits_crunched else ""
        raise Unloadable(row.place, f"Line too long: {size}at most {LONGEST_TEXT} bytes fit{advice}")
    return Line(_UNNUMBERED if number is None else number, tokens)


def _fill_in_numbers(lines: list[Line], rows: list[Row]) -> list[Line]:
    """Keeps the numbers given, which a computed jump relies on, and puts the other lines between them."""
    filled: list[Line] = []
    previous = -1
    for line, row in zip(lines, rows, strict=True):
        if row.is_blank:
            continue
        number = previous + 1 if line.number == _UNNUMBERED else line.number
        if not previous < number <= HIGHEST_LINE_NUMBER:
            raise Unloadable(
                row.place,
                "a computed GOTO, GOSUB or RESTORE needs the line numbers kept, "
                "but they leave no room for the unnumbered lines: number every line",
            )
        filled.append(Line(number, line.text))
        previous = number
    return filled
