"""The ARM assembler's syntax: reading one statement, and listing it."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from bbcbasic.cpu.arm import encoding, mnemonics
from bbcbasic.cpu.interface import Assembly, Directive, Encoding, Given, SwiNumber
from bbcbasic.errors import Fault
from bbcbasic.native import Wide
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.scans import Text, skip_spaces
from bbcbasic.syntax.building import Children, NodeBuilder, faulty
from bbcbasic.syntax.grammar import Grammar
from bbcbasic.syntax.lexer import Token
from bbcbasic.syntax.nodes import Expression, Faulty, Literal
from bbcbasic.syntax.parser import Parsed, parse
from bbcbasic.syntax.reader import ASSEMBLY, ASSEMBLY_END, ParsedStatement

_ENDS = frozenset(b":\r;\\" + TOKEN["REM"])
_TO_COLON = re.compile(rb"[^:\r]*")


def read_assembly(text: Text, at: int) -> ParsedStatement[Assembly]:
    """It ends at the colon or the line's end; but the closing bracket ends where BASIC goes on."""
    parsed: Parsed[Assembly] = Parsed(Assembly(None, None), skip_spaces(text, at), [])
    if text[parsed.end] not in _ENDS:  # Comments are half of many sources, and need no parser.
        parsed = parse(_GRAMMAR, "assembly", text, at)
    node, end, tokens = parsed
    if node.action == Directive("]"):
        return ParsedStatement(node, end, tokens, ASSEMBLY_END, end)
    comment = _TO_COLON.match(text, end)
    assert comment
    left_over = None if text[end] in _ENDS else Faulty(Fault.SYNTAX, end)
    return ParsedStatement(node, comment.end(), tokens, ASSEMBLY, comment.end(), left_over)


def listing(address: int, code: bytes, source: str) -> list[str]:
    """A label has its own column only if not even a space comes before it."""
    label = re.match(r"(\.[^ ;\\]*)?", source)
    assert label
    stored = code[::-1].hex().upper() if len(code) <= 4 else ""
    text = source and f"{label[0]:9} {source[label.end() :].lstrip(' ')}"
    return [f"{address & encoding.WORD:08X} {stored:8} {text}"]


def _swi(number: int) -> Wide:
    return number & 0xFFFFFF


def _register(number: Expression, place: int = 0) -> int | Encoding:
    match number:
        case Literal(int(known)) if 0 <= known <= encoding.PC:
            return known << place
    return Encoding(encoding.register, (number, place))


def _register_at(place: int) -> Callable[[Any, Children], int | Encoding]:
    return lambda _, children: _register(children[0], place)


def _field(function: Callable[..., Wide], *given: Given) -> Callable[[Any, Children], Encoding]:
    return lambda _, children: Encoding(function, (children[0], *given))


def _flattened(parts: Children) -> Iterator[int | Encoding | Faulty]:
    for part in parts:
        if isinstance(part, list):
            yield from _flattened(part)
        elif part is not None:
            yield part


class _AssemblyBuilder(NodeBuilder):
    """Each part of an instruction becomes plain bits, an Encoding, a fault, or a list of these."""

    no_such_mnemonic = faulty(Fault.NO_SUCH_MNEMONIC)
    missing_comma = faulty(Fault.MISSING_COMMA)
    missing_end_of_address = faulty(Fault.MISSING_SQUARE_BRACKET)
    missing_start_of_list = faulty(Fault.MISSING_OPEN_BRACE)
    missing_end_of_list = faulty(Fault.MISSING_BRACE)

    rd, rn, rs, rm = map(_register_at, (encoding.RD, encoding.RN, encoding.RS, encoding.RM))

    immediate = _field(encoding.immediate, Given.ERRORS_ON)
    constant_offset = _field(encoding.offset, Given.ERRORS_ON)
    relative_address = _field(encoding.relative_transfer, Given.HERE, Given.ERRORS_ON)
    branch_target = _field(encoding.branch, Given.HERE)
    adr_target = _field(encoding.relative_address, Given.HERE, Given.ERRORS_ON)

    def swi_number(self, children: Children) -> Encoding:
        return Encoding(_swi, (SwiNumber(children[0]),))

    def assembly(self, children: Children) -> Assembly:
        return Assembly(*children)

    def directive(self, children: Children) -> Directive:
        return Directive(children[0].value, *children[1:])

    def close_assembler(self, _: Children) -> Directive:
        return Directive("]")

    def instruction(self, children: Children) -> Encoding:
        bits, fields = children[0].value, []
        for part in _flattened(children[1:]):
            if isinstance(part, int):
                bits |= part
            else:
                fields.append(part)
        return Encoding(encoding.instruction, (bits, *fields))

    def multiply(self, children: Children) -> Encoding:
        return self.instruction(children)._replace(function=encoding.multiply)

    def fields(self, children: Children) -> Children:
        return children

    def constant_shift(self, children: Children) -> Encoding:
        return Encoding(encoding.constant_shift, (children[0].value, children[1]))

    def register_shift(self, children: Children) -> "_RegisterShift":
        return _RegisterShift(*children)

    def rotate_with_carry(self, _: Children) -> int:
        return encoding.RRX

    def pre_indexed_by_zero(self, children: Children) -> Children:
        return [encoding.BEFORE | encoding.UP, children]

    def pre_indexed(self, children: Children) -> Children:
        return [encoding.BEFORE, children]

    def register_offset(self, children: Children) -> Children:
        down, register, shift = children
        if isinstance(shift, _RegisterShift):
            shift = Faulty(Fault.BAD_SHIFT, shift.at)
        return [encoding.REGISTER_OFFSET | (0 if down else encoding.UP), register, shift]

    def register_range(self, children: Children) -> int | Encoding:
        first, dash, last = children
        ends = [_register(end) for end in ((first, last) if dash else (first,))]
        known = [end for end in ends if isinstance(end, int)]
        return (
            encoding.register_range(*known)
            if known == ends
            else Encoding(encoding.register_range, tuple(ends))
        )

    def write_back(self, _: Children) -> int:
        return encoding.WRITE_BACK

    def with_flags(self, _: Children) -> int:
        return encoding.WITH_FLAGS


class _RegisterShift(list[int | Encoding]):
    """Parts that LDR and STR must be able to tell from any others, since they refuse them."""

    def __init__(self, name: Token, register: int | Encoding) -> None:
        super().__init__([name.value << 5 | encoding.SHIFT_BY_REGISTER, register])
        self.at = name.start


_GRAMMAR = Grammar(Path(__file__).with_suffix(".json"), _AssemblyBuilder(), mnemonics.readings, _ENDS)
