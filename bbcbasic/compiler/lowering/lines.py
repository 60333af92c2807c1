"""The start of a line; and line numbers, which are looked up while compiling if they are constant."""

from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.operations import INTEGER, Constant, Function, Value, constant
from bbcbasic.errors import BasicError, Fault
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import HEADER_SIZE
from bbcbasic.runtime.state import Ended


def enter_line(b: Builder, line: int) -> int:
    """What happens as control runs into a line. Gives the address of its text."""
    if scans.is_program_end(b.text, line):
        b.poll()
        b.fail(Ended)
    b.place = line + HEADER_SIZE
    b.poll(may_loop=False)
    if (number := scans.line_number(b.text, line)) <= b.state.tracer.last_line:
        b.do(b.state.tracer.show, str(number))
    return line + HEADER_SIZE


def line_start(b: Builder, number: Value) -> Value:
    return _look_up(b, b.state.program.line, number)


def line_text(b: Builder, number: Value) -> Value:
    return _look_up(b, b.state.program.line_text, number)


def _look_up(b: Builder, find: Function, number: Value) -> Value:
    if not isinstance(number, Constant):
        return b.apply(find, INTEGER, number)
    try:
        return constant(find(number.value))
    except BasicError:
        b.fail(Fault.NO_SUCH_LINE)
