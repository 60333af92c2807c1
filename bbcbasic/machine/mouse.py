"""The mouse and its pointer."""

from collections.abc import Callable

from bbcbasic.machine.clock import Clock
from bbcbasic.machine.keyboard import Keyboard

SELECT, MENU, ADJUST = 4, 2, 1
_BUTTON_KEYS = {SELECT: "select", MENU: "menu", ADJUST: "adjust"}
_LAST_SHAPE = 4
_ANYWHERE = (-32768, -32768, 32767, 32767)


class Mouse:
    """A front end's positions are in graphics units from the bottom left; a program's, from `origin`."""

    def __init__(self, keyboard: Keyboard, clock: Clock, origin: Callable[[], tuple[int, int]]) -> None:
        self.x = 0
        self.y = 0
        self.pointer = 0
        """The pointer's shape; 0 while the program has not turned it on."""
        self.unlinked = False
        """Bit 7 of the pointer's setting: it does not follow the mouse."""
        self._pointer_place: tuple[int, int] | None = None
        self.moved_by_program = False
        """Set by MOUSE TO, for a front end that can move the host's pointer to follow; it clears this."""
        self._keyboard = keyboard
        self._clock = clock
        self._origin = origin
        self._bounds = _ANYWHERE
        self._unread_clicks = 0

    def move(self, x: int, y: int) -> None:
        left, bottom, right, top = self._bounds
        if not self.unlinked:
            self._pointer_place = None
        self.x = max(left, min(x, right))
        self.y = max(bottom, min(y, top))

    def press(self, button: int) -> None:
        self._unread_clicks |= button
        self._keyboard.hold(_BUTTON_KEYS[button])

    def release(self, button: int) -> None:
        self._keyboard.key_up(_BUTTON_KEYS[button])

    def read(self, *, buttons: bool = True) -> tuple[int, int, int, int]:
        """The position, the buttons, and the time."""
        origin_x, origin_y = self._origin()
        pressed = self.read_buttons() if buttons else 0
        return self.x - origin_x, self.y - origin_y, pressed, self._clock.centiseconds()

    def read_buttons(self) -> int:
        """The buttons down. As with the real mouse buffer, a click between two reads is not missed."""
        clicks, self._unread_clicks = self._unread_clicks, 0
        return clicks | sum(button for button, name in _BUTTON_KEYS.items() if self._keyboard.is_held(name))

    def flush(self) -> None:
        self._unread_clicks = 0

    def place(self, x: int, y: int) -> None:
        self.move(*self._on_screen(x, y))
        self.moved_by_program = True

    def select_pointer(self, setting: int) -> int:
        """OS_Byte 106, which gives the old setting. A shape that does not exist changes nothing."""
        old = self.pointer | self.unlinked << 7
        if setting & 0x7F <= _LAST_SHAPE:
            self.pointer, self.unlinked = setting & 0x7F, bool(setting & 0x80)
        return old

    def place_pointer(self, x: int, y: int) -> None:
        """POINT TO. The place is only kept: the pointer that is seen is the host's."""
        self._pointer_place = self._on_screen(x, y)

    def read_pointer(self) -> tuple[int, int]:
        (x, y), (origin_x, origin_y) = self._pointer_place or (self.x, self.y), self._origin()
        return x - origin_x, y - origin_y

    def confine(self, left: int, bottom: int, right: int, top: int) -> None:
        (left, bottom), (right, top) = self._on_screen(left, bottom), self._on_screen(right, top)
        if left <= right and bottom <= top:
            self._bounds = (left, bottom, right, top)
            self.move(self.x, self.y)

    def reset(self) -> None:
        """A change of mode turns the pointer off and frees it."""
        self.select_pointer(0)
        self._bounds = _ANYWHERE

    def _on_screen(self, x: int, y: int) -> tuple[int, int]:
        """Co-ordinates have sixteen bits."""
        origin_x, origin_y = self._origin()
        return (x + origin_x + 0x8000) % 0x10000 - 0x8000, (y + origin_y + 0x8000) % 0x10000 - 0x8000
