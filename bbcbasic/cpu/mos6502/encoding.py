"""An instruction's bytes, as Latin-1, from its opcode and operand. Only an operand's low 16 bits count."""

from bbcbasic.errors import Fault

NO_FORM = -1
"""In place of the opcode of an addressing mode that an instruction lacks."""


def alone(opcode: int) -> str:
    return chr(opcode)


def with_operand(short: int, long: int, operand: int) -> str:
    """The shorter of two forms that can hold it."""
    high, low = divmod(operand & 0xFFFF, 256)
    if short != NO_FORM and not high:
        return chr(short) + chr(low)
    if long == NO_FORM:
        raise Fault.BYTE(f"This operand must be from 0 to 255, and is {operand}.")
    return chr(long) + chr(low) + chr(high)


def on_accumulator_or_variable(accumulator: int, zero_page: int, absolute: int, address: int) -> str:
    """The address is negative if there is no such variable."""
    return chr(accumulator) if address < 0 else with_operand(zero_page, absolute, address)


def branch(opcode: int, target: int, here: int, errors_on: bool) -> str:
    distance = (target - here - 2 + 0x8000 & 0xFFFF) - 0x8000
    if not -128 <= distance <= 127:
        if errors_on:
            raise Fault.OUT_OF_RANGE(
                f"A branch reaches from -128 to 127 bytes, not {distance}. Use the opposite one, over a JMP."
            )
        distance = 0
    return chr(opcode) + chr(distance & 0xFF)
