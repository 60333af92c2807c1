"""The 6502 and its assembler, as BASIC knows them."""

from bbcbasic.cpu.interface import Cpu
from bbcbasic.cpu.mos6502 import assembler, hints
from bbcbasic.cpu.mos6502.processor import Mos6502


def make_cpu(processor: Mos6502) -> Cpu:
    return Cpu(
        call=processor.call,
        read_statement=assembler.read_assembly,
        alignment=1,
        listing=assembler.listing,
        hint=hints.hint_for_assembly,
    )
