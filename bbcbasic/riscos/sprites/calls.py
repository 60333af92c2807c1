"""OS_SpriteOp itself, and the star commands, which work on the system area."""

from bbcbasic.machine.calls import Registers
from bbcbasic.machine.errors import BadSyntax
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.calls.results import print_line
from bbcbasic.riscos.files.arguments import words
from bbcbasic.riscos.sprites import files, managing, plotting
from bbcbasic.riscos.sprites.requests import BY_ADDRESS, Request, reporting
from bbcbasic.riscos.tables import Table
from vdu.sprites import SpriteFault, sprite_name

table = Table()

_OPERATIONS = files.operations | managing.operations | plotting.operations
_SCREEN_SAVE, _LAST_REASON = 2, 62


@table.swi("OS_SpriteOp")
def sprite_op(machine: Machine, registers: Registers) -> None:
    reporting(_obey, Request(machine, registers.r))


def _obey(request: Request) -> None:
    if request.reason > _LAST_REASON or not 0 <= request.kind <= BY_ADDRESS:
        raise SpriteFault.BAD_REASON()
    if operation := _OPERATIONS.get(request.reason):
        operation(request)


class _Command(Request):
    """A request whose R2 and R3 would point to a command's words."""

    def __init__(self, machine: Machine, reason: int, *texts: str) -> None:
        super().__init__(machine, [reason, 0, 0, int(reason == _SCREEN_SAVE)])
        self._texts = texts

    def name(self, register: int = 2) -> bytes:
        return sprite_name(self._texts[register - 2].encode("latin-1", "replace"))

    def file_name(self) -> str:
        return self._texts[0]


def _provide(name: str, reason: int, syntax: str, summary: str) -> None:
    """A command that is one reason code, with a word for each <field> of its syntax."""

    def action(machine: Machine, tail: str) -> None:
        count = syntax.count("<")
        reporting(_obey, _Command(machine, reason, *words(tail, count, count)))

    action.__doc__ = summary
    table.command(name, syntax)(action)


_provide(
    "ScreenSave",
    _SCREEN_SAVE,
    "<filename>",
    "Saves the screen as a sprite, or a PNG if the name ends in png.",
)
_provide("ScreenLoad", 3, "<filename>", "Changes mode to show a sprite file or a PNG.")
_provide("SNew", 9, "", "Deletes all the system sprites.")
_provide("SLoad", 10, "<filename>", "Replaces the system sprites with a sprite file or a PNG.")
_provide("SMerge", 11, "<filename>", "Adds a sprite file or a PNG to the system sprites.")
_provide("SSave", 12, "<filename>", "Saves the system sprites.")
_provide("SGet", 14, "<name>", "Makes a sprite of the box between the last two points.")
_provide("SChoose", 24, "<name>", "Chooses the sprite that PLOT 237 draws.")
_provide("SRename", 26, "<old name> <new name>", "Renames a sprite.")
_provide("SCopy", 27, "<name> <new name>", "Copies a sprite.")
_provide("SFlipX", 33, "<name>", "Turns a sprite upside down.")
_provide("SFlipY", 47, "<name>", "Turns a sprite to face the other way.")


@table.command("SDelete", "<name> [<name>]")
def delete(machine: Machine, tail: str) -> None:
    """Deletes sprites."""
    if not tail.split():
        raise BadSyntax()
    for name in tail.split():
        reporting(_obey, _Command(machine, 25, name))


@table.command("SList")
def list_sprites(machine: Machine, tail: str) -> None:
    """Lists the system sprites."""
    words(tail, 0, 0)
    entries = reporting(lambda request: list(request.area.entries()), _Command(machine, 0))
    names = [name.split(b"\0")[0].decode("latin-1") for _, _, name in entries]
    for line in names or ["No system sprites defined"]:
        machine.check_in()
        print_line(machine, line)


@table.command("SInfo")
def describe_area(machine: Machine, tail: str) -> None:
    """Says how full the system's sprite area is."""
    words(tail, 0, 0)
    size, count, _, free = machine.vdu.system_sprites.header
    print_line(machine, "System sprites status:")
    print_line(machine, f"  {size >> 10} Kbytes system sprites workspace")
    print_line(machine, f"  {size - free} byte(s) free")
    print_line(machine, f"  {count} system sprite(s) defined")
