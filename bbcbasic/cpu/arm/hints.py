"""Why an assembler statement failed, where its text shows that it was written for another assembler."""

import re

from bbcbasic.program.tokens.listing import expand_tokens

_PRELUDE = r"[\s[]*(?:\.[\w`%]++\s*)?"
_ONLY_ARM = "The Archimedes' assembler is for the ARM only."

# The first that matches is taken.
_CAUSES = (
    (
        r"(?:LD[AXY]|ST[AXYZ]|JSR|RT[SI]|BRK|CP[XY]|IN[XY]|DE[XY]|T[AS][XY]|T[XY][AS]|P[HL][APXY]|CL[CDIV]|SE[CDI])"
        r"(?![a-z]{2})|(?:ADC|SBC|CMP|AND|EOR|ORA|BIT)\s*(?:[#&]|\(.*\),Y)|ORA|(?:ASL|LSR|ROL|ROR)\s*A\b"
        r"|(?:JMP|INC|DEC)\s*&",
        "This looks like 6502 code, for a BBC Micro: try --machine=bbc.",
    ),
    (
        r"[a-z]+\s[^;\\]*\b(?:[ER]?[A-D]X|[ER][SD]I|E[SB]P|RBP|[A-D]L|DWORD|QWORD)\b|RET\b|PUSHAD|POPAD|CLD\b|D[BWD]\s",
        f"This looks like x86 code, for BBC BASIC for Windows or SDL. {_ONLY_ARM}",
    ),
    (r"LD\s+[A-L(]|DJNZ|DEF[BWM]\b", f"This looks like Z80 code. {_ONLY_ARM}"),
    (r"NOP", "This assembler has no NOP: write MOV R0,R0."),
    (r"SWP", "This assembler has no SWP, though the processor runs it: give its word to EQUD."),
    (r"ADR(?:[A-Z]{2})?L\s", "This assembler has no ADRL: use ADR and then ADD, or a macro."),
    (r"LDR[^,]*,\s*=", "This assembler has no LDR with =: load the value from a label's EQUD."),
    (
        r"MRS|MSR|[US]M[UL][LA]L|BL?X\s|CLZ|MOV[WT]\s|PUSH|POP|(?:LDR|STR)(?:[A-Z]{2})?(?:S?H|SB)\s",
        "That instruction is for a later ARM. This assembler knows those of the ARM2.",
    ),
    (
        r"MCR|MRC|CDP|LDC|STC|LDF|STF|ADF|SUF|MUF|DVF|MVF|MNF|CMF|FLT|FIX|SQT|EQUF|DCF",
        "This assembler has no floating point or coprocessor instructions.",
    ),
    (
        r"(?:LDM|STM)[A-Z]+\s*(?!R\d)[A-Z_]\w*%?!",
        "A ! straight after a variable is indirection: write (sp)! or sp !",
    ),
    (r"(?:EQU|DC)[BWD](?:[^,(\"]|\"[^\"]*\")*,", "A data directive takes one value, not a list."),
)
UNSET_REGISTER_HINT = "SP and LR are not built in: write R13 and R14, or set variables of those names first."
_UNSET_REGISTER = r"(?i)\b(?:SP|LR)\b"
_USES_A_LABEL = r"(?:B(?!IC)|ADR|(?:LDR|STR)[^[]*$)"
_COMMENT = re.compile(rb"[;\\\xf4][^:]*:$")
_NO_SUCH_MNEMONIC, _BAD_REGISTER, _UNKNOWN_VARIABLE = 1, 3, 26


def hint_for_assembly(text: bytes, offset: int, error_number: int) -> str:
    """`text` is a tokenised line, and `offset` is where in it the error was."""
    start = text.rfind(b":", 0, offset) + 1
    source = expand_tokens(text[start:].partition(b":")[0])
    for pattern, hint in _CAUSES:
        if re.match(f"(?i){_PRELUDE}(?:{pattern})", source):
            return hint
    if error_number == _NO_SUCH_MNEMONIC and _COMMENT.search(text, 0, start):
        return "In the assembler a comment ends at a colon, so what follows one is assembled."
    if error_number in (_UNKNOWN_VARIABLE, _BAD_REGISTER) and re.search(_UNSET_REGISTER, source):
        return UNSET_REGISTER_HINT
    if error_number == _UNKNOWN_VARIABLE and re.match(f"(?i){_PRELUDE}{_USES_A_LABEL}", source):
        return "A label further on needs two passes, the first with errors off: FOR pass%=0 TO 2 STEP 2."
    return ""
