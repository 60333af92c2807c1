"""What lowering makes: its printed form, and that its types are true."""

import re

import pytest
from recordings import load_cases, play

from bbcbasic.compiler.ir.blocks import Constant, Jump, Step, When, walk
from bbcbasic.compiler.ir.printer import show
from bbcbasic.compiler.ir.types import NEVER, TRUTH, WIDE, Type, fits, signature
from bbcbasic.engine import dispatcher

CLASSES = {
    Type.REAL: float,
    Type.STRING: str,
    Type.NUMBER: int | float,
    Type.ANY: int | float | str,
    TRUTH: bool,
}


@pytest.fixture
def statements(monkeypatch):
    lowered, lower = [], dispatcher.lower

    def note(*arguments):
        lowered.append(lower(*arguments))
        return lowered[-1]

    monkeypatch.setattr(dispatcher, "lower", note)
    return lowered


def test_the_printed_form(statements):
    play({"program": "1 x=1:IF x+FNf<2 CLS\n2 DEF FNf=0\n"}, None)
    assert re.sub(r"\d{6,}", "x", show(statements[1])).splitlines() == [
        "2:",
        "  t0: real = load_real x",
        "  poll",
        "  t1: wide = height",
        "  push_real t0",
        "  open_call 6, 4, t1",
        "  jump 3",
        "4:",
        "  t0: any = pop_value",
        "  t1: real = pop_real",
        "  t2: number = to_number t0",
        "  t3: real = to_real t2",
        "  t4: real = add_reals t1, t3",
        "  t5: truth = less_reals t4, 2.0",
        "  if t5:",
        "    jump 5",
        "  jump 6",
    ]
    assert "runtime TextKeywords.clear 12" in show(statements[3])


def check_code(code, defined):
    for instruction in code:
        assert all(isinstance(value, Constant) or value in defined for value in instruction.operands)
        if isinstance(instruction, Step):
            wanted = signature(instruction.function)
            assert len(instruction.operands) >= len(wanted.operands) - len(wanted.defaults)
            types = [wanted.operand(index) for index in range(len(instruction.operands))]
            defined = defined | {instruction}
        else:
            types = [TRUTH if isinstance(instruction, When) else WIDE]
        assert all(fits(value.type, kind) for value, kind in zip(instruction.operands, types, strict=True))
        if isinstance(instruction, When):
            check_code(instruction.body, defined)
    assert isinstance(code[-1], Jump) or code[-1].type is NEVER


@pytest.mark.parametrize(
    "topic",
    ["language/arrays", "language/control", "language/procedures", "language/os", "language/print", "arm/*"],
)
def test_recorded_programs_are_well_typed(statements, topic):
    for case in load_cases(f"conformance/{topic}.toml").values():
        play(case, None).interpreter.close()
    assert statements
    for block in (block for blocks in statements for block in blocks):
        try:
            check_code(block.code, set())
        except AssertionError:
            pytest.fail(show([block]))
        for step in walk(block.code):
            if isinstance(step, Step) and step.value is not None:
                assert isinstance(step.value, CLASSES.get(step.type, int)), show([block])
                assert step.type is not Type.INTEGER or -(2**31) <= step.value < 2**31, show([block])
