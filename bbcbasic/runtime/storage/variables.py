"""Variables by name. Each has two cells: its value, and whether it exists for BASIC."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_uppercase
from typing import Any, NamedTuple, NoReturn

from bbcbasic.errors import Fault
from bbcbasic.native import Cell, in_python
from bbcbasic.runtime.storage.arrays import Array, Arrays
from bbcbasic.runtime.storage.cells import VARIABLES, Cells
from bbcbasic.runtime.storage.string_heap import StringHeap
from bbcbasic.runtime.storage.workspace import Workspace
from bbcbasic.values import dynamic, numerals

FAULTS = list(Fault)
"""Compiled code names a fault by its position here."""

_RESIDENTS = [f"{letter}%" for letter in "@" + ascii_uppercase]


class Variable(NamedTuple):
    """A name's one home, which lasts through CLEAR. An array's name ends in "("."""

    name: str
    cell: Cell
    suffix: str
    """The end of the name, which gives the type: "%", "" or "$"."""
    is_array: bool


class Variables:
    def __init__(self, cells: Cells, strings: StringHeap, arrays: Arrays, workspace: Workspace) -> None:
        self._store = cells
        self._cells = cells.integers
        self._strings = strings
        self._arrays = arrays
        self._workspace = workspace
        self._named: dict[str, Variable] = {}
        self._by_cell: dict[Cell, Variable] = {}
        self._existing = {name: self.named(name) for name in _RESIDENTS}
        for resident in self._existing.values():
            self._cells[resident.cell + 1] = True
        self["@%"] = numerals.DEFAULT_FORMAT
        self.stand_in: Variable | None = None
        """What an unknown variable reads as: P%, while the assembler has errors off."""

    def named(self, name: str) -> Variable:
        """The variable, which need not exist yet."""
        if name not in self._named:
            cell = VARIABLES.start + 2 * len(self._named)
            if cell not in VARIABLES:
                raise Fault.NO_ROOM(f"A program may use {len(VARIABLES) // 2:,} names.")
            last = name.removesuffix("(")[-1]
            variable = Variable(name, cell, last if last in "%$" else "", name.endswith("("))
            self._named[name] = self._by_cell[cell] = variable
        return self._named[name]

    def is_resident(self, variable: Variable) -> bool:
        """Whether it outlasts CLEAR."""
        return variable.cell < VARIABLES.start + 2 * len(_RESIDENTS)

    def at(self, cell: Cell) -> Variable | None:
        return self._by_cell.get(cell)

    def name_at(self, cell: Cell) -> str:
        return self._by_cell[cell].name

    def clear(self) -> None:
        self._arrays.clear()
        while len(self._existing) > len(_RESIDENTS):
            _, variable = self._existing.popitem()
            self._blank(variable)
            self._cells[variable.cell + 1] = False
        self._workspace.set_lomem(self._workspace.lomem)

    def _blank(self, variable: Variable) -> None:
        if variable.suffix == "$" and not variable.is_array:
            self._strings.store(variable.cell, "")
        else:
            self._cells[variable.cell] = 0

    # Existence

    def create(self, cell: Cell) -> None:
        if not self._cells[cell + 1]:
            self._bring_into_being(cell)

    @in_python
    def _bring_into_being(self, cell: Cell) -> None:
        variable = self._by_cell[cell]
        # The machine keeps a link, the name after its first letter, a zero, and the value.
        self._workspace.reserve(
            4 + len(variable.name) + (4 if variable.is_array or variable.suffix == "%" else 5)
        )
        self._blank(variable)
        self._cells[cell + 1] = True
        self._existing[variable.name] = variable

    def require(self, cell: Cell, fault: int) -> None:
        if not self._cells[cell + 1]:
            self._refuse(cell, fault)

    @in_python
    def _refuse(self, cell: Cell, fault: int) -> NoReturn:
        name = self.name_at(cell)
        is_unknown = FAULTS[fault] in (Fault.UNKNOWN_VARIABLE, Fault.UNKNOWN_ARRAY)
        detail = f"{name}) has had no DIM." if name[-1] == "(" else f"{name} has not been set."
        raise FAULTS[fault](detail=detail if is_unknown else "")

    def prepare_to_read(self, cell: Cell) -> None:
        if not self._cells[cell + 1]:
            self._put_stand_in(cell)

    @in_python
    def _put_stand_in(self, cell: Cell) -> None:
        suffix = self._by_cell[cell].suffix
        if not self.stand_in or suffix == "$":
            self._refuse(cell, FAULTS.index(Fault.UNKNOWN_VARIABLE))
        self.write(cell, suffix, self._cells[self.stand_in.cell])

    def string_or_stand_in(self, cell: Cell) -> dynamic.Value:
        """In the assembler, even a string variable may read as the number P%."""
        if self.stand_in and not self._cells[cell + 1]:
            return self._cells[self.stand_in.cell]
        self.prepare_to_read(cell)
        return self._strings.load(cell)

    # As Python sees them

    def read(self, cell: Cell, suffix: str) -> dynamic.Value:
        """The value in a variable's or an element's cell."""
        if suffix == "$":
            return self._strings.load(cell)
        return self._cells[cell] if suffix else self._store.reals[cell]

    def write(self, cell: Cell, suffix: str, value: dynamic.Value) -> None:
        """Store a value, converted as `=` would."""
        if suffix == "$":
            self._strings.store(cell, dynamic.to_string(value))
        elif suffix:
            self._cells[cell] = dynamic.to_integer(value)
        else:
            self._store.reals[cell] = dynamic.to_real(value)

    def elements(self, array: Array) -> Sequence[dynamic.Value]:
        return [self.read(cell, array.suffix) for cell in array.elements]

    def __contains__(self, name: str) -> bool:
        return name in self._existing

    def __getitem__(self, name: str) -> Any:
        """A number, a string or an Array."""
        _, cell, suffix, is_array = self._existing[name]
        return self._arrays.view(self._cells[cell], suffix) if is_array else self.read(cell, suffix)

    def __setitem__(self, name: str, value: dynamic.Value) -> None:
        variable = self.named(name)
        self.write(variable.cell, variable.suffix, value)  # A value of the wrong type creates nothing.
        self.create(variable.cell)
        self.write(variable.cell, variable.suffix, value)

    @contextmanager
    def restored_on_failure(self) -> Iterator[None]:
        """Surround calls that may be abandoned, with their parameters and LOCALs still in force."""
        before = [
            (variable, self._cells[variable.cell] if variable.is_array else self[name])
            for name, variable in self._existing.items()
        ]
        try:
            yield
        except BaseException:
            for variable, value in before:
                self.write(variable.cell, "%" if variable.is_array else variable.suffix, value)
            raise

    def items(self) -> Iterator[tuple[str, Any]]:
        """The resident integers, then the others in the order made."""
        return ((name, self[name]) for name in self._existing)


@in_python
def fail(fault: int) -> NoReturn:
    raise FAULTS[fault]()
