"""Breakpoints. Each is kept as it was named, so it outlasts CHAIN and --watch, and can await a LIBRARY."""

from contextlib import suppress
from typing import NamedTuple

from bbcbasic.debugging.places import Mistaken, address_of, first_statement
from bbcbasic.runtime.state import State


class Breakpoint(NamedTuple):
    number: int
    place: str
    condition: str

    def __str__(self) -> str:
        return f"Breakpoint {self.number} at {self.place}" + (
            f" if {self.condition}" if self.condition else ""
        )


class Breakpoints:
    def __init__(self) -> None:
        self.by_number: dict[int, Breakpoint] = {}
        self._made = 0

    def add(self, place: str, condition: str) -> Breakpoint:
        self._made += 1
        self.by_number[self._made] = made = Breakpoint(self._made, place, condition)
        return made

    def by_address(self, state: State) -> dict[int, list[Breakpoint]]:
        """Those whose statements are in memory now."""
        found: dict[int, list[Breakpoint]] = {}
        for each in self.by_number.values():
            with suppress(Mistaken):
                found.setdefault(first_statement(state, address_of(state, each.place)), []).append(each)
        return found
