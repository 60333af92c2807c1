"""The palette."""

from enum import IntEnum
from functools import cache

from vdu.raster.formats import USUAL_256, PixelFormat, Rgb, tinted_colour
from vdu.raster.modes import Mode

Phases = tuple[Rgb, Rgb]

BLACK: Rgb = (0, 0, 0)

_SUPREMACY = 128  # for mixing with outside video


class PaletteKind(IntEnum):
    """What VDU 19's second parameter sets, above the sixteen standard colours."""

    BOTH_PHASES, FIRST_PHASE, SECOND_PHASE, BORDER, POINTER = 16, 17, 18, 24, 25


def colour_word(colour: Rgb) -> int:
    """&BBGGRR00."""
    return int.from_bytes(bytes(colour), "little") << 8


def colour_of_word(word: int) -> Rgb:
    return word >> 8 & 255, word >> 16 & 255, word >> 24 & 255


def _primary(number: int) -> Rgb:
    return 255 * (number & 1), 255 * (number >> 1 & 1), 255 * (number >> 2 & 1)


def _physical(number: int) -> Phases:
    """The BBC Micro's sixteen: eight steady, and eight that flash to their complements."""
    return _primary(number), _primary(number ^ 7 if number & 8 else number)


def with_top_bits(value: int, colour: Rgb) -> Rgb:
    """With 256 colours there are only 16 registers; a pixel's top four bits go straight to the guns."""
    red, green, blue = colour
    return (
        red & 0x77 | 0x88 * (value >> 4 & 1),
        green & 0x33 | 0x44 * (value >> 5 & 3),
        blue & 0x77 | 0x88 * (value >> 7),
    )


@cache
def _default_palette(format: PixelFormat, teletext: bool, striped: bool) -> tuple[Phases, ...]:
    if format.bits > 8:
        return tuple(((level,) * 3,) * 2 for level in range(256))
    if format.has_tints:
        return tuple((tinted_colour(format.colour(value), format.tint(value)),) * 2 for value in range(256))
    if teletext:
        return tuple(_physical(value & 7) for value in range(16))
    if striped:
        return tuple(map(_physical, (0, 7, 0, 7)))
    return tuple(map(_physical, {1: (0, 7), 2: (0, 1, 3, 7), 4: range(16)}[format.bits]))


class Palette:
    """The colour that each pixel value shows, in each phase of flashing. Deep modes keep one, unused."""

    def __init__(self, mode: Mode) -> None:
        self.revision = 0
        self.pointer: list[Phases] = [_physical(number) for number in (0, 6, 4, 1)]
        self.reset(mode)

    def reset(self, mode: Mode) -> None:
        self._mode, self._format = mode, mode.format
        self._entries = list(_default_palette(mode.format, mode.teletext, mode.striped))
        self._supremacy = [0] * len(self._entries)
        self._index_bits = 255 if mode.format.has_tints else mode.format.highest_colour
        self.revision += 1
        self.border: Phases = (BLACK, BLACK)

    @property
    def flashes(self) -> bool:
        return any(first != second for first, second in self._entries)

    def entry(self, logical: int) -> Phases:
        return self._entries[logical & self._index_bits]

    def words(self, logical: int) -> tuple[int, int]:
        """An entry as OS_ReadPalette gives it, and as sprites hold it: the last four bytes of two VDU 19s."""
        first, second = map(colour_word, self.entry(logical))
        supremacy = self._supremacy[logical & self._index_bits]
        if first == second:
            return (first | supremacy | PaletteKind.BOTH_PHASES,) * 2
        return first | supremacy | PaletteKind.FIRST_PHASE, second | supremacy | PaletteKind.SECOND_PHASE

    def phase(self, phase: int) -> list[Rgb]:
        return [entry[phase] for entry in self._entries]

    def set(self, logical: int, physical: int, red: int, green: int, blue: int) -> None:
        """VDU 19."""
        if self._mode.teletext:
            return
        self.revision += 1
        colour = red, green, blue
        physical, supremacy = physical & ~_SUPREMACY, physical & _SUPREMACY
        if physical == PaletteKind.BORDER:
            self.border = colour, colour
        elif physical == PaletteKind.POINTER:
            self.pointer[logical & 3] = colour, colour
        elif physical < PaletteKind.BOTH_PHASES:
            first, second = _physical(physical & 7 if self._format.has_tints else physical)
            self._set_phase(logical, 0, first, supremacy)
            self._set_phase(logical, 1, second, supremacy)
        else:
            if physical in (PaletteKind.BOTH_PHASES, PaletteKind.FIRST_PHASE):
                self._set_phase(logical, 0, colour, supremacy)
            if physical in (PaletteKind.BOTH_PHASES, PaletteKind.SECOND_PHASE):
                self._set_phase(logical, 1, colour, supremacy)

    def _set_phase(self, logical: int, phase: int, colour: Rgb, supremacy: int) -> None:
        if self._format is USUAL_256:
            changes = {value: with_top_bits(value, colour) for value in range(logical & 15, 256, 16)}
        else:
            changes = {logical & self._index_bits: colour}
        for value, shown in changes.items():
            first, second = self._entries[value]
            self._entries[value] = (first, shown) if phase else (shown, second)
            self._supremacy[value] = supremacy
