"""The star commands that move among directories and change files."""

import itertools

from bbcbasic.machine.errors import BadSyntax
from bbcbasic.machine.filing import names
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.handles import check_size
from bbcbasic.machine.filing.stamps import DATA, Stamp
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.reading import read_line
from bbcbasic.riscos.files.arguments import (
    read_access,
    read_address,
    read_type,
    split_word,
    words,
)
from bbcbasic.riscos.files.os_file import load_file, memory_address, save_memory
from bbcbasic.riscos.files.viewing import say
from bbcbasic.riscos.tables import Table

table = Table()

# Directories


@table.command("Dir", "[<directory>]")
def select_directory(machine: Machine, tail: str) -> None:
    """Make a directory current. Alone, go to the root."""
    (name,) = words(tail, 0, 1)
    machine.files.change_directory(machine.files.directory(name or "$"))


@table.command("Back")
def back(machine: Machine, tail: str) -> None:
    """Return to the directory that was current before."""
    machine.files.change_directory(machine.files.previous)


@table.command("Up", "[<levels>]")
def up(machine: Machine, tail: str) -> None:
    """Make the directory above current."""
    (levels,) = words(tail, 0, 1)
    if levels and not (levels.isascii() and levels.isdigit() and len(levels) < 3):
        raise BadSyntax()
    machine.files.change_directory(machine.files.directory(".".join("^" * int(levels or 1))))


@table.command("Lib", "[<directory>]")
def select_library(machine: Machine, tail: str) -> None:
    """Choose a second directory for *Run to search."""
    (name,) = words(tail, 0, 1)
    machine.files.library = machine.files.directory(name or "$")


@table.command("NoDir")
def unset_directory(machine: Machine, tail: str) -> None:
    """Make the root current."""
    machine.files.change_directory(machine.files.directory("$"))


@table.command("NoLib")
def unset_library(machine: Machine, tail: str) -> None:
    """Make the root the library."""
    select_library(machine, "")


@table.command("Mount", "[<drive>]")
@table.command("Drive", "<drive>")
def select_drive(machine: Machine, tail: str) -> None:
    """Go to the root of a drive. The second side of a DFS disc is drive 2."""
    (drive,) = words(tail, 0, 1)
    machine.files.change_directory(machine.files.directory(f":{drive.lstrip(':')}.$" if drive else "$"))


@table.command("CDir", "<directory> [<size>]")
def create_directory(machine: Machine, tail: str) -> None:
    """Make a directory."""
    machine.files.make_directory(words(tail, 1, 2)[0])


@table.command("ADFS")
@table.command("Disc")
@table.command("Disk")
@table.command("HostFS")
def select_filing_system(machine: Machine, tail: str) -> None:
    """Select the filing system. There is only one, and it is selected."""


@table.command("Opt", "[<option> [<value>]]")
def opt(machine: Machine, tail: str) -> None:
    """Accepted, with no effect: its messages, retries and boot option do not apply here."""


# Whole files


@table.command("Load", "<filename> [<load address>]")
def load(machine: Machine, tail: str) -> None:
    """Load a file into memory."""
    name, address = words(tail, 1, 2)
    start = read_address(address) if address else None
    load_file(machine, machine.files.existing_file(name), start)


@table.command("Save", "<filename> <start> <end> | +<length> [<exec address> [<load address>]]")
def save(machine: Machine, tail: str) -> None:
    """Save part of memory as a file."""
    name, rest = split_word(tail)
    first, last, execution, reload = words(" +".join(map(str.strip, rest.split("+"))), 2, 4)
    start = read_address(first)
    end = start + read_address(last[1:]) if last.startswith("+") else read_address(last)
    stamp = Stamp(read_address(reload or first), read_address(execution or reload or first))
    save_memory(machine, name, memory_address(start), end - start, stamp)


@table.command("Create", "<filename> [<length> [<exec address> [<load address>]]]")
def create(machine: Machine, tail: str) -> None:
    """Make a file of zeros."""
    name, length, execution, load = words(tail, 1, 4)
    size = read_address(length or "0")
    check_size(size)
    stamp = (
        Stamp(read_address(load or "0"), read_address(execution)) if execution else machine.files.stamp(DATA)
    )
    machine.files.store(name, bytes(size), stamp)


@table.command("Delete", "<object>")
def delete(machine: Machine, tail: str) -> None:
    """Delete a file or an empty directory."""
    name = _one_name(tail)
    machine.files.delete(machine.files.existing(name))


@table.command("Remove", "<object>")
def remove(machine: Machine, tail: str) -> None:
    """As *Delete, with no error if there is nothing to delete."""
    if entry := machine.files.find_to_change(_one_name(tail)):
        machine.files.delete(entry)


@table.command("Rename", "<object> <new name>")
def rename(machine: Machine, tail: str) -> None:
    """Rename a file or directory, or move it to another directory."""
    machine.files.rename(*words(tail, 2, 2))


@table.command("SetType", "<filename> <file type>")
def set_type(machine: Machine, tail: str) -> None:
    """Set a file's type, by name or in hex."""
    name, file_type = words(tail, 2, 2)
    files, number = machine.files, read_type(machine, file_type)
    files.set_type(files.as_file(files.existing(name), name), number)


@table.command("Stamp", "<filename>")
def stamp(machine: Machine, tail: str) -> None:
    """Date a file now."""
    machine.files.restamp(machine.files.existing(words(tail, 1, 1)[0]))


@table.command("Access", "<object> [<attributes>]")
def access(machine: Machine, tail: str) -> None:
    """Set attributes: L locked, W write, R read. With none, unlock."""
    pattern, attributes = words(tail, 1, 2)
    for entry in machine.files.attending(machine.files.matching(pattern)):
        machine.files.volume.set_attributes(entry, read_access(attributes))


def _one_name(tail: str) -> str:
    (name,) = words(tail, 1, 1)
    if names.has_wildcards(name):
        raise FileFault.WILDCARDS(name, "*Wipe deletes the files that match a pattern.")
    return name


# Open files


@table.command("Close")
@table.command("Shut")
def close(machine: Machine, tail: str) -> None:
    """Close every file."""
    machine.files.close_all()


@table.command("Spool", "[<filename>]")
def spool(machine: Machine, tail: str) -> None:
    """Copy all that is printed to a new file. Alone, stop doing so."""
    (name,) = words(tail, 0, 1)
    machine.files.stop_spool()
    if name:
        machine.files.spool_to(machine.files.open_out(name))


@table.command("SpoolOn", "[<filename>]")
def spool_on(machine: Machine, tail: str) -> None:
    """As *Spool, adding to the end of a file."""
    (name,) = words(tail, 0, 1)
    machine.files.stop_spool()
    if name:
        machine.files.spool_to(_open_at_end(machine, name))


@table.command("Build", "<filename>")
def build(machine: Machine, tail: str) -> None:
    """Type lines into a new file, until Escape."""
    _type_into(machine, machine.files.open_out(words(tail, 1, 1)[0]))


@table.command("Append", "<filename>")
def append(machine: Machine, tail: str) -> None:
    """Type lines onto the end of a file, until Escape."""
    _type_into(machine, _open_at_end(machine, *words(tail, 1, 1)))


def _open_at_end(machine: Machine, name: str) -> int:
    files = machine.files
    if names.is_null(name):
        return files.open_out(name)
    entry = files.existing_file(name)
    if not entry.writable:
        raise FileFault.LOCKED(name)
    handle = files.open_entry(entry, writable=True)
    files.handles[handle].seek(entry.length)
    return handle


def _type_into(machine: Machine, handle: int) -> None:
    try:
        for number in itertools.count(1):
            say(machine, f"{number:4} ", end="")
            line = read_line(machine)
            if machine.acknowledge_escape() or line is None:
                break
            machine.files.handles[handle].write(line.encode("latin-1") + b"\r")
    finally:
        machine.files.close(handle)
    say(machine)
