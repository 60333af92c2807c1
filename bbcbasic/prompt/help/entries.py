"""The manual's entries, and the names by which each is found."""

import re
from functools import cache
from typing import NamedTuple

from bbcbasic.bundled import HELP_PAGES

_SECTION = re.compile(r"^### (.*)\n((?:(?!##).*\n)*)", re.MULTILINE)
_LINK = re.compile(r"\[([^\]\[]+)\]\(([\w.]*)#?[\w-]*\)")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_OTHER_NAMES = {"Number format": ["@%"], "Colours": ["COLORS"], "Keys": ["KEY"], "Names": ["VARIABLES"]}


class ManualEntry(NamedTuple):
    """A keyword's title lists its words, as in `LEFT$, RIGHT$`. An error's is its number and a message."""

    title: str
    markdown: str

    @property
    def is_error(self) -> bool:
        return self.title[0].isdigit()

    @property
    def names(self) -> list[str]:
        if self.is_error:
            number = self.title.split()[0]
            return [number, f"ERROR {number}", f"ERR {number}"]
        return self.title.upper().split(", ") + _OTHER_NAMES.get(self.title, [])

    @property
    def messages(self) -> list[str]:
        """An error's: that of its title, and the others with its number, which are in bold."""
        if not self.is_error:
            return []
        return [self.title.partition(" ")[2], *_BOLD.findall(self.markdown.replace("\n  ", " "))]


@cache
def read_entries() -> tuple[ManualEntry, ...]:
    return tuple(
        ManualEntry(title.replace("\\", ""), _LINK.sub(_unlinked, body).strip())
        for page in HELP_PAGES
        for title, body in _SECTION.findall(page.read_text(encoding="utf-8"))
    )


def entry_named(name: str) -> ManualEntry | None:
    """`MID`, `MID$` and `MID$(` are all one name."""
    word = name.rstrip("(")
    spellings = (word, word + "$", word + "#", word.rstrip("#"))
    return next((entry for each in spellings for entry in read_entries() if each in entry.names), None)


def _unlinked(link: re.Match[str]) -> str:
    """A link cannot be followed, so one that leads out of HELP says which page it means."""
    text, page = link.groups()
    return text if not page or page in (each.name for each in HELP_PAGES) else f"{text} (docs/{page})"
