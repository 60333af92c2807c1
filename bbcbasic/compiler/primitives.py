"""The operations that are too small to be a part of the runtime."""

from collections.abc import Callable
from typing import Any

from bbcbasic.errors import Fault
from bbcbasic.machine.machine import Machine
from bbcbasic.runtime.arrays import Array
from bbcbasic.values import dynamic, numerals, reals


def both(a: bool, b: bool) -> bool:
    return a and b


def either(a: bool, b: bool) -> bool:
    return a or b


def choose(condition: bool, yes: Any, no: Any) -> Any:
    return yes if condition else no


def truth_to_integer(truth: bool) -> int:
    return -truth


def element(array: Array, offset: int) -> Any:
    return array.items[offset]


def set_element(array: Array, offset: int, value: object) -> None:
    array.items[offset] = value


def invoke(routine: Callable[[int], Any], depth: int) -> Any:
    return routine(depth)


def poll(machine: Machine) -> None:
    """Let Escape, the time limit and the window have their turn."""
    if machine.attention:
        machine.attend()


def check_step(step: int | float) -> None:
    if not step:
        raise Fault.ZERO_STEP()


def check_same_type(a: Array, b: Array, fault: Fault) -> None:
    if a.suffix != b.suffix:
        raise fault()


def print_format(value: dynamic.Value, at_percent: int) -> int:
    """What `@%=` stores. It alone of the integers takes a string."""
    return numerals.parse_format(value, at_percent) if isinstance(value, str) else dynamic.to_integer(value)


def add_small(a: float, whole: float) -> float:
    """The sum of a real and a small whole number, which cannot overflow."""
    return reals.add(a, whole)


# Arithmetic on integers and their products. Each result may be a real, but is too small to overflow.


def whole_add(a: dynamic.Number, b: dynamic.Number) -> dynamic.Value:
    return dynamic.add(a, b)


def whole_subtract(a: dynamic.Number, b: dynamic.Number) -> dynamic.Number:
    return dynamic.subtract(a, b)


def whole_multiply(a: dynamic.Number, b: dynamic.Number) -> dynamic.Number:
    return dynamic.multiply(a, b)


def by_value(number: dynamic.Number) -> dynamic.Number:
    """The same number, for a use to which integer and real are alike."""
    return number
