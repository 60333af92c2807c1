"""The likely cause of a misread statement, where its text shows one."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.keywords import (
    COMMAND_PREFIX,
    INFIX_WORDS,
    KEYWORDS,
    SPELLING,
    STATEMENT_TOKENS,
    TOKEN,
    Keyword,
)
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.scans import SEPARATORS
from bbcbasic.program.tokens.spotting import ASSIGNMENT, longest_keyword, lowercase_keyword
from bbcbasic.program.tokens.tokeniser import mark_block_else
from bbcbasic.syntax.dialects import foreign_function, foreign_statement
from bbcbasic.syntax.parser import parse_expression

MISTAKE, _UNKNOWN_ARRAY, _SYNTAX, _UNKNOWN_VARIABLE = 4, 14, 16, 26
MISREADINGS = frozenset(
    {MISTAKE, 5, 9, 10, _UNKNOWN_ARRAY, _SYNTAX, _UNKNOWN_VARIABLE, 27, 28, 30, 34, 36, 39, 45, 48}
)
"""The errors that come of not understanding a statement, rather than of the values in it."""

# Functions with no argument whose names nobody would choose for a variable.
_UNLIKELY_VARIABLES = frozenset(
    {"PI", "RND", "TRUE", "FALSE", "NOT", "GET", "GET$", "INKEY", "INKEY$", "CHR$", "STR$"}
)
_WORD = patterns.for_bytes(rf"(?<!{patterns.NAME_CHARACTER}|&|{patterns.ROUTINE_TOKEN}){patterns.STEM}")
_ENGLISH = re.compile(rb"(?i)proc(?:ess|edure|eed)|def(?!proc|fn|$)")
_OPERAND_END = re.compile(rb'[\w%$)"]$')
_SHORT_OPERAND = re.compile(rb"[a-z_`]{0,2}\d*|[A-Z]\d*|\d+[A-Za-z]")
_SPACED_NAME = patterns.for_bytes(rf"({patterns.ROUTINE_TOKEN}) +(?={patterns.NAME_START})")
_STATEMENT_WORDS = [
    keyword.word
    for keyword in KEYWORDS
    if keyword.token in STATEMENT_TOKENS and not keyword.token.startswith(COMMAND_PREFIX)
]
_KEYWORD = rf"(?:{patterns.TWO_BYTE_TOKEN}|[\x7f-\x8c\x8e-\xff])"
_GLUED = patterns.for_bytes(rf"({_KEYWORD})(?:{_KEYWORD}*+{patterns.NAME_CHARACTER}*+[%$]?+)(?!\w)")
_ASSIGNED_NEXT = re.compile(rb"(?:\([^:]*\))? *[-+]?=")
_TAKE_A_COMPARISON = ("IF", "UNTIL", "WHILE", "WHEN", "LET", "ELSE", "THEN", "REPEAT", "OTHERWISE")


class Advice(NamedTuple):
    """A hint, and the bytes of the tokenised line that it is about."""

    hint: str
    start: int
    end: int
    meant: bytes = b""
    """What those bytes should be, where that is plain. It is no longer than they are."""
    word: str = ""
    """The name at fault, if the same hint would come wherever it is used."""

    def mend(self, text: bytes) -> bytes:
        """The line as it was meant, with all else at the same offset."""
        return mark_block_else(
            text[: self.start] + self.meant.rjust(self.end - self.start) + text[self.end :]
        )


class _Statement(NamedTuple):
    """One statement's bytes, with its strings and line references blanked."""

    text: bytes
    start: int

    def advice(self, hint: str, start: int, end: int, meant: bytes = b"") -> Advice:
        return Advice(hint, self.start + start, self.start + end, meant)


def advice_for(text: bytes, offset: int, error_number: int) -> Advice | None:
    """For an error at `offset` in a tokenised line, if anything there stands out."""
    if error_number not in MISREADINGS:
        return None
    statement = _statement_round(text, offset)
    offset -= statement.start
    whole = statement
    if error_number == MISTAKE and not statement.text.startswith(TOKEN["FOR"]):
        # A statement starts here, though an IF may stand before it.
        statement, offset = _Statement(statement.text[offset:], statement.start + offset), 0
    words = list(_WORD.finditer(statement.text))
    if error_number in (_UNKNOWN_ARRAY, _UNKNOWN_VARIABLE):
        words = [word for word in words if word.start() <= offset < word.end()]
    return (
        _dialect(statement)
        or (_dialect(whole) if whole.text.startswith(TOKEN["DEF"]) else None)
        or _spaced_routine(statement)
        or _lowercase(statement, words, error_number)
        or _crunched(statement, words)
        or keyword_assigned_to(text, statement.start)
        or _misspelt(statement, words)
    )


def _statement_round(text: bytes, offset: int) -> _Statement:
    found, at = b"", 0
    for kind, piece in pieces(text):
        if kind in ("colon", "text") or piece in (TOKEN["ELSE"], TOKEN["THEN"], TOKEN["REM"]):
            if at + len(piece) > offset:
                break
            found = b""
        elif kind == "string":
            found += b'"' + b"~" * (len(piece) - 2) + b'"' * (len(piece) > 1)
        else:
            found += b"0000" if kind == "reference" else piece
        at += len(piece)
    return _Statement(found.strip(b" "), at - len(found.lstrip(b" ")))


def _dialect(statement: _Statement) -> Advice | None:
    text = statement.text
    if not (foreign := foreign_statement(expand_tokens(text))):
        return None
    found, hint, meant = foreign
    start, end = (
        max(at for at in range(len(text) + 1) if len(expand_tokens(text[:at])) <= column)
        for column in found.span()
    )
    return statement.advice(hint, start, end, TOKEN.get(meant, meant.encode()))


def _spaced_routine(statement: _Statement) -> Advice | None:
    if not (found := _SPACED_NAME.search(statement.text)):
        return None
    hint = f"Take out the space between {SPELLING[found[1]]} and its name."
    return statement.advice(hint, *found.span(), found[1])


# Keywords in small letters, or misspelt


def _lowercase(statement: _Statement, words: list[re.Match[bytes]], error_number: int) -> Advice | None:
    for word in words:
        before = statement.text[: word.start()].rstrip(b" ")
        after_operand = _OPERAND_END.search(before) is not None
        keyword = _keyword_meant(statement.text, word, before in (b"", TOKEN["DEF"]), after_operand)
        if keyword is None:
            continue
        if not before:
            is_cause = keyword.statement_token in STATEMENT_TOKENS or keyword.word in INFIX_WORDS
        elif before == TOKEN["DEF"]:
            is_cause = keyword.word in ("FN", "PROC")
        elif after_operand and error_number != _UNKNOWN_ARRAY:
            is_cause = keyword.word in INFIX_WORDS
        elif error_number == _UNKNOWN_ARRAY:
            is_cause = keyword.token not in STATEMENT_TOKENS or keyword.word.endswith("(")
        else:
            is_cause = error_number == _UNKNOWN_VARIABLE and keyword.word in _UNLIKELY_VARIABLES
        if is_cause:
            hint = f"Keywords must be in capitals: write {keyword.word.rstrip('(')}, or use --lowercase."
            token = keyword.token if before else keyword.statement_token
            return statement.advice(hint, word.start(), word.start() + len(keyword.word), token)
    return None


def _keyword_meant(
    statement: bytes, word: re.Match[bytes], start: bool, after_operand: bool
) -> Keyword | None:
    """The keyword that a name in small letters spells, unless it is plainly a variable."""
    if word[0].isupper() or _ENGLISH.match(word[0]):
        return None
    if ASSIGNMENT.match(statement, word.start()) and not word[0].lower().startswith((b"fn", b"deffn")):
        return None
    spotted = lowercase_keyword(statement, word.start(), start=start, after_operand=after_operand)
    if spotted is None or statement[spotted.end - 1] == ord("."):
        return None
    rest = statement[spotted.end : word.end()]
    is_whole = not rest or rest.isdigit() or spotted.keyword.word in ("DEF", "FN", "PROC")
    return spotted.keyword if is_whole else None


def _misspelt(statement: _Statement, words: list[re.Match[bytes]]) -> Advice | None:
    """A word in capitals that starts a statement, is not assigned to, and is nearly a keyword."""
    word = words[0][0] if words and words[0].start() == 0 else b""
    if len(word) < 3 or not (word.isupper() and word.isalpha()) or ASSIGNMENT.match(statement.text):
        return None
    if statement.text[len(word) :].startswith((b"%", b"$", b"?", b"!")):
        return None
    for keyword in get_close_matches(word.decode(), _STATEMENT_WORDS, 1, 0.75):
        hint = f"{word.decode()} is not a keyword. Did you mean {keyword}?"
        return statement.advice(hint, 0, len(word), TOKEN[keyword])
    return None


# Keywords within names


def keyword_assigned_to(text: bytes, start: int) -> Advice | None:
    """For a statement that is an assignment, but for the keyword that its variable starts with."""
    glued = _GLUED.match(text, start)
    if not glued or not (equals := _ASSIGNED_NEXT.match(text, glued.end())):
        return None
    line = text + b"\r"
    is_settable = glued[0] == glued[1] and SPELLING.get(glued[1]) in ("HIMEM", "LOMEM", "PAGE", "TIME", "END")
    if is_settable or SPELLING.get(glued[1]) in _TAKE_A_COMPARISON:
        return None
    _, end, tokens = parse_expression(line, equals.end())
    return _not_a_name(glued) if tokens and line[end] in SEPARATORS else None


def keyword_starting_name(text: bytes, offset: int) -> Advice | None:
    """For a keyword at `offset`, or one that runs into the name there, as LEN does in LENGTH."""
    for start in offset, offset - 2, offset - 1:
        glued = _GLUED.match(text, start) if start >= 0 else None
        if glued and offset in (start, glued.end(1)) and glued[0] != glued[1]:
            return _not_a_name(glued)
    return None


def _not_a_name(glued: re.Match[bytes]) -> Advice | None:
    keyword, name = SPELLING.get(glued[1], ""), expand_tokens(glued[0])
    if not re.fullmatch(r"[A-Z][A-Z0-9_]*[%$]?", name) or keyword.endswith("("):
        return None
    hint = foreign_function(name + "(" * glued.string.startswith(b"(", glued.end()))
    return Advice(hint or not_a_name(name, keyword), *glued.span(), word=name)


def not_a_name(name: str, keyword: str) -> str:
    cause = "is a keyword" if name == keyword else f"starts with the keyword {keyword}"
    return f"{name} {cause}, so it cannot be a name. Write it in small letters: {name.lower()}."


def _crunched(statement: _Statement, words: list[re.Match[bytes]]) -> Advice | None:
    text = statement.text
    for word in words:
        operands, keywords = _split_name(word[0])
        if not keywords or not all(map(_SHORT_OPERAND.fullmatch, operands)):
            continue
        first, several = keywords[0], len(keywords) > 1
        could_be_english = len(first.word) < 3 and not text.startswith(TOKEN["FOR"])
        if word[0].isupper() and not several and (could_be_english or b" " in text):
            continue  # WORD and HANDY are more likely to be names
        if not operands[0]:
            is_cause = several
        elif first.word in INFIX_WORDS:
            has_right_side = bool(operands[1]) or text[word.end() :].startswith((b"(", b"&"))
            is_cause = has_right_side or several or first.word in ("THEN", "ELSE")
        else:
            is_cause = first.token in STATEMENT_TOKENS and text.startswith(TOKEN["IF"])
        if is_cause:
            hint = (
                f"{word[0].decode()} is read as one name, with {first.word} inside it. "
                "If the program's spaces were taken out, use --crunched."
            )
            return statement.advice(hint, *word.span())
    return None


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
