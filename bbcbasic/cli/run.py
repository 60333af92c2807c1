"""One use of the command: a program is run in a front end, perhaps again and again, and then the prompt."""

import gc
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from bbcbasic.cli.options import Options, Refusal
from bbcbasic.cli.outputs import saving_outputs
from bbcbasic.cli.setup import Setup
from bbcbasic.cli.showing import choose_front_end
from bbcbasic.cli.watching import Saved, Watcher
from bbcbasic.errors import BasicError, Exit, Halt, Left, Quit
from bbcbasic.frontends.base import Activity, FrontEnd
from bbcbasic.frontends.streams import STDERR, STDOUT, say
from bbcbasic.machine.filing.discs.formats import is_disc_image
from bbcbasic.machine.machine import Machine
from bbcbasic.models import BBC_MICRO

if TYPE_CHECKING:
    from bbcbasic.debugging.breakpoints import Breakpoints
    from bbcbasic.debugging.profiler import Profiler
    from bbcbasic.prompt.prompt import Prompt

_LONG_ENOUGH_FOR_A_GAME = 2.0
"""Seconds. Keys left after a shorter run were typed ahead, for the prompt."""
_WATCHING_WAIT = 0.05


class Run:
    """Making one raises Refusal for whatever is wrong with the call, before anything runs."""

    def __init__(
        self,
        options: Options,
        how_to_play: str = "",
        make_front_end: Callable[[Machine], FrontEnd] | None = None,
    ) -> None:
        self._options = options
        self._shows_catalogue = False
        if options.has_file and not options.disc and is_disc_image(options.program or ""):
            options.disc = Path(options.program or "")
            options.program = options.arguments.pop(0) if options.arguments else None
            self._shows_catalogue = options.program is None
        if options.boot and options.program:
            raise Refusal("--boot runs the disc's own !BOOT, so it takes no PROGRAM")
        if options.watch and not (options.has_file or options.boot):
            raise Refusal("--watch needs a PROGRAM that is a file")
        if options.debug and options.program == "-":
            raise Refusal("--debug takes its commands from standard input, so PROGRAM cannot come from there")
        self._breakpoints: Breakpoints | None = None
        self._profiler: Profiler | None = None
        self._last_raised: BasicError | None = None
        self._line_began = 0.0
        self._named_image = b""
        self._farewell: list[str] = []
        self._program_paths: set[str] = set()
        """For --watch: PROGRAM as it was named, and as it was found. Other files are watched once loaded."""
        if options.watch and (named := options.disc or options.program) and not os.path.isdir(named):
            self._program_paths.add(os.fspath(named))
        self._set_up(make_front_end or partial(choose_front_end, options, how_to_play))
        say(*(f"bbcrun: {note}" for note in self._setup.notes))

    def _set_up(self, front_end_for: Callable[[Machine], FrontEnd]) -> None:
        options = self._options
        self._watcher = Watcher(self._program_paths)
        self._setup = setup = Setup(options, front_end_for)
        self._machine, self._interpreter, self._front_end = setup.machine, setup.interpreter, setup.front_end
        if options.show_errors:
            self._interpreter.state.on_error = self._show_raised

    @property
    def model_name(self) -> str:
        """The machine that was asked for, or chosen for PROGRAM."""
        return self._machine.model.name

    def to_the_end(self) -> int:
        """Gives the exit status."""
        status = 0
        try:
            with ExitStack() as stack:
                stack.callback(lambda: say(*self._farewell))
                stack.callback(self._front_end.printout.flush)
                if self._options.watch:
                    with self._front_end.opened():
                        while True:
                            self._run_until_saved()
                # An output may be refused, or wait for its reader, so the terminal is taken only in between.
                stack.enter_context(saving_outputs(self._options, self._front_end))
                stack.enter_context(self._front_end.opened())
                status = self._run_once()
        except Quit as leaving:
            return status or leaving.status
        except BasicError as error:  # the last of a file could not be written
            self._front_end.show_error(error)
            return 1
        return status

    def _run_once(self) -> int:
        with self._machine.stopping_after(self._options.stop_after), self._probing():
            return self._until_left()

    @contextmanager
    def _probing(self) -> Iterator[None]:
        """Surround a run with the debugger or the profiler, if either is wanted."""
        with ExitStack() as stack:
            if self._options.debug:
                from bbcbasic.debugging.breakpoints import Breakpoints
                from bbcbasic.debugging.console import debugging

                self._breakpoints = self._breakpoints or Breakpoints()
                stack.enter_context(debugging(self._interpreter, self._front_end, self._breakpoints))
            elif self._options.profile:
                from bbcbasic.debugging.profiler import Profiler

                self._interpreter.state.probe = self._profiler = Profiler(self._interpreter)
                stack.callback(self._show_profile)
            yield

    def _show_profile(self) -> None:
        if self._profiler and (rows := self._profiler.take_report()):
            self._front_end.tell(*rows)

    # --watch

    def _run_until_saved(self) -> None:
        """Run, wait for a save if none has come, and then put a new machine in the same front end."""
        gc.collect()  # The last machine is large, and of too few objects for Python to hurry.
        front_end, watcher, state = self._front_end, self._watcher, self._interpreter.state
        state.on_load = lambda file: watcher.add(file.name) if file.is_on_host else None
        if (file := state.program.file) and file.is_on_host and file.name not in self._program_paths:
            self._program_paths.add(file.name)
            watcher.add(file.name)
        with watcher.watching(partial(self._machine.call_soon, _abandon)), suppress(Saved):
            if self._setup.refusal:
                front_end.show_error(Halt(f"bbcrun: {self._setup.refusal}"))
            else:
                with saving_outputs(self._options, front_end):
                    self._run_once()
            self._wait_for_save()
        self._interpreter.close()
        while True:
            try:
                self._set_up(front_end.adopt)
                break
            except Refusal as refusal:  # a disc image that is half made, say
                front_end.show_error(Halt(f"bbcrun: {refusal}"))
                with self._watcher.watching(lambda: None):
                    self._wait_for_save()
        for note in f"running {front_end.name or '!BOOT'} again", *self._setup.notes:
            front_end.notice(f"bbcrun: {note}")

    def _wait_for_save(self) -> None:
        self._front_end.set_activity(Activity.WATCHING)
        if not self._front_end.shows_screen:
            self._front_end.tell("bbcrun: waiting for the next save; Ctrl-C leaves")
        while not self._watcher.has_changed:
            self._front_end.wait(_WATCHING_WAIT)

    # Running

    def _until_left(self) -> int:
        try:
            if self._options.program is None and not self._setup.commands:
                self._use_prompt_from_the_start()
                return 0
            return self._run_program()
        except Left:
            raise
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
                if self._setup.commands:
                    self._interpreter.run_commands(*self._setup.commands)
                else:
                    self._interpreter.run()
        except Halt:
            raise
        except BasicError as error:
            failure = error
            front_end.show_error(error)
        if self._options.debug and not failure:
            front_end.notice("The program has ended.")
        has_failed = failure is not None
        left_keys = self._machine.model is BBC_MICRO and self._machine.keyboard.has_inserted_keys
        if not has_failed and (left_keys or (self._setup.commands and self._machine.files.exec_handle)):
            with self._machine.running():
                has_failed = not self._make_prompt().run_exec_file()
        if leaves:
            front_end.show()
            with suppress(Quit), self._machine.running():
                self._machine.sound.wait_for_silence()
            return int(has_failed)
        self._show_profile()
        if self._options.debug:
            front_end.notice("The machine is at its own prompt: there, RUN starts again and QUIT leaves.")
        prompt = self._make_prompt()
        self._named_image = self._interpreter.image
        if failure:
            prompt.report(failure, on_screen=True)
        self._machine.keyboard.drop_typing()
        front_end.drop_held_keys()
        front_end.set_activity(Activity.ENDED)
        try:
            self._interact(prompt)
        except Exit as leaving:  # Typed, it ends --watch too.
            raise Left(leaving.status) from None
        raise Left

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


def _abandon() -> NoReturn:
    raise Saved
