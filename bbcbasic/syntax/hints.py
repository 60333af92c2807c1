"""The likely cause of an error, where the failing statement shows one."""

import re

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.keywords import INFIX_WORDS, STATEMENT_TOKENS, TOKEN, Keyword
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.spotting import ASSIGNMENT, longest_keyword, lowercase_keyword

_MISTAKE, _UNKNOWN_ARRAY, _SYNTAX, _UNKNOWN_VARIABLE = 4, 14, 16, 26
# Errors that come of not understanding a statement, rather than of the values in it.
_MISREADINGS = frozenset(
    {_MISTAKE, 5, 10, 12, _UNKNOWN_ARRAY, _SYNTAX, _UNKNOWN_VARIABLE, 27, 28, 31, 34, 36, 39, 48}
)

_WINDOWS = "belongs to BBC BASIC for Windows, and is not in BASIC V"
_OTHERS = "belongs to other BASICs"
_NAME = patterns.STEM
# Patterns for the listed statement, with its strings emptied.
_DIALECTS = (
    (r"^\\|\\ *$", f"Continuing a line with \\ {_WINDOWS}."),
    (rf"{_NAME}%%", f"The 64-bit integer suffix %% {_WINDOWS}."),
    (rf"{_NAME}\{{|\}}\.|(?<![\w`.&]){_NAME}\.[A-Za-z_`]", f"A structure {_WINDOWS}."),
    (r"\bEXIT *(FOR|REPEAT|WHILE)", f"EXIT {_WINDOWS}."),
    (r"^PRIVATE\b *[A-Za-z_`]", f"PRIVATE {_WINDOWS}."),
    (
        rf"^\({_NAME}\)(?: |$)|^(?:GOTO|GOSUB|RESTORE) *\([A-Za-z_]\w\w+\)$",
        f"A label in brackets {_WINDOWS}.",
    ),
    (r"@[a-z]\w*[%$.{]", f"A system variable such as @dir$ or @vdu% {_WINDOWS}."),
    (rf"(?:[=(,;!?]|^PRINT) *\^{_NAME}", f"Taking an address with ^ {_WINDOWS}."),
    (rf"^(?:DIM|LOCAL|FOR)? *{_NAME}[#&] *(?:[-+]?=|\(|,|$)", f"A variable that ends in # or & {_WINDOWS}."),
    (
        rf"^{_NAME}[%$]?(?:\(.*\))? *(?:[*/^]|AND|OR|EOR|DIV|MOD)=",
        f"That assignment {_WINDOWS}, which has only += and -=.",
    ),
    (r"^ON *(?:CLOSE|MOUSE|MOVE|SYS|TIME) *(?:LOCAL|OFF|PROC|QUIT|[a-z]|$)", f"An event handler {_WINDOWS}."),
    (r"^INSTALL", "INSTALL works only at the prompt in BASIC V: a program uses LIBRARY."),
    (r"[^=<>]==|!= ", "BASIC V compares with = and <>."),
    (r"^END +(?:IF|WHILE|CASE|PROC)\b", "ENDIF, ENDWHILE, ENDCASE and ENDPROC are each one word."),
    (r"^WEND$", f"WEND {_OTHERS}: use ENDWHILE."),
    (r"^(?:DO|LOOP)(?: +(?:WHILE|UNTIL)\b|$)", "DO and LOOP belong to other BASICs: use REPEAT or WHILE."),
    (r"^LOCATE +[\w(]", f"LOCATE {_OTHERS}: use PRINT TAB(x,y)."),
    (r"^RANDOMI[SZ]E\b(?! *[-+]?=)", f"RANDOMIZE {_OTHERS}: RND(-n) sets the seed."),
    (r"^(?:'|//)", "A comment starts with REM in BASIC V."),
)
# Functions with no argument whose names nobody would choose for a variable.
_UNLIKELY_VARIABLES = frozenset(
    {"PI", "RND", "TRUE", "FALSE", "NOT", "GET", "GET$", "INKEY", "INKEY$", "CHR$", "STR$"}
)
_WORD = patterns.for_bytes(rf"(?<!{patterns.NAME_START}|&|{patterns.ROUTINE_TOKEN}){patterns.STEM}")
_ENGLISH = re.compile(rb"(?i)proc(?:ess|edure|eed)|def(?!proc|fn|$)")
_OPERAND_END = re.compile(rb'[\w%$)"]$')
_SHORT_OPERAND = re.compile(rb"[a-z_`]{0,2}\d*|[A-Z]\d*|\d+[A-Za-z]")


def hint_for(text: bytes, offset: int, error_number: int) -> str:
    """Advice for an error at `offset` in a tokenised line, or "" if nothing there stands out."""
    if error_number not in _MISREADINGS:
        return ""
    before, rest = _statement_round(text, offset)
    if error_number == _MISTAKE and not before.startswith(TOKEN["FOR"]):
        # A statement starts here, though an IF may stand before it.
        before = b""
    statement = before + rest
    words = list(_WORD.finditer(statement))
    if error_number in (_UNKNOWN_ARRAY, _UNKNOWN_VARIABLE):
        words = [word for word in words if word.start() <= len(before) < word.end()]
    return (
        _dialect_hint(statement.strip(b" "))
        or _lowercase_hint(statement, words, error_number)
        or _crunched_hint(statement, words)
    )


def _statement_round(text: bytes, offset: int) -> tuple[bytes, bytes]:
    """The statement before `offset` and from it on, with its strings and line references blanked."""
    before = rest = b""
    at = 0
    for kind, piece in pieces(text):
        cut = max(offset - at, 0)
        at += len(piece)
        if kind in ("colon", "text") or piece in (TOKEN["ELSE"], TOKEN["THEN"], TOKEN["REM"]):
            if at > offset:
                break
            before = b""
        else:
            piece = {"string": b'""', "reference": b"0"}.get(kind, piece)
            before, rest = before + piece[:cut], rest + piece[cut:]
    return before.lstrip(b" "), rest


def _dialect_hint(statement: bytes) -> str:
    listed = expand_tokens(statement)
    return next((hint for pattern, hint in _DIALECTS if re.search(pattern, listed)), "")


def _lowercase_hint(statement: bytes, words: list[re.Match[bytes]], error_number: int) -> str:
    for word in words:
        before = statement[: word.start()].rstrip(b" ")
        after_operand = _OPERAND_END.search(before) is not None
        keyword = _keyword_meant(statement, word, not before, after_operand)
        if keyword is None:
            continue
        if not before:
            is_cause = keyword.statement_token in STATEMENT_TOKENS or keyword.word in INFIX_WORDS
        elif after_operand and error_number != _UNKNOWN_ARRAY:
            is_cause = keyword.word in INFIX_WORDS
        elif error_number == _UNKNOWN_ARRAY:
            is_cause = keyword.token not in STATEMENT_TOKENS or keyword.word.endswith("(")
        else:
            is_cause = error_number == _UNKNOWN_VARIABLE and keyword.word in _UNLIKELY_VARIABLES
        if is_cause:
            return f"Keywords must be in capitals: write {keyword.word.rstrip('(')}, or use --lowercase."
    return ""


def _keyword_meant(
    statement: bytes, word: re.Match[bytes], start: bool, after_operand: bool
) -> Keyword | None:
    """The keyword that a name in small letters spells, unless it is plainly a variable."""
    if word[0].isupper() or ASSIGNMENT.match(statement, word.start()) or _ENGLISH.match(word[0]):
        return None
    spotted = lowercase_keyword(statement, word.start(), start=start, after_operand=after_operand)
    if spotted is None:
        return None
    rest = statement[spotted.end : word.end()]
    is_whole = not rest or rest.isdigit() or spotted.keyword.word in ("DEF", "FN", "PROC")
    return spotted.keyword if is_whole else None


def _crunched_hint(statement: bytes, words: list[re.Match[bytes]]) -> str:
    for word in words:
        operands, keywords = _split_name(word[0])
        if not keywords or not all(map(_SHORT_OPERAND.fullmatch, operands)):
            continue
        first, several = keywords[0], len(keywords) > 1
        could_be_english = len(first.word) < 3 and not statement.startswith(TOKEN["FOR"])
        if word[0].isupper() and not several and (could_be_english or b" " in statement):
            continue  # WORD and HANDY are more likely to be names
        if not operands[0]:
            is_cause = several
        elif first.word in INFIX_WORDS:
            has_right_side = bool(operands[1]) or statement[word.end() :].startswith((b"(", b"&"))
            is_cause = has_right_side or several or first.word in ("THEN", "ELSE")
        else:
            is_cause = first.token in STATEMENT_TOKENS and statement.startswith(TOKEN["IF"])
        if is_cause:
            return (
                f"{word[0].decode()} is read as one name, with {first.word} inside it. "
                "If the program's spaces were taken out, use --crunched."
            )
    return ""


def _split_name(name: bytes) -> tuple[list[bytes], list[Keyword]]:
    """The keywords in a name, and what stands before, between and after them."""
    operands, keywords = [b""], []
    at = 0
    while at < len(name):
        if spotted := longest_keyword(name, at):
            keywords.append(spotted.keyword)
            operands.append(b"")
            at = spotted.end
        else:
            operands[-1] += name[at : at + 1]
            at += 1
    return operands, keywords
