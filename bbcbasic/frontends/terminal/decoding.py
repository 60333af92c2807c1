"""What a terminal sends, decoded: keys, in the old forms or the kitty protocol's; pastes; the mouse."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bbcbasic.machine.keys import KEY_NUMBERS, key_for_character


class Motion(Enum):
    PRESS = 1
    REPEAT = 2
    RELEASE = 3


class Key(NamedTuple):
    name: str
    """The machine's name for it, where the machine has such a key."""
    text: str = ""
    shift: bool = False
    ctrl: bool = False
    motion: Motion = Motion.PRESS
    is_sequence: bool = False
    """It came as a control sequence, and so under the kitty protocol its release will come too."""


class Paste(NamedTuple):
    text: str


class Pointer(NamedTuple):
    column: int
    row: int
    button: int | None
    """0, 1 or 2 from the left; None if the pointer only moved."""
    pressed: bool


class Report(Enum):
    KITTY_OFFERED = auto()
    FOCUS_LOST = auto()


Event = Key | Paste | Pointer | Report

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_LONGEST_TYPED_RUN = 32
"""More characters at once than this were pasted, by a terminal that does not mark pastes."""

_ITEM = re.compile(
    r"""\x1b\[(?P<parameters>\[|[0-?]*[ -/]*)(?P<final>[@-Z\\-~])
      | \x1bO(?P<short>[A-DFHMP-Sj-y])
      | (?P<reply>\x1bP[01>][+|][^\x1b]*\x1b\\)
      | (?P<text>[^\x1b]+)
      | (?P<unfinished>\x1b(?:\[(?:\[|[0-?]*[ -/]*)|O|P(?:[01>][^\x1b]*\x1b?)?)?\Z)
      | (?P<alt>\x1b(?=[^\x1b]|\x1b\[[A-D]))
      | \x1b""",
    re.VERBOSE,
)

_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "tab"}
_BY_LETTER |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "E": "keypad5"}
_BY_NUMBER = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_BY_NUMBER |= {code: f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)}
_KITTY = {9: "tab", 13: "return", 27: "escape", 32: "space", 127: "backspace", 57414: "keypadenter"}
_KITTY |= {57358: "capslock", 57359: "scrolllock", 57360: "numlock", 57361: "print", 57362: "break"}
_KITTY |= {57441: "leftshift", 57442: "leftctrl", 57443: "leftalt"}
_KITTY |= {57447: "rightshift", 57448: "rightctrl", 57449: "rightalt"}
_KITTY |= {code: "keypad" + key for code, key in enumerate("0123456789./*-+", 57399)}
_KITTY |= {code: "keypad" + key for code, key in enumerate("468293710.5", 57417)}  # with Num Lock off
_FIRST_PRIVATE_CODE = 57344
_SHIFT_BIT, _CTRL_BIT = 1, 4


class Decoder:
    """Takes the input in pieces, cut anywhere."""

    def __init__(self) -> None:
        self._unfinished = ""
        self._pasted: list[str] | None = None

    @property
    def undecided(self) -> bool:
        """An Escape has come, which may be the key or the start of a sequence. Only time will tell."""
        return bool(self._unfinished) and self._pasted is None

    def settle(self) -> list[Event]:
        """Nothing more came, so it was the key, or Alt with a key that begins a sequence."""
        if not self.undecided:
            return []
        rest, self._unfinished = self._unfinished[1:], ""
        return self.feed(rest) if rest else [Key("escape")]

    def feed(self, text: str) -> list[Event]:
        text, self._unfinished = self._unfinished + text, ""
        events: list[Event] = []
        position = 0
        while position < len(text):
            if self._pasted is not None:
                position = self._take_pasted(self._pasted, text, position, events)
                continue
            item = _ITEM.match(text, position)
            assert item
            position = item.end()
            if item[0] == _PASTE_START:
                self._pasted = []
            elif item["unfinished"]:
                self._unfinished = item[0]
            else:
                events += _decode(item)
        return events

    def _take_pasted(self, pasted: list[str], text: str, position: int, events: list[Event]) -> int:
        end = text.find(_PASTE_END, position)
        if end < 0:
            kept = max(position, len(text) - len(_PASTE_END))
            pasted.append(text[position:kept])
            self._unfinished = text[kept:]
            return len(text)
        events.append(Paste("".join(pasted) + text[position:end]))
        self._pasted = None
        return end + len(_PASTE_END)


def _decode(item: re.Match[str]) -> Iterator[Event]:
    if text := item["text"]:
        if len(text) > _LONGEST_TYPED_RUN and len(set(text)) > 1:
            yield Paste(text)
        else:
            yield from map(_plain_key, text)
    elif letter := item["short"]:
        # The keypad's "application" codes are its characters plus 64.
        yield Key(_BY_LETTER[letter]) if letter in _BY_LETTER else _plain_key(chr(ord(letter) - 64))
    elif item["final"]:
        if event := _control_sequence(item["parameters"], item["final"]):
            yield event
    elif not (item["reply"] or item["alt"]):  # Alt puts an Escape before a key's usual bytes
        yield Key("escape")


def _plain_key(character: str) -> Key:
    if character == "\x7f":
        return Key("backspace")
    return Key(key_for_character(character) or "", character)


def _control_sequence(parameters: str, final: str) -> Event | None:
    if parameters == "[":  # the Linux console's F1 to F5
        return Key(f"f{ord(final) - 64}") if "A" <= final <= "E" else None
    if parameters.startswith("?"):
        return Report.KITTY_OFFERED if final == "u" else None
    if final == "O":
        return Report.FOCUS_LOST
    if pointer := re.fullmatch(r"<([0-9]{1,3});([0-9]{1,5});([0-9]{1,5})", parameters):
        code, column, row = map(int, pointer.groups())
        is_button = code & 0b1110_0000 == 0 and code & 3 < 3  # and not a move or the wheel
        return Pointer(column - 1, row - 1, code & 3 if is_button else None, final == "M")
    if not re.fullmatch(r"[0-9]{0,7}([:;][0-9]{0,7})*", parameters):
        return None
    codes, state, characters = (
        [int(number or 0) for number in field.split(":")] for field in (parameters + ";;").split(";")[:3]
    )
    modifiers = max(state[0] - 1, 0)
    shift, ctrl = bool(modifiers & _SHIFT_BIT) or final == "Z", bool(modifiers & _CTRL_BIT)
    motion = Motion(state[1]) if state[1:2] in ([2], [3]) else Motion.PRESS
    text = "".join(chr(code) for code in characters if 32 <= code < 0x110000)
    if final == "u":
        name, text = _kitty_key(codes, text, shift)
    elif final == "~":
        name = _BY_NUMBER.get(codes[0], "") or _KITTY.get(codes[0], "")
    else:
        name = _BY_LETTER.get(final, "") if codes[0] <= 1 else ""  # or it is a late report of the cursor
    if name.startswith("keypad") and name != "keypadenter":
        text = name[-1]
    return Key(name, text, shift, ctrl, motion, is_sequence=True) if name or text else None


def _kitty_key(codes: list[int], text: str, shift: bool) -> tuple[str, str]:
    """`codes` are the key, the key with Shift, and the key in that place on a US keyboard."""
    key, shifted, standard = [*codes, 0, 0][:3]
    if key in _KITTY or not 32 < key < _FIRST_PRIVATE_CODE:
        return _KITTY.get(key, ""), text
    name = next(
        (chr(code) for code in (key, standard) if code < 256 and chr(code) in KEY_NUMBERS), f"key {key}"
    )
    return name, text or chr(shifted if shift and 32 < shifted < _FIRST_PRIVATE_CODE else key)
