"""Running a file by its name, and the commands that do it."""

from bbcbasic.errors import Exit
from bbcbasic.machine.errors import BadSyntax, unsupported
from bbcbasic.machine.filing import stamps
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.kinds import FileKind, kind_of
from bbcbasic.machine.filing.volume import Entry
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import APPLICATION_BASE
from bbcbasic.riscos.files.arguments import split_word, words
from bbcbasic.riscos.files.obey import ObeyFile
from bbcbasic.riscos.files.viewing import type_file
from bbcbasic.riscos.modules import SkippedModules
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()


@table.command("Run", "<filename> [<parameters>]")
@table.command("Filer_Run", "<filename>")
def run_file(machine: Machine, line: str) -> None:
    """Run a file: BASIC, an Obey or Command script, or ARM code."""
    name, parameters = split_word(line)
    if not name:
        raise BadSyntax()
    files = machine.files
    entry = files.runnable(name)
    file_type = entry.stamp.file_type
    if file_type is not None and machine.part(SystemVariables).get(f"Alias$@RunType_{file_type:03X}"):
        machine.oscli(f"@RunType_{file_type:03X} {files.full_name(entry)} {parameters}".rstrip())
        return
    match kind_of(files, entry):
        case FileKind.BASIC:
            _chain(machine, entry, parameters)
        case FileKind.KEYS:
            files.exec_from(files.open_entry(entry))
        case FileKind.COMMANDS:
            ObeyFile(machine, entry, parameters).start()
        case FileKind.TEXT:
            type_file(machine, f'"{files.full_name(entry)}"')
        case FileKind.CODE_ARM:
            machine.command_line = f"{name} {parameters}".rstrip()
            _run_code(machine, files.read(entry), *entry.stamp)
        case FileKind.APPLICATION:
            machine.command_line = f"{name} {parameters}".rstrip()
            _run_code(machine, files.read(entry), APPLICATION_BASE, APPLICATION_BASE)
        case FileKind.CODE_6502:
            raise FileFault.CODE_6502(name)
        case FileKind.OTHER if file_type == stamps.MODULE:
            machine.part(SkippedModules).load(name)
        case FileKind.OTHER:
            raise FileFault.CANNOT_RUN(
                name, f"Its type is {stamps.type_name(file_type)}." if file_type else ""
            )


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


def _run_code(machine: Machine, code: bytes, load: int, execution: int) -> None:
    """Code that lies where BASIC does is an application: it starts once BASIC has gone."""
    if (language := machine.language) is None:
        raise FileFault.CANNOT_RUN("machine code", "BASIC is not running.")
    memory = machine.memory
    memory.check(load, len(code))
    if not memory.map.application <= load < memory.map.page:
        memory.write(load, code)
        language.call(execution)
        return

    def start() -> None:
        memory.write(load, code)
        memory.watch(0, 0, lambda: None)
        language.call(execution)
        raise Exit

    machine.sequels.append(start)
    raise Exit
