"""The filing system's errors."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from bbcbasic.errors import BasicError


class DiscError(Exception):
    """A disc image cannot be used. The message is one line that names the cause."""


class FileFault(Enum):
    """Call one with the name that it concerns: `raise FileFault.NOT_FOUND(name)`."""

    CURRENT_DIRECTORY = 150, "Can't delete current directory"
    IS_DIRECTORY = 168, "'{}' is a directory"
    BAD_RENAME = 176, "Bad rename"
    BAD_COPY = 177, "Bad copy"
    WILD_DESTINATION = 177, "Inappropriate use of wildcard characters in destination name"
    NOT_EMPTY = 180, "Directory not empty"
    OUTSIDE_FILE = 183, "Outside file"
    ACCESS = 189, "Access violation"
    OUTSIDE_ROOT = 189, "'{}' is outside the root folder"
    HIDDEN = 189, "'{}' is a hidden file"
    PROTECTED = 189, "'{}' is protected"
    NOT_A_FILE = 189, "'{}' is not an ordinary file"
    TOO_MANY_OPEN = 192, "Too many open files"
    NOT_FOR_UPDATE = 193, "Not open for update"
    OPEN = 194, "File '{}' is already open"
    LOCKED = 195, "'{}' is locked"
    EXISTS = 196, "'{}' already exists"
    DISC_FULL = 198, "Disc full"
    OVER_QUOTA = 198, "Disc full: the --quota is used up"
    TOO_BIG = 198, "File too big"
    DISC_ERROR = 199, "Disc error: {}"
    READ_ONLY = 201, "The folder is read-only"
    BAD_NAME = 204, "File name '{}' not recognised"
    TOO_DEEP = 204, "Directories are nested too deeply"
    BAD_DRIVE = 205, "Bad drive"
    BAD_ATTRIBUTE = 207, "Bad attribute"
    NOT_FOUND = 214, "File '{}' not found"
    NO_DIRECTORY = 214, "Directory '{}' not found"
    NO_OBJECT = 214, "'{}' not found"
    HANDLE = 222, "Handle is either illegal or has been closed"
    END_OF_FILE = 223, "End of file"
    NO_FILING_SYSTEM = 248, "Filing system or path {}: not present"
    BAD_ADDRESS = 252, "Bad address"
    WILDCARDS = 253, "'{}' contains wild cards"
    BAD_FS_CONTROL = 0x401, "Bad FSControl call"
    BAD_OS_FILE = 0x402, "Bad OSFile call"
    BAD_OS_ARGS = 0x403, "Bad OSArgs call"
    BAD_OS_GBPB = 0x404, "Bad OSGBPB call"
    CODE_6502 = 0x409, "'{}' is 6502 machine code, which needs --machine=bbc"
    CANNOT_RUN = 0x409, "Cannot run '{}'"
    NO_LOAD_ACTION = 0x409, "No load action specified for this file type"
    NOTHING_TO_COPY = 0x415, "Nothing to copy"
    NOTHING_TO_DELETE = 0x416, "Nothing to delete"
    NOTHING_TO_COUNT = 0x417, "Nothing to count"
    NOT_DIRECTORY = 0x41C, "'{}' is a file"
    BAD_TYPE = 0x41D, "File type is unrecognised"
    SEVERAL_PLACES = 0x424, "Path variable had multiple entries and was used for a write operation"
    BAD_OPTION = 0x601, "Command option not known"

    def __call__(self, name: str = "", hint: str = "") -> BasicError:
        number, message = self.value
        return BasicError(number, message.format(up_to_control(name)), hint=hint)


def up_to_control(text: str) -> str:
    """A name ends at a control code."""
    return re.split("[\0-\x1f\x7f]", text, maxsplit=1)[0]


def outside_root(name: str) -> BasicError:
    return FileFault.OUTSIDE_ROOT(name, "A program reaches only the files in one folder; --root chooses it.")


_HOST_FAULTS = {
    errno.EACCES: FileFault.ACCESS,
    errno.EPERM: FileFault.ACCESS,
    errno.EROFS: FileFault.READ_ONLY,
    errno.ENOSPC: FileFault.DISC_FULL,
    errno.EDQUOT: FileFault.DISC_FULL,
    errno.EFBIG: FileFault.DISC_FULL,
    errno.EMFILE: FileFault.TOO_MANY_OPEN,
    errno.ENFILE: FileFault.TOO_MANY_OPEN,
    errno.ENOTEMPTY: FileFault.NOT_EMPTY,
}


def host_fault(error: OSError) -> BasicError:
    """The BASIC error for a failure of the host. It never shows a host path."""
    if error.errno in _HOST_FAULTS:
        return _HOST_FAULTS[error.errno]()
    return FileFault.DISC_ERROR(error.strerror or "the host refused")


@contextmanager
def host_faults() -> Iterator[None]:
    """Turn the host's failures into BASIC errors. Also a decorator."""
    try:
        yield
    except OSError as error:
        raise host_fault(error) from error
