"""The > prompt: what becomes of a typed line, and the loops that read them."""

import re
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import LISTING_WIDTH, BasicError, Fault, Halt
from bbcbasic.machine import reading
from bbcbasic.program.loading.characters import describe_missing
from bbcbasic.program.tokens.image import HIGHEST_LINE_NUMBER, LONGEST_TEXT, BadProgram, Line
from bbcbasic.program.tokens.keywords import COMMAND_PREFIX, TOKEN
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.program.tokens.tokeniser import split_line_number, tokenise_line, tokenise_typed
from bbcbasic.prompt.commands import Commands, NotAProgram, Numbering
from bbcbasic.prompt.edited_program import EditedProgram, Unsaved, line_too_long
from bbcbasic.prompt.editor import LineEditor
from bbcbasic.prompt.history import History
from bbcbasic.prompt.kept_work import KeptWork
from vdu import Destination, codes

_ESCAPE = "\x1b"
_ENABLE_VDU = bytes([codes.ENABLE])
_SHOW_CURSOR = bytes([codes.MISCELLANEOUS, codes.CURSOR, 1]) + bytes(7)
_RUNS = re.compile(rb'^(?:[^"]|"[^"]*")*?%s' % TOKEN["RUN"])
_NARROWEST = 8
_BANNER = "bbcrun: BBC BASIC V\n\nStarting with {} bytes free\n\nType HELP to begin, or QUIT.\n"


class Prompt:
    """Quit and Halt pass through every method.

    `on_running` is told when a typed line starts and ends, and `on_report` of each untrapped error.
    """

    def __init__(
        self,
        interpreter: Interpreter,
        on_running: Callable[[bool], object] = lambda running: None,
        on_report: Callable[[BasicError], object] = lambda error: None,
        kept: KeptWork | None = None,
    ) -> None:
        self.on_running = on_running
        self._on_report = on_report
        self._kept = kept
        self._interpreter = interpreter
        self._machine = interpreter.machine
        self._program = EditedProgram(interpreter)
        self._commands = Commands(interpreter, self._program, kept)
        self._is_interactive = False
        self._editor: LineEditor | None = None

    # Lines from the caller

    def enter(self, line: str) -> None:
        """Takes one line as typed: an edit, a command or statements. An untrapped error is raised."""
        self.enter_lines([line])

    def enter_lines(self, lines: Iterable[str]) -> None:
        """As `enter` for each, but quicker over many numbered lines."""
        try:
            for line in lines:
                self._take(line)
        finally:
            self._program.commit()

    def report(self, error: BasicError, *, on_screen: bool = False) -> None:
        """Prints the machine's report. What explains it follows on the screen, or else as notices."""
        on_screen |= self._is_interactive
        if on_screen:
            self._revive_screen()
        # It starts a new line only if there is no line number.
        self._say(*([] if error.line else [""]), str(error))
        self._interpreter.printer.count = 0
        self._commands.last_error_line = error.line or self._commands.last_error_line
        if error.listing.startswith(f"{error.line:5}"):  # a typed line is in plain sight already
            for row in error.marked_line(self._machine.vdu.text_width - 1 if on_screen else LISTING_WIDTH):
                self._tell(row, on_screen)
        # On the screen a line is known by its number, so places in the file are given only after a call.
        for advice in error.detail, error.hint, *(error.calls if error.calls[1:] or not on_screen else []):
            self._advise(advice, on_screen)

    def unsaved(self) -> Unsaved | None:
        """What leaving now would lose."""
        work = self._program.unsaved
        return work and Unsaved(work.image, self._commands.file.lasting(work.origin))

    # Lines from the keyboard

    def announce(self) -> None:
        workspace = self._interpreter.workspace
        self._say(*_BANNER.format(workspace.himem - workspace.end).split("\n"))
        if self._kept and self._kept.waiting():
            self._say("OLD brings back an unsaved program.", "")

    def interact(self, history: Path | None = None) -> None:
        """Shows the prompt and edits lines until input ends. They are kept in the file `history`."""
        # Where the host edits and echoes each line itself, the editor would show it twice.
        if not self._machine.host.echoes_typing:
            self._editor = LineEditor(self._machine, History(history))
        self._is_interactive, self._commands.pages_help = True, self._editor is not None
        try:
            self._loop(self._read_prompted)
        finally:
            self._is_interactive, self._commands.pages_help, self._editor = False, False, None

    def run_piped(self) -> None:
        """Takes lines from the machine's keyboard until input ends, with no prompt and no echo."""
        self._loop(self._read_piped)

    def run_exec_file(self) -> bool:
        """Takes lines from the *Exec file and *FX 138. Says whether the last went without an error."""
        files, keyboard = self._machine.files, self._machine.keyboard
        return self._loop(
            lambda: self._read_piped() if files.exec_handle or keyboard.has_inserted_keys else None
        )

    def _loop(self, read: Callable[[], str | None]) -> bool:
        went_well = True
        try:
            while True:
                try:
                    line = read()
                    if line is None:
                        return went_well
                    self._take(line)
                    went_well = True
                except Halt:
                    raise
                except BasicError as error:
                    if error.line or (error.number, error.message) != Fault.ESCAPE.value:
                        self._on_report(error)
                    self.report(error)
                    went_well = False
        finally:
            self._program.commit()

    def _read_piped(self) -> str | None:
        characters: list[str] = []
        while True:
            try:
                key = reading.read_editing_key(self._machine)
            except BasicError as error:
                key = _escape_or_raise(error)
            if key is None or key in ("\r", "\n"):
                return "".join(characters) if characters or key else None
            if len(key) == 1:
                characters.append(key)
                if not self._machine.files.exec_handle:
                    characters.append(self._machine.keyboard.take_pasted_text())

    def _read_prompted(self) -> str | None:
        auto = self._commands.auto
        if auto is None:
            self._revive_screen()
            self._machine.write(b">")
        if self._editor is None:
            return self._read_piped()
        editing = self._commands.to_edit
        text = "" if editing is None else f"{editing.number}{expand_tokens(editing.text)}"
        try:
            return self._editor.read(b">" if auto is None else b"%5d" % auto.number, text)
        except BasicError as error:
            return _escape_or_raise(error)

    def _revive_screen(self) -> None:
        """Undoes what a program may have left that would hide the prompt."""
        vdu = self._machine.vdu
        vdu.abandon_command()
        if vdu.destination.area:
            vdu.switch_output(Destination())
        if not vdu.enabled:
            self._machine.write(_ENABLE_VDU)
        if vdu.display.cursor is None and not vdu.at_graphics_cursor:
            self._machine.write(_SHOW_CURSOR)

    # One line

    def _take(self, line: str) -> None:
        auto, self._commands.auto = self._commands.auto, None
        edited, self._commands.to_edit = self._commands.to_edit, None
        crunched = self._interpreter.crunched or (edited is not None and _is_crunched(edited.text))
        try:
            self._obey(_to_bytes(line), auto, crunched)
        except (BadProgram, NotAProgram) as problem:
            # The machine prints this, and it is no error.
            self._say("", "Bad program")
            self._advise(str(problem) if isinstance(problem, NotAProgram) else "", self._is_interactive)
        except BasicError as error:
            self._interpreter.record_error(error)
            raise
        if self._commands.auto:
            self._machine.write(b"%5d" % self._commands.auto.number)

    def _obey(self, text: bytes, auto: Numbering | None, crunched: bool) -> None:
        if auto:
            self._store(auto.number, text, crunched)
            if auto.number + auto.step <= HIGHEST_LINE_NUMBER:
                self._commands.auto = Numbering(auto.number + auto.step, auto.step)
            return
        number, rest = split_line_number(text)
        if number is not None and number <= HIGHEST_LINE_NUMBER:
            self._say(*self._store(number, rest, crunched))
        elif text.strip(b" \t\xa0"):
            typed = tokenise_typed(text, crunched=crunched, lowercase=self._interpreter.lowercase)
            self._run(typed.text.strip(b" "))

    def _store(self, number: int, text: bytes, crunched: bool) -> list[str]:
        """Puts a line in the program, or with no text deletes it. Gives the machine's warnings."""
        if not text:
            self._program.delete(number, number)
            return []
        if self._commands.list_options:
            text = text.lstrip(b" \t\xa0")
        tokens, warnings = tokenise_line(text, crunched=crunched, lowercase=self._interpreter.lowercase)
        self._program.store(Line(number, tokens))
        return warnings

    def _run(self, tokens: bytes) -> None:
        if len(tokens) > LONGEST_TEXT:
            raise line_too_long()
        self._program.commit()
        self._interpreter.printer.count = 0
        if _RUNS.search(tokens) and (origin := self._commands.file.newer_copy()):
            message = f"There is a newer copy of {origin.name} on disc; this is the one in memory."
            self._advise(message, on_screen=False)
            if self._is_interactive and self._editor:
                self._advise(message, on_screen=True)
        self.on_running(True)
        try:
            if tokens.startswith(COMMAND_PREFIX):
                with self._machine.running():
                    self._commands.obey(tokens)
            else:
                self._interpreter.run_typed(tokens)
        finally:
            self.on_running(False)
        if self._commands.to_edit and self._editor is None:
            self._commands.to_edit = None
            raise BasicError(
                0, "EDIT needs the line editor", hint="Use the window or --terminal, or retype the line."
            )

    # Printing

    def _say(self, *rows: str) -> None:
        for row in rows:
            self._machine.write(row.encode("latin-1", "replace") + b"\n\r")

    def _tell(self, row: str, on_screen: bool) -> None:
        (self._say if on_screen else self._machine.host.notice)(row)

    def _advise(self, hint: str, on_screen: bool) -> None:
        width = max(self._machine.vdu.text_width - 1, _NARROWEST) if on_screen else len(hint) + 1
        for row in textwrap.wrap(hint, width):
            self._tell(row, on_screen)


def _to_bytes(line: str) -> bytes:
    if _ESCAPE in line:
        raise Fault.ESCAPE()
    try:
        return line.removeprefix("\ufeff").encode("latin-1", "surrogateescape")
    except UnicodeEncodeError as error:
        raise BasicError(0, f"Line not entered: {describe_missing(error.object[error.start])}") from None


def _escape_or_raise(error: BasicError) -> str:
    """Escape is passed on as a character, since it must also end AUTO."""
    if (error.number, error.message) != Fault.ESCAPE.value:
        raise error
    return _ESCAPE


def _is_crunched(tokens: bytes) -> bool:
    """Whether only the crunched reading of its listing gives this line back."""
    listed = expand_tokens(tokens).encode("latin-1")
    return tokenise_line(listed).text != tokens == tokenise_line(listed, crunched=True).text
