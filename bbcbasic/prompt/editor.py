"""The line editor. It draws with VDU bytes, so it is the same in every front end and screen mode."""

import re
from collections.abc import Callable, Iterable

from bbcbasic.errors import BasicError
from bbcbasic.machine import reading
from bbcbasic.machine.machine import Machine
from bbcbasic.prompt.completion import complete, shared_length
from bbcbasic.prompt.history import History
from bbcbasic.riscos.screen.mode_selectors import select_mode
from vdu import codes

_BELL, _LEFT, _RIGHT, _RUB_OUT, _NEWLINE = b"\x07", b"\x08", b"\x09", b"\x7f", b"\n\r"
_USUAL_MOVEMENT = bytes([codes.MISCELLANEOUS, codes.MOVEMENT]) + bytes(8)
_UNSHOWABLE = re.compile("[^ -~\x80-\xff]")
# The cursor keys edit the line until Page Up or Page Down, which are Shift with Up and Down, starts copying.
_COPY_CURSOR_KEYS = {"pageup": "up", "pagedown": "down"}
_KEYS_WHILE_COPYING = {"end": "copy", **{name: name for name in ("left", "right", "up", "down")}}
_NEXT_WORD = re.compile(r"\W*\w*")


def _ctrl(letter: str) -> str:
    return chr(ord(letter) & 31)


class LineEditor:
    def __init__(self, machine: Machine, history: History) -> None:
        self._machine = machine
        self._history = history
        self._prompt = b""
        self._line: list[str] = []
        self._cursor = 0
        self._recalled = 0
        """The place in the history of the line shown."""
        self._unfinished = ""
        """What was being typed when the history was entered."""
        bindings: dict[tuple[str, ...], Callable[[], None]] = {
            ("left", _ctrl("B")): lambda: self._move_to(self._cursor - 1),
            ("right", _ctrl("F")): lambda: self._move_to(self._cursor + 1),
            ("ctrl+left",): lambda: self._move_to(self._word_start()),
            ("ctrl+right",): lambda: self._move_to(self._word_end()),
            ("home", _ctrl("A")): lambda: self._move_to(0),
            ("end", _ctrl("E")): lambda: self._move_to(len(self._line)),
            ("\x08", "\x7f"): lambda: self._replace(max(self._cursor - 1, 0), self._cursor),
            ("delete", _ctrl("D")): lambda: self._replace(self._cursor, self._cursor + 1),
            (_ctrl("W"),): lambda: self._replace(self._word_start(), self._cursor),
            (_ctrl("U"),): lambda: self._replace(0, self._cursor),
            (_ctrl("K"),): lambda: self._replace(self._cursor, len(self._line)),
            ("up",): lambda: self._recall(self._recalled - 1),
            ("down",): lambda: self._recall(self._recalled + 1),
            ("\t",): self._complete,
            (_ctrl("L"),): self._reset_screen,
            # Paged mode on and off, as on the machine.
            (_ctrl("N"),): lambda: machine.write(b"\x0e"),
            (_ctrl("O"),): lambda: machine.write(b"\x0f"),
        }
        self._actions = {key: action for keys, action in bindings.items() for key in keys}

    def read(self, prompt: bytes, text: str = "") -> str | None:
        """A line, starting from `text`; None at the end of input or on Ctrl-D. Escape is the usual error.

        The prompt is already on the screen.
        """
        self._prompt, self._line, self._cursor = prompt, [], 0
        self._recalled = len(self._history.lines)
        self._replace(0, 0, text)
        try:
            ended = self._edit()
        except BasicError:
            self._move_to(len(self._line))
            raise
        self._move_to(len(self._line))
        self._machine.write(_NEWLINE)
        line = "".join(self._line)
        # A pasted listing would push everything else out of the history.
        if not self._machine.keyboard.pasting:
            self._history.add(line)
        return None if ended and not line else line

    def _edit(self) -> bool:
        """Obeys keys until the line is entered. Says whether input has ended."""
        while True:
            key = reading.read_editing_key(self._machine)
            if key is None or (key == _ctrl("D") and not self._line):
                return True
            if key in ("\r", "\n"):
                return False
            if len(key) == 1 and self._machine.keyboard.pasting and key not in "\x08\x7f":
                self._insert(key)
            elif key in _COPY_CURSOR_KEYS or (self._machine.vdu.is_editing and key in _KEYS_WHILE_COPYING):
                if copied := self._machine.vdu.edit((_COPY_CURSOR_KEYS | _KEYS_WHILE_COPYING)[key]):
                    self._insert(chr(copied))
            elif key in self._actions:
                self._actions[key]()
            elif len(key) == 1 and key >= " ":
                self._insert(key)

    def _insert(self, text: str) -> None:
        self._replace(self._cursor, self._cursor, text)

    def _replace(self, start: int, end: int, text: str = "") -> None:
        """Puts `text` in place of part of the line, and the cursor after it."""
        rest = "".join(self._line[end:])
        # Rubbing out, unlike overprinting, also works at the graphics cursor.
        erase = _RIGHT * (len(self._line) - self._cursor) + _RUB_OUT * (len(self._line) - start)
        self._machine.write(erase + _drawn(text + rest) + _LEFT * len(rest))
        self._line[start:end] = text
        self._cursor = start + len(text)

    def _move_to(self, place: int) -> None:
        place = min(max(place, 0), len(self._line))
        self._machine.write(_RIGHT * (place - self._cursor) + _LEFT * (self._cursor - place))
        self._cursor = place

    def _redraw_after(self, output: bytes) -> None:
        behind = len(self._line) - self._cursor
        self._machine.write(
            _RIGHT * behind + output + self._prompt + _drawn("".join(self._line)) + _LEFT * behind
        )

    def _reset_screen(self) -> None:
        """Selecting the mode again restores all but the letters' shapes, their direction and *FX 3."""
        self._machine.oscli("FX 3,0")
        self._machine.oscli("FX 20")
        self._machine.write(_USUAL_MOVEMENT)
        select_mode(self._machine, self._machine.vdu.mode)
        self._machine.write(
            self._prompt + _drawn("".join(self._line)) + _LEFT * (len(self._line) - self._cursor)
        )

    def _word_start(self) -> int:
        return self._cursor - _past_next_word(reversed(self._line[: self._cursor]))

    def _word_end(self) -> int:
        return self._cursor + _past_next_word(self._line[self._cursor :])

    def _recall(self, place: int) -> None:
        lines = self._history.lines
        if not 0 <= place <= len(lines):
            return
        shown = "".join(self._line)
        if self._recalled == len(lines):
            self._unfinished = shown
        self._recalled = place
        wanted = lines[place] if place < len(lines) else self._unfinished
        same = shared_length(shown, wanted)
        self._move_to(len(shown))
        self._replace(same, len(shown), wanted[same:])

    def _complete(self) -> None:
        completion = complete("".join(self._line[: self._cursor]))
        if completion is None:
            self._insert(" ")
        elif not completion.candidates:
            self._machine.write(_BELL)
        elif completion.agreed != completion.typed:
            self._replace(self._cursor - len(completion.typed), self._cursor, completion.agreed)
        elif len(completion.candidates) > 1:
            self._redraw_after(_NEWLINE + " ".join(completion.candidates).encode() + _NEWLINE)


def _past_next_word(characters: Iterable[str]) -> int:
    return len(_NEXT_WORD.findall("".join(characters))[0])


def _drawn(text: str) -> bytes:
    """One cell for each character. A control code stays in the line, but must not act on the screen."""
    return _UNSHOWABLE.sub("?", text.replace("\t", " ")).encode("latin-1")
