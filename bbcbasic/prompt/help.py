"""HELP, served from the tables of the keyword reference."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from bbcbasic.bundled import LANGUAGE_REFERENCE
from bbcbasic.program.tokens.keywords import KEYWORDS
from bbcbasic.runtime.storage.workspace import Workspace

_CELL_EDGE = re.compile(r"(?<!\\)\|")
_CODE = re.compile(r"`([^`]+)`")
_LINK = re.compile(r"\[([^\]]+)\]\([^)\s]+\.md[^)]*\)")
_WORD = re.compile(r"@%|[A-Z]{2,}\$?")
_NARROWEST = 8
_OVERVIEW = (
    "A line that starts with a number goes into the program; any other runs at once.",
    'LIST shows the program, RUN runs it, and EDIT 30 changes line 30. SAVE "name" and LOAD "name" keep it.',
    "Up and Down recall lines, Tab completes a keyword, Escape stops a program, and QUIT leaves.",
    "HELP PRINT explains a keyword, HELP . lists them all, and *HELP lists the star commands.",
)


class _Entry(NamedTuple):
    forms: list[str]
    description: str


def overview(workspace: Workspace, width: int) -> list[str]:
    sizes = (
        f"The program size is {workspace.top - workspace.page} bytes, "
        f"the variables use {workspace.end - workspace.lomem} bytes.",
        f"There are {workspace.himem - workspace.end} bytes of memory remaining.",
    )
    return [*_wrap(_OVERVIEW, width), "", *_wrap(sizes, width)]


def help_on(topic: str, width: int) -> list[str]:
    """The entries for a keyword; or, given the start of some, their names."""
    if topic.isalpha() and not _entries_for(topic):
        topic += "$" if _entries_for(topic + "$") else ""
    if entries := _entries_for(topic.rstrip("(#")):
        rows = []
        for forms, description in entries:
            rows += _wrap(forms, width) + _wrap([description], width, indent="  ")
        return rows
    words = sorted(
        keyword.word.rstrip("(") for keyword in KEYWORDS if keyword.word.startswith(topic.rstrip("."))
    )
    return _wrap([" ".join(dict.fromkeys(words)) or "Unknown keyword. HELP . lists them all."], width)


def help_as_markdown(topic: str) -> str | None:
    """The entry for a keyword, for an editor to show, or None if there is none."""
    entries = _entries_for(topic.upper().rstrip("(#"))
    return "\n\n".join(f"`{'`, `'.join(forms)}`: {description}" for forms, description in entries) or None


def _entries_for(topic: str) -> list[_Entry]:
    """Those that start with it, or else those that mention it. `ON ERROR` is a topic too."""
    wanted = _WORD.findall(topic)
    if not wanted or " ".join(wanted) != " ".join(topic.split()):
        return []
    entries = list(_read_entries())
    leading = [
        entry
        for entry in entries
        if any(_WORD.findall(form)[: len(wanted)] == wanted for form in entry.forms)
    ]
    return leading or [entry for entry in entries if set(wanted) <= set(_WORD.findall(" ".join(entry.forms)))]


def _read_entries() -> Iterator[_Entry]:
    for row in LANGUAGE_REFERENCE.read_text(encoding="utf-8").splitlines():
        cells = [cell.strip().replace("\\|", "|") for cell in _CELL_EDGE.split(row)[1:-1]]
        if row.startswith("|") and len(cells) > 1 and (forms := _CODE.findall(cells[0])):
            yield _Entry(forms, _LINK.sub(r"\1", " ".join(cells[1:])).replace("`", ""))


def _wrap(paragraphs: tuple[str, ...] | list[str], width: int, indent: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(max(width, _NARROWEST), indent, indent, break_on_hyphens=False)
    return [row for paragraph in paragraphs for row in wrapper.wrap(paragraph)]
