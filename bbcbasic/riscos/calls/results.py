"""Ways of handing back text that several calls share."""

from bbcbasic.machine.errors import OsFault
from bbcbasic.machine.machine import Machine

LINE_ENDS = b"\0\n\r"


def print_line(machine: Machine, text: str = "") -> None:
    machine.write(text.encode("latin-1") + b"\n\r")


def fill_buffer(machine: Machine, address: int, size: int, text: str, terminator: bytes = b"\0") -> None:
    """Text that is too long is an error, once it has filled the buffer."""
    if len(text) + len(terminator) > size:
        machine.memory.write_string(address, text[: max(size, 0)], b"")
        raise OsFault.BUFFER_OVERFLOW()
    machine.memory.write_string(address, text, terminator)


def give_text(machine: Machine, r: list[int], text: str) -> None:
    """Fill the buffer whose address and size are in R1 and R2, as the conversions do.

    They return its start in R0, the text's end in R1, and the room left in R2.
    """
    address, size = r[1:3]
    fill_buffer(machine, address, size, text)
    r[:3] = address, address + len(text), size - len(text)
