"""FN and PROC, the returns, LOCAL, and the error handlers that go with them.

The caller saves, binds and restores the parameters. So an error, which restores nothing, only cuts the stack.
"""

from typing import NoReturn

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.types import ARRAY, INTEGER, REAL, STRING
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.targets import IN_MEMORY, Target, named, target
from bbcbasic.errors import Fault
from bbcbasic.runtime.flow import control
from bbcbasic.runtime.flow.trapping import HANDLER
from bbcbasic.runtime.storage.arrays import LOCAL_UNDIMENSIONED
from bbcbasic.runtime.storage.cells import DATA_POINTER
from bbcbasic.runtime.storage.variables import FAULTS
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import parse_parameters
from bbcbasic.values import refusals

rules = Rules()

_BLANKS = {INTEGER: 0, REAL: 0.0, STRING: "", ARRAY: LOCAL_UNDIMENSIONED}
_SETTINGS = {
    "RESTORE ERROR": (HANDLER, Fault.NO_ERROR_STATUS),
    "RESTORE DATA": (DATA_POINTER, Fault.NO_DATA_POINTER),
}


@rules.expression(nodes.Call)
@rules.statement(nodes.Call)
def _call(b: Builder, node: nodes.Call) -> Value:
    definition = b.state.program.definition(node.name)
    if definition is None:
        has_name = node.name not in ("FN", "PROC")
        if has_name and not b.address:  # It is in the text of an EVAL, where no hint will find it.
            b.runtime(refusals.no_routine, node.name)
        b.fail(Fault.NO_SUCH_ROUTINE if has_name else Fault.BAD_CALL, node.at)
    parameters, body, _ = parse_parameters(b.text, definition)
    formals = _formals(b, parameters, definition)
    saved = [formal.load(b) for formal in formals]
    arguments = []
    for each in zip(node.arguments, parameters, formals, strict=False):
        arguments.append(_argument(b, *each))
    if len(node.arguments) != len(parameters):
        b.fail(Fault.ARGUMENTS)
    for formal, (value, _) in zip(reversed(formals), reversed(arguments), strict=True):
        formal.store(b, value)

    if b.keywords.tracer.calls:
        b.runtime(b.keywords.tracer.show, node.name)
    b.poll()
    result = b.call(control.FN if node.name.startswith("FN") else control.PROC, b.label(body), node.name)

    returned = [
        (actual, formal.load(b)) for formal, (_, actual) in zip(formals, arguments, strict=True) if actual
    ]
    for formal, value in zip(formals, saved, strict=True):
        formal.store(b, value)
    for actual, value in reversed(returned):
        actual.store(b, value)
    return result


def _formals(b: Builder, parameters: tuple[nodes.Parameter, ...], definition: int) -> list[Target]:
    """A fault among them is reported at the DEF."""
    caller, b.address = b.address, definition
    try:
        formals = []
        for parameter in parameters:
            if isinstance(parameter.target, nodes.Faulty):
                b.lower(parameter.target)
            formals.append(target(b, parameter.target, invalid=Fault.UNKNOWN_VARIABLE, arrays=True))
        return formals
    finally:
        b.address = caller


def _argument(
    b: Builder, node: nodes.Expression, parameter: nodes.Parameter, formal: Target
) -> tuple[Value, Target | None]:
    """Its value, and where a RETURN parameter is copied back to."""
    if isinstance(node, nodes.Faulty) and node.before is not None:
        b.fail(Fault.ARGUMENTS)
    if formal.type is ARRAY:
        if not isinstance(node, nodes.WholeArray):
            b.fail(Fault.BAD_ARRAY_ARGUMENT)
        array = named(b, node.name, node.at, Fault.BAD_ARRAY_ARGUMENT)
        if formal.suffix != array.suffix:
            b.fail(Fault.ARRAY_PARAMETER_TYPE)
        return array.load(b), None  # RETURN means nothing before an array.
    if not parameter.returned:
        return b.value(node), None
    actual = target(b, node, invalid=Fault.BAD_RETURN_ARGUMENT)
    return actual.load(b), actual


@rules.statement("ENDPROC", "RETURN")
def _return(b: Builder, node: nodes.Command) -> NoReturn:
    b.expect_end()
    b.jump(_close(b, control.PROC if node.keyword == "ENDPROC" else control.GOSUB))


@rules.statement("=")
def _function_return(b: Builder, node: nodes.Command) -> NoReturn:
    result = b.value(node.arguments[0])
    b.expect_end()
    if b.state.probe:
        b.runtime(b.state.probe.give, result)
    give_back(b, control.FN, result)


def _close(b: Builder, kind: int) -> Value:
    """What is open now is what will mostly be."""
    return b.apply(op.CLOSE_PLAIN_CALL if b.state.stack.is_plain_call() else op.CLOSE_CALL, Constant(kind))


def give_back(b: Builder, kind: int, result: Value) -> NoReturn:
    caller = _close(b, kind)
    b.apply(op.PUSH_VALUE, result)
    b.jump(caller)


@rules.statement("LOCAL")
def _local(b: Builder, node: nodes.Command) -> None:
    for name in node.arguments:
        if not isinstance(name, nodes.Empty):
            local = target(b, name, arrays=True)
            if local.access in IN_MEMORY.values():
                b.runtime(b.state.stack.make_local_in_memory, local.reference(b))
            else:
                b.apply(op.MAKE_LOCAL_STRING if local.type is STRING else op.MAKE_LOCAL, local.reference(b))
            local.store(b, Constant(_BLANKS[local.type], local.type))


@rules.statement("ON ERROR", "ON ERROR LOCAL")
def _on_error(b: Builder, node: nodes.Command) -> None:
    b.apply(op.ON_ERROR if node.keyword == "ON ERROR" else op.ON_ERROR_LOCAL, b.label(b.next))


@rules.statement("LOCAL ERROR")
def _local_error(b: Builder, node: nodes.Command) -> None:
    b.apply(op.SAVE_HANDLER)


@rules.statement("LOCAL DATA")
def _local_data(b: Builder, node: nodes.Command) -> None:
    b.apply(op.SAVE_SETTING, Constant(DATA_POINTER), Constant(1))


@rules.statement(*_SETTINGS)
def _restore_setting(b: Builder, node: nodes.Command) -> None:
    first, missing = _SETTINGS[node.keyword]
    b.apply(op.RESTORE_SETTING, Constant(first), Constant(FAULTS.index(missing)))
