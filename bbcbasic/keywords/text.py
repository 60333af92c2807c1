"""The keywords of the text screen and the keyboard, but for PRINT and INPUT."""

from bbcbasic.keywords.marks import command, function
from bbcbasic.machine import reading
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.screen.mode_selectors import select_mode
from bbcbasic.runtime.printing import Printer
from bbcbasic.runtime.storage.workspace import Workspace
from bbcbasic.values import dynamic


class TextKeywords:
    def __init__(self, machine: Machine, printer: Printer, workspace: Workspace) -> None:
        self._machine = machine
        self._workspace = workspace
        self._printer = printer

    @command("CLS", given=12)
    @command("CLG", given=16)
    def clear(self, code: int) -> None:
        self._printer.count = 0
        self._machine.write(bytes((code,)))

    @command("MODE")
    def set_mode(self, mode: dynamic.Value) -> None:
        """A mode's number, the address of a selector, or a description such as "X640 Y480 C256"."""
        mode = mode if isinstance(mode, str) else dynamic.to_integer(mode)
        select_mode(self._machine, self._workspace.make_room_for_mode(mode))
        self._printer.count = 0

    @function("MODE")
    def mode(self) -> int:
        return self._machine.vdu.mode

    @function("POS")
    def pos(self) -> int:
        return self._machine.vdu.pos

    @function("VPOS")
    def vpos(self) -> int:
        return self._machine.vdu.vpos

    @function("COUNT")
    def count(self) -> int:
        return self._printer.count

    @command("WIDTH")
    def set_width(self, width: int) -> None:
        self._printer.width = width

    @function("WIDTH")
    def width(self) -> int:
        return self._printer.width

    @function("GET")
    def get(self) -> int:
        return reading.read_key(self._machine)

    @function("GET$")
    def get_string(self) -> str:
        return chr(reading.read_key(self._machine))

    @function("INKEY")
    def inkey(self, n: int) -> int:
        return reading.inkey(self._machine, n)

    @function("INKEY$")
    def inkey_string(self, n: int) -> str:
        key = reading.inkey(self._machine, n)
        return "" if key < 0 else chr(key & 0xFF)
