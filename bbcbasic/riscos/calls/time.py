"""The clocks, and dates as text."""

import struct
from calendar import monthrange

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.clock import FRAME
from bbcbasic.machine.errors import OsFault, unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import RESULT_TEXT
from bbcbasic.machine.settings import Setting
from bbcbasic.riscos import dates
from bbcbasic.riscos.calls.heaps import constant
from bbcbasic.riscos.calls.results import print_line
from bbcbasic.riscos.calls.territory import check_territory
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()

_HOUR = 360_000
_ORDINALS = struct.Struct("<9i")


def _read_five_bytes(machine: Machine, address: int) -> int:
    return int.from_bytes(machine.memory.read(address, 5), "little")


def write_five_bytes(machine: Machine, address: int, centiseconds: int) -> None:
    machine.memory.write(address, (centiseconds & dates.FIVE_BYTES).to_bytes(5, "little"))


@table.swi("OS_ReadMonotonicTime")
def read_monotonic_time(machine: Machine, registers: Registers) -> None:
    registers.r[0] = machine.clock.centiseconds()


@table.os_byte(19)
def wait_for_vsync(machine: Machine, registers: Registers) -> None:
    machine.wait_for_vsync()


@table.os_byte(Setting.VSYNC_COUNTER)
def read_vsync_counter(machine: Machine, registers: Registers) -> None:
    """It counts down. The setting holds the difference that a program has made to it."""
    r = registers.r
    machine.clock.centiseconds()
    frames = machine.clock.now() // FRAME
    old = machine.settings[Setting.VSYNC_COUNTER] - frames & 0xFF
    machine.settings[Setting.VSYNC_COUNTER] = (old & r[2] ^ r[1]) + frames & 0xFF
    r[1:3] = old, 0


@table.os_word(1)
def read_system_clock(machine: Machine, registers: Registers) -> None:
    write_five_bytes(machine, registers.r[1], machine.clock.system_clock)


@table.os_word(2)
def set_system_clock(machine: Machine, registers: Registers) -> None:
    machine.clock.system_clock = _read_five_bytes(machine, registers.r[1])


@table.os_word(3)
def read_interval_timer(machine: Machine, registers: Registers) -> None:
    write_five_bytes(machine, registers.r[1], machine.clock.interval_timer)


@table.os_word(4)
def set_interval_timer(machine: Machine, registers: Registers) -> None:
    machine.clock.interval_timer = _read_five_bytes(machine, registers.r[1])


@table.os_word(14)
def read_real_time(machine: Machine, registers: Registers) -> None:
    """Reason 0 gives text, 1 binary-coded decimal, and 3 five bytes; 2 turns the decimal form into text."""
    block, clock, memory = registers.r[1], machine.clock, machine.memory
    reason = memory.read_byte(block)
    if reason == 0:
        memory.write_string(block, dates.format_date(clock.date + clock.zone, dates.TIME_STRING), b"\r")
    elif reason == 1:
        memory.write(
            block, bytes.fromhex(dates.format_date(clock.date + clock.zone, "%YR%MN%DY0%WN%24%MI%SE"))
        )
    elif reason == 2:
        year, month, day, _, *time = (10 * (byte >> 4) + (byte & 15) for byte in memory.read(block + 1, 7))
        moment = dates.from_ordinals(year + (2000 if year < 66 else 1900), month, day, *time, 0)
        memory.write_string(block, dates.format_date(moment, dates.TIME_STRING), b"\r")
    elif reason == 3:
        write_five_bytes(machine, block, clock.date)
    else:
        raise unsupported(f"OS_Word 14,{reason}")


@table.os_word(15)
def set_real_time(machine: Machine, registers: Registers) -> None:
    block = registers.r[1]
    length = machine.memory.read_byte(block)
    if length == 5:
        machine.clock.date = _read_five_bytes(machine, block + 1)
    else:
        dates.set_date(machine.clock, machine.memory.read(block + 1, length).decode("latin-1"))


@table.command("Time")
def show_time(machine: Machine, tail: str) -> None:
    """Prints the date and time."""
    print_line(machine, dates.format_date(machine.clock.date + machine.clock.zone, dates.TIME_STRING))


def _convert(machine: Machine, r: list[int], first: int, template: str) -> None:
    """The time's address, the buffer and its size are in registers from `first`, after any territory."""
    zone = machine.clock.zone
    text = dates.format_date(_read_five_bytes(machine, r[first]) + zone, template, zone)
    if first:
        check_territory(r[0])
    buffer, size = r[first + 1 : first + 3]
    machine.memory.write_string(buffer, (text + "\0")[: max(size, 0)], b"")
    if len(text) >= size:
        raise OsFault.DATE_TOO_LONG()
    r[:3] = buffer, buffer + len(text), size - len(text) - 1


def _standard_format(machine: Machine) -> str:
    return machine.part(SystemVariables).get("Sys$DateFormat") or dates.STANDARD_FORMAT


@table.swi("OS_ConvertDateAndTime")
def convert(machine: Machine, registers: Registers) -> None:
    _convert(machine, registers.r, 0, machine.memory.read_string(registers.r[3], b"\0"))


@table.swi("OS_ConvertStandardDateAndTime")
def convert_standard(machine: Machine, registers: Registers) -> None:
    _convert(machine, registers.r, 0, _standard_format(machine))


@table.swi("Territory_ConvertDateAndTime")
def territory_convert(machine: Machine, registers: Registers) -> None:
    _convert(machine, registers.r, 1, machine.memory.read_string(registers.r[4], b"\0"))


@table.swi("Territory_ConvertStandardDateAndTime")
def territory_convert_standard(machine: Machine, registers: Registers) -> None:
    _convert(machine, registers.r, 1, dates.STANDARD_FORMAT)


@table.swi("Territory_ConvertStandardDate")
def territory_convert_date(machine: Machine, registers: Registers) -> None:
    _convert(machine, registers.r, 1, "%dy-%m3-%ce%yr")


@table.swi("Territory_ConvertStandardTime")
def territory_convert_time(machine: Machine, registers: Registers) -> None:
    _convert(machine, registers.r, 1, "%24:%mi:%se")


@table.swi("Territory_ConvertTimeToOrdinals")
def time_to_ordinals(machine: Machine, registers: Registers) -> None:
    check_territory(registers.r[0])
    _write_ordinals(machine, registers.r, machine.clock.zone)


@table.swi("Territory_ConvertTimeToUTCOrdinals")
def time_to_utc_ordinals(machine: Machine, registers: Registers) -> None:
    _write_ordinals(machine, registers.r, 0)


def _write_ordinals(machine: Machine, r: list[int], zone: int) -> None:
    moment = dates.to_datetime(_read_five_bytes(machine, r[1]) + zone)
    parts = moment.timetuple()
    ordinals = moment.microsecond // 10_000, *parts[5::-1], dates.weekday(moment), parts.tm_yday
    machine.memory.write(r[2], _ORDINALS.pack(*ordinals))


@table.swi("Territory_ConvertOrdinalsToTime")
def ordinals_to_time(machine: Machine, registers: Registers) -> None:
    r = registers.r
    check_territory(r[0])
    ordinals = struct.unpack("<7i", machine.memory.read(r[2], 28))
    write_five_bytes(machine, r[1], dates.from_ordinals(*reversed(ordinals)) - machine.clock.zone)


@table.swi("Territory_ConvertTimeStringToOrdinals")
def text_to_ordinals(machine: Machine, registers: Registers) -> None:
    """R1 has bit 0 for a time and bit 1 for a date. What the text lacks is -1."""
    r = registers.r
    check_territory(r[0])
    ordinals = dates.read_ordinals(machine.memory.read_string(r[2]), time=bool(r[1] & 1), date=bool(r[1] & 2))
    machine.memory.write(r[3], struct.pack("<7i", *ordinals))


@table.swi("Territory_ReadCalendarInformation")
def read_calendar(machine: Machine, registers: Registers) -> None:
    """The working week, the months in a year, the days in this month, and the longest text of each field."""
    r = registers.r
    check_territory(r[0])
    moment = dates.to_datetime(_read_five_bytes(machine, r[1]) + machine.clock.zone)
    days = monthrange(moment.year, moment.month)[1]
    machine.memory.write(r[2], struct.pack("<12i", 2, 6, 12, days, 2, 9, 3, 2, 2, 9, 3, 3))


@table.swi("Territory_ReadTimeZones")
def read_time_zones(machine: Machine, registers: Registers) -> None:
    check_territory(registers.r[0])
    registers.r[:4] = constant(machine, b"GMT"), constant(machine, b"BST"), 0, _HOUR


@table.swi("Territory_ReadCurrentTimeZone")
def read_time_zone(machine: Machine, registers: Registers) -> None:
    machine.memory.write_string(RESULT_TEXT, dates.zone_name(machine.clock.zone))
    registers.r[:2] = RESULT_TEXT, machine.clock.zone
