"""RND: the machine's 33-bit shift register."""

import os

from bbcbasic.runtime.storage.cells import RANDOM_BIT, RANDOM_WORD, Cells
from bbcbasic.values.dynamic import Number
from bbcbasic.values.integers import wrap

_WORD = 0xFFFFFFFF


class Random:
    def __init__(self, cells: Cells, seed: int | None = None) -> None:
        """Start as RND(-seed) leaves the register, or anywhere if there is no seed."""
        self._cells = cells.integers
        self._seed(int.from_bytes(os.urandom(4)) | 1 if seed is None else -seed)

    def integer(self) -> int:
        """RND with no argument."""
        cells = self._cells
        word = cells[RANDOM_WORD]
        mixed = (word >> 1 | cells[RANDOM_BIT] << 31) ^ (word << 12 & _WORD)
        cells[RANDOM_BIT] = word & 1
        cells[RANDOM_WORD] = mixed ^ mixed >> 20
        return wrap(cells[RANDOM_WORD])

    def next(self, n: int) -> Number:
        """RND(n): 1 to n; a new fraction for 1, and the last one for 0; a negative n is a seed."""
        if n < 0:
            self._seed(n)
            return n
        if n:
            self.integer()
        fraction = self._cells[RANDOM_WORD] ^ 0x80
        fraction ^= fraction << 8
        fraction = (fraction ^ fraction << 16) & _WORD
        if n > 1:
            return (fraction * n >> 32) + 1
        return fraction * 2.0**-32

    def _seed(self, word: int) -> None:
        self._cells[RANDOM_WORD] = word & _WORD
        self._cells[RANDOM_BIT] = word == 0  # a register that is all zeros would stay so
