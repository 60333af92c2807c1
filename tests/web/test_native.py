"""The browser's engine, with every statement made native at first sight."""

import pytest
from recordings import load_cases
from web_rig import Visit

PRINTING = {
    name: case
    for name, case in load_cases("conformance/**/*.toml").items()
    if "program" in case and case.get("output")
}
SAMPLE = list(PRINTING)[7 :: len(PRINTING) // 60]

# What the tests run in the worker keeps its names in one module.
_ALL_NATIVE = """
import gc, weakref, pyodide_js
from bbcbasic.compiler.backends.wasm import backend
from bbcbasic.engine.interpreter import Interpreter

Interpreter.__init__.__kwdefaults__["hot_after"] = 0
made = []

class Engine(backend.Engine):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        made.append(weakref.ref(self.enter))

backend.Engine = Engine
"""


def in_worker(visit, source, how="exec"):
    return visit.page.evaluate(
        "async (text) => (await player.prepare()).call('builtins.eval', [text, {}])",
        f"{how}({source!r}, vars(__import__('__main__')))",
    )


def native_page(page, address):
    visit = Visit(page).open(address)
    visit.until_state("running")
    page.evaluate("player.stop()")
    in_worker(visit, _ALL_NATIVE)
    return visit


@pytest.fixture(scope="module")
def open_native_page(browser, rheolism):
    with browser.new_context() as context:
        yield native_page(context.new_page(), rheolism)


@pytest.fixture
def native(open_native_page):
    in_worker(open_native_page, "made.clear()")
    yield open_native_page
    open_native_page.page.evaluate("player.stop()")
    assert in_worker(open_native_page, "len(made)", "eval"), "no native code was made"


def printed(visit, program, *words):
    visit.run(program, "--headless", "--quit", *words)
    visit.until_state("stopped")
    return visit.text


@pytest.mark.parametrize("name", SAMPLE)
def test_case_is_as_recorded(native, name):
    case = {"machine": "archimedes", "seed": 1, "keys": ""} | PRINTING[name]
    words = (f"--{option}={case[option]}" for option in ("machine", "seed", "keys"))
    assert printed(native, case["program"], *words) == case["output"]
    assert [error["rows"][0] for error in native.errors] == (
        [case["error"].strip()] if "error" in case else []
    )


def test_a_call_out_can_wait_for_a_key(native):
    native.run('PRINT "ready"\nFOR I%=1 TO 2:WAIT:K%=GET:PRINT "key ";K%:NEXT')
    native.until_text("ready")
    native.page.keyboard.type("ab")
    native.until_text("key 97\nkey 98")


def test_errors_can_leave_calls_that_are_100000_deep(native):
    lines = "PRINT ;FNp(0):END", "DEF FNp(n%):LOCAL ERROR:ON ERROR LOCAL IF n%<100000 =FNp(n%+1) ELSE =n%"
    assert printed(native, "\n".join([*lines, "=1/0"])) == "100000\n"


def test_code_outlasts_the_growth_of_pythons_memory(native):
    in_worker(native, "before = pyodide_js._module.HEAPU8.length")
    # While its code is waiting in GET, the worker is given another call.
    native.run('DIM a%(99):FOR I%=0 TO 99:a%(I%)=I%:IF I%=50 PRINT "ready":K%=GET\nNEXT:PRINT ;SUM a%()')
    native.until_text("ready")
    assert in_worker(native, "len(bytes(before)) < pyodide_js._module.HEAPU8.length", "eval")
    native.page.keyboard.type("a")
    native.until_text("4950")


def test_a_finished_run_leaves_no_code_and_no_slot_in_pythons_table(native):
    sizes = []
    for _ in range(3):
        assert printed(native, "PRINT ;6*7") == "42\n"
        sizes.append(in_worker(native, "pyodide_js._module.wasmTable.length", "eval"))
    assert len(set(sizes)) == 1
    assert in_worker(native, "len(made) == 3 and not any(each() for each in made)", "eval")


def test_a_fault_of_ours_that_would_reach_beyond_the_cells_ends_the_worker_instead(browser, rheolism):
    with browser.new_context() as context:
        visit = native_page(context.new_page(), rheolism)
        in_worker(
            visit,
            "from bbcbasic.runtime.storage.cells import STACK_TOP\n"
            "run = backend.WasmBackend._run\n"
            "def run_astray(self, *arguments):\n"
            "    self._cells[STACK_TOP] = len(self._cells)\n"
            "    return run(self, *arguments)\n"
            "backend.WasmBackend._run = run_astray",
        )
        with visit.page.expect_console_message(lambda message: "unreachable" in message.text):
            visit.run("FOR I%=1 TO 99:NEXT", "--quit")
        visit.until(lambda: "has crashed" in visit.said)
