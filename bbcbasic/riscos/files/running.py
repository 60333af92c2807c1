"""Running a file by its name, and the commands that do it."""

import re

from bbcbasic.errors import Quit
from bbcbasic.machine.errors import BadSyntax, OsFault, unsupported
from bbcbasic.machine.filing import stamps
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.kinds import FileKind, kind_of
from bbcbasic.machine.filing.volume import Entry
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import APPLICATION_BASE
from bbcbasic.riscos.files.arguments import split_word, words
from bbcbasic.riscos.files.viewing import type_file
from bbcbasic.riscos.shell.command_line import substitute_arguments
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()

_DEEPEST_OBEY = 16


@table.command("Run", "<filename> [<parameters>]")
def run_file(machine: Machine, line: str) -> None:
    """Run a file: BASIC, an Obey or Command script, or ARM code."""
    name, parameters = split_word(line)
    if not name:
        raise BadSyntax()
    files = machine.files
    entry = files.runnable(name)
    data = files.read(entry)
    match kind_of(files, entry):
        case FileKind.BASIC:
            _chain(machine, entry, parameters)
        case FileKind.KEYS:
            files.exec_from(files.open_entry(entry))
        case FileKind.COMMANDS:
            _obey(machine, entry, parameters)
        case FileKind.TEXT:
            type_file(machine, f'"{files.full_name(entry)}"')
        case FileKind.CODE_ARM:
            _call(machine, data, *entry.stamp)
        case FileKind.APPLICATION:
            machine.command_line = f"{name} {parameters}".rstrip()
            _call(machine, data, APPLICATION_BASE, APPLICATION_BASE)
            raise Quit  # it has taken BASIC's place
        case FileKind.CODE_6502:
            raise FileFault.CODE_6502(
                name, "bbcrun runs BASIC and ARM code. This needs a BBC Micro emulator."
            )
        case FileKind.OTHER:
            file_type = entry.stamp.file_type
            raise FileFault.CANNOT_RUN(
                name, f"Its type is {stamps.type_name(file_type)}." if file_type else ""
            )


@table.command("Obey", "<filename> [<parameters>]")
def obey(machine: Machine, tail: str) -> None:
    """Run the star commands in a file."""
    name, parameters = split_word(re.sub(r"(?i)^(?: *-c(?= ))?", "", tail))
    if not name:
        raise BadSyntax()
    _obey(machine, machine.files.existing_file(name), parameters)


@table.command("BASIC", "[-chain | -quit] [<filename> [<parameters>]]")
def basic(machine: Machine, tail: str) -> None:
    """Run a BASIC program. Alone, as in most !BOOT files, it does nothing: this is BASIC."""
    name, parameters = split_word(tail)
    if name.lower() in ("-chain", "-quit"):
        name, parameters = split_word(parameters)
    if name.startswith("-"):
        raise unsupported(f"*BASIC {name}")
    if name:
        _chain(machine, machine.files.existing_program(name), parameters)


@table.command("Exec", "[<filename>]")
def exec_file(machine: Machine, tail: str) -> None:
    """Take keys from a file until it ends. Alone, stop doing so."""
    (name,) = words(tail, 0, 1)
    files = machine.files
    files.stop_exec()
    if name:
        files.exec_from(files.open_entry(files.existing_file(name)))


def _chain(machine: Machine, entry: Entry, parameters: str) -> None:
    if machine.language is None:
        raise FileFault.CANNOT_RUN(entry.name, "BASIC is not running.")
    name = machine.files.full_name(entry)
    machine.command_line = f'BASIC -quit "{name}" {parameters}'.rstrip()
    machine.language.chain(name)


def _call(machine: Machine, code: bytes, load: int, execution: int) -> None:
    if machine.language is None:
        raise FileFault.CANNOT_RUN("machine code", "BASIC is not running.")
    machine.memory.write(load, code)
    machine.language.call(execution)


def _scripts_being_obeyed(machine: Machine) -> list[Entry]:
    return []


def _obey(machine: Machine, entry: Entry, parameters: str) -> None:
    files, scripts = machine.files, machine.part(_scripts_being_obeyed)
    if len(scripts) >= _DEEPEST_OBEY:
        raise OsFault.TOO_COMPLEX(f"Obey files can run one another {_DEEPEST_OBEY} deep.")
    script = files.read(entry).decode("latin-1")
    machine.part(SystemVariables).set("Obey$Dir", files.volume.spell(entry.place[:-1]))
    scripts.append(entry)
    try:
        for line in files.attending(re.finditer("[^\n\r]+", script)):
            machine.oscli(substitute_arguments(line[0], parameters, append_unused=False))
    finally:
        scripts.pop()
