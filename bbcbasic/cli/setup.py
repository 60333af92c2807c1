"""The machine that the options ask for, with PROGRAM in it."""

import os
from collections.abc import Callable
from functools import partial

from bbcbasic.cli import choosing, starting
from bbcbasic.cli.options import Options, Refusal
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError
from bbcbasic.frontends.base import FrontEnd
from bbcbasic.frontends.streams import STDIN
from bbcbasic.frontends.text import WatchedClock
from bbcbasic.machine.clock import Clock, RealClock
from bbcbasic.machine.filing.faults import DiscError
from bbcbasic.machine.filing.volume import Volume
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES, BBC_MICRO, MODELS
from bbcbasic.program.loading.forms import Loaded, LoadError
from bbcbasic.prompt.loading import load_bytes, load_host_file

_LARGEST_FONT_FILE = 2**16


class Setup:
    """Making one raises Refusal for whatever is wrong with the call. Only then is a front end asked for."""

    def __init__(self, options: Options, front_end_for: Callable[[Machine], FrontEnd]) -> None:
        self._options = options
        self.commands: list[str] = []
        """What starts PROGRAM, if that is not a BASIC program."""
        self.notes: list[str] = []
        self.refusal: Refusal | None = None
        """Why PROGRAM did not load. With --watch, the next save may mend that."""
        self._loaded: Loaded | None = None
        self._start(options.machine or ARCHIMEDES.name)
        if options.machine is None and (reason := self._why_bbc()):
            self.notes.append(f"{reason}, so using --machine=bbc")
            self.interpreter.close()
            self._start(BBC_MICRO.name)
        self.notes += self._loaded.notes if self._loaded else []
        self.front_end: FrontEnd = front_end_for(self.machine)
        if options.pace is None and self.front_end.shows_screen:
            self.machine.clock.set_pace(self.machine.model.pace)
            self.machine.output.reroute()

    def _start(self, model: str) -> None:
        options = self._options
        self.machine = self._make_machine(model)
        seed = 1 if options.seed is None and options.front_end == "headless" else options.seed
        self.interpreter = Interpreter(
            self.machine, seed=seed, crunched=options.crunched, lowercase=options.lowercase
        )
        if options.boot:
            self.commands = starting.commands_to_boot(self.machine.files)
        elif options.program is not None:
            try:
                self._loaded = self._load(options.program)
            except Refusal as refusal:
                if not (options.watch and os.path.isfile(options.program)):
                    raise
                self.refusal = refusal

    def _why_bbc(self) -> str:
        if self._options.boot:
            return choosing.why_disc_needs_bbc(self.machine.files.volume)
        return choosing.why_program_needs_bbc(self._loaded) if self._loaded else ""

    def _make_machine(self, model: str) -> Machine:
        options = self._options
        virtual = partial(WatchedClock, lambda: self.front_end) if options.record else Clock
        disc = self._open_disc()
        machine = Machine(
            MODELS[model],
            host=lambda _: self.front_end,
            clock=virtual if options.front_end == "headless" else RealClock,
            speed=options.speed,
            pace=options.pace or "full",
            root=options.root or starting.default_root(options.program if options.has_file else None),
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
            return read_image(os.fspath(options.disc), lambda message: self.front_end.notice(message))
        except DiscError as problem:
            raise Refusal(str(problem)) from None

    def _load(self, name: str) -> Loaded | None:
        """Load a BASIC program. Anything else is left to star commands."""
        files = self.machine.files
        try:
            entry = starting.find_program(files, name) if self._options.has_file else None
            if entry is None and self._loaded and not os.path.isfile(name):  # a pipe can be read only once
                return load_bytes(self.interpreter, self._loaded.data, name)
            if not self._options.has_file:
                return load_bytes(self.interpreter, self._given_text(), name)
            if entry is None:
                return load_host_file(self.interpreter, name)
            if starting.needs_run_command(files, entry):
                self.commands = starting.commands_to_run(
                    self.machine, entry, name, _quoted(self._options.arguments)
                )
                return None
            files.move_in(entry)
            found = files.loaded(entry)
            return load_bytes(self.interpreter, found.data, found.name, entry.place)
        except OSError as problem:
            raise Refusal(f"cannot read {name}: {problem.strerror}") from None
        except LoadError as problem:
            raise Refusal(str(problem)) from None
        except BasicError as error:
            raise Refusal(f"{self._options.disc or name}: {error.message}") from None

    def _given_text(self) -> bytes:
        if self._options.text:
            return "\n".join(self._options.text).encode(errors="surrogateescape")
        with open(STDIN, "rb", closefd=False) as file:
            return file.read(self.interpreter.room + 1)


def _command_line(program: str, arguments: list[str]) -> str:
    """As RISC OS starts a BASIC program, which is how programs expect to find their arguments."""
    return f'BASIC -quit "{_as_latin_1(program)}" {_quoted(arguments)}'.rstrip(" ")


def _quoted(words: list[str]) -> str:
    quoted = (word if word and " " not in word else '"' + word.replace('"', '""') + '"' for word in words)
    return _as_latin_1(" ".join(quoted))


def _as_latin_1(text: str) -> str:
    return text.encode("latin-1", "replace").decode("latin-1")
