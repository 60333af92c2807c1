"""Lowers whatever a label stands for: a statement, a line of assembly, or a lone expression."""

from string import digits

from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Block, Constant
from bbcbasic.compiler.ir.types import WIDE
from bbcbasic.compiler.lowering import (
    arrays,
    assignment,
    branches,
    calls,
    functions,
    keywords,
    loops,
    operators,
    system,
    targets,
    text,
)
from bbcbasic.compiler.lowering.assembler import lower_assembly
from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.compiler.lowering.builder import Builder, Finished
from bbcbasic.compiler.lowering.rules import Rules
from bbcbasic.native import Label
from bbcbasic.program.tokens import scans
from bbcbasic.program.tokens.image import HEADER_SIZE, LONGEST_TEXT
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.runtime.flow import control
from bbcbasic.runtime.flow.labels import Reading
from bbcbasic.runtime.flow.probing import INERT, Probe
from bbcbasic.runtime.storage.cells import EVAL_NUMBERS
from bbcbasic.runtime.stored_program import TYPED_TEXT
from bbcbasic.syntax import nodes
from bbcbasic.syntax.parser import parse_expression
from bbcbasic.syntax.reader import ASSEMBLY, read_statement

_MODULES = arrays, assignment, branches, calls, functions, keywords, loops, operators, system, targets, text
RULES = Rules(*(module.rules for module in _MODULES))

# Microseconds on an ARM2, fitted to an empty FOR loop and to a line of real arithmetic.
_STATEMENT_TIME = 14
_TOKEN_TIME = 6.5
_FUNCTION_TIME = 200
_SLOW_FUNCTIONS = {"ACS", "ASN", "ATN", "COS", "EXP", "LN", "LOG", "SIN", "SQR", "TAN", "^"}


def lower(bindings: Bindings, label: Label) -> list[Block]:
    """The label's own block, and then one for the rest of the statement after each call."""
    source = bindings.state.labels.sources[label]
    b = Builder(bindings, RULES, label, source if isinstance(source, int) else 0)
    try:
        match source:
            case int():
                _statement(b)
            case str():
                _shape(b, source)
            case Reading.ASSEMBLY, address:
                _assembly(b, address)
            case reading, address:
                _expression(b, address, is_data=reading is Reading.DATA_ITEM)
    except Finished:
        return b.blocks()
    raise AssertionError(f"the code for {source} has no way out")


def _statement(b: Builder) -> None:
    start = _past_gap(b, b.start)
    if b.text[start] == scans.CR:
        b.address = start
        start = _past_gap(b, _enter_line(b, start))
        if b.text[start] == scans.CR:
            b.jump(start)
    b.start = b.address = start
    node, b.next, tokens, kind, following, b.fault = read_statement(b.text, start)
    if (probe := _tell_probe(b, start, kind)) and kind == "STOP" and probe.takes_stop:
        b.jump(following)
    clock = b.state.machine.clock
    if clock.paced:
        slow = sum(token.value in _SLOW_FUNCTIONS for token in tokens)
        b.runtime(clock.spend, _STATEMENT_TIME + _TOKEN_TIME * len(tokens) + _FUNCTION_TIME * slow)
    RULES.for_statement(node)(b, node)
    b.expect_end()
    b.jump(following)


def _tell_probe(b: Builder, start: int, kind: str) -> Probe | None:
    """Gives the probe, if there is one that is to be told of this statement."""
    if not (probe := b.state.probe) or kind in INERT or 0 <= start - TYPED_TEXT < LONGEST_TEXT:
        return None
    b.runtime(probe.reach, probe.mark(start, kind))
    return probe


def _past_gap(b: Builder, address: int) -> int:
    _check_line_ends(b, address)
    while b.text[address] in b" :":
        address += 1
    return address


def _check_line_ends(b: Builder, address: int) -> None:
    if b.text.find(b"\r", address, address + LONGEST_TEXT + 1) < 0:
        b.runtime(b.state.bad_program)


def _enter_line(b: Builder, line: int) -> int:
    """What happens as control runs into a line. Gives the address of its text."""
    if scans.is_program_end(b.text, line):
        b.poll()
        b.runtime(b.keywords.running.end)
    b.address = line + HEADER_SIZE
    b.poll()
    if (number := scans.line_number(b.text, line)) <= b.keywords.tracer.last_line:
        b.runtime(b.keywords.tracer.show, str(number))
    return line + HEADER_SIZE


# The assembler


@RULES.statement("[")
def _open_assembler(b: Builder, _: nodes.Command) -> None:
    b.runtime(b.state.assembler.open)
    _assemble_from(b, b.start + 1)


def _assembly(b: Builder, address: int) -> None:
    b.start, b.address, b.pinned = address, address, False
    _check_line_ends(b, address)
    if b.text[start := scans.skip_spaces(b.text, address)] not in b":\r":
        _tell_probe(b, start, ASSEMBLY)
    end = lower_assembly(b)
    _assemble_from(b, _enter_line(b, end) if b.text[end] == scans.CR else end + 1)


def _assemble_from(b: Builder, address: int) -> None:
    b.jump(Constant(b.state.labels.of((Reading.ASSEMBLY, address)), WIDE))


# Lone expressions


def _expression(b: Builder, address: int, *, is_data: bool) -> None:
    node, end, _ = parse_expression(b.text, address)
    value = b.value(node)
    if is_data:
        b.runtime(b.state.data.pass_item, end)
    calls.give_back(b, control.EXPRESSION, value)


def _shape(b: Builder, shape: str) -> None:
    tokenised = tokenise(shape.encode("latin-1"), start=False, numbers=False, lowercase=b.state.lowercase)
    node, _, tokens = parse_expression(tokenised + b"\r", 0)
    for token in tokens:
        if token.terminal == "LITERAL" and isinstance(token.value, str):
            suffix, position = token.value.rstrip(digits), int(token.value.lstrip("%$"))
            if suffix == "$":
                b.literals[token.value] = b.runtime(b.state.evaluator.string, position)
            else:
                load = op.LOAD_INTEGER if suffix else op.LOAD_REAL
                b.literals[token.value] = b.apply(load, Constant(EVAL_NUMBERS[position], WIDE))
    calls.give_back(b, control.EXPRESSION, b.value(node))
