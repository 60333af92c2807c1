"""*Copy, *Wipe and *Count, which take wildcards and may go down through directories."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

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
from bbcbasic.riscos.numbers import file_size
from bbcbasic.riscos.tables import Table

table = Table()

CONFIRM, DELETE, FORCE, NEWER, RECURSE, STRUCTURE, STAMP, VERBOSE = "CDFNRSTV"
_COPY_OPTIONS = "ACDFLNPQRSTV"  # A, L, P and Q make no difference here
_AGREED_TO_ALL = "quiet"


@table.command("Copy", "<source> <destination> [<options>]")
def copy_command(machine: Machine, tail: str) -> None:
    """Copy files. Options: C confirm, D delete the source, F overwrite, N newer only, R recurse, V report."""
    source, tail = split_word(tail)
    destination, tail = split_word(tail)
    if not destination:
        raise BadSyntax()
    copy(machine, source, destination, read_options(tail, _COPY_OPTIONS))


@table.command("Wipe", "<object> [<options>]")
def wipe_command(machine: Machine, tail: str) -> None:
    """Delete files, asking first. Options: ~C do not ask, F even if locked, R recurse, V report."""
    pattern, tail = split_word(tail)
    if not pattern:
        raise BadSyntax()
    wipe(machine, pattern, read_options(tail, "CFRV", CONFIRM))


@table.command("Count", "<object> [<options>]")
def count_command(machine: Machine, tail: str) -> None:
    """Add up the sizes of files. Options: C confirm, ~R do not recurse, V report."""
    pattern, tail = split_word(tail)
    if not pattern:
        raise BadSyntax()
    count(machine, pattern, read_options(tail, "CRV", RECURSE), report=True)


def copy(machine: Machine, source: str, destination: str, options: set[str]) -> None:
    files = machine.files
    directory, leaf, _ = files.locate(destination)
    if leaf != "*" and names.has_wildcards(leaf):
        raise FileFault.WILD_DESTINATION(hint="A * must stand alone, for the whole of each name.")
    entries = files.matching(source, FileFault.NOTHING_TO_COPY)
    if entries[1:] and leaf != "*":
        raise FileFault.WILDCARDS(
            source, "To copy several files, end the destination with a *: *Copy old.* new.*"
        )
    entries = _chosen(machine, source, entries, options)
    sources = {files.volume.resolve(entry.place) for entry in _files_in(machine, entries, options)}
    copier = _Copier(machine, options, sources)
    copier.copy_all(entries, directory, [_own_leaf(entry) if leaf == "*" else leaf for entry in entries])
    if VERBOSE in options:
        say(machine, _total(copier.lengths, "moved" if DELETE in options else "copied"))


def wipe(machine: Machine, pattern: str, options: set[str]) -> None:
    entries = machine.files.matching(pattern, FileFault.NOTHING_TO_DELETE)
    deleted = sum(_wipe(machine, entry, options) for entry in entries)
    if VERBOSE in options:
        say(machine, f"{_so_many_files(deleted)} deleted")


def count(machine: Machine, pattern: str, options: set[str], *, report: bool) -> tuple[int, int]:
    """How many bytes there are, in how many files."""
    files = machine.files
    entries = _chosen(machine, pattern, files.matching(pattern, FileFault.NOTHING_TO_COUNT), options)
    lengths = []
    for entry in _files_in(machine, entries, options):
        if _confirmed(machine, f"Count file {files.full_name(entry)}", options):
            lengths.append(entry.length)
            if VERBOSE in options:
                say(machine, f"Counted file {files.full_name(entry)}")
    if report:
        say(machine, _total(lengths, "counted"))
    return sum(lengths), len(lengths)


def _chosen(machine: Machine, pattern: str, entries: list[Entry], options: set[str]) -> list[Entry]:
    """Without R, a directory is taken only if it was named."""
    if RECURSE in options or not names.has_wildcards(machine.files.locate_to_read(pattern).leaf):
        return entries
    return [entry for entry in entries if not entry.is_directory]


def _own_leaf(entry: Entry) -> str:
    leaf = entry.place[-1] if entry.place else entry.name
    return leaf if entry.is_directory else names.bare(leaf)


def _so_many_files(number: int) -> str:
    return f"{number} file{'' if number == 1 else 's'}"


def _total(lengths: list[int], verb: str) -> str:
    return f"{_so_many_files(len(lengths))} {verb}, total {' '.join(file_size(sum(lengths)).split())}"


@dataclass
class _Copier:
    """One *Copy. It overwrites none of its own sources or copies, so D cannot delete the last of a file."""

    machine: Machine
    options: set[str]
    precious: set[Place]
    lengths: list[int] = field(default_factory=list)
    """Of the files copied so far."""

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
        if STRUCTURE in options:
            return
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
            if VERBOSE in options:
                say(machine, f"File {files.full_name(old)} already exists")
            return
        data = files.read(entry)
        target = target._replace(entry=old and _forced(machine, old, options))
        stamp = entry.stamp
        if STAMP in options and stamp.file_type is not None:
            stamp = files.stamp(stamp.file_type)
        self.precious.add(files.volume.resolve(files.store_at(target, name, data, stamp).place))
        self.lengths.append(len(data))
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
        children = _children(self.machine, entry, self.options)
        leaves = [
            child.place[-1] if child.is_directory else split_suffix(child.place[-1])[0] for child in children
        ]
        self.copy_all(children, files.make_directory_at(target, names.shown(target.leaf)), leaves)
        if DELETE in self.options and not any(volume.entries(source)):
            files.delete(_forced(self.machine, entry, self.options))


def _files_in(machine: Machine, entries: list[Entry], options: set[str]) -> Iterator[Entry]:
    for entry in machine.files.attending(entries):
        if entry.is_directory:
            yield from _files_in(machine, _children(machine, entry, options), options)
        else:
            yield entry


def _children(machine: Machine, directory: Entry, options: set[str]) -> list[Entry]:
    files = machine.files
    return [
        entry
        for entry in files.attending(files.volume.entries(files.volume.resolve(directory.place)))
        if not entry.is_directory or (RECURSE in options and not _is_link_to_directory(machine, entry))
    ]


def _wipe(machine: Machine, entry: Entry, options: set[str]) -> int:
    """Returns how many files it deleted."""
    files, deleted = machine.files, int(not entry.is_directory)
    machine.check_in(grace=False)
    description = f"{'directory' if entry.is_directory else 'file'} {files.full_name(entry)}"
    if not _confirmed(machine, f"Delete {description}", options):
        return 0
    if entry.is_directory and not _is_link_to_directory(machine, entry):
        files.check_deletable_directory(entry)
        if RECURSE in options:
            deleted = sum(_wipe(machine, child, options) for child in files.volume.entries(entry.place))
        if any(files.volume.entries(entry.place)):
            return deleted
    files.delete(_forced(machine, entry, options))
    if VERBOSE in options:
        say(machine, f"Deleted {description}")
    return deleted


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
