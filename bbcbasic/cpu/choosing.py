"""Tells which processor a program's assembly language is for."""

import re
from collections.abc import Iterable, Iterator

from bbcbasic.cpu.arm import assembler as arm
from bbcbasic.cpu.interface import Assembly, Encoding
from bbcbasic.cpu.mos6502 import assembler as mos6502
from bbcbasic.cpu.mos6502.mnemonics import TERMINALS
from bbcbasic.program.tokens.scans import CR
from bbcbasic.syntax.nodes import Faulty, nodes_in
from bbcbasic.syntax.reader import ASSEMBLY_END, ParsedStatement, read_statement

_SHARED = {"NOP", "JMP", "INC", "DEC", "CLC", "CLD", "CLI", "ROL", "ROR", "BIT", "CMP", "ADC", "AND"}
"""Another dialect's processor has these too. They count only with an operand in hexadecimal."""
_ON_ARM_REGISTERS = re.compile(rb"[A-Za-z]{3,} +[Rr]\d\d? *,")
"""An instruction of a later ARM, such as SWP, which neither assembler knows."""


def holds_6502(lines: Iterable[bytes]) -> bool:
    """Whether tokenised lines have an instruction that only the 6502 has, and none that only the ARM has."""
    found = processors_in(lines)
    return next(found, None) == "6502" and "ARM" not in found


def processors_in(lines: Iterable[bytes]) -> Iterator[str]:
    """Gives "ARM" or "6502" for each instruction in tokenised lines that could not be the other's."""
    for text, at, statement in _assembly_in(lines):
        is_arm = _is_instruction(arm.read_assembly(text, at))
        if _is_instruction(statement):
            mnemonic = next(token for token in statement.tokens if token.terminal in TERMINALS)
            is_telling = mnemonic.value not in _SHARED or text[mnemonic.end :].lstrip(b" #(").startswith(b"&")
            # To the ARM's assembler, BRK is a branch to RK.
            if (is_telling and not is_arm) or text.startswith(b"BRK", mnemonic.start):
                yield "6502"
        elif is_arm or _ON_ARM_REGISTERS.match(text, at):
            yield "ARM"


def _assembly_in(lines: Iterable[bytes]) -> Iterator[tuple[bytes, int, ParsedStatement[Assembly]]]:
    """Each statement between brackets as the 6502's assembler reads it, after its line and its offset."""
    assembling = False
    for line in lines:
        text, at = line + b"\r", 0
        while text[at] != CR and (assembling or text.find(b"[", at) >= 0):
            if text[at] in b": ":
                at += 1
            elif assembling:
                statement = mos6502.read_assembly(text, at)
                yield text, at, statement
                at, assembling = statement.end, statement.kind != ASSEMBLY_END
            else:
                basic = read_statement(text, at)
                at, assembling = max(basic.end, at + 1), basic.kind == "["


def _is_instruction(statement: ParsedStatement[Assembly]) -> bool:
    action = statement.node.action
    is_sound = not (statement.fault or any(isinstance(node, Faulty) for node in nodes_in(action)))
    return is_sound and isinstance(action, Encoding)
