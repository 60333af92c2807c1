"""Why a 6502 statement failed, where its text shows the cause."""

import re

from bbcbasic.errors import Fault
from bbcbasic.program.tokens.listing import expand_tokens

_PRELUDE = r"[\s[]*(?:\.[\w`%]++\s*)?"

# For each error, the first that matches is taken.
_CAUSES = (
    (
        Fault.SYNTAX,
        r"MOV|MVN|LDR|STR|LDM|STM|SWI|ADD|SUB|ADR|ORR|ALIGN",
        "This looks like ARM code, which needs --machine=archimedes.",
    ),
    (Fault.SYNTAX, r";|REM", "In this assembler a comment starts with \\."),
    (
        Fault.SYNTAX,
        r"FN",
        "This assembler calls a macro with OPT FNname, which must give the OPT to go on with.",
    ),
    (Fault.SYNTAX, r"[=&]|DC[BWD]|DEF[BWM]", "This assembler stores data with EQUB, EQUW, EQUD and EQUS."),
    (Fault.INDEX, r"[A-Z]{3}\s*\(", "An operand that starts with a bracket is (zp), (zp,X) or (zp),Y."),
    (Fault.INDEX, r"", "This instruction cannot be indexed in that way."),
    (
        Fault.UNKNOWN_VARIABLE,
        r"[A-Z]{3}\s*#\s*[<>]",
        "For an address's low and high bytes, write #address MOD 256 and #address DIV 256.",
    ),
    (
        Fault.UNKNOWN_VARIABLE,
        r"(?:ST[AXYZ]|INC|DEC|ASL|LSR|RO[LR])\s*#",
        "This instruction takes no # operand.",
    ),
    (
        Fault.UNKNOWN_VARIABLE,
        r"(?:ASL|LSR|RO[LR])\s*(?:\\|$)",
        "To shift the accumulator, write A after this.",
    ),
    (
        Fault.UNKNOWN_VARIABLE,
        r"B(?!IT)|JMP|JSR",
        "A label further on needs two passes, the first with errors off: FOR pass%=0 TO 2 STEP 2.",
    ),
)
_COMMENT = re.compile(rb"\\[^:]*:$")


def hint_for_assembly(text: bytes, offset: int, error_number: int) -> str:
    """`text` is a tokenised line, and `offset` is where in it the error was."""
    start = text.rfind(b":", 0, offset) + 1
    if _COMMENT.search(text, 0, start):
        return "In the assembler a comment ends at a colon, so what follows one is assembled."
    source = expand_tokens(text[start:].partition(b":")[0])
    for fault, pattern, hint in _CAUSES:
        if fault.value[0] == error_number and re.match(f"(?i){_PRELUDE}(?:{pattern})", source):
            return hint
    return ""
