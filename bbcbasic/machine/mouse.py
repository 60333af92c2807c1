"""The mouse and its pointer."""

from typing import TYPE_CHECKING

from bbcbasic.machine.keyboard import Keyboard

if TYPE_CHECKING:
    from bbcbasic.machine.machine import Machine

SELECT, MENU, ADJUST = 4, 2, 1
_BUTTON_KEYS = {SELECT: "select", MENU: "menu", ADJUST: "adjust"}
_ANYWHERE = (-32768, -32768, 32767, 32767)


class Mouse:
    """Positions are in graphics units from the screen's bottom left, whatever the graphics origin."""

    def __init__(self, keyboard: Keyboard) -> None:
        self.x = 0
        self.y = 0
        self.pointer = 0
        """The pointer's shape; 0 while the program has not turned it on."""
        self.moved_by_program = False
        """Set by MOUSE TO, for a front end that can move the host's pointer to follow; it clears this."""
        self._keyboard = keyboard
        self._bounds = _ANYWHERE
        self._unread_clicks = 0

    def move(self, x: int, y: int) -> None:
        left, bottom, right, top = self._bounds
        self.x = max(left, min(x, right))
        self.y = max(bottom, min(y, top))

    def press(self, button: int) -> None:
        self._unread_clicks |= button
        self._keyboard.hold(_BUTTON_KEYS[button])

    def release(self, button: int) -> None:
        self._keyboard.key_up(_BUTTON_KEYS[button])

    def read_buttons(self) -> int:
        """The buttons down. As with the real mouse buffer, a click between two reads is not missed."""
        clicks, self._unread_clicks = self._unread_clicks, 0
        return clicks | sum(button for button, name in _BUTTON_KEYS.items() if self._keyboard.is_held(name))

    def flush(self) -> None:
        self._unread_clicks = 0

    def place(self, x: int, y: int) -> None:
        self.move(x, y)
        self.moved_by_program = True

    def confine(self, left: int, bottom: int, right: int, top: int) -> None:
        if left <= right and bottom <= top:
            self._bounds = (left, bottom, right, top)
            self.move(self.x, self.y)

    def reset(self) -> None:
        """A change of mode turns the pointer off and frees it."""
        self.pointer = 0
        self._bounds = _ANYWHERE


def read_mouse(machine: "Machine", *, buttons: bool = True) -> tuple[int, int, int, int]:
    """The position from the graphics origin, the buttons, and the time."""
    mouse = machine.mouse
    origin_x, origin_y = machine.vdu.origin
    pressed = mouse.read_buttons() if buttons else 0
    return mouse.x - origin_x, mouse.y - origin_y, pressed, machine.clock.centiseconds()


def place_mouse(machine: "Machine", x: int, y: int) -> None:
    machine.mouse.place(*_on_screen(machine, x, y))


def confine_mouse(machine: "Machine", left: int, bottom: int, right: int, top: int) -> None:
    machine.mouse.confine(*_on_screen(machine, left, bottom), *_on_screen(machine, right, top))


def _on_screen(machine: "Machine", x: int, y: int) -> tuple[int, int]:
    """Co-ordinates have sixteen bits."""
    origin_x, origin_y = machine.vdu.origin
    return (x + origin_x + 0x8000) % 0x10000 - 0x8000, (y + origin_y + 0x8000) % 0x10000 - 0x8000
