"""The decorators that make a method a keyword. The words are those that the grammar gives, as "MOUSE ON"."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bbcbasic.native import Function


class Mark(NamedTuple):
    word: str
    is_function: bool
    given: tuple[int, ...] = ()
    """What this word passes before the program's own arguments."""
    repeats: int = 0
    """How many arguments the method's `*` takes."""


def command(*words: str, given: int | None = None, repeats: int = 0) -> Callable[[Function], Function]:
    """A statement. One word may have several methods, if they take different numbers of arguments."""
    return _marking([Mark(word, False, () if given is None else (given,), repeats) for word in words])


def function(word: str) -> Callable[[Function], Function]:
    return _marking([Mark(word, True)])


def marks_of(method: Any) -> list[Mark]:
    return getattr(method, "marks", [])


def _marking(marks: list[Mark]) -> Callable[[Function], Function]:
    def mark(method: Function) -> Function:
        method.__dict__["marks"] = marks + marks_of(method)
        return method

    return mark
