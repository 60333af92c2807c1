"""--terminal: the screen drawn in the terminal, in colour."""

import codecs
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Self

from bbcbasic.errors import BasicError, Left
from bbcbasic.frontends.base import Activity, FrontEnd, Unavailable
from bbcbasic.frontends.geometry import size_in_units
from bbcbasic.frontends.streams import STDERR, STDIN, STDOUT, is_terminal, say
from bbcbasic.frontends.terminal.decoding import Decoder, Event, Key, Paste, Pointer, Report
from bbcbasic.frontends.terminal.keys import TerminalKeys
from bbcbasic.frontends.terminal.layout import Layout, View
from bbcbasic.frontends.terminal.painter import PLAIN, SHOW_CURSOR, Painter
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.mouse import ADJUST, MENU, SELECT

# The alternate screen, no wrapping, marked pastes and focus reports; then, is the kitty protocol offered?
_ENTER = "\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b[?u"
_LEAVE = PLAIN + SHOW_CURSOR + "\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[?1049l"
_KITTY_ON, _KITTY_OFF = "\x1b[>31u", "\x1b[<u"
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1003h\x1b[?1006h", "\x1b[?1006l\x1b[?1003l"
_WHERE_IS_THE_CURSOR = "\x1b[6n"

_LONGEST_ROUND_TRIP = 1.0
_POLL = 0.02
_ESCAPE_DELAY = 0.03
"""Seconds for which the rest of a sequence may lag behind its Escape."""
_NOTICE_TIME = 8.0
_BUTTONS = (SELECT, MENU, ADJUST)
_SHIFT_NOTICE = "This program tests Shift, which this terminal cannot report: it needs --window."


class TerminalFrontEnd(FrontEnd):
    live = True
    shows_screen = True

    def __init__(self, machine: Machine, name: str, keys: str = "") -> None:
        """`keys` says how to play, for the status line."""
        super().__init__(machine, name)
        self._device = STDOUT if is_terminal(STDOUT) else STDERR
        if not is_terminal(STDIN) or not is_terminal(self._device):
            raise Unavailable("--terminal needs a terminal for its input and output", "--text")
        if os.environ.get("TERM") == "dumb":
            raise Unavailable("--terminal cannot draw on a dumb terminal", "--text")
        # blessed would wait five seconds for each answer from a terminal that gives none.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.3")
        import blessed

        self._terminal = blessed.Terminal(stream=sys.__stdout__ if self._device == STDOUT else sys.__stderr__)
        self._terminal.number_of_colors = max(self._terminal.number_of_colors, 256)
        self._modes = ExitStack()
        self._utf_8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._decoder = Decoder()
        self._keys = TerminalKeys(machine.keyboard)
        self._layout = Layout()
        self._painter = Painter(cache(self._colour_code))
        self._view: View | None = None
        self._size = (0, 0)
        self._how_to_play = keys
        self._last_input = 0.0
        self._mouse_on = self._shift_explained = self._is_open = self._suspend_asked = False
        self._was_at_prompt = False
        self._notice, self._notice_ends = "", 0.0
        self._held_back: list[str] = []

    @contextmanager
    def opened(self) -> Iterator[None]:
        try:
            self._enter()
            yield
        finally:
            self._leave()
            if not self._was_at_prompt:  # and so there has been no time to look at the screen
                with suppress(Left):
                    self._write(self._painter.as_lines())
            say(*self._held_back)

    def adopt(self, machine: Machine) -> Self:
        self._keys, has_releases = TerminalKeys(machine.keyboard), self._keys.has_releases
        self._keys.has_releases = has_releases
        return super().adopt(machine)

    @contextmanager
    def lending_terminal(self) -> Iterator[None]:
        self._leave()
        self.drop_held_keys()
        say(*self._held_back)
        self._held_back.clear()
        try:
            yield
        finally:
            self._was_at_prompt = True
            self._enter()

    def _enter(self) -> None:
        self._modes.enter_context(self._terminal.cbreak())
        if sys.platform != "win32":
            before = signal.signal(signal.SIGTSTP, self._ask_to_suspend)
            self._modes.callback(signal.signal, signal.SIGTSTP, before)
        self._is_open = True
        self._write(_ENTER)
        self._painter.forget()
        self.invalidate()
        for event in self._decoder.feed(self._terminal.flushinp()):  # typed while blessed was starting
            self._act_on(event)

    def _leave(self) -> None:
        self._is_open = False
        with suppress(Left):
            self._write(_KITTY_OFF * self._keys.has_releases + _MOUSE_OFF * self._mouse_on + _LEAVE)
            if self._keys.has_releases or self._mouse_on:
                self._await_reports()
            self._read(0)  # or the shell would get what the game did not
        self._keys.has_releases = self._mouse_on = False
        with suppress(Exception):  # termios.error, if the terminal has gone
            self._modes.close()

    def _await_reports(self) -> None:
        """Key releases and mouse moves may be on their way. They all come before the answer to a question."""
        self._write(_WHERE_IS_THE_CURSOR)
        deadline = time.monotonic() + _LONGEST_ROUND_TRIP
        while (left := deadline - time.monotonic()) > 0 and "R" not in self._read(left):
            pass

    def _ask_to_suspend(self, *_: object) -> None:
        self._suspend_asked = True

    def _suspend(self) -> None:
        """Ctrl-Z: the shell gets its terminal back until `fg`."""
        self._suspend_asked = False
        if sys.platform != "win32":
            self._leave()
            self.machine.keyboard.release_all()
            os.killpg(0, signal.SIGTSTP)
            self._enter()

    # Messages

    def set_activity(self, activity: Activity) -> None:
        super().set_activity(activity)
        self._was_at_prompt |= activity is not Activity.RUNNING
        self._keys.program_polls = False
        self.invalidate()

    def drop_held_keys(self) -> None:
        super().drop_held_keys()
        self._keys.ignore_repeats()

    def tell(self, *lines: str) -> None:
        """Standard error would spoil the picture, so lines wait until the terminal is given back."""
        if self._is_open and is_terminal(STDERR):
            self._held_back += lines
        else:
            say(*lines)

    def notice(self, message: str) -> None:
        super().notice(message)
        self._flash(message)

    def show_error(self, error: BasicError) -> None:
        super().show_error(error)
        if error.hint:
            self._flash(error.hint)

    def _flash(self, message: str) -> None:
        self._notice, self._notice_ends = message, time.monotonic() + _NOTICE_TIME
        self.invalidate()

    def _status(self) -> str:
        if self.activity is Activity.WATCHING and (error := self.last_error):  # No prompt has reported it.
            report = f"{error.file}:{error.file_line}: {error.message}" if error.file else str(error)
            return f" {report}. {error.hint or error.detail}"
        if self._notice:
            return " " + self._notice
        if self.activity is Activity.ENDED:
            return f" {self.name} has ended: type RUN to run it again, or QUIT"
        if self.activity is Activity.WATCHING:
            return f" {self.name} will run again when it is saved; Ctrl-C leaves"
        if self.activity is Activity.AT_PROMPT:
            return " bbcrun: HELP lists the keywords; QUIT or Ctrl-C leaves"
        how_to_play = self._how_to_play if self.name else ""
        ctrl_c = "enters the debugger" if self.input.is_shared else "leaves"
        return f" {self.name or 'Running'}: {how_to_play or 'Escape stops'}; Ctrl-C {ctrl_c}"

    # What the machine calls

    def take_events(self) -> None:
        self._take_input(0)

    def refresh(self) -> None:
        self.printout.flush()
        self._take_input(0)
        self.show_if_busy()

    def wait(self, seconds: float | None) -> None:
        if self.is_too_soon(seconds):
            return
        start = time.monotonic()
        self.printout.flush()
        self.show_before_wait(seconds)
        left = _POLL if seconds is None else start + seconds - time.monotonic()
        self._take_input(min(max(0, left), _POLL))

    def wait_for_key(self, seconds: float | None) -> None:
        self._keys.program_polls = seconds is not None and seconds < 1
        self.wait(seconds)

    def draw(self, centiseconds: int) -> None:
        if not self._is_open:  # The debugger has the terminal, and has called one of the program's routines.
            return
        columns, rows = self._size = self._measure()
        screen_rows = self.machine.vdu.display.mode.rows
        # The status line gives way where its row would let the whole screen in.
        room = rows if rows in (screen_rows, (screen_rows + 1) // 2, 1) else rows - 1
        self._view = self._layout.view(self.machine.vdu, centiseconds, columns, room)
        self._write(self._painter.paint(self._view, self._status(), columns, rows))

    # The terminal

    def _measure(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(self._device)
        except OSError:
            raise Left from None
        return columns or 80, rows or 24

    def _colour_code(self, colour: int) -> str:
        red, green, blue = colour.to_bytes(3)
        if self._terminal.number_of_colors == 1 << 24:
            return f"2;{red};{green};{blue}"
        return f"5;{self._terminal.rgb_downconvert(red, green, blue)}"

    def _write(self, text: str) -> None:
        try:
            with open(self._device, "wb", closefd=False) as device:
                device.write(text.encode())
        except OSError:
            raise Left from None

    def _read(self, seconds: float) -> str:
        """All the waiting input at once: blessed's `inkey` is far too slow for a paste."""
        if not self._terminal.kbhit(seconds):
            return ""
        if sys.platform == "win32":
            return self._terminal.flushinp()
        with suppress(OSError):
            if data := os.read(STDIN, 2**16):
                return self._utf_8.decode(data)
        raise Left  # the terminal has gone

    def _take_input(self, seconds: float) -> None:
        if not self._is_open:
            time.sleep(seconds)
            return
        text = self._read(seconds)
        now = time.monotonic()
        events: list[Event] = []
        if text:
            self._last_input = now
            events = self._decoder.feed(text)
        elif now - self._last_input >= _ESCAPE_DELAY:
            events = self._decoder.settle()
        self._keys.release_stale(now)
        for event in events:
            self._act_on(event)
        self._keep_up(now)

    def _keep_up(self, now: float) -> None:
        """Follow what changes without an event. In tmux, that includes the size."""
        if self._suspend_asked:
            self._suspend()
        if self._measure() != self._size:
            self.invalidate()
        if self._notice and now >= self._notice_ends:
            self._notice = ""
            self.invalidate()
        # Until a program wants the mouse, it is left to select text.
        if self._mouse_on != bool(self.machine.mouse.pointer):
            self._mouse_on = not self._mouse_on
            self._write(_MOUSE_ON if self._mouse_on else _MOUSE_OFF)
        keyboard = self.machine.keyboard
        if keyboard.shift_tested and not (
            self._keys.has_releases or self._shift_explained or keyboard.scripted
        ):
            self._shift_explained = True
            self.notice(_SHIFT_NOTICE)

    def _act_on(self, event: Event) -> None:
        match event:
            case Key(name="z", ctrl=True):
                self._suspend_asked = True
            case Key():
                self._keys.take(event, time.monotonic())
            case Paste(text):
                self.machine.keyboard.paste(text)
            case Pointer():
                self._point(event)
            case Report.KITTY_OFFERED if not self._keys.has_releases:
                self._keys.has_releases = True
                self._write(_KITTY_ON)
            case Report.FOCUS_LOST if not self.machine.keyboard.scripted:
                self.machine.keyboard.release_all()

    def _point(self, pointer: Pointer) -> None:
        if self._view is None:
            return
        mouse = self.machine.mouse
        (left, top), (columns, rows) = self._view.corner, self._view.whole
        width, height = size_in_units(self.machine.vdu.display.mode)
        column = min(max(pointer.column - self._painter.margin + left, 0), columns - 1)
        row = min(max(pointer.row + top, 0), rows - 1)
        mouse.move(int((column + 0.5) * width / columns), int((rows - row - 0.5) * height / rows))
        if pointer.button is not None:
            (mouse.press if pointer.pressed else mouse.release)(_BUTTONS[pointer.button])
