"""The forms of MOUSE. Positions are in graphics units from the graphics origin."""

from bbcbasic.machine.machine import Machine


class MouseStatements:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def read(self) -> tuple[int, int, int, int]:
        """MOUSE x,y,buttons[,time]"""
        return self._machine.mouse.read()

    def on(self, shape: int = 1) -> None:
        self._machine.mouse.pointer = shape & 0x7F

    def off(self) -> None:
        self._machine.mouse.pointer = 0

    def to(self, x: int, y: int) -> None:
        self._machine.mouse.place(x, y)

    def rectangle(self, x: int, y: int, width: int, height: int) -> None:
        self._machine.mouse.confine(x, y, x + width, y + height)

    def step(self, x: int, y: int | None = None) -> None:
        """The host's pointer keeps the speed that its owner chose."""

    def colour(self, colour: int, red: int, green: int, blue: int) -> None:
        self._machine.write(bytes(value & 0xFF for value in (19, colour, 25, red, green, blue)))
