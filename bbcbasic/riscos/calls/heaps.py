"""OS_Heap, and OS_Module, which is mostly claims on the module area."""

from bbcbasic.errors import BasicError
from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import unsupported
from bbcbasic.machine.machine import Machine
from bbcbasic.machine.memory import CONTROL_CODES, MODULE_AREA, MODULE_AREA_SIZE
from bbcbasic.riscos.heap import MAGIC, Heap, HeapFault
from bbcbasic.riscos.modules import SkippedModules
from bbcbasic.riscos.tables import Table

table = Table()

_HEAPS_INDEXED = 256
_CLAIM, _FREE = 2, 3
_RUN_AND_LOAD, _FIND = (0, 1), 18
_HOUSEKEEPING = 3, 4, 8, 9  # restart, kill, tidy and clear
_HEAP_REASONS = {5: 1, 6: _CLAIM, 7: _FREE, 13: 4}  # OS_Module's, as OS_Heap numbers them


@table.swi("OS_Heap")
def heap_call(machine: Machine, registers: Registers) -> None:
    r = registers.r
    _act(_heap_at(machine, r[1]), r[0], r)


@table.swi("OS_Module")
def module_call(machine: Machine, registers: Registers) -> None:
    r = registers.r
    if r[0] in _HEAP_REASONS:
        _act_on_module_area(machine, _HEAP_REASONS[r[0]], r)
    elif r[0] in _RUN_AND_LOAD:
        machine.part(SkippedModules).load(machine.memory.read_string(r[1], CONTROL_CODES + b" "))
    elif r[0] == _FIND:  # It has no code or workspace to point at.
        r[1:6] = machine.part(SkippedModules).number_of(machine.memory.read_string(r[1])), 0, 0, 0, 0
    elif r[0] not in _HOUSEKEEPING:
        raise unsupported(f"OS_Module {r[0]}", "bbcrun has no modules, only the memory for them.")


def claim(machine: Machine, size: int) -> int:
    """The address of a new block in the module area, for the OS's own use."""
    r = [0, 0, 0, size]
    _act_on_module_area(machine, _CLAIM, r)
    return r[2]


def release(machine: Machine, address: int) -> None:
    _act_on_module_area(machine, _FREE, [0, 0, address])


def constant(machine: Machine, data: bytes) -> int:
    """The address of some bytes, and a zero after them, that the real machine has in its ROM."""
    addresses = machine.part(_constants)
    if data not in addresses:
        addresses[data] = claim(machine, len(data) + 1)
        machine.memory.write(addresses[data], data + b"\0")
    return addresses[data]


def _constants(machine: Machine) -> dict[bytes, int]:
    return {}


def _act_on_module_area(machine: Machine, reason: int, r: list[int]) -> None:
    heap = _heap_at(machine, MODULE_AREA)
    if machine.memory.read_word(MODULE_AREA) != MAGIC:
        heap.initialise(MODULE_AREA_SIZE)
    try:
        _act(heap, reason, r)
    except BasicError as error:
        if error.args == HeapFault.FULL.value:
            raise HeapFault.MODULE_AREA_FULL() from None
        raise


def _heaps(machine: Machine) -> dict[int, Heap]:
    """By address. They hold only an index: each heap itself is in memory."""
    return {}


def _heap_at(machine: Machine, address: int) -> Heap:
    heaps = machine.part(_heaps)
    if address not in heaps:
        if len(heaps) >= _HEAPS_INDEXED:
            heaps.clear()
        heaps[address] = Heap(machine.memory, address)
    return heaps[address]


def _act(heap: Heap, reason: int, r: list[int]) -> None:
    match reason:
        case 0:
            heap.initialise(r[3])
        case 1:
            r[2:4] = heap.free_space()
        case 2:
            r[2] = 0  # what the X form returns on failure
            r[2] = heap.claim(r[3])
        case 3:
            heap.free(r[2])
        case 4:
            r[2] = heap.resize(r[2], r[3])
        case 5:
            heap.extend(r[3])
        case 6:
            r[3] = heap.size_of(r[2])
        case _:
            raise unsupported(f"OS_Heap {reason}")
