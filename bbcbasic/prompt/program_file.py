"""The program's file: saving to it without harm, and noticing when something else has changed it."""

import os
from contextlib import suppress

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError
from bbcbasic.machine.filing.faults import outside_root
from bbcbasic.machine.filing.folder import HostFolder
from bbcbasic.machine.filing.names import Lookup
from bbcbasic.machine.filing.stamps import BASIC, BASIC_TEXT, TEXT, split_suffix
from bbcbasic.program.loading.characters import decode
from bbcbasic.program.loading.forms import Origin
from bbcbasic.program.tokens.image import EMPTY, Line, join_lines


class ProgramFile:
    """Saves the program. Where it came from is `State.origin`, which saving moves."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._state = interpreter.state
        self._files = interpreter.machine.files
        self._seen: dict[tuple[str, ...], Origin] = {}
        """The files that this program has been in, each as it was last known to be."""
        self._overwritable: bytes | None = None
        """What was in the changed file that SAVE has just refused to replace."""

    def save(self, lines: list[Line], name: str) -> None:
        self._save(lines, name, self._files.locate(name), is_bare=False)

    def save_again(self, lines: list[Line], origin: Origin) -> None:
        """Saves to the file that the program came from, in the form that it had."""
        self._save(lines, origin.name, self._location_of(origin), is_bare=True)

    def export(self, name: str, text: str) -> None:
        """Writes TEXTSAVE's listing: in Latin-1, unless that would be read back as some other text."""
        data = text.encode("latin-1")
        data = data if decode(data) == text else text.encode()
        written = self._write(self._files.locate(name), Origin(name, (), data, EMPTY, is_text=True))
        origin = self._state.origin
        if origin and self._place_of(origin) == written.where:
            self._state.origin = written

    def newer_copy(self) -> Origin | None:
        """The origin, if its file has changed since."""
        origin = self._state.origin
        with suppress(BasicError, OSError):
            if origin and self._data_now(origin) not in (None, origin.data):
                return origin
        return None

    def lasting(self, origin: Origin | None) -> Origin | None:
        """An origin as a later run could find it, from any root."""
        volume = self._files.volume
        if origin is None or isinstance(origin.where, str):
            return origin
        if isinstance(volume, HostFolder):
            return origin._replace(where=os.path.join(volume.sandbox.root, *origin.where))
        return None

    def _save(self, lines: list[Line], name: str, location: Lookup, *, is_bare: bool) -> None:
        origin, image = self._state.origin, join_lines(lines)
        before = self._last_seen(location)
        is_text = _wants_text(_leaf(location), is_bare, origin if is_bare else before)
        if (
            origin
            and origin.image == image
            and (is_bare or (is_text and (origin.is_text or origin is before)))
        ):
            data, is_text = origin.data, origin.is_text
        elif is_text:
            data = self._as_text(lines, name, [old.data for old in (origin, before) if old and old.is_text])
        else:
            data = image
        self._state.origin = self._write(location, Origin(name, (), data, image, is_text))

    def _write(self, location: Lookup, new: Origin) -> Origin:
        before = self._last_seen(location)
        if before and location.entry and not location.entry.is_directory:
            now = self._files.read(location.entry)
            if now not in (before.data, new.data, self._overwritable):
                self._overwritable = now
                hint = "Save again to replace it, or save under another name to keep both."
                raise BasicError(
                    0, f"Not saved: {new.name} has changed on disc since it was loaded", hint=hint
                )
        self._overwritable = None
        text_type = BASIC_TEXT if _leaf(location).endswith(",fd1") else TEXT
        stamp = self._files.stamp(text_type if new.is_text else BASIC)
        place = self._files.volume.resolve(self._files.store_at(location, new.name, new.data, stamp).place)
        self._seen[place] = new._replace(where=place)
        return self._seen[place]

    def _as_text(self, lines: list[Line], name: str, layouts: list[bytes]) -> bytes:
        from bbcbasic.program.loading.saving import NotText, as_text

        basic = self._state
        try:
            return as_text(lines, *layouts[:1], crunched=basic.crunched, lowercase=basic.lowercase)
        except NotText as cause:
            hint = "Under a name with no extension, SAVE keeps any program exactly, as tokens."
            raise BasicError(0, f"Not saved: {name} must be text, and {cause}", hint=hint) from None

    def _last_seen(self, location: Lookup) -> Origin | None:
        origin = self._state.origin
        if origin and (place := self._place_of(origin)):
            self._seen[place] = origin
        return self._seen.get(self._files.volume.resolve(location.entry.place)) if location.entry else None

    def _place_of(self, origin: Origin) -> tuple[str, ...] | None:
        with suppress(BasicError):
            directory, leaf, entry = self._location_of(origin)
            return self._files.volume.resolve(entry.place) if entry else (*directory, leaf)
        return None

    def _location_of(self, origin: Origin) -> Lookup:
        """A host's path must lie in the root like any other, as a program can type SAVE too."""
        volume, place = self._files.volume, origin.where
        if isinstance(place, str):
            place = (volume.sandbox.place_of(place) if isinstance(volume, HostFolder) else None) or ()
        if not place:
            raise outside_root(origin.name)
        return Lookup(place[:-1], place[-1], volume.find(place[:-1], place[-1]))

    def _data_now(self, origin: Origin) -> bytes | None:
        if not isinstance(origin.where, str):
            entry = self._location_of(origin).entry
            return entry and self._files.read(entry)
        if not os.path.isfile(origin.where):
            return None
        with open(origin.where, "rb") as file:
            return file.read(len(origin.data) + 1)


def _leaf(location: Lookup) -> str:
    """The file's own name, in lower case and with any type suffix."""
    return (location.entry.place[-1] if location.entry and location.entry.place else location.leaf).lower()


def _wants_text(leaf: str, is_bare: bool, before: Origin | None) -> bool:
    """A listing stays one. But TEXTLOAD "p" and SAVE "p", with no extension, is how RISC OS tokenises."""
    name = split_suffix(leaf)[0].replace("/", ".")
    was_text = before is not None and before.is_text
    return name.endswith(".bas") or leaf.endswith(",fd1") or (was_text and (is_bare or "." in name))
