"""The keywords that load another program, or a library."""

from typing import NoReturn

from bbcbasic.errors import Fault
from bbcbasic.keywords.marks import command
from bbcbasic.native import Descriptor
from bbcbasic.program.loading import forms
from bbcbasic.runtime.source_files import SourceFile
from bbcbasic.runtime.state import Restarted, State


class ProgramKeywords:
    def __init__(self, state: State) -> None:
        self._state = state
        self._machine = state.machine
        self._program = state.program

    @command("CHAIN")
    def chain(self, name: str) -> NoReturn:
        loaded = self._load(name) or self._state.bad_program()
        self._state.load(loaded, name, self._machine.files.existing_program(name).place)
        raise Restarted

    @command("LIBRARY")
    def library(self, name: str) -> None:
        self._program.add_library(*self._load_library(name))

    def install(self, name: str) -> None:
        self._program.install(*self._load_library(name))

    def overlay(self, names: Descriptor) -> None:
        """The machine loads each when it is needed, to save memory. Here all are loaded at once."""
        self._program.overlays.clear()
        for name in filter(None, self._state.variables.elements(self._state.arrays.view(names, "$"))):
            self._program.add_overlay(*self._load_library(str(name)))

    def _load_library(self, name: str) -> tuple[bytes, SourceFile]:
        loaded = self._load(name)
        if loaded is None:
            raise Fault.BAD_LIBRARY()
        return loaded.image, self._note_file(name, loaded)

    def _note_file(self, name: str, loaded: forms.Loaded | None) -> SourceFile:
        return self._state.note_file(name, self._machine.files.existing_program(name).place, loaded)

    def _load(self, name: str) -> forms.Loaded | None:
        file = self._machine.files.load(name)
        if not forms.is_program(file.data, file.name):
            return None
        try:
            loaded = forms.load_program(
                file.data,
                file.name,
                crunched=self._state.crunched,
                lowercase=self._state.lowercase,
                limit=self._program.room,
            )
        except forms.LoadError as refusal:
            self._machine.host.notice(str(refusal))
            self._note_file(name, None)
            return None
        for note in loaded.notes:
            self._machine.host.notice(note)
        return loaded
