"""Relocatable modules. Those of the ROM are built in. Any other is only read, for the names in its header."""

import re
import struct

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import BadSyntax
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.tables import Table

table = Table()

_IN_ROM = {
    "utilitymodule": 3.71,
    "basic": 1.16,
    "fileswitch": 2.32,
    "colourtrans": 1.25,
    "hourglass": 2.11,
    "territorymanager": 0.18,
    "messagetrans": 0.31,
    "draw": 1.08,
    "spriteextend": 0.99,
    "obey": 0.35,
    "sounddma": 1.52,
    "soundchannels": 1.25,
    "soundscheduler": 1.21,
    "spriteutils": 1.11,
    "wavesynth": 1.13,
    "stringlib": 1.10,
    "percussion": 1.11,
}
_TITLE, _COMMANDS, _SWI_CHUNK, _SWI_NAMES = 0x10, 0x18, 0x1C, 0x24
_CHUNK_SIZE = 64
_MOST_COMMANDS = 256
_NAME = re.compile(rb"([!-~]{1,64})\0")
_ON_THE_SYSTEM_DISC = re.compile(r"(?i)<?(System|Boot)\w*[:$]")


class SkippedModules:
    """What programs have tried to load."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.titles: set[str] = set()
        """In lower case."""
        self.attempts = 0
        self._commands: set[str] = set()
        self._said: set[str] = set()

    def load(self, name: str) -> None:
        """The system's own modules are not here to be read, and their absence is no fault of the program."""
        files = self._machine.files
        image = b"" if _ON_THE_SYSTEM_DISC.match(name) else files.read(files.existing_file(name))
        title = _name_at(image, _word(image, _TITLE)) or re.split("[.:]", name)[-1]
        self.attempts += 1
        self.titles.add(title.lower())
        self._machine.module_swis |= _swis(image)
        self._commands |= _commands(image)
        self._machine.sound.may_lack_voices = True
        self._say_once(f"Going on without the module {title}: bbcrun cannot run a module's code")

    def number_of(self, title: str) -> int:
        """A module's place in the list, where these follow the ROM's."""
        titles = [*_IN_ROM, *sorted(self.titles)]
        if title.lower() not in titles:
            raise BasicError(0x102, f"Module {title} not found")
        return titles.index(title.lower())

    def swi_name(self, number: int) -> str | None:
        return next((name for name, known in self._machine.module_swis.items() if known == number), None)

    def skips_command(self, name: str) -> bool:
        if name.upper() not in self._commands:
            return False
        self._say_once(f"Going on without *{name}, which belongs to a module that was not loaded")
        return True

    def _say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._machine.host.notice(message)


def _word(image: bytes, offset: int) -> int:
    return struct.unpack_from("<I", image, offset)[0] if offset + 4 <= len(image) else 0


def _name_at(image: bytes, offset: int) -> str:
    name = _NAME.match(image, offset) if 0 < offset < len(image) else None
    return name[1].decode() if name else ""


def _swis(image: bytes) -> dict[str, int]:
    """An old header ends before these words, which are then code, and fail the test."""
    chunk, offset = _word(image, _SWI_CHUNK), _word(image, _SWI_NAMES)
    prefix = _name_at(image, offset)
    swis: dict[str, int] = {}
    if prefix and 0 < chunk < 2**24 and chunk % _CHUNK_SIZE == 0:
        offset += len(prefix) + 1
        for number in range(chunk, chunk + _CHUNK_SIZE):
            if not (name := _name_at(image, offset)):
                break
            swis[f"{prefix}_{name}"] = number
            offset += len(name) + 1
    return swis


def _commands(image: bytes) -> set[str]:
    """Each entry is a name and then four words. With no code, it is only a topic for *Help."""
    offset, names = _word(image, _COMMANDS), set()
    for _ in range(_MOST_COMMANDS):
        if not (name := _name_at(image, offset)):
            break
        offset = offset + len(name) + 4 & -4
        if _word(image, offset):
            names.add(name.upper())
        offset += 16
    return names


@table.command("RMLoad", "<filename> [<parameters>]")
@table.command("RMRun", "<filename> [<parameters>]")
def load_module(machine: Machine, tail: str) -> None:
    """Says that a module cannot be loaded, and goes on without it."""
    name = tail.partition(" ")[0].strip('"')
    if not name:
        raise BadSyntax
    machine.part(SkippedModules).load(name)


@table.command("RMEnsure", "<module> <version> [<command>]")
def ensure_module(machine: Machine, tail: str) -> None:
    """Runs a command, or raises an error, if a module is missing or too old."""
    parts = re.fullmatch(r"([^ ]+) +(([0-9]*\.?[0-9]+)?[^ ]*) *(.*)", tail)
    if not parts or not parts[2]:
        raise BadSyntax
    title, version, number, command = parts.groups()
    skipped = machine.part(SkippedModules)
    if title.lower() in skipped.titles or _IN_ROM.get(title.lower(), -1) >= float(number or 0):
        return
    if not command and title.lower() in _IN_ROM:
        raise BasicError(0x10F, f"Module {title} too old")
    if not command:
        raise BasicError(0x102, f"Module {title} {version} not found")
    attempts = skipped.attempts
    machine.oscli(command)
    if skipped.attempts > attempts:  # the next line usually asks again
        skipped.titles.add(title.lower())


@table.command("RMKill", "<module>")
@table.command("RMReInit", "<module>")
@table.command("RMFaster", "<module>")
@table.command("RMClear")
@table.command("RMTidy")
def tidy_modules(machine: Machine, tail: str) -> None:
    """Is accepted, but has nothing to change here."""
