"""The processor on a board of plain RAM, held to py65's 65C02."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py65.devices.mpu65c02 import MPU

from bbcbasic.cpu.mos6502.board import Registers6502
from bbcbasic.cpu.mos6502.instructions import add_decimal, subtract_decimal
from bbcbasic.cpu.mos6502.interpreter import loop
from bbcbasic.cpu.mos6502.opcodes import DECODED, Addressing
from bbcbasic.cpu.mos6502.processor import Mos6502
from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES

NOISE = random.Random(6502).randbytes(0x10000)
BYTES = st.sampled_from([0, 1, 0x7F, 0x80, 0xFE, 0xFF]) | st.integers(0, 255)
JMP_TO_ROM = b"\x4c\x00\x80"


class Board:
    """If it is guarded, the memory from page 2 up is not in `ram`."""

    def __init__(self, contents=bytes(0x10000), guarded=False):
        self.memory = bytearray(contents)
        self.ram = self.memory[:0x200] + bytes(0xFE00) if guarded else self.memory
        self.guarded_reads = self.guarded_writes = bytearray([0, 0] + [guarded] * 254)
        self.enter = None

    def read_byte(self, address):
        assert self.guarded_reads[address >> 8]
        return self.memory[address]

    def write_byte(self, address, value):
        self.memory[address] = value

    def between(self, interrupts_off):
        pass


def registers_from(a, x, y, status):
    return Registers6502(a, x, y, *(bool(status >> bit & 1) for bit in (0, 1, 2, 3, 6, 7)))


@settings(max_examples=40)
@given(st.tuples(*[BYTES] * 7), st.sampled_from([0x900, 0x9FD, 0x9FE, 0x9FF]), st.booleans())
def test_each_instruction_does_what_py65_does(values, pc, guarded):
    for opcode in DECODED.keys() - {0}:
        compare_with_py65(opcode, values, pc, guarded)


def compare_with_py65(opcode, values, pc, guarded):
    a, x, y, s, status, low, high = values
    name, mode = DECODED[opcode]
    if mode is Addressing.INDIRECT:
        low = min(low, 0xFE)  # The chip's pointer wraps within page zero, and py65's does not.
    if mode in (Addressing.VECTOR, Addressing.VECTOR_X):
        high = min(high, 0xFD)  # Nor does py65 wrap a vector at the top of memory.
    status = status & ~(8 if name in ("ADC", "SBC") else 0) | 0x30
    memory = bytearray(NOISE)
    memory[pc : pc + mode.length + 3] = bytes([opcode, low, high])[: mode.length] + JMP_TO_ROM
    board = Board(memory, guarded)
    theirs = MPU(memory, pc)
    theirs.a, theirs.x, theirs.y, theirs.sp, theirs.p = a, x, y, s, status
    theirs.step()
    if name not in ("JMP", "JSR", "RTS", "RTI") and not (mode is Addressing.RELATIVE and theirs.excycles):
        if memory[theirs.pc : theirs.pc + 3] != JMP_TO_ROM:
            return  # It wrote over what would stop it.
        theirs.pc = 0x8000
    ours = registers_from(a, x, y, status)
    assert loop()(board, ours, pc, s, 0)[:2] == (theirs.pc, theirs.sp)
    assert ours == registers_from(theirs.a, theirs.x, theirs.y, theirs.p), (name, mode)
    assert board.ram[:0x200] + board.memory[0x200:] == memory


def test_the_table_has_py65s_instructions_but_for_other_makers_additions():
    theirs = {code: name for code, (name, _) in enumerate(MPU.disassemble) if name != "???"}
    theirs = {code: name for code, name in theirs.items() if name[:3] not in ("RMB", "SMB", "WAI")}
    assert {code: name for code, (name, _) in DECODED.items()} == theirs


def test_decimal_mode_is_arithmetic_on_two_digits():
    def packed(number):
        return int(f"{number % 100}", 16)

    for a in range(100):
        for m in range(100):
            for carry in 0, 1:
                total, difference = a + m + carry, a - m - 1 + carry
                assert add_decimal(packed(a), packed(m), carry)[:2] == (packed(total), total > 99)
                assert subtract_decimal(packed(a), packed(m), carry)[:2] == (
                    packed(difference),
                    difference >= 0,
                )


@given(BYTES, BYTES, st.integers(0, 1))
def test_decimal_mode_gives_a_byte_from_any_bytes(a, m, carry):
    assert {add_decimal(a, m, carry)[0], subtract_decimal(a, m, carry)[0]} <= set(range(256))


def loaded(code, **options):
    board, machine = Board(), Machine(ARCHIMEDES, **options)
    code = bytes.fromhex(code)
    board.ram[0x900 : 0x900 + len(code)] = code
    return Mos6502(machine, board), board, machine


@pytest.mark.parametrize("pace", ["full", "bbc"])
def test_code_moves_the_virtual_clock_at_2_mhz(pace):
    processor, _, machine = loaded("CA D0FD 88 D0FA 60", pace=pace)  # 65,536 times round 5 cycles
    processor.run(0x900, Registers6502())
    assert machine.clock.now() == pytest.approx(65536 * 5 / 2, rel=0.02)


def test_a_call_may_run_more_code_and_the_caller_goes_on():
    processor, board, _ = loaded("48 20EEFF 68 60 48 E8 68 60")
    inner = Registers6502(a=9, x=4)
    board.enter = lambda address, registers: processor.run(0x906, inner)
    outer = Registers6502(a=1)
    processor.run(0x900, outer)
    assert (outer.a, outer.x, inner.a, inner.x) == (1, 0, 9, 5)


def test_calls_that_nest_for_ever_are_an_error():
    processor, board, _ = loaded("20EEFF 60")
    board.enter = lambda address, registers: processor.run(0x900, registers)
    with pytest.raises(BasicError, match="No room"):
        processor.run(0x900, Registers6502())


def test_an_undocumented_opcode_is_refused_by_name():
    processor, _, _ = loaded("EA A7")
    with pytest.raises(BasicError, match="undocumented opcode &A7 at &0901"):
        processor.run(0x900, Registers6502())
