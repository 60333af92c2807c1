"""The choice of a front end: the one asked for, or else the best that works here."""

import os
import sys
from functools import partial
from pathlib import Path

from bbcbasic.cli.options import Options, Refusal
from bbcbasic.frontends.base import FrontEnd, Unavailable
from bbcbasic.frontends.streams import STDIN, STDOUT, is_fed, is_terminal, say
from bbcbasic.frontends.text import HeadlessFrontEnd, TextFrontEnd
from bbcbasic.machine.machine import Machine


def choose_front_end(options: Options, how_to_play: str, machine: Machine) -> FrontEnd:
    make = partial(_make, options, how_to_play, machine)
    if options.front_end:
        try:
            return make(options.front_end)
        except Unavailable as problem:
            raise Refusal(str(problem)) from None
    if not options.has_file and (options.program or (not options.boot and is_fed())):
        return make("text")
    has_terminal = is_terminal(STDIN) and is_terminal(STDOUT) and os.environ.get("TERM") != "dumb"
    fallback = "terminal" if has_terminal else "text"
    if _may_have_display():
        try:
            return make("window")
        except Unavailable as problem:
            say(f"bbcrun: {problem.cause}, so using --{fallback}")
    return make(fallback)


def _make(options: Options, how_to_play: str, machine: Machine, kind: str) -> FrontEnd:
    name = Path(options.program).name if options.program else ""
    if kind == "window":
        from bbcbasic.frontends.window.frontend import WindowFrontEnd

        return WindowFrontEnd(machine, name, options.scale, options.fullscreen)
    if kind == "terminal":
        from bbcbasic.frontends.terminal.frontend import TerminalFrontEnd

        return TerminalFrontEnd(machine, name, how_to_play)
    text = (HeadlessFrontEnd if kind == "headless" else TextFrontEnd)(machine, name)
    if not (options.picture or options.screenshot or options.record or options.vdu_log):
        text.warns_of_unseen_drawing = True
    return text


def _may_have_display() -> bool:
    """A quick no, which saves loading pygame."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
