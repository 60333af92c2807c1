"""What other BASICs, and other languages, write that BASIC V does not, and what to write in its place."""

import re

from bbcbasic.program.tokens import patterns

_WINDOWS = "belongs to BBC BASIC for Windows, and is not in BASIC V"
_OTHERS = "belongs to other BASICs"
_NAME = patterns.STEM
_NOT_ASSIGNED = r"\b(?![%$]| *[-+]?=)"

# A pattern for the listed statement, with its strings blanked; the hint; and the keyword that was meant by
# the words matched, if writing it in their place mends the statement. The first that matches is taken.
_STATEMENTS = (
    (r"(?i)^END +IF\b", "ENDIF is one word: take out the space.", "ENDIF"),
    (r"(?i)^END +WHILE\b", "ENDWHILE is one word: take out the space.", "ENDWHILE"),
    (r"(?i)^END +CASE\b", "ENDCASE is one word: take out the space.", "ENDCASE"),
    (r"(?i)^END +PROC\b", "ENDPROC is one word: take out the space.", "ENDPROC"),
    (r"(?i)^END +SELECT\b", f"END SELECT {_OTHERS}: use ENDCASE.", "ENDCASE"),
    (r"(?i)^WEND$", f"WEND {_OTHERS}: use ENDWHILE.", "ENDWHILE"),
    (r"(?i)^END *FOR$", "A FOR loop ends with NEXT.", "NEXT"),
    (r"(?i)^END *(?:FN|FUNCTION|DEF)$", "A function ends with = and its result, as in =total.", "="),
    (r"(?i)^GO +TO(?= *\d)", "GOTO is one word: take out the space.", "GOTO"),
    (r"(?i)^GO +SUB(?= *\d)", "GOSUB is one word: take out the space.", "GOSUB"),
    (
        r"^RETURN(?= +[-\w\"(]|\()",
        "RETURN ends a GOSUB and takes no value. A function gives its result with =, as in =total.",
        "=",
    ),
    (r"^(?:'|//|# )", "A comment starts with REM in BASIC V.", "REM"),
    (r"^\\|\\ *$", f"Continuing a line with \\ {_WINDOWS}.", ""),
    (rf"{_NAME}%%", f"The 64-bit integer suffix %% {_WINDOWS}.", ""),
    (rf"{_NAME}\{{|\}}\.|(?<![\w`.&]){_NAME}\.[A-Za-z_`]", f"A structure {_WINDOWS}.", ""),
    (r"\bEXIT *(FOR|REPEAT|WHILE)", f"EXIT {_WINDOWS}: make the loop's own test end it.", ""),
    (r"^PRIVATE\b *[A-Za-z_`]", f"PRIVATE {_WINDOWS}.", ""),
    (
        rf"^\({_NAME}\)(?: |$)|^(?:GOTO|GOSUB|RESTORE) *\([A-Za-z_]\w\w+\)$",
        f"A label in brackets {_WINDOWS}.",
        "",
    ),
    (r"@[a-z]\w*[%$.{]", f"A system variable such as @dir$ or @vdu% {_WINDOWS}.", ""),
    (rf"(?:[=(,;!?]|^PRINT) *\^{_NAME}", f"Taking an address with ^ {_WINDOWS}.", ""),
    (
        rf"^(?:DIM|LOCAL|FOR)? *{_NAME}[#&] *(?:[-+]?=|\(|,|$)",
        f"A variable that ends in # or & {_WINDOWS}.",
        "",
    ),
    (
        rf"^{_NAME}[%$]?(?:\(.*\))? *(?:[*/^]|AND|OR|EOR|DIV|MOD)=",
        f"That assignment {_WINDOWS}, which has only += and -=.",
        "",
    ),
    (
        r"^ON *(?:CLOSE|MOUSE|MOVE|SYS|TIME) *(?:LOCAL|OFF|PROC|QUIT|[a-z]|$)",
        f"An event handler {_WINDOWS}.",
        "",
    ),
    (
        r"^WAIT *[\w(]",
        "WAIT takes no argument in BASIC V: it waits for one frame. "
        "To pause for n centiseconds, write key%=INKEY(n).",
        "",
    ),
    (r"^DIM.*[\w%] *LOCAL", "DIM with LOCAL belongs to later BASICs: DIM the block once, at the start.", ""),
    (r"(?:FN|PROC)\w*[a-z]\w*[$%](?=\(|$| *=)", "The name of an FN or a PROC has no $ or % at its end.", ""),
    (r"(?:LEFT\$|MID\$|RIGHT\$|STRING\$|INSTR|TAB|RND) +\(", "Take out the space before the bracket.", ""),
    (r"^INSTALL", "INSTALL works only at the prompt in BASIC V: a program uses LIBRARY.", ""),
    (r"(?<![=<>])==|!=", "BASIC V compares with = and <>.", ""),
    (r"=<(?!<)|=>|><", "The comparisons are written <=, >= and <>.", ""),
    (r'^\? *"', "? is not short for PRINT in BASIC V, but P. is.", "PRINT"),
    (r" XOR ", f"XOR {_OTHERS}: use EOR.", ""),
    (r"&&|\|\|", "Write AND for &&, and OR for ||.", ""),
    (r"(?<=[\w%)])(?:\+\+|--)$", "BASIC V has no ++ or --: write +=1 or -=1.", ""),
    (r"(?<=[\w%)]) *\*\* *[-\w(]", "A power is written with ^.", ""),
    (r"(?<=[\w%)] )% ", "A remainder is written with MOD.", ""),
    (r"(?<=[\w%)]) *\\ *[\w(]", "Whole-number division is written with DIV.", ""),
    (rf"{_NAME}[%$]?\[", "A subscript goes in round brackets.", ""),
    (
        r"(?i)^(?:DO|LOOP)(?: +(?:WHILE|UNTIL)\b|$)",
        "DO and LOOP belong to other BASICs: use REPEAT or WHILE.",
        "",
    ),
    (r"(?i)^(?:END +)?(?:SUB|FUNCTION)(?: +\w|$)", "Routines start with DEF PROC or DEF FN in BASIC V.", ""),
    (r"(?i)^SELECT +CASE\b", f"SELECT CASE {_OTHERS}: write CASE x OF, then WHEN for each value.", ""),
    (r"(?i)^(?:ELIF|ELSIF) ", "Write ELSE, and another IF with its own ENDIF; or use CASE.", ""),
    (r"(?i)^DIM .* AS \w", "A name's last character gives its type: % for an integer, $ for a string.", ""),
    (r"(?i)^FOR.*DOWNTO", "To count down, write TO and then STEP -1.", ""),
)
_COMMANDS = {
    "BEEP": "use VDU 7, or SOUND",
    "BREAK|CONTINUE": "make the loop's own test end it",
    "CONST": "just assign the variable",
    "HOME": "use CLS",
    "INK|PAPER": "use COLOUR",
    "LOCATE": "use PRINT TAB(x,y)",
    "LPRINT": "use VDU 2 and PRINT",
    "OPEN": "use OPENIN, OPENOUT or OPENUP",
    "PAUSE|SLEEP|DELAY": "key%=INKEY(n) waits for n centiseconds",
    "POKE": "write ?address=value",
    "PSET": "use POINT x,y",
    "RANDOMI[SZ]E": "RND(-n) sets the seed",
    "SCREEN": "use MODE",
}
# As the checker spells an array: with its bracket.
_FUNCTIONS = {
    "FIX(": "assign the number to an integer variable",
    "HEX$(": "use STR$~",
    "LCASE$(": "change each letter's code with ASC and CHR$",
    "PEEK(": "write ?address",
    "RANDOM(": "use RND",
    "ROUND(": "use INT(x+0.5)",
    "SPACE$(": 'use STRING$(n," ")',
    "SQRT(": "use SQR",
    "TIMER": "use TIME",
    "UCASE$(": "change each letter's code with ASC and CHR$",
    "USING": "set @%",
}


def foreign_statement(listed: str) -> tuple[re.Match[str], str, str] | None:
    """Where a statement is another language's, the hint, and the keyword meant if there is one."""
    for pattern, hint, meant in _STATEMENTS:
        if found := re.search(pattern, listed):
            return found, hint, meant
    for words, cure in _COMMANDS.items():
        if found := re.match(f"(?i)(?:{words}){_NOT_ASSIGNED}", listed):
            return found, f"{found[0].upper()} {_OTHERS}: {cure}.", ""
    return None


def foreign_function(name: str) -> str:
    cure = _FUNCTIONS.get(name.upper())
    return f"{name.upper().rstrip('(')} {_OTHERS}: {cure}." if cure else ""
