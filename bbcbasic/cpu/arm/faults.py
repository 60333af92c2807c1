"""The processor's exceptions, as RISC OS reports them. Each names the instruction's address."""

from bbcbasic.cpu.mos6502.opcodes import looks_like_6502
from bbcbasic.errors import BasicError
from bbcbasic.machine.memory import Memory
from bbcbasic.values.integers import wrap

RETURN_ADDRESS = 0x03FF_F000
"""What R14 holds on entry. On the real machine it is in the BASIC ROM, before a table of its routines."""

_NO_ROUTINES = (
    "The table of BASIC's own routines and offsets that follows the address in R14 is not supported."
)
_BELOW_THE_SCREEN = range(0x1F8_8000, 0x200_0000)
_ALWAYS = 14  # the condition of most ARM instructions
_FLOATING_POINT_COPROCESSORS = (1, 2)


def undefined_instruction(word: int, address: int) -> BasicError:
    if word >> 26 & 3 == 3 and word >> 8 & 15 in _FLOATING_POINT_COPROCESSORS:
        hint = f"&{word:08X} is a floating point instruction, and those are not supported."
    else:
        hint = f"&{word:08X} is not an ARM2 or ARM3 user-mode instruction. Has the code run on into data?"
    return _internal_error(0, "undefined instruction", address, hint)


def fetch_abort(address: int) -> BasicError:
    return _internal_error(1, "abort on instruction fetch", address, _no_memory(address))


def out_of_reach(address: int) -> BasicError:
    hint = (
        "R15 has 26 bits of address, so code must lie in the first 64M: in a DIM block, not the module area."
    )
    return _internal_error(1, "abort on instruction fetch", address, hint)


def data_abort(data_address: int, address: int) -> BasicError:
    return _internal_error(2, "abort on data transfer", address, _no_memory(data_address))


def branch_through_zero() -> BasicError:
    return _internal_error(
        5, "branch through zero", 0, "Machine code was called at address 0, or jumped there."
    )


def is_for_a_bbc_micro(address: int, memory: Memory) -> bool:
    """Whether a routine that failed was one of its OS's, as in CALL -12, or is in its machine code."""
    if address < 0:
        return address >= -0x10000
    code = memory.read(address, min(64, memory.room(address)))
    is_arm = all(top >> 4 == _ALWAYS for top in code[3:8:4])
    return not is_arm and looks_like_6502(code)


def _no_memory(address: int) -> str:
    if RETURN_ADDRESS <= address < RETURN_ADDRESS + 256:
        return _NO_ROUTINES
    if address in _BELOW_THE_SCREEN:
        return f"&{address:X} is below the screen. *ScreenSize sets how much of that ends at &2000000."
    return f"There is no memory at &{address:X}."


def _internal_error(kind: int, cause: str, address: int, hint: str) -> BasicError:
    return BasicError(wrap(0x8000_0000 + kind), f"Internal error: {cause} at &{address:08X}", hint=hint)
