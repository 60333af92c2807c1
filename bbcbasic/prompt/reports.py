"""Errors as the prompt shows them."""

import re

from bbcbasic.errors import BasicError, Fault

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")
_NUMBER = re.compile(r" *(\d{1,5})")
_NOT_FAULTS = (Fault.ESCAPE.value, Fault.STOPPED.value)


def report_of(error: BasicError) -> bytes:
    """The machine's own report, which starts a new line only if there is no line number."""
    return (f"{error}\n\r" if error.line else f"\n\r{error}\n\r").encode("latin-1", "replace")


def marked_line(error: BasicError, width: int) -> list[str]:
    """A failing line's number, as much of its text as fits in `width`, and a mark under the place."""
    if not error.listing or (error.number, error.message) in _NOT_FAULTS:
        return []
    if len(error.listing) <= width:
        label, start = "", 0
    else:
        number = _NUMBER.match(error.listing)
        label, start = (number[1], number.end()) if number else ("", 0)
        if error.column - start >= width - len(label) - 1:
            label += "..."
            room = max(width - len(label), 1)
            start = min(error.column - room // 2, len(error.listing) - room)
    shown = label + error.listing[start : start + max(width - len(label), 1)]
    return [_CONTROLS.sub("?", shown), " " * (len(label) + error.column - start) + "^"]
