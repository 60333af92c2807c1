"""What sort of thing a file is, for *Run and for the marks in a catalogue."""

import re
from enum import Enum, auto

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing import stamps
from bbcbasic.machine.filing.files import Files
from bbcbasic.machine.filing.finder import PROGRAM_EXTENSIONS
from bbcbasic.machine.filing.names import fold
from bbcbasic.machine.filing.volume import Entry
from bbcbasic.machine.memory import APPLICATION_BASE

_LARGEST_TO_INSPECT = 2**20
_ALWAYS = 0xE
"""The condition on nearly every ARM instruction, and so on the first."""


class FileKind(Enum):
    """What running a file would mean."""

    BASIC = auto()
    KEYS = auto()
    COMMANDS = auto()
    TEXT = auto()
    APPLICATION = auto()
    CODE_ARM = auto()
    CODE_6502 = auto()
    OTHER = auto()


_KIND_OF_TYPE = {
    stamps.BASIC: FileKind.BASIC,
    stamps.BASIC_TEXT: FileKind.BASIC,
    stamps.COMMAND: FileKind.KEYS,
    stamps.OBEY: FileKind.COMMANDS,
    stamps.TEXT: FileKind.TEXT,
    stamps.ABSOLUTE: FileKind.APPLICATION,
}


def kind_of(files: Files, entry: Entry) -> FileKind:
    """By its type or, for a BBC Micro file, which has none, by its contents."""
    file_type = entry.stamp.file_type
    if fold(entry.name).endswith(PROGRAM_EXTENSIONS):
        return FileKind.BASIC
    if file_type == stamps.DATA and fold(entry.name) in ("!run", "!boot"):
        return FileKind.COMMANDS  # copying an application to a host easily loses its types
    if file_type is not None:
        return _KIND_OF_TYPE.get(file_type, FileKind.OTHER)
    try:
        data = files.read(entry) if entry.length <= _LARGEST_TO_INSPECT else b""
    except BasicError:
        data = b""
    if stamps.is_tokenised(data):
        return FileKind.BASIC
    load, execution = entry.stamp
    if execution == stamps.WORD:
        return FileKind.KEYS
    if _is_mostly_text(data):
        return FileKind.KEYS if execution & 0xFFFF in (0, 0xFFFF) else FileKind.TEXT
    first = data[execution - load :][:4] if execution >= load else b""
    could_be_arm = execution % 4 == 0 and len(first) == 4 and first[3] >> 4 == _ALWAYS
    if could_be_arm and load < 2**26 and (load >= APPLICATION_BASE or not files.volume.is_disc):
        return FileKind.CODE_ARM
    return FileKind.CODE_6502 if data and load >> 16 in (0, 0xFFFF) else FileKind.OTHER


def _is_mostly_text(data: bytes) -> bool:
    """Scripts hold a few control codes. Machine code, even with its messages, holds many."""
    return bool(re.search(rb"[\n\r]", data)) and len(re.findall(rb"[^ -~\n\r]", data)) * 7 < len(data)
