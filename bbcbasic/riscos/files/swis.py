"""The SWIs on open files, and OS_GBPB's reading of directories."""

import struct
from collections.abc import Iterator
from itertools import islice

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import OsFault, unsupported
from bbcbasic.machine.filing import names
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.handles import BYTE_AT_END
from bbcbasic.machine.filing.volume import Entry, Place
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.files.fs_control import give_name
from bbcbasic.riscos.files.os_file import object_kind, object_type
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table

table = Table()

ADFS_NUMBER = 8
"""What a program that asks is told the filing system is. Below 4 would mean tape."""

_OPEN_IN, _OPEN_OUT, _OPEN_UP = 0x40, 0x80, 0xC0
_FILE_PATH, _PATH, _PATH_VARIABLE = 0, 1, 2
_ERROR_IF_DIRECTORY, _ERROR_IF_ABSENT = 4, 8
_READABLE, _WRITABLE, _WRITTEN, _MET_END, _UNALLOCATED = 1 << 6, 1 << 7, 1 << 8, 1 << 9, 1 << 11


@table.swi("OS_Find")
def os_find(machine: Machine, registers: Registers) -> None:
    files, r = machine.files, registers.r
    mode = r[0] & _OPEN_UP
    if not mode:
        files.close(r[1])
        return
    name = machine.memory.read_string(r[1])
    if mode == _OPEN_OUT:
        r[0] = files.open_out(name)
        return
    source = r[0] & 3
    path = machine.memory.read_string(r[2]) if source in (_PATH, _PATH_VARIABLE) else ""
    if source in (_FILE_PATH, _PATH_VARIABLE):
        path = machine.part(SystemVariables).get(path or "File$Path") or ""
    handle = files.open_old(name, path, to_update=mode == _OPEN_UP)
    if not handle:
        directory = files.find(name, path)
        if r[0] & (_ERROR_IF_DIRECTORY if directory else _ERROR_IF_ABSENT):
            raise FileFault.IS_DIRECTORY(name) if directory else files.not_found(name)
    r[0] = handle


@table.swi("OS_BGet")
def os_bget(machine: Machine, registers: Registers) -> None:
    byte = machine.files.handles[registers.r[1]].get()
    registers.carry = byte is None
    registers.r[0] = BYTE_AT_END if byte is None else byte


@table.swi("OS_BPut")
def os_bput(machine: Machine, registers: Registers) -> None:
    machine.files.handles[registers.r[1]].write(bytes([registers.r[0] & 0xFF]))


@table.swi("OS_Args")
def os_args(machine: Machine, registers: Registers) -> None:
    files, r = machine.files, registers.r
    reason, handle = r[0], r[1]
    match reason:
        case 0 if not handle:
            r[0] = ADFS_NUMBER
        case 0:
            r[2] = files.handles[handle].pointer
        case 1:
            files.handles[handle].seek(r[2])
        case 2 | 4:
            r[2] = files.handles[handle].extent
        case 3:
            files.handles[handle].resize(r[2])
        case 5:
            r[2] = -files.handles[handle].at_end
        case 6:  # space is found as it is needed, so there is none to reserve
            r[2] = max(r[2], files.handles[handle].extent)
        case 7:
            file = files.handles[handle]
            r[5] = give_name(machine, f"{files.volume.spell(file.place[:-1])}.{file.name}", r[2], r[5])
        case 254 if handle not in files.handles:
            r[0], r[2] = _UNALLOCATED, 0
        case 254:
            file = files.handles[handle]
            r[0] = _READABLE | _WRITABLE * file.writable | _WRITTEN * file.written | _MET_END * file.met_end
            r[2] = ADFS_NUMBER
        case 255 if not handle:
            files.flush()
        case 255:
            files.handles[handle].flush()
        case 8:
            raise unsupported("OS_Args 8")
        case _:
            raise FileFault.BAD_OS_ARGS()


@table.swi("OS_GBPB")
def os_gbpb(machine: Machine, registers: Registers) -> None:
    match registers.r[0]:
        case 1 | 2 | 3 | 4:
            _move_block(machine, registers)
        case 5 | 6 | 7:
            _read_disc_or_directory_name(machine, registers)
        case 8:
            _read_current_directory(machine, registers)
        case 9 | 10 | 11 | 12:
            _read_directory(machine, registers)
        case _:
            raise FileFault.BAD_OS_GBPB()


@table.os_byte(119)
def close_exec_and_spool(machine: Machine, registers: Registers) -> None:
    machine.files.stop_exec()
    machine.files.stop_spool()


@table.os_byte(127)
def end_of_file(machine: Machine, registers: Registers) -> None:
    registers.r[1] = -machine.files.handles[registers.r[1] & 0xFF].at_end


@table.os_byte(139)
def set_options(machine: Machine, registers: Registers) -> None:
    """This is *Opt, which has no effect."""


@table.os_byte(198, 199)
def exec_or_spool_handle(machine: Machine, registers: Registers) -> None:
    files, r = machine.files, registers.r
    is_exec = r[0] & 0xFF == 198
    old = files.exec_handle if is_exec else files.spool_handle
    new = (old & r[2] ^ r[1]) & 0xFF
    if new and new not in files.handles:
        raise FileFault.HANDLE()
    if is_exec:
        files.exec_handle = new
    else:
        files.spool_to(new)
    r[1] = old


def _move_block(machine: Machine, registers: Registers) -> None:
    """Reasons 1 and 2 write, and 3 and 4 read; the odd ones go to the pointer in R4 first."""
    r = registers.r
    reason, handle, address, count, pointer = r[:5]
    file = machine.files.handles[handle]
    if reason <= 2:
        data = machine.memory.read(address, count)
        if reason == 1:
            file.seek(pointer)
        file.write(data)
    elif reason == 3 and not 0 <= pointer <= file.extent:
        registers.carry = True
        return
    else:
        if reason == 3:
            file.seek(pointer)
        machine.memory.check(address, min(count, file.extent - file.pointer))
        data = file.read(count)
        machine.memory.write(address, data)
    r[2:5] = address + len(data), count - len(data), file.pointer
    registers.carry = r[3] != 0


def _read_disc_or_directory_name(machine: Machine, registers: Registers) -> None:
    files, r = machine.files, registers.r
    if r[0] == 5:
        side = files.side_of(files.current)
        record = _counted(side.title) + bytes([side.boot_option])
    else:
        directory = files.current if r[0] == 6 else files.library
        record = b"\0" + _counted(files.volume.describe(directory).name) + b"\0"
    machine.memory.write(r[2], record)


def _read_current_directory(machine: Machine, registers: Registers) -> None:
    """The BBC Micro's form: each name follows its length."""
    files, r = machine.files, registers.r
    found = list(islice(_entries_from(machine, files.current, r[4], "*"), max(0, r[3])))
    records = b"".join(_counted(entry.name) for entry, _ in found)
    machine.memory.write(r[2], records)
    r[2:5] = r[2] + len(records), r[3] - len(found), found[-1][1] if found else r[4]
    registers.carry = r[3] != 0


def _read_directory(machine: Machine, registers: Registers) -> None:
    """R3 entries at most, from the R4th on, that match R6 and fit R5 bytes. R4 is -1 when none are left."""
    files, memory, r = machine.files, machine.memory, registers.r
    directory = files.directory(memory.read_string(r[1]))
    pattern = memory.read_string(r[6]) if r[6] else ""
    if len(pattern) > names.LONGEST_NAME:
        raise FileFault.BAD_NAME(pattern[:40])
    # Many programs stop at -1 without looking at R3, so it comes only with no names, as it does on ADFS.
    records, count, resume = bytearray(), 0, -1 if r[3] > 0 else r[4]
    for entry, after in islice(_entries_from(machine, directory, r[4], pattern or "*"), max(0, r[3])):
        record = _record(r[0], entry)
        if len(records) + len(record) > r[5]:
            if not count:
                raise OsFault.BUFFER_OVERFLOW()
            break
        records += record
        count, resume = count + 1, after
    memory.write(r[2], records)
    r[3], r[4] = count, resume
    registers.carry = count != 0


def _entries_from(
    machine: Machine, directory: Place, start: int, pattern: str
) -> Iterator[tuple[Entry, int]]:
    """Each with the offset that follows it. Only those that are taken cost anything."""
    files = machine.files
    listed = files.volume.names(directory)
    for index in files.attending(range(start, len(listed)) if start >= 0 else ()):
        if entry := files.volume.child(directory, listed[index], pattern):
            yield entry, index + 1


def _record(reason: int, entry: Entry) -> bytes:
    name = entry.name.encode("latin-1") + b"\0"
    if reason == 9:
        return name
    record = struct.pack("<5I", *entry.stamp, entry.length & 0xFFFFFFFF, entry.attributes, object_kind(entry))
    if reason == 11:
        date = 0 if entry.stamp.file_type is None else entry.stamp.date
        record += bytes(4) + date.to_bytes(5, "little")
    elif reason == 12:
        record += struct.pack("<i", object_type(entry))
    record += name
    return record + bytes(-len(record) % 4)


def _counted(text: str) -> bytes:
    return bytes([len(text)]) + text.encode("latin-1", "replace")
