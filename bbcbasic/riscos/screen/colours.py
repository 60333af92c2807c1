"""The palette calls, OS_SetColour, and ColourTrans, which finds the nearest colour that a mode has."""

from collections.abc import Callable

from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.dither import dither
from bbcbasic.riscos.tables import Table
from vdu import FORMATS, MODES, Mode, Palette, PaletteKind, Rgb

table = Table()

_PRESENT = -1
_PATTERN_BYTES = 32
_DITHER = 0x100

# OS_SetColour's flags. The low four bits are the action.
_BACKGROUND, _PATTERN, _TEXT, _READ = 0x10, 0x20, 0x40, 0x80


def _to_word(colour: Rgb) -> int:
    """&BBGGRR00."""
    return int.from_bytes(bytes(colour), "little") << 8


def _from_word(word: int) -> Rgb:
    return word >> 8 & 255, word >> 16 & 255, word >> 24 & 255


# The palette


def _palette_words(machine: Machine, logical: int, kind: int) -> tuple[int, int]:
    palette = machine.vdu.colour_map
    if kind in (PaletteKind.BORDER, PaletteKind.POINTER):
        first, second = palette.border if kind == PaletteKind.BORDER else palette.pointer[logical & 3]
        return _to_word(first) | kind, _to_word(second) | kind
    first, second = palette.entry(logical)
    if first == second:
        return _to_word(first) | PaletteKind.BOTH_PHASES, _to_word(second) | PaletteKind.BOTH_PHASES
    return _to_word(first) | PaletteKind.FIRST_PHASE, _to_word(second) | PaletteKind.SECOND_PHASE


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


# ColourTrans. With 256 colours, its GCOL numbers are a colour and a tint in one byte.


def _gcol_of_pixel(value: int) -> int:
    return FORMATS[8].colour(value) << 2 | value & 3


def _pixel_of_gcol(gcol: int) -> int:
    return FORMATS[8].value(gcol >> 2 & 63, (gcol & 3) << 6)


def _gcol(mode: Mode, value: int) -> int:
    return _gcol_of_pixel(value) if mode.format.has_tints else value


def _best_on_screen(machine: Machine, word: int, opposite: bool) -> int:
    return machine.vdu.colour_map.match(_from_word(word), furthest=opposite)


def _best_in_mode(machine: Machine, registers: Registers, opposite: bool) -> tuple[Mode, int]:
    """R1 is a mode. R2 points to its palette, or is 0 for the default."""
    word, number, address = registers.r[:3]
    mode = machine.vdu.display.mode if number == _PRESENT else MODES.get(number & ~128)
    if mode is None:
        raise BasicError(0x19, "Bad MODE")
    if address == _PRESENT and mode.format.bits == machine.vdu.display.mode.format.bits:
        return mode, _best_on_screen(machine, word, opposite)
    palette = Palette(mode)
    if address not in (0, _PRESENT):
        for logical in range(min(mode.format.highest_colour + 1, 16)):
            palette.set(
                logical, PaletteKind.BOTH_PHASES, *_from_word(machine.memory.read_word(address + 4 * logical))
            )
    return mode, palette.match(_from_word(word), furthest=opposite)


def _nearest_and_furthest(name: str) -> Callable[[Callable[[Machine, Registers, bool], None]], None]:
    """Provide a call, and its twin with Opp in the name."""

    def provide(call: Callable[[Machine, Registers, bool], None]) -> None:
        table.swi(name.format(""))(lambda machine, registers: call(machine, registers, False))
        table.swi(name.format("Opp"))(lambda machine, registers: call(machine, registers, True))

    return provide


@_nearest_and_furthest("ColourTrans_Set{}GCOL")
def set_gcol(machine: Machine, registers: Registers, opposite: bool) -> None:
    r, vdu = registers.r, machine.vdu
    colour, mode = _from_word(r[0]), vdu.display.mode
    value = vdu.colour_map.match(colour, furthest=opposite)
    ink = dither(vdu.colour_map, mode, colour, value) if r[3] & _DITHER and not opposite else value
    vdu.set_graphics_value(r[3] >> 7 & 1, r[4], ink)
    r[0], r[2], r[3] = _gcol(mode, value), mode.format.bits.bit_length() - 1, r[3] & 0x80


@_nearest_and_furthest("ColourTrans_Set{}TextColour")
def set_text_colour(machine: Machine, registers: Registers, opposite: bool) -> None:
    value = _best_on_screen(machine, registers.r[0], opposite)
    machine.vdu.set_text_value(registers.r[3] >> 7 & 1, value)
    registers.r[0] = _gcol(machine.vdu.display.mode, value)


@_nearest_and_furthest("ColourTrans_Return{}GCOL")
def return_gcol(machine: Machine, registers: Registers, opposite: bool) -> None:
    registers.r[0] = _gcol(machine.vdu.display.mode, _best_on_screen(machine, registers.r[0], opposite))


@_nearest_and_furthest("ColourTrans_Return{}ColourNumber")
def return_pixel(machine: Machine, registers: Registers, opposite: bool) -> None:
    registers.r[0] = _best_on_screen(machine, registers.r[0], opposite)


@_nearest_and_furthest("ColourTrans_Return{}GCOLForMode")
def return_gcol_for_mode(machine: Machine, registers: Registers, opposite: bool) -> None:
    registers.r[0] = _gcol(*_best_in_mode(machine, registers, opposite))


@_nearest_and_furthest("ColourTrans_Return{}ColourNumberForMode")
def return_pixel_for_mode(machine: Machine, registers: Registers, opposite: bool) -> None:
    _, registers.r[0] = _best_in_mode(machine, registers, opposite)


@table.swi("ColourTrans_SetColour")
def set_pixel_value(machine: Machine, registers: Registers) -> None:
    r, vdu = registers.r, machine.vdu
    if r[3] & 0x200:
        vdu.set_text_value(r[3] >> 7 & 1, r[0])
    else:
        vdu.set_graphics_value(r[3] >> 7 & 1, r[4], r[0])


@table.swi("ColourTrans_GCOLToColourNumber")
def gcol_to_pixel(machine: Machine, registers: Registers) -> None:
    registers.r[0] = _pixel_of_gcol(registers.r[0])


@table.swi("ColourTrans_ColourNumberToGCOL")
def pixel_to_gcol(machine: Machine, registers: Registers) -> None:
    registers.r[0] = _gcol_of_pixel(registers.r[0])


@table.swi("ColourTrans_InvalidateCache")
def invalidate_cache(machine: Machine, registers: Registers) -> None:
    """Colours are always matched against the palette as it is, so there is nothing to forget."""
