"""The types of values, and the signatures that functions' annotations give in those terms."""

from collections.abc import Callable
from enum import Enum, auto
from inspect import CO_VARARGS
from types import CodeType
from typing import Any, NamedTuple, NoReturn

from bbcbasic.native import Descriptor, Wide
from bbcbasic.values import dynamic


class Type(Enum):
    INTEGER = auto()
    """Of 32 bits."""
    WIDE = auto()
    """An integer of 64 bits, which is no BASIC value: a cell, a label or a reference."""
    REAL = auto()
    TRUTH = auto()
    """A comparison's result, before it is needed as -1 or 0."""
    STRING = auto()
    ARRAY = auto()
    NUMBER = auto()
    """An integer or a real, as a product of integers is."""
    ANY = auto()
    """A number or a string, as an FN's result is."""
    NOTHING = auto()
    NEVER = auto()
    """The function always raises."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and lowering looks types up all the time.


INTEGER, WIDE, REAL, TRUTH, STRING, ARRAY, NUMBER, ANY, NOTHING, NEVER = Type
TYPE_OF_SUFFIX = {"%": INTEGER, "": REAL, "$": STRING}
TYPE_OF_ANNOTATION: dict[object, Type] = {
    int: INTEGER,
    int | None: INTEGER,
    Wide: WIDE,
    float: REAL,
    float | None: REAL,
    bool: TRUTH,
    str: STRING,
    Descriptor: ARRAY,
    dynamic.Number: NUMBER,
    dynamic.Value: ANY,
    None: NOTHING,
    NoReturn: NEVER,
}
_ALSO_TAKES = {WIDE: {INTEGER, ARRAY, TRUTH}, NUMBER: {INTEGER, REAL}, ANY: {INTEGER, REAL, STRING, NUMBER}}


def fits(given: Type, wanted: Type) -> bool:
    """Whether a value can be passed as it is."""
    return given is wanted or given in _ALSO_TAKES.get(wanted, ())


class Signature(NamedTuple):
    operands: tuple[Type, ...]
    defaults: tuple[Any, ...]
    """Of the last operands."""
    rest: Type | None
    """The type that `*` takes."""
    result: Type

    def operand(self, index: int) -> Type | None:
        return self.operands[index] if index < len(self.operands) else self.rest


_SIGNATURES: dict[CodeType, Signature] = {}


def signature(function: Callable[..., Any]) -> Signature:
    """Without `self`. Raises TypeError unless every annotation is there, and is a Type's."""
    if function.__code__ not in _SIGNATURES:
        _SIGNATURES[function.__code__] = _read_signature(function)
    return _SIGNATURES[function.__code__]


def _read_signature(function: Any) -> Signature:
    def type_of(name: str) -> Type:
        if (found := TYPE_OF_ANNOTATION.get(function.__annotations__.get(name, ...))) is None:
            raise TypeError(f"{function.__qualname__}: {name} needs one of BASIC's types")
        return found

    code = function.__code__
    operands = tuple(type_of(name) for name in code.co_varnames[: code.co_argcount] if name != "self")
    rest = type_of(code.co_varnames[code.co_argcount]) if code.co_flags & CO_VARARGS else None
    return Signature(operands, function.__defaults__ or (), rest, type_of("return"))
