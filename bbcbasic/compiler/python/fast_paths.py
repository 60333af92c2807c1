"""For hot code: each operation's usual case written inline, with its function called for the rest."""

from functools import partial

from bbcbasic.compiler import primitives
from bbcbasic.compiler.operations import INT32, INTEGER, Apply, Constant, Function, Temporary, Value
from bbcbasic.compiler.python.fast_reals import FAST_REALS
from bbcbasic.compiler.python.fast_storage import FAST_STORAGE
from bbcbasic.compiler.python.templates import SMALL, TEMPLATES, spelt
from bbcbasic.compiler.python.writer import Template, Writer
from bbcbasic.compiler.simplify import WHOLE_OPERATIONS, bounds_of, is_whole, is_within
from bbcbasic.values import dynamic, integers, strings


def _guarded(function: Function, guard: str, usual: str) -> Template:
    def template(out: Writer, *operands: Value) -> str:
        atoms = [out.atom(operand) for operand in operands]
        return f"({usual.format(*atoms)} if {guard.format(*atoms)} else {out.call(function, *atoms)})"

    return template


# Integers


def _wrap(out: Writer, value: Value) -> str:
    low, high = bounds_of(value)
    result = out.scratch(out.expression(value))
    tests = [f"{result} > {SMALL}"] * (high > INT32[1]) + [f"{result} < {-SMALL}"] * (low < INT32[0])
    out.write(f"if {' or '.join(tests)}: {result} = ({result} + {2**31} & {2**32 - 1}) - {2**31}")
    return result


def _division(function: Function, symbol: str, out: Writer, a: Value, b: Value) -> str:
    x, y = out.atom(a), out.atom(b)
    guard = f"{x} >= 0" if bounds_of(b)[0] > 0 else f"{x} >= 0 and {y} > 0"
    return f"({x} {symbol} {y} if {guard} else {out.call(function, x, y)})"


def _whole(finish: Function, out: Writer, tree: Value) -> str:
    """While every part of a sum of products fits 32 bits, its value is the same as integer or as real."""
    too_large = []

    def both_ways(value: Value) -> tuple[str, str]:
        """As Python's unbounded integers, and as calls of the runtime."""
        if not (isinstance(value, Apply) and is_whole(value)):
            atom = out.atom(value)
            return atom, atom
        (a, slow_a), (b, slow_b) = map(both_ways, value.operands)
        exact = out.scratch(
            TEMPLATES[WHOLE_OPERATIONS[value.function]](out, *(Temporary(x, INTEGER) for x in (a, b)))
        )
        if not is_within(value, *INT32):
            too_large.append(
                f"({exact} > {SMALL} or {exact} < {-SMALL}) and not {INT32[0]} <= {exact} <= {INT32[1]}"
            )
        return exact, out.call(value.function, slow_a, slow_b)

    exact, slow = both_ways(tree)
    if too_large:
        out.write(f"if {' or '.join(too_large)}: {exact} = {out.call(finish, slow)}")
    return exact


# Numbers that may be of either type


def _to_integer(out: Writer, value: Value) -> str | None:
    if is_whole(value):
        return _whole(dynamic.to_integer, out, value)
    return _guarded(dynamic.to_integer, "type({0}) is int", "{0}")(out, value)


def _sum_of_either(function: Function, symbol: str, out: Writer, a: Value, b: Value) -> str:
    x, y, result = out.atom(a), out.atom(b), out.scratch()
    tests = [f"type({atom}) is int" for atom, value in ((x, a), (y, b)) if value.type is not INTEGER]
    usual = f"{' and '.join(tests)} and {-SMALL} < ({result} := {x} {symbol} {y}) < {SMALL}"
    out.write(f"if not ({usual}): {result} = {out.call(function, x, y)}")
    return result


def _check_comparable(out: Writer, a: Value, b: Value) -> str:
    x, y = out.atom(a), out.atom(b)
    out.write(f"if type({x}) is not type({y}): {out.call(dynamic.check_comparable, x, y)}")
    return ""


# Strings


def _join(out: Writer, a: Value, b: Value) -> str:
    joined = out.scratch(f"{out.expression(a)} + {out.expression(b)}")
    out.write(f"if len({joined}) > {strings.LONGEST}: {out.call(strings.join, joined, repr(''))}")
    return joined


def _mid(out: Writer, text: Value, start: Value, count: Value) -> str | None:
    if not isinstance(count, Constant):
        return _guarded(strings.mid, "{1} > 0 and {2} >= 0", "{0}[{1} - 1:{1} - 1 + {2}]")(
            out, text, start, count
        )
    if count.value == 1:
        return _guarded(strings.mid, "{1} > 0 and {1} <= len({0})", "{0}[{1} - 1]")(out, text, start, count)
    end = "" if count.value < 0 else f"{{1}} + {count.value - 1}"
    return _guarded(strings.mid, "{1} > 0", f"{{0}}[{{1}} - 1:{end}]")(out, text, start, count)


FAST_PATHS: dict[Function, Template] = {
    **TEMPLATES,
    **FAST_REALS,
    **FAST_STORAGE,
    integers.wrap: _wrap,
    integers.div: partial(_division, integers.div, "//"),
    integers.mod: partial(_division, integers.mod, "%"),
    integers.absolute: _guarded(integers.absolute, f"{{0}} > {-SMALL}", "({0} if {0} >= 0 else -{0})"),
    integers.shift_right: spelt("({} >> ({} & 255))"),
    primitives.by_value: partial(_whole, primitives.by_value),
    dynamic.to_integer: _to_integer,
    dynamic.to_real: _guarded(dynamic.to_real, "type({0}) is float", "{0}"),
    dynamic.to_number: _guarded(dynamic.to_number, "type({0}) is not str", "{0}"),
    dynamic.to_string: _guarded(dynamic.to_string, "type({0}) is str", "{0}"),
    dynamic.floor: _guarded(dynamic.floor, "type({0}) is int", "{0}"),
    dynamic.sign: _guarded(dynamic.sign, "type({0}) is not str", "(1 if {0} > 0 else -1 if {0} else 0)"),
    dynamic.add: partial(_sum_of_either, dynamic.add, "+"),
    dynamic.subtract: partial(_sum_of_either, dynamic.subtract, "-"),
    dynamic.check_comparable: _check_comparable,
    strings.join: _join,
    strings.mid: _mid,
    strings.left: _guarded(strings.left, "{1} >= 0", "{0}[:{1}]"),
    strings.right: _guarded(strings.right, "{1} > 0", "{0}[-{1}:]"),
    strings.instr: _guarded(strings.instr, "{2} == 1", "{0}.find({1}) + 1"),
    strings.asc: _guarded(strings.asc, "{0}", "ord({0}[0])"),
    strings.chr_: spelt("chr({} & 255)"),
}
