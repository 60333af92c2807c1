"""The forms of MOUSE. Positions are in graphics units from the graphics origin."""

from bbcbasic.keywords.marks import command
from bbcbasic.machine.machine import Machine


class MouseKeywords:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._reading = 0, 0, 0, 0

    def read(self) -> None:
        self._reading = self._machine.mouse.read()

    def reading(self, index: int) -> int:
        """One of what `read` found: x, y, the buttons and the time."""
        return self._reading[index]

    @command("MOUSE ON")
    def on(self, shape: int = 1) -> None:
        self._machine.mouse.select_pointer(shape)

    @command("MOUSE OFF")
    def off(self) -> None:
        self._machine.mouse.select_pointer(0)

    @command("POINT TO")
    def point_to(self, x: int, y: int) -> None:
        self._machine.mouse.place_pointer(x, y)

    @command("MOUSE TO")
    def to(self, x: int, y: int) -> None:
        self._machine.mouse.place(x, y)

    @command("MOUSE RECTANGLE")
    def rectangle(self, x: int, y: int, width: int, height: int) -> None:
        self._machine.mouse.confine(x, y, x + width, y + height)

    @command("MOUSE STEP")
    def step(self, x: int, y: int | None = None) -> None:
        """The host's pointer keeps the speed that its owner chose."""

    @command("MOUSE COLOUR")
    def colour(self, colour: int, red: int, green: int, blue: int) -> None:
        self._machine.write(bytes(value & 0xFF for value in (19, colour, 25, red, green, blue)))
