"""Memory layouts: how the bytes that a program sees stand for a raster's pixels."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

_FEW_BYTES = 32
"""Up to here, starting numpy costs more than it saves."""


class MemoryLayout:
    """The Archimedes's: row after row, with the leftmost pixel in a byte's low bits.

    The widest pixels are stored twice, and where the copies are given different values the first counts.
    """

    def __init__(self, bits: int, copies: int) -> None:
        # A deeper pixel's bytes are the same in memory as in a raster.
        self._bits = bits = min(bits, 8)
        self._copies = copies
        self._stored_bits = bits * copies
        self.linear_bits = bits if copies == 1 else None
        """How many bits each of a raster's bytes takes in memory, if they simply follow one another."""
        self._groups = (np.arange(256)[:, None] >> np.arange(0, 8, bits) & (1 << bits) - 1).astype(np.uint8)
        self._unpacked = [group[::copies].tobytes() for group in self._groups]
        agree = (self._groups[:, ::copies].repeat(copies, axis=1) == self._groups).all(axis=1)
        self._packed = {group: byte for byte, group in enumerate(self._unpacked) if agree[byte]}

    def unpacked_size(self, length: int) -> int:
        """How much of a raster's buffer so many bytes of memory stand for."""
        return length * 8 // self._stored_bits

    def unpack(self, data: bytes) -> NDArray[np.uint8]:
        """The part of a raster's buffer that these bytes stand for."""
        return self._groups.take(np.frombuffer(data, np.uint8), axis=0).ravel()[:: self._copies]

    def read(self, buffer: memoryview, start: int, stop: int) -> bytes:
        """A range of the bytes that would hold the buffer's pixels."""
        if self._stored_bits == 16:
            doubled = np.frombuffer(buffer[start >> 1 : stop + 1 >> 1], np.uint8).repeat(2)
            return doubled[start & 1 :][: stop - start].tobytes()
        count = 8 // self._stored_bits
        wanted = buffer[start * count : stop * count].tobytes()
        if self._bits == 8:
            return wanted
        if stop - start <= _FEW_BYTES:
            return bytes([self._packed[wanted[at : at + count]] for at in range(0, len(wanted), count)])
        groups = np.frombuffer(wanted, np.uint8).reshape(-1, count)
        packed = groups[:, 0].copy()
        for place in range(1, count * self._copies):
            packed |= groups[:, place // self._copies] << place * self._bits
        return packed.tobytes()

    def write(self, buffer: memoryview, start: int, data: bytes) -> None:
        """Change the buffer's pixels as storing these bytes would."""
        if self._stored_bits == 16:
            data = data[start & 1 :: 2]
            start += 1
        elif self._bits < 8 and len(data) > _FEW_BYTES:
            data = self.unpack(data).tobytes()
        elif self._bits < 8:
            data = self._unpacked[data[0]] if len(data) == 1 else b"".join([self._unpacked[b] for b in data])
        first = start * 8 // self._stored_bits
        buffer[first : first + len(data)] = data


memory_layout = cache(MemoryLayout)
