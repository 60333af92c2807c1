"""The words after a file command's name."""

import re
from contextlib import suppress

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import BadSyntax, OsFault
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.volume import LOCKED, PUBLIC_READ, PUBLIC_WRITE, READ, WRITE
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.numbers import read_unsigned
from bbcbasic.riscos.shell.variables import SystemVariables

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
    value, end = read_unsigned(word, base=16)
    if end < len(word):
        raise OsFault.BAD_NUMBER()
    return value


def read_type(machine: Machine, word: str) -> int:
    """A file type, by the name that a variable gives it, or in hex."""
    for variable in machine.part(SystemVariables).matching("File$Type_###"):
        if variable.text.strip(" ").lower() == word.lower():
            word = variable.name[-3:]
            break
    with suppress(BasicError):
        if (number := read_address(word)) <= 0xFFF:
            return number
    raise FileFault.BAD_TYPE()


def spell_type(machine: Machine, file_type: int) -> str:
    """Eight characters at most."""
    return (machine.part(SystemVariables).get(f"File$Type_{file_type:03X}") or f"&{file_type:03X}")[:8]


def read_access(word: str) -> int:
    """Attributes such as `LR/r`. None at all unlocks a file, as on DFS."""
    owner, _, public = (word or "WR").upper().partition("/")
    if not (set(owner) <= set(_OWNER_ACCESS) and set(public) <= set(_PUBLIC_ACCESS)):
        raise FileFault.BAD_ATTRIBUTE()
    return sum({_OWNER_ACCESS[letter] for letter in owner} | {_PUBLIC_ACCESS[letter] for letter in public})


def read_options(text: str, known: str, defaults: str = "") -> set[str]:
    """The letters that are on, after switches such as `~C R F`."""
    chosen = set(defaults)
    for negation, letter in re.findall("(~?) *([^ ])", text.upper()):
        if letter not in known:
            raise FileFault.BAD_OPTION(hint=f"The options are {' '.join(known)}.")
        chosen = chosen - {letter} if negation else chosen | {letter}
    return chosen
