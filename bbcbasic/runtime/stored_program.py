"""The program and its libraries where they lie in memory: their lines, and their definitions."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from bbcbasic.errors import Fault
from bbcbasic.machine.memory import Memory
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import EMPTY, HEADER_SIZE, Line, pack_line
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.runtime.source_files import SourceFile
from bbcbasic.runtime.storage.cells import PROGRAM_END, PROGRAM_START, Cells
from bbcbasic.runtime.storage.workspace import Workspace, word_aligned

TYPED_LINE = 0x8DF0
"""A typed line runs as a one-line program here, just below PAGE."""
TYPED_TEXT = TYPED_LINE + HEADER_SIZE


class Library(NamedTuple):
    address: int
    image: bytes
    name: str
    """From a first line `REM name`, or else empty."""
    file: SourceFile


class Location(NamedTuple):
    line: Line
    offset: int
    library: str
    file: SourceFile | None
    part: int
    """The address of the first line of the program, or the library, that it is in."""

    @property
    def typed(self) -> bool:
        return self.part == TYPED_LINE

    def __str__(self) -> str:
        """`FILE:LINE`, which editors can follow, unless no file holds the line."""
        if self.file:
            return f"{self.file.name}:{self.file.row(self.line.number)}"
        return "typed line" if self.typed else f"line {self.line.number}"

    def listed(self) -> tuple[str, int]:
        """The line as LIST shows it, and the column of this place in that."""
        margin = "" if self.typed else f"{self.line.number:5}"
        return margin + expand_tokens(self.line.text), len(
            margin + expand_tokens(self.line.text[: self.offset])
        )


class StoredProgram:
    """`on_change` is called whenever what was compiled from the program may no longer hold."""

    def __init__(
        self, memory: Memory, cells: Cells, workspace: Workspace, on_change: Callable[[], None]
    ) -> None:
        self._memory = memory
        self._cells = cells.integers
        self._text = memory.ram
        self._workspace = workspace
        self._on_change = on_change
        self.file: SourceFile | None = None
        """The program's, until it is edited."""
        self.revision = 0
        self.libraries: list[Library] = []
        self.installed: list[Library] = []
        self.overlays: list[Library] = []
        self._called: dict[str, int] = {}
        self._lines: dict[int, list[int]] = {}
        self._definitions: dict[int, dict[str, int]] = {}
        self._located: dict[int, Location | None] = {}
        self._numbered: dict[int, int] = {}
        self._text[workspace.page : workspace.top] = EMPTY

    @property
    def image(self) -> bytes:
        workspace = self._workspace
        return bytes(self._text[workspace.page : max(workspace.top, workspace.page + len(EMPTY))])

    def replace(self, image: bytes, tail: bytes, file: SourceFile | None) -> None:
        """`tail` is what a file holds after the end mark. Some programs keep code or data there."""
        workspace, loaded = self._workspace, image + tail
        workspace.make_room_for(loaded)
        self._text[workspace.page : workspace.page + len(loaded)] = loaded
        workspace.set_top(workspace.page + len(image))
        self.file = file
        self.changed()

    @property
    def room(self) -> int:
        return self._workspace.room

    def find_top(self) -> bool:
        """Follow the chain of lines from PAGE, as pokes may have moved its end. Says whether it is whole."""
        workspace, lines = self._workspace, self._lines_of(self._workspace.page)
        last = lines[-1] + self._text[lines[-1] + 3] if lines else workspace.page
        if self._text[last : last + len(EMPTY)] != EMPTY:
            return False
        if workspace.top != last + len(EMPTY):
            workspace.top = last + len(EMPTY)
            self.changed()
        return True

    def type_line(self, tokens: bytes) -> None:
        line = pack_line(Line(0, tokens)) + EMPTY
        self._text[TYPED_LINE : TYPED_LINE + len(line)] = line
        self._lines.pop(TYPED_LINE, None)
        self._located.clear()
        self._on_change()

    def changed(self) -> None:
        self.revision += 1
        self._lines.clear()
        self._definitions.clear()
        self._numbered.clear()
        self._located.clear()
        page, end = self._workspace.page, self._workspace.top
        if not scans.is_program_end(self._text, end - len(EMPTY)):
            end = max(end, self._workspace.lomem)  # Lines are being added past TOP.
        end = max(end, page + len(EMPTY))
        self._memory.watch(page, end, self.changed)
        self._cells[PROGRAM_START], self._cells[PROGRAM_END] = page, end
        self._on_change()

    # Finding things

    def line(self, number: int) -> int:
        """The search stops at the first number that is not lower, so it misses a line out of order."""
        if not self._numbered:
            highest = -1
            for line in self._lines_of(self._workspace.page):
                if (found := scans.line_number(self._text, line)) > highest:
                    self._numbered[found], highest = line, found
        if number not in self._numbered:
            raise Fault.NO_SUCH_LINE(detail=f"There is no line {number}.")
        return self._numbered[number]

    def line_text(self, number: int) -> int:
        return self.line(number) + HEADER_SIZE

    def definition(self, name: str) -> int | None:
        """Where the parameters of an FN or PROC start."""
        for address, _, _ in self.parts():
            if address not in self._definitions:
                self._definitions[address] = scans.definitions(self._text, address)
            if found := self._definitions[address].get(name):
                self._called[name] = found
                return found
        return None

    @property
    def routines_called(self) -> list[tuple[str, bytes]]:
        """Each name, with the text of its DEF line."""
        return [
            (name, found.line.text)
            for name, address in self._called.items()
            if (found := self.locate(address))
        ]

    def locate(self, address: int) -> Location | None:
        if address not in self._located:
            self._located[address] = self._search_for(address)
        return self._located[address]

    def _search_for(self, address: int) -> Location | None:
        for first_line, name, file in (TYPED_LINE, "", None), *self.parts():
            lines = self._lines_of(first_line)
            # The carriage return that starts a line is also the end of the line before.
            if index := bisect_left(lines, address):
                start = lines[index - 1]
                end = start + self._text[start + 3]
                if address <= end:
                    text = bytes(self._text[start + HEADER_SIZE : end])
                    line = Line(scans.line_number(self._text, start), text)
                    return Location(line, max(address - start - HEADER_SIZE, 0), name, file, first_line)
        return None

    def parts(self) -> list[tuple[int, str, SourceFile | None]]:
        """The address, library name and file of the program, and then of each library."""
        libraries = ((library.address, library.name, library.file) for library in self._all_libraries())
        return [(self._workspace.page, "", self.file), *libraries]

    def _lines_of(self, address: int) -> list[int]:
        if address not in self._lines:
            self._lines[address] = list(scans.lines_from(self._text, address))
        return self._lines[address]

    # Libraries

    def _all_libraries(self) -> list[Library]:
        return self.libraries + self.installed + self.overlays

    def forget_libraries(self) -> None:
        self._called.clear()
        if self.libraries or self.overlays:
            self.libraries, self.overlays = [], []
            self.changed()

    def add_library(self, image: bytes, file: SourceFile) -> None:
        self.libraries.insert(0, self._put(image, file, self._workspace.allocate(len(image))))

    def add_overlay(self, image: bytes, file: SourceFile) -> None:
        self.overlays.append(self._put(image, file, self._workspace.allocate(len(image))))

    def install(self, image: bytes, file: SourceFile) -> None:
        workspace = self._workspace
        if len(image) > workspace.free or workspace.himem != workspace.ceiling:
            raise Fault.CANT_INSTALL()
        workspace.ceiling -= word_aligned(len(image))
        workspace.set_himem(workspace.ceiling)
        self.installed.insert(0, self._put(image, file, workspace.ceiling))

    def _put(self, image: bytes, file: SourceFile, address: int) -> Library:
        self._text[address : address + len(image)] = image
        self.changed()
        first_line = image[HEADER_SIZE:].partition(b"\r")[0].lstrip(b" ")
        name = first_line[1:].lstrip(b" >") if first_line.startswith(TOKEN["REM"]) else b""
        return Library(address, image, name.decode("latin-1"), file)
