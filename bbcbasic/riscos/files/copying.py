"""*Copy and *Wipe, which take wildcards and may go down through directories."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bbcbasic.machine import reading
from bbcbasic.machine.errors import BadSyntax
from bbcbasic.machine.filing import names
from bbcbasic.machine.filing.faults import FileFault
from bbcbasic.machine.filing.names import Lookup
from bbcbasic.machine.filing.stamps import split_suffix
from bbcbasic.machine.filing.volume import LOCKED, READ, WRITE, Entry, Place
from bbcbasic.machine.machine import Machine
from bbcbasic.riscos.files.arguments import read_options, split_word
from bbcbasic.riscos.files.viewing import say
from bbcbasic.riscos.tables import Table

table = Table()

CONFIRM, DELETE, FORCE, NEWER, RECURSE, VERBOSE = "CDFNRV"
_AGREED_TO_ALL = "quiet"


@table.command("Copy", "<source> <destination> [<options>]")
def copy_command(machine: Machine, tail: str) -> None:
    """Copy files. Options: C confirm, D delete the source, F overwrite, N newer only, R recurse, V report."""
    source, tail = split_word(tail)
    destination, tail = split_word(tail)
    if not destination:
        raise BadSyntax()
    copy(machine, source, destination, read_options(tail, ""))


@table.command("Wipe", "<object> [<options>]")
def wipe_command(machine: Machine, tail: str) -> None:
    """Delete files, asking first. Options: ~C do not ask, F even if locked, R recurse, V report."""
    pattern, tail = split_word(tail)
    if not pattern:
        raise BadSyntax()
    wipe(machine, pattern, read_options(tail, CONFIRM))


def copy(machine: Machine, source: str, destination: str, options: set[str]) -> None:
    files = machine.files
    entries = files.matching(source)
    directory, leaf, _ = files.locate(destination)
    pattern = files.locate(source).leaf
    if entries[1:] and "*" not in leaf:
        raise FileFault.WILDCARDS(
            source, "To copy several files, put a * in the destination: *Copy old.* new.*"
        )
    if RECURSE not in options:
        if entries[0].is_directory and not names.has_wildcards(pattern):
            raise FileFault.IS_DIRECTORY(source, "The option R copies a directory.")
        entries = [entry for entry in entries if not entry.is_directory]
    sources = {files.volume.resolve(entry.place) for entry in _files_in(machine, entries)}
    leaves = [leaf.replace("*", _starred_part(pattern, entry), 1) for entry in entries]
    _Copier(machine, options, sources).copy_all(entries, directory, leaves)


def wipe(machine: Machine, pattern: str, options: set[str]) -> None:
    for entry in machine.files.matching(pattern):
        _wipe(machine, entry, options)


def _starred_part(pattern: str, entry: Entry) -> str:
    """What the source's `*` stood for. Without one, the whole name."""
    name = entry.name.replace("/", ".")
    if pattern.count("*") != 1:
        return name
    before, after = pattern.split("*")
    return name[len(before) : len(name) - len(after)]


@dataclass
class _Copier:
    """One *Copy. It overwrites none of its own sources or copies, so D cannot delete the last of a file."""

    machine: Machine
    options: set[str]
    precious: set[Place]

    def copy_all(self, entries: list[Entry], directory: Place, leaves: list[str]) -> None:
        files = self.machine.files
        namesakes = Counter(map(names.key, leaves))
        for entry, leaf in files.attending(zip(entries, leaves, strict=True)):
            # A host can hold `game,ffb` with `game,fff`, or `readme` with `README`. Each keeps its spelling.
            is_exact = namesakes[names.key(leaf)] > 1 and not files.volume.is_disc
            if is_exact and not entry.is_directory:
                leaf += entry.place[-1].removeprefix(split_suffix(entry.place[-1])[0])
            old = files.volume.find(directory, leaf) if leaf else files.volume.describe(directory)
            if old and is_exact and not entry.is_directory and old.place[-1] != leaf:
                old = None
            (self._copy_directory if entry.is_directory else self._copy_file)(
                entry, Lookup(directory, leaf, old)
            )

    def _copy_file(self, entry: Entry, target: Lookup) -> None:
        machine, options, files = self.machine, self.options, self.machine.files
        old, name = target.entry, names.shown(target.leaf)
        if old and old.is_directory:
            raise FileFault.IS_DIRECTORY(
                old.name, f"To copy into it, end the name with .*, as in {old.name}.*"
            )
        if old and files.volume.resolve(old.place) in self.precious:
            raise FileFault.BAD_COPY(hint=f"It would overwrite '{old.name}', which is part of this copy.")
        if old and NEWER in options and old.stamp.date >= entry.stamp.date:
            return
        action = f"{files.full_name(entry)} as {files.volume.spell(target.directory)}.{name}"
        if not _confirmed(machine, f"Copy file {action}", options):
            return
        if old and not options & {FORCE, NEWER, CONFIRM}:
            raise FileFault.EXISTS(name, "The option F overwrites it.")
        data = files.read(entry)
        target = target._replace(entry=old and _forced(machine, old, options))
        self.precious.add(files.volume.resolve(files.store_at(target, name, data, entry.stamp).place))
        if DELETE in options:
            files.delete(_forced(machine, entry, options))
        if VERBOSE in options:
            say(machine, f"File copied: {action}")

    def _copy_directory(self, entry: Entry, target: Lookup) -> None:
        files, volume = self.machine.files, self.machine.files.volume
        source = volume.resolve(entry.place)
        inside = volume.resolve(target.entry.place) if target.entry else target.directory
        if inside[: len(source)] == source:
            raise FileFault.BAD_COPY(hint="A directory cannot be copied into itself.")
        children = _children(self.machine, entry)
        leaves = [
            child.place[-1] if child.is_directory else split_suffix(child.place[-1])[0] for child in children
        ]
        self.copy_all(children, files.make_directory_at(target, names.shown(target.leaf)), leaves)
        if DELETE in self.options and not any(volume.entries(source)):
            files.delete(_forced(self.machine, entry, self.options))


def _files_in(machine: Machine, entries: list[Entry]) -> Iterator[Entry]:
    for entry in machine.files.attending(entries):
        yield from _files_in(machine, _children(machine, entry)) if entry.is_directory else [entry]


def _children(machine: Machine, directory: Entry) -> list[Entry]:
    files = machine.files
    entries = files.attending(files.volume.entries(files.volume.resolve(directory.place)))
    return [entry for entry in entries if not _is_link_to_directory(machine, entry)]


def _wipe(machine: Machine, entry: Entry, options: set[str]) -> None:
    files = machine.files
    machine.check_in(grace=False)
    description = f"{'directory' if entry.is_directory else 'file'} {files.full_name(entry)}"
    if not _confirmed(machine, f"Delete {description}", options):
        return
    if entry.is_directory and not _is_link_to_directory(machine, entry):
        files.check_deletable_directory(entry)
        if RECURSE in options:
            for child in files.volume.entries(entry.place):
                _wipe(machine, child, options)
        if any(files.volume.entries(entry.place)):
            return
    files.delete(_forced(machine, entry, options))
    if VERBOSE in options:
        say(machine, f"Deleted {description}")


def _is_link_to_directory(machine: Machine, entry: Entry) -> bool:
    """Recursion does not follow these: they may loop, or lead to files that were not meant."""
    return entry.is_directory and machine.files.volume.resolve(entry.place) != entry.place


def _forced(machine: Machine, entry: Entry, options: set[str]) -> Entry:
    if FORCE not in options or not entry.attributes & LOCKED:
        return entry
    machine.files.volume.set_attributes(entry, READ | WRITE)
    return entry._replace(attributes=READ | WRITE)


def _confirmed(machine: Machine, question: str, options: set[str]) -> bool:
    """Quiet is yes to this and all the rest."""
    if CONFIRM not in options or _AGREED_TO_ALL in options:
        return True
    say(machine, f"{question} (Y/N/Quiet) ? ", end="")
    answer = chr(reading.read_key(machine)).upper()
    machine.raise_escape()
    agreed = answer in ("Y", "Q")
    say(machine, answer if agreed else "N")
    if answer == "Q":
        options.add(_AGREED_TO_ALL)
    return agreed
