"""The 6502 assembler's syntax: reading one statement, and listing it."""

import re
from pathlib import Path
from typing import NamedTuple

from bbcbasic.cpu.interface import AddressIfKnown, Assembly, Directive, Encoding, Given
from bbcbasic.cpu.mos6502 import encoding, mnemonics
from bbcbasic.cpu.mos6502.encoding import NO_FORM
from bbcbasic.cpu.mos6502.opcodes import OPCODES, Addressing
from bbcbasic.errors import Fault
from bbcbasic.program.tokens.scans import Text, skip_spaces
from bbcbasic.syntax.building import Children, NodeBuilder, faulty
from bbcbasic.syntax.grammar import Grammar
from bbcbasic.syntax.nodes import Expression, Faulty
from bbcbasic.syntax.parser import Parsed, parse
from bbcbasic.syntax.reader import ASSEMBLY, ASSEMBLY_END, ParsedStatement

_ENDS = frozenset(b":\r\\")
_TO_COLON = re.compile(rb'(?:"[^"\r]*"?|[^:\r])*+')
_BYTES_A_LINE = 3


def read_assembly(text: Text, at: int) -> ParsedStatement[Assembly]:
    """It ends at the colon or the line's end; but the closing bracket ends where BASIC goes on."""
    parsed: Parsed[Assembly] = Parsed(Assembly(None, None), skip_spaces(text, at), [])
    if text[parsed.end] not in _ENDS:
        parsed = parse(_GRAMMAR, "assembly", text, at)
    node, end, tokens = parsed
    if node.action == Directive("]"):
        return ParsedStatement(node, end, tokens, ASSEMBLY_END, end)
    comment = _TO_COLON.match(text, end)
    assert comment
    return ParsedStatement(node, comment.end(), tokens, ASSEMBLY, comment.end())


def listing(address: int, code: bytes, source: str) -> list[str]:
    """The address is on the first line, and the source on the last."""
    lines = []
    margin = f"{address & 0xFFFF:04X}"
    for start in range(0, len(code) or 1, _BYTES_A_LINE):
        lines.append(f"{margin:4} {code[start : start + _BYTES_A_LINE].hex(' ').upper():9}")
        margin = ""
    lines[-1] += source.lstrip(" ")
    return lines


class _Written(NamedTuple):
    """An operand as it was written."""

    form: str
    """As in `Addressing`, but with one n whatever the value's size."""
    value: Expression | AddressIfKnown | None = None
    fault: Faulty | None = None


def _written(form: str, value: Expression, *marks: str | Faulty | None) -> _Written:
    """Each {} of the form is filled with a mark: an index register, a fault, or nothing."""
    fault = next((mark for mark in marks if isinstance(mark, Faulty)), None)
    return _Written(
        form.format(*(f",{mark}" if isinstance(mark, str) else "" for mark in marks)), value, fault
    )


class _StatementBuilder(NodeBuilder):
    bad_index = faulty(Fault.INDEX)

    def assembly(self, children: Children) -> Assembly:
        return Assembly(*children)

    def directive(self, children: Children) -> Directive:
        return Directive(children[0].value, children[1])

    def close_assembler(self, _: Children) -> Directive:
        return Directive("]")

    def implied(self, _: Children) -> _Written:
        return _Written("")

    def accumulator(self, _: Children) -> _Written:
        return _Written("A")

    def accumulator_or_name(self, children: Children) -> _Written:
        return _Written("A", AddressIfKnown(children[0].value))

    def relative(self, children: Children) -> _Written:
        return _written("*+n", *children)

    def immediate(self, children: Children) -> _Written:
        return _written("#n", *children)

    def address(self, children: Children) -> _Written:
        return _written("n{}", *children, None)

    def indirect(self, children: Children) -> _Written:
        return _written("(n{}){}{}", *children[1:], None)

    vector = indirect

    def instruction(self, children: Children) -> Encoding | Faulty:
        mnemonic, (form, value, fault) = children
        opcodes = {mode.form: opcode for mode, opcode in OPCODES[mnemonic.value].items()}
        if value is None:
            (opcode,) = (code for each, code in opcodes.items() if "n" not in each)
            return Encoding(encoding.alone, (opcode,))
        if isinstance(value, AddressIfKnown):
            return Encoding(
                encoding.on_accumulator_or_variable, (opcodes["A"], opcodes["n"], opcodes["nn"], value)
            )
        if form == Addressing.RELATIVE.form:
            return Encoding(encoding.branch, (opcodes[form], value, Given.HERE, Given.ERRORS_ON))
        short, long = opcodes.get(form, NO_FORM), opcodes.get(form.replace("n", "nn"), NO_FORM)
        if fault or short == long:
            return (fault or Faulty(Fault.INDEX, mnemonic.start))._replace(before=value)
        return Encoding(encoding.with_operand, (short, long, value))


_GRAMMAR = Grammar(Path(__file__).with_suffix(".json"), _StatementBuilder(), mnemonics.readings, _ENDS)
