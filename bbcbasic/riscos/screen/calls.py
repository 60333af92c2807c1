"""The calls that draw on the screen, read it, or choose which part of its memory is used."""

from struct import pack, unpack

from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.mode_selectors import find_mode, is_selector, select_mode
from bbcbasic.riscos.tables import Table
from vdu import MEMORY_SIZE, NO_NUMBER, can_show, codes, selectable_mode

table = Table()

_GRAPHICS_EXTENSION = 242
_LONGEST_DOT_PATTERN, _READ_DOT_PATTERN_LENGTH = 64, 65


# Drawing


@table.swi("OS_Plot")
def plot(machine: Machine, registers: Registers) -> None:
    code, x, y = registers.r[:3]
    if 0 <= code <= 255:
        machine.write(pack("<BBHH", codes.PLOT, code, x & 0xFFFF, y & 0xFFFF))


@table.swi("OS_SetECFOrigin")
def set_pattern_origin(machine: Machine, registers: Registers) -> None:
    machine.vdu.set_pattern_origin(*registers.r[:2])


@table.os_byte(163)
def set_dot_pattern_length(machine: Machine, registers: Registers) -> None:
    length = registers.r[2] & 0xFF
    if registers.r[1] & 0xFF != _GRAPHICS_EXTENSION:
        return
    if length <= _LONGEST_DOT_PATTERN:
        machine.vdu.dot_length = length
    elif length == _READ_DOT_PATTERN_LENGTH:
        registers.r[1:3] = 0xC0 | machine.vdu.dot_length & 63, 0


@table.swi("OS_RemoveCursors")
def remove_cursor(machine: Machine, registers: Registers) -> None:
    machine.vdu.remove_cursor(True)


@table.swi("OS_RestoreCursors")
def restore_cursor(machine: Machine, registers: Registers) -> None:
    machine.vdu.remove_cursor(False)


# Reading


@table.swi("OS_ReadPoint")
def read_point(machine: Machine, registers: Registers) -> None:
    x, y = registers.r[:2]
    vdu = machine.vdu
    registers.r[2:5] = vdu.point(x, y), vdu.tint(x, y), vdu.is_in_window(x, y) - 1


@table.os_word(9)
def read_point_to_block(machine: Machine, registers: Registers) -> None:
    block = registers.r[1]
    machine.memory.write_byte(block + 4, machine.vdu.point(*unpack("<hh", machine.memory.read(block, 4))))


@table.os_word(13)
def read_graphics_cursors(machine: Machine, registers: Registers) -> None:
    machine.memory.write(
        registers.r[1], pack("<4H", *(number & 0xFFFF for number in machine.vdu.last_points))
    )


@table.os_byte(134, 165)
def read_text_cursor(machine: Machine, registers: Registers) -> None:
    registers.r[1:3] = machine.vdu.pos, machine.vdu.vpos


@table.os_byte(135)
def read_character(machine: Machine, registers: Registers) -> None:
    registers.r[1:3] = machine.vdu.character(), machine.vdu.mode


# Characters


@table.os_word(10)
def read_definition(machine: Machine, registers: Registers) -> None:
    block = registers.r[1]
    machine.memory.write(block + 1, machine.vdu.definition(machine.memory.read_byte(block)))


@table.os_byte(20)
def restore_ascii_shapes(machine: Machine, registers: Registers) -> None:
    machine.vdu.restore_font(range(codes.FIRST_CHARACTER, 128))


@table.os_byte(25)
def restore_shapes(machine: Machine, registers: Registers) -> None:
    """R1 picks a group of 32 codes, or 0 all of them."""
    group = registers.r[1] & 0xFF
    if group < 8:
        machine.vdu.restore_font(range(32 * group, 32 * group + 32) if group else range(32, 256))
        registers.r[1] = 0


# Modes and banks


@table.swi("OS_ScreenMode")
def screen_mode(machine: Machine, registers: Registers) -> None:
    reason, mode = registers.r[:2]
    if reason == 1:
        registers.r[1] = machine.vdu.mode
    elif reason in (2, 3):
        raise unsupported(f"OS_ScreenMode {reason}")
    elif reason != 0:
        raise BasicError(0, "Unknown OS_ScreenMode reason code")
    elif 0 <= mode < NO_NUMBER:
        machine.vdu.select_mode(mode)
    else:
        select_mode(machine, mode)


@table.swi("OS_CheckModeValid")
def check_mode(machine: Machine, registers: Registers) -> None:
    asked = registers.r[0]
    substitute = selectable_mode(asked & ~128).number
    mode = find_mode(machine, asked) if is_selector(asked) else None
    registers.carry = not can_show(mode) if mode else substitute != asked & ~128
    if registers.carry:
        registers.r[:2] = -1, substitute


@table.os_byte(112)
def draw_on_bank(machine: Machine, registers: Registers) -> None:
    screen = machine.vdu.memory
    number, registers.r[1] = registers.r[1] & 0xFF, screen.drawn_number
    screen.draw_on(number)


@table.os_byte(113)
def show_bank(machine: Machine, registers: Registers) -> None:
    screen = machine.vdu.memory
    number, registers.r[1] = registers.r[1] & 0xFF, screen.shown_number
    screen.show(number)


@table.os_byte(114)
def set_shadow(machine: Machine, registers: Registers) -> None:
    """With 0, every later mode uses bank 2."""
    vdu = machine.vdu
    vdu.always_shadow, registers.r[1] = not registers.r[1] & 0xFF, int(not vdu.always_shadow)


@table.os_word(22)
def set_screen_start(machine: Machine, registers: Registers) -> None:
    which, address = unpack("<BI", machine.memory.read(registers.r[1], 5))
    if address < MEMORY_SIZE:
        if which & 1:
            machine.vdu.memory.draw_from(address)
        if which & 2:
            machine.vdu.memory.show_from(address)
