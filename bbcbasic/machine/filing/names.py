"""From a name as a program or a person writes it to a place on a volume.

RISC OS parts directories with a dot and hosts with a slash, and each uses the other mark for an
extension. Here either mark parts directories where that directory exists, and is otherwise a dot.
"""

import fnmatch
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bbcbasic.errors import BasicError
from bbcbasic.machine.filing.faults import FileFault, outside_root, up_to_control
from bbcbasic.machine.filing.stamps import split_suffix
from bbcbasic.machine.filing.volume import Entry, Place, Volume

LONGEST_NAME = 255
HARD_SPACE = "\xa0"
DISC_SYSTEMS = ("adfs", "dfs", "disc", "disk", "hostfs", "idefs", "ram", "scsi", "sdfs")
"""Whichever of these a name asks for, it gets the one filing system that there is."""

_VARIABLE = re.compile(r"<([^<> ]+)>")
_PREFIX = re.compile(r"([^:./\\$]+):|-(\w+)-")
_ANCHORED = re.compile(r"[$&@%](?:[./]|$)|[:/\\]")
_QUOTED = re.compile(r' *"([^"]*)" *')
_SEPARATOR = re.compile(r"[./]")
_UNSHOWABLE = re.compile("[^!-~\xa0-\xff]")
_ROOT = re.compile(r"(?::[^.]*(?:\.|$))?(?:[$&](?:[./]|$))?")
_DFS_NAME = re.compile(r"(?::\d\.)?(?:.\.)?.{1,7}")
_DEEPEST_PATH_VARIABLE = 8
_LONGEST_UNEXPANDED = 1024


class Lookup(NamedTuple):
    """Where a name leads: to `entry`, or else to where a file of that name would be made."""

    directory: Place
    leaf: str
    entry: Entry | None


def expand(name: str, path: str, variable: Callable[[str], str | None], home: str) -> Iterator[str]:
    """Each name that this may mean, with `<variables>` and `Path:` filled in and no filing system.

    `path` is prefixes, parted by commas, for a name that does not say where it starts.
    An application's !Run would have set `<App$Dir>`; unset, it means `home`, the program's folder.
    """

    def value(match: re.Match[str]) -> str:
        found = variable(match[1])
        if found is None and match[1].lower().endswith("$dir"):
            return home
        return found or ""

    def meanings(name: str, path: str, depth: int) -> Iterator[str]:
        if len(name) <= _LONGEST_UNEXPANDED:
            name = _VARIABLE.sub(value, name).strip(" ")
        if len(name) > LONGEST_NAME or name != up_to_control(name) or depth > _DEEPEST_PATH_VARIABLE:
            raise FileFault.BAD_NAME(shown(name[:40]))
        if prefix := _PREFIX.match(name):
            system, rest = prefix[1] or prefix[2], name[prefix.end() :]
            if system.lower() in DISC_SYSTEMS:
                name, path = rest, ""
            elif prefix[1] and len(system) > 1:  # not an ordinary name with hyphens, nor a host's drive
                if (named_path := variable(f"{system}$Path")) is None:
                    raise FileFault.NO_FILING_SYSTEM(system)
                name, path = rest, named_path or " "
        elif not name or _ANCHORED.match(name):
            path = ""
        if not path:
            yield name
            return
        for start in path.split(","):
            yield from meanings(start.strip(" ") + name, "", depth + 1)

    return meanings(name, path, 0)


def unquoted(name: str) -> str:
    name = up_to_control(name)
    return quoted[1] if (quoted := _QUOTED.fullmatch(name)) else name


def is_null(name: str) -> bool:
    """Whether this is the device that is always empty."""
    return unquoted(name).lstrip(" ").lower().startswith("null:")


def is_malformed(leaf: str) -> bool:
    """Whether it has an empty element or an inner `$`. RISC OS has no such file, though a host may."""
    return "$" in leaf or ".." in leaf or leaf.endswith(".")


def as_on_dfs(name: str) -> str | None:
    """The name itself, if a DFS catalogue could hold it: there `<TOP>` and `-X-` are only names."""
    name = name.rstrip(" ")
    name = name if name.startswith(" .") else name.lstrip(" ")
    prefix = _PREFIX.match(name)
    names_system = prefix and (prefix[1] or prefix[2]).lower() in DISC_SYSTEMS
    return name if _DFS_NAME.fullmatch(name) and not names_system else None


def anchor_in_tree(name: str, root: Place, current: Place) -> tuple[Place, str]:
    """Read a leading drive, `$` or `&` on a volume that has one root."""
    start = _ROOT.match(name)
    if start and start.end():
        return root, name[start.end() :]
    return current, name


def locate(volume: Volume, name: str, current: Place, *, wild: bool = False) -> Lookup:
    """Find what `name` means from the directory `current`. If `wild`, directories match by wildcard too."""
    start, rest = volume.anchor(name, current)
    if volume.is_flat:
        return Lookup(start, rest, _find(volume, start, rest))
    readings, refusal = _readings(volume, volume.resolve(start), _pieces(rest), name, wild)
    for directory, leaf in readings:
        entry = _find(volume, directory, leaf)
        if entry:
            return Lookup(directory, leaf, entry)
    if refusal:
        raise refusal
    return Lookup(*readings[0], None)


def matches(pattern: str, name: str) -> bool:
    """Match with RISC OS wildcards: `*` is any run of characters, and `#` any one."""
    if pattern == "*":
        return True
    glob = re.sub(r"[\[?]", r"[\g<0>]", fold(pattern)).replace("#", "?")
    return fnmatch.fnmatchcase(fold(name), glob)


def has_wildcards(name: str) -> bool:
    return "*" in name or "#" in name


def check_new_leaf(leaf: str, name: str) -> None:
    """Refuse a name that could not be used to find the file again."""
    if has_wildcards(leaf):
        raise FileFault.WILDCARDS(name)
    if ":" in leaf or '"' in leaf or leaf.endswith(".") or {"^", "@"} & set(leaf.split(".")):
        raise FileFault.BAD_NAME(name)


def fold(leaf: str) -> str:
    """The form in which two spellings of one name are equal."""
    return leaf.lower().replace("/", ".").replace(HARD_SPACE, " ")


def bare(leaf: str) -> str:
    """Without a type suffix, or the `$.` that a file keeps when it is taken off a DFS disc."""
    name = split_suffix(leaf)[0]
    return name.removeprefix("$.") or name


def key(leaf: str) -> str:
    """The form in which all the host names that a program could mean by one name are equal."""
    return fold(bare(leaf))


def shown(leaf: str) -> str:
    """A stored name as RISC OS spells it. What the machine cannot show becomes the wildcard `#`."""
    return _UNSHOWABLE.sub("#", leaf.replace(".", "/").replace(" ", HARD_SPACE))


def _pieces(name: str) -> list[str]:
    """Split at every mark, having turned the host's `.` and `..` into RISC OS's `@` and `^`."""
    steps = re.split(r"[/\\]+", name)
    return _SEPARATOR.split("/".join({".": "@", "..": "^"}.get(step, step) for step in steps))


def _readings(
    volume: Volume, start: Place, pieces: list[str], name: str, wild: bool
) -> tuple[list[tuple[Place, str]], BasicError | None]:
    """Each way to take the pieces as existing directories and then a leaf, the deepest first.

    A way that the sandbox bars is left out, and its error returned for use if no other finds a file.
    """
    reached = [(start, 0)]
    refusal = None
    for directory, used in reached:
        keys = volume.keys(directory) if used + 2 < len(pieces) else ()
        for end in range(used + 1, len(pieces) + 1):
            step = ".".join(pieces[used:end])
            if end == len(pieces) and step not in ("@", "^"):
                break
            if end > used + 1 and pieces[used] and key(step) not in keys:
                continue
            try:
                inner = _enter(volume, directory, step, name, wild)
            except BasicError as error:
                refusal = error
                continue
            if inner is not None and (inner, end) not in reached:
                reached.append((inner, end))
    reached.sort(key=lambda reading: -reading[1])
    return [(directory, ".".join(pieces[used:])) for directory, used in reached], refusal


def _enter(volume: Volume, directory: Place, step: str, name: str, wild: bool) -> Place | None:
    if step == "@":
        return directory
    if step == "^":
        if len(directory) <= len(volume.root):
            raise outside_root(name)
        return directory[:-1]
    if not step:
        return None
    inner = volume.subdirectory(directory, step)
    if inner is None and wild and has_wildcards(step) and "." not in step:
        for entry in volume.entries(directory, step):
            if entry.is_directory:
                return volume.resolve(entry.place)
    return inner


def _find(volume: Volume, directory: Place, leaf: str) -> Entry | None:
    if not leaf:
        return volume.describe(directory)
    entry = volume.find(directory, leaf)
    if entry is None and has_wildcards(leaf):
        return next(volume.entries(directory, leaf), None)
    return entry
