"""Says where an error happened."""

from bbcbasic.cpu.interface import cpu_of
from bbcbasic.errors import BasicError
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.runtime.state import State
from bbcbasic.runtime.stored_program import StoredProgram


def describe(error: BasicError, program: StoredProgram, address: int) -> None:
    """What a handler may ask for. The rest waits until the error is known to be untrapped."""
    if location := program.locate(address):
        error.line = location.line.number
        if location.library:
            error.message += f' in "{location.library}"'


def illustrate(error: BasicError, state: State, address: int) -> None:
    """The line, the mark under it, and a hint."""
    from bbcbasic.syntax.hints import hint_for

    if location := state.program.locate(address):
        (number, text), offset = location.line, location.offset
        margin = "" if location.typed else f"{number:5}"
        error.listing = margin + expand_tokens(text)
        error.column = len(margin + expand_tokens(text[:offset]))
        find_hint = cpu_of(state.machine).hint if state.assembler.is_open else hint_for
        error.hint = error.hint or find_hint(text, offset, error.number)
