"""Numbers as the OS reads them: decimal, &hex, or base_digits."""

import re
from functools import lru_cache

from bbcbasic.machine.errors import BadSyntax, OsFault

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_GAP = re.compile(r" *, *| +")
_PREFIX = re.compile(r" *(?:(&)|([0-9]+)_)?")


def read_unsigned(text: str, start: int = 0, base: int = 10) -> tuple[int, int]:
    """OS_ReadUnsigned: the value, and where it ends."""
    if base == 10 and len(text) < 10 and text[start:].isdecimal():
        return int(text[start:]), len(text)
    prefix = _PREFIX.match(text, start)
    assert prefix
    if prefix[1]:
        base = 16
    elif prefix[2]:
        base = int(prefix[2][:10])
        if not 2 <= base <= 36:
            raise OsFault.BAD_BASE()
    value, end = 0, prefix.end()
    while end < len(text) and 0 <= (digit := _DIGITS.find(text[end].lower())) < base:
        value = value * base + digit
        end += 1
        if value >> 32:
            raise OsFault.NUMBER_TOO_BIG()
    if end == prefix.end():
        raise OsFault.BAD_NUMBER()
    return value, end


def read_numbers(text: str, fewest: int, most: int) -> list[int]:
    """A command's numbers, parted by spaces or a comma. Each may have a minus sign."""
    numbers = _numbers_in(text)
    if not fewest <= len(numbers) <= most:
        raise BadSyntax
    return list(numbers)


@lru_cache(maxsize=256)  # games give the same *FX in every frame
def _numbers_in(text: str) -> tuple[int, ...]:
    numbers = []
    for word in _GAP.split(text.strip(" ").removeprefix(",").strip(" ")) if text.strip() else ():
        value, end = read_unsigned(word, int(word.startswith("-")))
        if end < len(word):
            raise OsFault.BAD_NUMBER()
        numbers.append(-value if word.startswith("-") else value)
    return tuple(numbers)


def file_size(size: int) -> str:
    """Four digits at most, and a unit that is five or six characters wide."""
    for unit in " KM":
        if size < 4096 or unit == "M":
            break
        size = (size + 512) // 1024
    return f"{size:4} {unit}byte{' ' if size == 1 else 's'}"
