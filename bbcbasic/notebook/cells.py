"""A notebook's cells as programs that share their variables, routines and reserved memory.

Each cell replaces the program, but nothing is cleared. The earlier cells that have routines follow it in
memory as libraries, and LOMEM is kept well above them all, so that the heap need not move.
"""

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.program.loading.forms import load_program
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import split_image
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.python_values import forget_array
from bbcbasic.runtime.source_files import SourceFile
from bbcbasic.runtime.stored_program import Library
from bbcbasic.syntax import nodes
from bbcbasic.syntax.nodes import nodes_in
from bbcbasic.tools.analysis.statements import Statement
from bbcbasic.tools.analysis.survey import Survey

_SHARE_FOR_CELLS = 16
"""One part in this many of the memory is left for later cells to grow into."""


def run_cell(interpreter: Interpreter, text: str, name: str) -> None:
    """Raises LoadError or BasicError."""
    crunched, lowercase = interpreter.crunched, interpreter.lowercase
    loaded = load_program(text.encode(), name, crunched=crunched, lowercase=lowercase, limit=interpreter.room)
    for note in loaded.notes:
        interpreter.machine.host.notice(note)
    lines = split_image(loaded.image)
    statements = [each for line in Survey(lines).program for each in line.statements if each.kind != "REM"]
    if not statements:
        return
    rows = {number: row + 1 for number, row in loaded.rows}  # `%%bbc` is the cell's first
    _replace_program(interpreter, loaded.image, SourceFile(name, rows, is_on_host=False))
    if not _only_defines(statements):
        for array in _arrays_dimensioned(statements):
            forget_array(interpreter.state, array)  # so that the cell can be run again
        interpreter.run_typed(tokenise(b"GOTO %d" % lines[0].number))


def _replace_program(interpreter: Interpreter, image: bytes, file: SourceFile) -> None:
    program, workspace, machine = interpreter.program, interpreter.workspace, interpreter.machine
    latest = Library(0, interpreter.image, "", program.file or SourceFile("<typed>", {}, is_on_host=False))
    earlier = _still_needed(image, [latest, *program.libraries])
    lomem, end = workspace.lomem, workspace.end
    has_data = any(machine.memory.ram[lomem:end])
    program.forget_libraries()
    program.replace(image, b"", file)
    for library in reversed(earlier):
        program.add_library(library.image, library.file)
    if workspace.end > lomem or lomem == end:
        if has_data:
            machine.host.notice("Any memory that was reserved with DIM before this cell is lost.")
        lomem = end = workspace.end + (workspace.himem - workspace.end) // _SHARE_FOR_CELLS
    workspace.set_lomem(lomem)
    workspace.allocate(end - lomem)


def _still_needed(image: bytes, earlier: list[Library]) -> list[Library]:
    """Those that have a routine which no later one has replaced. The latest come first."""
    needed, defined = [], set(scans.definitions(image, 0))
    for library in earlier:
        if names := scans.definitions(library.image, 0).keys() - defined:
            needed.append(library)
            defined |= names
    return needed


def _only_defines(statements: list[Statement]) -> bool:
    return statements[0].kind == "DEF" and statements[-1].kind in ("ENDPROC", "=")


def _arrays_dimensioned(statements: list[Statement]) -> set[str]:
    """But for any that is also LOCAL."""
    dims = (each.tree for each in statements if isinstance(each.tree, nodes.Dim))
    made_local = nodes_in(tuple(each.tree for each in statements if each.kind == "LOCAL"))
    return {item.name for dim in dims for item in dim.items if isinstance(item, nodes.Element)} - {
        node.name for node in made_local if isinstance(node, nodes.WholeArray)
    }
