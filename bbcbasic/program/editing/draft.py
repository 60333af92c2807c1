"""Putting lines into a program and taking them out."""

from bisect import bisect_left
from itertools import pairwise

from bbcbasic.program.tokens.image import EMPTY, HEADER_SIZE, Line, join_lines


class Draft:
    """A program being edited. An edit takes no longer in a big one, so that a long paste is quick."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = list(lines)
        self._in_order = all(first.number <= second.number for first, second in pairwise(lines))
        self._size = _size_of(lines) + len(EMPTY)

    @property
    def image(self) -> bytes:
        return join_lines(self._lines)

    def size_with(self, line: Line) -> int:
        """How big the image would be after `store(line)`."""
        return self._size + _size_of([line]) - _size_of(self._lines[self._span(line.number, line.number)])

    def store(self, line: Line) -> None:
        self._replace(self._span(line.number, line.number), [line])

    def delete(self, first: int, last: int) -> None:
        self._replace(self._span(first, last), [])

    def between(self, first: int, last: int) -> list[Line]:
        return self._lines[self._span(first, last)]

    def _replace(self, span: slice, lines: list[Line]) -> None:
        self._size += _size_of(lines) - _size_of(self._lines[span])
        self._lines[span] = lines

    def _span(self, first: int, last: int) -> slice:
        start = self._search(first, 0)
        return slice(start, self._search(last + 1, start))

    def _search(self, number: int, start: int) -> int:
        """The first line from `start` on that is numbered `number` or above."""
        if self._in_order:
            return bisect_left(self._lines, number, start, key=lambda line: line.number)
        later = range(start, len(self._lines))
        return next((index for index in later if self._lines[index].number >= number), len(self._lines))


def _size_of(lines: list[Line]) -> int:
    return sum(HEADER_SIZE + len(line.text) for line in lines)
