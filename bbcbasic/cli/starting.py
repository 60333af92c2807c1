"""What a run starts with, where that is not a BASIC program: the star commands for PROGRAM or for --boot."""

import os
from pathlib import Path

from bbcbasic.cli.options import Refusal
from bbcbasic.machine.filing import stamps
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.files import Files
from bbcbasic.machine.filing.folder import HostFolder
from bbcbasic.machine.filing.kinds import FileKind, kind_of
from bbcbasic.machine.filing.volume import Entry
from bbcbasic.machine.machine import Machine
from bbcbasic.models import BBC_MICRO

_BOOT_COMMANDS = (None, "Load", "Run", "Exec")
_RUN_OPTION = 2
_NEVER_LISTINGS = stamps.COMMAND, stamps.MODULE, stamps.UTILITY


def default_root(program: str | None) -> Path:
    """An application is its own root, and a file that only *Run can start must lie within the root."""
    if program and os.path.isdir(program):
        return Path(program)
    if program and os.path.isfile(program) and not Path(program).resolve().is_relative_to(Path.cwd()):
        folder = Path(program).resolve().parent
        beside = Files(folder)
        if (entry := _host_entry(beside, program)) and needs_run_command(beside, entry):
            return folder
    return Path()


def find_program(files: Files, name: str) -> Entry | None:
    """What PROGRAM names in the filing system. None means a host file, to be loaded as BASIC."""
    if os.path.isfile(name) or (os.path.exists(name) and not os.path.isdir(name)):
        entry = _host_entry(files, name)
        return entry if entry and needs_run_command(files, entry) else None
    if files.volume.is_disc:
        return files.find_program(name) or files.runnable(name)
    if os.path.isdir(name):
        if entry := _host_entry(files, name):
            return entry
        raise Refusal(f"{name} lies outside the root folder; leave out --root")
    folder, leaf = os.path.split(name)
    if not folder:
        return files.find_program(name)
    place = _host_place(files, folder)
    return None if place is None else files.find_in(place, leaf)


def commands_to_run(machine: Machine, entry: Entry, given: str, arguments: str) -> list[str]:
    files = machine.files
    if entry.is_directory and not files.find_in(files.volume.resolve(entry.place), "!Run"):
        raise Refusal(f"{given} is a folder with no !Run file, so it is not an application")
    name = files.full_name(entry)
    program = files.runnable(name)
    kind = kind_of(files, program)
    if kind is FileKind.CODE_6502 and machine.model is not BBC_MICRO:
        raise FileFault.CODE_6502(given)
    files.move_in(program)
    run = f'%Run "{name}" {arguments}'.rstrip()
    return [f'%Filer_Boot "{name}"', run] if entry.is_directory else [run]


def commands_to_boot(files: Files) -> list[str]:
    """What Shift-Break does. A host folder has no boot option, and is taken to have Run."""
    option = files.side_of(files.current).boot_option & 3 if files.volume.is_disc else _RUN_OPTION
    if _BOOT_COMMANDS[option] is None:
        raise Refusal("--boot: this disc's boot option is Off; name the file to run")
    if not files.find("!BOOT"):
        raise Refusal("--boot: there is no !BOOT")
    return [f"%{_BOOT_COMMANDS[option]} !BOOT"]


def needs_run_command(files: Files, entry: Entry) -> bool:
    """A listing may have any other type, or none."""
    kinds = FileKind.COMMANDS, FileKind.APPLICATION, FileKind.CODE_ARM
    if entry.is_directory or (files.volume.is_disc and kind_of(files, entry) is FileKind.CODE_6502):
        return True
    return entry.stamp.file_type in _NEVER_LISTINGS or kind_of(files, entry) in kinds


def _host_place(files: Files, path: str) -> tuple[str, ...] | None:
    return files.volume.sandbox.place_of(path) if isinstance(files.volume, HostFolder) else None


def _host_entry(files: Files, path: str) -> Entry | None:
    place = _host_place(files, path)
    if place is None:
        return None
    return files.volume.child(place[:-1], place[-1]) if place else files.volume.describe(place)
