"""Numbers to text and back, SWI names, and checksums."""

from collections.abc import Callable

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import CONTROL_CODES
from bbcbasic.riscos import numbers
from bbcbasic.riscos.calls.results import fill_buffer, give_text
from bbcbasic.riscos.swi_names import swi_name, swi_number
from bbcbasic.riscos.tables import Table

table = Table()

_STRICT_END, _BYTE_ONLY, _UP_TO_R2 = 1 << 31, 1 << 30, 1 << 29


def _provide(name: str, bits: int, is_signed: bool, spell: Callable[[int], str]) -> None:
    @table.swi(f"OS_Convert{name}")
    def convert(machine: Machine, registers: Registers) -> None:
        value = registers.r[0] % 2**bits
        if is_signed and value >> bits - 1:
            value -= 2**bits
        give_text(machine, registers.r, spell(value))


def _spaced(value: int) -> str:
    return f"{value:,}".replace(",", " ")


for _digits in (1, 2, 4, 6, 8):
    _provide(f"Hex{_digits}", 4 * _digits, False, f"{{:0{_digits}X}}".format)
for _size in (1, 2, 3, 4):
    _provide(f"Cardinal{_size}", 8 * _size, False, str)
    _provide(f"Integer{_size}", 8 * _size, True, str)
    _provide(f"Binary{_size}", 8 * _size, False, f"{{:0{8 * _size}b}}".format)
    _provide(f"SpacedCardinal{_size}", 8 * _size, False, _spaced)
    _provide(f"SpacedInteger{_size}", 8 * _size, True, _spaced)
_provide("FixedFileSize", 32, False, numbers.file_size)
_provide("FileSize", 32, False, lambda size: " ".join(numbers.file_size(size).split()))


@table.swi("OS_BinaryToDecimal")
def binary_to_decimal(machine: Machine, registers: Registers) -> None:
    r = registers.r
    fill_buffer(machine, r[1], r[2], str(r[0]), b"")
    r[2] = len(str(r[0]))


@table.swi("OS_ReadUnsigned")
def read_unsigned(machine: Machine, registers: Registers) -> None:
    r = registers.r
    text = machine.memory.read_string_start(r[1], 256)
    base = r[0] & 0xFF
    value, end = numbers.read_unsigned(text, 0, base if 2 <= base <= 36 else 10)
    if r[0] & _STRICT_END and text[end : end + 1] > " ":
        raise OsFault.BAD_NUMBER()
    if (r[0] & _BYTE_ONLY and value > 255) or (r[0] & _UP_TO_R2 and value > r[2] & 0xFFFF_FFFF):
        raise OsFault.NUMBER_TOO_BIG()
    r[1] += end
    r[2] = value


@table.swi("OS_SWINumberFromString")
def swi_number_from_string(machine: Machine, registers: Registers) -> None:
    name = machine.memory.read_string(registers.r[1], CONTROL_CODES + b" ")
    registers.r[0] = swi_number(name, machine.module_swis)


@table.swi("OS_SWINumberToString")
def swi_number_to_string(machine: Machine, registers: Registers) -> None:
    r = registers.r
    name = swi_name(r[0])
    fill_buffer(machine, r[1], r[2], name)
    r[2] = len(name) + 1


@table.swi("OS_CRC")
def checksum(machine: Machine, registers: Registers) -> None:
    """CRC-16/ARC, going on from R0, of every R3th byte from R1 up to R2."""
    crc, start, end, step = registers.r[:4]
    for address in range(start, end, step or 1):
        crc ^= machine.memory.read_byte(address)
        for _ in range(8):
            crc = crc >> 1 & 0x7FFF_FFFF ^ 0xA001 * (crc & 1)
        machine.check_in()
    registers.r[0] = crc
