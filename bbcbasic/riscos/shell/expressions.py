"""OS_EvaluateExpression: the command line's own small language of integers and strings."""

import operator
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from bbcbasic.errors import BasicError
from bbcbasic.machine.errors import OsFault
from bbcbasic.riscos.numbers import read_unsigned
from bbcbasic.riscos.shell.variables import SystemVariables
from bbcbasic.values.integers import wrap

Value: TypeAlias = int | str

_DEEPEST = 32
_TOKEN = re.compile(r'"(?:[^"]|"")*"|>>>|<<|>>|<=|>=|<>|[-+*/=<>()"]|[^-+*/=<>()" ]+')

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
    "<<": lambda a, b: a << (b & 0xFF),
    ">>": lambda a, b: a >> (b & 0xFF),
    ">>>": lambda a, b: (a & 0xFFFF_FFFF) >> (b & 0xFF),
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
    parser = _Evaluator(variables.translate(text, quotes=False), variables)
    value = parser.expression(0, 0)
    if parser.tokens:
        raise OsFault.MISMATCHED_BRACKETS() if parser.tokens[-1] == ")" else OsFault.MISSING_OPERATOR()
    return value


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
    def __init__(self, text: str, variables: SystemVariables) -> None:
        self.tokens: list[str] = _TOKEN.findall(text)[::-1]
        self._variables = variables

    def expression(self, loosest: int, depth: int) -> Value:
        value = self._operand(depth)
        while self.tokens and (level := _PRECEDENCE.get(self.tokens[-1].upper(), -1)) >= loosest:
            name = self.tokens.pop().upper()
            value = _apply(name, value, self.expression(level + 1, depth))
        return value

    def _operand(self, depth: int) -> Value:
        if depth > _DEEPEST:
            raise OsFault.EXPRESSION_TOO_DEEP()
        if not self.tokens:
            raise OsFault.MISSING_OPERAND()
        token = self.tokens.pop()
        word = token.upper()
        if word in _UNARY:
            return _UNARY[word](self._operand(depth + 1))
        if word in _PRECEDENCE or token == ")":
            raise OsFault.MISSING_OPERAND()
        if token == "(":
            value = self.expression(0, depth + 1)
            if not self.tokens or self.tokens.pop() != ")":
                raise OsFault.MISMATCHED_BRACKETS()
            return value
        if token == '"':
            raise OsFault.BAD_STRING()
        if token[0] == '"':
            return token[1:-1].replace('""', '"')
        if token[0] in "&0123456789":
            return as_integer(token)
        found = {"TRUE": -1, "FALSE": 0}.get(word, self._variables.value(token))
        if found is None:
            raise OsFault.UNKNOWN_OPERAND()
        return found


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
