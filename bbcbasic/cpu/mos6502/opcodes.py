"""Every documented instruction's opcode, in each of its addressing modes."""

from enum import Enum


class Addressing(Enum):
    """Each value is how the operand is written, with the cycles that a load takes."""

    IMPLIED = "", 2
    ACCUMULATOR = "A", 2
    IMMEDIATE = "#n", 2
    ZERO_PAGE = "n", 3
    ZERO_PAGE_X = "n,X", 4
    ZERO_PAGE_Y = "n,Y", 4
    ABSOLUTE = "nn", 4
    ABSOLUTE_X = "nn,X", 4
    ABSOLUTE_Y = "nn,Y", 4
    INDIRECT = "(n)", 5
    INDIRECT_X = "(n,X)", 6
    INDIRECT_Y = "(n),Y", 5
    VECTOR = "(nn)", 6
    VECTOR_X = "(nn,X)", 7
    RELATIVE = "*+n", 2

    def __init__(self, form: str, cycles: int) -> None:
        self.form = form
        self.cycles = cycles
        self.length = 1 + form.count("n")
        """Of the whole instruction, in bytes."""


_TABLES = """
    A   #n  n   n,X n,Y nn  nn,X nn,Y (n) (n,X) (n),Y
ORA -   09  05  15  -   0D  1D   19   12  01    11
AND -   29  25  35  -   2D  3D   39   32  21    31
EOR -   49  45  55  -   4D  5D   59   52  41    51
ADC -   69  65  75  -   6D  7D   79   72  61    71
STA -   -   85  95  -   8D  9D   99   92  81    91
LDA -   A9  A5  B5  -   AD  BD   B9   B2  A1    B1
CMP -   C9  C5  D5  -   CD  DD   D9   D2  C1    D1
SBC -   E9  E5  F5  -   ED  FD   F9   F2  E1    F1
ASL 0A  -   06  16  -   0E  1E   -    -   -     -
ROL 2A  -   26  36  -   2E  3E   -    -   -     -
LSR 4A  -   46  56  -   4E  5E   -    -   -     -
ROR 6A  -   66  76  -   6E  7E   -    -   -     -
DEC 3A  -   C6  D6  -   CE  DE   -    -   -     -
INC 1A  -   E6  F6  -   EE  FE   -    -   -     -
LDX -   A2  A6  -   B6  AE  -    BE   -   -     -
LDY -   A0  A4  B4  -   AC  BC   -    -   -     -
STX -   -   86  -   96  8E  -    -    -   -     -
STY -   -   84  94  -   8C  -    -    -   -     -
STZ -   -   64  74  -   9C  9E   -    -   -     -
CPX -   E0  E4  -   -   EC  -    -    -   -     -
CPY -   C0  C4  -   -   CC  -    -    -   -     -
BIT -   89  24  34  -   2C  3C   -    -   -     -
TRB -   -   14  -   -   1C  -    -    -   -     -
TSB -   -   04  -   -   0C  -    -    -   -     -

    nn  (nn) (nn,X)
JMP 4C  6C   7C
JSR 20  -    -
"""
_BRANCHES = "BPL 10 BMI 30 BVC 50 BVS 70 BRA 80 BCC 90 BCS B0 BNE D0 BEQ F0"
_IMPLIED = """
BRK 00 RTI 40 RTS 60 NOP EA  PHP 08 PLP 28 PHA 48 PLA 68 PHY 5A PLY 7A PHX DA PLX FA
CLC 18 SEC 38 CLI 58 SEI 78 CLV B8 CLD D8 SED F8  DEY 88 INY C8 DEX CA INX E8
TXA 8A TAX AA TYA 98 TAY A8 TXS 9A TSX BA
"""


def _read_tables() -> dict[str, dict[Addressing, int]]:
    by_form = {mode.form: mode for mode in Addressing}
    opcodes = {}
    for table in _TABLES.split("\n\n"):
        forms, *rows = (line.split() for line in table.strip().splitlines())
        for name, *cells in rows:
            opcodes[name] = {
                by_form[form]: int(cell, 16) for form, cell in zip(forms, cells, strict=True) if cell != "-"
            }
    for mode, words in (Addressing.RELATIVE, _BRANCHES.split()), (Addressing.IMPLIED, _IMPLIED.split()):
        for name, cell in zip(words[::2], words[1::2], strict=True):
            opcodes[name] = {mode: int(cell, 16)}
    return opcodes


OPCODES = _read_tables()
DECODED = {opcode: (name, mode) for name, modes in OPCODES.items() for mode, opcode in modes.items()}


def looks_like_6502(code: bytes) -> bool:
    """Whether these bytes are documented instructions, up to a return or a jump, or to their end."""
    at = 0
    while at < len(code):
        name, mode = DECODED.get(code[at], ("BRK", Addressing.IMPLIED))
        if name in ("BRK", "RTS", "JMP"):
            return name != "BRK"
        at += mode.length
    return bool(code)
