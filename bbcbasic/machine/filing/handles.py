"""Open files, and the table of their handles."""

from io import BytesIO
from typing import BinaryIO

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing.faults import FileFault, host_fault, host_faults
from bbcbasic.machine.filing.quota import Quota
from bbcbasic.machine.filing.volume import Place

MOST_OPEN_FILES = 200
LARGEST_FILE = 256 * 2**20
FIRST_HANDLE = 255
"""RISC OS counts down from here, so a handle fits the byte that BBC Micro programs keep it in."""

BYTE_AT_END = 254
"""What the first read past the end gives. Each later one is an error."""


def check_size(length: int) -> None:
    if length > LARGEST_FILE:
        raise FileFault.TOO_BIG(hint=f"A file can hold {LARGEST_FILE >> 20}M at most.")


class OpenFile:
    """A stream with the machine's rules for its pointer and its end."""

    def __init__(
        self, stream: BinaryIO, place: Place, name: str, length: int, writable: bool, quota: Quota
    ) -> None:
        self.place = place
        self.name = name
        self.writable = writable
        self.pointer = 0
        self.extent = length
        self.met_end = False
        self.written = False
        self._stream = stream
        self._quota = quota

    @property
    def at_end(self) -> bool:
        return self.pointer >= self.extent

    def get(self) -> int | None:
        """The next byte, or None for the first read past the end."""
        try:
            byte = self._stream.read(1)
        except OSError as error:
            raise host_fault(error) from error
        if byte:
            self.pointer += 1
            return byte[0]
        self.extent = self.pointer  # the host may have cut the file short
        if self.met_end:
            raise FileFault.END_OF_FILE()
        self.met_end = True
        return None

    def read(self, count: int) -> bytes:
        """Up to `count` bytes."""
        try:
            data = self._stream.read(max(0, min(count, self.extent - self.pointer)))
        except OSError as error:
            raise host_fault(error) from error
        self.pointer += len(data)
        return data

    def read_line(self, limit: int) -> bytes:
        """Up to a line feed or carriage return, which is taken and left out, or the end, or `limit` bytes."""
        try:
            data = self._stream.readline(limit)
        except OSError as error:
            raise host_fault(error) from error
        line = data.removesuffix(b"\n").partition(b"\r")[0]
        self.pointer += min(len(line) + 1, len(data))
        if len(line) + 1 < len(data):
            self.seek(self.pointer)
        elif len(line) == len(data) < limit:
            self.get()  # this is the read that meets the end
        return line

    def write(self, data: bytes) -> None:
        if not self.writable:
            raise FileFault.NOT_FOR_UPDATE()
        end = self.pointer + len(data)
        if end > LARGEST_FILE:
            check_size(end)
        if end > self.extent:
            self._quota.resize(self.extent, end)
        try:
            self._stream.write(data)
        except OSError as error:
            raise host_fault(error) from error
        self.pointer = end
        self.written = True
        self.met_end = False
        if end > self.extent:
            self.extent = end

    def seek(self, pointer: int) -> None:
        """Set the pointer, which is unsigned. Past the end of a writable file, that adds zeros."""
        pointer &= 0xFFFFFFFF
        if pointer > self.extent:
            if not self.writable:
                raise FileFault.OUTSIDE_FILE()
            self.resize(pointer)
        try:
            self._stream.seek(pointer)
        except OSError as error:
            raise host_fault(error) from error
        self.pointer = pointer
        self.met_end = False

    @host_faults()
    def resize(self, extent: int) -> None:
        if not self.writable:
            raise FileFault.NOT_FOR_UPDATE()
        extent &= 0xFFFFFFFF
        check_size(extent)
        with self._quota.resizing(self.extent, extent):
            self._stream.truncate(extent)
        self.extent = extent
        self.written = True
        self.seek(min(self.pointer, extent))

    @host_faults()
    def flush(self) -> None:
        self._stream.flush()

    @host_faults()
    def close(self) -> None:
        self._stream.close()


class NullFile(OpenFile):
    """`null:`, which stays empty whatever is written."""

    def __init__(self, quota: Quota) -> None:
        super().__init__(BytesIO(), ("null:",), "null:", 0, True, quota)

    def write(self, data: bytes) -> None:
        pass

    def seek(self, pointer: int) -> None:
        pass

    def resize(self, extent: int) -> None:
        pass


class Handles(dict[int, OpenFile]):
    """The open files by handle. Any other handle is the machine's error."""

    def __missing__(self, handle: int) -> OpenFile:
        raise FileFault.HANDLE(hint="" if handle else "OPENIN and OPENUP give 0 if the file is not there.")

    def next_free(self) -> int:
        if len(self) >= MOST_OPEN_FILES:
            raise FileFault.TOO_MANY_OPEN(hint=f"{MOST_OPEN_FILES} files can be open at once.")
        return next(handle for handle in range(FIRST_HANDLE, 0, -1) if handle not in self)

    def check_unused(self, place: Place, name: str, *, writing: bool) -> None:
        """A file may have many readers or one writer. A directory is in use if a file in it is."""
        for file in self.values():
            if (writing or file.writable) and file.place[: len(place)] == place:
                raise FileFault.OPEN(name, "CLOSE#0 closes every file.")

    def flush_all(self, *, close: bool = False) -> None:
        """One file's failure does not cost the others their data."""
        failure = None
        for handle, file in list(self.items()):
            try:
                if close:
                    self.pop(handle).close()
                else:
                    file.flush()
            except BasicError as error:
                failure = failure or error
        if failure:
            raise failure
