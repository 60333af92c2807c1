"""Says where an error happened, how the program got there, and with what values."""

from collections import deque
from collections.abc import Iterable
from itertools import groupby, islice

from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.errors import BasicError, Fault, Halt
from bbcbasic.runtime.storage.variables import Variables
from bbcbasic.runtime.stored_program import Location, StoredProgram
from bbcbasic.syntax import nodes
from bbcbasic.syntax.reader import statement_at
from bbcbasic.values.dynamic import Value
from bbcbasic.values.numerals import format_number
from bbcbasic.values.refusals import show_string

MAIN_PROGRAM = "the main program"

Routines = Iterable[tuple[str, int]]
"""Those in progress, from the innermost: each one's name, and the address that it has reached."""

_MOST_CALLS = 12
"""At each end of the stack."""
_MOST_VALUES = 8
_UNKNOWN_NAMES = Fault.UNKNOWN_VARIABLE.value[0], Fault.UNKNOWN_ARRAY.value[0]
_TEN_DIGITS = 0xA00


def describe(error: BasicError, program: StoredProgram, address: int) -> None:
    """What a handler may ask for. The rest waits until the error is known to be untrapped."""
    if location := program.locate(address):
        error.line = location.line.number
        if location.library:
            error.message += f' in "{location.library}"'


def illustrate(error: BasicError, bindings: Bindings, address: int, routines: Routines) -> None:
    """Fill in all that stands under the report."""
    from bbcbasic.diagnosis.running import hint_for_error

    state = bindings.state
    location = state.program.locate(address)
    if not location:
        return
    error.listing, error.column = location.listed()
    if location.file:
        error.file, error.file_line = location.file.name, location.file.row(location.line.number)
    if isinstance(error, Halt) or (error.number, error.message) == Fault.ESCAPE.value:
        return
    if not error.hint and (misreading := hint_for_error(error, bindings, address)):
        error.hint = misreading
        error.detail = "" if error.number in _UNKNOWN_NAMES else error.detail  # The hint names it.
    elif not (error.detail or state.assembler.is_open):
        error.detail = _variables_read(state.variables, location)
    rows = call_rows(state.program, routines)
    error.calls = rows if location.file or rows[1:] else []


def call_rows(program: StoredProgram, routines: Routines) -> list[str]:
    """`FILE:LINE: in NAME` for each. Deep recursion is cut short."""
    runs = ((routine, sum(1 for _ in repeats)) for routine, repeats in groupby(routines))
    innermost = list(islice(runs, _MOST_CALLS))
    outermost: deque[tuple[tuple[str, int], int]] = deque(maxlen=_MOST_CALLS)
    left_out = 0
    for run in runs:
        left_out += outermost[0][1] if len(outermost) == _MOST_CALLS else 0
        outermost.append(run)
    rows = [
        f"{location}: in {name}" + (f" ({count:,} calls)" if count > 1 else "")
        for (name, address), count in (*innermost, *outermost)
        if (location := program.locate(address)) and not location.typed
    ]
    if left_out:
        rows.insert(_MOST_CALLS, f"... and {left_out:,} more calls ...")
    return rows


def show_value(value: Value) -> str:
    return show_string(value) if isinstance(value, str) else format_number(value, _TEN_DIGITS)


def _variables_read(variables: Variables, location: Location) -> str:
    """The values that the failing statement was working with."""
    found = statement_at(location.line.text, location.offset)
    if not found or found[1].kind == "READ":  # Its variables have had no part in it yet.
        return ""
    node = found[1].node
    is_set = (
        isinstance(node, nodes.Assignment) and node.operator == "=" and isinstance(node.target, nodes.Name)
    )
    named = [each.name for each in nodes.nodes_in(node) if isinstance(each, nodes.Name)][is_set:]
    names = [name for name in dict.fromkeys(named) if name in variables][:_MOST_VALUES]
    values = ", ".join(f"{name} = {show_value(variables[name])}" for name in names)
    return f"Here {values}." if values else ""
