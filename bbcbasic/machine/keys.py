"""The keys: their names, their numbers, and the codes that they give."""

SHIFT = 0

KEY_NUMBERS = {
    "shift": 0,
    "ctrl": 1,
    "alt": 2,
    "leftshift": 3,
    "leftctrl": 4,
    "leftalt": 5,
    "rightshift": 6,
    "rightctrl": 7,
    "rightalt": 8,
    "select": 9,
    "menu": 10,
    "adjust": 11,
    **dict(zip("abcdefghijklm", (65, 100, 82, 50, 34, 67, 83, 84, 37, 69, 70, 86, 101), strict=True)),
    **dict(zip("nopqrstuvwxyz", (85, 54, 55, 16, 51, 81, 35, 53, 99, 33, 66, 68, 97), strict=True)),
    **dict(zip("0123456789", (39, 48, 49, 17, 18, 19, 52, 36, 21, 38), strict=True)),
    **dict(zip("`-=£[]\\;',./", (45, 23, 93, 46, 56, 88, 120, 87, 79, 102, 103, 104), strict=True)),
    "f0": 32,
    "print": 32,
    "f1": 113,
    "f2": 114,
    "f3": 115,
    "f4": 20,
    "f5": 116,
    "f6": 117,
    "f7": 22,
    "f8": 118,
    "f9": 119,
    "f10": 30,
    "f11": 28,
    "f12": 29,
    "scrolllock": 31,
    "break": 44,
    "escape": 112,
    "tab": 96,
    "capslock": 64,
    "space": 98,
    "return": 73,
    "backspace": 47,
    "delete": 89,
    "insert": 61,
    "home": 62,
    "end": 105,
    "copy": 105,
    "pageup": 63,
    "pagedown": 78,
    "left": 25,
    "right": 121,
    "up": 57,
    "down": 41,
    "numlock": 77,
    "keypadenter": 60,
    "keypad0": 106,
    "keypad1": 107,
    "keypad2": 124,
    "keypad3": 108,
    "keypad4": 122,
    "keypad5": 123,
    "keypad6": 26,
    "keypad7": 27,
    "keypad8": 42,
    "keypad9": 43,
    "keypad+": 58,
    "keypad-": 59,
    "keypad*": 91,
    "keypad/": 74,
    "keypad.": 76,
    "keypad#": 90,
}
"""Internal key numbers, by name. INKEY(-n) tests key n-1."""

_SHIFTED = dict(zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True))

# A key also answers for "either Shift", and for the BBC Micro key that lay in its place: @ : ^ and _.
_ALSO = {3: 0, 6: 0, 4: 1, 7: 1, 5: 2, 8: 2, 49: 71, 87: 72, 79: 72, 52: 24, 23: 95}

# Codes from &80 name keys that the OS interprets. They are kept negative, apart from Latin-1 characters.
_CODES = {
    "return": 13,
    "keypadenter": 13,
    "tab": 9,
    "backspace": 8,
    "escape": 27,
    "space": 32,
    "home": -30,
    "delete": -127,
    "print": -0x80,
    "insert": -0xCD,
    "pagedown": -0x9E,
    "pageup": -0x9F,
    "end": -0x8B,
    "copy": -0x8B,
    "left": -0x8C,
    "right": -0x8D,
    "down": -0x8E,
    "up": -0x8F,
    **{f"f{n}": -(0x80 + n if n < 10 else 0xC0 + n) for n in range(13)},
}

EDITING_KEYS = {
    -_CODES[name]: name for name in ("home", "delete", "insert", "end", "left", "right", "down", "up")
} | {0x9E: "pagedown", 0x9F: "pageup", 0xAC: "ctrl+left", 0xAD: "ctrl+right"}


def key_for_character(character: str) -> str | None:
    """The name of the key that types a character, if there is one."""
    named = {" ": "space", "\r": "return", "\n": "return", "\t": "tab", "\x1b": "escape"}
    name = (named | _SHIFTED).get(character, character.lower())
    return name if name in KEY_NUMBERS else None


def numbers_held_by(name: str) -> tuple[int, ...]:
    """Every key number that tests true while this key is down."""
    number = KEY_NUMBERS[name]
    return (number, _ALSO[number]) if number in _ALSO else (number,)


def key_code(name: str, text: str, *, shift: bool, ctrl: bool) -> int | None:
    """What a keystroke enters. `text` is what the host's layout made of it, if anything."""
    if name in _CODES:
        code = _CODES[name]
        return -(-code ^ (0x10 * shift) ^ (0x20 * ctrl)) if code <= -0x80 else code
    if ctrl and len(name) == 1 and "@" <= name.upper() <= "_" and not text[:1] > "~":
        return ord(name) & 31
    return ord(text[0]) if text else None
