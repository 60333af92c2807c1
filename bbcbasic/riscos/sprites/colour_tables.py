"""ColourTrans's calls on whole palettes: reading and writing them, and the tables that recolour sprites."""

from struct import pack

from bbcbasic.errors import NumberedErrors
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import COLOUR_TABLES, COLOUR_TABLES_SIZE
from bbcbasic.riscos.screen.matching import default_256, gcol_of_pixel, matcher_for, palette_matcher
from bbcbasic.riscos.screen.mode_selectors import PRESENT, is_selector
from bbcbasic.riscos.screen.palettes import (
    Entries,
    first_colours,
    named_palette,
    palette_size,
    read_words,
    set_entries,
    sprite_entries,
)
from bbcbasic.riscos.sprites.requests import BY_ADDRESS, BY_NAME, Request, reporting
from bbcbasic.riscos.tables import Table
from vdu import USUAL_256, Mode, colour_word
from vdu.sprites import SpriteFault, palette_bytes

table = Table()

TABLE_32K_MARK = b"32K."
TABLE_32K_SIZE = 2**15

# Flags
_SPRITE_BY_ADDRESS, _BOTH_PHASES = 1, 2
_TRANSFER_FUNCTION, _GCOL_NUMBERS, _WIDE, _RESERVED, _COLOUR_WORDS = 4, 8, 16, 0xFF_FFE0, 1 << 24


class _Fault(NumberedErrors):
    RESERVED_FLAGS = 0xA05, "Reserved fields must be zero"
    SMALL_BUFFER = 0xA06, "Buffer too small to read palette into"


def _sprite_named(machine: Machine, r: list[int], flags: int) -> Request | None:
    """R0 may be an area, and then R1 is a sprite. An area's first word is even, and a selector's is odd."""
    if not is_selector(r[0]) or machine.memory.read_word(r[0]) & 1:
        return None
    return Request(machine, [BY_ADDRESS if flags & _SPRITE_BY_ADDRESS else BY_NAME, r[0], r[1]])


def _source(machine: Machine, r: list[int], flags: int) -> tuple[Mode, Entries]:
    if request := _sprite_named(machine, r, flags):
        sprite = reporting(Request.sprite, request)
        return sprite.mode, sprite_entries(sprite)
    return named_palette(machine, r[0], r[1])


@table.swi("ColourTrans_ReadPalette")
def read_palette(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _, entries = _source(machine, r, r[4])
    words = [word & ~0xFF for entry in entries for word in entry[: 2 if r[4] & _BOTH_PHASES else 1]]
    size = 4 * len(words)
    if not r[2]:
        r[3] = size
    elif r[3] < size:
        raise _Fault.SMALL_BUFFER()
    else:
        machine.memory.write(r[2], pack(f"<{len(words)}I", *words))
        r[2:4] = r[2] + size, r[3] - size


@table.swi("ColourTrans_WritePalette")
def write_palette(machine: Machine, registers: Registers) -> None:
    r = registers.r

    def entries(mode: Mode) -> Entries:
        phases = 2 if r[4] & _BOTH_PHASES else 1
        words = read_words(machine, r[2], palette_size(mode) * phases)
        return list(zip(words[::phases], words[phases - 1 :: phases], strict=True))

    def write_to_sprite(request: Request) -> None:
        sprite = request.sprite()
        if sprite.mode.format.bits > 8:
            raise SpriteFault.TOO_DEEP_TO_ADD_PALETTE()
        palette = palette_bytes(entries(sprite.mode)[: sprite.palette_size or None])
        remade = sprite.remade(sprite.image, sprite.mask, palette)
        request.area.replace(sprite.address, remade, SpriteFault.NO_ROOM_FOR_OPERATION)

    if request := _sprite_named(machine, r, r[4]):
        reporting(write_to_sprite, request)
    elif r[0] == PRESENT:
        set_entries(machine.vdu.colour_map, entries(machine.vdu.display.mode))


@table.swi("ColourTrans_GenerateTable")
def generate_table(machine: Machine, registers: Registers) -> None:
    _give_table(machine, registers.r, registers.r[5])


@table.swi("ColourTrans_SelectTable")
def select_table(machine: Machine, registers: Registers) -> None:
    """It is older than the flags, and so reads them only when it is given a sprite."""
    r = registers.r
    _give_table(machine, r, r[5] if _sprite_named(machine, r, 0) else 0)


@table.swi("ColourTrans_SelectGCOLTable")
def select_gcol_table(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _give_table(machine, r, _GCOL_NUMBERS | (r[5] if _sprite_named(machine, r, 0) else 0))


def _give_table(machine: Machine, r: list[int], flags: int) -> None:
    """From the source in R0 and R1 to the mode and palette in R2 and R3. R4 is a buffer, or 0 for a size."""
    if flags & _RESERVED:
        raise _Fault.RESERVED_FLAGS()
    if flags & _TRANSFER_FUNCTION:
        raise unsupported("A transfer function for a colour table")
    made = _make_table(machine, _source(machine, r, flags), named_palette(machine, r[2], r[3]), flags)
    if r[4]:
        machine.memory.write(r[4], made)
    else:
        r[4] = len(made)


def _make_table(
    machine: Machine, source: tuple[Mode, Entries], target: tuple[Mode, Entries], flags: int
) -> bytes:
    colours, format, choices = first_colours(source[1]), target[0].format, first_colours(target[1])
    if source[0].format.bits > 8:
        if format.bits > 8:
            return b""
        address = machine.part(_Tables32K).address_of(palette_matcher(choices).table_32k)
        return TABLE_32K_MARK + pack("<I", address) + TABLE_32K_MARK
    if flags & _COLOUR_WORDS:
        return pack(f"<{len(colours)}I", *map(colour_word, colours))
    if format.bits > 8 and not flags & _WIDE:
        format, choices, flags = USUAL_256, default_256(), _GCOL_NUMBERS
    values = map(matcher_for(format, choices).nearest, colours)
    if flags & _GCOL_NUMBERS and format is USUAL_256:
        values = map(gcol_of_pixel, values)
    return b"".join(value.to_bytes(format.dtype.itemsize, "little") for value in values)


class _Tables32K:
    """The latest few tables for deep sprites, which lie in the OS's memory for programs to point to."""

    def __init__(self, machine: Machine) -> None:
        self._memory = machine.memory
        self._unused = list(range(COLOUR_TABLES, COLOUR_TABLES + COLOUR_TABLES_SIZE, TABLE_32K_SIZE))
        self._addresses: dict[bytes, int] = {}

    def address_of(self, values: bytes) -> int:
        addresses = self._addresses
        if values not in addresses and not self._unused:
            self._unused.append(addresses.pop(next(iter(addresses))))
        address = addresses[values] = addresses.pop(values, 0) or self._unused.pop()
        self._memory.write(address, values)
        return address
