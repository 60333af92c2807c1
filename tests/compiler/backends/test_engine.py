"""wasmtime: its absence, its end, and what interrupts it."""

import gc
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from both_tiers import listing
from recordings import play

from bbcbasic import BasicError, Session
from bbcbasic.compiler.backends.wasm import backend, wasmtime

HOT_LOOP = "t%=0:FOR i%=1 TO 50000:t%+=i% AND 3:NEXT:PRINT ;t%"


@pytest.fixture
def engines(monkeypatch):
    """The finalisers of those that have been made."""
    made = []

    class Engine(wasmtime.Engine):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            made.append(self.close)

    monkeypatch.setattr(backend, "Engine", Engine)
    return made


def test_without_wasmtime_everything_still_runs(monkeypatch, bbcrun):
    assert "wasmtime" in bbcrun("--version").output
    monkeypatch.setattr(wasmtime, "_library", wasmtime._library.__wrapped__)
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    assert Session().execute(HOT_LOOP) == "75000\n"
    assert "Python alone (wasmtime is not installed)" in bbcrun("--version").output


def test_if_wasmtime_refuses_everything_still_runs(monkeypatch, bbcrun):
    monkeypatch.delitem(wasmtime._SETTINGS, "wasm_custom_page_sizes")
    assert Session().execute(HOT_LOOP) == "75000\n"
    assert "Python alone (wasmtime refused" in bbcrun("--version").output


def test_a_session_frees_its_code_when_closed_or_forgotten(engines):
    with Session() as basic:
        basic.execute(HOT_LOOP)
        basic.execute(HOT_LOOP)
        assert [each.alive for each in engines] == [False, True]
    Session().execute(HOT_LOOP)
    gc.collect()
    assert [each.alive for each in engines] == [False] * 3


def test_sessions_on_several_threads_do_not_meet(engines):
    def count(step):
        with Session() as basic:
            return basic.execute(f"t%=0:FOR i%=1 TO 200000:a$=STR${step}:t%+=VAL a$+POS:NEXT:PRINT ;t%")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, range(4))) == [f"{200000 * step}\n" for step in range(4)]
    assert len(engines) == 4


@pytest.mark.parametrize(
    "loop", ["REPEAT UNTIL FALSE", "REPEAT x=POS:UNTIL FALSE", "DIM a(99999):REPEAT a()+=1:UNTIL 0"]
)
def test_the_time_limit_stops_native_code(loop, engines):
    with pytest.raises(BasicError, match="Time limit"):
        Session(time_limit=0.5).execute(loop)


@pytest.mark.parametrize("body", ["", "x=POS", "x=FNe"])
def test_ctrl_c_reaches_python_from_native_code(body, engines):
    basic = Session(time_limit=30)
    basic.execute(f"1 REPEAT {body}:UNTIL FALSE\n2 DEF FNe:LOCAL ERROR:ON ERROR LOCAL =0\n3 =1/0")
    for _ in range(3):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            basic.run()
    assert basic.execute(HOT_LOOP) == "75000\n"


def test_when_there_is_no_room_for_more_code_the_rest_runs_cold(monkeypatch):
    monkeypatch.setattr(backend, "TABLE_SIZE", 4)
    outcome = play({"program": listing(["a=1", "a+=1", "a+=1", "a+=1", "a+=1", "PRINT ;a"])}, 0)
    assert (outcome.output, len(outcome.interpreter.dispatcher.tiering.native)) == ("5\n", 3)
