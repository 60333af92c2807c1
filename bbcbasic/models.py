"""The computers that a Machine can be. Most programs make no calls, so their parts are imported late."""

from bbcbasic.cpu.interface import Cpu
from bbcbasic.machine.calls import CallTable
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import APPLICATION_BASE, Memory, MemoryMap
from bbcbasic.machine.model import Model, OperatingSystem
from vdu import Hooks, Vdu


def _archimedes_devices(machine: Machine, hooks: Hooks, buffer: memoryview, size: int) -> tuple[Vdu, Memory]:
    vdu = Vdu(machine.model.start_mode, hooks, buffer)
    memory = Memory(machine.model.memory_map, size, vdu.memory, buffer)
    memory.attach(vdu.system_sprites.address, vdu.system_sprites.buffer)
    return vdu, memory


def _risc_os_calls() -> CallTable[Machine]:
    from bbcbasic.riscos.rom import CALLS

    return CALLS


def _risc_os(machine: Machine) -> OperatingSystem:
    from bbcbasic.riscos.kernel import Kernel

    return Kernel(machine)


def _arm(machine: Machine) -> Cpu:
    from bbcbasic.cpu.arm import assembler, hints, processor

    arm = processor.Arm2(machine)
    return Cpu(
        call=arm.call,
        compare=arm.compare,
        read_statement=assembler.read_assembly,
        alignment=4,
        listing=assembler.listing,
        hint=hints.hint_for_assembly,
    )


def _bbc_devices(machine: Machine, hooks: Hooks, buffer: memoryview, size: int) -> tuple[Vdu, Memory]:
    from bbcbasic.mos.memory import BbcMemory

    machine.clock.shows_every_tick = True
    memory = BbcMemory(machine, machine.model.memory_map, size, hooks, buffer)
    return memory.vdu, memory


def _mos_calls() -> CallTable[Machine]:
    from bbcbasic.mos.calls import table

    return table


def _6502(machine: Machine) -> Cpu:
    from bbcbasic.mos.board import Motherboard

    return machine.part(Motherboard).cpu


ARCHIMEDES = Model(
    name="archimedes",
    screen_and_memory=_archimedes_devices,
    pace="full",
    has_caps_lock=False,
    memory_map=MemoryMap(
        application=APPLICATION_BASE, page=0x8F00, screen=0x2000_0000, old_screen_end=0x200_0000
    ),
    start_mode=12,
    os_version=0xA7,  # RISC OS 3.7
    calls=_risc_os_calls,
    os=_risc_os,
    cpu=_arm,
)

BBC_MICRO = Model(
    name="bbc",
    screen_and_memory=_bbc_devices,
    pace="bbc",
    has_caps_lock=True,
    memory_map=MemoryMap(application=0, page=0x1900, screen=0x3000),
    start_mode=7,
    os_version=-1,  # MOS 1.20
    calls=_mos_calls,
    os=_risc_os,
    cpu=_6502,
)

MODELS = {model.name: model for model in (ARCHIMEDES, BBC_MICRO)}
