"""Whole palettes, wherever they are kept: the screen's, a mode's default, a sprite's, or words in memory."""

from collections.abc import Sequence
from struct import unpack

from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.matching import Colours, Matcher, matcher_for
from bbcbasic.riscos.screen.mode_selectors import PRESENT, ModeFault, find_mode
from vdu import (
    FULL_PALETTE,
    USUAL_256,
    Mode,
    Palette,
    PaletteKind,
    colour_of_word,
    colour_word,
    with_top_bits,
)
from vdu.sprites import Sprite, palette_bytes

Entries = list[tuple[int, int]]
"""For each pixel value, a colour word for each phase of flashing."""

_DEFAULT = 0
_REGISTERS = 16


def palette_size(mode: Mode) -> int:
    return min(mode.format.all_bits + 1, 256)


def first_colours(entries: Entries) -> Colours:
    return tuple(colour_of_word(first) for first, _ in entries)


def entries_of(palette: Palette, mode: Mode) -> Entries:
    """As many as the mode has colours, going round again if the palette has fewer."""
    return [palette.words(value) for value in range(2 if mode.striped else palette_size(mode))]


def present_entries(machine: Machine) -> Entries:
    """Those of the sprite that output goes to, if it has any; or else the screen's."""
    vdu = machine.vdu
    sprite = vdu.destination.sprite
    if sprite and sprite.palette_size and sprite.mode.format.bits == vdu.destination_mode.format.bits:
        return sprite_entries(sprite)
    return entries_of(vdu.colour_map, vdu.destination_mode)


def sprite_entries(sprite: Sprite) -> Entries:
    return _completed(sprite.mode, sprite.palette_entries)


def named_palette(machine: Machine, specifier: int, address: int) -> tuple[Mode, Entries]:
    """A mode and a palette: 0 for its default, -1 for the present one, or the address of its words."""
    mode = find_mode(machine, specifier)
    if mode is None:
        raise ModeFault.BAD_MODE()
    if address == specifier == PRESENT:
        return mode, present_entries(machine)
    if address in (_DEFAULT, PRESENT) or mode.format.bits > 8:
        return mode, entries_of(Palette(mode), mode)
    count = _REGISTERS if mode.format is USUAL_256 else palette_size(mode)
    return mode, _completed(mode, [(word, word) for word in read_words(machine, address, count)])


def read_words(machine: Machine, address: int, count: int) -> tuple[int, ...]:
    return unpack(f"<{count}I", machine.memory.read(address, 4 * count))


def for_sprite(entries: Entries, *, full: bool) -> bytes:
    """A sprite's palette. Of 256 colours it keeps 64, unless it is to be full."""
    return palette_bytes(entries if full else entries[:64])


def screen_palette_for(machine: Machine, mode: Mode) -> bytes:
    """The palette that a new sprite takes from the screen."""
    vdu = machine.vdu
    return for_sprite(entries_of(vdu.colour_map, mode), full=vdu.display.mode.format is FULL_PALETTE)


def set_entries(palette: Palette, entries: Sequence[tuple[int, ...]]) -> None:
    """As VDU 19 on each in turn."""
    for value, (first, second) in enumerate(entries):
        palette.set(value, PaletteKind.FIRST_PHASE, *colour_of_word(first))
        palette.set(value, PaletteKind.SECOND_PHASE, *colour_of_word(second))


class PresentMatcher:
    """The matcher for whatever is being drawn on. Programs ask for it at every pixel, so it is kept."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._vdu = machine, machine.vdu
        self._kept: tuple[int, Matcher] | None = None

    def __call__(self) -> Matcher:
        vdu = self._vdu
        if vdu.destination.area:
            return self._make()
        if not self._kept or self._kept[0] != vdu.colour_map.revision:
            self._kept = vdu.colour_map.revision, self._make()
        return self._kept[1]

    def _make(self) -> Matcher:
        format = self._vdu.destination_mode.format
        return matcher_for(format, first_colours(present_entries(self._machine)) if format.bits <= 8 else ())


def _completed(mode: Mode, given: Sequence[tuple[int, ...]]) -> Entries:
    """A whole palette, from the entries that a program supplies. The default fills in for any it lacks."""
    entries = entries_of(Palette(mode), mode)
    if mode.format is USUAL_256 and len(given) >= _REGISTERS:
        return [(_through_register(value, given[value % _REGISTERS][0]),) * 2 for value in range(256)]
    return [(first, second) for first, second in given[: len(entries)]] + entries[len(given) :]


def _through_register(value: int, word: int) -> int:
    """The Archimedes's registers have four bits a gun, and the pixel's own top bits override some."""
    return colour_word(with_top_bits(value, colour_of_word((word >> 4 & 0x0F0F_0F00) * 17)))
