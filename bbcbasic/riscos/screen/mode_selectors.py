"""The ways to name a mode: by number, by a sprite's mode word, by a selector, or by a string."""

import re
from contextlib import suppress
from struct import pack, unpack

from bbcbasic.errors import BasicError, NumberedErrors
from bbcbasic.machine.errors import BadSyntax
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import MODE_SELECTOR, Memory
from bbcbasic.riscos.numbers import read_unsigned
from vdu import (
    FORMATS,
    FULL_PALETTE,
    MEMORY_SIZE,
    MODES,
    NO_NUMBER,
    SIDES,
    Mode,
    PaletteKind,
    can_show,
    codes,
    custom_mode,
)
from vdu.sprites import SpriteError, mode_of_word

PRESENT = -1
FULL_PALETTE_FLAG = 128
WIMP_MODE_SYNTAX = "<number> | <specifier string>"

_FLAGS, _HIGHEST_COLOUR, _X_SHIFT, _Y_SHIFT = 0, 3, 4, 5
_END_OF_PAIRS = _ANY_RATE = -1
_MOST_PAIRS = 64
_FULL_PALETTE_PAIRS = _FLAGS, FULL_PALETTE_FLAG, _HIGHEST_COLOUR, 255

_SETTING = re.compile(r"[ ,]*(?:([XYF])([0-9]{1,9})|(E[XY])([0-3])|([CG][0-9]+[KMT]?))[ ,]*")
_DEPTHS = {"C2": 0, "C4": 1, "C16": 2, "C64": 3, "C256": 3, "C32K": 4, "C32T": 4, "C16M": 5}
_DEPTHS |= {"G2": 0, "G4": 1, "G16": 2, "G256": 3}
_WHAT_FITS = (
    f"A screen has an even width, sides of {SIDES[0]} to {SIDES[-1]} pixels, "
    f"and {MEMORY_SIZE >> 20} MB at most."
)


class ModeFault(NumberedErrors):
    BAD_MODE = 0x19, "Bad MODE"
    BAD_STRING = 0x1EA, "Bad parameters"
    NOT_AVAILABLE = 0x1ED, "Screen mode not available"


def is_selector(specifier: int) -> bool:
    """Whether it is an address, and so neither a number nor a mode word, which is odd."""
    return not 0 <= specifier < NO_NUMBER and not specifier & 1


def find_mode(machine: Machine, specifier: int) -> Mode | None:
    """The mode that a register names, whether or not it could be shown."""
    if specifier == PRESENT:
        return machine.vdu.destination_mode
    if is_selector(specifier):
        return _mode_of(_read_selector(machine.memory, specifier))
    if 0 <= specifier < NO_NUMBER:
        return MODES.get(specifier & 127)
    with suppress(SpriteError):
        return mode_of_word(specifier)
    return None


def select_mode(machine: Machine, mode: int | str) -> None:
    """BASIC's MODE: a number, the address of a selector, or a string such as "X640 Y480 C256"."""
    if isinstance(mode, str):
        _select_described(machine, mode.strip(" "))
    elif 0 <= mode < NO_NUMBER:
        machine.write(bytes((codes.MODE, mode)))
    elif mode < 0:
        raise ModeFault.BAD_MODE()
    else:
        _select(machine, _read_selector(machine.memory, mode) if is_selector(mode) else [])


def select_like(machine: Machine, mode: Mode) -> None:
    """Change mode by a selector with this one's size, depth and shape of pixel."""
    pairs = [
        _X_SHIFT,
        mode.x_shift,
        _Y_SHIFT,
        mode.y_shift,
        *_FULL_PALETTE_PAIRS * (mode.format is FULL_PALETTE),
    ]
    _select(machine, [1, mode.width, mode.height, mode.format.bits.bit_length() - 1, _ANY_RATE, *pairs])


def _read_selector(memory: Memory, address: int) -> list[int]:
    """Flags, width, height, log2 of the depth, frame rate; then pairs of a variable and its value."""
    words = list(unpack("<5i", memory.read(address, 20)))
    if words[0] & 0xFF == 1:
        for pair in range(address + 20, address + 20 + 8 * _MOST_PAIRS, 8):
            if memory.read_word(pair) == _END_OF_PAIRS:
                return words
            words += unpack("<2i", memory.read(pair, 8))
    return []


def _mode_of(selector: list[int]) -> Mode | None:
    if not selector or min(selector[1:3]) < 1 or not 0 <= selector[3] <= 5:
        return None
    variables = dict(zip(selector[5::2], selector[6::2], strict=True))
    is_full = selector[3] == 3 and variables.get(_HIGHEST_COLOUR) == 255
    mode = custom_mode(selector[1], selector[2], FULL_PALETTE if is_full else FORMATS[1 << selector[3]])
    x_shift, y_shift = variables.get(_X_SHIFT, mode.x_shift), variables.get(_Y_SHIFT, mode.y_shift)
    if not (0 <= x_shift <= 3 and 0 <= y_shift <= 3):
        return None
    return mode._replace(number=MODE_SELECTOR, x_shift=x_shift, y_shift=y_shift)


def _select(machine: Machine, selector: list[int]) -> None:
    mode = _mode_of(selector)
    if not mode or not can_show(mode):
        raise ModeFault.NOT_AVAILABLE(
            _WHAT_FITS if mode else "That is neither a mode's number nor a selector."
        )
    machine.memory.write(MODE_SELECTOR, pack(f"<{len(selector) + 1}i", *selector, _END_OF_PAIRS))
    machine.vdu.select_mode(mode)


def _select_described(machine: Machine, text: str) -> None:
    """A size that cannot be shown is no error: the mode stays as it was."""
    if not text:
        raise BadSyntax(f"*WimpMode {WIMP_MODE_SYNTAX}")
    with suppress(BasicError):
        number, end = read_unsigned(text)
        if end == len(text) and number < NO_NUMBER:
            select_mode(machine, number)
            return
    selector, is_grey = _described_selector(text.upper())
    mode = _mode_of(selector)
    if not mode or not can_show(mode):
        machine.host.notice(f"The mode is unchanged, as the one asked for cannot be shown. {_WHAT_FITS}")
        return
    _select(machine, selector)
    for value in range(mode.format.all_bits + 1) if is_grey else ():
        level = 255 * value // mode.format.all_bits
        machine.vdu.colour_map.set(value, PaletteKind.BOTH_PHASES, level, level, level)


def _described_selector(text: str) -> tuple[list[int], bool]:
    """The selector for a string, and whether its palette is to be grey."""
    numbers: dict[str, int] = {}
    pairs: list[int] = []
    colours, found = "", _SETTING.findall(text)
    for size, number, shift, level, depth in found:
        numbers[size or shift or "C"] = int(number or level or _DEPTHS.get(depth, -1))
        colours = depth or colours
        if shift:
            pairs[:0] = _X_SHIFT if shift == "EX" else _Y_SHIFT, int(level)
        elif depth == "G256":
            pairs[:0] = _FULL_PALETTE_PAIRS[2:] + _FULL_PALETTE_PAIRS[:2]
    is_whole = {"X", "Y"} <= numbers.keys() and colours in _DEPTHS
    if not is_whole or len(numbers) < len(found) or _SETTING.sub("", text):
        raise ModeFault.BAD_STRING('A mode is described as in MODE "X640 Y480 C256".')
    return [1, numbers["X"], numbers["Y"], numbers["C"], numbers.get("F", _ANY_RATE), *pairs], colours[
        0
    ] == "G"
