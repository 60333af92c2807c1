"""CALL's parameters on a BBC Micro."""

import struct
from collections.abc import Sequence

from bbcbasic.native import Wide
from bbcbasic.runtime.call_parameters import ParameterBlock
from bbcbasic.runtime.storage import references
from bbcbasic.runtime.storage.bbc_workspace import RESIDENTS
from bbcbasic.runtime.storage.cells import VARIABLES
from bbcbasic.values import dynamic

_BLOCK = 0x600
_STRING = struct.Struct("<HBB")  # where the characters are, their room, and how many
_ENTRY = struct.Struct("<HB")


class BbcParameterBlock(ParameterBlock):
    """The list is at &600. Strings have other descriptions and types, and reals run the other way."""

    sizes = ParameterBlock.sizes | {"$": _STRING.size}
    types = ParameterBlock.types | {"$": 0x81}
    indirect_types = ParameterBlock.indirect_types | {references.STRING_AT: 0x80}

    def _list(self, pairs: Sequence[tuple[int, int]]) -> int:
        entries = b"".join(_ENTRY.pack(address & 0xFFFF, kind & 0xFF) for address, kind in pairs)
        self._memory.write(_BLOCK, bytes((len(pairs),)) + entries)
        return _BLOCK

    def _describe(self, parameter: Wide) -> tuple[int, int]:
        location, kind = parameter >> references.KIND_BITS, parameter & references.KIND
        variable = self._variables.at(location) if kind == references.INTEGER else None
        if variable and self._variables.is_resident(variable):
            return RESIDENTS + 2 * (location - VARIABLES.start), self.types["%"]
        return super()._describe(parameter)

    def _pack(self, value: dynamic.Value) -> bytes:
        if isinstance(value, str):
            return _STRING.pack(self._push(value.encode("latin-1")), len(value), len(value))
        return super()._pack(value)[:: -1 if isinstance(value, float) else 1]

    def _unpack(self, data: bytes, suffix: str) -> dynamic.Value:
        if suffix == "$":
            address, _, length = _STRING.unpack(data)
            return self._memory.read(address, length).decode("latin-1")
        return super()._unpack(data if suffix else data[::-1], suffix)
