"""File types, and the two words that hold either a type and a date or a pair of addresses."""

import os
import re
from typing import NamedTuple

TEXT = 0xFFF
COMMAND = 0xFFE
DATA = 0xFFD
UTILITY = 0xFFC
BASIC = 0xFFB
MODULE = 0xFFA
SPRITE = 0xFF9
ABSOLUTE = 0xFF8
OBEY = 0xFEB
BASIC_TEXT = 0xFD1
PNG = 0xB60

TYPE_NAMES = {
    TEXT: "Text",
    COMMAND: "Command",
    DATA: "Data",
    UTILITY: "Utility",
    BASIC: "BASIC",
    0xFFA: "Module",
    SPRITE: "Sprite",
    ABSOLUTE: "Absolute",
    0xFF7: "BBC font",
    0xFF6: "Font",
    0xFF5: "PoScript",
    0xFED: "Palette",
    0xFEC: "Template",
    OBEY: "Obey",
    0xFEA: "Desktop",
    BASIC_TEXT: "BASICTxt",
    0xFAF: "HTML",
    0xDFE: "CSV",
    0xC85: "JPEG",
    PNG: "PNG",
    0xAFF: "DrawFile",
}

_EXTENSION_TYPES = {".txt": TEXT, ".bas": TEXT, ".bbc": BASIC, ".png": PNG}

SECONDS_FROM_1900_TO_1970 = 2_208_988_800
WORD = 0xFFFFFFFF

_SUFFIX = re.compile(r"(.+),(?:([0-9a-f]{3})|([0-9a-f]{1,8})-([0-9a-f]{1,8}))", re.IGNORECASE | re.DOTALL)


class Stamp(NamedTuple):
    """A file's load and execution addresses, unsigned. A load address of &FFFtttdd means type ttt."""

    load: int
    execution: int

    @classmethod
    def typed(cls, file_type: int, date: int) -> "Stamp":
        """`date` is in centiseconds since 1900."""
        return cls(0xFFF00000 | (file_type & 0xFFF) << 8 | date >> 32 & 0xFF, date & WORD)

    @property
    def file_type(self) -> int | None:
        # On a BBC Micro, &FFFFxxxx is a real address: one in the I/O processor.
        if self.load >> 20 != 0xFFF or (self.load & self.execution) >> 16 == 0xFFFF:
            return None
        return self.load >> 8 & 0xFFF

    @property
    def date(self) -> int:
        return (self.load & 0xFF) << 32 | self.execution

    @property
    def suffix(self) -> str:
        """How a host name records this stamp, as RISC OS emulators write it."""
        file_type = self.file_type
        return f",{self.load:x}-{self.execution:x}" if file_type is None else f",{file_type:03x}"


def split_suffix(name: str, date: int = 0) -> tuple[str, Stamp | None]:
    """Part `prog,ffb` or `code,1900-8023` into the name and what its suffix says."""
    match = _SUFFIX.fullmatch(name)
    if not match:
        return name, None
    base, file_type, load, execution = match.groups()
    if file_type:
        return base, Stamp.typed(int(file_type, 16), date)
    return base, Stamp(int(load, 16), int(execution, 16))


def type_by_extension(name: str) -> int:
    return _EXTENSION_TYPES.get(os.path.splitext(name)[1].lower(), DATA)


def type_name(file_type: int) -> str:
    return TYPE_NAMES.get(file_type, f"&{file_type:03X}")


def is_tokenised(data: bytes) -> bool:
    """Whether this starts with a whole BASIC program. Code or data may follow it."""
    start = 0
    while data[start : start + 1] == b"\r" and start + 1 < len(data):
        if data[start + 1] == 0xFF:
            return True
        if start + 3 >= len(data) or data[start + 3] < 4:
            return False
        start += data[start + 3]
    return False
