"""The calls for the mouse and its pointer."""

import struct

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.numbers import read_numbers
from bbcbasic.riscos.tables import Table

table = Table()

_SHAPE, _BOUNDS, _MULTIPLIERS, _SET_MOUSE, _READ_MOUSE, _SET_POINTER, _READ_POINTER = range(7)


@table.swi("OS_Mouse")
def read_mouse(machine: Machine, registers: Registers) -> None:
    registers.r[:4] = machine.mouse.read()


@table.os_byte(106)
def select_pointer(machine: Machine, registers: Registers) -> None:
    registers.r[1] = machine.mouse.select_pointer(registers.r[1])


@table.command("Pointer", "[0|1]")
def pointer(machine: Machine, tail: str) -> None:
    """Turns the pointer on or off."""
    machine.mouse.select_pointer(read_numbers(tail, 0, 1) != [0])


@table.os_word(21)
def control_mouse(machine: Machine, registers: Registers) -> None:
    """The pointer is the host's, so it keeps its own shape and speed."""
    block, memory, mouse = registers.r[1], machine.memory, machine.mouse
    reason = memory.read_byte(block)
    if reason == _BOUNDS:
        mouse.confine(*struct.unpack("<4h", memory.read(block + 1, 8)))
    elif reason in (_SET_MOUSE, _SET_POINTER):
        place = mouse.place if reason == _SET_MOUSE else mouse.place_pointer
        place(*struct.unpack("<2h", memory.read(block + 1, 4)))
    elif reason in (_READ_MOUSE, _READ_POINTER):
        x, y = mouse.read(buttons=False)[:2] if reason == _READ_MOUSE else mouse.read_pointer()
        memory.write(block + 1, struct.pack("<2H", x & 0xFFFF, y & 0xFFFF))
    elif reason not in (_SHAPE, _MULTIPLIERS):
        raise unsupported(f"OS_Word 21,{reason}")


@table.swi(
    *(f"Hourglass_{name}" for name in ("On", "Off", "Smash", "Start", "Percentage", "LEDs", "Colours"))
)
def hourglass(machine: Machine, registers: Registers) -> None:
    """The host's pointer is left as it is."""
