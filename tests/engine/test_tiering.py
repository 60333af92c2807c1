"""What is compiled, and how often."""

import pytest
from both_tiers import listing
from recordings import play

from bbcbasic.compiler.backends.wasm.backend import WasmBackend


@pytest.fixture
def batches(monkeypatch):
    made, compile_ = [], WasmBackend.compile

    def note(backend, blocks):
        made.append([block.label for block in blocks])
        return compile_(backend, blocks)

    monkeypatch.setattr(WasmBackend, "compile", note)
    return made


def run(*lines):
    assert play({"program": listing(lines)}).error is None


def test_a_short_run_makes_no_native_code(batches):
    run("FOR i%=1 TO 200:x=i%/3:NEXT")
    assert batches == []


def test_however_heat_is_spread_each_block_is_compiled_once(batches):
    run(
        "s%=0:FOR I%=1 TO 20000", *[f"IF RND({2 + n * n})=1 THEN s%+=1 ELSE s%-=1" for n in range(60)], "NEXT"
    )
    labels = [label for batch in batches for label in batch]
    assert 120 < len(labels) == len(set(labels))
    assert len(batches) < 20


def test_code_outlasts_clear(batches):
    run("CLEAR:DIM a(50):FOR i=1 TO 50:a(i)=i:NEXT", "N%+=1:IF N%<2000 GOTO 1")
    assert 0 < len(batches) < 5


def test_kept_code_knows_that_a_variable_has_gone():
    lines = ["CLEAR:N%+=1:IF N%<9 x=1", "y=x:GOTO 1"]
    outcome = play({"program": listing(lines)}, 0)
    assert (outcome.error, outcome.interpreter.variables["N%"]) == (
        "Unknown or missing variable at line 2",
        9,
    )


def test_code_that_keeps_changing_is_compiled_only_as_it_pays(batches):
    run("FOR I%=1 TO 100:?(TOP-3)=48+I% MOD 9:FOR j%=1 TO 200:NEXT:NEXT:END", "REM 0")
    assert batches == []


def test_one_statement_on_a_big_array_is_native_at_once(batches):
    run("DIM a(99999):a()=a()+1")
    assert len(batches) == 1
