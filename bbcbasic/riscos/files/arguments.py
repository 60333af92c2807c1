"""The words after a file command's name."""

import re

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import BadSyntax
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.stamps import TYPE_NAMES
from bbcbasic.machine.filing.volume import LOCKED, PUBLIC_READ, PUBLIC_WRITE, READ, WRITE
from bbcbasic.riscos.numbers import read_unsigned

_WORD = re.compile(r' *(?:"([^"]*)"?|([^ ]+))')
_OWNER_ACCESS = {"L": LOCKED, "W": WRITE, "R": READ, "E": READ}
_PUBLIC_ACCESS = {"W": PUBLIC_WRITE, "R": PUBLIC_READ}


def split_word(text: str) -> tuple[str, str]:
    """The first word, which may be in quotes, and what follows it."""
    match = _WORD.match(text)
    return (match[1] or match[2] or "", text[match.end() :].lstrip(" ")) if match else ("", "")


def words(tail: str, fewest: int, most: int) -> list[str]:
    """Always `most` words, the absent ones empty. A wrong number gets the command's syntax as an error."""
    found = [quoted or bare for quoted, bare in _WORD.findall(tail)]
    if not fewest <= len(found) <= most:
        raise BadSyntax()
    return found + [""] * (most - len(found))


def read_address(word: str) -> int:
    """File commands take their numbers in hex."""
    try:
        value, end = read_unsigned(word, base=16)
    except BasicError:
        raise FileFault.BAD_ADDRESS() from None
    if end < len(word):
        raise FileFault.BAD_ADDRESS()
    return value


def read_type(word: str) -> int:
    """A file type, by name or in hex."""
    for number, name in TYPE_NAMES.items():
        if name.lower() == word.lower():
            return number
    if not re.fullmatch("&?0*[0-9A-Fa-f]{1,3}", word):
        raise FileFault.BAD_TYPE(word)
    return int(word.removeprefix("&"), 16)


def read_access(word: str) -> int:
    """Attributes such as `LR/r`. None at all unlocks a file, as on DFS."""
    owner, _, public = (word or "WR").upper().partition("/")
    if not (set(owner) <= set(_OWNER_ACCESS) and set(public) <= set(_PUBLIC_ACCESS)):
        raise FileFault.BAD_ATTRIBUTE()
    return sum({_OWNER_ACCESS[letter] for letter in owner} | {_PUBLIC_ACCESS[letter] for letter in public})


def read_options(text: str, defaults: str) -> set[str]:
    """The letters that are on, after switches such as `~C R F`."""
    chosen = set(defaults)
    for negation, letter in re.findall("(~?)([A-Z])", text.upper()):
        chosen = chosen - {letter} if negation else chosen | {letter}
    return chosen
