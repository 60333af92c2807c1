"""A terminal's keys, as presses of the machine's. Most terminals never say when a key comes up."""

import signal

from bbcbasic.frontends.terminal.decoding import Key, Motion
from bbcbasic.machine.keyboard import Keyboard

HOLD_TIME = 0.15
"""Seconds for which a key counts as down, after its last byte."""
_REPEAT_GAP = 0.08
"""The machine's own time between repeats. The same key again, sooner than this, may be the terminal's."""
_RUN_OF_REPEATS = 0.2


class TerminalKeys:
    def __init__(self, keyboard: Keyboard) -> None:
        self.has_releases = False
        """The kitty protocol is on."""
        self.program_polls = False
        """The last read had a time limit, as a game's has."""
        self._keyboard = keyboard
        self._release_at: dict[str, float] = {}
        self._ignoring = False
        self._last_key: Key | None = None
        self._last_seen = self._run_began = self._last_entered = 0.0

    def take(self, key: Key, now: float) -> None:
        keyboard = self._keyboard
        if key.ctrl and key.name == "c" and key.motion is Motion.PRESS:
            signal.raise_signal(signal.SIGINT)
        elif self.has_releases and key.is_sequence and key.name:
            if key.motion is Motion.PRESS:
                keyboard.key_down(key.name, key.text)
            elif key.motion is Motion.RELEASE:
                keyboard.key_up(key.name)
        elif key.motion is not Motion.RELEASE:
            if key.name:
                keyboard.hold(key.name)
                self._release_at[key.name] = now + HOLD_TIME
            if not self._is_surplus_repeat(key, now):
                self._strike(key)
                self._last_entered = now

    def ignore_repeats(self) -> None:
        """Take nothing more from the key that is down now, if one is."""
        self._ignoring = True

    def release_stale(self, now: float) -> None:
        for name in [name for name, moment in self._release_at.items() if moment <= now]:
            del self._release_at[name]
            self._keyboard.key_up(name)

    def _strike(self, key: Key) -> None:
        modifiers = ["shift"] * key.shift + ["ctrl"] * key.ctrl
        for name in modifiers:
            self._keyboard.hold(name)
        self._keyboard.strike(key.name, key.text)
        for name in modifiers:
            self._keyboard.key_up(name)

    def _is_surplus_repeat(self, key: Key, now: float) -> bool:
        """A terminal repeats three times as fast as the machine, which would leave a game no idle reads."""
        if key != self._last_key or now - self._last_seen >= _REPEAT_GAP:
            self._run_began, self._ignoring = now, False
        self._last_key, self._last_seen = key, now
        if self._ignoring:
            return True
        if not self.program_polls or now - self._run_began < _RUN_OF_REPEATS:
            return False
        return self._keyboard.waiting or now - self._last_entered < _REPEAT_GAP
