"""The vectors in page 2, through which programs take over the operating system's calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from bbcbasic.errors import BasicError

VECTORS = range(0x200, 0x236, 2)
_ROUTINES = 0xE000
"""This much above each vector, the operating system's own routine answers."""


class Vector(IntEnum):
    """Those that something here reads, by address."""

    IRQ1V, IRQ2V, CLIV, BYTEV, WORDV, WRCHV, RDCHV = range(0x204, 0x212, 2)
    FILEV, ARGSV, BGETV, BPUTV, GBPBV, FINDV, FSCV, EVNTV = range(0x212, 0x222, 2)


def vector_of(routine: int) -> int | None:
    return routine - _ROUTINES if routine - _ROUTINES in VECTORS else None


def claimant(ram: bytearray, vector: int) -> int | None:
    """The address that a program has put in a vector, if it has."""
    address = ram[vector] | ram[vector + 1] << 8
    return None if address == _ROUTINES + vector else address


def release(ram: bytearray, vector: int) -> None:
    ram[vector : vector + 2] = (_ROUTINES + vector).to_bytes(2, "little")


@contextmanager
def releasing_on_error(ram: bytearray, vector: int) -> Iterator[None]:
    """A routine that fails is not called again, or the error could never be reported."""
    try:
        yield
    except BasicError:
        release(ram, vector)
        raise
