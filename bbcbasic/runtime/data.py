"""DATA, READ and RESTORE."""

import re
from itertools import islice

from bbcbasic.errors import Fault
from bbcbasic.program.tokens import patterns, scans
from bbcbasic.runtime.inputting import read_item
from bbcbasic.runtime.storage.cells import DATA_POINTER, Cells
from bbcbasic.values import dynamic, numerals
from bbcbasic.values.dynamic import Number

_PLAIN_NUMBER = patterns.for_bytes(rf" *(-?)({numerals.PLAIN_LITERAL}) *(?=[,\r])")
_ITEM_END = re.compile(rb"[,\r]")


class DataReader:
    """The pointer is at the comma before the next item, or at the line from which to look for DATA."""

    def __init__(self, text: bytearray, cells: Cells) -> None:
        self._text = text
        self._cells = cells.integers

    def restore(self, pointer: int) -> None:
        self._cells[DATA_POINTER] = pointer

    def restore_relative(self, address: int, count: int) -> None:
        later_lines = scans.lines_from(self._text, scans.line_end(self._text, address))
        line = next(islice(later_lines, max(count - 1, 0), None), None)
        if line is None:
            raise Fault.NO_SUCH_LINE()
        self.restore(line)

    def next_item(self) -> int:
        """Its address."""
        pointer = self._cells[DATA_POINTER]
        if self._text[pointer] == ord(","):
            return pointer + 1
        start = scans.next_data(self._text, pointer)
        if start is None:
            raise Fault.OUT_OF_DATA()
        return start

    def string(self) -> str:
        start = self.next_item()
        item, length = read_item(self._text[start : scans.line_end(self._text, start)].decode("latin-1"), 0)
        self.restore(start + length)
        return item

    def plain_number(self, start: int) -> tuple[Number, int] | None:
        """An item's value and end, if it is only a number. Any other is an untokenised expression."""
        plain = _PLAIN_NUMBER.match(self._text, start)
        if not plain:
            return None
        number = numerals.literal(plain[2].decode())
        return dynamic.negate(number) if plain[1] else number, plain.end()

    def pass_item(self, address: int) -> None:
        """Skip what is left of the item at an address."""
        if item_end := _ITEM_END.search(self._text, address):
            self.restore(item_end.start())
