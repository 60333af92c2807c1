"""OS_CLI: aliases, abbreviations and redirection. No text here ever reaches the host's shell."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from bbcbasic.machine.calls import StarCommand
from bbcbasic.machine.errors import BadSyntax, OsFault, unsupported
from bbcbasic.machine.filing.handles import check_size
from bbcbasic.machine.filing.names import has_wildcards, is_null
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import LONGEST_STRING
from bbcbasic.machine.settings import Setting
from bbcbasic.riscos.modules import SkippedModules
from bbcbasic.riscos.shell.variables import SystemVariables

LONGEST_COMMAND = 1024
_DEEPEST = 32  # commands within commands

# Where an abbreviation fits several commands it means the first of these, as on the BBC Micro.
_PREFERRED = (
    *("CAT", "FX", "LOAD", "SAVE", "RUN", "EXEC", "INFO", "SPOOL", "DIR", "DELETE", "ACCESS", "BASIC"),
    *("OPT", "KEY", "HELP", "QUIT", "SET", "SHOW", "RENAME", "COPY", "TYPE", "LIB", "WIPE"),
)

_LACKING = frozenset(
    """
    ALPHABET ALPHABETS BACKUP BREAKSET COMPACT COUNTRIES COUNTRY DEBUG DESKTOP DISMOUNT ENUMDIR
    FONTCAT FONTLIST FORMAT GO GOS KEYBOARD MEMORY MEMORYA MEMORYI MODULES NOURD RMINSERT ROMMODULES
    SHUTDOWN SRLOAD SRWRITE STATUS TASKWINDOW TERRITORY TUNING UNPLUG URD VERIFY WIMPPALETTE
    """.split()  # noqa: SIM905
)
_OTHER_DIALECTS = frozenset(
    (
        *("DISPLAY", "ESC", "FLOAT", "FONT", "FULLSCREEN", "GSAVE", "HEX", "LOWERCASE", "MDISPLAY"),
        *("REFRESH", "SYS", "TIMER", "VOICE", "WINTITLE"),
    )
)

_NUMBER_MAY_TOUCH = r"(?i:FX|KEY|OPT|TV|DRIVE)(?=[0-9,])"  # in other commands, a digit continues the name
_COMMAND_NAME = re.compile(rf'({_NUMBER_MAY_TOUCH}|[^ ."#$%&<\\^|]*)(\.?) *')
_QUOTED_OR_REDIRECTION = re.compile(r'"[^"]*"?|(?<= )\{ +(>>?|<) +([^ ]+) +\}')
_LINE_END = re.compile(r"[\0\n\r]")
_WORD = re.compile(r'"(?:[^"]|"")*"(?= |$)|[^ ]+')


class _Call(NamedTuple):
    """What a line's text alone says."""

    redirection: re.Match[str] | None
    aliases: dict[str, str]
    """The variables that would make it an alias, each with the arguments that it would get."""
    name: str
    abbreviated: bool
    tail: str


class CommandLine:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._variables = machine.part(SystemVariables)
        self._depth = 0

    def run(self, line: str) -> None:
        line = _LINE_END.split(line, maxsplit=1)[0].lstrip("* ")
        if not line or line.startswith("|"):
            return
        if len(line) > LONGEST_COMMAND:
            raise OsFault.LINE_TOO_LONG()
        if self._depth >= _DEEPEST:
            raise OsFault.TOO_COMPLEX()
        if self._depth:  # aliases and Obey files can go on for a long time
            self._machine.check_in(grace=False)
        self._depth += 1
        try:
            self._run_line(line)
        finally:
            self._depth -= 1

    def _run_line(self, line: str) -> None:
        call = _parse(line)
        if redirection := call.redirection:
            with self._redirected(redirection[1], redirection[2]):
                self.run(line[: redirection.start()] + line[redirection.end() :])
            return
        for variable, arguments in call.aliases.items():
            if (alias := self._variables.get(variable)) is not None:
                for command in re.split(r"[\r\n]", substitute_arguments(alias, arguments)):
                    self.run(command)
                return
        self._run_command(line.removeprefix("%"), call)

    def _run_command(self, line: str, call: _Call) -> None:
        command = find_command(self._machine, call.name, abbreviated=call.abbreviated)
        if command is None:
            self._run_file(line)
            return
        try:
            if call.tail and not command.syntax:
                raise BadSyntax
            command.action(self._machine, call.tail)
        except BadSyntax as error:
            if error.message != BadSyntax().message:  # it is from a command that this one ran
                raise
            raise BadSyntax(f"*{command.name} {command.syntax}".rstrip()) from None

    def _run_file(self, line: str) -> None:
        name = line.split(" ")[0]
        if self._machine.part(SkippedModules).skips_command(name):
            return
        if name.upper() in _LACKING | _OTHER_DIALECTS and not self._machine.files.find(name):
            if name.upper() in _LACKING:
                raise unsupported(f"*{name}")
            error = self._machine.files.not_found(name)
            error.hint = f"*{name} belongs to BBC BASIC for Windows, SDL or Brandy, and not to RISC OS."
            raise error
        self._machine.calls.commands["RUN"].action(self._machine, line)

    @contextmanager
    def _redirected(self, direction: str, name: str) -> Iterator[None]:
        """`{ > file }` and `{ >> file }` take a command's output in place of the screen."""
        if direction == "<":
            raise unsupported("Redirecting a command's input")
        machine = self._machine
        to_nowhere = is_null(name)
        old = machine.files.find(name) if direction == ">>" and not to_nowhere else None
        output = bytearray(machine.files.read(machine.files.as_file(old, name)) if old else b"")

        def gather(data: bytes) -> None:
            check_size(len(output) + len(data))
            output.extend(data)

        spool, streams = machine.output.spool, machine.settings[Setting.OUTPUT_STREAMS]
        machine.settings[Setting.OUTPUT_STREAMS] = 2
        machine.output.spool_to(None if to_nowhere else gather)
        try:
            yield
        finally:
            machine.settings[Setting.OUTPUT_STREAMS] = streams
            machine.output.spool_to(spool)
        if old:
            machine.files.store(name, bytes(output), old.stamp)
        else:
            machine.files.save(name, bytes(output))


@lru_cache(maxsize=256)
def _parse(line: str) -> _Call:
    redirection = next((found for found in _QUOTED_OR_REDIRECTION.finditer(line) if found[1]), None)
    command = re.sub("^/", "Run ", line.removeprefix("%"))
    start = _COMMAND_NAME.match(command)
    assert start
    name, abbreviated, tail = start[1], bool(start[2]), command[start.end() :]
    word, _, rest = line.partition(" ")
    aliases = {}
    if not line.startswith(("%", "/")):
        if not has_wildcards(word):
            aliases[f"Alias${word}"] = rest
        if name and not has_wildcards(name):
            aliases[f"Alias${name}*" if abbreviated else f"Alias${name}"] = tail
    return _Call(redirection, aliases, name, abbreviated, tail)


def find_command(machine: Machine, name: str, *, abbreviated: bool) -> StarCommand[Machine] | None:
    name, commands = name.upper(), machine.calls.commands
    if not abbreviated:
        return commands.get(name)
    whole = () if name == "EX" else (name,)  # *EX. has always been *Exec
    candidates = (*whole, *_PREFERRED, *sorted(commands))
    return next((commands[full] for full in candidates if full.startswith(name) and full in commands), None)


def split_words(text: str) -> list[re.Match[str]]:
    """Words are parted by spaces, except within quotes."""
    return list(_WORD.finditer(text))


def substitute_arguments(template: str, arguments: str, *, append_unused: bool = True) -> str:
    """Fill in %0 to %9, and %*n for all from the nth on."""
    words = split_words(arguments)
    used = length = 0

    def fill(field: re.Match[str]) -> str:
        nonlocal used, length
        if field[0] == "%%":
            return "%"
        number = int(field[2])
        used = len(words) if field[1] else max(used, number + 1)
        if number >= len(words):
            return ""
        value = arguments[words[number].start() :] if field[1] else words[number][0]
        length += len(value)
        if length > LONGEST_STRING:
            raise OsFault.BUFFER_OVERFLOW()
        return value

    text = re.sub(r"%%|%(\*?)([0-9])", fill, template)
    return text + arguments[words[used].start() :] if append_unused and used < len(words) else text
