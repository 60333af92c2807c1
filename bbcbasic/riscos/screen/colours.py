"""The palette calls, OS_SetColour, and ColourTrans, which finds the nearest colour that a mode has."""

from collections.abc import Callable

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.dither import dither
from bbcbasic.riscos.screen.matching import Matcher, gcol_of_pixel, matcher_for, pixel_of_gcol
from bbcbasic.riscos.screen.palettes import PresentMatcher, first_colours, named_palette
from bbcbasic.riscos.tables import Table
from vdu import USUAL_256, Mode, PaletteKind, colour_of_word, colour_word

table = Table()

_PATTERN_BYTES = 32
_DITHER = 0x100

# OS_SetColour's flags. The low four bits are the action.
_BACKGROUND, _PATTERN, _TEXT, _READ = 0x10, 0x20, 0x40, 0x80


# The palette


def _palette_words(machine: Machine, logical: int, kind: int) -> tuple[int, int]:
    palette = machine.vdu.colour_map
    if kind in (PaletteKind.BORDER, PaletteKind.POINTER):
        first, second = palette.border if kind == PaletteKind.BORDER else palette.pointer[logical & 3]
        return colour_word(first) | kind, colour_word(second) | kind
    return palette.words(logical)


@table.swi("OS_ReadPalette")
def read_palette(machine: Machine, registers: Registers) -> None:
    registers.r[2:4] = _palette_words(machine, *registers.r[:2])


@table.os_word(11)
def read_palette_to_block(machine: Machine, registers: Registers) -> None:
    block = registers.r[1]
    words = _palette_words(machine, machine.memory.read_byte(block), PaletteKind.BOTH_PHASES)
    machine.memory.write_word(
        block + 1, words[machine.vdu.display.flash_phase(machine.clock.now() // 10_000)]
    )


@table.os_word(12)
def write_palette(machine: Machine, registers: Registers) -> None:
    machine.vdu.colour_map.set(*machine.memory.read(registers.r[1], 5))


# Colours as pixel values


@table.swi("OS_SetColour")
def set_colour(machine: Machine, registers: Registers) -> None:
    flags, value = registers.r[:2]
    vdu, side = machine.vdu, int(bool(flags & _BACKGROUND))
    if flags & _READ and not flags & _TEXT:
        raise unsupported("Reading a graphics colour with OS_SetColour")
    if flags & _READ:
        registers.r[:2] = flags & ~(_READ | _PATTERN), vdu.text_value(side)
    elif flags & _TEXT:
        vdu.set_text_value(side, value)
    else:
        vdu.set_graphics_value(
            side, flags, machine.memory.read(value, _PATTERN_BYTES) if flags & _PATTERN else value
        )


# ColourTrans


def _gcol(mode: Mode, value: int) -> int:
    return gcol_of_pixel(value) if mode.format is USUAL_256 else value


def _best(matcher: Matcher, word: int, opposite: bool) -> int:
    return matcher.furthest(colour_of_word(word)) if opposite else matcher.nearest(colour_of_word(word))


def _best_now(machine: Machine, word: int, opposite: bool) -> int:
    return _best(machine.part(PresentMatcher)(), word, opposite)


def _best_in_mode(machine: Machine, registers: Registers, opposite: bool) -> tuple[Mode, int]:
    """R1 is a mode, and R2 its palette."""
    mode, entries = named_palette(machine, *registers.r[1:3])
    return mode, _best(matcher_for(mode.format, first_colours(entries)), registers.r[0], opposite)


def _nearest_and_furthest(name: str) -> Callable[[Callable[[Machine, Registers, bool], None]], None]:
    """Provide a call, and its twin with Opp in the name."""

    def provide(call: Callable[[Machine, Registers, bool], None]) -> None:
        table.swi(name.format(""))(lambda machine, registers: call(machine, registers, False))
        table.swi(name.format("Opp"))(lambda machine, registers: call(machine, registers, True))

    return provide


@_nearest_and_furthest("ColourTrans_Set{}GCOL")
def set_gcol(machine: Machine, registers: Registers, opposite: bool) -> None:
    r, mode, matcher = registers.r, machine.vdu.destination_mode, machine.part(PresentMatcher)()
    value = _best(matcher, r[0], opposite)
    is_dithered = r[3] & _DITHER and not opposite and mode.format.bits < 32
    ink = dither(matcher, mode, colour_of_word(r[0]), value) if is_dithered else value
    machine.vdu.set_graphics_value(r[3] >> 7 & 1, r[4], ink)
    r[0], r[2], r[3] = _gcol(mode, value), mode.format.bits.bit_length() - 1, r[3] & 0x80


@_nearest_and_furthest("ColourTrans_Set{}TextColour")
def set_text_colour(machine: Machine, registers: Registers, opposite: bool) -> None:
    value = _best_now(machine, registers.r[0], opposite)
    machine.vdu.set_text_value(registers.r[3] >> 7 & 1, value)


@_nearest_and_furthest("ColourTrans_Return{}GCOL")
def return_gcol(machine: Machine, registers: Registers, opposite: bool) -> None:
    registers.r[0] = _gcol(machine.vdu.destination_mode, _best_now(machine, registers.r[0], opposite))


@_nearest_and_furthest("ColourTrans_Return{}ColourNumber")
def return_pixel(machine: Machine, registers: Registers, opposite: bool) -> None:
    registers.r[0] = _best_now(machine, registers.r[0], opposite)


@_nearest_and_furthest("ColourTrans_Return{}GCOLForMode")
def return_gcol_for_mode(machine: Machine, registers: Registers, opposite: bool) -> None:
    registers.r[0] = _gcol(*_best_in_mode(machine, registers, opposite))


@_nearest_and_furthest("ColourTrans_Return{}ColourNumberForMode")
def return_pixel_for_mode(machine: Machine, registers: Registers, opposite: bool) -> None:
    _, registers.r[0] = _best_in_mode(machine, registers, opposite)


@table.swi("ColourTrans_SetColour")
def set_gcol_number(machine: Machine, registers: Registers) -> None:
    r, vdu = registers.r, machine.vdu
    value = pixel_of_gcol(r[0]) if vdu.destination_mode.format is USUAL_256 else r[0]
    if r[3] & 0x200:
        vdu.set_text_value(r[3] >> 7 & 1, value)
    else:
        vdu.set_graphics_value(r[3] >> 7 & 1, r[4], value)


@table.swi("ColourTrans_GCOLToColourNumber")
def gcol_to_pixel(machine: Machine, registers: Registers) -> None:
    registers.r[0] = pixel_of_gcol(registers.r[0])


@table.swi("ColourTrans_ColourNumberToGCOL")
def pixel_to_gcol(machine: Machine, registers: Registers) -> None:
    registers.r[0] = gcol_of_pixel(registers.r[0])


@table.swi("ColourTrans_InvalidateCache")
def invalidate_cache(machine: Machine, registers: Registers) -> None:
    """Colours are always matched against the palette as it is, so there is nothing to forget."""
