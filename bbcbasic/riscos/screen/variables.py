"""The calls that read the VDU drivers' variables."""

from struct import pack

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.tables import Table
from vdu import MEMORY_SIZE, MODES, Mode

table = Table()

_PRESENT_MODE = _END_OF_LIST = -1
_TEXT_ONLY, _TELETEXT, _GAPS, _BBC_GAPS, _HIGH_RESOLUTION_MONO = 1, 2, 4, 8, 48


def _log2(number: int) -> int:
    return number.bit_length() - 1


def mode_variables(mode: Mode) -> list[int]:
    """Variables 0 to 12."""
    flags = (
        _TEXT_ONLY * mode.text_only
        | _TELETEXT * mode.teletext
        | _GAPS * (mode.cell_height == 10)
        | _BBC_GAPS * mode.striped
        | _HIGH_RESOLUTION_MONO * (mode.cell_height == 16)
    )
    has_row_shift = mode.number <= 28 and mode.row_bytes % 5 == 0
    return [
        flags,
        mode.columns - 1,
        mode.rows - 1,
        mode.format.highest_colour,
        mode.x_shift,
        mode.y_shift,
        mode.row_bytes,
        mode.bank_bytes,
        _log2(mode.row_bytes // 5) if has_row_shift else 0,
        _log2(mode.format.bits),
        _log2(mode.format.bits * mode.copies),
        mode.width - 1,
        mode.height - 1,
    ]


def vdu_variables(machine: Machine) -> dict[int, int]:
    vdu, screen = machine.vdu, machine.memory.map.screen
    return {
        **dict(enumerate(mode_variables(vdu.display.mode))),
        **vdu.variables(),
        148: screen + vdu.memory.drawn_address,
        149: screen + vdu.memory.shown_address,
        150: MEMORY_SIZE,
        161: max(MODES),
    }


@table.swi("OS_ReadModeVariable")
def read_mode_variable(machine: Machine, registers: Registers) -> None:
    number, variable = registers.r[:2]
    mode = machine.vdu.display.mode if number == _PRESENT_MODE else MODES.get(number & ~128)
    values = mode_variables(mode) if mode else []
    registers.carry = not 0 <= variable < len(values)
    if not registers.carry:
        registers.r[2] = values[variable]


@table.swi("OS_ReadVduVariables")
def read_vdu_variables(machine: Machine, registers: Registers) -> None:
    memory, values = machine.memory, vdu_variables(machine)
    wanted, results = registers.r[:2]
    while (number := memory.read_word(wanted)) != _END_OF_LIST:
        memory.write_word(results, values.get(number, 0))
        machine.check_in()
        wanted += 4
        results += 4


@table.os_byte(160)
def read_variable_bytes(machine: Machine, registers: Registers) -> None:
    """The windows and the origin, laid out as on a BBC Micro."""
    values = machine.vdu.variables()
    layout = pack("<4h4B2h", *(values[number] for number in range(128, 138))).ljust(257, b"\0")
    place = registers.r[1] & 0xFF
    registers.r[1:3] = layout[place : place + 2]


@table.os_byte(117)
def read_status(machine: Machine, registers: Registers) -> None:
    registers.r[1] = machine.vdu.status


def _exchange(registers: Registers, old: int) -> int:
    """Hand back an OS_Byte variable's old value, and work out its new one: (old AND R2) EOR R1."""
    new = (old & registers.r[2] ^ registers.r[1]) & 0xFF
    registers.r[1:3] = old, 0
    return new


@table.os_byte(218)
def bytes_awaited(machine: Machine, registers: Registers) -> None:
    """Negated. Writing 0 abandons a half-received command."""
    if _exchange(registers, -machine.vdu.awaited & 0xFF) == 0:
        machine.vdu.abandon_command()


@table.os_byte(250)
def drawn_bank(machine: Machine, registers: Registers) -> None:
    screen = machine.vdu.memory
    screen.drawn_number = _exchange(registers, screen.drawn_number)
    registers.r[2] = screen.shown_number


@table.os_byte(251)
def shown_bank(machine: Machine, registers: Registers) -> None:
    screen = machine.vdu.memory
    screen.shown_number = _exchange(registers, screen.shown_number)


@table.os_byte(9, 10, 194, 195)
def flash_period(machine: Machine, registers: Registers) -> None:
    """9 and 195 are the first colour's. The lower numbers take no mask."""
    number, display = registers.r[0] & 0xFF, machine.vdu.display
    phase = int(number in (10, 194))
    if number <= 10:
        registers.r[2] = 0
    display.set_flash_period(phase, _exchange(registers, display.flash_periods[phase]))
