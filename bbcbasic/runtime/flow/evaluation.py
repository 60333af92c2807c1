"""Finds the code for an expression that is known only as the program runs: EVAL's, or an item of DATA.

Texts that differ only in their literals have one *shape*, and share its code. In a shape, each literal gives
way to a string of its type's suffix and its position: `FNop(7,"a")` is `FNop("%0" ,"$1" )`.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from bbcbasic.errors import BasicError
from bbcbasic.native import Label
from bbcbasic.program.tokens.patterns import STRING_CONTENTS
from bbcbasic.runtime.data import DataReader
from bbcbasic.runtime.flow.labels import Labels, Reading
from bbcbasic.runtime.storage.cells import DATA_POINTER, EVAL_NUMBERS, Cells
from bbcbasic.values import numerals
from bbcbasic.values.dynamic import Number, Value

_MOST_SHAPES = 2000
_SUFFIXES = {int: "%", float: "", str: "$"}

# The text is not yet tokenised, so a number counts only if nothing that could be a part of a name touches it.
_WORD = re.compile(rf'"({STRING_CONTENTS})("?)|(?:[\w`@.&%\x7f-\xff]|(?<=E)[-+](?![A-Z]))+', re.ASCII)
_NUMBER = re.compile(numerals.PLAIN_LITERAL, re.ASCII)


class Evaluator:
    def __init__(self, cells: Cells, labels: Labels, data: DataReader, drop_code: Callable[[], None]) -> None:
        self._integers, self._reals = cells.integers, cells.reals
        self._labels = labels
        self._data = data
        self._drop_code = drop_code
        self._shapes: dict[str, Label] = {}
        self._literals: list[Value] = []
        """Those of the latest text, whose code takes them all at once. Numbers are in EVAL_NUMBERS too."""
        self._plain_items: dict[int, tuple[Label, Number, int]] = {}
        """By DATA's pointer: the code that gives the next item, its value, and where the pointer goes."""

    def drop_code(self) -> None:
        self._shapes.clear()
        self._plain_items.clear()

    def of_text(self, text: str) -> Label:
        self._literals = []
        return self._of_shape(_WORD.sub(self._take_literal, text))

    def of_data_item(self) -> Label:
        pointer = self._integers[DATA_POINTER]
        if pointer not in self._plain_items:
            start = self._data.next_item()
            if not (plain := self._data.plain_number(start)):
                return self._labels.of((Reading.DATA_ITEM, start))
            label = self._of_shape(_stand_in(plain[0], 0))
            self._plain_items[pointer] = label, *plain
        label, number, self._integers[DATA_POINTER] = self._plain_items[pointer]
        self._put(0, number)
        return label

    def of_expression_at(self, address: int) -> Label:
        return self._labels.of((Reading.EXPRESSION, address))

    def string(self, position: int) -> str:
        return str(self._literals[position])

    def _of_shape(self, shape: str) -> Label:
        if shape not in self._shapes:
            if len(self._shapes) == _MOST_SHAPES:
                self._drop_code()
            self._shapes[shape] = self._labels.temporary(shape)
        return self._shapes[shape]

    def _take_literal(self, word: re.Match[str]) -> str:
        """One that is at fault stays, to be an error in its turn."""
        if word[2]:
            return self._placeholder(word[1].replace('""', '"'))
        if _NUMBER.fullmatch(word[0]):
            with suppress(BasicError):
                return self._placeholder(numerals.literal(word[0]))
        return word[0]

    def _put(self, position: int, number: Number) -> None:
        if isinstance(number, int):
            self._integers[EVAL_NUMBERS.start + position] = number
        else:
            self._reals[EVAL_NUMBERS.start + position] = number

    def _placeholder(self, literal: Value) -> str:
        if not isinstance(literal, str):
            self._put(len(self._literals), literal)
        self._literals.append(literal)
        return _stand_in(literal, len(self._literals) - 1)


def _stand_in(literal: Value, position: int) -> str:
    return f'"{_SUFFIXES[type(literal)]}{position}" '
