"""OS_FSControl: the star commands in the form of a SWI, and a few questions about names."""

import struct

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.filing import names
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.files import Files
from bbcbasic.machine.filing.volume import Place
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.files import catalogue, copying
from bbcbasic.riscos.files.arguments import read_access, read_type, spell_type
from bbcbasic.riscos.files.running import run_file
from bbcbasic.riscos.tables import Table

table = Table()

_OPTION_BITS = {
    0: copying.RECURSE,
    1: copying.FORCE,
    3: copying.CONFIRM,
    4: copying.VERBOSE,
    7: copying.DELETE,
    10: copying.STAMP,
    11: copying.STRUCTURE,
    12: copying.NEWER,
}
_PRINT_COUNT = 1 << 8
_LAST_REASON = 57
_LARGEST_WORD = 2**31 - 1


@table.swi("OS_FSControl")
def os_fs_control(machine: Machine, registers: Registers) -> None:
    files, r = machine.files, registers.r

    def text(register: int) -> str:
        return machine.memory.read_string(r[register]) if r[register] else ""

    match r[0]:
        case 0:
            files.change_directory(files.directory(text(1) or "$"))
        case 1:
            files.library = files.directory(text(1) or "$")
        case 4:
            run_file(machine, text(1))
        case 5 | 7:
            catalogue.show_catalogue(machine, _listed(files, r[0], text(1)))
        case 6 | 8:
            catalogue.show_details(machine, _listed(files, r[0], text(1)))
        case 9 | 32:
            catalogue.show_info(machine, text(1), exact=r[0] == 32)
        case 18:
            r[2:4] = struct.unpack("<2i", spell_type(machine, r[2] & 0xFFF).ljust(8).encode("latin-1"))
        case 22 | 23:
            files.close_all()
        case 24:
            for entry in files.attending(files.matching(text(1))):
                files.volume.set_attributes(entry, read_access(text(2)))
        case 25:
            files.rename(text(1), text(2))
        case 26:
            copying.copy(machine, text(1), text(2), _options(r[3]))
        case 27:
            copying.wipe(machine, text(1), _options(r[3]))
        case 28:
            r[2:4] = copying.count(machine, text(1), _options(r[3]), report=bool(r[3] & _PRINT_COUNT))
        case 31:
            r[2] = read_type(machine, text(1).strip(" "))
        case 37:
            directory, leaf, found = files.locate_to_read(text(1))
            name = files.full_name(found) if found else f"{files.volume.spell(directory)}.{names.shown(leaf)}"
            r[5] = give_name(machine, name, r[2], r[5])
        case 40:
            files.change_directory(files.previous)
        case 49:
            r[0] = r[1] = r[2] = min(files.free_space(), _LARGEST_WORD)
        case reason if 0 <= reason <= _LAST_REASON:
            raise unsupported(f"OS_FSControl {reason}")
        case _:
            raise FileFault.BAD_FS_CONTROL()


def _listed(files: Files, reason: int, name: str) -> Place:
    return catalogue.in_library(files, name) if reason in (7, 8) else files.directory(name)


def give_name(machine: Machine, name: str, buffer: int, size: int) -> int:
    """Write a full name if it fits. Returns the size less its length, so a size of 0 asks how long it is."""
    system = "ADFS" if machine.files.volume.is_disc else "HostFS"
    name = f"{system}:{name}" if name.startswith(":") else f"{system}::0.{name}"
    if buffer and len(name) < size:
        machine.memory.write_string(buffer, name)
    return size - len(name)


def _options(mask: int) -> set[str]:
    return {letter for bit, letter in _OPTION_BITS.items() if mask >> bit & 1}
