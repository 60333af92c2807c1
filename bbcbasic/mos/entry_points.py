"""OSWRCH, OSBYTE and the rest, which turn registers and a block into the machine's calls."""

from collections.abc import Callable
from struct import pack, unpack

from bbcbasic.cpu.mos6502.board import Registers6502
from bbcbasic.machine import reading
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.settings import FIRST_SETTING
from bbcbasic.mos.vectors import Vector
from bbcbasic.riscos.swi_names import SWI_NUMBERS
from bbcbasic.values.integers import wrap

OSASCI, OSNEWL, OSWRCR, OSWRCH = 0xFFE3, 0xFFE7, 0xFFEC, 0xFFEE
NVRDCH, NVWRCH = 0xFFC8, 0xFFCB
VECTORED = {
    0xFFCE: Vector.FINDV,
    0xFFD1: Vector.GBPBV,
    0xFFD4: Vector.BPUTV,
    0xFFD7: Vector.BGETV,
    0xFFDA: Vector.ARGSV,
    0xFFDD: Vector.FILEV,
    0xFFE0: Vector.RDCHV,
    OSWRCH: Vector.WRCHV,
    0xFFF1: Vector.WORDV,
    0xFFF4: Vector.BYTEV,
    0xFFF7: Vector.CLIV,
}

RESULT_TEXT = 0x8000
"""A page where a ROM would be, for text that a call makes."""

_RETURN = 13
_DFS = 4
_NAME_LENGTH = 7
_LONGEST_COMMAND = 256


def _block(registers: Registers6502) -> int:
    return registers.x | registers.y << 8


def _swi(machine: Machine, name: str, *values: int) -> Registers:
    registers = Registers(map(wrap, values))
    machine.swi(SWI_NUMBERS[name], registers)
    return registers


def _give(registers: Registers6502, a: int) -> None:
    registers.a = a & 0xFF
    registers.zero, registers.negative = not registers.a, registers.a > 0x7F


def _write_character(machine: Machine, registers: Registers6502) -> None:
    machine.output.send_unclaimed(bytes((registers.a,)))
    _give(registers, registers.a)


def _write_ascii(machine: Machine, registers: Registers6502) -> None:
    machine.write(b"\n\r" if registers.a == _RETURN else bytes((registers.a,)))
    _give(registers, registers.a)


def _write_newline(machine: Machine, registers: Registers6502) -> None:
    machine.write(b"\n\r")
    _give(registers, _RETURN)


def _write_return(machine: Machine, registers: Registers6502) -> None:
    machine.write(b"\r")
    _give(registers, _RETURN)


def _read_character(machine: Machine, registers: Registers6502) -> None:
    _give(registers, reading.read_key(machine))
    registers.carry = machine.keyboard.escape_pending


def _command(machine: Machine, registers: Registers6502) -> None:
    machine.oscli(machine.memory.read_string_start(_block(registers), _LONGEST_COMMAND))


def _byte(machine: Machine, registers: Registers6502) -> None:
    """One that nothing answers sets the overflow flag, and is no error."""
    registers.overflow = registers.a < FIRST_SETTING and registers.a not in machine.calls.os_bytes
    if not registers.overflow:
        results = _swi(machine, "OS_Byte", registers.a, registers.x, registers.y)
        registers.x, registers.y, registers.carry = results.r[1] & 0xFF, results.r[2] & 0xFF, results.carry
    _give(registers, registers.a)


def _word(machine: Machine, registers: Registers6502) -> None:
    if registers.a:
        _swi(machine, "OS_Word", registers.a, _block(registers))
        return
    buffer, limit, lowest, highest = unpack("<H3B", machine.memory.read(_block(registers), 5))
    line = reading.read_line(machine, limit, range(lowest, highest + 1))
    machine.memory.write_string(buffer, line or "", b"\r")
    registers.y, registers.carry = len(line or ""), line is None


def _file(machine: Machine, registers: Registers6502) -> None:
    block = _block(registers)
    name, load, execution, start, end = unpack("<H4I", machine.memory.read(block, 18))
    if registers.a == 0:
        start, end = start & 0xFFFF, (start & 0xFFFF) + (end - start & 0xFFFF)
    r = _swi(machine, "OS_File", registers.a, name, load, execution, start, end).r
    machine.memory.write(block + 2, pack("<4i", *r[2:6]))
    _give(registers, r[0])


def _find(machine: Machine, registers: Registers6502) -> None:
    mode = registers.a & 0xC0
    _give(registers, _swi(machine, "OS_Find", mode, _block(registers) if mode else registers.y).r[0])


def _get_byte(machine: Machine, registers: Registers6502) -> None:
    results = _swi(machine, "OS_BGet", 0, registers.y)
    _give(registers, results.r[0])
    registers.carry = results.carry


def _put_byte(machine: Machine, registers: Registers6502) -> None:
    _swi(machine, "OS_BPut", registers.a, registers.y)


def _arguments(machine: Machine, registers: Registers6502) -> None:
    memory = machine.memory
    if registers.y or registers.a == 0xFF:
        results = _swi(machine, "OS_Args", registers.a, registers.y, memory.read_word(registers.x))
        memory.write_word(registers.x, results.r[2])
    elif registers.a:
        memory.write_string(RESULT_TEXT, machine.command_line.partition(" ")[2][:255], b"\r")
        memory.write_word(registers.x, RESULT_TEXT)
    else:
        _give(registers, _DFS)


def _move_block(machine: Machine, registers: Registers6502) -> None:
    memory, block = machine.memory, _block(registers)
    handle, address, count, pointer = unpack("<B3i", memory.read(block, 13))
    if registers.a == 8:
        address, count, pointer = _read_names(machine, address, count, pointer)
    else:
        address, count, pointer = _swi(machine, "OS_GBPB", registers.a, handle, address, count, pointer).r[
            2:5
        ]
    memory.write(block + 1, pack("<3i", wrap(address), count, pointer))
    registers.carry = count != 0
    _give(registers, 0)


def _read_names(machine: Machine, address: int, count: int, pointer: int) -> tuple[int, int, int]:
    """DFS makes each up to seven characters."""
    memory = machine.memory
    while count > 0 and not (results := _swi(machine, "OS_GBPB", 8, 0, RESULT_TEXT, 1, pointer)).carry:
        name = memory.read(RESULT_TEXT + 1, memory.read_byte(RESULT_TEXT)).ljust(_NAME_LENGTH)
        memory.write(address, bytes((len(name),)) + name)
        address, count, pointer = address + 1 + len(name), count - 1, results.r[4]
    return address, count, pointer


CALLS: dict[int, Callable[[Machine, Registers6502], None]] = {
    Vector.FINDV: _find,
    Vector.GBPBV: _move_block,
    Vector.BPUTV: _put_byte,
    Vector.BGETV: _get_byte,
    Vector.ARGSV: _arguments,
    Vector.FILEV: _file,
    Vector.RDCHV: _read_character,
    Vector.WRCHV: _write_character,
    Vector.WORDV: _word,
    Vector.BYTEV: _byte,
    Vector.CLIV: _command,
    NVRDCH: _read_character,
    NVWRCH: _write_character,
    OSASCI: _write_ascii,
    OSNEWL: _write_newline,
    OSWRCR: _write_return,
}
"""By vector, or by address for those that have none."""
