"""The assembler's own words: mnemonics, directives and registers."""

import re

from bbcbasic.cpu.mos6502.opcodes import OPCODES, Addressing
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.scans import Text
from bbcbasic.syntax import lexer
from bbcbasic.syntax.lexer import Reading

_WITH_OPERANDS = {
    "JMP": "JMP",
    "JSR": "JSR",
    "ALU": "ORA AND EOR ADC LDA CMP SBC",
    "STA": "STA",
    "LOAD": "LDX LDY BIT",
    "STORE": "STX STY STZ",
    "COMPARE": "CPX CPY",
    "TEST_BITS": "TRB TSB",
    "SHIFT_BITS": "ASL LSR ROL ROR",
    "COUNT_BY_ONE": "INC DEC",
}
TERMINALS = {"IMPLIED", "BRANCH", *_WITH_OPERANDS}

_TERMINAL_OF = {
    **{name: "IMPLIED" if Addressing.IMPLIED in modes else "BRANCH" for name, modes in OPCODES.items()},
    **{name: terminal for terminal, names in _WITH_OPERANDS.items() for name in names.split()},
}
_MNEMONICS = {name.encode(): (terminal, name) for name, terminal in _TERMINAL_OF.items()}
_MNEMONICS |= {
    # The Master's other spellings.
    b"CLR": _MNEMONICS[b"STZ"],
    b"INA": ("IMPLIED", "INC"),
    b"DEA": ("IMPLIED", "DEC"),
    # The tokeniser knows nothing of the assembler, and finds keywords in three of its mnemonics.
    TOKEN["AND"]: _MNEMONICS[b"AND"],
    TOKEN["EOR"]: _MNEMONICS[b"EOR"],
    TOKEN["OR"] + b"A": _MNEMONICS[b"ORA"],
}
_MNEMONICS |= {name.encode(): ("DIRECTIVE", name) for name in ("OPT", "EQUB", "EQUW", "EQUD", "EQUS")}
_MNEMONIC = re.compile(b"|".join(_MNEMONICS), re.IGNORECASE)
# No more of a name follows it, nor an index, nor an operator: &80 to &84 are AND, DIV, EOR, MOD and OR.
_LONE_A = re.compile(rb"[Aa](?![\w`%$(?!]| *[-+*/^,\x80-\x84])")


def readings(text: Text, at: int) -> list[Reading]:
    """No space is needed after a mnemonic or a register, so each hides a name that starts with it."""
    letter = chr(text[at])
    found: list[Reading] = []
    if letter == "(":
        found.append(("OPEN", letter, 1))
    elif letter in "XYxy":
        found.append(("INDEX", letter.upper(), 1))
    elif letter == "A":
        found.append(("ACCUMULATOR", letter, 1))
    if _LONE_A.match(text, at):
        found.append(("ACCUMULATOR_OR_NAME", letter, 1))
    found += lexer.readings(text, at)
    if mnemonic := _MNEMONIC.match(text, at):
        found.append((*_MNEMONICS[bytes(mnemonic[0]).upper()], len(mnemonic[0])))
    return found
