"""The commands with which an application asks for memory and tells the desktop about itself."""

import re

from bbcbasic.machine.errors import BadSyntax
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.tables import Table

table = Table()


@table.command("WimpSlot", "<sizes>")
@table.command("ChangeDynamicArea", "<sizes>")
@table.command("AppSize", "<size>")
@table.command("FontSize", "<size>")
@table.command("RMASize", "<size>")
@table.command("SpriteSize", "<size>")
@table.command("SystemSize", "<size>")
@table.command("RAMFSSize", "<size>")
def ask_for_memory(machine: Machine, tail: str) -> None:
    """Is accepted: each area is already at its largest."""


@table.command("IconSprites", "<filename>")
@table.command("ToolSprites", "[<filename>]")
@table.command("AddApp", "<application>")
@table.command("AddTinyDir", "<object>")
@table.command("Filer_OpenDir", "<directory>")
@table.command("Filer_CloseDir", "<directory>")
@table.command("FontInstall", "[<directory>]")
def tell_the_desktop(machine: Machine, tail: str) -> None:
    """Is accepted, but there is no desktop to tell."""


@table.command("WimpTask", "<command>")
def start_task(machine: Machine, tail: str) -> None:
    """Runs a command."""
    machine.oscli(tail)


@table.command("ScreenSize", "<size in K> [<command if there is no room>]")
def screen_size(machine: Machine, tail: str) -> None:
    """Sets how far below &2000000 the screen starts."""
    size = re.match(r"(?i)([0-9]{1,9})K?(?= |$)", tail)
    if not size:
        raise BadSyntax
    machine.memory.configure_screen(int(size[1]) << 10)
