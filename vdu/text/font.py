"""The shapes of characters: eight rows each, top first, with bit 7 on the left."""

from functools import cache
from pathlib import Path

import numpy as np

from vdu.codes import DELETE, FIRST_CHARACTER, MISCELLANEOUS
from vdu.raster.formats import Mask

UNICODE = (
    "".join(map(chr, range(DELETE)))
    + "▒€Ŵŵ◰✘Ŷŷ✓⇦⇨⇩⇧…™‰•‘’‹›“”„–—−Œœ†‡ﬁﬂ"  # noqa: RUF001
    + "".join(map(chr, range(160, 256))).replace("\N{SOFT HYPHEN}", "-")
)
"""What each code looks like. RISC OS fills Latin-1's gap, from 128 to 159."""

_DEFINITION_LENGTH = 10


@cache
def drawn_glyphs(name: str = "font.txt") -> dict[int, bytes]:
    """Read a sheet of glyphs: bands of eight lines, each under a line of the glyphs' codes."""
    text = Path(__file__).with_name(name).read_text("ascii").translate(str.maketrans(".#", "01"))
    glyphs = {}
    for band in text.split("\n\n"):
        codes, *lines = (line.split() for line in band.splitlines())
        for code, *rows in zip(codes, *lines, strict=True):
            glyphs[int(code)] = int("".join(rows), 2).to_bytes(8)
    return glyphs


def bits_of(rows: bytes | bytearray) -> Mask:
    return np.unpackbits(np.frombuffer(rows, np.uint8)).view(np.bool_).reshape(-1, 8)


class Font:
    """The present definitions, which outlast a change of mode."""

    def __init__(self) -> None:
        self._defaults = drawn_glyphs()
        self.glyphs = [self._defaults.get(code, bytes(8)) for code in range(256)]
        self.masks: Mask = bits_of(b"".join(self.glyphs)).reshape(256, 8, 8)
        self.revision = 0

    def define(self, code: int, rows: bytes) -> None:
        self.glyphs[code] = rows
        self.masks[code] = bits_of(rows)
        self.revision += 1

    def restore(self, codes: range) -> None:
        for code in codes:
            self.define(code, self._defaults[code])

    def is_default(self, code: int) -> bool:
        return self.glyphs[code] == self._defaults[code]

    def load(self, data: bytes) -> None:
        """Take a system font file, which is a stream of VDU 23 definitions, as the default shapes."""
        if not data or len(data) % _DEFINITION_LENGTH or set(data[::_DEFINITION_LENGTH]) != {MISCELLANEOUS}:
            raise ValueError("not a system font file: it should hold only VDU 23 character definitions")
        loaded = {
            data[start + 1]: data[start + 2 : start + _DEFINITION_LENGTH]
            for start in range(0, len(data), _DEFINITION_LENGTH)
            if data[start + 1] >= FIRST_CHARACTER
        }
        self._defaults = self._defaults | loaded
        for code, rows in loaded.items():
            self.define(code, rows)

    def recognise(self, rows: bytes) -> int:
        """The lowest code that has this shape, or 0."""
        for start, stop in (FIRST_CHARACTER, DELETE), (DELETE + 1, 256):
            if rows in self.glyphs[start:stop]:
                return self.glyphs.index(rows, start)
        return 0
