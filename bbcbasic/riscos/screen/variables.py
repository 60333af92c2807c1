"""The calls that read the VDU drivers' variables."""

from contextlib import suppress
from struct import pack

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.mode_selectors import FULL_PALETTE_FLAG, PRESENT, find_mode, is_selector
from bbcbasic.riscos.tables import Table
from vdu import FULL_PALETTE, MEMORY_SIZE, MODES, NO_NUMBER, Mode, Vdu
from vdu.sprites import SpriteError, mode_of_word

table = Table()

_END_OF_LIST = -1
_TEXT_ONLY, _TELETEXT, _GAPS, _BBC_GAPS, _HIGH_RESOLUTION_MONO = 1, 2, 4, 8, 48
_NO_HARDWARE_SCROLL = 64
_CLAIMS_TWICE_ITS_COLUMNS = 47
_TYPE_OF_WORD, _DPI_90 = 0xF800_0001, 90 << 1 | 90 << 14


def _log2(number: int) -> int:
    return number.bit_length() - 1


def mode_variables(mode: Mode) -> dict[int, int]:
    """Variables 0 to 12."""
    flags = (
        _TEXT_ONLY * mode.text_only
        | _TELETEXT * mode.teletext
        | _GAPS * (mode.cell_height == 10)
        | _BBC_GAPS * mode.striped
        | _HIGH_RESOLUTION_MONO * (mode.cell_height == 16)
        | FULL_PALETTE_FLAG * (mode.format is FULL_PALETTE)
    )
    has_row_shift = mode.number <= 28 and mode.row_bytes % 5 == 0
    values = [
        flags,
        mode.columns * (2 if mode.number == _CLAIMS_TWICE_ITS_COLUMNS else 1) - 1,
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
    return dict(enumerate(values))


def _present_mode_variables(vdu: Vdu) -> dict[int, int]:
    mode = vdu.destination_mode
    values = mode_variables(mode)
    if vdu.destination.area:
        whole_screen = mode_variables(MODES.get(mode.number, mode))
        values |= {
            0: values[0] | _NO_HARDWARE_SCROLL,
            1: mode.columns - 1,
            7: whole_screen[7],
            8: whole_screen[8],
        }
    return values


def _mode_word_variables(word: int) -> dict[int, int]:
    """A sprite's mode word has no size, and may have a depth without a valid resolution."""
    values: dict[int, int] = {}
    for trial, numbers in (word & _TYPE_OF_WORD | _DPI_90, (0, 3, 8, 9, 10)), (word, (4, 5)):
        with suppress(SpriteError):
            mode = mode_of_word(trial)
            known = mode_variables(mode) | {3: mode.format.all_bits}
            values |= {number: known[number] for number in numbers}
    return values


def vdu_variables(machine: Machine) -> dict[int, int]:
    vdu, screen = machine.vdu, machine.memory.map.screen
    return {
        **_present_mode_variables(vdu),
        **vdu.variables(),
        148: vdu.destination.start if vdu.destination.area else screen + vdu.memory.drawn_address,
        149: screen + vdu.memory.shown_address,
        150: MEMORY_SIZE,
        161: max(MODES),
    }


@table.swi("OS_ReadModeVariable")
def read_mode_variable(machine: Machine, registers: Registers) -> None:
    number, variable = registers.r[:2]
    if number == PRESENT:
        values = _present_mode_variables(machine.vdu)
    elif 0 <= number < NO_NUMBER or is_selector(number):
        mode = find_mode(machine, number)
        values = mode_variables(mode) if mode else {}
    else:
        values = _mode_word_variables(number)
    registers.carry = variable not in values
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
    layout = pack("<4h4B2h", *(values[number] for number in range(128, 138))) + b"\0"
    if (place := registers.r[1] & 0xFF) < 16:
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
