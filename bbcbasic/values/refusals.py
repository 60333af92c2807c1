"""Errors that name the value at fault. They are apart from their causes so that native code can call out."""

from typing import NoReturn

from bbcbasic.errors import Fault
from bbcbasic.native import in_python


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
