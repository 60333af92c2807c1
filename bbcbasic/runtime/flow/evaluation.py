"""Finds the code for an expression that is known only as the program runs: EVAL's, or an item of DATA.

Texts that differ only in their literals have one *shape*, and share its code. In a shape, each literal gives
way to a string of its type's suffix and its position: `FNop(7,"a")` is `FNop("%0" ,"$1" )`.
"""

import re
from collections.abc import Callable
from typing import Any

from bbcbasic.errors import BasicError
from bbcbasic.native import Label
from bbcbasic.program.tokens.patterns import STRING_CONTENTS
from bbcbasic.runtime.data import DataReader
from bbcbasic.runtime.flow.labels import Labels, Reading
from bbcbasic.values import integers, numerals
from bbcbasic.values.dynamic import Value

_MOST_SHAPES = 2000
_SUFFIXES = {int: "%", float: "", str: "$"}

# The text is not yet tokenised, so a number counts only if nothing that could be a part of a name touches it.
_WORD = re.compile(rf'"({STRING_CONTENTS})("?)|(?:[\w`@.&%\x7f-\xff]|(?<=E)[-+](?![A-Z]))+', re.ASCII)
_NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d\d?)?|&([0-9A-Fa-f]{1,8})", re.ASCII)


class Evaluator:
    def __init__(self, labels: Labels, data: DataReader, drop_code: Callable[[], None]) -> None:
        self._labels = labels
        self._data = data
        self._drop_code = drop_code
        self._shapes: dict[str, Label] = {}
        self._literals: list[Any] = []
        """Those of the latest text. Its code takes them all before it does anything else."""

    def forget_shapes(self) -> None:
        self._shapes.clear()

    def of_text(self, text: str) -> Label:
        self._literals = []
        return self._of_shape(_WORD.sub(self._take_literal, text))

    def of_data_item(self) -> Label:
        start = self._data.next_item()
        number = self._data.plain_number(start)
        if number is None:
            return self._labels.of((Reading.DATA_ITEM, start))
        self._literals = []
        return self._of_shape(self._placeholder(number))

    def of_expression_at(self, address: int) -> Label:
        return self._labels.of((Reading.EXPRESSION, address))

    def integer(self, position: int) -> int:
        return int(self._literals[position])

    def real(self, position: int) -> float:
        return float(self._literals[position])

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
        if number := _NUMBER.fullmatch(word[0]):
            try:
                return self._placeholder(
                    integers.wrap(int(number[1], 16)) if number[1] else numerals.val(word[0])
                )
            except BasicError:
                pass
        return word[0]

    def _placeholder(self, literal: Value) -> str:
        self._literals.append(literal)
        return f'"{_SUFFIXES[type(literal)]}{len(self._literals) - 1}" '
