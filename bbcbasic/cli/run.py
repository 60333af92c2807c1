"""One run of the command: a machine, a program, a front end, and perhaps the prompt."""

import os
import sys
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from bbcbasic.cli import choosing, starting
from bbcbasic.cli.options import Options, Refusal
from bbcbasic.cli.outputs import saving_outputs
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError, Halt, Quit
from bbcbasic.frontends.base import Activity, FrontEnd, Unavailable
from bbcbasic.frontends.streams import STDERR, STDIN, STDOUT, is_fed, is_terminal, say
from bbcbasic.frontends.text import HeadlessFrontEnd, TextFrontEnd, WatchedClock
from bbcbasic.machine.clock import Clock, RealClock
from bbcbasic.machine.filing.discs.formats import is_disc_image
from bbcbasic.machine.filing.faults import DiscError
from bbcbasic.machine.filing.volume import Volume
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES, BBC_MICRO, MODELS
from bbcbasic.program.loading.forms import Loaded, LoadError
from bbcbasic.prompt.loading import load_bytes, load_host_file

if TYPE_CHECKING:
    from bbcbasic.prompt.prompt import Prompt

_LARGEST_FONT_FILE = 2**16
_LONG_ENOUGH_FOR_A_GAME = 2.0
"""Seconds. Keys left after a shorter run were typed ahead, for the prompt."""


class Run:
    """Making one raises Refusal for whatever is wrong with the call, before anything runs."""

    def __init__(self, options: Options, how_to_play: str = "") -> None:
        self._options = options
        self._how_to_play = how_to_play
        self._shows_catalogue = False
        if options.program and not options.disc and is_disc_image(options.program):
            options.disc = Path(options.program)
            options.program = options.arguments.pop(0) if options.arguments else None
            self._shows_catalogue = options.program is None
        if options.boot and options.program:
            raise Refusal("--boot runs the disc's own !BOOT, so it takes no PROGRAM")
        self._commands: list[str] = []
        self._last_raised: BasicError | None = None
        self._loaded: Loaded | None = None
        self._set_up()
        if options.machine is None and (reason := self._why_bbc()):
            say(f"bbcrun: {reason}, so using --machine=bbc")
            options.machine = BBC_MICRO.name
            self._interpreter.close()
            self._set_up()
        if self._loaded:
            say(*(f"bbcrun: {note}" for note in self._loaded.notes))
        self._front_end: FrontEnd = cast(FrontEnd, self._machine.host)  # made now that the program has loaded
        if options.pace is None and self._front_end.shows_screen:
            self._machine.clock.set_pace(self._machine.model.pace)
            self._machine.output.reroute()
        self._line_began = 0.0
        self._named_image = b""
        self._farewell: list[str] = []

    def to_the_end(self) -> int:
        """Gives the exit status."""
        front_end = self._front_end
        status = 0
        try:
            with ExitStack() as stack:
                stack.callback(lambda: say(*self._farewell))
                stack.callback(front_end.printout.flush)
                stack.enter_context(saving_outputs(self._options, front_end))
                stack.enter_context(front_end.opened())
                stack.enter_context(self._machine.stopping_after(self._options.stop_after))
                status = self._until_left()
        except Quit:
            pass
        except BasicError as error:  # the last of a file could not be written
            front_end.show_error(error)
            return 1
        return status

    # Setting up

    def _set_up(self) -> None:
        options = self._options
        self._machine = self._make_machine()
        seed = 1 if options.seed is None and options.front_end == "headless" else options.seed
        self._interpreter = Interpreter(
            self._machine, seed=seed, crunched=options.crunched, lowercase=options.lowercase
        )
        if options.show_errors:
            self._interpreter.state.on_error = self._show_raised
        if options.boot:
            self._commands = starting.commands_to_boot(self._machine.files)
        elif options.program is not None:
            self._loaded = self._load(options.program)

    def _why_bbc(self) -> str:
        if self._options.boot:
            return choosing.why_disc_needs_bbc(self._machine.files.volume)
        return choosing.why_program_needs_bbc(self._loaded) if self._loaded else ""

    def _make_machine(self) -> Machine:
        options = self._options
        virtual = partial(WatchedClock, lambda: self._front_end) if options.record else Clock
        disc = self._open_disc()
        machine = Machine(
            MODELS[options.machine or ARCHIMEDES.name],
            host=self._choose_front_end,
            clock=virtual if options.front_end == "headless" else RealClock,
            speed=options.speed,
            pace=options.pace or "full",
            root=options.root or starting.default_root(options.program),
            disc=disc,
            quota=options.quota,
            memory=options.memory,
            time_limit=options.time_limit,
            command_line=_command_line(options.program, options.arguments) if options.program else "BASIC",
        )
        try:
            machine.keyboard.use_script(options.keys)
        except ValueError as problem:
            raise Refusal(f"--keys: {problem}") from None
        if options.font:
            try:
                with options.font.open("rb") as file:
                    machine.vdu.load_font(file.read(_LARGEST_FONT_FILE))
            except OSError as problem:
                raise Refusal(f"cannot read {options.font}: {problem.strerror}") from None
            except ValueError as problem:
                raise Refusal(f"{options.font}: {problem}") from None
        return machine

    def _open_disc(self) -> Volume | None:
        """Also checks the folders."""
        options = self._options
        try:
            os.getcwd()
        except OSError as problem:
            raise Refusal(f"cannot use the current folder: {problem.strerror}") from None
        if options.root and not os.path.isdir(options.root):
            raise Refusal(f"--root: {options.root} is not a folder")
        if options.disc is None:
            return None
        from bbcbasic.machine.filing.discs.images import read_image

        try:
            return read_image(os.fspath(options.disc), lambda message: self._machine.host.notice(message))
        except DiscError as problem:
            raise Refusal(str(problem)) from None

    def _load(self, name: str) -> Loaded | None:
        """Load a BASIC program. Anything else is left to star commands."""
        files = self._machine.files
        try:
            entry = starting.find_program(files, name)
            if entry is None and self._loaded and not os.path.isfile(name):  # a pipe can be read only once
                self._interpreter.replace_program(self._loaded.image, self._loaded.tail)
                return self._loaded
            if entry is None:
                return load_host_file(self._interpreter, name)
            if starting.needs_run_command(files, entry):
                self._commands = starting.commands_to_run(
                    self._machine, entry, name, _quoted(self._options.arguments)
                )
                return None
            files.move_in(entry)
            found = files.loaded(entry)
            return load_bytes(self._interpreter, found.data, found.name, entry.place)
        except OSError as problem:
            raise Refusal(f"cannot read {name}: {problem.strerror}") from None
        except LoadError as problem:
            raise Refusal(str(problem)) from None
        except BasicError as error:
            raise Refusal(f"{self._options.disc or name}: {error.message}") from None

    def _choose_front_end(self, machine: Machine) -> FrontEnd:
        options = self._options
        if options.front_end:
            try:
                return self._make_front_end(machine, options.front_end)
            except Unavailable as problem:
                raise Refusal(str(problem)) from None
        if options.program is None and not options.boot and is_fed():
            return self._make_front_end(machine, "text")
        has_terminal = is_terminal(STDIN) and is_terminal(STDOUT) and os.environ.get("TERM") != "dumb"
        fallback = "terminal" if has_terminal else "text"
        if _may_have_display():
            try:
                return self._make_front_end(machine, "window")
            except Unavailable as problem:
                say(f"bbcrun: {problem.cause}, so using --{fallback}")
        return self._make_front_end(machine, fallback)

    def _make_front_end(self, machine: Machine, kind: str) -> FrontEnd:
        options = self._options
        name = Path(options.program).name if options.program else ""
        if kind == "window":
            from bbcbasic.frontends.window.frontend import WindowFrontEnd

            return WindowFrontEnd(machine, name, options.scale, options.fullscreen)
        if kind == "terminal":
            from bbcbasic.frontends.terminal.frontend import TerminalFrontEnd

            return TerminalFrontEnd(machine, name, self._how_to_play)
        text = (HeadlessFrontEnd if kind == "headless" else TextFrontEnd)(machine, name)
        if not (options.picture or options.screenshot or options.record or options.vdu_log):
            text.warns_of_unseen_drawing = True
        return text

    # Running

    def _until_left(self) -> int:
        try:
            if self._options.program is None and not self._commands:
                self._use_prompt_from_the_start()
                return 0
            return self._run_program()
        except Quit as leaving:
            return leaving.status
        except Halt as halt:
            self._front_end.show_error(halt)
            return 1

    def _run_program(self) -> int:
        front_end = self._front_end
        leaves = self._options.quit or not front_end.shows_screen or not front_end.printout.is_terminal
        self._interpreter.state.quits_at_end = -leaves
        failure = None
        try:
            with self._machine.running():
                if self._commands:
                    self._interpreter.run_commands(*self._commands)
                else:
                    self._interpreter.run()
        except Halt:
            raise
        except BasicError as error:
            failure = error
            front_end.show_error(error)
        has_failed = failure is not None
        left_keys = self._machine.model is BBC_MICRO and self._machine.keyboard.has_inserted_keys
        if not has_failed and (left_keys or (self._commands and self._machine.files.exec_handle)):
            with self._machine.running():
                has_failed = not self._make_prompt().run_exec_file()
        if leaves:
            front_end.show()
            with suppress(Quit), self._machine.running():
                self._machine.sound.wait_for_silence()
            return int(has_failed)
        prompt = self._make_prompt()
        self._named_image = self._interpreter.image
        if failure:
            prompt.report(failure, on_screen=True)
        self._machine.keyboard.drop_typing()
        front_end.drop_held_keys()
        front_end.set_activity(Activity.ENDED)
        self._interact(prompt)
        return 0

    def _use_prompt_from_the_start(self) -> None:
        front_end = self._front_end
        prompt = self._make_prompt()
        front_end.set_activity(Activity.AT_PROMPT)
        is_interactive = front_end.shows_screen or front_end.echoes_typing
        if is_interactive:
            prompt.announce()
        if self._shows_catalogue:
            self._machine.oscli("CAT")
        if is_interactive:
            self._interact(prompt)
        else:
            prompt.run_piped()

    def _make_prompt(self) -> "Prompt":
        from bbcbasic.prompt.history import state_folder
        from bbcbasic.prompt.kept_work import KeptWork
        from bbcbasic.prompt.prompt import Prompt

        folder = state_folder()
        self._kept = KeptWork(folder / "unsaved") if folder else None
        return Prompt(self._interpreter, self._follow_prompt, self._copy_report, self._kept)

    def _interact(self, prompt: "Prompt") -> None:
        from bbcbasic.prompt.history import history_file
        from bbcbasic.prompt.kept_work import leave

        try:
            prompt.interact(history_file() if self._front_end.shows_screen else None)
        finally:
            self._farewell = leave(prompt.unsaved(), self._kept)
        self._front_end.printout.end_line()  # Ctrl-D leaves the terminal's cursor after the >

    def _show_raised(self, error: BasicError) -> None:
        if error is not self._last_raised and not isinstance(error, Halt):
            self._last_raised = error
            self._front_end.tell(f"error {error.number}: {error.message}")

    def _copy_report(self, error: BasicError) -> None:
        """The screen may hide a report, and a pipe may take it out of sight."""
        front_end = self._front_end
        if front_end.shows_screen:
            front_end.show_error(error)
            return
        with suppress(OSError):
            if not os.path.sameopenfile(STDOUT, STDERR):
                front_end.tell(str(error))

    def _follow_prompt(self, running: bool) -> None:
        front_end = self._front_end
        if running:
            self._line_began = time.monotonic()
            if front_end.name and self._interpreter.image != self._named_image:
                front_end.name = ""
            front_end.set_activity(Activity.RUNNING)
        else:
            if front_end.shows_screen and time.monotonic() - self._line_began > _LONG_ENOUGH_FOR_A_GAME:
                self._machine.keyboard.flush()
                front_end.drop_held_keys()
            front_end.set_activity(Activity.AT_PROMPT)


def _command_line(program: str, arguments: list[str]) -> str:
    """As RISC OS starts a BASIC program, which is how programs expect to find their arguments."""
    return f'BASIC -quit "{_as_latin_1(program)}" {_quoted(arguments)}'.rstrip(" ")


def _quoted(words: list[str]) -> str:
    quoted = (word if word and " " not in word else '"' + word.replace('"', '""') + '"' for word in words)
    return _as_latin_1(" ".join(quoted))


def _as_latin_1(text: str) -> str:
    return text.encode("latin-1", "replace").decode("latin-1")


def _may_have_display() -> bool:
    """A quick no, which saves loading pygame."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
