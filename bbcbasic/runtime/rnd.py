"""RND: the machine's 33-bit shift register."""

import os
from collections import deque

from bbcbasic.values.integers import wrap

_REGISTER_BITS = 33
_TAP = 20


def _fraction(word: int) -> int:
    """RND(1) times 2^32, for this value of the register's low word."""
    word ^= 0x80
    word ^= word << 8
    return (word ^ word << 16) & 0xFFFFFFFF


def _word(fraction: int) -> int:
    """The inverse of _fraction."""
    return (fraction ^ fraction << 8 ^ 0x80) & 0xFFFFFFFF


_FRACTION_OF_ZERO = _fraction(0)


class Random:
    """Successive results obey the register's own recurrence, so once there are 33 it need not be shifted."""

    __slots__ = ("_bit", "_recent")

    def __init__(self, seed: int | None = None) -> None:
        """Start as RND(-seed) leaves the register, or anywhere if there is no seed."""
        self._recent: deque[int] = deque(maxlen=_REGISTER_BITS)
        self._seed(int.from_bytes(os.urandom(4)) | 1 if seed is None else -seed)

    def _seed(self, word: int) -> None:
        self._bit = int(word == 0)  # a register that is all zeros would stay so
        self._recent.clear()
        self._recent.append(_fraction(word & 0xFFFFFFFF))

    def _step(self) -> int:
        recent = self._recent
        if len(recent) == _REGISTER_BITS:
            fraction = recent[0] ^ recent[-_TAP] ^ _FRACTION_OF_ZERO
        else:
            word = _word(recent[-1])
            mixed = (word >> 1 | self._bit << 31) ^ (word << 12 & 0xFFFFFFFF)
            self._bit = word & 1
            fraction = _fraction(mixed ^ mixed >> _TAP)
        recent.append(fraction)
        return fraction

    def integer(self) -> int:
        """RND with no argument."""
        return wrap(_word(self._step()))

    def next(self, n: int) -> int | float:
        """RND(n): 1 to n; a new fraction for 1, and the last one for 0; a negative n is a seed."""
        if n > 1:
            return (self._step() * n >> 32) + 1
        if n < 0:
            self._seed(n)
            return n
        return (self._step() if n else self._recent[-1]) * 2.0**-32
