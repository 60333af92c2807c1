"""The assembler's own words: mnemonics with their conditions and suffixes, registers and shifts."""

import re

from bbcbasic.cpu.arm import encoding
from bbcbasic.cpu.arm.encoding import BEFORE, CONDITIONS, LOAD, SET_FLAGS, UP
from bbcbasic.errors import Fault
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.scans import Text
from bbcbasic.syntax import lexer
from bbcbasic.syntax.lexer import Reading

_LONGEST = len("LDREQBT")
_CONDITION = "|".join(CONDITIONS)

# No space is needed after a mnemonic, so BLE is tried as BL with a condition before it is taken as B.
_MNEMONIC = re.compile(
    rf"""
    (?P<name>{"|".join(encoding.OPERATIONS)} | MUL | MLA | LDR | STR | LDM | STM | SWI | ADR
        | BL(?={_CONDITION}) | B(?={_CONDITION}) | BL | B)
    (?P<condition>{_CONDITION})?
    """,
    re.VERBOSE,
)
_DIRECTIVE = re.compile("OPT|EQU[BWDS]|DC[BWD]|[=&]")
_DIRECTIVE_SYNONYMS = {"=": "DCB", "&": "EQUD", "DCW": "EQUW", "DCD": "EQUD"}
_REGISTER = re.compile(rb"R(1[0-5]|1(?![6-9])|[02-9])|PC", re.IGNORECASE)

# The tokeniser knows nothing of the assembler, and finds keywords in four of its mnemonics.
_TOKENISED = {TOKEN["AND"]: b"AND", TOKEN["EOR"]: b"EOR", TOKEN["OR"]: b"OR", TOKEN["MOVE"] + b"Q": b"MOVEQ"}

_DIRECTIONS = {"IA": UP, "IB": UP | BEFORE, "DA": 0, "DB": BEFORE}
_PUSHES = {"EA": UP, "FA": UP | BEFORE, "ED": 0, "FD": BEFORE}
_POPS = {stack: bits ^ (UP | BEFORE) for stack, bits in _PUSHES.items()}

Suffixes = tuple[dict[str, int], ...]
"""In order, each a choice of letters with their bits."""

_S = {"S": SET_FLAGS}
_BYTE_AND_TRANSLATE = ({"B": encoding.BYTE}, {"T": encoding.WRITE_BACK})


def _data_operation(name: str) -> tuple[str, int, Suffixes]:
    if name in encoding.TESTS:
        return "TEST", encoding.operation(name) | SET_FLAGS, (_S, {"P": encoding.PC << encoding.RD})
    return "MOVE_OPERATION" if name in encoding.MOVES else "OPERATION", encoding.operation(name), (_S,)


_INSTRUCTIONS: dict[str, tuple[str, int, Suffixes]] = {
    **{name: _data_operation(name) for name in encoding.OPERATIONS},
    "MUL": ("MUL", encoding.MULTIPLY, (_S,)),
    "MLA": ("MLA", encoding.MULTIPLY | encoding.ACCUMULATE, (_S,)),
    "LDR": ("SINGLE_TRANSFER", encoding.SINGLE_TRANSFER | LOAD, _BYTE_AND_TRANSLATE),
    "STR": ("SINGLE_TRANSFER", encoding.SINGLE_TRANSFER, _BYTE_AND_TRANSLATE),
    "LDM": ("BLOCK_TRANSFER", encoding.BLOCK_TRANSFER | LOAD, (_DIRECTIONS | _POPS,)),
    "STM": ("BLOCK_TRANSFER", encoding.BLOCK_TRANSFER, (_DIRECTIONS | _PUSHES,)),
    "B": ("BRANCH", encoding.BRANCH, ()),
    "BL": ("BRANCH", encoding.BRANCH | encoding.LINK, ()),
    "SWI": ("SWI", encoding.SWI, ()),
    "ADR": ("ADR", 0, ()),
}


def readings(text: Text, at: int) -> list[Reading]:
    """A register hides a variable whose name starts the same way. AND is an operator wherever it can be."""
    found: list[Reading] = []
    if register := _REGISTER.match(text, at):
        found.append(("REGISTER", int(register[1] or encoding.PC), len(register[0])))
    word = text[at : at + 3].upper().decode("latin-1")
    if word in encoding.SHIFTS:
        found.append(("SHIFT", encoding.SHIFTS[word], 3))
    elif word == "RRX":
        found.append(("RRX", word, 3))
    found += lexer.readings(text, at)
    letters, shortened_by = _spell_out(bytes(text[at : at + _LONGEST]).upper())
    if reading := _mnemonic(letters):
        terminal, value, length = reading
        found.append((terminal, value, length - shortened_by))
    return found


def _spell_out(start: bytes) -> tuple[str, int]:
    for tokenised, letters in _TOKENISED.items():
        if start.startswith(tokenised):
            return (letters + start[len(tokenised) :]).decode("latin-1"), len(letters) - len(tokenised)
    return start.decode("latin-1"), 0


def _mnemonic(letters: str) -> Reading | None:
    """An instruction's value is the bits of its word that the mnemonic gives."""
    if match := _DIRECTIVE.match(letters):
        return "DIRECTIVE", _DIRECTIVE_SYNONYMS.get(match[0], match[0]), match.end()
    if letters.startswith("EQU"):
        return "BAD_MNEMONIC", Fault.NO_SUCH_SUFFIX, 3
    if letters.startswith("ALIGN"):
        return "ALIGN", "ALIGN", 5
    if not (match := _MNEMONIC.match(letters)):
        return None
    terminal, word, suffixes = _INSTRUCTIONS[match["name"]]
    word |= CONDITIONS[match["condition"] or "AL"]
    end = match.end()
    for choice in suffixes:
        if suffix := next((suffix for suffix in choice if letters.startswith(suffix, end)), None):
            word |= choice[suffix]
            end += len(suffix)
    if terminal == "BLOCK_TRANSFER" and end == match.end():
        return "BAD_MNEMONIC", Fault.SYNTAX, end
    return terminal, word, end
