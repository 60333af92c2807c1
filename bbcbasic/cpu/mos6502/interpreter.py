"""The fetch and execute loop, written out as one Python function so that the registers are its locals.

It is the same for every program and keeps nothing that it has decoded, so code is free to change itself.
"""

from collections.abc import Callable
from functools import cache
from textwrap import indent
from typing import Any, NoReturn

from bbcbasic.cpu.mos6502.board import ROM, Board, Registers6502
from bbcbasic.cpu.mos6502.instructions import add_decimal, source_of, subtract_decimal
from bbcbasic.cpu.mos6502.opcodes import DECODED
from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import unsupported

Loop = Callable[[Board, Registers6502, int, int, int], tuple[int, int, int]]
"""Given pc, s and the cycles due, runs about so long or until pc is in ROM. Gives pc, s and the cycles."""

_LOOP = """
def run(board, r, pc, s, due):
 ram, guarded_reads, guarded_writes = board.ram, board.guarded_reads, board.guarded_writes
 read_byte, write_byte, memory = board.read_byte, board.write_byte, Reader(board)
 a, x, y, n, z = r.a, r.x, r.y, r.negative << 7, not r.zero
 c, v, d, i = +r.carry, +r.overflow, +r.decimal, +r.interrupts_off
 cycles = first = last = 0
 while True:
  if not first <= pc < last:
   if pc >= ROM: break
   first = pc & 0xFF00
   last = first + 254
   code = memory if guarded_reads[pc >> 8] or guarded_reads[pc + 2 >> 8] else ram
  bit1, bit2, bit4, bit8, bit16, bit32, bit64, bit128 = BITS[code[pc]]
{dispatch}
 r.a, r.x, r.y, r.negative, r.zero = a, x, y, n > 127, not z
 r.carry, r.overflow, r.decimal, r.interrupts_off = c > 0, v > 0, d > 0, i > 0
 return pc, s, cycles
"""


class _Reader:
    """The byte at any address, guarded or not, for the reads that are too rare to write out."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __getitem__(self, address: int) -> int:
        board = self._board
        address &= 0xFFFF
        return board.read_byte(address) if board.guarded_reads[address >> 8] else board.ram[address]


@cache
def loop() -> Loop:
    names: dict[str, Any] = {
        "ROM": ROM,
        "BITS": [tuple(bool(opcode >> bit & 1) for bit in range(8)) for opcode in range(256)],
        "Reader": _Reader,
        "add_decimal": add_decimal,
        "subtract_decimal": subtract_decimal,
        "stop": _stop,
    }
    exec(compile(_LOOP.format(dispatch=indent(_dispatch(range(256)), "  ")), "<6502>", "exec"), names)
    run: Loop = names["run"]
    return run


def _dispatch(opcodes: range) -> str:
    """Python has no jump table, so this tests each bit of the opcode, which is quicker than comparing."""
    if len(opcodes) > 1:
        half = len(opcodes) // 2
        below, above = (indent(_dispatch(part), " ") for part in (opcodes[:half], opcodes[half:]))
        return f"if bit{half}:\n{above}\nelse:\n{below}"
    if opcodes[0] and opcodes[0] in DECODED:
        return source_of(*DECODED[opcodes[0]])
    return "stop(memory, pc)"


def _stop(memory: _Reader, pc: int) -> NoReturn:
    """Raise the error that follows a BRK, or refuse an opcode."""
    if opcode := memory[pc]:
        raise unsupported(
            f"The undocumented opcode &{opcode:02X} at &{pc:04X}",
            "Has the code run on into data? If it is meant, it needs a full emulator, such as b2 or jsbeeb.",
        )
    text = bytearray()
    while len(text) < 255 and (character := memory[pc + 2 + len(text)]):
        text.append(character)
    hint = "" if text else f"The 6502 met a BRK at &{pc:04X}. Is an RTS missing, or the address wrong?"
    raise BasicError(memory[pc + 1], text.decode("latin-1"), hint=hint)
