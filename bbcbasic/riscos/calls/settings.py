"""OS_Byte, OS_Word and *FX themselves, and the OS_Bytes that only read or keep a setting."""

from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.settings import FIRST_SETTING, Setting
from bbcbasic.riscos.calls.help import VERSION
from bbcbasic.riscos.calls.territory import LATIN_1, UK
from bbcbasic.riscos.numbers import read_numbers
from bbcbasic.riscos.screen.mode_selectors import WIMP_MODE_SYNTAX, select_mode
from bbcbasic.riscos.tables import Table

table = Table()

_SHADOW = 114
_SELECT_FILING_SYSTEM = 18

# These calls set a variable outright, and return its old value.
_SETTERS = {
    1: 241,
    2: 177,
    3: Setting.OUTPUT_STREAMS,
    4: Setting.CURSOR_KEYS,
    5: 245,
    6: 246,
    11: Setting.REPEAT_DELAY,
    16: 189,
}


@table.swi("OS_Byte")
def call_os_byte(machine: Machine, registers: Registers) -> None:
    number = registers.r[0] & 0xFF
    if call := machine.calls.os_bytes.get(number):
        call(machine, registers)
    elif number >= FIRST_SETTING:
        _change_setting(machine, registers, number, registers.r[2])
        registers.r[2] = machine.settings[number + 1]
    else:
        raise OsFault.BAD_COMMAND(f"bbcrun has no OS_Byte or *FX {number}.")


@table.swi("OS_Word")
def call_os_word(machine: Machine, registers: Registers) -> None:
    """As on RISC OS, a number that nothing claims does nothing."""
    if call := machine.calls.os_words.get(registers.r[0] & 0xFF):
        call(machine, registers)


@table.command("FX", "<number> [[,]<r1> [[,]<r2>]]")
def fx(machine: Machine, tail: str) -> None:
    """Calls OS_Byte."""
    numbers = read_numbers(tail, 1, 5)
    if len(numbers) > 3:
        raise OsFault.TOO_MANY_PARAMETERS()
    call_os_byte(machine, Registers([number & 0xFF for number in numbers]))


@table.command("Shadow", "[0|1]")
def shadow(machine: Machine, tail: str) -> None:
    """Makes later modes use the second screen bank, or with 1 the first again."""
    call_os_byte(machine, Registers([_SHADOW, *read_numbers(tail, 0, 1)]))


@table.command("TV", "[<shift> [[,]<interlace>]]")
def tv(machine: Machine, tail: str) -> None:
    """Is accepted, but there is no picture to move."""
    adjust_picture(machine, Registers([0, *read_numbers(tail, 0, 2)]))


@table.command("WimpMode", WIMP_MODE_SYNTAX)
def wimp_mode(machine: Machine, tail: str) -> None:
    """Changes the screen mode, given a number or a description such as X640 Y480 C256."""
    select_mode(machine, tail)


def _change_setting(machine: Machine, registers: Registers, number: int, bits_kept: int) -> None:
    old = machine.settings[number]
    machine.settings[number] = (old & bits_kept ^ registers.r[1]) & 0xFF
    registers.r[1] = old
    if number == Setting.OUTPUT_STREAMS:
        machine.output.reroute()


@table.os_byte(*_SETTERS)
def replace_setting(machine: Machine, registers: Registers) -> None:
    _change_setting(machine, registers, _SETTERS[registers.r[0] & 0xFF], 0)


@table.os_byte(0)
def identify(machine: Machine, registers: Registers) -> None:
    if not registers.r[1] & 0xFF:
        raise BasicError(0xF7, VERSION)
    registers.r[1] = 6


@table.os_byte(130)
def read_high_address(machine: Machine, registers: Registers) -> None:
    registers.r[1:3] = 0xFF, 0xFF


@table.os_byte(131)
def read_high_water_mark(machine: Machine, registers: Registers) -> None:
    registers.r[1:3] = 0, machine.memory.map.application >> 8


@table.os_byte(7, 8, 13, 14, 17, 118, 123, 137, 140, 147, 149, 151, 154, 155, 156)
def set_missing_hardware(machine: Machine, registers: Registers) -> None:
    """Baud rates, events, lights, the cassette and the I/O pages: nothing is there to change."""


@table.os_byte(146, 148, 150)
def read_missing_hardware(machine: Machine, registers: Registers) -> None:
    registers.r[2] = 0


def _cmos(machine: Machine) -> bytearray:
    return bytearray(256)


@table.os_byte(161)
def read_cmos(machine: Machine, registers: Registers) -> None:
    registers.r[2] = machine.part(_cmos)[registers.r[1] & 0xFF]


@table.os_byte(162)
def write_cmos(machine: Machine, registers: Registers) -> None:
    """It configures nothing, and lasts only as long as the machine."""
    machine.part(_cmos)[registers.r[1] & 0xFF] = registers.r[2] & 0xFF


@table.os_byte(143)
def issue_service_call(machine: Machine, registers: Registers) -> None:
    """There are no modules to hear it. A claim clears R1, and only the filing system makes one."""
    if registers.r[1] == _SELECT_FILING_SYSTEM:
        registers.r[1] = 0


def _picture_settings(machine: Machine) -> list[int]:
    return [0, 1]


@table.os_byte(144)
def adjust_picture(machine: Machine, registers: Registers) -> None:
    """The shift and the interlace are only kept: there is no monitor to obey them."""
    r, kept = registers.r, machine.part(_picture_settings)
    r[1:3], kept[:] = list(kept), (r[1] & 0xFF, r[2] & 1)


@table.os_byte(70, 71)
def read_country_or_alphabet(machine: Machine, registers: Registers) -> None:
    """They are always the UK and Latin-1."""
    r = registers.r
    r[1] = LATIN_1 if r[0] & 0xFF == 71 and not r[1] & 0x80 else UK
