"""The OSBYTEs, OSWORDs and star commands in which a BBC Micro differs. RISC OS's serve for the rest."""

from bbcbasic.cpu.mos6502.board import Registers6502
from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.filing.kinds import FileKind, kind_of
from bbcbasic.machine.machine import Machine
from bbcbasic.mos.board import Motherboard
from bbcbasic.mos.events import VSYNC, Events
from bbcbasic.mos.hardware import PALETTE, VIDEO_CONTROL
from bbcbasic.mos.memory import memory_of
from bbcbasic.mos.refusals import needs_emulator
from bbcbasic.mos.vectors import Vector, claimant
from bbcbasic.riscos.files.arguments import split_word
from bbcbasic.riscos.rom import CALLS
from bbcbasic.riscos.tables import Table

table = Table()

_NOT_FOUND = 214
_PAGES = {146: 0xFC00, 148: 0xFD00, 150: 0xFE00}
_RUN_AS_ON_RISC_OS = (FileKind.BASIC, FileKind.KEYS, FileKind.COMMANDS)


def _give_address(registers: Registers, address: int) -> None:
    registers.r[1:3] = address & 0xFF, address >> 8


@table.os_byte(0)
def identify(machine: Machine, registers: Registers) -> None:
    if not registers.r[1] & 0xFF:
        raise BasicError(0xF7, "OS 1.20")
    registers.r[1] = 1


@table.os_byte(13, 14)
def switch_event(machine: Machine, registers: Registers) -> None:
    events, (call, event) = machine.part(Events), registers.r[:2]
    registers.r[1] = event in events.enabled
    if call == 13:
        events.enabled.discard(event)
    elif event == VSYNC or claimant(machine.memory.ram, Vector.EVNTV) is None:
        events.enable(event)
    else:
        raise needs_emulator(f"Event {event}")
    machine.interrupt = machine.part(Motherboard).interrupt if VSYNC in events.enabled else None
    machine.attention = True


@table.os_byte(20)
def explode_font(machine: Machine, registers: Registers) -> None:
    if registers.r[1]:
        memory_of(machine).vdu.explode_font()
    registers.r[1] = machine.memory.map.page >> 8


@table.os_byte(131)
def read_lowest_address(machine: Machine, registers: Registers) -> None:
    _give_address(registers, machine.memory.map.page)


@table.os_byte(132)
def read_screen_start(machine: Machine, registers: Registers) -> None:
    _give_address(registers, memory_of(machine).vdu.memory.lowest)


@table.os_byte(133)
def read_screen_start_of_mode(machine: Machine, registers: Registers) -> None:
    _give_address(registers, machine.memory.screen_start(registers.r[1] & 0xFF))


@table.os_byte(*_PAGES)
def read_register(machine: Machine, registers: Registers) -> None:
    registers.r[2] = machine.memory.read_byte(_PAGES[registers.r[0]] + (registers.r[1] & 0xFF))


@table.os_byte(*(number + 1 for number in _PAGES))
def write_register(machine: Machine, registers: Registers) -> None:
    machine.memory.write_byte(_PAGES[registers.r[0] - 1] + (registers.r[1] & 0xFF), registers.r[2])


@table.os_byte(154)
def write_video_control(machine: Machine, registers: Registers) -> None:
    machine.memory.write_byte(VIDEO_CONTROL, registers.r[1])


@table.os_byte(155)
def write_palette(machine: Machine, registers: Registers) -> None:
    machine.memory.write_byte(PALETTE, registers.r[1] ^ 7)


@table.os_word(5, 6)
def reach_byte(machine: Machine, registers: Registers) -> None:
    memory, block = machine.memory, registers.r[1]
    address = memory.read_word(block)
    source, destination = (address, block + 4) if registers.r[0] == 5 else (block + 4, address)
    memory.poke(destination, memory.read(source, 1))


@table.os_word(*range(0x70, 0x74), *range(0x7D, 0x80))
def command_disc_controller(machine: Machine, registers: Registers) -> None:
    raise needs_emulator(f"The disc controller (OSWORD &{registers.r[0]:X})")


@table.command("Run", "<filename> [<parameters>]")
def run_file(machine: Machine, line: str) -> None:
    """Run a file: 6502 code, BASIC or a script."""
    name, _ = split_word(line)
    try:
        entry = machine.files.runnable(name) if name else None
    except BasicError as error:
        if error.number != _NOT_FOUND:
            raise
        raise OsFault.BAD_COMMAND(f"There is no command or file '{name}'.") from None
    if not entry or entry.stamp.file_type is not None or kind_of(machine.files, entry) in _RUN_AS_ON_RISC_OS:
        CALLS.commands["RUN"].action(machine, line)
        return
    machine.command_line = line
    machine.memory.poke(entry.stamp.load, machine.files.read(entry))
    machine.part(Motherboard).run(entry.stamp.execution, Registers6502(a=1))


@table.command("Tape", "[3|12]")
@table.command("T")
@table.command("Tape3")
@table.command("Tape12")
@table.command("Motor", "[0|1]")
def use_tape(machine: Machine, tail: str) -> None:
    """Does nothing: files stay where they are."""


@table.command("SRLoad", "<filename> <address> [<bank>]")
@table.command("SRWrite", "<start> <end> <address> [<bank>]")
def use_sideways_ram(machine: Machine, tail: str) -> None:
    """Needs a full emulator."""
    raise needs_emulator("Sideways RAM")


table.inherit(CALLS)
del table.commands["WIMPMODE"]
