"""The keywords that read and move the bounds of BASIC's memory."""

from bbcbasic.errors import Fault
from bbcbasic.keywords.marks import command, function
from bbcbasic.runtime.state import State
from bbcbasic.runtime.storage.workspace import LEAST_ROOM

_MEMORY_PAGE = 4096


class MemoryKeywords:
    def __init__(self, state: State) -> None:
        self._state = state
        self._workspace = state.workspace
        self._lowest = state.workspace.lowest

    @function("PAGE")
    def page(self) -> int:
        return self._workspace.page

    @function("TOP")
    def top(self) -> int:
        return self._workspace.top

    @function("LOMEM")
    def lomem(self) -> int:
        return self._workspace.lomem

    @function("END")
    def end(self) -> int:
        return self._workspace.end

    @function("HIMEM")
    def himem(self) -> int:
        return self._workspace.himem

    @command("PAGE =")
    def set_page(self, page: int) -> None:
        if self._in_range("PAGE", page, self._lowest, self._workspace.highest_page):
            self._workspace.page = page + 3 & -self._workspace.page_alignment
            self._state.program.changed()

    @command("LOMEM =")
    def set_lomem(self, lomem: int) -> None:
        if self._in_range("LOMEM", lomem, self._lowest, self._workspace.highest_page):
            self._workspace.set_lomem(lomem)
            self._state.clear_variables()

    @command("HIMEM =")
    def set_himem(self, himem: int) -> None:
        if self._in_range("HIMEM", himem, self._workspace.lowest_himem, self._workspace.ceiling):
            self._workspace.set_himem(himem)

    @command("END =")
    def set_end(self, himem: int) -> None:
        """This asks the system for memory up to an address, and takes what whole pages it can get."""
        if himem < self._workspace.end + LEAST_ROOM:
            raise Fault.INSUFFICIENT_MEMORY()
        self._workspace.set_himem(min(himem + -himem % _MEMORY_PAGE, self._workspace.ceiling))

    def _in_range(self, name: str, value: int, lowest: int, highest: int) -> bool:
        if not lowest <= value <= highest:
            self._state.printer.string(f"Out of range value assigned to {name}")
            self._state.printer.newline()
        return lowest <= value <= highest
