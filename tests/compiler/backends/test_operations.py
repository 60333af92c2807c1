"""Each operation's native code gives what its Python function does."""

from itertools import product

import exact_reals as exact
import pytest
from exact_reals import batches
from hypothesis import given, settings

from bbcbasic.compiler.backends.cold import ColdBackend
from bbcbasic.compiler.backends.wasm.backend import WasmBackend
from bbcbasic.compiler.backends.wasm.translator import FunctionTranslator
from bbcbasic.compiler.ir import operations as op
from bbcbasic.compiler.ir.blocks import Block, Constant, Jump, Step
from bbcbasic.compiler.ir.types import ANY, INTEGER, NOTHING, NUMBER, REAL, STRING, TRUTH, WIDE, signature
from bbcbasic.compiler.lowering.bindings import Bindings
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError
from bbcbasic.keywords.library import Keywords
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.values import reals

INTEGERS = [0, 1, -1, 2, 7, -9, 31, 32, 64, -64, 255, 256, 46336, -46337, 2**30, 2**31 - 1, -(2**31)]
REALS = [
    0.0,
    1.0,
    -1.0,
    2.5,
    -0.75,
    0.5,
    2.0**-40,
    -64.0,
    2.0**31,
    2.0**32 - 1,
    2.0**126,
    -(2.0**31),
    9999999996.0,
]
STRINGS = ["", "a", "ab", "12", " -1E3x", "\0\xff", "abcdefgh", "abcdefghiab", "x" * 254]
SAMPLES = {INTEGER: INTEGERS, WIDE: INTEGERS, REAL: REALS, TRUTH: [False, True], STRING: STRINGS}
SAMPLES |= {NUMBER: INTEGERS + REALS, ANY: INTEGERS + REALS + STRINGS}
WITHOUT_STATE = [operation for operation in op.NAMES if operation.folds]


@pytest.fixture(scope="module")
def bindings():
    state = Interpreter(Machine(ARCHIMEDES, memory=2**16)).state
    return Bindings(state, Keywords(state))


@pytest.fixture(scope="module")
def backend(bindings):
    return WasmBackend(bindings.state)


def compiled(backend, bindings, operation):
    """A function that runs the operation in a backend, and gives the result's repr or the error's message."""
    operands, results = [], []
    types = signature(operation.function).operands
    fetches = [Step(op.RUNTIME, operands.pop, (), kind, 0) for kind in types]
    step = Step(operation, bindings.functions[operation], tuple(fetches), operation.result, 0)
    keep = [Step(op.RUNTIME, results.append, (step,), NOTHING, 0)] if step.type in SAMPLES else []
    label = bindings.state.labels.temporary(None)
    run = backend.compile([Block(label, [*fetches, step, *keep, Jump(Constant(0))], 0, [])])[label]

    def outcome(*values):
        operands[:], results[:] = reversed(values), []
        try:
            run()
        except BasicError as error:
            return error.message
        return repr(results)

    return outcome


@pytest.fixture
def compare(backend, bindings):
    def check(operation):
        cold, native = (
            compiled(each, bindings, operation) for each in (ColdBackend(bindings.state.cells), backend)
        )

        def on(cases):
            for values in cases:
                assert native(*values) == cold(*values), values

        return on

    return check


@pytest.mark.parametrize("operation", WITHOUT_STATE, ids=op.NAMES.get)
def test_at_the_edges_of_the_range(compare, operation):
    compare(operation)(product(*(SAMPLES[kind] for kind in signature(operation.function).operands)))


def anywhere(random):
    return (reals.nearest(random.uniform(-1, 1) * 2 ** random.choice([0, 3, 7, random.randint(-40, 25)])),)


@pytest.mark.parametrize(
    ("operation", "operands"),
    [
        (op.ADD_REALS, exact.addends),
        (op.SUBTRACT_REALS, exact.addends),
        (op.MULTIPLY_REALS, exact.factors),
        (op.DIVIDE, exact.dividend_and_divisor),
        (op.SQR, exact.radicand),
        (op.POWER, lambda random: anywhere(random) + anywhere(random)),
        *[
            (each, anywhere)
            for each in (op.SIN, op.COS, op.TAN, op.ATN, op.ASN, op.ACS, op.EXP, op.LN, op.LOG)
        ],
    ],
    ids=op.NAMES.get,
)
def test_on_reals_that_strain_the_rounding(compare, operation, operands):
    check = compare(operation)

    @settings(max_examples=20)
    @given(batches(operands, 100))
    def run(cases):
        check(cases)

    run()


@pytest.mark.parametrize("operation", [each for each in op.NAMES if each is not op.RUNTIME], ids=op.NAMES.get)
def test_a_row_owns_up_to_its_effects(bindings, operation, monkeypatch):
    """This also shows that every operation can be translated."""
    seen = set()
    statement, item = FunctionTranslator._statement, FunctionTranslator._item

    def note_statement(translator, node, depth):
        if type(node).__name__ == "Raise":
            seen.add(op.RAISES)
        return statement(translator, node, depth)

    def note_item(translator, node):
        # Strings that are on their way through a statement are no part of BASIC's state.
        if not translator._function.__module__.endswith("builtins"):
            seen.add(op.WRITES if type(node.ctx).__name__ == "Store" else op.READS)
        return item(translator, node)

    monkeypatch.setattr(FunctionTranslator, "_statement", note_statement)
    monkeypatch.setattr(FunctionTranslator, "_item", note_item)
    state = Interpreter(Machine(ARCHIMEDES, memory=2**16)).state
    compiled(WasmBackend(state), Bindings(state, Keywords(state)), operation)
    assert {effect for effect in seen if effect not in operation.effects} == set()
