"""The computers that a Machine can be. Most programs make no calls, so their parts are imported late."""

from bbcbasic.cpu.interface import Cpu
from bbcbasic.machine.calls import CallTable
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import APPLICATION_BASE, MemoryMap
from bbcbasic.machine.model import Model, OperatingSystem


def _risc_os_calls() -> CallTable[Machine]:
    from bbcbasic.riscos.rom import CALLS

    return CALLS


def _risc_os(machine: Machine) -> OperatingSystem:
    from bbcbasic.riscos.kernel import Kernel

    return Kernel(machine)


def _arm(machine: Machine) -> Cpu:
    from bbcbasic.cpu.arm import assembler, hints, processor

    return Cpu(
        call=processor.Arm2(machine).call,
        read_statement=assembler.read_assembly,
        alignment=4,
        listing=assembler.listing,
        hint=hints.hint_for_assembly,
    )


ARCHIMEDES = Model(
    memory_map=MemoryMap(
        application=APPLICATION_BASE, page=0x8F00, screen=0x2000_0000, old_screen_end=0x200_0000
    ),
    start_mode=12,
    os_version=0xA7,  # RISC OS 3.7
    calls=_risc_os_calls,
    os=_risc_os,
    cpu=_arm,
)
