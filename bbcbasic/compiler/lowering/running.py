"""Statements and functions about the run itself: its end, errors, DATA's pointer, TRACE and memory."""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

from bbcbasic.compiler.lowering.builder import Builder, statement
from bbcbasic.compiler.lowering.forms import Form, Part, counted, define_commands, define_functions
from bbcbasic.compiler.lowering.lines import line_start
from bbcbasic.compiler.lowering.targets import whole_array
from bbcbasic.compiler.operations import INTEGER, STRING
from bbcbasic.errors import Fault, Halt, Quit
from bbcbasic.runtime.control import NOWHERE
from bbcbasic.runtime.state import Ended, Restarted, State
from bbcbasic.runtime.tracing import Tracer
from bbcbasic.runtime.trapping import Trap, program_error
from bbcbasic.syntax import nodes

_STATE, _WORKSPACE, _TRAP, _TRACER = Part(), Part("workspace"), Part("trap"), Part("tracer")
_Disturbing = partial(Form, disturbs=True)
_ENDINGS: dict[str, Callable[..., Exception]] = {
    "END": Ended,
    "RUN": Restarted,
    "STOP": Fault.STOPPED,
    "QUIT": Quit,
}

define_commands(
    {
        "CHAIN": [Form(State.chain, _STATE, STRING)],
        "CLEAR": [_Disturbing(State.clear, _STATE)],
        "LIBRARY": [_Disturbing(State.library, _STATE, STRING)],
        "END =": [Form(State.set_end, _STATE, INTEGER)],
        "HIMEM =": [Form(State.set_himem, _STATE, INTEGER)],
        "LOMEM =": [_Disturbing(State.set_lomem, _STATE, INTEGER)],
        "PAGE =": [_Disturbing(State.set_page, _STATE, INTEGER)],
        "ON ERROR OFF": [Form(Trap.on_error, _TRAP, NOWHERE)],
        "TRACE": [_Disturbing(Tracer.trace_lines, _TRACER, False, INTEGER)],
        "TRACE ON": [_Disturbing(Tracer.trace_lines, _TRACER, False)],
        "TRACE PROC": [_Disturbing(Tracer.trace_calls, _TRACER, False)],
        "TRACE STEP": [_Disturbing(Tracer.trace_lines, _TRACER, True, INTEGER)],
        "TRACE STEP ON": [_Disturbing(Tracer.trace_lines, _TRACER, True)],
        "TRACE STEP PROC": [_Disturbing(Tracer.trace_calls, _TRACER, True)],
        "TRACE FN": [_Disturbing(Tracer.trace_calls, _TRACER, False)],
        "TRACE STEP FN": [_Disturbing(Tracer.trace_calls, _TRACER, True)],
        "TRACE OFF": [_Disturbing(Tracer.off, _TRACER)],
        "TRACE TO": [Form(Tracer.to_file, _TRACER, STRING)],
        "TRACE CLOSE": [Form(Tracer.close, _TRACER)],
    }
)

define_functions(
    {
        "PAGE": [Form(getattr, _WORKSPACE, "page", gives=INTEGER)],
        "TOP": [Form(getattr, _WORKSPACE, "top", gives=INTEGER)],
        "LOMEM": [Form(getattr, _WORKSPACE, "lomem", gives=INTEGER)],
        "END": [Form(getattr, _WORKSPACE, "end", gives=INTEGER)],
        "HIMEM": [Form(getattr, _WORKSPACE, "himem", gives=INTEGER)],
        "ERR": [Form(getattr, _TRAP, "number", gives=INTEGER)],
        "ERL": [Form(getattr, _TRAP, "line", gives=INTEGER)],
        "REPORT$": [Form(getattr, _TRAP, "message", gives=STRING)],
        "TRACE": [Form(getattr, _TRACER, "handle", gives=INTEGER)],
        "QUIT": [Form(getattr, _STATE, "quits_at_end", gives=INTEGER)],
    }
)


@statement(nodes.Faulty)
def _faulty(b: Builder, node: nodes.Faulty) -> NoReturn:
    b.fail(node.fault)


@statement(*_ENDINGS)
def _stop(b: Builder, node: nodes.Command) -> NoReturn:
    status = [b.value(argument, INTEGER) for argument in node.arguments]
    b.expect_end()
    b.fail(_ENDINGS[node.keyword], *status)


@statement("OVERLAY")
def _overlay(b: Builder, node: nodes.Command) -> None:
    (name,) = counted(b, node.arguments, [1], Fault.SYNTAX)
    b.do(b.state.overlay, whole_array(b, name, Fault.UNKNOWN_ARRAY, Fault.STRING_ARRAY_NEEDED).load(b))
    b.disturbed = True


# Errors


@statement("ERROR", "ERROR EXT")
def _error(b: Builder, node: nodes.Command) -> NoReturn:
    first, second = counted(b, node.arguments, [2], Fault.SYNTAX)
    number, message = b.value(first, INTEGER), b.value(second, STRING)
    b.expect_end()
    if node.keyword == "ERROR EXT":
        b.fail(Halt, message)  # It is for whoever started BASIC.
    b.fail(program_error, number, message)


@statement("ON ERROR")
def _on_error(b: Builder, node: nodes.Command) -> None:
    b.do(b.state.trap.on_error, b.next)


@statement("ON ERROR LOCAL")
def _on_error_local(b: Builder, node: nodes.Command) -> None:
    b.use_control_stack()
    b.do(b.state.trap.on_error_local, b.next)


@statement("LOCAL ERROR", "LOCAL DATA")
def _save_setting(b: Builder, node: nodes.Command) -> None:
    b.use_control_stack()
    b.do(b.state.trap.save if node.keyword == "LOCAL ERROR" else b.state.data.save)


@statement("RESTORE ERROR", "RESTORE DATA")
def _restore_setting(b: Builder, node: nodes.Command) -> None:
    b.use_control_stack()
    setting = node.keyword.removeprefix("RESTORE ")
    missing = Fault.NO_ERROR_STATUS if setting == "ERROR" else Fault.NO_DATA_POINTER
    b.do(b.state.stack.restore_setting, setting, missing)


# DATA's pointer


@statement("RESTORE")
def _restore(b: Builder, node: nodes.Command) -> None:
    if not node.arguments:
        b.do(b.state.restore_data)
        return
    number = b.value(node.arguments[0], INTEGER)
    b.expect_end()
    b.do(b.state.data.restore, line_start(b, number))


@statement("RESTORE +")
def _restore_relative(b: Builder, node: nodes.Command) -> None:
    count = b.value(node.arguments[0], INTEGER)
    b.expect_end()
    b.do(b.state.data.restore_relative, b.start, count)
