"""A WAV file, streamed. The standard library's writer must seek, and so cannot write to a pipe."""

import struct
from typing import Protocol

from bbcbasic.machine.sound import SAMPLE_RATE

FRAME_SIZE = 4
"""Bytes in a left and a right sample."""
_UNKNOWN_SIZE = 0xFFFF_FFFF
"""Players then read to the end of the stream."""
_FORMAT = struct.pack("<4sI2H2I2H", b"fmt ", 16, 1, 2, SAMPLE_RATE, SAMPLE_RATE * FRAME_SIZE, FRAME_SIZE, 16)


class WavFile(Protocol):
    def write(self, data: bytes, /) -> object: ...
    def seekable(self) -> bool: ...
    def seek(self, offset: int, /) -> object: ...


class WavWriter:
    def __init__(self, file: WavFile) -> None:
        self._file = file
        self._size = 0
        file.write(_header(_UNKNOWN_SIZE))

    def write(self, samples: bytes) -> None:
        self._file.write(samples)
        self._size += len(samples)

    def finish(self) -> None:
        if self._file.seekable():
            self._file.seek(0)
            self._file.write(_header(self._size))


def _header(size: int) -> bytes:
    chunks = b"WAVE" + _FORMAT + b"data" + size.to_bytes(4, "little")
    return b"RIFF" + min(len(chunks) + size, _UNKNOWN_SIZE).to_bytes(4, "little") + chunks
