"""OS_EvaluateExpression: the command line's own small language of integers and strings."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import OsFault
from bbcbasic.riscos.numbers import read_unsigned
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.values.integers import wrap

Value: TypeAlias = int | str

_DEEPEST = 32
_TOKEN = re.compile(
    r"""[ ]*(?:
    (?P<symbol> >>> | << | >> | <= | >= | <> | [-+*/=<>()] | AND|EOR|LEFT|LEN|MOD|NOT|OR|RIGHT|STR|VAL )
    | "(?P<string> (?:[^"]|"")* )" | (?P<number> [&0-9] ) | (?P<name> [^-+*/=<>()"\ ]+ ) )""",
    re.VERBOSE,
)


class _Term(NamedTuple):
    """An operator or bracket; or, with no symbol, an operand."""

    symbol: str
    value: Value = 0


def _shift_left(value: int, count: int) -> int:
    return value << (count & 0xFF) if count >= 0 else value >> (-count & 0xFF)


_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "OR": operator.or_,
    "EOR": operator.xor,
    "AND": operator.and_,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: int(a / b),
    "MOD": lambda a, b: a - int(a / b) * b,
    "<<": _shift_left,
    ">>": lambda a, b: _shift_left(a, -b),
    ">>>": lambda a, b: _shift_left(a & 0xFFFF_FFFF, -b),
}
_LOOSEST_FIRST = (
    ("OR", "EOR"),
    ("AND",),
    (*_COMPARISONS, "<<", ">>", ">>>"),
    ("+", "-"),
    ("*", "/", "MOD"),
    ("LEFT", "RIGHT"),
)
_PRECEDENCE = {name: level for level, names in enumerate(_LOOSEST_FIRST) for name in names}


def evaluate(text: str, variables: SystemVariables) -> Value:
    # As on RISC OS, <variables> are put in first, so one that holds text needs quotes round it.
    parser = _Evaluator(list(_terms(variables.translate(text, quotes=False).rstrip(" "), variables)))
    value = parser.expression(0, 0)
    if parser.terms:
        raise OsFault.MISMATCHED_BRACKETS() if parser.terms[-1].symbol == ")" else OsFault.MISSING_OPERAND()
    return value


def _terms(text: str, variables: SystemVariables) -> Iterator[_Term]:
    """The words are in capitals, and need no spaces round them."""
    place = 0
    while place < len(text):
        token = _TOKEN.match(text, place)
        if not token:
            raise OsFault.BAD_STRING()
        place = token.end()
        if token["symbol"]:
            yield _Term(token["symbol"])
        elif token["number"]:
            number, place = read_unsigned(text, place - 1)
            yield _Term("", wrap(number))
        elif name := token["name"]:
            found = {"TRUE": -1, "FALSE": 0}.get(name, variables.value(name))
            if found is None:
                raise OsFault.UNKNOWN_OPERAND()
            yield _Term("", found)
        else:
            yield _Term("", token["string"].replace('""', '"'))


def as_integer(value: Value) -> int:
    if isinstance(value, int):
        return value
    text = value.strip(" ")
    try:
        number, end = read_unsigned(text, int(text[:1] in ("+", "-")))
    except BasicError:
        raise OsFault.NOT_AN_INTEGER() from None
    if end < len(text):
        raise OsFault.NOT_AN_INTEGER()
    return wrap(-number if text[0] == "-" else number)


_UNARY: dict[str, Callable[[Value], Value]] = {
    "+": as_integer,
    "-": lambda value: wrap(-as_integer(value)),
    "NOT": lambda value: ~as_integer(value),
    "LEN": lambda value: len(str(value)),
    "STR": lambda value: str(as_integer(value)),
    "VAL": as_integer,
}


class _Evaluator:
    def __init__(self, terms: list[_Term]) -> None:
        self.terms = terms[::-1]

    def expression(self, loosest: int, depth: int) -> Value:
        value = self._operand(depth)
        while self.terms and (level := _PRECEDENCE.get(self.terms[-1].symbol, -1)) >= loosest:
            value = _apply(self.terms.pop().symbol, value, self.expression(level + 1, depth))
        return value

    def _operand(self, depth: int) -> Value:
        if depth > _DEEPEST:
            raise OsFault.EXPRESSION_TOO_DEEP()
        if not self.terms:
            raise OsFault.MISSING_OPERAND()
        symbol, value = self.terms.pop()
        if symbol in _UNARY:
            return _UNARY[symbol](self._operand(depth + 1))
        if symbol == "(":
            value = self.expression(0, depth + 1)
            if not self.terms or self.terms.pop().symbol != ")":
                raise OsFault.MISMATCHED_BRACKETS()
        elif symbol:
            raise OsFault.MISSING_OPERAND()
        return value


def _apply(name: str, left: Value, right: Value) -> Value:
    if name in ("LEFT", "RIGHT"):
        text, count = str(left), max(0, as_integer(right))
        return text[:count] if name == "LEFT" else text[max(0, len(text) - count) :]
    if isinstance(left, str) and isinstance(right, str):
        if name in _COMPARISONS:
            return -_COMPARISONS[name](left, right)
        if name == "+":
            if len(left) + len(right) > 255:
                raise OsFault.STRING_TOO_LONG()
            return left + right
    a, b = as_integer(left), as_integer(right)
    if name in _COMPARISONS:
        return -_COMPARISONS[name](a, b)
    if name in ("/", "MOD") and not b:
        raise OsFault.DIVISION_BY_ZERO()
    return wrap(_ON_INTEGERS[name](a, b))
