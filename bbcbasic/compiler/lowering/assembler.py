"""The statements between [ and ]."""

from typing import NoReturn

from bbcbasic.compiler.lowering.builder import Builder
from bbcbasic.compiler.lowering.lines import enter_line
from bbcbasic.compiler.lowering.machine_code import ASSEMBLING
from bbcbasic.compiler.lowering.targets import target
from bbcbasic.compiler.operations import ANY, INTEGER, OBJECT, STRING, Type, Value, constant, load
from bbcbasic.cpu.arm import encoding
from bbcbasic.errors import Fault
from bbcbasic.program.tokens import scans
from bbcbasic.syntax import nodes
from bbcbasic.syntax.assembler import Assembly, Directive, Field, Instruction
from bbcbasic.syntax.reader import ASSEMBLY_END, read_assembly

_STATEMENT_TIME = 120  # microseconds on an ARM2

# What each directive takes, and how many bytes of a number it stores.
_DATA = {
    "EQUB": (INTEGER, 1),
    "EQUW": (INTEGER, 2),
    "EQUD": (INTEGER, 4),
    "EQUS": (STRING, 0),
    "DCB": (ANY, 1),
}


def lower_assembly(b: Builder) -> NoReturn:
    b.place = scans.skip_spaces(b.text, b.start)
    node, b.next, _, kind, *_ = b.parse(read_assembly, b.start)
    if b.state.clock.paced:
        b.do(b.state.clock.spend, _STATEMENT_TIME)
    if node.label is not None:
        _label(b, node.label)
    if kind == ASSEMBLY_END:
        b.do(b.state.assembler.close)
        b.disturbed = True  # The code may have been stored over the program.
        b.jump(b.next)
    _action(b, node, bytes(b.text[b.start : b.next]))
    b.jump(ASSEMBLING + (enter_line(b, b.next) if b.text[b.next] == scans.CR else b.next + 1))


def _label(b: Builder, name: nodes.Expression) -> None:
    label = target(b, name, arrays=True)
    if label.type in (STRING, OBJECT):
        b.fail(Fault.NUMERIC_VARIABLE_NEEDED)
    label.store(b, load(b.state.variables.named("P%")))


def _action(b: Builder, node: Assembly, source: bytes) -> None:
    assembler = b.state.assembler
    match node.action:
        case Instruction() as instruction:
            word = _word(b, instruction)
            _expect_end(b, node)
            b.do(assembler.instruction, word, source)
            return
        case Directive(name, operand) if name in _DATA and operand is not None:
            wanted, size = _DATA[name]
            value = _operand(b, operand, wanted)
            _expect_end(b, node)
            b.do(assembler.data, value, size, source)
            return
        case Directive("OPT", operand) if operand is not None:
            b.do(assembler.set_options, b.value(operand, INTEGER))
        case Directive("ALIGN"):
            b.do(assembler.align)
        case nodes.Call() | nodes.Faulty() as macro_or_fault:
            _operand(b, macro_or_fault, ANY)
    _expect_end(b, node)
    b.do(assembler.store, b"", source)


def _expect_end(b: Builder, node: Assembly) -> None:
    if node.left_over:
        b.lower(node.left_over)


def _operand(b: Builder, node: nodes.Expression, wanted: Type = INTEGER) -> Value:
    """A function may use the assembler itself, so OPT is put back after it."""
    if not b.makes_calls:
        return b.value(node, wanted)
    assembler = b.state.assembler
    options = b.keep(b.apply(getattr, INTEGER, assembler, "options"))
    value = b.value(node, wanted)
    b.do(assembler.set_options, options)
    return value


def _word(b: Builder, instruction: Instruction) -> Value:
    word: Value = constant(instruction.bits)
    if instruction.fields:
        b.do(b.state.assembler.align)  # An operand may use P%.
        fields = [
            _field(b, field) if isinstance(field, Field) else b.lower(field) for field in instruction.fields
        ]
        word = b.apply(encoding.combine, OBJECT, word, *fields)
    return b.apply(encoding.checked_multiply, OBJECT, word) if instruction.multiplies else word


def _field(b: Builder, field: Field) -> Value:
    """Its bits are unsigned, and so are no BASIC integer."""
    first, *others = field.operands
    match field.form:
        case "register":
            return b.apply(encoding.register, OBJECT, _operand(b, first), field.detail)
        case "register_range":
            ends = [b.apply(encoding.register, OBJECT, _operand(b, end), 0) for end in (first, *others)]
            return b.apply(encoding.register_range, OBJECT, ends[0], ends[-1])
        case "shift":
            return b.apply(encoding.constant_shift, OBJECT, field.detail, _operand(b, first))
    value = _operand(b, first, ANY if field.form == "swi" else INTEGER)
    return b.apply(getattr(b.state.assembler, field.form), OBJECT, value)
