"""The commands: what works only at the start of a typed line."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError, Fault
from bbcbasic.program.editing.crunching import crunch
from bbcbasic.program.editing.renumbering import renumber
from bbcbasic.program.loading import forms
from bbcbasic.program.tokens.image import EMPTY, HIGHEST_LINE_NUMBER, Line, split_image
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.listing import NO_NUMBERS, expand_tokens, list_rows, with_depths
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.prompt.arguments import Arguments
from bbcbasic.prompt.edited_program import EditedProgram
from bbcbasic.prompt.kept_work import KeptWork
from bbcbasic.prompt.program_file import ProgramFile
from bbcbasic.values import dynamic

_LISTO_LIMIT = 32
_NAME_IN_REM = re.compile(rb" *%s *> *([^\0- ]*)" % TOKEN["REM"])


class Numbering(NamedTuple):
    """AUTO's next line number, and its step."""

    number: int
    step: int


class NotAProgram(Exception):
    """LOAD was given some other kind of file. The argument is the reason, where there is more to say."""


class Commands:
    def __init__(self, interpreter: Interpreter, program: EditedProgram, kept: KeptWork | None) -> None:
        self.list_options = 0
        self.auto: Numbering | None = None
        self.to_edit: Line | None = None
        """The line that EDIT has asked the line editor to show."""
        self.last_error_line = 0
        self.pages_help = False
        """Someone is reading the screen, so HELP waits when it is full."""
        self._interpreter = interpreter
        self._machine = interpreter.machine
        self._program = program
        self._kept = kept
        self.file = ProgramFile(interpreter)
        commands: dict[str, Callable[[Arguments], None]] = {
            "APPEND": self._append,
            "AUTO": self._auto,
            "CRUNCH": self._crunch,
            "DELETE": self._delete,
            "EDIT": self._edit,
            "HELP": self._help,
            "INSTALL": self._install,
            "LIST": self._list,
            "LOAD": self._load,
            "LVAR": self._lvar,
            "NEW": self._new,
            "OLD": self._old,
            "RENUMBER": self._renumber,
            "SAVE": self._save,
            "TEXTLOAD": self._textload,
            "TEXTSAVE": self._textsave,
            "TWIN": self._twin,
            "TWINO": self._twin,
        }
        self._by_token = {TOKEN[word]: command for word, command in commands.items()}

    def obey(self, tokens: bytes) -> None:
        """Carries out the command whose token `tokens` starts with."""
        command = self._by_token.get(tokens[:2])
        if command is None:
            raise Fault.SYNTAX()
        command(Arguments(self._interpreter, tokens[2:]))

    def _print(self, rows: Iterable[str]) -> None:
        printer = self._interpreter.printer
        for row in rows:
            if self._machine.attention:
                self._machine.attend()
            printer.string(row)
            printer.newline()

    # Looking

    def _list(self, arguments: Arguments) -> None:
        if arguments.suffix(b"O"):
            self.list_options = _check_options(arguments.integer())
            return
        first = last = arguments.line_number()
        if arguments.take(b","):
            last = arguments.line_number()
        if not arguments.take(TOKEN["IF"]):
            arguments.end()
        wanted = arguments.rest  # The machine looks even for a colon and what follows it.
        lines = self._program.between(first or 0, HIGHEST_LINE_NUMBER if last is None else last)
        self._print(_listing(lines, self.list_options, wanted))

    def _lvar(self, arguments: Arguments) -> None:
        from bbcbasic.prompt.lvar import list_variables

        arguments.end()
        self._print(list_variables(self._interpreter))

    def _help(self, arguments: Arguments) -> None:
        from bbcbasic.prompt.help import help_on, in_pages, overview

        width = self._machine.vdu.text_width - 1
        topic = expand_tokens(arguments.rest).strip()
        rows = help_on(topic, width) if topic else overview(self._interpreter.workspace, width)
        self._print(in_pages(rows, self._machine) if self.pages_help else rows)

    # Editing

    def _auto(self, arguments: Arguments) -> None:
        numbering = Numbering(*arguments.start_and_step())
        self._program.lines()  # so that a damaged program is found before anything is typed
        self.auto = numbering

    def _edit(self, arguments: Arguments) -> None:
        text = arguments.rest.strip(b" ")
        if not (text.isdigit() or (not text and self.last_error_line)):
            raise Fault.SYNTAX(hint="EDIT takes a line number, as in EDIT 30.")
        number = int(text) if text else self.last_error_line
        found = self._program.between(number, number)
        if not found:
            raise Fault.NO_SUCH_LINE()
        self.to_edit = found[0]

    def _twin(self, arguments: Arguments) -> None:
        raise BasicError(0, "TWIN is not supported", hint='Use EDIT, or SAVE "name.bas" for your own editor.')

    def _delete(self, arguments: Arguments) -> None:
        first = arguments.required_line_number()
        if not arguments.take(b","):
            raise Fault.MISSING_COMMA(
                hint="DELETE takes a first and a last line. A number alone deletes one."
            )
        self._program.delete(first, arguments.required_line_number())

    def _renumber(self, arguments: Arguments) -> None:
        start, step = arguments.start_and_step()
        lines, failures = renumber(self._program.lines(), start, step)
        self._program.replace(lines)
        self._print(map(str, failures))

    def _crunch(self, arguments: Arguments) -> None:
        options = arguments.integer()
        self._program.replace(crunch(self._program.lines(), options))

    def _new(self, arguments: Arguments) -> None:
        arguments.end()
        self._program.new()

    def _old(self, arguments: Arguments) -> None:
        arguments.end()
        origin = self._interpreter.state.origin
        holds_nothing_new = self._interpreter.image == (origin.image if origin else EMPTY)
        may_recover = self._program.is_untouched and (holds_nothing_new or self._program.unsaved)
        if self._kept and may_recover and (waiting := self._kept.waiting()):
            self._recover(self._kept, waiting)
        else:
            self._program.old()

    def _recover(self, kept: KeptWork, waiting: list[Path]) -> None:
        try:
            work = kept.read(waiting[0])
        except OSError as problem:
            raise BasicError(0, f"Cannot read {waiting[0]}: {problem.strerror}") from None
        self._program.recover(work)
        kept.take(waiting[0])
        self._print(
            [f"Your changes to {work.origin.name} are back." if work.origin else "Your program is back."]
        )
        if waiting[1:]:
            self._print(["OLD again gives an older one."])

    # Files

    def _load(self, arguments: Arguments) -> None:
        self._replace_with(arguments.string(), any_text=False)

    def _textload(self, arguments: Arguments) -> None:
        self._print(self._replace_with(arguments.string(), any_text=True).messages)

    def _replace_with(self, name: str, *, any_text: bool) -> forms.Loaded:
        loaded = self._read(name, any_text=any_text)
        self._program.load(loaded, name, self._machine.files.existing_program(name).place)
        return loaded

    def _append(self, arguments: Arguments) -> None:
        added = split_image(self._read(arguments.string(), any_text=False).image)
        lines = self._program.lines()
        last = lines[-1].number if lines else 0
        added, failures = renumber(added, (last // 100 + 1) * 100)
        self._program.replace(lines + added)
        self._print(map(str, failures))

    def _install(self, arguments: Arguments) -> None:
        self._interpreter.install(arguments.string())

    def _read(self, name: str, *, any_text: bool) -> forms.Loaded:
        basic = self._interpreter
        data, _, full_name = self._machine.files.load(name)
        is_program = any_text or forms.is_program(data, full_name)
        try:
            loaded = forms.load_program(
                data, name, crunched=basic.crunched, lowercase=basic.lowercase, limit=basic.room
            )
        except forms.LoadError as error:
            raise (BasicError(0, str(error)) if is_program else NotAProgram(str(error))) from None
        if not is_program:
            raise NotAProgram("If it is a listing without line numbers, use TEXTLOAD.")
        self._print(loaded.notes)
        return loaded

    def _save(self, arguments: Arguments) -> None:
        lines, origin = self._program.lines(), self._interpreter.state.origin
        if not arguments.at_end:
            self.file.save(lines, arguments.string())
        elif origin and _name_in_first_line(lines) in (None, _name_in_first_line(split_image(origin.image))):
            self.file.save_again(lines, origin)
        elif (name := _name_in_first_line(lines)) is not None:
            self.file.save(lines, name)
        else:
            hint = 'Use SAVE "name", or start the program with REM >name.'
            raise BasicError(0, "Missing incore name", hint=hint)
        self._note_saved()

    def _textsave(self, arguments: Arguments) -> None:
        options, name = arguments.expressions(2) if arguments.suffix(b"O") else (0, arguments.string())
        lines = self._program.lines()
        text = "".join(row + "\n" for row in _listing(lines, dynamic.to_integer(options)))
        self.file.export(dynamic.to_string(name), text)
        if not options:
            self._note_saved()

    def _note_saved(self) -> None:
        if not self._machine.files.volume.is_disc:  # what is written to an image goes when bbcrun does
            self._program.unsaved = None


def _check_options(options: int) -> int:
    if not 0 <= options < _LISTO_LIMIT:
        raise BasicError(0, "Invalid LISTO option")
    return options


def _name_in_first_line(lines: list[Line]) -> str | None:
    named = _NAME_IN_REM.match(lines[0].text) if lines else None
    return named[1].decode("latin-1") if named else None


def _listing(lines: list[Line], options: int, wanted: bytes = b"") -> Iterator[str]:
    """The rows of LIST. Without line numbers it stops, with an error, just after a reference to one."""
    for line, depth in with_depths(lines):
        if wanted not in line.text:
            continue
        cut = _end_of_first_reference(line.text) if options & NO_NUMBERS else None
        yield from list_rows(Line(line.number, line.text[:cut]), options, depth)
        if cut is not None:
            raise BasicError(0, "LIST/TWIN found line number reference", line.number)


def _end_of_first_reference(text: bytes) -> int | None:
    end = 0
    for kind, piece in pieces(text):
        end += len(piece)
        if kind == "reference":
            return end
    return None
