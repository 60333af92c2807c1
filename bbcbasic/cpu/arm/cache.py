"""The translated code, and what keeps it true to the bytes in memory.

A store by machine code is checked against the translated words as it is made. BASIC and the SWIs write
unannounced, so after either has run, each region compares its bytes with memory when it is next entered.
A word that has been patched is likely to be patched again: it is left out of regions from then on, and run
by a function of its own, one for each value that it takes.
"""

from collections.abc import Callable
from typing import Any

from bbcbasic.cpu.arm import faults
from bbcbasic.cpu.arm.translator import SourceWriter

Code = Callable[[int, list[int]], int]
"""Runs from an address with the registers given, and returns the next address."""

_MOST_PATCHES = 8  # more words than this changed at once are a new routine
_MOST_VARIANTS = 20_000
_MOST_ZEROS = 4096


class CompiledCode:
    __slots__ = ("addresses", "checked", "entries", "run", "spans")

    def __init__(self, run: Code, entries: list[int], addresses: list[int], ram: bytearray) -> None:
        self.run = run
        self.entries = entries
        self.addresses = addresses
        self.spans = [(start, bytes(ram[start:end])) for start, end in _spans(addresses)]
        self.checked = -1
        """The era in which its bytes were last found unchanged."""


class Cache:
    def __init__(self, ram: bytearray, translator: SourceWriter, names: dict[str, Any]) -> None:
        """`names` are the globals of translated code, to which the cache adds its own."""
        self.regions: dict[int, CompiledCode] = {}
        """By entry address."""
        self.era = 0
        """Moves on whenever memory may have changed unannounced."""
        self._ram = ram
        self._words = memoryview(ram).cast("I")
        self._translator = translator
        self._owners: dict[int, list[CompiledCode]] = {}
        """By address divided by four."""
        self._patched: set[int] = set()
        self._variants: dict[tuple[int, int], Code] = {}
        self._names = names
        names.update(
            ram=ram,
            words=self._words,
            translated=self._owners,
            untranslated=self._owners.keys().isdisjoint,
            code_end=0,
        )

    def find(self, address: int) -> Code:
        """A function that may be started at `address`."""
        region = self.regions.get(address)
        if region is not None and self._still_true(region):
            return region.run
        if address == 0:
            raise faults.branch_through_zero()
        if address >= len(self._ram):
            raise faults.fetch_abort(address)
        word = self._words[address >> 2]
        if word == 0:
            return self._skip_zeros
        if address in self._patched:
            return self._variants.get((address, word)) or self._translate_variant(address, word)
        return self._translate_region(address).run

    def forget(self, address: int) -> bool:
        """Drop whatever was made from a word that has changed, and say whether there was anything."""
        owners = self._owners.get(address >> 2)
        if owners is None:
            return False
        self._patched.add(address)
        for region in owners.copy():
            self._drop(region)
        return True

    def _still_true(self, region: CompiledCode) -> bool:
        if all(self._ram.startswith(code, start) for start, code in region.spans):
            region.checked = self.era
            return True
        changed = [
            start + offset
            for start, code in region.spans
            for offset in range(0, len(code), 4)
            if not self._ram.startswith(code[offset : offset + 4], start + offset)
        ]
        if len(changed) <= _MOST_PATCHES:
            self._patched.update(changed)
        else:
            self._patched.difference_update(range(region.addresses[0], region.addresses[-1]))
        self._drop(region)
        return False

    def _drop(self, region: CompiledCode) -> None:
        for entry in region.entries:
            if self.regions.get(entry) is region:
                del self.regions[entry]
        for address in region.addresses:
            owners = self._owners[address >> 2]
            owners.remove(region)
            if not owners:
                del self._owners[address >> 2]

    def _translate_region(self, start: int) -> CompiledCode:
        source, entries, addresses = self._translator.translate(start, self._settled_word, self.regions)
        region = CompiledCode(self._compile(source), entries, addresses, self._ram)
        for entry in entries:
            self.regions.setdefault(entry, region)
        for address in addresses:
            self._owners.setdefault(address >> 2, []).append(region)
        self._names["code_end"] = max(self._names["code_end"], addresses[-1] + 4)
        return region

    def _settled_word(self, address: int) -> int | None:
        """Zeros are far more often data than ANDEQ R0,R0,R0, so they too are left out of regions."""
        if address in self._patched or not 0 < address < len(self._ram):
            return None
        return self._words[address >> 2] or None

    def _translate_variant(self, address: int, word: int) -> Code:
        if len(self._variants) >= _MOST_VARIANTS:
            self._variants.clear()
        source = self._translator.translate(address, {address: word}.get, ()).source
        run = self._variants[address, word] = self._compile(source)
        return run

    def _compile(self, source: str) -> Code:
        exec(compile(source, "<machine code>", "exec"), self._names)
        run: Code = self._names.pop("run")
        return run

    def _skip_zeros(self, address: int, state: list[int]) -> int:
        ahead = self._ram[address : address + 4 * _MOST_ZEROS]
        return address + (len(ahead) - len(ahead.lstrip(b"\0")) & -4)


def _spans(addresses: list[int]) -> list[tuple[int, int]]:
    """The start and end of each unbroken run of words."""
    present = set(addresses)
    starts = [address for address in addresses if address - 4 not in present]
    ends = [address + 4 for address in addresses if address + 4 not in present]
    return list(zip(starts, ends, strict=True))
