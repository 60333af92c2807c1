"""Inks. Every GCOL action, with any colour or pattern, comes to `pixel AND keep EOR flip`."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vdu.raster.formats import Mask, PixelFormat, Pixels
from vdu.raster.modes import Mode
from vdu.raster.pixels import Raster

Colour = int | Pixels
"""A pixel value, or a pattern's tile: eight lines as long as the raster's stride."""

Offsets = NDArray[np.intp]

_SKIP_OTHER_COLOUR = 8


class Ink(Protocol):
    """A way to paint places on a raster, which are already clipped."""

    def point(self, raster: Raster, offset: int) -> None: ...

    def points(self, raster: Raster, offsets: Offsets) -> None: ...

    def runs(self, raster: Raster, runs: Iterable[tuple[int, int]]) -> None:
        """Paint from each start up to its stop, within one line."""

    def block(self, raster: Raster, lines: slice, columns: slice, mask: Mask | None = None) -> None: ...


def keep_and_flip(action: int, colour: Colour, all_bits: int) -> tuple[Any, Any]:
    inverse = colour ^ all_bits
    return (
        (0, colour),  # store
        (inverse, colour),  # OR
        (colour, 0),  # AND
        (all_bits, colour),  # EOR
        (all_bits, all_bits),  # invert
        (all_bits, 0),  # leave
        (inverse, 0),  # AND NOT
        (colour, inverse),  # OR NOT
    )[action & 7]


def make_ink(action: int, colour: Colour, other: Colour, mode: Mode) -> Ink:
    """The ink for a GCOL action. `other` is the background if this is the foreground, and the reverse."""
    all_bits = mode.format.all_bits
    keep, flip = keep_and_flip(action, colour, all_bits)
    if action & _SKIP_OTHER_COLOUR:
        same = colour == other
        # In a browser, numpy's own choice of integer has only 32 bits.
        skipped: Any = same * (all_bits if isinstance(same, bool) else np.int64(all_bits))
        keep, flip = keep | skipped, flip & ~skipped
    if isinstance(keep, int) and isinstance(flip, int) and (not keep or mode.format.bits <= 8):
        return _plain_ink(keep, flip, mode.format)
    return PatternInk(keep, flip, mode)


@lru_cache(maxsize=4096)
def _plain_ink(keep: int, flip: int, format: PixelFormat) -> Ink:
    return MixingInk(keep, flip) if keep else SolidInk(flip, format)


class SolidInk:
    """One colour, whatever was there."""

    def __init__(self, value: int, format: PixelFormat) -> None:
        self._value = value
        self._scalar = np.array(value, format.dtype)
        self._pixel = array(format.dtype.char, [value])

    def point(self, raster: Raster, offset: int) -> None:
        raster.values[offset] = self._value

    def points(self, raster: Raster, offsets: Offsets) -> None:
        raster.flat[offsets] = self._scalar

    def runs(self, raster: Raster, runs: Iterable[tuple[int, int]]) -> None:
        values, pixel = raster.values, self._pixel
        for start, stop in runs:
            values[start:stop] = pixel * (stop - start)

    def block(self, raster: Raster, lines: slice, columns: slice, mask: Mask | None = None) -> None:
        if mask is None:
            raster.pixels[lines, columns] = self._scalar
        else:
            np.copyto(raster.pixels[lines, columns], self._scalar, where=mask)


class MixingInk:
    """One colour, combined with what was there by a table, and so only for pixels that fit in a byte."""

    def __init__(self, keep: int, flip: int) -> None:
        self._keep = np.array(keep, np.uint8)
        self._flip = np.array(flip, np.uint8)
        self._results: Pixels = np.arange(256, dtype=np.uint8) & self._keep ^ self._flip
        self._table = self._results.tobytes()

    def point(self, raster: Raster, offset: int) -> None:
        raster.values[offset] = self._table[raster.values[offset]]

    def points(self, raster: Raster, offsets: Offsets) -> None:
        raster.flat[offsets] = self._results.take(raster.flat.take(offsets))

    def runs(self, raster: Raster, runs: Iterable[tuple[int, int]]) -> None:
        values, table = raster.values, self._table
        for start, stop in runs:
            values[start:stop] = values[start:stop].tobytes().translate(table)

    def block(self, raster: Raster, lines: slice, columns: slice, mask: Mask | None = None) -> None:
        _mix(raster.pixels[lines, columns], self._keep, self._flip, mask)


class PatternInk:
    """The general ink, which may differ from place to place, repeating every eight lines."""

    def __init__(self, keep: ArrayLike, flip: ArrayLike, mode: Mode) -> None:
        self._keep: Pixels = np.full((8, mode.stride), keep, mode.format.dtype)
        self._flip: Pixels = np.full((8, mode.stride), flip, mode.format.dtype)

    def point(self, raster: Raster, offset: int) -> None:
        place = offset % self._keep.size
        raster.values[offset] = raster.values[offset] & self._keep.item(place) ^ self._flip.item(place)

    def points(self, raster: Raster, offsets: Offsets) -> None:
        places = offsets % self._keep.size
        raster.flat[offsets] = raster.flat[offsets] & self._keep.take(places) ^ self._flip.take(places)

    def runs(self, raster: Raster, runs: Iterable[tuple[int, int]]) -> None:
        keep, flip = self._keep.ravel(), self._flip.ravel()
        for start, stop in runs:
            first = start % keep.size
            places = slice(first, first + stop - start)
            _mix(raster.flat[start:stop], keep[places], flip[places], None)

    def block(self, raster: Raster, lines: slice, columns: slice, mask: Mask | None = None) -> None:
        rows = np.arange(lines.start, lines.stop) % 8
        _mix(raster.pixels[lines, columns], self._keep[rows, columns], self._flip[rows, columns], mask)


def _mix(pixels: Pixels, keep: Pixels, flip: Pixels, mask: Mask | None) -> None:
    if mask is None:
        pixels &= keep
        pixels ^= flip
    else:
        np.copyto(pixels, pixels & keep ^ flip, where=mask)
