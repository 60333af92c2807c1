"""Key scripts: text that stands in for a person at the keyboard."""

import re
from enum import Enum, auto
from typing import NamedTuple

from bbcbasic.machine.keys import KEY_NUMBERS, key_code


class Action(Enum):
    KEY = auto()
    IDLE = auto()
    HOLD = auto()
    RELEASE = auto()
    STOP = auto()


class ScriptStep(NamedTuple):
    action: Action
    number: int = 0
    """A key's code, or how many reads are idle."""
    key: str = ""
    """The key to hold or release."""


_ITEM = re.compile(r"\{([^{}]*)\}|(.)", re.DOTALL)


def parse_key_script(script: str) -> list[ScriptStep]:
    """Raises ValueError, naming the item at fault."""
    return [
        _character(item[2]) if item[2] else _braced(item[1])
        for item in _ITEM.finditer(script.replace("\r\n", "\n"))
    ]


def _character(character: str) -> ScriptStep:
    if character == "{":
        raise ValueError("the key script has a { with no }; write {123} for the key itself")
    if character > "\xff":
        raise ValueError(f"the key script has {character!r}, which is not in Latin-1")
    return ScriptStep(Action.KEY, 13 if character == "\n" else ord(character))


def _braced(item: str) -> ScriptStep:
    word = item.strip().lower()
    if word == "stop":
        return ScriptStep(Action.STOP)
    if idle := re.fullmatch(r"idle(?: +([0-9]{1,10}))?", word):
        return ScriptStep(Action.IDLE, int(idle[1] or 1))
    if re.fullmatch(r"[0-9]{1,3}", word) and int(word) < 256:
        return ScriptStep(Action.KEY, int(word))
    if word[:1] in ("+", "-") and word[1:] in KEY_NUMBERS:
        return ScriptStep(Action.HOLD if word[0] == "+" else Action.RELEASE, key=word[1:])
    if (code := key_code(word, "", shift=False, ctrl=False)) is not None:
        return ScriptStep(Action.KEY, 127 if word == "delete" else code)
    raise ValueError(
        f"the key script has an unknown item, {'{' + item + '}'!r}; "
        "items are like {return}, {left}, {65}, {idle 5}, {+shift}, {-shift} and {stop}"
    )
