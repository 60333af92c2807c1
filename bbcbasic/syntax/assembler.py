"""Parses one statement of the assembler. Its grammar is loaded only when a program opens a bracket."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from bbcbasic.cpu.arm import encoding
from bbcbasic.errors import Fault
from bbcbasic.program.tokens.keywords import TOKEN
from bbcbasic.program.tokens.scans import Text, skip_spaces
from bbcbasic.syntax import mnemonics
from bbcbasic.syntax.building import Children, NodeBuilder, faulty
from bbcbasic.syntax.grammar import Grammar
from bbcbasic.syntax.lexer import Token
from bbcbasic.syntax.nodes import Call, Expression, Expressions, Faulty, Literal, node
from bbcbasic.syntax.parser import Parsed, parse

_ENDS = frozenset(b":\r;\\" + TOKEN["REM"])
_TO_COLON = re.compile(rb"[^:\r]*")


@node
class Field(NamedTuple):
    """Bits that are known only once the operands are. `detail` is a register's place, or a kind of shift."""

    form: str
    operands: Expressions
    detail: int = 0


@node
class Instruction(NamedTuple):
    """The word is `bits` ORed with each field in turn, unless a fault comes first."""

    bits: int
    fields: tuple[Field | Faulty, ...]
    multiplies: bool = False


@node
class Directive(NamedTuple):
    """OPT, ALIGN, data, or the closing bracket."""

    name: str
    value: Expression | None = None


Action = Instruction | Directive | Call | Faulty | None
_Parts = tuple[Expression | None, Action]


@node
class Assembly(NamedTuple):
    label: Expression | None
    action: Action
    left_over: Faulty | None
    """Set if something other than a comment follows."""


def parse_assembly(text: Text, at: int) -> Parsed[Assembly]:
    """It ends at the colon or the line's end; but the closing bracket ends where BASIC goes on."""
    parsed: Parsed[_Parts] = Parsed((None, None), skip_spaces(text, at), [])
    if text[parsed.end] not in _ENDS:  # Comments are half of many sources, and need no parser.
        parsed = parse(_GRAMMAR, "assembly", text, at)
    (label, action), end, tokens = parsed
    if action == Directive("]"):
        return Parsed(Assembly(label, action, None), end, tokens)
    comment = _TO_COLON.match(text, end)
    assert comment
    left_over = None if text[end] in _ENDS else Faulty(Fault.SYNTAX, end)
    return Parsed(Assembly(label, action, left_over), comment.end(), tokens)


def _register_at(place: int) -> Callable[[Any, Children], int | Field]:
    def register(_: Any, children: Children) -> int | Field:
        match children[0]:
            case Literal(int(number)) if 0 <= number <= encoding.PC:
                return number << place
        return Field("register", (children[0],), place)

    return register


def _field(form: str) -> Callable[[Any, Children], Field]:
    return lambda _, children: Field(form, (children[0],))


def _flattened(parts: Children) -> Iterator[int | Field | Faulty]:
    for part in parts:
        if isinstance(part, list):
            yield from _flattened(part)
        elif part is not None:
            yield part


class _AssemblyBuilder(NodeBuilder):
    """Each part of an instruction becomes plain bits, a Field, a fault, or a list of these."""

    no_such_mnemonic = faulty(Fault.NO_SUCH_MNEMONIC)
    missing_comma = faulty(Fault.MISSING_COMMA)
    missing_end_of_address = faulty(Fault.MISSING_SQUARE_BRACKET)
    missing_start_of_list = faulty(Fault.MISSING_OPEN_BRACE)
    missing_end_of_list = faulty(Fault.MISSING_BRACE)

    rd, rn, rs, rm = map(_register_at, (encoding.RD, encoding.RN, encoding.RS, encoding.RM))

    immediate = _field("immediate")
    constant_offset = _field("offset")
    relative_address = _field("relative_transfer")
    branch_target = _field("branch")
    adr_target = _field("relative_address")
    swi_number = _field("swi")

    def assembly(self, children: Children) -> _Parts:
        return children[0], children[1]

    def directive(self, children: Children) -> Directive:
        return Directive(children[0].value, *children[1:])

    def close_assembler(self, _: Children) -> Directive:
        return Directive("]")

    def instruction(self, children: Children) -> Instruction:
        bits, fields = children[0].value, []
        for part in _flattened(children[1:]):
            if isinstance(part, int):
                bits |= part
            else:
                fields.append(part)
        return Instruction(bits, tuple(fields))

    def multiply(self, children: Children) -> Instruction:
        return self.instruction(children)._replace(multiplies=True)

    def fields(self, children: Children) -> Children:
        return children

    def constant_shift(self, children: Children) -> Field:
        return Field("shift", (children[1],), children[0].value)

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

    def register_range(self, children: Children) -> int | Field:
        first, dash, last = children
        match first, last if dash else first:
            case Literal(int(one)), Literal(int(other)) if (
                0 <= min(one, other) <= max(one, other) <= encoding.PC
            ):
                return encoding.register_range(one, other)
        return Field("register_range", (first, last) if dash else (first,))

    def write_back(self, _: Children) -> int:
        return encoding.WRITE_BACK

    def with_flags(self, _: Children) -> int:
        return encoding.WITH_FLAGS


class _RegisterShift(list[int | Field]):
    """Parts that LDR and STR must be able to tell from any others, since they refuse them."""

    def __init__(self, name: Token, register: int | Field) -> None:
        super().__init__([name.value << 5 | encoding.SHIFT_BY_REGISTER, register])
        self.at = name.start


_GRAMMAR = Grammar("assembler", _AssemblyBuilder(), mnemonics.readings, _ENDS)
