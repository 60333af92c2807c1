"""A program's surroundings: its command line, errors, leaving, and what machine this is."""

from bbcbasic.errors import BasicError, Exit
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import BadSyntax, ErrorInMemory, OsFault, unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import ENVIRONMENT, MODULE_AREA, MODULE_AREA_SIZE
from bbcbasic.riscos.calls.results import LINE_ENDS
from bbcbasic.riscos.calls.time import write_five_bytes
from bbcbasic.riscos.numbers import read_unsigned
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.riscos.tables import Table
from bbcbasic.values.integers import wrap
from vdu import ADDRESS_SPACE

table = Table()

_COMMAND_LINE = ENVIRONMENT + 8
LONGEST_COMMAND_LINE = 4000
_ABEX = int.from_bytes(b"ABEX", "little")  # marks OS_Exit's R2 as a return code
_PAGE_SIZE = 4096
_MODULE_AREA, _SCREEN_AREA, _SPRITE_AREA = 1, 2, 3
_FIRST_MODE, _MULTISCAN_MONITOR = 12, 1


@table.swi("OS_CLI")
def run_command(machine: Machine, registers: Registers) -> None:
    machine.oscli(machine.memory.read_string(registers.r[0], LINE_ENDS))


@table.swi("OS_GetEnv")
def get_environment(machine: Machine, registers: Registers) -> None:
    line = (machine.command_line or "BASIC").encode("latin-1", "replace")
    if len(line) > LONGEST_COMMAND_LINE:
        raise OsFault.LINE_TOO_LONG(f"A command line may have {LONGEST_COMMAND_LINE} characters.")
    machine.memory.write(_COMMAND_LINE, line + b"\0")
    write_five_bytes(machine, ENVIRONMENT, machine.clock.start_date)
    registers.r[:3] = _COMMAND_LINE, machine.memory.size, ENVIRONMENT


@table.swi("OS_Exit")
def leave(machine: Machine, registers: Registers) -> None:
    raise Exit(registers.r[2] if registers.r[1] == _ABEX else 0)


@table.command("Quit")
def quit_command(machine: Machine, tail: str) -> None:
    """Leaves BASIC."""
    raise Exit


@table.swi("OS_GenerateError")
def generate_error(machine: Machine, registers: Registers) -> None:
    block = registers.r[0]
    message = machine.memory.read_string_start(block + 4, 251, b"\0")
    raise ErrorInMemory(machine.memory.read_word(block), message, block)


@table.command("Error", "[<number>] <text>")
def error_command(machine: Machine, tail: str) -> None:
    """Raises an error."""
    if not tail:
        raise BadSyntax
    try:
        number, end = read_unsigned(tail)
    except BasicError:
        number, end = 0, 0
    raise BasicError(wrap(number), machine.part(SystemVariables).translate(tail[end:])[:251])


@table.command("Configure", "<option> <value>")
@table.command("Cache", "On|Off")
@table.command("Ignore", "[<character>]")
def tune_the_hardware(machine: Machine, tail: str) -> None:
    """Is accepted, but has nothing to change here."""


@table.swi("OS_EnterOS", "OS_LeaveOS")
@table.swi(
    "OS_IntOn", "OS_IntOff", "OS_SynchroniseCodeAreas", "OS_UpdateMEMC", "Cache_Control", "Cache_Flush"
)
def tune_the_processor(machine: Machine, registers: Registers) -> None:
    """There are no privileges, interrupts, caches or memory timings."""


@table.swi("TaskWindow_TaskInfo")
def in_task_window(machine: Machine, registers: Registers) -> None:
    registers.r[0] = 0


@table.swi("OS_ReadMemMapInfo")
def read_memory_map(machine: Machine, registers: Registers) -> None:
    registers.r[:2] = _PAGE_SIZE, (machine.memory.size + ADDRESS_SPACE // 2) // _PAGE_SIZE


@table.swi("OS_ReadDynamicArea")
def read_dynamic_area(machine: Machine, registers: Registers) -> None:
    r = registers.r
    if r[0] == -1:
        size = machine.memory.size - machine.memory.map.application
        r[:3] = machine.memory.map.application, size, size
    elif r[0] & 0x7F == _MODULE_AREA:
        r[:3] = MODULE_AREA, MODULE_AREA_SIZE, MODULE_AREA_SIZE
    elif r[0] & 0x7F == _SCREEN_AREA:
        r[:3] = machine.memory.map.screen, ADDRESS_SPACE // 2, ADDRESS_SPACE // 2
    elif r[0] & 0x7F == _SPRITE_AREA:
        area = machine.vdu.system_sprites
        r[:3] = area.address, len(area.buffer), len(area.buffer)
    else:
        raise unsupported(f"Dynamic area {r[0]}")


@table.swi("OS_ReadSysInfo")
def read_system_information(machine: Machine, registers: Registers) -> None:
    """The size of screen memory; or the configured mode, monitor and sync."""
    r = registers.r
    if r[0] == 0:
        r[0] = ADDRESS_SPACE // 2
    elif r[0] == 1:
        r[:3] = _FIRST_MODE, _MULTISCAN_MONITOR, 0
    elif r[0] in range(6):
        raise unsupported(f"OS_ReadSysInfo {r[0]}")
    else:
        raise OsFault.UNKNOWN_SYSTEM_INFORMATION()


@table.swi("OS_ChangeDynamicArea")
def change_dynamic_area(machine: Machine, registers: Registers) -> None:
    """Programs ask for room for more screen banks or sprites, but each is already at its largest."""
    if registers.r[0] not in (_MODULE_AREA, _SCREEN_AREA, _SPRITE_AREA):
        raise unsupported(f"Dynamic area {registers.r[0]}")
    registers.r[1] = 0


@table.swi("OS_ValidateAddress")
def validate_address(machine: Machine, registers: Registers) -> None:
    start, end = registers.r[:2]
    memory = machine.memory
    # Programs ask in order to learn where the screen is, and should find its proper address.
    registers.carry = max(1, end - start) > memory.room(start) or memory.resolve(start) != start
