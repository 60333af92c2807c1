"""BASIC's file keywords, and the records of PRINT# and INPUT#."""

import math
import struct

from bbcbasic.errors import Fault
from bbcbasic.keywords.marks import command, function
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.handles import BYTE_AT_END, OpenFile
from bbcbasic.machine.machine import Machine
from bbcbasic.values import dynamic, reals

STRING_TAG = 0x00
INTEGER_TAG = 0x40
REAL_TAG = 0x80
DOUBLE_TAG = 0x88
"""Written by BASIC VI, whose reals are IEEE doubles."""

_LONGEST_STRING = 255
_BYTES = [bytes([value]) for value in range(256)]


class FileKeywords:
    """One method for each keyword that takes a `#`, and for the three that open a file."""

    def __init__(self, machine: Machine) -> None:
        self._files = machine.files
        self._handles = machine.files.handles

    @function("OPENIN")
    def open_in(self, name: str) -> int:
        return self._files.open_in(name)

    @function("OPENOUT")
    def open_out(self, name: str) -> int:
        return self._files.open_out(name)

    @function("OPENUP")
    def open_up(self, name: str) -> int:
        return self._files.open_up(name)

    @command("CLOSE")
    def close(self, handle: int) -> None:
        self._files.close(handle)

    @function("PTR")
    def ptr(self, handle: int) -> int:
        return self._handles[handle].pointer

    @command("PTR =")
    def set_ptr(self, handle: int, pointer: int) -> None:
        self._handles[handle].seek(pointer)

    @function("EXT")
    def ext(self, handle: int) -> int:
        return self._handles[handle].extent

    @command("EXT =")
    def set_ext(self, handle: int, extent: int) -> None:
        self._handles[handle].resize(extent)

    @function("EOF")
    def eof(self, handle: int) -> int:
        return -1 if self._handles[handle].at_end else 0

    @function("BGET")
    def bget(self, handle: int) -> int:
        byte = self._handles[handle].get()
        return BYTE_AT_END if byte is None else byte

    def bput(self, handle: int, value: int) -> None:
        self._handles[handle].write(_BYTES[value & 0xFF])

    def bput_string(self, handle: int, text: str, newline: bool) -> None:
        self._handles[handle].write((text + "\n" if newline else text).encode("latin-1"))

    def bput_value(self, handle: int, value: dynamic.Value, newline: bool) -> None:
        if isinstance(value, str):
            self.bput_string(handle, value, newline)
        else:
            self.bput(handle, dynamic.to_integer(value))

    @function("GET$#")
    def get_string(self, handle: int) -> str:
        return self._handles[handle].read_line(_LONGEST_STRING).decode("latin-1")

    def print_value(self, handle: int, value: int | float | str) -> None:
        if isinstance(value, str):
            record = bytes([STRING_TAG, len(value)]) + value[::-1].encode("latin-1")
        elif isinstance(value, float):
            record = _BYTES[REAL_TAG] + reals.pack(value)
        else:
            record = struct.pack(">Bi", INTEGER_TAG, value)
        self._handles[handle].write(record)

    def input_number(self, handle: int) -> int | float:
        file = self._handles[handle]
        (tag,) = _take(file, 1)
        if tag == STRING_TAG:
            raise Fault.NUMBER_NEEDED()
        if tag < REAL_TAG:
            return int.from_bytes(_take(file, 4), "big", signed=True)
        if tag != DOUBLE_TAG:
            return reals.unpack(_take(file, 5))
        words = _take(file, 8)
        (double,) = struct.unpack("<d", words[4:] + words[:4])
        if not math.isfinite(double):
            raise Fault.NUMBER_TOO_BIG()
        return reals.nearest(reals.in_range(double))

    def input_string(self, handle: int) -> str:
        file = self._handles[handle]
        if _take(file, 1)[0] != STRING_TAG:
            raise Fault.STRING_NEEDED("INPUT# reads what PRINT# wrote. GET$# reads a line of text.")
        (length,) = _take(file, 1)
        return _take(file, length).decode("latin-1")[::-1]


def _take(file: OpenFile, count: int) -> bytes:
    data = file.read(count)
    if len(data) < count:
        raise FileFault.END_OF_FILE()
    return data
