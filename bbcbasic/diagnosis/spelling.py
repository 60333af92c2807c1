"""For a name that is not there, the one that was probably meant."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from bbcbasic.errors import Fault
from bbcbasic.syntax.dialects import foreign_function
from bbcbasic.syntax.hints import Advice, advice_for, keyword_starting_name

_MOST_SEARCHES = 50
"""Each looks through every name, so a program with thousands of unknown ones would take too long."""


def is_routine(name: str) -> bool:
    return name.startswith(("FN", "PROC"))


def shown(name: str) -> str:
    return name + ")" * name.endswith("(")


def _stem(name: str) -> str:
    return name.removeprefix("PROC").removeprefix("FN").rstrip("%$(").replace("_", "").lower()


def _kind(name: str) -> tuple[str, str]:
    return name[:2] * is_routine(name), name[len(name.rstrip("%$(")) :]


def _may_mean(name: str, other: str) -> bool:
    """A variable may have lost its FN or its subscript."""
    if is_routine(name) or is_routine(other):
        return is_routine(other) and (is_routine(name) or other == f"FN{name.rstrip('(')}") and other != name
    return other != name and (other.endswith("(") or not name.endswith("("))


class Speller:
    """Knows the variables that a program sets, and the routines that it defines."""

    def __init__(self, names: Iterable[str], *, likeness: float = 0.75) -> None:
        """`likeness` is the share of their letters that two names must have in common."""
        self._likeness = likeness
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        for name in sorted(names):
            self._by_stem[_stem(name)].append(name)
        self._searches = 0

    def nearest(self, name: str) -> str | None:
        """One that differs in case or in type comes before one that is spelt differently."""
        stems = [_stem(name)]
        if stems[0] not in self._by_stem and len(stems[0]) > 2 and self._searches < _MOST_SEARCHES:
            self._searches += 1
            stems = get_close_matches(stems[0], self._by_stem, 5, self._likeness)
            stems = [stem for stem in stems if len(stem) > 4 or stem[0] == _stem(name)[0]]
        known = [each for stem in stems for each in self._by_stem.get(stem, ()) if _may_mean(name, each)]
        return min(known, key=lambda each: _kind(each) != _kind(name), default=None)

    def advise(self, name: str, text: bytes, at: int) -> Advice | None:
        """What explains the unknown name at `at` in a tokenised line, if anything does."""
        is_variable = not is_routine(name)
        if is_variable and (misread := advice_for(text, at, _error_for(name).value[0])):
            return misread
        if meant := self.nearest(name):
            hint = f"{lacking(name)} Did you mean {shown(meant)}?{_why(name, meant)}"
        elif not (hint := foreign_function(name)):
            return keyword_starting_name(text, at) if is_variable else None
        return Advice(hint, at, at + name_length(name), word=name)


def _error_for(variable: str) -> Fault:
    return Fault.UNKNOWN_ARRAY if variable.endswith("(") else Fault.UNKNOWN_VARIABLE


def name_length(name: str) -> int:
    """In a tokenised line, and without an array's bracket."""
    stored = name.removeprefix("PROC" if name.startswith("PROC") else "FN").rstrip("(")
    return len(stored) + is_routine(name)


def lacking(name: str) -> str:
    if is_routine(name):
        return f"There is no DEF {name}."
    return f"The array {name}) has no DIM." if name.endswith("(") else f"{name} has not been given a value."


def _why(name: str, meant: str) -> str:
    if name.lower() == meant.lower():
        return " Capitals and small letters differ."
    if name.rstrip("%$(") == meant.rstrip("%$(") and name.endswith("(") == meant.endswith("("):
        return " A % or $ is part of the name."
    if is_routine(name) and is_routine(meant) and name[:2] != meant[:2]:
        return " An FN gives a value, and a PROC does not."
    if name + "(" == meant:
        return " Its subscript must follow with no space."
    return ""
