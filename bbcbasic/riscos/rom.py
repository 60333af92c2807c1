"""Every module of calls that RISC OS has here, joined into one table."""

from bbcbasic.riscos.calls import (
    arguments,
    characters,
    conversions,
    environment,
    heaps,
    help,
    keyboard,
    mouse,
    settings,
    sound,
    time,
    utilities,
    variables,
)
from bbcbasic.riscos.files import catalogue, commands, copying, fs_control, os_file, running, swis, viewing
from bbcbasic.riscos.screen import calls as screen_calls
from bbcbasic.riscos.screen import colours
from bbcbasic.riscos.screen import variables as screen_variables
from bbcbasic.riscos.tables import Table

CALLS = Table(
    arguments.table,
    characters.table,
    conversions.table,
    environment.table,
    heaps.table,
    help.table,
    keyboard.table,
    mouse.table,
    settings.table,
    sound.table,
    time.table,
    utilities.table,
    variables.table,
    catalogue.table,
    commands.table,
    copying.table,
    fs_control.table,
    os_file.table,
    running.table,
    swis.table,
    viewing.table,
    screen_calls.table,
    colours.table,
    screen_variables.table,
)
