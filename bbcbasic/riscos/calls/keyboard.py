"""The calls for keys, buffers and Escape."""

from bbcbasic.machine import reading
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import BadSyntax, OsFault
from bbcbasic.machine.keyboard import ESCAPE
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.settings import Setting, default_settings
from bbcbasic.riscos.numbers import read_unsigned
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()

_KEYBOARD_BUFFER, _MOUSE_BUFFER = 0, 9
_SOUND_BUFFERS = range(4, 8)
_ROOM_IN_UNUSED_BUFFERS = {2: 191, 3: 1023, 8: 3}  # serial output, the printer and speech
_NO_KEY = 0xFF


@table.os_byte(129)
def inkey(machine: Machine, registers: Registers) -> None:
    r = registers.r
    number = r[1] & 0xFF | (r[2] & 0xFF) << 8
    if number >= 0x8000:
        result = reading.inkey(machine, number)
        r[1:3] = result & 0xFF, 0xFF if result < 0 else 0
        return
    character = reading.read_character(machine, number)
    registers.carry = character is None
    if character is not None:
        r[1:3] = character, 0
    elif machine.keyboard.escape_pending:
        r[1:3] = ESCAPE, ESCAPE
    else:
        r[1:3] = _NO_KEY, _NO_KEY


@table.os_byte(121, 122)
def scan_keys(machine: Machine, registers: Registers) -> None:
    """With bit 7 set, R1 is one key to test; otherwise the first key to look at."""
    r = registers.r
    key = 16 if r[0] & 0xFF == 122 else r[1] & 0xFF
    if key & 0x80:
        r[1] = 0xFF * machine.keyboard.is_down(key & 0x7F)
    else:
        first = machine.keyboard.first_down(key)
        r[1] = _NO_KEY if first is None else first


@table.os_byte(Setting.KEYBOARD_STATUS)
def keyboard_status(machine: Machine, registers: Registers) -> None:
    """Bits 3 and 6 are Shift and Ctrl. The locks are kept, but the host's own decide what is typed."""
    r, keyboard = registers.r, machine.keyboard
    old = machine.settings[Setting.KEYBOARD_STATUS]
    machine.settings[Setting.KEYBOARD_STATUS] = (old & r[2] ^ r[1]) & 0xB7
    r[1:3] = old | keyboard.is_held("shift") << 3 | keyboard.is_held("ctrl") << 6, 0


@table.os_byte(12)
def set_repeat_rate(machine: Machine, registers: Registers) -> None:
    """A rate of 0 restores both the delay and the rate."""
    r, settings = registers.r, machine.settings
    old = settings[Setting.REPEAT_RATE]
    settings[Setting.REPEAT_RATE] = r[1] & 0xFF
    if not r[1] & 0xFF:
        for setting in (Setting.REPEAT_DELAY, Setting.REPEAT_RATE):
            settings[setting] = default_settings()[setting]
    r[1] = old


@table.os_byte(120)
def set_last_key(machine: Machine, registers: Registers) -> None:
    """Programs use this to stop a held key from being entered again."""
    machine.keyboard.stop_repeating()


@table.command("Key", "<number> [<text>]")
def define_key(machine: Machine, tail: str) -> None:
    """Sets the text that a function key types."""
    if not tail:
        raise BadSyntax
    number, end = read_unsigned(tail)
    if number > 15:
        raise OsFault.BAD_KEY()
    variables = machine.part(SystemVariables)
    variables.set(f"Key${number}", variables.translate(tail[end:].removeprefix(",")))


@table.os_byte(18)
def clear_function_keys(machine: Machine, registers: Registers) -> None:
    for number in range(16):
        machine.part(SystemVariables).unset(f"Key${number}")


@table.os_byte(216)
def function_key_text_left(machine: Machine, registers: Registers) -> None:
    """Writing 0 cancels it."""
    r, old = registers.r, min(machine.keyboard.expansion_left, 0xFF)
    if (new := (old & r[2] ^ r[1]) & 0xFF) < old:
        machine.keyboard.cut_expansion(new)
    r[1:3] = old, 0


@table.os_byte(15)
def flush_buffers(machine: Machine, registers: Registers) -> None:
    machine.keyboard.flush()
    if not registers.r[1] & 0xFF:
        machine.mouse.flush()
        machine.sound.silence()


@table.os_byte(21)
def flush_buffer(machine: Machine, registers: Registers) -> None:
    buffer = registers.r[1] & 0xFF
    if buffer == _KEYBOARD_BUFFER:
        machine.keyboard.flush()
    elif buffer == _MOUSE_BUFFER:
        machine.mouse.flush()
    elif buffer in _SOUND_BUFFERS:
        machine.sound.silence(_SOUND_BUFFERS.index(buffer))


@table.os_byte(128)
def adval(machine: Machine, registers: Registers) -> None:
    """7 and 8 are the mouse; a negative number is what an input buffer holds, or the room in any other."""
    r = registers.r
    number = r[1] & 0xFF
    buffer = number ^ 0xFF
    if number in (7, 8):
        value = machine.mouse.read(buttons=False)[number - 7] & 0xFFFF
    elif buffer == _KEYBOARD_BUFFER:
        reading.look_for_input(machine)
        value = machine.keyboard.count_waiting()
    elif buffer in _SOUND_BUFFERS:
        value = machine.sound.room_in_queue(_SOUND_BUFFERS.index(buffer))
    elif 1 <= number <= 4:
        value = 0x8000  # a joystick at rest
    else:
        value = _ROOM_IN_UNUSED_BUFFERS.get(buffer, 0)
    r[1:3] = value & 0xFF, value >> 8


@table.os_byte(138, 153)
def insert(machine: Machine, registers: Registers) -> None:
    """153 treats the byte as typed, so it may be Escape."""
    r, keyboard = registers.r, machine.keyboard
    registers.carry = False
    if r[1] & 0xFF == _KEYBOARD_BUFFER:
        if r[0] & 0xFF == 153 and keyboard.is_escape(r[2] & 0xFF):
            keyboard.press_escape()
        else:
            registers.carry = not keyboard.insert(r[2] & 0xFF)


@table.os_byte(145, 152)
def examine_buffer(machine: Machine, registers: Registers) -> None:
    """145 also removes the byte. Carry means that there is none."""
    r = registers.r
    reading.look_for_input(machine)
    code = machine.keyboard.peek(remove=r[0] & 0xFF == 145) if r[1] & 0xFF == _KEYBOARD_BUFFER else None
    registers.carry = code is None
    if code is not None:
        r[2] = code


@table.os_byte(124)
def clear_escape(machine: Machine, registers: Registers) -> None:
    machine.keyboard.escape_pending = False


@table.os_byte(125)
def set_escape(machine: Machine, registers: Registers) -> None:
    machine.keyboard.signal_escape()


@table.os_byte(126)
def acknowledge_escape(machine: Machine, registers: Registers) -> None:
    registers.r[1] = 0xFF * machine.acknowledge_escape()


@table.swi("OS_ReadEscapeState")
def read_escape_state(machine: Machine, registers: Registers) -> None:
    registers.carry = machine.keyboard.escape_pending
