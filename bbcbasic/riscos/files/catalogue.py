"""*Cat, *Ex and *Info: what is in a directory."""

from bbcbasic.machine.filing.files import Files
from bbcbasic.machine.filing.kinds import FileKind, kind_of
from bbcbasic.machine.filing.volume import (
    LOCKED,
    PUBLIC_READ,
    PUBLIC_WRITE,
    READ,
    WRITE,
    Entry,
    Place,
    damage_report,
)
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.dates import format_date
from bbcbasic.riscos.files.arguments import spell_type, words
from bbcbasic.riscos.files.viewing import escaped, say
from bbcbasic.riscos.numbers import file_size
from bbcbasic.riscos.tables import Table

table = Table()

_BOOT_OPTIONS = ("Off", "Load", "Run", "Exec")
_DATE = "%24:%MI:%SE %DY-%M3-%CE%YR"
_EXACT_DATE = "%24:%MI:%SE.%CS %DY-%M3-%CE%YR"
_ACCESS_LETTERS = (
    (LOCKED, "L"),
    (WRITE, "W"),
    (READ, "R"),
    (0, "/"),
    (PUBLIC_WRITE, "w"),
    (PUBLIC_READ, "r"),
)
_NAME_WIDTH = 12
_ACCESS_WIDTH = 7


@table.command("Cat", "[<directory>]")
def cat(machine: Machine, tail: str) -> None:
    """List a directory. On a disc, mark the BASIC programs."""
    (name,) = words(tail, 0, 1)
    files = machine.files
    directory = _directory(files, name)
    show_catalogue(machine, directory)
    if not name:
        for side in files.volume.sides():
            if side != files.side_of(directory):
                say(machine)
                show_catalogue(machine, side.root)


@table.command("Ex", "[<directory>]")
def ex(machine: Machine, tail: str) -> None:
    """List a directory with each file's type, date and size."""
    show_details(machine, _directory(machine.files, *words(tail, 0, 1)))


@table.command("LCat", "[<directory>]")
def library_cat(machine: Machine, tail: str) -> None:
    """List the library directory."""
    show_catalogue(machine, in_library(machine.files, *words(tail, 0, 1)))


@table.command("LEx", "[<directory>]")
def library_ex(machine: Machine, tail: str) -> None:
    """List the library directory in detail."""
    show_details(machine, in_library(machine.files, *words(tail, 0, 1)))


@table.command("Info", "<object>")
def info(machine: Machine, tail: str) -> None:
    """Show the type, date and size of the files that match."""
    show_info(machine, *words(tail, 1, 1), exact=False)


@table.command("FileInfo", "<object>")
def file_info(machine: Machine, tail: str) -> None:
    """As *Info, with the exact time, and the size in hex."""
    show_info(machine, *words(tail, 1, 1), exact=True)


@table.command("Free", "[<drive>]")
def free(machine: Machine, tail: str) -> None:
    """Show how much more can be written."""
    say(machine, f"Bytes free {machine.files.free_space():,}")


def in_library(files: Files, name: str) -> Place:
    return files.directory(f"%.{name}") if name else files.library


def show_catalogue(machine: Machine, directory: Place) -> None:
    files = machine.files
    entries = list(files.attending(files.volume.catalogue(directory)))
    _show_heading(machine, directory)
    rows = [
        (_label(entry, directory), _access(entry), _mark(files, entry) if files.volume.is_disc else "")
        for entry in files.attending(entries)
    ]
    for line in _in_columns(rows, machine.vdu.text_width):
        say(machine, line)
    if damage := damage_report(entries):
        say(machine)
        say(machine, f"The image is damaged: {damage}.")


def show_details(machine: Machine, directory: Place) -> None:
    entries = list(machine.files.attending(machine.files.volume.catalogue(directory)))
    _show_heading(machine, directory)
    _show_rows(machine, entries, directory, exact=False)


def show_info(machine: Machine, pattern: str, *, exact: bool) -> None:
    entries = machine.files.matching(pattern)
    _show_rows(machine, entries, entries[0].place[:-1], exact=exact)


def _in_columns(rows: list[tuple[str, str, str]], room: int) -> list[str]:
    """As many across as fit. A column is 21 wide, unless a long name or a mark needs more."""
    name_width = max([_NAME_WIDTH, *(len(name) for name, _, _ in rows)])
    cells = [f"{name:{name_width}} {access:{_ACCESS_WIDTH}}{mark}" for name, access, mark in rows]
    width = max(map(len, cells), default=0)
    across = max(1, room // (width + 1))
    return [
        " ".join(cell.ljust(width) for cell in cells[start : start + across])
        for start in range(0, len(cells), across)
    ]


def _directory(files: Files, name: str) -> Place:
    """On a disc, a digit alone is a drive."""
    is_drive = files.volume.is_disc and name in ("0", "1", "2", "3")
    return files.directory(f":{name}" if is_drive else name)


def _show_heading(machine: Machine, directory: Place) -> None:
    files = machine.files
    heading = f"Dir. {files.volume.spell(directory)}"
    if files.volume.is_disc:
        side = files.side_of(directory)
        title = "".join(character if character.isprintable() else " " for character in side.title)
        heading += f" Option {side.boot_option:02} ({_BOOT_OPTIONS[side.boot_option & 3]}) {title.strip()}"
    say(machine, heading.rstrip())


def _show_rows(machine: Machine, entries: list[Entry], directory: Place, *, exact: bool) -> None:
    labels = [_label(entry, directory) for entry in entries]
    width = max([_NAME_WIDTH, *map(len, labels)])
    for label, entry in zip(labels, entries, strict=True):
        stamp = entry.stamp
        if entry.is_directory:
            kind = "Directory"
        elif stamp.file_type is not None:
            kind = spell_type(machine, stamp.file_type)
        else:
            kind = "BASIC" if kind_of(machine.files, entry) is FileKind.BASIC else ""
        if stamp.file_type is not None:
            when = format_date(stamp.date + machine.clock.zone, _EXACT_DATE if exact else _DATE)
        else:
            when = "" if entry.is_directory else f"{stamp.load:08X} {stamp.execution:08X}"
        size = "" if entry.is_directory else f"{entry.length:08X}" if exact else file_size(entry.length)
        when = when.rjust(23 if exact else 20)
        row = f"{label:{width}} {_access(entry):{_ACCESS_WIDTH}} {kind:9} {when} {size}"
        say(machine, (row if size else row.rstrip()) + (" damaged" if entry.damage else ""))


def _label(entry: Entry, directory: Place) -> str:
    """A DFS catalogue holds the files of other directories too, and those show their letter."""
    elsewhere = entry.place[:-1] != directory
    return f"{escaped(entry.place[-2])}.{entry.name}" if elsewhere else entry.name


def _access(entry: Entry) -> str:
    letters = "".join(letter for bit, letter in _ACCESS_LETTERS if entry.attributes & bit == bit)
    return "D" + letters if entry.is_directory else letters


def _mark(files: Files, entry: Entry) -> str:
    if entry.damage:
        return "damaged"
    return "BASIC" if not entry.is_directory and kind_of(files, entry) is FileKind.BASIC else ""
