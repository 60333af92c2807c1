"""Errors that name the value at fault. They are apart from their causes so that native code can call out."""

import re
from typing import NoReturn

from bbcbasic.errors import Fault
from bbcbasic.native import in_python

_CONTROL = re.compile("([\0-\x1f\x7f-\x9f])")


def show_string(text: str) -> str:
    """As it would be written in a program, so that its ends and control codes can be seen."""
    parts = _CONTROL.split(text.replace('"', '""'))
    shown = [f"CHR$({ord(part)})" if index % 2 else f'"{part}"' for index, part in enumerate(parts) if part]
    return "+".join(shown) or '""'


@in_python
def wrong_type(value: int | float | str) -> NoReturn:
    if isinstance(value, str):
        raise Fault.NUMBER_NEEDED(detail=f"The value is the string {show_string(value)}.")
    raise Fault.STRING_NEEDED(detail=f"The value is the number {value:.10G}.")


@in_python
def beyond_integers(x: float) -> NoReturn:
    raise Fault.NUMBER_TOO_BIG(detail=f"{x:.10G} is beyond the integers, which stop at 2147483647.")


@in_python
def negative_root(x: float) -> NoReturn:
    raise Fault.NEGATIVE_ROOT(detail=f"{x:.10G} has no square root.")


@in_python
def no_logarithm(x: float) -> NoReturn:
    raise Fault.LOGARITHM_RANGE(detail=f"{x:.10G} has no logarithm.")


@in_python
def beyond_exp(x: float) -> NoReturn:
    raise Fault.EXPONENT_RANGE(detail=f"EXP({x:.10G}) is beyond the reals, which stop at about EXP(88).")


@in_python
def beyond_arc(size: float) -> NoReturn:
    raise Fault.TOO_BIG_FOR_ARC(detail=f"The argument's size is {size:.10G}, and may be at most 1.")


@in_python
def angle_too_large(angle: float) -> NoReturn:
    raise Fault.ACCURACY_LOST(detail=f"The angle is {angle:.10G} radians.")


@in_python
def too_long(length: int) -> NoReturn:
    raise Fault.STRING_TOO_LONG(detail=f"It would have {length} characters, and 255 fit.")


def beyond_list(selector: int, entries: int) -> NoReturn:
    raise Fault.ON_RANGE(detail=f"ON was given {selector}, but its list goes from 1 to {entries}.")


def no_routine(name: str) -> NoReturn:
    raise Fault.NO_SUCH_ROUTINE(detail=f"{name} has no DEF.")
