"""DATA, READ and RESTORE."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from bbcbasic.errors import Fault
from bbcbasic.program.tokens import scans
from bbcbasic.runtime.control import ControlStack, SavedSetting
from bbcbasic.runtime.inputting import read_item
from bbcbasic.values import dynamic, integers, numerals

Evaluator = Callable[[int, int], tuple[dynamic.Value, int]]
"""Given an address and the stack's depth, gives the value of the expression there, and its end."""

# These need no compiling.
_PLAIN_NUMBER = re.compile(rb" *(-?)(?:((?:\d+\.?\d*|\.\d+)(?:E-?\d\d?)?)|&([0-9A-Fa-f]{1,8})) *(?=[,\r])")
_ITEM_END = re.compile(rb"[,\r]")


class DataReader:
    def __init__(self, text: bytearray, stack: ControlStack, evaluate: Evaluator) -> None:
        self._text = text
        self._stack = stack
        self._evaluate = evaluate
        self._pointer = 0
        """At the comma before the next item, or at the line from which to look for DATA."""

    def restore(self, pointer: int) -> None:
        self._pointer = pointer

    def restore_relative(self, place: int, count: int) -> None:
        later_lines = scans.lines_from(self._text, scans.line_end(self._text, place))
        line = next(islice(later_lines, max(count - 1, 0), None), None)
        if line is None:
            raise Fault.NO_SUCH_LINE()
        self._pointer = line

    def save(self) -> None:
        self._stack.push(SavedSetting("DATA", partial(self.restore, self._pointer)))

    def string(self) -> str:
        start = self._next_item()
        item, length = read_item(self._text[start : scans.line_end(self._text, start)].decode("latin-1"), 0)
        self._pointer = start + length
        return item

    def number(self, depth: int) -> int | float:
        """A numeric item is an expression, though one that was never tokenised."""
        start = self._next_item()
        if plain := _PLAIN_NUMBER.match(self._text, start):
            sign, decimal, hex_digits = plain.groups()
            number = (
                numerals.read_number(decimal.decode())[0] if decimal else integers.wrap(int(hex_digits, 16))
            )
            self._pointer = plain.end()
            return dynamic.negate(number) if sign else number
        value, end = self._evaluate(start, depth)
        if item_end := _ITEM_END.search(self._text, end):
            self._pointer = item_end.start()
        return dynamic.to_number(value)

    def _next_item(self) -> int:
        if self._text[self._pointer] == ord(","):
            return self._pointer + 1
        start = scans.next_data(self._text, self._pointer)
        if start is None:
            raise Fault.OUT_OF_DATA()
        return start
