"""How deep each line lies in loops and blocks. Loops are matched as they run, so this is a good guess."""

from collections.abc import Iterator, Sequence

from bbcbasic.syntax import nodes
from bbcbasic.syntax.reader import BLOCK_IF
from bbcbasic.tools.analysis.flow import is_exit
from bbcbasic.tools.analysis.statements import Statement

_LOOPS = ("FOR", "REPEAT", "WHILE")
_OPENER = {"NEXT": "FOR", "UNTIL": "REPEAT", "ENDWHILE": "WHILE", "ENDIF": BLOCK_IF, "ENDCASE": "CASE"}
_DEEPEST = 20


class Indenter:
    def __init__(self) -> None:
        self._open: list[str] = []

    def depth(self, statements: Sequence[Statement]) -> int:
        """For the next line. One that starts by closing a loop or a block lies outside it."""
        depth = len(self._open)
        for index, (statement, is_early_exit) in enumerate(_with_early_exits(statements)):
            if not is_early_exit:
                self._close(statement)
            if index == 0:
                depth = len(self._open)
            self._open_up(statement)
        return depth

    def _close(self, statement: Statement) -> None:
        if statement.kind == "DEF":
            self._open.clear()
        elif statement.kind in ("WHEN", "OTHERWISE"):
            self._close_to("WHEN")
        elif statement.kind == "block ELSE":
            self._close_to(BLOCK_IF)
        elif statement.kind in _OPENER:
            for _ in statement.tree.arguments if statement.kind == "NEXT" else [statement]:
                self._close_to(_OPENER[statement.kind])

    def _close_to(self, opener: str) -> None:
        """A loop is not closed from within a block, nor one CASE's clause from within another CASE."""
        barriers = (BLOCK_IF, "CASE") if opener in _LOOPS else ("CASE",)
        for height in reversed(range(len(self._open))):
            if self._open[height] == opener:
                del self._open[height:]
                return
            if self._open[height] in barriers:
                return

    def _open_up(self, statement: Statement) -> None:
        kind = "FOR" if isinstance(statement.tree, nodes.For) else statement.kind
        opened = {"OTHERWISE": "WHEN", "block ELSE": BLOCK_IF}.get(kind, kind)
        if opened in (*_OPENER.values(), "WHEN") and len(self._open) < _DEEPEST:
            self._open.append(opened)


def _with_early_exits(statements: Sequence[Statement]) -> Iterator[tuple[Statement, bool]]:
    """In `IF done UNTIL TRUE:ENDPROC` and `IF again UNTIL FALSE`, the loop has another end further on."""
    is_conditional = False
    for index, statement in enumerate(statements):
        is_conditional |= statement.kind == "IF"
        leaves = any(is_exit(each) and each.kind != "IF" for each in statements[index:])
        opens_here = any(each.kind == "REPEAT" for each in statements[:index])
        yield statement, is_conditional and leaves and not opens_here
