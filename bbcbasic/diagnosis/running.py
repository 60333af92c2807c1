"""The hint for an error that has happened, from the rules that the checker has."""

from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.cpu.interface import cpu_of
from bbcbasic.diagnosis.explaining import Explainer
from bbcbasic.diagnosis.spelling import Speller, is_routine
from bbcbasic.diagnosis.trial import Use, Verb, try_statement
from bbcbasic.errors import BasicError, Fault
from bbcbasic.program.tokens import scans
from bbcbasic.runtime.state import State
from bbcbasic.syntax import nodes
from bbcbasic.syntax.hints import MISREADINGS, advice_for
from bbcbasic.syntax.reader import statement_at

_UNKNOWN = Fault.UNKNOWN_VARIABLE, Fault.UNKNOWN_ARRAY, Fault.NO_SUCH_ROUTINE, Fault.MISTAKE
_WORTH_EXPLAINING = MISREADINGS | {Fault.NUMBER_NEEDED.value[0], Fault.ARGUMENTS.value[0]}
"""Of the others, the report and the values say all."""


def hint_for_error(error: BasicError, bindings: Bindings, address: int) -> str:
    """The likely cause of an error at an address, or "". It runs nothing, and changes no variable."""
    state = bindings.state
    if not (location := state.program.locate(address)):
        return ""
    text, offset = location.line.text, location.offset
    if state.assembler.is_open:
        return cpu_of(state.machine).hint(text, offset, error.number)
    if found := statement_at(text, offset):
        start, statement = found
        uses, failure, _ = try_statement(bindings, statement)
        unknown = next((use for use in uses if _is_unknown(use, state)), None)
        is_misread = isinstance(statement.node, nodes.Unassigned)
        if unknown and not is_misread and any(fault.value[0] == error.number for fault in _UNKNOWN):
            advice = Speller(_names(state)).advise(unknown.name, text, unknown.at)
            return advice.hint if advice else ""
        if failure and failure.error.number == error.number and error.number in _WORTH_EXPLAINING:
            hint = Explainer(text, statement, start, state.program).explain(failure).hint
            return "" if hint == f"{failure.error.message}." else hint
    advice = advice_for(text, offset, error.number)
    return advice.hint if advice else ""


def _is_unknown(use: Use, state: State) -> bool:
    if is_routine(use.name):
        return state.program.definition(use.name) is None
    return use.verb is Verb.READS and use.name not in state.variables


def _names(state: State) -> list[str]:
    program, variables = state.program, state.variables
    libraries = program.libraries + program.installed + program.overlays
    names = [name for name, _ in variables.items() if not variables.is_resident(variables.named(name))]
    for address in state.workspace.page, *(library.address for library in libraries):
        names += scans.definitions(state.machine.memory.ram, address)
    return names
