"""INPUT, and the comma-separated items that it shares with READ."""

import re

from bbcbasic.errors import Fault
from bbcbasic.machine import reading
from bbcbasic.machine.machine import Machine
from bbcbasic.runtime.printing import Printer
from bbcbasic.values import numerals

_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def read_item(text: str, start: int) -> tuple[str, int]:
    """The string item at `start`, and where it ends: at its comma, or at the end of the text."""
    while text.startswith(" ", start):
        start += 1
    if not text.startswith('"', start):
        end = _next_comma(text, start)
        return text[start:end], end
    quoted = _QUOTED.match(text, start)
    if quoted is None:
        raise Fault.MISSING_QUOTE()
    return quoted[1].replace('""', '"'), _next_comma(text, quoted.end())


def _next_comma(text: str, start: int) -> int:
    comma = text.find(",", start)
    return comma if comma >= 0 else len(text)


class Input:
    """A typed line feeds as many of one statement's variables as it can."""

    def __init__(self, machine: Machine, printer: Printer) -> None:
        self._machine = machine
        self._printer = printer
        self._unread: str | None = None

    def drop_line(self) -> None:
        """A new statement, or a prompt item, drops what is left of the last line."""
        self._unread = None

    def string(self, question_mark: bool, whole_line: bool) -> str:
        """The next item. `question_mark` is false where a prompt item stands right before the variable."""
        line = self._unread
        if line is None:
            if question_mark:
                self._printer.string("?")
            line = reading.input_line(self._machine)
            self._printer.count = 0
        if whole_line:
            return line
        item, end = read_item(line, 0)
        self._unread = line[end + 1 :] if end < len(line) else None
        return item

    def number(self, question_mark: bool, whole_line: bool) -> int | float:
        return numerals.val(self.string(question_mark, whole_line))
