"""HELP KEY: a key's number for INKEY, or the keys that a number tests."""

import re

from bbcbasic.machine.keys import KEY_NUMBERS, key_for_character, numbers_held_by

_ALIASES = {"enter": "return", "esc": "escape", "spacebar": "space", "control": "ctrl", "del": "delete"}
_ALIASES["false"] = "£"  # HELP is given tokens, and FALSE's is the code of £


def about_key(wanted: str) -> str:
    """In Markdown. `wanted` is a name such as `PAGE UP`, a character, or a negative number."""
    text = "".join(wanted.lower().split())
    if re.fullmatch(r"-[0-9]{1,3}|[0-9]{2,3}", text):
        number = abs(int(text))
        names = [name for name in KEY_NUMBERS if number - 1 in numbers_held_by(name)]
    else:
        name = _key_name(text)
        names, number = ([name], KEY_NUMBERS[name] + 1) if name else ([], 0)
    if not names:
        return "There is no such key. HELP KEYS lists them all."
    keys = " or ".join(map(str.upper, names))
    return f'`INKEY(-{number})` is TRUE while {keys} is down.\n\n```\n>IF INKEY(-{number}) PRINT "down"\n```'


def _key_name(text: str) -> str | None:
    if len(text) == 3 and text[0] == text[2] == '"':
        text = text[1]
    name = _ALIASES.get(text, re.sub("arrow|cursor", "", text))
    return name if name in KEY_NUMBERS else key_for_character(name)
