"""What a function must know to serve both tiers: it runs as Python when cold, and is translated when hot.

Each operation in compiler/ir/operations.py, and all that it calls, is such a function. They keep to the
small part of Python that compiler/backends/wasm/translator.py describes, and `in_python` marks the way out.
"""

from collections.abc import Callable
from struct import Struct
from typing import Annotated, Any, TypeAlias, TypeVar

Wide: TypeAlias = Annotated[int, "wide"]
"""An integer of up to 64 bits, which is no BASIC value."""
Cell: TypeAlias = Wide
"""An index into runtime.cells.Cells."""
Label: TypeAlias = Wide
"""The number by which a block of code is jumped to."""
Descriptor: TypeAlias = Annotated[int, "array"]
"""The first of the cells that describe an array."""

Buffer: TypeAlias = bytearray | memoryview
Function = TypeVar("Function", bound=Callable[..., Any])

_WORD, _WIDE, _REAL = Struct("<i"), Struct("<q"), Struct("<d")


def in_python(function: Function) -> Function:
    """Marks a rare or intricate path, for which native code calls out."""
    function.__dict__["in_python"] = True
    return function


# A back end has its own version of each of these.


def bits(number: float) -> Wide:
    word: int = _WIDE.unpack(_REAL.pack(number))[0]
    return word


def from_bits(word: Wide) -> float:
    number: float = _REAL.unpack(_WIDE.pack(word))[0]
    return number


def read_word(buffer: Buffer, address: int) -> int:
    word: int = _WORD.unpack_from(buffer, address)[0]
    return word


def write_word(buffer: Buffer, address: int, word: int) -> None:
    _WORD.pack_into(buffer, address, word)


def read_text(buffer: Buffer, address: int, length: int) -> str:
    return str(buffer[address : address + length], "latin-1")


def view_text(cells: memoryview, address: int, length: int) -> str:
    """As `read_text`, but native code makes no copy, so the string changes if the cells do."""
    return read_text(cells, address, length)


def write_text(buffer: Buffer, address: int, text: str) -> None:
    """Among the cells, native code writes a multiple of eight bytes."""
    buffer[address : address + len(text)] = text.encode("latin-1")
