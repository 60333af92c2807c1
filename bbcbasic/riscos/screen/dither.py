"""ColourTrans's patterns, which stand for a colour that the palette lacks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from operator import mul

from bbcbasic.riscos.screen.matching import EYE_WEIGHTS, Matcher
from vdu import Mode, Rgb

_ORDERED_DITHER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
_CLAMP = {level: min(max(level, 0), 255) for level in range(-255, 511)}


def dither(matcher: Matcher, mode: Mode, colour: Rgb, nearest: int) -> int | bytes:
    """A pattern of eight words, or a pixel value if it would be all one. `nearest` is the best match."""
    if mode.format.bits == 1:
        return _pattern(_two_tones(matcher, colour), mode)
    return _arranged(_four_tones(matcher, colour, nearest), mode)


def _pattern(rows: list[list[int]], mode: Mode) -> int | bytes:
    if len({value for row in rows for value in row}) == 1:
        return rows[0][0]
    return b"".join(_word(row, mode) for row in rows) * (8 // len(rows))


def _word(row: Sequence[int], mode: Mode) -> bytes:
    stored = [value for value in row for _ in range(mode.copies)]
    group = sum(value << mode.format.bits * place for place, value in enumerate(stored))
    return (group * (0xFFFF_FFFF // ((1 << mode.format.bits * len(stored)) - 1))).to_bytes(4, "little")


def _two_tones(matcher: Matcher, colour: Rgb) -> list[list[int]]:
    red, green, blue = colour
    grey = (77 * red + 150 * green + 28 * blue + 127) * 257 + 256 >> 16
    level, dark = grey * 0x10F5C >> 20, matcher.nearest((0, 0, 0))
    return [[dark ^ (level > threshold) for threshold in row] for row in _ORDERED_DITHER]


def _four_tones(matcher: Matcher, colour: Rgb, nearest: int) -> tuple[tuple[int, Rgb], ...]:
    """Four pixel values and their colours. Each makes up for the error of those before."""
    red, green, blue = colour
    reds, greens, blues = shown = matcher.colour(nearest)
    tones = [(nearest, shown)]
    for count in (1, 2, 3):
        r, g, b = 2 * red - reds // count, 2 * green - greens // count, 2 * blue - blues // count
        value = matcher.nearest((_CLAMP[r], _CLAMP[g], _CLAMP[b]))
        r, g, b = shown = matcher.colour(value)
        tones.append((value, shown))
        reds, greens, blues = reds + r, greens + g, blues + b
    return tuple(tones)


@lru_cache(maxsize=4096)
def _arranged(tones: tuple[tuple[int, Rgb], ...], mode: Mode) -> int | bytes:
    """Two rows of two, with the pair most alike on a diagonal."""
    values, shown = zip(*sorted(tones, key=lambda tone: tone[1][::-1], reverse=True), strict=True)
    light = [sum(map(mul, colour, EYE_WEIGHTS)) for colour in shown]
    first, last = min(combinations(range(4), 2), key=lambda pair: abs(light[pair[0]] - light[pair[1]]))
    second, third = (index for index in range(4) if index not in (first, last))
    return _pattern([[values[first], values[second]], [values[third], values[last]]], mode)
