"""Python's numbers, strings and nested lists as BASIC's variables and arrays."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from bbcbasic.errors import BasicError, Fault
from bbcbasic.runtime.state import State
from bbcbasic.runtime.storage.arrays import Array
from bbcbasic.values import dynamic, reals
from bbcbasic.values.dynamic import Value

_LONGEST_STRING = 255
_BEYOND_ANY_REAL = 2**127
_CONVERSIONS: dict[str, Callable[[Value], Value]] = {
    "%": dynamic.to_integer,
    "": dynamic.to_real,
    "$": dynamic.to_string,
}


def to_basic(value: object) -> Value:
    if isinstance(value, str):
        value.encode("latin-1")
        if len(value) > _LONGEST_STRING:
            raise Fault.STRING_TOO_LONG()
        return str(value)
    if isinstance(value, bool | np.bool_):
        return -int(value)  # TRUE is -1
    if not isinstance(value, Real):
        advice = "; an array's name ends in ()" if isinstance(value, list | tuple | np.ndarray) else ""
        raise TypeError(f"BASIC has numbers and strings, but no {type(value).__name__}{advice}")
    if not value < _BEYOND_ANY_REAL or value <= -_BEYOND_ANY_REAL:
        raise Fault.NUMBER_TOO_BIG()
    number = float(value)
    return int(number) if isinstance(value, Integral) and abs(number) < 2**31 else reals.nearest(number)


def get_array(state: State, name: str) -> Any:
    """Nested lists. Here an array's name ends in "("."""
    array = state.variables[name]
    return np.array(state.variables.elements(array), dtype=object).reshape(array.shape).tolist()


def set_array(state: State, name: str, nested: object) -> None:
    """Fill an array of the same shape, or make one. After any error it is as it was."""
    # Its numbers would take over 30 bytes each as Python's.
    if isinstance(nested, np.ndarray) and nested.size > state.machine.memory.basic_size:
        raise Fault.NO_ROOM_FOR_ARRAY()
    given = np.array(nested, dtype=object)
    if not given.ndim or not given.size:
        raise ValueError(f"{name}) takes nested lists or a numpy array, with at least one element")
    variables, variable = state.variables, state.variables.named(name)
    values = [_element(name, variable.suffix, at, value) for at, value in np.ndenumerate(given)]
    old: Array | None = variables[name] if name in variables and variables[name].shape else None
    if old and old.shape != given.shape:
        raise ValueError(f"{name}) has the shape {old.shape}, not {given.shape}, and cannot be redimensioned")
    kept = variables.elements(old) if old else ()
    if not old:
        variables.create(variable.cell)
        state.arrays.dimension(variable.cell, variable.suffix, [size - 1 for size in given.shape], 0)
    cells = variables[name].elements
    try:
        for cell, value in zip(cells, values, strict=True):
            variables.write(cell, variable.suffix, value)
    except BasicError:  # The strings have filled the memory.
        state.strings.empty(cells)
        for cell, value in zip(cells, kept, strict=False):
            variables.write(cell, variable.suffix, value)
        if not old:
            forget_array(state, name)
        raise


def forget_array(state: State, name: str) -> None:
    """Let it be dimensioned again. Its memory comes back at the next CLEAR."""
    state.cells.integers[state.variables.named(name).cell] = 0


def _element(name: str, suffix: str, subscripts: tuple[int, ...], value: object) -> Value:
    if isinstance(value, list | tuple | np.ndarray):
        raise ValueError(f"the rows given for {name}) are not all of one length")
    try:
        return _CONVERSIONS[suffix](to_basic(value))
    except (BasicError, TypeError, ValueError) as error:
        error.add_note(f"The value is the one for {name}{','.join(map(str, subscripts))}).")
        raise
