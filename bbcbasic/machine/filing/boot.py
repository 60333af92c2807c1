"""What a disc would do on Shift-Break, worked out for its catalogue without doing it."""

import re
from contextlib import suppress
from typing import NamedTuple

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing.files import Files
from bbcbasic.machine.filing.kinds import FileKind, kind_of
from bbcbasic.machine.filing.volume import Entry, Side

_EXEC_OPTION = 3
_LONGEST_SCRIPT = 4096

# A command that starts a program. BASIC's own come first, and a LOAD is followed by RUN.
_STARTERS = (
    re.compile(r'(?:CHAIN|CH[AI]*\.) *"([^"]+)"'),
    re.compile(r'(?:^|(?<=:)) *(?:LOAD|LOA?\.) *"([^"]+)"', re.MULTILINE),
    re.compile(r'^[* ]*(?:RUN\b|RU?\.|/|BASIC(?: +-\w+)*) *"?([^" \n]+)', re.MULTILINE | re.IGNORECASE),
    re.compile(r'^ *\*+ *"?([^" \n|]+)', re.MULTILINE),
)


class Boot(NamedTuple):
    file: Entry
    """!BOOT itself, or the script in it if it is an application."""
    program: Entry | None
    """What it comes to run: perhaps itself."""


def find_boot(files: Files, side: Side) -> Boot | None:
    with suppress(BasicError):
        boot = files.find_in(side.root, "!BOOT")
        if boot and boot.is_directory:
            boot = files.find_in(boot.place, "!Run")
        if boot is None or boot.is_directory:
            return None
        data = files.read(boot)
        is_script = side.boot_option == _EXEC_OPTION or kind_of(files, boot) in (
            FileKind.KEYS,
            FileKind.COMMANDS,
        )
        if not is_script or kind_of(files, boot) is FileKind.BASIC:
            return Boot(boot, boot)
        script = data[:_LONGEST_SCRIPT].decode("latin-1").replace("\r", "\n")
        return Boot(boot, _started_by(files, script, boot))
    return None


def _started_by(files: Files, script: str, boot: Entry) -> Entry | None:
    script = re.sub(r"(?im)^ *(?:REM|\*? *\|).*|<Obey\$Dir>\.", "", script)
    for starter in _STARTERS:
        for name in starter.findall(script):
            entry = files.find_in(boot.place[:-1], name)
            if entry:
                return entry
    return None
