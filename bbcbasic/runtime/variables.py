"""Variables and arrays by name. Each value is in a closure cell, which compiled code shares."""

from collections.abc import Iterator
from string import ascii_uppercase
from types import CellType
from typing import Any

from bbcbasic.errors import Fault
from bbcbasic.runtime.arrays import Array
from bbcbasic.runtime.workspace import Workspace
from bbcbasic.values import dynamic, numerals


class Variable:
    """A name's one home. It can be referred to before it `exists` for BASIC. An array's name ends in "("."""

    __slots__ = ("cell", "exists", "is_array", "name", "suffix")

    def __init__(self, name: str) -> None:
        self.name = name
        self.is_array = name.endswith("(")
        last = name.removesuffix("(")[-1:]
        self.suffix = last if last in dynamic.BLANKS else ""
        self.exists = False
        self.cell = CellType(Array(self.suffix) if self.is_array else dynamic.BLANKS[self.suffix])

    def get(self) -> Any:
        return self.cell.cell_contents

    def set(self, value: object) -> None:
        self.cell.cell_contents = value

    def require(self, unknown: Fault) -> None:
        if not self.exists:
            raise unknown()

    @property
    def heap_size(self) -> int:
        """A link, the name after its first letter, a zero, and the value."""
        return 4 + len(self.name) + (4 if self.is_array or self.suffix == "%" else 5)


class Variables:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.stand_in: Variable | None = None
        """What an unknown variable reads as: P%, while the assembler has errors off."""
        self._residents = {f"{letter}%": Variable(f"{letter}%") for letter in "@" + ascii_uppercase}
        for resident in self._residents.values():
            resident.exists = True
        self._residents["@%"].set(numerals.DEFAULT_FORMAT)
        self.clear()

    def clear(self) -> None:
        """Code that is still running keeps the old cells, and so cannot touch the new variables."""
        self._existing = dict(self._residents)
        self._mentioned: dict[str, Variable] = {}
        self._workspace.set_lomem(self._workspace.lomem)

    def named(self, name: str) -> Variable:
        variable = self._existing.get(name) or self._mentioned.get(name)
        if variable is None:
            variable = self._mentioned[name] = Variable(name)
        return variable

    def create(self, variable: Variable) -> None:
        if not variable.exists:
            self._workspace.allocate(variable.heap_size)
            variable.exists = True
            if self._mentioned.get(variable.name) is variable:
                self._existing[variable.name] = self._mentioned.pop(variable.name)

    def read(self, variable: Variable) -> Any:
        """The value of a variable that did not exist when its reader was compiled."""
        if self.stand_in and not variable.exists:
            return self.stand_in.get() if variable.suffix else float(self.stand_in.get())
        variable.require(Fault.UNKNOWN_VARIABLE)
        return variable.get()

    def __contains__(self, name: str) -> bool:
        return name in self._existing

    def __getitem__(self, name: str) -> Any:
        return self._existing[name].get()

    def __setitem__(self, name: str, value: dynamic.Value) -> None:
        variable = self.named(name)
        converted = dynamic.CONVERSIONS[variable.suffix](value)
        self.create(variable)
        variable.set(converted)

    def items(self) -> Iterator[tuple[str, Any]]:
        """The resident integers, then the others in the order made."""
        return ((name, variable.get()) for name, variable in self._existing.items())
