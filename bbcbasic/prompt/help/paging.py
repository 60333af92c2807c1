"""A long entry, a screenful at a time."""

from collections.abc import Iterator

from bbcbasic.machine import reading
from bbcbasic.machine.machine import Machine

_LAST_ROW = 257  # the VDU variable
_LONGEST_PAGE = 22  # a terminal of 24 rows shows no more of the screen, beside its status and ours
_MORE = b"-- Press a key --"
_RUB_OUT = b"\x7f"


def in_pages(rows: list[str], machine: Machine) -> Iterator[str]:
    """Gives the rows, but waits for a key before one that would push an unread row off the screen."""
    page = min(machine.vdu.variables()[_LAST_ROW] or 1, _LONGEST_PAGE)
    for count, row in enumerate(rows):
        if count and count % page == 0 and not machine.keyboard.pasting:
            machine.write(_MORE)
            try:
                reading.read_editing_key(machine)
            finally:
                machine.write(_RUB_OUT * len(_MORE))
        yield row
