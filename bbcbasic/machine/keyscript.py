"""Key scripts: text that stands in for a person at the keyboard."""

import re
from collections import deque
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bbcbasic.errors import Quit
from bbcbasic.machine.clock import TICK, Clock
from bbcbasic.machine.keys import KEY_NUMBERS, key_code


class Action(Enum):
    KEY = auto()
    IDLE = auto()
    WAIT = auto()
    HOLD = auto()
    RELEASE = auto()
    STOP = auto()


class ScriptStep(NamedTuple):
    action: Action
    number: int = 0
    """A key's code, how many reads are idle, or the centiseconds to wait."""
    key: str = ""
    """The key to hold or release."""


class ScriptedKeys(Protocol):
    """What a script needs of the keyboard."""

    def hold(self, name: str) -> None: ...

    def key_up(self, name: str) -> None: ...

    def is_escape(self, code: int) -> bool: ...

    def press_escape(self) -> bool: ...


class ScriptPlayer:
    """Gives a script's keys to the reads that ask for them, and plays its waits by the clock."""

    def __init__(self, steps: list[ScriptStep], keyboard: ScriptedKeys, clock: Clock) -> None:
        self._steps = deque(steps)
        self._keyboard = keyboard
        self._clock = clock
        self.is_waiting = False
        self._hold_and_release()
        self.start_any_wait()

    def close(self) -> None:
        self._clock.cancel_alarm(self._end_wait)

    def next_key(self, *, timed: bool) -> int | None:
        steps = self._steps
        self.start_any_wait()
        while steps and not self.is_waiting:
            step = steps.popleft()
            if step.action is Action.STOP:
                raise Quit
            if step.action in _HOLDS:
                self._hold_or_release(step)
            elif step.action is Action.IDLE and timed and step.number:
                if step.number > 1:
                    steps.appendleft(ScriptStep(Action.IDLE, step.number - 1))
                return None
            else:
                self.start_any_wait()
                if step.action is Action.KEY:
                    return step.number
        return None

    def start_any_wait(self) -> None:
        """A wait starts as soon as only holds and releases lie before it."""
        ahead = (step.action for step in self._steps if step.action not in _HOLDS)
        if not self.is_waiting and next(ahead, None) is Action.WAIT:
            self._hold_and_release()
            self.is_waiting = True
            self._clock.set_alarm(self._end_wait, self._clock.now() + self._steps.popleft().number * TICK)

    def _hold_and_release(self) -> None:
        while self._steps and self._steps[0].action in _HOLDS:
            self._hold_or_release(self._steps.popleft())

    def _hold_or_release(self, step: ScriptStep) -> None:
        (self._keyboard.hold if step.action is Action.HOLD else self._keyboard.key_up)(step.key)

    def _end_wait(self) -> None:
        """What needs no read acts now."""
        self.is_waiting = False
        self._hold_and_release()
        step = self._steps[0] if self._steps else ScriptStep(Action.IDLE)
        if step.action is Action.STOP:
            raise Quit
        if step.action is Action.KEY and self._keyboard.is_escape(step.number):
            self._steps.popleft()
            self._keyboard.press_escape()
        self.start_any_wait()


_HOLDS = Action.HOLD, Action.RELEASE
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
    if wait := re.fullmatch(r"wait +([0-9]{1,10})", word):
        return ScriptStep(Action.WAIT, int(wait[1]))
    if re.fullmatch(r"[0-9]{1,3}", word) and int(word) < 256:
        return ScriptStep(Action.KEY, int(word))
    if word[:1] in ("+", "-") and word[1:] in KEY_NUMBERS:
        return ScriptStep(Action.HOLD if word[0] == "+" else Action.RELEASE, key=word[1:])
    if (code := key_code(word, "", shift=False, ctrl=False)) is not None:
        return ScriptStep(Action.KEY, 127 if word == "delete" else code)
    raise ValueError(
        f"the key script has an unknown item, {'{' + item + '}'!r}; "
        "items are like {return}, {left}, {65}, {idle 5}, {wait 50}, {+shift}, {-shift} and {stop}"
    )
