"""pygame's key events, as presses of the machine's keys."""

import time

import pygame

from bbcbasic.machine.keyboard import Keyboard
from bbcbasic.machine.keys import KEY_NUMBERS

_NAMES = {
    pygame.K_LSHIFT: "leftshift",
    pygame.K_LCTRL: "leftctrl",
    pygame.K_LALT: "leftalt",
    pygame.K_RSHIFT: "rightshift",
    pygame.K_RCTRL: "rightctrl",
    pygame.K_RALT: "rightalt",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_PAUSE: "break",
    pygame.K_CAPSLOCK: "capslock",
    pygame.K_NUMLOCK: "numlock",
    pygame.K_SCROLLLOCK: "scrolllock",
    pygame.K_PRINTSCREEN: "print",
    pygame.K_KP_ENTER: "keypadenter",
    pygame.K_HASH: "\\",
}
_PLACES = {
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\\\;'`,./", pygame.KSCAN_MINUS)),
}
"""By scancode, the machine's key that lies in that place."""
_SCANCODES = 511
_SOONEST_REPEAT = 0.1
"""Seconds after a press. Sooner text is typing: an accent that did not combine, or a quick second tap."""
_MODIFIERS = {*range(pygame.K_LCTRL, pygame.K_RGUI + 1), pygame.K_CAPSLOCK, pygame.K_MODE}


class WindowKeys:
    """Presses give held keys and control codes. Characters come from the text that follows a press.

    The host's auto-repeat is ignored: the machine repeats a held key at its own rate.
    """

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._last_pressed = ""
        """Until it is released."""
        self._awaits_text = False
        self._repeats_from = 0.0

    def press(self, event: pygame.Event) -> None:
        keyboard = self._keyboard
        name, *others = _names(event)
        for each in name, *others:
            keyboard.press(each)
        if event.key in _MODIFIERS:
            return
        self._last_pressed, self._awaits_text, self._repeats_from = name, False, 0.0
        if _is_paste(name, event.mod):
            keyboard.paste(_clipboard())
        elif name != "space" and keyboard.has_code(name):  # Space may finish an accent
            keyboard.key_down(name)
        elif name.startswith("keypad"):
            keyboard.key_down(name, name[-1])  # whatever the state of Num Lock
        elif not event.mod & pygame.KMOD_GUI:
            self._awaits_text, self._repeats_from = True, time.monotonic() + _SOONEST_REPEAT

    def release(self, event: pygame.Event) -> None:
        for name in _names(event):
            self._keyboard.key_up(name)
            if name == self._last_pressed:
                self._last_pressed = ""

    def take_text(self, text: str) -> None:
        if self._awaits_text or time.monotonic() < self._repeats_from or not self._last_pressed:
            self._awaits_text = False
            self._keyboard.type_text(self._last_pressed, text)


def _names(event: pygame.Event) -> list[str]:
    """The key's own name, and that of its place if it has none or the layout has no key of that name."""
    name = _NAMES.get(event.key) or pygame.key.name(event.key)
    if len(name) == 3 and name[0] + name[2] == "[]":
        return ["keypad" + name[1]]
    place = _PLACES.get(event.scancode, "")
    # The top row's digits need Shift on some layouts, but games mean those keys all the same.
    if name not in KEY_NUMBERS or place.isdigit():
        return [place or f"key {event.scancode}"]
    return [name, place] if place and not _layout_has(place) else [name]


def _layout_has(name: str) -> bool:
    # A key that the layout lacks is looked up at scancode 0.
    return pygame.key.ScancodeWrapper([False] + [True] * _SCANCODES)[ord(name)]


def _is_paste(name: str, modifiers: int) -> bool:
    if name == "insert":
        return bool(modifiers & pygame.KMOD_SHIFT)
    command = modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not modifiers & pygame.KMOD_ALT
    return name == "v" and bool(command)


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError):
        return ""
