"""CALL's parameters. Variables are not in the machine's memory, so they are copied in and back again."""

import struct
from collections.abc import Sequence
from typing import ClassVar

from bbcbasic.errors import Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.native import Wide
from bbcbasic.runtime.storage import references
from bbcbasic.runtime.storage.arrays import Array, Arrays
from bbcbasic.runtime.storage.variables import Variables
from bbcbasic.runtime.storage.workspace import Workspace, word_aligned
from bbcbasic.values import dynamic, reals

_WHOLE_ARRAY = 256
_STRING = struct.Struct("<IB")  # where the characters are, and how many


class ParameterBlock:
    """It is laid out downwards from HIMEM, where the real machine has its stack."""

    types: ClassVar = {"%": 4, "": 5, "$": 128}
    sizes: ClassVar = {"%": 4, "": 5, "$": 5}
    indirect_types: ClassVar = {
        references.BYTE_AT: 0,
        references.WORD_AT: 4,
        references.REAL_AT: 5,
        references.STRING_AT: 129,
    }

    def __init__(
        self,
        memory: Memory,
        workspace: Workspace,
        variables: Variables,
        arrays: Arrays,
        parameters: Sequence[Wide],
    ) -> None:
        self._memory = memory
        self._variables = variables
        self._arrays = arrays
        self._floor = workspace.unused.start
        self._lowest = workspace.himem
        self._lent: dict[Array, int] = {}
        """Where the elements were put. A simple variable counts as an array with no shape."""
        self.address = self._list([self._describe(parameter) for parameter in parameters])
        """Of the list of addresses and types. All below it is free."""

    def copy_back(self) -> None:
        for (suffix, _, cells), address in self._lent.items():
            size = self.sizes[suffix]
            data = self._memory.read(address, size * len(cells))
            for index, cell in enumerate(cells):
                self._variables.write(
                    cell, suffix, self._unpack(data[index * size : (index + 1) * size], suffix)
                )

    def _list(self, pairs: Sequence[tuple[int, int]]) -> int:
        return self._push(_words([word for pair in reversed(pairs) for word in pair]))

    def _describe(self, parameter: Wide) -> tuple[int, int]:
        location, kind = parameter >> references.KIND_BITS, parameter & references.KIND
        if kind in self.indirect_types:
            return location, self.indirect_types[kind]
        variable = self._variables.at(location)
        if variable and variable.is_array:
            array = self._variables[variable.name]
            bounds = self._lend(array) - len(_header(array)) if array.shape else 0
            return self._push(_words([bounds])), _WHOLE_ARRAY + self.types[array.suffix]
        # One element brings the whole array, since code may step from it to the others.
        array = (
            Array(variable.suffix, (), range(location, location + 1))
            if variable
            else self._arrays.holding(location)
        )
        return self._lend(array) + array.elements.index(location) * self.sizes[array.suffix], self.types[
            array.suffix
        ]

    def _lend(self, array: Array) -> int:
        if array not in self._lent:
            header = _header(array) if array.shape else b""
            data = b"".join(map(self._pack, self._variables.elements(array)))
            self._lent[array] = self._push(header + data) + len(header)
        return self._lent[array]

    def _pack(self, value: dynamic.Value) -> bytes:
        if isinstance(value, str):
            return _STRING.pack(self._push(value.encode("latin-1")), len(value))
        return reals.pack(value) if isinstance(value, float) else _words([value])

    def _unpack(self, data: bytes, suffix: str) -> dynamic.Value:
        if suffix == "$":
            return self._memory.read(*_STRING.unpack(data)).decode("latin-1")
        return int.from_bytes(data, "little", signed=True) if suffix else reals.unpack(data)

    def _push(self, data: bytes) -> int:
        self._lowest -= word_aligned(len(data))
        if data and self._lowest < self._floor:
            raise Fault.NO_ROOM(
                "CALL needs free memory for a copy of its parameters. --memory gives BASIC more."
            )
        self._memory.write(self._lowest, data)
        return self._lowest


def _header(array: Array) -> bytes:
    return _words([*array.shape, 0, len(array.elements)])


def _words(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)
