"""Obey files, and the commands that are made for them."""

import re
from collections import deque

from bbcbasic.errors import BasicError, Halt
from bbcbasic.machine.errors import BadSyntax, OsFault
from bbcbasic.machine.filing.volume import Entry
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.files.arguments import split_word
from bbcbasic.riscos.files.viewing import say
from bbcbasic.riscos.shell.command_line import substitute_arguments
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()

_DEEPEST = 16


class ObeyFile:
    """The lines still to be run. If one starts a program, the rest wait among the machine's sequels."""

    def __init__(self, machine: Machine, entry: Entry, parameters: str, *, verbose: bool = False) -> None:
        self._machine = machine
        self._name = machine.files.full_name(entry)
        self._directory = machine.files.volume.spell(entry.place[:-1])
        self._parameters = parameters
        self._verbose = verbose
        self.lines = deque(re.findall(" *([^\n\r ][^\n\r]*)", machine.files.read(entry).decode("latin-1")))

    def start(self) -> None:
        machine = self._machine
        if max(len(machine.part(_being_obeyed)), len(machine.sequels)) >= _DEEPEST:
            raise OsFault.TOO_COMPLEX(f"Obey files can run one another {_DEEPEST} deep.")
        machine.part(SystemVariables).set("Obey$Dir", self._directory)
        self._go_on()

    def _go_on(self) -> None:
        being_obeyed = self._machine.part(_being_obeyed)
        being_obeyed.append(self)
        try:
            while self.lines:
                self._machine.check_in(grace=False)
                self._obey(substitute_arguments(self.lines.popleft(), self._parameters, append_unused=False))
        finally:
            being_obeyed.pop()

    def _obey(self, line: str) -> None:
        sequels = self._machine.sequels
        waiting = len(sequels)
        if self.lines:
            sequels.append(self._go_on)
        if self._verbose:
            say(self._machine, f"Obey: {line}")
        try:
            self._machine.oscli(line)
        except BasicError as error:
            del sequels[waiting:]
            if not (error.hint or isinstance(error, Halt)):
                error.hint = f"In {self._name}: {line}"
            raise
        del sequels[waiting:]


def _being_obeyed(machine: Machine) -> list[ObeyFile]:
    return []


@table.command("Obey", "[[-v] [-c] <filename> [<parameters>]]")
def obey(machine: Machine, tail: str) -> None:
    """Runs the star commands in a file; -v shows each. Alone, ends the file that it is in."""
    switches = set()
    name, parameters = split_word(tail)
    while name.lower() in ("-v", "-c"):
        switches.add(name.lower())
        name, parameters = split_word(parameters)
    if name:
        ObeyFile(machine, machine.files.existing_file(name), parameters, verbose="-v" in switches).start()
    elif being_obeyed := machine.part(_being_obeyed):
        being_obeyed[-1].lines.clear()


@table.command("Do", "<command>")
def do(machine: Machine, tail: str) -> None:
    """Runs a command, once its variables have been expanded."""
    machine.oscli(machine.part(SystemVariables).translate(tail))


@table.command("IfThere", "<object> Then <command> [Else <command>]")
def if_there(machine: Machine, tail: str) -> None:
    """Runs a command if a file or directory exists."""
    name, rest = split_word(tail)
    parts = re.fullmatch(r"then(?: (.*?))??(?: else (.*))?", rest, re.IGNORECASE)
    if not parts:
        raise BadSyntax
    files = machine.files
    machine.oscli((parts[1] if files.find_in(files.current, name) else parts[2]) or "")


@table.command("Filer_Boot", "<application>")
def boot_application(machine: Machine, tail: str) -> None:
    """Runs an application's !Boot file, if it has one."""
    files = machine.files
    application = files.existing(split_word(tail)[0])
    boot = (
        files.find_in(files.volume.resolve(application.place), "!Boot") if application.is_directory else None
    )
    if boot:
        machine.oscli(f'%Run "{files.full_name(boot)}"')
