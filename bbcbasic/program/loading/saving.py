"""A program back to text, changing as little as possible of the listing that it came from."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from bbcbasic.program.editing.renumbering import computes_a_line_number, give_numbers
from bbcbasic.program.loading.characters import BYTE_ORDER_MARK, encoding_of
from bbcbasic.program.loading.posts import spell_for_post, unpacked
from bbcbasic.program.loading.rows import LINE_END, Unloadable
from bbcbasic.program.loading.text_form import Listing, Source, numbers_by_place, read_listing
from bbcbasic.program.tokens.image import Line
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.listing import expand_tokens, list_line
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.tokeniser import tokenise_line

_PADDED_NUMBER = re.compile(rb" +\d+")


class NotText(Exception):
    """Why a program cannot be saved as text."""


def as_text(
    lines: list[Line], like: bytes = b"", *, crunched: bool = False, lowercase: bool = False
) -> bytes:
    """A listing that loads as these lines, laid out as the listing `like` is. Raises NotText."""

    def read(data: bytes) -> Listing:
        return read_listing(data, crunched=crunched, lowercase=lowercase)

    try:
        like = unpacked(like)
        layout = _Layout(like, read(like))
    except Unloadable:
        layout = _Layout(b"", read(b""))
    cause = ""
    for data, keeps_numbers in layout.attempts(lines):
        try:
            cause = _difference(lines, read(data).lines, keeps_numbers)
        except Unloadable as refusal:
            cause = refusal.cause
        if not cause:
            return data
    raise NotText(cause)


def _difference(lines: list[Line], reloaded: list[Line], keeps_numbers: bool) -> str:
    """How a listing would change the program, or "" if it would not."""
    numbers = [line.number for line in lines]
    if not keeps_numbers and len(reloaded) == len(lines) and numbers != [line.number for line in reloaded]:
        moved, failures = give_numbers(lines, (line.number for line in reloaded))
        for line in lines:
            if computes_a_line_number(line.text):
                return f"line {line.number} works out a line number, and the file has no numbers to keep"
        for target in {target for target, _ in failures} & {line.number for line in moved}:
            return f"a jump to line {target}, which is not there, would reach some other line"
        lines = moved
    for number, line, other in zip_longest(numbers, lines, reloaded):
        if not (line and other and line.number == other.number and _trimmed(line) == _trimmed(other)):
            return f"line {other.number if number is None else number} would not load back the same"
    return ""


def _trimmed(line: Line) -> bytes:
    """Spaces at the end of a line matter only to DATA."""
    return line.text if TOKEN["DATA"] in line.text else line.text.rstrip(b" ")


class _Layout:
    """The rows of a listing as its file has them, and the lines that they gave."""

    def __init__(self, data: bytes, listing: Listing) -> None:
        self._listing = listing
        self._encoding = encoding_of(data)
        text = data.decode(self._encoding, "surrogateescape")
        self._mark = BYTE_ORDER_MARK * text.startswith(BYTE_ORDER_MARK)
        parts = re.split(f"({LINE_END})", text.removeprefix(self._mark))
        self._line_end = parts[1] if parts[1:] else "\n"
        self._rows = list(zip(parts[::2], [*parts[1::2], ""], strict=True))
        """Each with its line end."""
        padded = (_PADDED_NUMBER.match(source.row.text) for source in listing.sources)
        self._number_width = next((found.end() for found in padded if found), 0)

    def attempts(self, lines: list[Line]) -> Iterator[tuple[bytes, bool]]:
        """Texts that may do, the least changed first, and whether each is to keep the lines' numbers."""
        listing = self._listing
        if listing.sources:
            sources = _match(listing.sources, lines)
            has_numbers = any(source.row.number is not None for source in listing.sources)
            if listing.renumbering is not None or not has_numbers:
                yield self._by_place(lines, sources), False
                if not has_numbers:
                    return
            implied = {
                source: line.number
                for source, line in zip(listing.sources, listing.lines, strict=True)
                if source.row.number is None
            }
            pairs = zip(lines, sources, strict=True)
            labels = [None if old and implied.get(old) == line.number else line.number for line, old in pairs]
            yield self._written(lines, sources, labels), True
            yield self._written(lines, sources, [line.number for line in lines]), True
        yield self._encoded("".join(list_line(*line) + self._line_end for line in lines)), True

    def _by_place(self, lines: list[Line], sources: list[Source | None]) -> bytes:
        """Where loading numbers the lines, a jump is written to its target's label, or else to its place."""
        labels = [source.row.number if source else None for source in sources]
        places = zip(labels, numbers_by_place(len(lines)), strict=True)
        moved, _ = give_numbers(lines, (place if label is None else label for label, place in places))
        return self._written(moved, sources, labels)

    def _written(self, lines: list[Line], sources: list[Source | None], labels: list[int | None]) -> bytes:
        old = self._listing.sources
        slots = {place: [row] for place, row in enumerate(self._rows, 1)}
        for row, _ in old:
            slots.update({place: [] for place in range(row.place, row.place + row.height)})
        place = min(row.place for row, _ in old)
        for line, source, label in zip(lines, sources, labels, strict=True):
            place = source.row.place if source else place
            slots[place] += self._rows_for(line, source, label)
        rows = [row for place in sorted(slots) for row in slots[place]]
        ends = [end or self._line_end for _, end in rows[:-1]] + [""]
        return self._encoded("".join(text + end for (text, _), end in zip(rows, ends, strict=False)))

    def _rows_for(self, line: Line, source: Source | None, label: int | None) -> list[tuple[str, str]]:
        number = "" if label is None else str(label).rjust(self._number_width)
        start = source.row.place - 1 if source else 0
        rows = self._rows[start : start + source.row.height] if source else []
        if not (source and rows and source.tokens == line.text):
            # A number alone would delete its line.
            return [(number + (self._spelt(line.text) or " " * bool(number)), rows[-1][1] if rows else "")]
        if label != source.row.number:
            text, end = rows[0]
            old_number = "^" if source.row.number is None else r" *\d+"
            rows[0] = re.sub(old_number, number, text or " ", count=1), end
        return rows

    def _spelt(self, tokens: bytes) -> str:
        text = expand_tokens(tokens)
        if self._listing.is_post and tokenise_line(text.encode("latin-1")).text != tokens:
            return spell_for_post(tokens)
        return text

    def _encoded(self, text: str) -> bytes:
        try:
            return (self._mark + text).encode(self._encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            raise NotText(f"its encoding has no code {ord(error.object[error.start])}") from None


def _match(sources: list[Source], lines: list[Line]) -> list[Source | None]:
    """Where each line came from. Numbers are no guide, as the program may have been renumbered."""

    def gist(tokens: bytes) -> bytes:
        return b"".join(piece for kind, piece in pieces(tokens) if kind != "reference")

    matcher = SequenceMatcher(None, [gist(old.tokens) for old in sources], [gist(new.text) for new in lines])
    matched: list[Source | None] = []
    for _, old_start, old_end, start, end in matcher.get_opcodes():
        matched += [*sources[old_start:old_end], *[None] * (end - start)][: end - start]
    return matched
