"""The calls on the system that store into variables or take any type: SYS, CALL, MOUSE and files."""

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.types import ANY, INTEGER, STRING, WIDE
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.keywords import counted
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.compiler.lowering.targets import target
from bbcbasic.errors import Fault
from bbcbasic.riscos.swi_names import SWI_NUMBERS
from bbcbasic.runtime.storage.cells import SYS_RESULTS
from bbcbasic.runtime.system import SYS_REGISTERS
from bbcbasic.syntax import nodes

rules = Rules()


@rules.statement(nodes.Sys)
def _sys(b: Builder, node: nodes.Sys) -> None:
    name, *inputs = node.inputs
    swi = b.value(name)
    if isinstance(swi, Constant) and swi.value in SWI_NUMBERS:
        swi = Constant(SWI_NUMBERS[swi.value])
    # An input may be left out only before a comma, and an output only before a comma or the flags.
    arguments = [Constant(0) if isinstance(each, nodes.Empty) else b.value(each) for each in inputs[:-1]]
    arguments += [b.value(last) for last in inputs[-1:]]
    if not node.outputs:
        b.expect_end()
    outputs = {
        n: each for n, each in enumerate(node.outputs[:SYS_REGISTERS]) if not isinstance(each, nodes.Empty)
    }
    plain = len(arguments) <= SYS_REGISTERS and all(each.type is INTEGER for each in (swi, *arguments))
    caller = b.state.system.caller(list(outputs), with_flags=node.flags is not None, as_they_are=plain)
    b.runtime(caller, swi, *arguments)
    # All are fetched first, as a subscript may make another call.
    registers, flags = [_sys_result(b, index) for index in outputs], _sys_result(b, SYS_REGISTERS)
    for output, register in zip(outputs.values(), registers, strict=True):
        where = target(b, output)
        where.store(b, b.runtime(b.state.system.string_at, register) if where.type is STRING else register)
    if len(node.outputs) > SYS_REGISTERS:
        b.fail(Fault.TOO_MANY_SYS_OUTPUTS)
    if node.flags is not None:
        target(b, node.flags).store(b, flags)
    elif node.outputs and isinstance(node.outputs[-1], nodes.Empty):
        b.fail(Fault.SYNTAX)


def _sys_result(b: Builder, index: int) -> Value:
    return b.apply(op.LOAD_INTEGER, Constant(SYS_RESULTS[index], WIDE))


@rules.statement("CALL")
def _call(b: Builder, node: nodes.Command) -> None:
    address = b.value(node.arguments[0], INTEGER)
    parameters = [target(b, name, arrays=True).reference(b) for name in node.arguments[1:]]
    b.expect_end()
    b.runtime(b.state.machine_code.call, address, *parameters)


@rules.expression("USR")
def _usr(b: Builder, node: nodes.Function) -> Value:
    return b.runtime(b.state.machine_code.call, b.value(node.arguments[0], INTEGER))


@rules.statement("MOUSE")
def _mouse(b: Builder, node: nodes.Command) -> None:
    targets = []
    for name in node.arguments[:4]:
        targets.append(target(b, name, invalid=Fault.BAD_MOUSE_VARIABLE))
        if targets[-1].type is STRING:
            b.fail(Fault.BAD_MOUSE_VARIABLE)
    if len(node.arguments) not in (3, 4):
        b.fail(Fault.MISSING_COMMA if len(node.arguments) < 3 else Fault.SYNTAX)
    b.expect_end()
    b.runtime(b.keywords.mouse.read)
    for index, where in reversed(list(enumerate(targets))):
        where.store(b, b.runtime(b.keywords.mouse.reading, index))


@rules.statement("BPUT", "BPUT ;")
def _bput(b: Builder, node: nodes.Command) -> None:
    channel, item = counted(b, node.arguments, [2], Fault.SYNTAX)
    handle, value = b.value(channel, INTEGER), b.value(item)
    if node.keyword == "BPUT ;" and value.type not in (STRING, ANY):
        b.fail(Fault.SYNTAX)
    b.expect_end()
    if value.type is INTEGER:
        b.runtime(b.keywords.files.bput, handle, value)
    else:
        b.runtime(b.keywords.files.bput_value, handle, value, node.keyword == "BPUT")


@rules.statement("PRINT #")
def _print_records(b: Builder, node: nodes.Command) -> None:
    handle = b.value(node.arguments[0], INTEGER)
    for item in node.arguments[1:]:
        b.runtime(b.keywords.files.print_value, handle, b.value(item))


@rules.statement("INPUT #")
def _input_records(b: Builder, node: nodes.Command) -> None:
    files, handle = b.keywords.files, b.value(node.arguments[0], INTEGER)
    for name in node.arguments[1:]:
        where = target(b, name)
        where.store(b, b.runtime(files.input_string if where.type is STRING else files.input_number, handle))
