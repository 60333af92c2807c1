"""Reals in hot code. Many programs count with them, so there is a short path for those that look whole."""

import math
from functools import partial

from bbcbasic.compiler import primitives
from bbcbasic.compiler.operations import Apply, Constant, Function, Load, Temporary, Value
from bbcbasic.compiler.python.real_templates import REAL_TEMPLATES
from bbcbasic.compiler.python.templates import SMALL, spelt
from bbcbasic.compiler.python.writer import Template, Writer
from bbcbasic.runtime.arrays import Array
from bbcbasic.values import reals

# A sum is some thirty lines. Past this many, compiling more of them would cost more than it saved.
_LINES_WORTH_INLINING = 2500
_SAMPLES = 16
_SYMBOLS: dict[Function, str] = {reals.add: "+", reals.subtract: "-", reals.multiply: "*"}
_KEEP_WHOLE = {*_SYMBOLS, primitives.add_small, primitives.element, reals.negate, abs}


def _looks_whole(out: Writer, value: Value, patience: int = 8) -> bool:
    """A guess, from what the variables hold while this is compiled. A wrong one only costs time."""
    match value:
        case Constant(number):
            return _is_whole(number)
        case Load(variable):
            return _is_whole(variable.get())
        case Temporary(name):
            return patience > 0 and name in out.sources and _looks_whole(out, out.sources[name], patience - 1)
        case Apply(function, operands) if function in _KEEP_WHOLE:
            operands = operands[:1] if function is primitives.element else operands
            return all(_looks_whole(out, operand, patience) for operand in operands)
    return value.function is float


def _is_whole(held: object) -> bool:
    if isinstance(held, Array):
        return all(map(_is_whole, held.items[:: len(held.items) // _SAMPLES + 1]))
    return isinstance(held, float) and held.is_integer()


def _arithmetic(function: Function, out: Writer, *operands: Value) -> str:
    a, b = operands[0], operands[-1]
    x = out.atom(a)
    y = x if b is a else out.atom(b)
    slow = out.call(function, *(x, y)[: len(operands)])
    general = f"r = {slow}"
    if len(out.lines) < _LINES_WORTH_INLINING:
        known = (a.value if isinstance(a, Constant) else None, b.value if isinstance(b, Constant) else None)
        general = REAL_TEMPLATES[function](x, y, known).format(slow=slow)
    if function not in _SYMBOLS or not (_looks_whole(out, a) and _looks_whole(out, b)):
        out.write(general)
        return "r"
    if function is reals.multiply:
        # A double that lands on a real is nearer to it than any tie is. Adding zero mends a negative zero.
        out.write(f"r = {x} * {y} + 0.0")
        exact = ["r.is_integer()"]
    else:
        out.write(f"r = {x} {_SYMBOLS[function]} {y}")
        exact = [f"{atom}.is_integer()" for atom, each in ((x, a), (y, b)) if not isinstance(each, Constant)]
    with out.block(f"if not ({' and '.join([*exact, f'r < {2.0**32}', f'r > {-(2.0**32)}'])}):"):
        out.write(general)
    return "r"


def _add_small(out: Writer, real: Value, whole: Constant) -> str:
    x, small = out.atom(real), out.expression(whole)
    slow = out.call(reals.add, x, small)
    if _looks_whole(out, real) or len(out.lines) >= _LINES_WORTH_INLINING:
        return f"({x} + {small} if {x}.is_integer() and {x} < {2.0**31} and {x} > {-(2.0**31)} else {slow})"
    out.write(REAL_TEMPLATES[reals.add](x, small, (None, whole.value)).format(slow=slow))
    return out.scratch("r")


def _to_integer(function: Function, rounding: Function, out: Writer, value: Value) -> str:
    match value:
        case Apply(primitives.add_small, (real, Constant(offset))) if _looks_whole(out, real):
            # As in a(i+1): do the sum in integers.
            x = out.atom(real)
            result = out.scratch(f"{out.call(rounding, x)} + {int(offset)}")
            unusual, exact = f" or not {x}.is_integer()", out.call(reals.add, x, repr(offset))
        case _:
            exact = out.atom(value)
            result, unusual = out.scratch(out.call(rounding, exact)), ""
    out.write(
        f"if {result} > {SMALL} or {result} < {-SMALL}{unusual}: {result} = {out.call(function, exact)}"
    )
    return result


FAST_REALS: dict[Function, Template] = {
    **{function: partial(_arithmetic, function) for function in REAL_TEMPLATES},
    primitives.add_small: _add_small,
    float: spelt("({} + 0.0)"),
    reals.negate: spelt("(0.0 - {})"),
    reals.to_integer: partial(_to_integer, reals.to_integer, math.trunc),
    reals.floor: partial(_to_integer, reals.floor, math.floor),
}
