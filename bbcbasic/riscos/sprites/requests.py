"""One call of OS_SpriteOp: the area and the sprite that its registers name, and the errors that it gives."""

from collections.abc import Callable
from typing import TypeVar

from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from vdu.sprites import Sprite, SpriteArea, SpriteError, SpriteFault, sprite_name, sprite_to_plot

_Result = TypeVar("_Result")

IN_SYSTEM_AREA, BY_NAME, BY_ADDRESS = 0, 256, 512
"""One of these is added to the reason in R0."""

# The module SpriteExtend does some of the work, and puts its name on its errors.
_ALWAYS_SIGNED = {
    *(SpriteFault.NO_ROOM_FOR_OPERATION, SpriteFault.NO_ROOM_TO_INSERT, SpriteFault.CANNOT_JOIN),
    *(SpriteFault.BAD_TABLE, SpriteFault.BAD_FLAGS, SpriteFault.DIVISION_BY_ZERO),
    *(SpriteFault.PART_OUTSIDE, SpriteFault.PART_EMPTY),
}
_SIGNED_IN_REASONS = {
    SpriteFault.MISSING: (35, 36, 37, 50, 52, 55, 56, 57, 58),
    SpriteFault.BAD_PLACE: (31, 32, 45, 46, 57, 58),
}


def reporting(work: Callable[["Request"], _Result], request: "Request") -> _Result:
    """Do some work on sprites, whose errors become the OS's."""
    try:
        return work(request)
    except SpriteError as error:
        fault = error.fault
        is_signed = fault in _ALWAYS_SIGNED or request.reason in _SIGNED_IN_REASONS.get(fault, ())
        raise BasicError(error.number, "SpriteExtend: " * is_signed + str(error), hint=error.hint) from None


class Request:
    """R1 is an area, unless it is the system's. R2 points to a sprite's name, or to the sprite itself."""

    def __init__(self, machine: Machine, r: list[int]) -> None:
        self.machine, self.r = machine, r
        self.reason, self.kind = r[0] & 0xFF, r[0] & ~0xFF

    @property
    def area(self) -> SpriteArea:
        if self.kind == IN_SYSTEM_AREA:
            return self.machine.vdu.system_sprites
        if not self.r[1]:
            raise SpriteFault.NO_AREA("R1 should be the address of a sprite area.")
        return self.machine.vdu.sprite_area(self.machine.memory.view(self.r[1]), self.r[1])

    def name(self, register: int = 2) -> bytes:
        return sprite_name(bytes(self.machine.memory.view(self.r[register])[:12]))

    def address(self, register: int = 2) -> int:
        if self.kind != BY_ADDRESS:
            return self.area.locate(self.name(register))[0]
        if not self.r[register]:
            raise SpriteFault.MISSING()
        return self.r[register]

    def sprite(self, register: int = 2) -> Sprite:
        """One that is given by its address is taken where it lies, whatever R1 holds."""
        address = self.address(register)
        if self.kind != BY_ADDRESS:
            return self.area.sprite(address)
        return Sprite(self.machine.memory.view(address), address)

    def sprite_to_plot(self) -> Sprite:
        if self.kind != BY_ADDRESS:
            return sprite_to_plot(self.area.bytes_named(self.name()))
        return sprite_to_plot(self.machine.memory.view(self.address()))

    def file_name(self) -> str:
        return self.machine.memory.read_string(self.r[2])


Operation = Callable[[Request], None]


class Operations(dict[int, Operation]):
    """What each reason code does."""

    def __call__(self, *reasons: int) -> Callable[[Operation], Operation]:
        def decorate(operation: Operation) -> Operation:
            self.update(dict.fromkeys(reasons, operation))
            return operation

        return decorate
