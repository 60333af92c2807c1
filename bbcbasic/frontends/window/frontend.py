"""--window: the screen, keyboard, mouse and sound, through pygame."""

import os
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import numpy as np
import pygame

from bbcbasic.errors import Halt, Left
from bbcbasic.frontends.base import Activity, FrontEnd, Unavailable
from bbcbasic.frontends.geometry import USUAL_SIZE, Placement, Size, natural_size, place, size_in_units
from bbcbasic.frontends.streams import printable, standard_error_silenced
from bbcbasic.frontends.window.keys import WindowKeys
from bbcbasic.frontends.window.speaker import Speaker
from bbcbasic.frontends.window.x_server import XServer
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.mouse import ADJUST, MENU, SELECT
from vdu import Picture

_POLL = 0.008
"""Seconds between looks for events. pygame's own timed wait looks every millisecond, at more cost."""
_SHARE_OF_DESKTOP = 0.92
_BUTTONS = {pygame.BUTTON_LEFT: SELECT, pygame.BUTTON_MIDDLE: MENU, pygame.BUTTON_RIGHT: ADJUST}
_ALTERNATIVES = "--terminal, --text or --headless"
_DOING = {
    Activity.ENDED: " has ended: type RUN to run it again, or QUIT",
    Activity.WATCHING: " will run again when it is saved",
    Activity.DEBUGGING: " is stopped in the debugger",
}


class WindowFrontEnd(FrontEnd):
    live = True
    audible = True
    shows_screen = True

    def __init__(
        self, machine: Machine, name: str, scale: int | None = None, fullscreen: bool = False
    ) -> None:
        super().__init__(machine, name)
        _start_display()
        self._desktop = pygame.display.get_desktop_sizes()[0]
        self._scale = scale
        self._fullscreen = fullscreen
        self._resized_by_user = False
        self._size = (0, 0)
        self._box = Placement(0, 0, *USUAL_SIZE)
        self._frame: Picture | None = None
        self._keys = WindowKeys(machine.keyboard)
        self._speaker = Speaker()
        try:
            pygame.display.set_icon(_icon())
            self._open_window(self._size_for_mode())
        except pygame.error as problem:
            pygame.display.quit()
            raise Unavailable(f"cannot open a window ({problem})", _ALTERNATIVES) from None
        self._server = XServer()

    @contextmanager
    def opened(self) -> Iterator[None]:
        try:
            self.set_activity(self.activity)
            yield
            while self._speaker.busy:
                self._speaker.feed()
                time.sleep(_POLL)
        finally:
            self._server.close_window()

    def set_activity(self, activity: Activity) -> None:
        super().set_activity(activity)
        title = f"{self.name}{_DOING.get(activity, '')} - bbcrun" if self.name else "bbcrun"
        pygame.display.set_caption(printable(title))

    def adopt(self, machine: Machine) -> Self:
        self._keys = WindowKeys(machine.keyboard)
        return super().adopt(machine)

    def keep_alive(self) -> None:
        self._take_events()
        self.show()

    # What the machine calls

    def take_events(self) -> None:
        if pygame.display.get_init():
            self._take_events()

    def refresh(self) -> None:
        self.printout.flush()
        self._take_events()
        self.show_if_busy()

    def wait(self, seconds: float | None) -> None:
        if not self.is_too_soon(seconds):
            self._show_and_sleep(seconds)

    def wait_for_key(self, seconds: float | None) -> None:
        """Whatever is piped in is typed too."""
        if not self.is_too_soon(seconds):
            text = "" if self.input.is_terminal or self.input.is_shared else self.input.read(0)
            self.machine.keyboard.paste(text)
            self._show_and_sleep(0 if text else seconds)

    def _show_and_sleep(self, seconds: float | None) -> None:
        start = time.perf_counter()
        self.printout.flush()
        self.show_before_wait(seconds)
        if not self._take_events():
            left = _POLL if seconds is None else start + seconds - time.perf_counter()
            if left > 0:
                time.sleep(min(left, _POLL))
                self._take_events()

    def play(self, samples: bytes) -> None:
        self._speaker.add(samples)
        self.audible = self._speaker.works

    # The picture

    def draw(self, centiseconds: int) -> None:
        if not (self._fullscreen or self._resized_by_user) and self._size_for_mode() != self._size:
            self._open_window(self._size_for_mode())
        window = pygame.display.get_surface()
        assert window is not None
        frame = self.machine.vdu.display.frame(centiseconds)
        box = place(self.machine.vdu.display.mode, _size_of(frame), window.get_size())
        old, self._frame = self._frame, frame
        if old is None or box != self._box or old.shape != frame.shape:
            self._box = box
            window.fill("black")
            _enlarge(frame, window.subsurface(box))
            pygame.display.update()
        elif len(rows := np.flatnonzero((old != frame).any(axis=1))):
            _enlarge(frame, window.subsurface(box))
            # Sending only the rows that changed matters when the display is across a network.
            top, bottom = (int(row) * box.height // len(frame) for row in (rows[0], rows[-1] + 1))
            pygame.display.update(box.left, box.top + top, box.width, bottom - top + 1)

    def _size_for_mode(self) -> Size:
        """The window keeps one size for the usual modes, and grows for the larger ones."""
        width, height = map(max, natural_size(self.machine.vdu.display.mode), USUAL_SIZE)
        fitting = int(_SHARE_OF_DESKTOP * min(self._desktop[0] / width, self._desktop[1] / height))
        scale = self._scale or max(1, fitting)
        return width * scale, height * scale

    def _open_window(self, size: Size) -> None:
        self._size = size
        # pygame warns when a window manager chooses another size, but any size will do.
        with warnings.catch_warnings(action="ignore"):
            if self._fullscreen:
                pygame.display.set_mode(self._desktop, pygame.FULLSCREEN)
            elif pygame.display.set_mode(size, pygame.RESIZABLE).size != size:
                pygame.display.set_mode(size, pygame.RESIZABLE)  # leaving full screen ignores the size
        self._repaint()

    def _repaint(self) -> None:
        self._frame = None
        self.invalidate()

    # Events

    def _take_events(self) -> bool:
        self._speaker.feed()
        self._follow_pointer()
        events = pygame.event.get()
        if self._server.has_gone:
            raise Halt("The display has gone")
        for event in events:
            self._act_on(event)
        return bool(events)

    def _act_on(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT:
                raise Left
            case pygame.KEYDOWN if event.key == pygame.K_RETURN and event.mod & pygame.KMOD_ALT:
                self._fullscreen = not self._fullscreen
                self._resized_by_user = False
                self._open_window(self._size_for_mode())
            case pygame.KEYDOWN:
                self._keys.press(event)
            case pygame.KEYUP:
                self._keys.release(event)
            case pygame.TEXTINPUT:
                self._keys.take_text(event.text)
            case pygame.WINDOWFOCUSLOST if not self.machine.keyboard.scripted:
                self.machine.keyboard.release_all()
            case pygame.MOUSEMOTION:
                self._move_mouse(*event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                self._move_mouse(*event.pos)
                self.machine.mouse.press(_BUTTONS[event.button])
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                self.machine.mouse.release(_BUTTONS[event.button])
            case pygame.VIDEORESIZE:
                self._resized_by_user |= tuple(event.size) != self._size
                self._repaint()
            case pygame.WINDOWEXPOSED:
                self._repaint()

    def _move_mouse(self, x: int, y: int) -> None:
        box, (width, height) = self._box, size_in_units(self.machine.vdu.display.mode)
        across = min(max(x - box.left, 0), box.width - 1)
        up = min(max(box.top + box.height - 1 - y, 0), box.height - 1)
        self.machine.mouse.move(across * width // box.width, up * height // box.height)

    def _follow_pointer(self) -> None:
        mouse = self.machine.mouse
        wanted = bool(mouse.pointer) or not self._fullscreen
        if pygame.mouse.get_visible() != wanted:
            pygame.mouse.set_visible(wanted)
        if mouse.moved_by_program and pygame.mouse.get_focused():
            box, (width, height) = self._box, size_in_units(self.machine.vdu.display.mode)
            x, y = min(max(mouse.x, 0), width - 1), min(max(mouse.y, 0), height - 1)
            pygame.mouse.set_pos(
                box.left + x * box.width // width, box.top + box.height - 1 - y * box.height // height
            )
        mouse.moved_by_program = False


def _icon() -> pygame.Surface:
    """The prompt, with its cursor."""
    icon = pygame.Surface((64, 64))
    pygame.draw.lines(icon, "white", False, [(10, 14), (26, 30), (10, 46)], 9)
    icon.fill("white", (34, 46, 22, 6))
    return icon


def _size_of(frame: Picture) -> Size:
    return frame.shape[1], frame.shape[0]


def _enlarge(frame: Picture, target: pygame.Surface) -> None:
    source = pygame.image.frombuffer(frame.data, _size_of(frame), "BGRA")  # `convert` drops the alpha.
    shrinks = target.width < source.width or target.height < source.height
    # Dropping pixels would make text unreadable.
    smooth = shrinks and target.get_bitsize() >= 24
    scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
    scale(source.convert(target), target.size, target)


def _start_display() -> None:
    # Otherwise Windows enlarges the window itself on a dense display, and blurs it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        with standard_error_silenced():
            pygame.display.init()
    except pygame.error as problem:
        raise Unavailable(f"cannot open a window ({problem})", _ALTERNATIVES) from None
    # With no display SDL still succeeds, on a driver that shows nothing.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise Unavailable("cannot open a window (there is no display)", _ALTERNATIVES)
    if pygame.display.get_driver() == "x11":
        # Otherwise frames go through OpenGL, which takes over 10 ms each where there is no GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
