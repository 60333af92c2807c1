"""ColourTrans's choice of the pixel value that looks most like a colour."""

from functools import cache, cached_property, lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from vdu import MODES, USUAL_256, DeepFormat, Palette, PixelFormat, Rgb

EYE_WEIGHTS = (2, 4, 1)
"""How much an error in red, green and blue counts."""

Colours = tuple[Rgb, ...]
"""One for each pixel value."""


class Matcher(Protocol):
    def nearest(self, colour: Rgb) -> int: ...

    def furthest(self, colour: Rgb) -> int: ...

    def colour(self, value: int) -> Rgb: ...


@cache
def default_256() -> Colours:
    return tuple(Palette(MODES[13]).phase(0))


def matcher_for(format: PixelFormat, colours: Colours) -> Matcher:
    return _DeepMatcher(format) if isinstance(format, DeepFormat) else palette_matcher(colours)


@lru_cache(maxsize=8)
def palette_matcher(colours: Colours) -> "PaletteMatcher":
    return _Default256Matcher(colours) if colours == default_256() else PaletteMatcher(colours)


def gcol_of_pixel(value: int) -> int:
    """With the usual 256 colours, ColourTrans's GCOL numbers are a colour and a tint in one byte."""
    return USUAL_256.colour(value) << 2 | value & 3


def pixel_of_gcol(gcol: int) -> int:
    return USUAL_256.value(gcol >> 2, gcol << 6)


class _DeepMatcher:
    def __init__(self, format: DeepFormat) -> None:
        self._format = format

    def nearest(self, colour: Rgb) -> int:
        return int(self._format.join(*colour))

    def furthest(self, colour: Rgb) -> int:
        return self.nearest(colour) ^ self._format.white

    def colour(self, value: int) -> Rgb:
        return self._format.split(value)


class PaletteMatcher:
    """A search of a palette. Of equals, the nearest is the first and the furthest is the last."""

    def __init__(self, colours: Colours) -> None:
        self._colours = colours
        self._guns = np.array(colours, np.int32).T
        levels = np.arange(256, dtype=np.int32)[:, None]
        self._errors = [
            (levels - gun) ** 2 * weight for gun, weight in zip(self._guns, EYE_WEIGHTS, strict=True)
        ]
        """For each gun, by level wanted and pixel value."""

    def nearest(self, colour: Rgb) -> int:
        return int(self._errors_for(colour).argmin())

    def furthest(self, colour: Rgb) -> int:
        return len(self._colours) - 1 - int(self._errors_for(colour)[::-1].argmax())

    def colour(self, value: int) -> Rgb:
        return self._colours[value]

    @cached_property
    def table_32k(self) -> bytes:
        """The value for each of 32K colours. It is chosen more roughly than `nearest`, in five bits a gun."""
        table = bytearray(_best_of_32k([abs(np.arange(32)[:, None] - (gun >> 3)) for gun in self._guns]))
        for value, (red, green, blue) in enumerate(self._colours):
            table[red >> 3 | green >> 3 << 5 | blue >> 3 << 10] = value
        return bytes(table)

    def _errors_for(self, colour: Rgb) -> NDArray[np.int32]:
        reds, greens, blues = self._errors
        errors: NDArray[np.int32] = reds[colour[0]] + greens[colour[1]] + blues[colour[2]]
        return errors


class _Default256Matcher(PaletteMatcher):
    """The machine does not search these: it works out a colour for each tint, and takes the best of four."""

    def __init__(self, colours: Colours) -> None:
        super().__init__(colours)
        self._by_tint = [(tint, [self._choices(gun, tint) for gun in range(3)]) for tint in (3, 2, 1, 0)]

    def nearest(self, colour: Rgb) -> int:
        red, green, blue = colour
        least, best = 2**31, 0
        for tint, (reds, greens, blues) in self._by_tint:
            (red_error, red_bits), (green_error, green_bits) = reds[red], greens[green]
            blue_error, blue_bits = blues[blue]
            if (error := red_error + green_error + blue_error) < least:
                least, best = error, red_bits | green_bits | blue_bits | tint
        return best

    @cached_property
    def table_32k(self) -> bytes:
        return _best_of_32k([errors[np.arange(32) * 255 // 31] for errors in self._errors])

    @staticmethod
    def _choices(gun: int, tint: int) -> list[tuple[int, int]]:
        """For each level of one gun: the error, and that gun's bits of the pixel value."""
        steps = [min(max((level - level // 16 + 32 - 16 * tint) // 64, 0), 3) for level in range(256)]
        return [
            (EYE_WEIGHTS[gun] * (level - 17 * (4 * step + tint)) ** 2, USUAL_256.value(step << 2 * gun, 0))
            for level, step in enumerate(steps)
        ]


def _best_of_32k(errors: list[NDArray[np.int32]]) -> bytes:
    """Given each gun's errors, by its 32 levels and by pixel value."""
    reds, greens, blues = errors
    plane = greens[:, None] + reds
    return b"".join((plane + blue).argmin(axis=2).astype(np.uint8).tobytes() for blue in blues)
