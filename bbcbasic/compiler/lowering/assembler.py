"""The statements between [ and ]."""

from bbcbasic.compiler.ir.blocks import Constant, Value
from bbcbasic.compiler.ir.types import ANY, ARRAY, INTEGER, STRING, Type, signature
from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.targets import named, target
from bbcbasic.cpu.interface import AddressIfKnown, Assembly, Directive, Encoding, Given, SwiNumber, cpu_of
from bbcbasic.errors import Fault
from bbcbasic.program.tokens import scans
from bbcbasic.syntax import nodes
from bbcbasic.syntax.reader import ASSEMBLY_END

_STATEMENT_TIME = 120.0  # microseconds on an ARM2

# What each directive takes, and how many bytes of a number it stores.
_DATA = {
    "EQUB": (INTEGER, 1),
    "EQUW": (INTEGER, 2),
    "EQUD": (INTEGER, 4),
    "EQUS": (STRING, 0),
    "DCB": (ANY, 1),
}


def lower_assembly(b: Builder) -> int:
    """Gives the address at which the assembler goes on. After `]` it has jumped back to BASIC."""
    b.address = scans.skip_spaces(b.text, b.start)
    node, b.next, _, kind, _, b.fault = cpu_of(b.state.machine).read_statement(b.text, b.start)
    if b.state.machine.clock.paced:
        b.runtime(b.state.machine.clock.spend, _STATEMENT_TIME)
    if node.label is not None:
        _label(b, node.label)
    if kind == ASSEMBLY_END:
        b.runtime(b.state.assembler.close)
        b.jump(b.next)
    _action(b, node, b.text[b.start : b.next].decode("latin-1"))
    return b.next


def _label(b: Builder, name: nodes.Expression) -> None:
    label = target(b, name, arrays=True)
    if label.type in (STRING, ARRAY):
        b.fail(Fault.NUMERIC_VARIABLE_NEEDED)
    label.store(b, named(b, "P%").load(b))


def _action(b: Builder, node: Assembly, source: str) -> None:
    assembler = b.state.assembler
    match node.action:
        case Encoding(_, operands) as instruction:
            if not all(isinstance(operand, int) for operand in operands):
                b.runtime(assembler.align)  # An operand may use P%.
            code = _encode(b, instruction, STRING)
            b.expect_end()
            b.runtime(assembler.instruction, code, source)
            return
        case Directive(name, operand) if name in _DATA and operand is not None:
            wanted, size = _DATA[name]
            value = _operand(b, operand, wanted)
            b.expect_end()
            b.runtime(assembler.data, value, size, source)
            return
        case Directive("OPT", operand) if operand is not None:
            b.runtime(assembler.set_options, b.value(operand, INTEGER))
        case Directive("ALIGN"):
            b.runtime(assembler.align)
        case nodes.Call() | nodes.Faulty() as macro_or_fault:
            _operand(b, macro_or_fault, ANY)
    b.expect_end()
    b.runtime(assembler.no_code, source)


def _operand(b: Builder, node: nodes.Expression, wanted: Type = INTEGER) -> Value:
    """A function may use the assembler itself, so OPT is put back after it."""
    if isinstance(node, nodes.Decimal | nodes.Literal | nodes.Name):
        return b.value(node, wanted)
    assembler = b.state.assembler
    options = b.runtime(assembler.current_options)
    value = b.value(node, wanted)
    b.runtime(assembler.set_options, options)
    return value


def _encode(
    b: Builder,
    part: Encoding | nodes.Expression | Given | AddressIfKnown | SwiNumber | int,
    wanted: Type | None,
) -> Value:
    match part:
        case Encoding(function, operands):
            types = signature(function)
            return b.runtime(
                function, *[_encode(b, each, types.operand(n)) for n, each in enumerate(operands)]
            )
        case Given.HERE:
            return named(b, "P%").load(b)
        case Given.ERRORS_ON:
            return b.runtime(b.state.assembler.errors_on)
        case AddressIfKnown(name):
            return b.runtime(b.state.assembler.address_if_known, name)
        case SwiNumber(swi):
            return b.runtime(b.state.system.swi_number, _operand(b, swi, ANY))
        case int():
            return Constant(part, wanted or INTEGER)
    return _operand(b, part, ANY if wanted is ANY else INTEGER)
