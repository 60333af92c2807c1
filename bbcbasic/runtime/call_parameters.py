"""CALL's parameters. Variables live in Python, so they are copied into memory, and back afterwards."""

import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from bbcbasic.errors import Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.runtime import indirection
from bbcbasic.runtime.arrays import Array
from bbcbasic.runtime.indirection import ElementReference, MemoryReference
from bbcbasic.runtime.variables import Variable
from bbcbasic.runtime.workspace import Workspace, word_aligned
from bbcbasic.values import reals

Parameter = Variable | ElementReference | MemoryReference

_TYPES = {"%": 4, "": 5, "$": 128}
_SIZES = {"%": 4, "": 5, "$": 5}
_WHOLE_ARRAY = 256
_INDIRECT_TYPES: dict[object, int] = {
    Memory.read_byte: 0,
    Memory.read_word: 4,
    indirection.read_real: 5,
    indirection.read_string: 129,
}
_STRING = struct.Struct("<IB")  # where the characters are, and how many


class ParameterBlock:
    """It is laid out downwards from HIMEM, where the real machine has its stack."""

    def __init__(self, memory: Memory, workspace: Workspace, parameters: Sequence[Parameter]) -> None:
        self._memory = memory
        self._floor = workspace.himem - workspace.free
        self._lowest = workspace.himem
        self._homes: dict[Variable | Array, int] = {}
        self._returns: list[Callable[[], None]] = []
        pairs = [self._describe(parameter) for parameter in parameters]
        self.address = self._push(_words([word for pair in reversed(pairs) for word in pair]))
        """Of the list of addresses and types. All below it is free."""

    def copy_back(self) -> None:
        for copy in self._returns:
            copy()

    def _describe(self, parameter: Parameter) -> tuple[int, int]:
        if isinstance(parameter, MemoryReference):
            return parameter.address, _INDIRECT_TYPES[parameter.read]
        if isinstance(parameter, ElementReference):
            suffix = parameter.array.suffix
            return self._elements(parameter.array) + parameter.offset * _SIZES[suffix], _TYPES[suffix]
        if not parameter.is_array:
            return self._scalar(parameter), _TYPES[parameter.suffix]
        array = parameter.get()
        bounds = self._elements(array) - len(_header(array)) if array.shape else 0
        return self._push(_words([bounds])), _WHOLE_ARRAY + _TYPES[array.suffix]

    def _scalar(self, variable: Variable) -> int:
        if variable not in self._homes:
            held = [variable.get()]
            self._homes[variable] = self._lend(b"", held, variable.suffix)
            self._returns.append(lambda: variable.set(held[0]))
        return self._homes[variable]

    def _elements(self, array: Array) -> int:
        """One element brings the whole array, since code may step from it to the others."""
        if array not in self._homes:
            self._homes[array] = self._lend(_header(array), array.items, array.suffix)
        return self._homes[array]

    def _lend(self, header: bytes, items: list[Any], suffix: str) -> int:
        if suffix == "%":
            data = _words(items)
        elif suffix == "$":
            data = b"".join(_STRING.pack(self._push(text.encode("latin-1")), len(text)) for text in items)
        else:
            data = b"".join(map(reals.pack, items))
        address = self._push(header + data) + len(header)
        self._returns.append(partial(self._take_back, address, data, items, suffix))
        return address

    def _take_back(self, address: int, lent: bytes, items: list[Any], suffix: str) -> None:
        data = self._memory.read(address, len(lent))
        if suffix == "$":
            items[:] = [self._memory.read(*place).decode("latin-1") for place in _STRING.iter_unpack(data)]
        elif data != lent and suffix == "%":
            items[:] = struct.unpack(f"<{len(items)}i", data)
        elif data != lent:
            items[:] = [reals.unpack(data[start : start + 5]) for start in range(0, len(data), 5)]

    def _push(self, data: bytes) -> int:
        self._lowest -= word_aligned(len(data))
        if data and self._lowest < self._floor:
            raise Fault.NO_ROOM(
                "CALL needs free memory for a copy of its parameters. --memory gives BASIC more."
            )
        self._memory.write(self._lowest, data)
        return self._lowest


def _header(array: Array) -> bytes:
    return _words([*array.shape, 0, len(array.items)])


def _words(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)
