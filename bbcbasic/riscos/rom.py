"""Every module of calls that RISC OS has here, joined into one table."""

from bbcbasic.riscos import modules
from bbcbasic.riscos.calls import (
    arguments,
    characters,
    conversions,
    environment,
    heaps,
    help,
    housekeeping,
    keyboard,
    messages,
    mouse,
    settings,
    sorting,
    sound,
    territory,
    time,
    variables,
)
from bbcbasic.riscos.files import (
    catalogue,
    commands,
    copying,
    fs_control,
    obey,
    os_file,
    running,
    swis,
    viewing,
)
from bbcbasic.riscos.screen import calls as screen_calls
from bbcbasic.riscos.screen import colour_models, colours, draw
from bbcbasic.riscos.screen import variables as screen_variables
from bbcbasic.riscos.sprites import calls as sprite_calls
from bbcbasic.riscos.sprites import colour_tables
from bbcbasic.riscos.tables import Table

_MODULES = (
    *(housekeeping, modules, obey),
    *(arguments, characters, conversions, environment, heaps, help, keyboard, mouse, settings, sound, time),
    *(messages, sorting, territory, variables),
    *(catalogue, commands, copying, fs_control, os_file, running, swis, viewing),
    *(screen_calls, colours, colour_models, colour_tables, draw, screen_variables, sprite_calls),
)
CALLS = Table(*(module.table for module in _MODULES))
