"""What the parser makes of a statement. `at` is the offset of a node in the bytes parsed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias, TypeVar

from bbcbasic.errors import Fault

_Kind = TypeVar("_Kind")


def node(kind: _Kind) -> _Kind:
    """Makes a named tuple equal only to another of its own class. A dataclass costs far more to import."""
    methods: Any = kind
    methods.__eq__ = lambda self, other: type(other) is kind and tuple.__eq__(self, other)
    methods.__ne__ = object.__ne__  # It asks __eq__, which a tuple's does not.
    methods.__hash__ = lambda self: hash((kind, *self))
    return kind


@node
class Decimal(NamedTuple):
    digits: str


@node
class Literal(NamedTuple):
    """A string, or a hex, binary or line number."""

    value: int | str


@node
class Name(NamedTuple):
    name: str
    at: int


@node
class Element(NamedTuple):
    """`a(i,j)`. An array's name ends in its bracket."""

    name: str
    subscripts: Expressions
    at: int


@node
class WholeArray(NamedTuple):
    name: str
    at: int


@node
class Indirect(NamedTuple):
    """`?a`, or `base?a`."""

    operator: str
    address: Expression
    base: Expression | None = None


@node
class Group(NamedTuple):
    inner: Expression


@node
class Function(NamedTuple):
    """A built-in function or a unary operator."""

    keyword: str
    arguments: Expressions


@node
class Binary(NamedTuple):
    operator: str
    left: Expression
    right: Expression


@node
class Call(NamedTuple):
    """FN or PROC. The name begins with that word."""

    name: str
    arguments: Expressions
    at: int


@node
class Faulty(NamedTuple):
    """Text that the machine gives up on, once it has evaluated what came before."""

    fault: Fault
    at: int
    before: Expression | None = None


@node
class Empty(NamedTuple):
    """A place left empty in a list, as in `NEXT ,`."""


Expression: TypeAlias = (
    Decimal
    | Literal
    | Name
    | Element
    | WholeArray
    | Indirect
    | Group
    | Function
    | Binary
    | Call
    | Faulty
    | Empty
)
Expressions: TypeAlias = tuple[Expression, ...]


@node
class Command(NamedTuple):
    """Any statement that is keywords and arguments. `further` are those after TO or TINT."""

    keyword: str
    arguments: Expressions = ()
    further: Expressions = ()


@node
class If(NamedTuple):
    condition: Expression
    otherwise: int | None
    """Where control goes if it is false: past ELSE, or the line's end. None for a block IF."""


@node
class OnEntry(NamedTuple):
    target: Expression
    """A line's number, or a Call."""
    resume: int
    """Where control goes on when its GOSUB or PROC returns."""


@node
class On(NamedTuple):
    """ON GOTO, ON GOSUB or ON PROC, as `keyword` says."""

    keyword: str
    selector: Expression
    entries: tuple[OnEntry, ...]
    otherwise: int | None
    """Just past its ELSE, if it has one."""


@node
class Assignment(NamedTuple):
    target: Expression
    operator: str
    value: Expression


@node
class Unassigned(NamedTuple):
    """A target with no `=` after it. The fault is the one for a variable that does not exist."""

    target: Expression
    fault: Fault


@node
class ArrayAssignment(NamedTuple):
    target: WholeArray
    operator: str
    values: Expressions


@node
class PseudoAssignment(NamedTuple):
    """An assignment to something that reads as a function, such as `TIME=` or `MID$(a$,2)=`."""

    target: Function
    value: Expression


@node
class For(NamedTuple):
    variable: Expression
    start: Expression
    limit: Expression
    step: Expression | None


@node
class Print(NamedTuple):
    """Items are values, TAB and SPC, and the punctuation between them."""

    items: tuple[Expression | str, ...]


@node
class InputStatement(NamedTuple):
    items: tuple[Expression | str, ...]
    whole_line: bool


@node
class VduStatement(NamedTuple):
    """Each value, with the mark that follows it."""

    items: tuple[tuple[Expression, str], ...]


@node
class DimBlock(NamedTuple):
    """`name size`, in DIM."""

    variable: Expression
    size: Expression


@node
class Dim(NamedTuple):
    items: tuple[Element | DimBlock | Faulty, ...]


@node
class Sys(NamedTuple):
    inputs: Expressions
    outputs: Expressions
    flags: Expression | None


@node
class Parameter(NamedTuple):
    target: Expression
    returned: bool


@node
class Definition(NamedTuple):
    """DEF. The name begins with FN or PROC, and is empty if neither follows."""

    name: str
    parameters: tuple[Parameter, ...]


Statement: TypeAlias = (
    Command
    | If
    | On
    | Definition
    | Assignment
    | Unassigned
    | ArrayAssignment
    | PseudoAssignment
    | For
    | Print
    | InputStatement
    | VduStatement
    | Dim
    | Sys
    | Call
    | Faulty
)


def nodes_in(tree: object) -> Iterator[Any]:
    """Every node in a tree, outermost first."""
    waiting = [tree]
    while waiting:
        if isinstance(node := waiting.pop(), tuple):
            yield node
            waiting += reversed(node)
