"""The manual's Markdown as rows of plain text: paragraphs, lists, tables and fenced blocks."""

import re
import textwrap
from collections.abc import Sequence

_BLOCK = re.compile(r"^```.*\n(?:.*\n)*?```$|^.+(?:\n.+)*", re.MULTILINE)
_CODE_OR_BOLD = re.compile(r"`([^`]+)`|\*\*")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_GLUE = "\0"  # a space at which a row must not break
_NARROWEST = 8
_NARROWEST_COLUMN = 20
_ROOM_TO_INDENT = 60


def lay_out(markdown: str, width: int) -> list[str]:
    width = max(width, _NARROWEST)
    blocks = _BLOCK.findall(markdown.replace("\N{MULTIPLICATION SIGN}", "x"))
    return [row for block in blocks for row in ("", *_block(block, width))][1:]


def in_columns(items: Sequence[str], width: int) -> list[str]:
    """As many to a row as fit, read across."""
    size = max(map(len, items)) + 2
    across = max((width + 2) // size, 1)
    return [
        "".join(item.ljust(size) for item in items[at : at + across]).rstrip()
        for at in range(0, len(items), across)
    ]


def _block(text: str, width: int) -> list[str]:
    rows = text.split("\n")
    if rows[0] == "```columns":
        return in_columns([item for row in rows[1:-1] for item in re.split("  +", row)], width)
    if text.startswith("```"):
        return _example(rows[1:-1], width)
    if text.startswith("|"):
        return _table([rows[0], *rows[2:]], width)
    if text.startswith("- "):
        return [row for item in text[2:].split("\n- ") for row in _wrap(item, width, "- ", "  ")]
    return _wrap(text, width)


def _example(rows: list[str], width: int) -> list[str]:
    """A row that is too long is cut where the screen would cut it, so that no space is lost."""
    indent = "  " if width >= _ROOM_TO_INDENT else ""
    room = width - len(indent)
    return [indent + row[at : at + room] for row in rows for at in range(0, len(row) or 1, room)]


def _table(rows: list[str], width: int) -> list[str]:
    """The last column wraps beside the others or, if they leave it no room, under them."""
    table = [[cell.strip().replace("\\|", "|") for cell in _CELL_EDGE.split(row)[1:-1]] for row in rows]
    *sizes, last_size = (max(len(_plain(cell)) for cell in column) for column in zip(*table, strict=True))
    gap = 2 if sum(sizes) + 2 * len(sizes) + min(last_size, _NARROWEST_COLUMN) <= width else 1
    margin = sum(sizes) + gap * len(sizes)
    laid = []
    for *cells, last in table:
        if margin + min(last_size, _NARROWEST_COLUMN) <= width:
            start = "".join(_plain(cell).ljust(size + gap) for cell, size in zip(cells, sizes, strict=True))
            laid += _wrap(last, width, start, " " * margin) or [start.rstrip()]
        else:
            laid += _wrap(" ".join(cells), width) + _wrap(last, width, "    ", "    ")
    return laid


def _wrap(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    words = _plain(" ".join(text.split()), glue_up_to=width - len(rest) - 2)
    rows = textwrap.wrap(words, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
    return [row.replace(_GLUE, " ") for row in rows]


def _plain(text: str, glue_up_to: int = 0) -> str:
    """Bold text goes in quotes. Code is glued into one word, if it is short enough."""

    def unmarked(match: re.Match[str]) -> str:
        code = match[1] or '"'
        return code.replace(" ", _GLUE) if len(code) <= glue_up_to else code

    return _CODE_OR_BOLD.sub(unmarked, text)
