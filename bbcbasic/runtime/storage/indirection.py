"""`?`, `!`, `|` and `$`. RAM, the module area and the screen are reached directly."""

from bbcbasic.errors import Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.native import Cell, in_python, read_text, read_word, write_text, write_word
from bbcbasic.runtime.storage.cells import PROGRAM_END, PROGRAM_START, READ_LOAN, WRITE_LOAN, Cells
from bbcbasic.values import reals, strings
from bbcbasic.values.integers import wrap

_CR = 13
# The cells of a vdu.Loan of screen memory. Reading and writing have one each, for copying between banks.
_FIRST, _END, _OFFSET, _BITS, _PIXELS_A_BYTE = range(5)


class Indirection:
    def __init__(self, memory: Memory, cells: Cells) -> None:
        self._memory = memory
        self._ram = memory.ram
        self._plain = memory.plain
        self._module_area, self._modules = memory.module_area, memory.modules
        self._screen = memory.screen_buffer
        self._application = range(memory.map.application, memory.size)
        self._cells = cells.integers

    def read_byte(self, address: int) -> int:
        if self._plain.start <= address < self._plain.stop:
            return self._ram[address]
        return self._read_beyond_ram(address, 1)

    def read_word(self, address: int) -> int:
        if self._plain.start <= address <= self._plain.stop - 4:
            return read_word(self._ram, address)
        return self._read_beyond_ram(address, 4)

    def read_real(self, address: int) -> float:
        word = self.read_word(address)
        return reals.from_parts(self.read_byte(wrap(address + 4)), word)

    def read_string(self, address: int) -> str:
        """With no carriage return in reach, the string is empty."""
        if not self._plain.start <= address < self._plain.stop:
            return self._read_string(address)
        for end in range(address, min(address + strings.LONGEST + 1, len(self._ram))):
            if self._ram[end] == _CR:
                return read_text(self._ram, address, end - address)
        return ""

    def write_byte(self, address: int, value: int) -> None:
        if self._is_plain(address, 1):
            self._ram[address] = value & 0xFF
        else:
            self._write_beyond_ram(address, 1, value)

    def write_word(self, address: int, value: int) -> None:
        if self._is_plain(address, 4):
            write_word(self._ram, address, value)
        else:
            self._write_beyond_ram(address, 4, value)

    def write_real(self, address: int, value: float) -> None:
        if self._is_plain(address, 5):
            write_word(self._ram, address, wrap(reals.mantissa_word(value)))
            self._ram[address + 4] = reals.exponent_byte(value)
        else:
            self._write(address, 5, reals.exponent_byte(value) << 32 | reals.mantissa_word(value))

    def write_string(self, address: int, text: str) -> None:
        if 0 <= address < self._application.start:
            raise Fault.STRING_ADDRESS_TOO_LOW()
        if self._is_plain(address, len(text) + 1):
            write_text(self._ram, address, text)
            self._ram[address + len(text)] = _CR
        else:
            self._write_string(address, text)

    def _is_plain(self, address: int, length: int) -> bool:
        """Whether these bytes are in RAM, and no part of the program."""
        cells = self._cells
        return (
            cells[PROGRAM_END] <= address or address <= cells[PROGRAM_START] - length
        ) and self._plain.start <= address <= self._plain.stop - length

    def _read_beyond_ram(self, address: int, length: int) -> int:
        if self._modules.start <= address <= self._modules.stop - length:
            offset = address - self._modules.start
            return self._module_area[offset] if length == 1 else read_word(self._module_area, offset)
        cells = self._cells
        start = self._pixel_at(READ_LOAN.start, address, length)
        if start < 0:
            return self._read(address, length)
        value = 0
        for pixel in range(length * cells[READ_LOAN.start + _PIXELS_A_BYTE]):
            value |= self._screen[start + pixel] << pixel * cells[READ_LOAN.start + _BITS]
        return wrap(value)

    def _write_beyond_ram(self, address: int, length: int, value: int) -> None:
        if self._modules.start <= address <= self._modules.stop - length:
            for byte in range(length):
                self._module_area[address - self._modules.start + byte] = value >> 8 * byte & 0xFF
            return
        cells = self._cells
        start = self._pixel_at(WRITE_LOAN.start, address, length)
        if start < 0:
            self._write(address, length, value)
            return
        bits = cells[WRITE_LOAN.start + _BITS]
        for pixel in range(length * cells[WRITE_LOAN.start + _PIXELS_A_BYTE]):
            self._screen[start + pixel] = value >> pixel * bits & (1 << bits) - 1

    def _pixel_at(self, loan: Cell, address: int, length: int) -> int:
        """Where these bytes' pixels start in the screen's buffer, or -1 if they are not on loan."""
        cells = self._cells
        if cells[loan + _FIRST] <= address <= cells[loan + _END] - length:
            return cells[loan + _OFFSET] + (address - cells[loan + _FIRST]) * cells[loan + _PIXELS_A_BYTE]
        return -1

    @in_python
    def _read(self, address: int, length: int) -> int:
        self._borrow(READ_LOAN.start, address)
        return wrap(int.from_bytes(self._memory.read(address, length), "little"))

    @in_python
    def _write(self, address: int, length: int, value: int) -> None:
        self._borrow(WRITE_LOAN.start, address)
        self._memory.poke(address, value.to_bytes(8, "little", signed=True)[:length])

    def _borrow(self, cell: Cell, address: int) -> None:
        if loan := self._memory.borrow(address, self._end_loans):
            for offset, value in enumerate(
                (loan.first, loan.first + loan.length, loan.offset, loan.bits, 8 // loan.bits)
            ):
                self._cells[cell + offset] = value

    def _end_loans(self) -> None:
        self._cells[READ_LOAN.start + _END] = self._cells[WRITE_LOAN.start + _END] = -(2**40)

    @in_python
    def _read_string(self, address: int) -> str:
        text, ended, _ = self._memory.read(address, strings.LONGEST + 1).partition(b"\r")
        return text.decode("latin-1") if ended else ""

    @in_python
    def _write_string(self, address: int, text: str) -> None:
        self._memory.poke(address, text.encode("latin-1") + b"\r")
