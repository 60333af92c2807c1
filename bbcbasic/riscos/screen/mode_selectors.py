"""Modes asked for by size and depth, as on a Risc PC. Only one that also has a number can be given."""

import re

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.memory import Memory
from vdu import MODES, selectable_mode

_BAD_MODE = 0x19
_SETTING = re.compile(r"(E[XY]|[XYCGF])([0-9]+[KMT]?)")
_BITS = {"2": 1, "4": 2, "16": 4, "256": 8}


def mode_number(memory: Memory, specifier: int) -> int:
    """Above 255 is the address of a selector: flags, width, height, and log2 of the bits in a pixel."""
    if 0 <= specifier <= 255:
        return specifier
    if specifier < 0 or memory.read_byte(specifier) != 1:
        raise BasicError(_BAD_MODE, "Bad MODE")
    width, height, depth = (memory.read_word(specifier + offset) for offset in (4, 8, 12))
    bits = 1 << (depth & 31)
    return _find(f"A mode of {width} by {height} with {bits} bits a pixel", str(width), str(height), bits)


def described_mode(description: str) -> int:
    """The mode for "X640 Y480 C256", or for a number in a string."""
    if re.fullmatch(r" *[0-9]{1,3} *", description):
        return int(description) & 0xFF
    settings = dict(_SETTING.findall(description.upper()))
    if not {"X", "Y"} <= settings.keys() or not settings.keys() & {"C", "G"}:
        raise BasicError(_BAD_MODE, "Bad MODE", hint='A mode is described as in MODE "X640 Y480 C256".')
    bits = _BITS.get(settings.get("C", ""))
    return _find(f'MODE "{description}"', settings["X"], settings["Y"], bits)


def _find(asked_for: str, width: str, height: str, bits: int | None) -> int:
    for number, mode in MODES.items():
        fits = (str(mode.width), str(mode.height), mode.format.bits) == (width, height, bits)
        if fits and not mode.text_only and selectable_mode(number) is mode:
            return number
    raise unsupported(asked_for, "bbcrun has the numbered modes, with up to 256 colours.")
