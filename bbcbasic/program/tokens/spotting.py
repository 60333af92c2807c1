"""Three ways to tell whether a keyword stands at some place in a text."""

import re
from typing import NamedTuple

from bbcbasic.program.tokens import patterns
from bbcbasic.program.tokens.keywords import COMMAND_PREFIX, INFIX_WORDS, KEYWORDS, Keyword

NAME_CHARACTERS = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_`")
_ABBREVIATION = re.compile(rb"[A-Z$]+(?=\.)")

_BY_INITIAL: dict[int, list[tuple[bytes, Keyword]]] = {}
for _keyword in KEYWORDS:
    _BY_INITIAL.setdefault(ord(_keyword.word[0]), []).append((_keyword.word.encode(), _keyword))


class Spotted(NamedTuple):
    keyword: Keyword
    end: int


def name_end(text: bytes, at: int) -> int:
    while at < len(text) and text[at] in NAME_CHARACTERS:
        at += 1
    return at


def ordinary_keyword(text: bytes, at: int) -> Spotted | None:
    """The machine's rule: the first in the table that is there whole, or cut short by a dot."""
    short = _ABBREVIATION.match(text, at)
    for word, keyword in _BY_INITIAL.get(text[at], ()):
        if text.startswith(word, at):
            end = at + len(word)
        elif short and word.startswith(short[0]):
            end = short.end() + 1
        else:
            continue
        is_part_of_name = "c" in keyword.flags and end < len(text) and text[end] in NAME_CHARACTERS
        return None if is_part_of_name else Spotted(keyword, end)
    return None


def longest_keyword(text: bytes, at: int) -> Spotted | None:
    """The longest keyword that is there whole, whatever follows it."""
    found = [
        (len(word), keyword) for word, keyword in _BY_INITIAL.get(text[at], ()) if text.startswith(word, at)
    ]
    if not found:
        return None
    length, keyword = max(found)
    return Spotted(keyword, at + length)


def crunched_keyword(text: bytes, at: int) -> Spotted | None:
    """For a listing whose spaces were taken out after it was tokenised."""
    whole, ordinary = longest_keyword(text, at), ordinary_keyword(text, at)
    # An abbreviation counts unless its dot is a decimal point: END. is ENDPROC, but OR.5 is not ORIGIN.
    if (
        whole
        and ordinary
        and ordinary.end > whole.end
        and not text[ordinary.end : ordinary.end + 1].isdigit()
    ):
        return ordinary
    return whole or ordinary


ASSIGNMENT = patterns.for_bytes(rf"{patterns.NAME_CHARACTER}+[%$]?(?:\([^:]*\))?(?:[?!][^:=;, ]+)? *[-+]?=")
_COMPOSITES = frozenset({b"TOP", b"SUMLEN", b"TIME$", b"REPORT$"})


def lowercase_keyword(text: bytes, at: int, *, start: bool, after_operand: bool) -> Spotted | None:
    """A keyword in small letters or mixed case.

    Names such as `total` and `line$` must survive, so it must be a whole word, or be where no name could.
    """
    capitals = text.upper()
    spotted = ordinary_keyword(capitals, at)
    if spotted is None:
        return None
    keyword, end = spotted
    word_end = name_end(text, at)
    has_suffix = text[word_end : word_end + 1] in (b"%", b"$") and end <= word_end
    if capitals[at : word_end + has_suffix] in _COMPOSITES or capitals.startswith((b"DEFFN", b"DEFPROC"), at):
        return spotted
    if start and not ASSIGNMENT.match(text, at):
        return spotted
    if has_suffix or keyword.token.startswith(COMMAND_PREFIX) or text[end - 1 : end] == b".":
        return None
    if end >= word_end or keyword.word == "FN":
        return spotted
    if keyword.word == "PROC":
        return None if ASSIGNMENT.match(text, at) else spotted
    return spotted if after_operand and keyword.word in INFIX_WORDS and text[end:word_end].isdigit() else None
