"""What Tab makes of a half-typed keyword."""

import re
from typing import NamedTuple

from bbcbasic.program.tokens.keywords import KEYWORDS

_WORDS = sorted({keyword.word for keyword in KEYWORDS} - {"COLOR"} | {"LISTO", "SUMLEN", "TOP"})
_LAST_WORD = re.compile(r"(?<![A-Za-z_`&])[A-Za-z]+\$?$")


class Completion(NamedTuple):
    typed: str
    candidates: list[str]
    """In alphabetical order."""

    @property
    def agreed(self) -> str:
        """As much as all the candidates share."""
        return self.candidates[0][: shared_length(self.candidates[0], self.candidates[-1])]


def shared_length(first: str, second: str) -> int:
    differences = (place for place, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def complete(before_cursor: str) -> Completion | None:
    """None where no keyword is being typed, as in a string."""
    word = _LAST_WORD.search(before_cursor[-20:])
    if word is None or before_cursor.count('"') % 2:
        return None
    return Completion(word[0], [keyword for keyword in _WORDS if keyword.startswith(word[0].upper())])
