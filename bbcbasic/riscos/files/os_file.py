"""OS_File: whole files to and from memory, and their catalogue information."""

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.filing import names
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.handles import check_size
from bbcbasic.machine.filing.stamps import WORD, Stamp
from bbcbasic.machine.filing.volume import Entry
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table
from bbcbasic.values.integers import wrap

table = Table()

NOTHING, FILE, DIRECTORY = 0, 1, 2
UNTYPED, PLAIN_DIRECTORY, APPLICATION = -1, 0x1000, 0x2000

_ALONG_FILE_PATH = (5, 20, 255)
_PATH_IN_R4 = (12, 13, 21)
_PATH_VARIABLE_IN_R4 = (14, 15, 22)
_BLOCK_SIZE = 1024


@table.swi("OS_File")
def os_file(machine: Machine, registers: Registers) -> None:
    files, r = machine.files, registers.r
    reason = r[0] & 0xFF
    name = machine.memory.read_string(r[1])
    match reason:
        case 0 | 10:
            save_memory(machine, name, memory_address(r[4]), r[5] - r[4], _new_stamp(machine, r))
        case 7 | 11:
            length = (r[5] - r[4]) & WORD
            check_size(length)
            files.store(name, bytes(length), _new_stamp(machine, r))
        case 1 | 2 | 3 | 4:
            _write_information(machine, name, r)
        case 5 | 13 | 15 | 17:
            _describe(_search(machine, name, r), r)
        case 20 | 21 | 22 | 23:
            entry = _search(machine, name, r)
            _describe(entry, r)
            r[6] = object_type(entry) if entry else UNTYPED
            if entry and entry.stamp.file_type is not None:
                r[2] &= 0xFF  # what is left of the date, now that the type is in R6
        case 12 | 14 | 16 | 255:
            entry = files.as_file(_search(machine, name, r), name)
            load_file(machine, entry, None if r[3] & 0xFF else r[2])
            _describe(entry, r)
        case 6:
            if names.has_wildcards(name):
                raise FileFault.WILDCARDS(name)
            if entry := files.find_to_change(name):
                files.delete(entry)
            _describe(entry, r)
        case 8:
            files.make_directory(name)
        case 9:
            files.restamp(files.existing(name))
        case 18:
            files.set_type(files.existing(name), r[2])
        case 19:
            faults = {
                FILE: FileFault.NOT_DIRECTORY,
                DIRECTORY: FileFault.IS_DIRECTORY,
                0x100: FileFault.NO_DIRECTORY,
            }
            raise faults[r[2]](name) if r[2] in faults else files.not_found(name)
        case 24:
            r[2] = _BLOCK_SIZE
        case _:
            raise FileFault.BAD_OS_FILE()


def memory_address(address: int) -> int:
    """&FFFFxxxx is how a BBC Micro program says &xxxx in the main processor."""
    return address & 0xFFFF if address >> 16 & 0xFFFF == 0xFFFF else wrap(address)


def load_file(machine: Machine, entry: Entry, address: int | None) -> None:
    """With no address, load at the file's own."""
    if address is None:
        if entry.stamp.file_type is not None:
            raise FileFault.NO_LOAD_ACTION(hint=f"'{entry.name}' has no load address of its own: give one.")
        address = entry.stamp.load
    machine.memory.check(memory_address(address), entry.length)
    machine.memory.write(memory_address(address), machine.files.read(entry))


def save_memory(machine: Machine, name: str, start: int, length: int, stamp: Stamp) -> None:
    if length < 0:
        raise FileFault.BAD_ADDRESS(hint="The end comes before the start.")
    machine.files.store(name, machine.memory.read(start, length), stamp)


def object_kind(entry: Entry) -> int:
    return DIRECTORY if entry.is_directory else FILE


def object_type(entry: Entry) -> int:
    if entry.is_directory:
        return APPLICATION if entry.name.startswith("!") else PLAIN_DIRECTORY
    return UNTYPED if entry.stamp.file_type is None else entry.stamp.file_type


def _search(machine: Machine, name: str, r: list[int]) -> Entry | None:
    reason, path = r[0] & 0xFF, ""
    if reason in _ALONG_FILE_PATH:
        return machine.files.find_to_read(name)
    if reason in _PATH_IN_R4:
        path = machine.memory.read_string(r[4])
    elif reason in _PATH_VARIABLE_IN_R4:
        path = machine.part(SystemVariables).get(machine.memory.read_string(r[4])) or ""
    return machine.files.find(name, path)


def _describe(entry: Entry | None, r: list[int]) -> None:
    r[0] = object_kind(entry) if entry else NOTHING
    if entry:
        r[2:6] = *entry.stamp, entry.length, entry.attributes


def _new_stamp(machine: Machine, r: list[int]) -> Stamp:
    return machine.files.stamp(r[2]) if r[0] & 0xFF in (10, 11) else Stamp(r[2] & WORD, r[3] & WORD)


def _write_information(machine: Machine, name: str, r: list[int]) -> None:
    """Reason 2 writes the load address, 3 the execution address, 4 the attributes and 1 all three."""
    reason = r[0] & 0xFF
    entry = machine.files.find_to_change(name)
    if entry is None:
        return
    if reason in (1, 4):
        machine.files.volume.set_attributes(entry, r[5])
    if reason != 4:
        load = entry.stamp.load if reason == 3 else r[2] & WORD
        execution = entry.stamp.execution if reason == 2 else r[3] & WORD
        machine.files.set_stamp(entry, Stamp(load, execution))
