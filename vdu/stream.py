"""The decoder of the byte stream."""

import re
from collections.abc import Callable, Mapping
from struct import Struct

from vdu.codes import DELETE, ENABLE, FIRST_CHARACTER, LINE_FEED, PARAMETERS

Handlers = Mapping[int, Callable[..., object]]
"""What obeys each code, given its parameters. FIRST_CHARACTER's is given each run of printable bytes."""

_COMMANDS = {code: Struct("<x" + PARAMETERS.get(code, "")) for code in (*range(FIRST_CHARACTER), DELETE)}

# Lists are quicker to look in. A printable code has length 0.
_LENGTHS = [_COMMANDS[code].size if code in _COMMANDS else 0 for code in range(256)]
_UNPACKERS = [_COMMANDS.get(code, _COMMANDS[0]).unpack_from for code in range(DELETE + 1)]

_match_text = re.compile(rb"[^\x00-\x1f\x7f]+").match


def ignore(*parameters: object) -> None:
    """The handler, or the hook, that does nothing."""


class Stream:
    """A decoder, which cuts bytes into runs of text and whole commands, however they arrive."""

    def __init__(self, on_text: Callable[[bytes], object]) -> None:
        self._on_text = on_text
        self._pending = b""
        self._writes = 0
        self._obeyed: dict[int, Callable[..., object]] = dict.fromkeys(range(DELETE + 1), ignore)
        self._handlers = self._obeyed

    @property
    def enabled(self) -> bool:
        """False from VDU 21 until VDU 6."""
        return self._handlers is self._obeyed

    @property
    def awaited(self) -> int:
        """How many more bytes a half-received command needs."""
        return _LENGTHS[self._pending[0]] - len(self._pending) if self._pending else 0

    def abandon_command(self) -> None:
        """Forget a half-received command, so that it does not swallow what comes next."""
        self._pending = b""

    def write(self, data: bytes) -> None:
        """Obey VDU bytes. A command may be split between calls."""
        self._writes += 1
        if self._pending or type(data) is not bytes:
            data, self._pending = self._pending + memoryview(data).tobytes(), b""
        size = len(data)
        if size > 1 and size == _LENGTHS[code := data[0]]:
            # Most writes are exactly one command.
            self._handlers[code](*_UNPACKERS[code](data))
            return

        position = 0
        while position < size:
            code = data[position]
            end = position + _LENGTHS[code]
            if end == position:
                run = data if size == 1 else _match_text(data, position)[0]  # type: ignore[index]
                end += len(run)
                self._on_text(run)
                self._handlers[FIRST_CHARACTER](run)
            elif end == position + 1:
                if code == LINE_FEED:
                    self._on_text(b"\n")
                self._handlers[code]()
            elif end <= size:
                self._handlers[code](*_UNPACKERS[code](data, position))
            else:
                self._pending = data[position:]
            position = end

    def _enable(self) -> None:
        self._handlers = self._obeyed

    def _disable(self) -> None:
        """VDU 21: commands are still counted off, but only VDU 6 is obeyed."""
        self._handlers = {**dict.fromkeys(self._obeyed, ignore), ENABLE: self._enable}
