"""The keyboard: held keys, auto-repeat, the buffer, Escape, and the other sources of keys.

Nothing here waits: Machine does that.
"""

from collections import deque
from collections.abc import Callable

from bbcbasic.machine import keys
from bbcbasic.machine.clock import TICK, Clock
from bbcbasic.machine.keyscript import ScriptPlayer, parse_key_script
from bbcbasic.machine.settings import Setting

BUFFER_SIZE = 255
RETURN = 13
ESCAPE = 27
_CAPS_LOCK_OFF, _LOWER_CASE = 0x10, 0x20
_COPY_KEYS = ("copy", "left", "right", "down", "up")
_NEXT_IS_PLAIN = -256  # a 0 that a program put in the buffer
_SHORTEST_PRESS = 4 * TICK  # a host may report a quick tap's two halves together
_SHIFT_NUMBERS = (keys.SHIFT, keys.KEY_NUMBERS["leftshift"], keys.KEY_NUMBERS["rightshift"])


class Keyboard:
    def __init__(
        self,
        clock: Clock,
        settings: bytearray,
        read_exec: Callable[[], int | None],
        on_escape: Callable[[], None],
    ) -> None:
        self.escape_pending = False
        self.input_ended = False
        self.pasting = False
        """The last key read came from pasted text or a file, and not from a keystroke."""
        self.shift_tested = False
        """A program has asked whether Shift is down, which not every front end can tell."""
        self.has_caps_lock = False
        """The machine's own Caps Lock makes capitals, and not only the host's."""
        self._host_caps_flipped = self._was_inserted = False
        self.function_keys = [""] * 16
        self.edit: Callable[[str], int | None] = lambda key: None
        """Copy-key editing: it is given Copy or a cursor key by name, and gives any character copied."""
        self._clock = clock
        self._settings = settings
        self._read_exec = read_exec
        self._on_escape = on_escape
        self._expansion: deque[int] = deque()  # the rest of a function key's text
        self._buffer: deque[int] = deque()
        # Pasted text and standard input, which no flush loses, and the codes of keys struck behind them.
        self._stream: deque[str | int] = deque()
        self._stream_ended_in_cr = False
        self.script: ScriptPlayer | None = None
        self._held: dict[str, tuple[int, ...]] = {}
        self._down_until: dict[int, int] = {}
        self._repeating: tuple[str, int] | None = None
        self._repeat_due = 0

    # What front ends call

    def key_down(self, name: str, text: str = "") -> None:
        """Press a key, which repeats until `key_up`. `text` is what the host's layout makes of it.

        `name` is in keys.KEY_NUMBERS, or is any other word for a key that the machine lacks.
        """
        self.press(name)
        if (code := self._code(name, text)) is not None:
            self._enter_and_repeat(name, code)

    def press(self, name: str) -> None:
        """As `hold`, for long enough that a program sees even a quick tap."""
        if name == "capslock" and self.has_caps_lock:
            self._settings[Setting.KEYBOARD_STATUS] ^= _CAPS_LOCK_OFF
            self._host_caps_flipped ^= True
        self.hold(name)
        self._down_until |= dict.fromkeys(self._held[name], self._clock.now() + _SHORTEST_PRESS)

    def has_code(self, name: str) -> bool:
        """Whether the key now enters a code of its own, whatever the host's layout makes of it."""
        return self._code(name, "") is not None

    def type_text(self, name: str, text: str) -> None:
        """Enter what the host's layout made of a key. The last character repeats while that key is held."""
        for character in text:
            self._enter_and_repeat(name, ord(character))

    def key_up(self, name: str) -> None:
        self._held.pop(name, None)
        if self._repeating and self._repeating[0] == name:
            self._repeating = None

    def hold(self, name: str) -> None:
        """Make a key test as down, until `key_up`, without entering anything."""
        self._held[name] = keys.numbers_held_by(name) if name in keys.KEY_NUMBERS else ()

    def strike(self, name: str, text: str = "") -> None:
        """Enter one keystroke, with no hold and no repeat. A plain character needs no name."""
        code = self._code(name, text)
        if code is not None:
            self._enter(code)

    def release_all(self) -> None:
        self._held.clear()
        self._down_until.clear()
        self._repeating = None

    def paste(self, text: str) -> None:
        """Queue any amount of text, to be read after the buffer. Each kind of line end is Return."""
        if not text:
            return
        rest = text.removeprefix("\n") if self._stream_ended_in_cr else text
        self._stream_ended_in_cr = text.endswith("\r")
        self._stream.extend(rest.replace("\r\n", "\r").replace("\n", "\r"))

    def end_input(self) -> None:
        """Nothing more will be typed."""
        self.input_ended = True

    def use_script(self, script: str | None) -> None:
        """Make a key script the program's only keyboard, or with None go back. Raises ValueError."""
        steps = None if script is None else parse_key_script(script)
        self.release_all()
        if self.script:
            self.script.close()
        self.script = None if steps is None else ScriptPlayer(steps, self, self._clock)

    def flush(self) -> None:
        """Empty the buffer. Pasted text, standard input and the script stay: they are yet to be typed."""
        self._buffer.clear()
        self._expansion.clear()

    def drop_typing(self) -> None:
        """Forget all that was typed or pasted, and stop a held key from repeating."""
        self.flush()
        self._stream.clear()
        self._repeating = None

    # What the OS calls

    @property
    def scripted(self) -> bool:
        return self.script is not None

    @property
    def waiting(self) -> bool:
        """Whether the prompt has more to read at once."""
        return bool(self._expansion or self._buffer or self._stream)

    @property
    def has_inserted_keys(self) -> bool:
        """Whether what waits came from *FX 138, by which a program types commands for when it has ended."""
        return self._was_inserted and bool(self._expansion or self._buffer)

    @property
    def repeat_due(self) -> int | None:
        """When the held key next repeats."""
        return self._repeat_due if self._repeating else None

    def is_down(self, number: int) -> bool:
        self._clock.note_poll()
        self.shift_tested |= number in _SHIFT_NUMBERS
        if number in self._down_until and self._clock.now() < self._down_until[number]:
            return True
        return any(number in numbers for numbers in self._held.values())

    def is_held(self, name: str) -> bool:
        return any(keys.KEY_NUMBERS[name] in numbers for numbers in self._held.values())

    def first_down(self, lowest: int) -> int | None:
        self._clock.note_poll()
        return min((n for numbers in self._held.values() for n in numbers if n >= lowest), default=None)

    def insert(self, code: int) -> bool:
        """Put a byte in the buffer, as *FX 138 does; from &80 it means a function or cursor key."""
        if len(self._buffer) >= BUFFER_SIZE:
            return False
        self._buffer.append(-code if code >= 0x80 else code or _NEXT_IS_PLAIN)
        self._was_inserted = True
        return True

    def count_waiting(self) -> int:
        self._type_ahead()
        return min(len(self._buffer), BUFFER_SIZE)

    def peek(self, *, remove: bool) -> int | None:
        self._type_ahead()
        if not self._buffer:
            return None
        return abs(self._buffer.popleft() if remove else self._buffer[0]) & 0xFF

    def stop_repeating(self) -> None:
        self._repeating = None

    def signal_escape(self) -> None:
        self.escape_pending = True
        self._on_escape()

    def is_escape(self, code: int) -> bool:
        """Whether typing this now means Escape, and so is no character."""
        settings = self._settings
        return code == settings[Setting.ESCAPE_CHARACTER] and not settings[Setting.ESCAPE_IS_A_KEY]

    def press_escape(self) -> bool:
        """Says whether it had any effect: *FX 200 drops it."""
        is_heeded = not self._settings[Setting.ESCAPE_AND_BREAK] & 1
        if is_heeded:
            self.signal_escape()
        return is_heeded

    @property
    def expansion_left(self) -> int:
        """How much of a function key's text is still to be read."""
        return len(self._expansion)

    def cut_expansion(self, length: int) -> None:
        """Keep no more than its last `length` characters."""
        while len(self._expansion) > length:
            self._expansion.popleft()

    def auto_repeat(self) -> None:
        if self._repeating is None or (now := self._clock.now()) < self._repeat_due:
            return
        rate = self._settings[Setting.REPEAT_RATE] * TICK
        # Repeats never pile up behind a program that is not reading them.
        if not self.waiting and not self.is_escape(self._repeating[1]):
            self._enter(self._repeating[1])
        self._repeat_due += rate * ((now - self._repeat_due) // rate + 1) if rate else 0
        if not rate:
            self._repeating = None

    def take(self, *, timed: bool) -> int | None:
        """The program's next character, if one is there."""
        while (code := self._next_code(timed, self.script)) is not None:
            character = code if code >= 0 else self._interpret(-code)
            if character is not None:
                return character if character < 256 else _as_latin_1(character)
        return None

    def take_for_editor(self) -> str | None:
        """The prompt's next character, or the name of an editing key. The script is not for the prompt."""
        while (code := self._next_code(False, None)) is not None:
            if code >= 0:
                return chr(code)
            if -code in keys.EDITING_KEYS:
                return keys.EDITING_KEYS[-code]
            self._expand(-code)
        return None

    def take_pasted_text(self) -> str:
        """The pasted characters that come next, up to a control code: much quicker than one by one."""
        stream, text = self._stream, []
        escape = chr(self._settings[Setting.ESCAPE_CHARACTER])
        if not (self._expansion or self._buffer):
            while stream and isinstance(item := stream[0], str) and item >= " " and item != escape:
                text.append(item)
                stream.popleft()
        return "".join(text)

    def _code(self, name: str, text: str) -> int | None:
        # AltGr reaches some hosts as Ctrl with Alt.
        ctrl = self.is_held("ctrl") and not self.is_held("alt")
        code = keys.key_code(name, text, shift=self.is_held("shift"), ctrl=ctrl)
        return self._settings[Setting.TAB_CODE] if name == "tab" else code

    def _enter_and_repeat(self, name: str, code: int) -> None:
        self._enter(code)
        delay = self._settings[Setting.REPEAT_DELAY]
        self._repeating = (name, code) if delay and name in self._held else None
        self._repeat_due = self._clock.now() + delay * TICK

    def _enter(self, code: int) -> None:
        self._was_inserted = self.has_inserted_keys
        if self.has_caps_lock and ord("a") <= code | _LOWER_CASE <= ord("z"):
            is_locked = not self._settings[Setting.KEYBOARD_STATUS] & _CAPS_LOCK_OFF
            code = code & ~_LOWER_CASE if is_locked else code ^ _LOWER_CASE * self._host_caps_flipped
        if self.is_escape(code):
            if self.press_escape():
                self._stream.clear()
        elif self._stream:
            self._stream.append(code)
        elif not self._settings[Setting.KEYBOARD_DISABLED]:
            (self._stream if self.scripted else self._buffer).append(code)

    def _next_code(self, timed: bool, script: ScriptPlayer | None) -> int | None:
        if self.escape_pending:
            return None
        byte = self._read_exec()
        self.pasting = byte is not None
        if byte is not None:
            return byte
        if self._expansion:
            return self._expansion.popleft()
        self.auto_repeat()
        while self._buffer:
            if (code := self._buffer.popleft()) != _NEXT_IS_PLAIN:
                return code
            if self._buffer:
                return abs(self._buffer.popleft()) & 0xFF
        return self._next_to_be_typed(timed, script)

    def _type_ahead(self) -> None:
        """A program that only looks in the buffer must still find the script's or the stream's next key."""
        if not self._buffer and (code := self._next_to_be_typed(True, self.script)) is not None:
            self._buffer.append(code)

    def _next_to_be_typed(self, timed: bool, script: ScriptPlayer | None) -> int | None:
        self._clock.note_poll()
        while True:
            if script is not None:
                code = script.next_key(timed=timed)
            else:
                item = self._stream.popleft() if self._stream else None
                self.pasting = isinstance(item, str)
                code = ord(item) if isinstance(item, str) else item
            if code is None or not self.is_escape(code):
                return code
            if self.press_escape():
                return None

    def _interpret(self, code: int) -> int | None:
        """The character that a special key gives, under *FX 4 and *FX 221 to 228."""
        if code < 0x80:
            return code
        row, column = divmod(code - 0x80, 16)
        if row < 4 and column >= 11:  # Copy and the cursor keys
            cursor_keys = self._settings[Setting.CURSOR_KEYS]
            if cursor_keys == 0:
                return self.edit(_COPY_KEYS[column - 11])
            if cursor_keys == 1:
                return 135 + column - 11
        base = self._settings[Setting.CODES_FROM_80 + row if row < 4 else Setting.CODES_FROM_C0 + row - 4]
        if base == 1:
            self._expand(code)
        elif base == 2:
            self._expansion.append(code)
            return 0
        return (base + column) & 0xFF if base > 2 else None

    def _expand(self, code: int) -> None:
        self._expansion.extend(self.function_keys[code & 15].encode("latin-1"))


def _as_latin_1(character: int) -> int:
    """A byte that was not UTF-8 arrives as a lone surrogate. The machine has no other characters."""
    return character - 0xDC00 if 0xDC80 <= character <= 0xDCFF else ord("?")
