"""The functions of numbers, strings and arrays."""

from bbcbasic.compiler.lowering.builder import Builder, expression
from bbcbasic.compiler.lowering.forms import Form, Part, counted, define_functions
from bbcbasic.compiler.lowering.operators import by_type
from bbcbasic.compiler.lowering.targets import whole_array
from bbcbasic.compiler.operations import (
    ANY,
    INTEGER,
    NUMBER,
    REAL,
    STRING,
    TYPE_OF_SUFFIX,
    Constant,
    Value,
    constant,
    load,
)
from bbcbasic.errors import Fault
from bbcbasic.runtime import array_functions
from bbcbasic.runtime.rnd import Random
from bbcbasic.syntax import nodes
from bbcbasic.values import dynamic, integers, maths, numerals, reals, strings

_EVAL_STACK = 32
_CONSTANTS = {"PI": maths.PI, "TRUE": -1, "FALSE": 0}
_LENGTH = 0, strings.LONGEST

define_functions(
    {
        "ACS": [Form(maths.acs, REAL, gives=REAL)],
        "ASN": [Form(maths.asn, REAL, gives=REAL)],
        "ATN": [Form(maths.atn, REAL, gives=REAL)],
        "COS": [Form(maths.cos, REAL, gives=REAL)],
        "DEG": [Form(maths.deg, REAL, gives=REAL)],
        "EXP": [Form(maths.exp, REAL, gives=REAL)],
        "LN": [Form(maths.ln, REAL, gives=REAL)],
        "LOG": [Form(maths.log, REAL, gives=REAL)],
        "RAD": [Form(maths.rad, REAL, gives=REAL)],
        "SIN": [Form(maths.sin, REAL, gives=REAL)],
        "SQR": [Form(maths.sqr, REAL, gives=REAL)],
        "TAN": [Form(maths.tan, REAL, gives=REAL)],
        "SGN": [Form(dynamic.sign, NUMBER, gives=INTEGER, bounds=(-1, 1))],
        "RND": [Form(Random.integer, Part("random"), gives=INTEGER)],
        "ASC": [Form(strings.asc, STRING, gives=INTEGER, bounds=(-1, 255))],
        "CHR$": [Form(strings.chr_, INTEGER, gives=STRING)],
        "LEN": [Form(len, STRING, gives=INTEGER, bounds=_LENGTH)],
        "VAL": [Form(numerals.val, STRING, gives=NUMBER)],
        "STR$~": [Form(numerals.hex_, INTEGER, gives=STRING)],
        "STRING$(": [Form(strings.repeat, INTEGER, STRING, gives=STRING)],
        "LEFT$(": [
            Form(strings.all_but_last, STRING, gives=STRING),
            Form(strings.left, STRING, INTEGER, gives=STRING),
        ],
        "RIGHT$(": [
            Form(strings.right, STRING, 1, gives=STRING),
            Form(strings.right, STRING, INTEGER, gives=STRING),
        ],
        "MID$(": [
            Form(strings.mid, STRING, INTEGER, -1, gives=STRING),
            Form(strings.mid, STRING, INTEGER, INTEGER, gives=STRING),
        ],
        "INSTR(": [
            Form(strings.instr, STRING, STRING, 1, gives=INTEGER, bounds=(0, strings.LONGEST + 1)),
            Form(strings.instr, STRING, STRING, INTEGER, gives=INTEGER, bounds=(0, strings.LONGEST + 1)),
        ],
    }
)


@expression(*_CONSTANTS)
def _constant(b: Builder, node: nodes.Function) -> Value:
    return constant(_CONSTANTS[node.keyword])


@expression("ABS")
def _abs(b: Builder, node: nodes.Function) -> Value:
    return by_type(b, node, integers.absolute, abs, dynamic.absolute)


@expression("INT")
def _int(b: Builder, node: nodes.Function) -> Value:
    number = b.value(node.arguments[0], NUMBER)
    if number.type is INTEGER:
        return number
    return b.apply(reals.floor if number.type is REAL else dynamic.floor, INTEGER, number)


@expression("RND(")
def _rnd(b: Builder, node: nodes.Function) -> Value:
    (argument,) = counted(b, node.arguments, [1], Fault.MISSING_BRACKET)
    limit = b.value(argument, INTEGER)
    if not isinstance(limit, Constant):
        return b.apply(b.state.random.next, NUMBER, limit)
    if limit.value > 1:
        return b.apply(b.state.random.next, INTEGER, limit, bounds=(1, limit.value))
    return b.apply(b.state.random.next, REAL if limit.value >= 0 else INTEGER, limit)


def at_percent(b: Builder) -> Value:
    return load(b.state.variables.named("@%"))


@expression("STR$")
def _str(b: Builder, node: nodes.Function) -> Value:
    return b.apply(numerals.str_, STRING, b.value(node.arguments[0], NUMBER), at_percent(b))


@expression("EVAL")
def _eval(b: Builder, node: nodes.Function) -> Value:
    b.disturbed = True
    return b.apply(b.engine.evaluate, ANY, b.value(node.arguments[0], STRING), b.deeper(_EVAL_STACK))


@expression("SUM", "SUMLEN", "MOD")
def _of_array(b: Builder, node: nodes.Function) -> Value:
    not_whole = Fault.STRING_ARRAY_NEEDED if node.keyword == "SUMLEN" else Fault.UNKNOWN_ARRAY
    array = whole_array(b, node.arguments[0], Fault.UNKNOWN_ARRAY, not_whole)
    function, result = {
        "SUM": (array_functions.total, TYPE_OF_SUFFIX[array.variable.suffix]),
        "SUMLEN": (array_functions.total_length, INTEGER),
        "MOD": (array_functions.modulus, REAL),
    }[node.keyword]
    return b.apply(function, result, array.load(b))


@expression("DIM(")
def _dim(b: Builder, node: nodes.Function) -> Value:
    name, *dimension = counted(b, node.arguments, [1, 2], Fault.MISSING_BRACKET)
    array = whole_array(b, name, Fault.UNKNOWN_ARRAY_IN_DIM, Fault.DIM_NEEDS_ARRAY).load(b)
    if dimension:
        return b.apply(array_functions.bound, INTEGER, array, b.value(dimension[0], INTEGER))
    return b.apply(array_functions.dimensions, INTEGER, array)
