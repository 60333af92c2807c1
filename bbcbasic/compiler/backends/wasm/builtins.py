"""Native code's versions of the parts of Python that the operations use: those of `str`, and a few of `math`.

They are only ever translated. Those that do no more than name a value's bits are single instructions there.
"""

from math import trunc

from bbcbasic.compiler.backends.wasm.representation import ADDRESS_SHIFT, LENGTH, TAG_BITS, string_at
from bbcbasic.native import Buffer, Wide, from_bits
from bbcbasic.runtime.storage.cells import CELL_BYTES, LITERALS, SCRATCH, SCRATCH_NEXT, Cells

_BIAS = 1023
_CHARACTERS = LITERALS.start * CELL_BYTES
"""The first literal is every character in order."""


class Full(Exception):
    """There is no room for more native code."""


def handle(text: str) -> Wide:
    raise NotImplementedError("only native code's strings have addresses")


def from_handle(word: Wide) -> str:
    raise NotImplementedError("only native code's strings have addresses")


def read_eight(buffer: Buffer, address: int) -> Wide:
    return int.from_bytes(buffer[address : address + 8], "little", signed=True)


def write_eight(buffer: Buffer, address: int, word: Wide) -> None:
    buffer[address : address + 8] = word.to_bytes(8, "little", signed=True)


# Numbers


def ldexp(number: float, power: int) -> float:
    return number * from_bits(power + _BIAS << 52)


def round_down(number: float) -> float:
    return number // 1


def is_whole(number: float) -> bool:
    return round_down(number) == number


def whole_abs(number: int) -> int:
    return -number if number < 0 else number


def smaller(a: int, b: int) -> int:
    return a if a < b else b


def larger(a: int, b: int) -> int:
    return a if a > b else b


# Strings


def length(text: str) -> int:
    return handle(text) >> TAG_BITS & LENGTH


def _address(text: str) -> int:
    return handle(text) >> ADDRESS_SHIFT


def view(cells: memoryview, address: int, count: int) -> str:
    return _text(address, count)


def _text(address: int, count: int) -> str:
    return from_handle(string_at(address, count))


def character(code: int) -> str:
    return _text(_CHARACTERS + code, 1)


def cut(text: str, start: int, stop: int) -> str:
    """text[start:stop], which shares its characters."""
    first = _within(start, len(text))
    return _text(_address(text) + first, max(_within(stop, len(text)) - first, 0))


def _within(index: int, count: int) -> int:
    return min(max(index + count if index < 0 else index, 0), count)


class Strings:
    """The strings that statements make or load lie in a ring, which is more than any native block needs."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells.integers
        self._bytes = cells.bytes
        self._cells[SCRATCH_NEXT] = SCRATCH.start * CELL_BYTES
        self._bytes[_CHARACTERS : _CHARACTERS + 256] = bytes(range(256))
        self._literals: dict[str, Wide] = {}
        self._next_literal = _CHARACTERS + 256

    # For Python

    def literal(self, text: str) -> Wide:
        if text not in self._literals:
            if self._next_literal + len(text) > LITERALS.stop * CELL_BYTES:
                raise Full
            self._literals[text] = self._put(self._next_literal, text)
            self._next_literal += len(text)
        return self._literals[text]

    def to_native(self, text: str) -> Wide:
        return self._put(self._reserve(len(text)), text)

    def to_python(self, word: Wide) -> str:
        address = word >> ADDRESS_SHIFT
        return str(self._bytes[address : address + (word >> TAG_BITS & LENGTH)], "latin-1")

    def _put(self, address: int, text: str) -> Wide:
        self._bytes[address : address + len(text)] = text.encode("latin-1")
        return string_at(address, len(text))

    # For native code

    def _reserve(self, count: int) -> int:
        address = self._cells[SCRATCH_NEXT]
        if address + count > (SCRATCH.stop - 1) * CELL_BYTES:
            address = SCRATCH.start * CELL_BYTES
        self._cells[SCRATCH_NEXT] = address + count
        return address

    def _copy(self, target: Buffer, to: int, source: Buffer, start: int, count: int) -> None:
        """Only the cells may be overrun. Where the two overlap, the source is the higher."""
        if target is source:
            while count > 0:
                write_eight(target, to, read_eight(source, start))
                to += 8
                start += 8
                count -= 8
        else:
            for offset in range(count):
                target[to + offset] = source[start + offset]

    def read(self, buffer: Buffer, address: int, count: int) -> str:
        copy = self._reserve(count)
        self._copy(self._bytes, copy, buffer, address, count)
        return _text(copy, count)

    def write(self, buffer: Buffer, address: int, text: str) -> None:
        self._copy(buffer, address, self._bytes, _address(text), len(text))

    def join(self, a: str, b: str) -> str:
        address = self._reserve(len(a) + len(b))
        self.write(self._bytes, address, a)
        self.write(self._bytes, address + len(a), b)
        return _text(address, len(a) + len(b))

    def repeat(self, text: str, count: int) -> str:
        times = max(count, 0) if len(text) else 0
        address = self._reserve(times * len(text))
        for time in range(times):
            self.write(self._bytes, address + time * len(text), text)
        return _text(address, times * len(text))

    def first_code(self, text: str) -> int:
        return self._bytes[_address(text)]

    def order(self, a: str, b: str) -> int:
        """Negative, zero or positive, as a comes before, with or after b."""
        difference = self._bytes[_address(a)] - self._bytes[_address(b)]
        return difference if (difference != 0) & (len(a) * len(b) != 0) else self._order_in_full(a, b)

    def _order_in_full(self, a: str, b: str) -> int:
        for offset in range(min(len(a), len(b))):
            difference = self._bytes[_address(a) + offset] - self._bytes[_address(b) + offset]
            if difference:
                return difference
        return len(a) - len(b)

    def find(self, text: str, wanted: str, start: int) -> int:
        for offset in range(start, len(text) - len(wanted) + 1):
            here = _text(_address(text) + offset, len(wanted))
            if (len(wanted) == 0 or ord(here) == ord(wanted)) and self.order(here, wanted) == 0:
                return offset
        return -1

    def is_decimal(self, text: str) -> bool:
        for address in range(_address(text), _address(text) + len(text)):
            if not ord("0") <= self._bytes[address] <= ord("9"):
                return False
        return len(text) > 0

    def to_number(self, digits: str) -> int:
        number = 0
        for address in range(_address(digits), _address(digits) + len(digits)):
            number = number * 10 + self._bytes[address] - ord("0")
        return number

    def from_number(self, number: int) -> str:
        """It has at most 11 digits."""
        end = self._reserve(12) + 12
        start = end
        rest = abs(number)
        while rest != 0 or start == end:
            start -= 1
            tens = trunc(rest / 10)
            self._bytes[start] = ord("0") + rest - 10 * tens
            rest = tens
        if number < 0:
            start -= 1
            self._bytes[start] = ord("-")
        return _text(start, end - start)
