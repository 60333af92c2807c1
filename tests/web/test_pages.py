"""Published pages, from their first request."""

import base64
import json
from pathlib import Path
from unittest import mock

import pytest
from oaknut.dfs import DFS
from web_rig import public_hosts

from bbcbasic.tools.publishing.pins import fetch, read_pins

NUMPY = read_pins()["numpy"]


@pytest.fixture(scope="module")
def application(publish, tmp_path_factory):
    """Published with the public runtime, but with the hash of the numpy that `public_hosts` has."""
    folder = tmp_path_factory.mktemp("source") / "!Quiz"
    (folder / "Data").mkdir(parents=True)
    (folder / "!Run,feb").write_text("Set Quiz$Dir <Obey$Dir>\nRun <Quiz$Dir>.!RunImage\n")
    (folder / "!RunImage,fd1").write_text('10 PRINT GET$#OPENIN "<Quiz$Dir>.Data.Answer"\n')
    (folder / "Data" / "Answer").write_text("forty-two\n")
    (wheel,) = NUMPY.files.values()
    pins = read_pins() | {"numpy": NUMPY._replace(pyodide_build=wheel._replace(url=NUMPY.pyodide_build.url))}
    with mock.patch("bbcbasic.tools.publishing.pins.read_pins", return_value=pins):
        return publish(folder, "--title=</title><b>Quiz", "--about=<i>$head</i>")


def test_the_public_numpy_is_the_one_that_pyodide_would_load():
    pyodide = read_pins()["pyodide"]
    files = fetch(pyodide)
    entry = json.loads(files["pyodide-lock.json"])["packages"]["numpy"]
    url, integrity, _ = NUMPY.pyodide_build
    start, end = url.split(pyodide.version)
    assert (end, entry["depends"]) == (f"/full/{entry['file_name']}", [])
    assert start.encode() in files["pyodide.mjs"]
    assert base64.b64decode(integrity.removeprefix("sha256-")).hex() == entry["sha256"]


def test_an_application_runs_on_the_public_runtime(visitor, application):
    visit = visitor()
    public_hosts(visit)
    visit.open(application).until_text("forty-two")
    pinned = {file.url for file in (*read_pins()["pyodide"].files.values(), NUMPY.pyodide_build)}
    assert {address for address in visit.requests if not address.startswith((application, "blob:"))} <= pinned
    assert visit.page.title() == visit.page.inner_text("h1") == "</title><b>Quiz"
    assert visit.page.inner_text(".about") == "<i>$head</i>"


@pytest.mark.parametrize("spoilt", ["pyodide.asm.mjs", Path(NUMPY.pyodide_build.url).name])
def test_a_changed_file_is_not_run(visitor, application, spoilt):
    visit = visitor()
    public_hosts(visit, spoilt)
    visit.open(application).until_state("failed")
    assert spoilt in visit.said
    assert "is not the file that was published" in visit.said
    assert visit.page.workers == []


def progress(visit):
    return visit.page.evaluate("document.querySelector('progress').value")


def test_a_failed_download_is_named_and_given_up_and_run_tries_again(visitor, rheolism):
    visit = visitor()
    held, failed = {}, []
    visit.page.on("requestfailed", lambda request: failed.append(request.url))
    visit.page.route("**/numpy*", lambda route: held.update(numpy=route))
    visit.page.route("**/pyodide.mjs*", lambda route: held.update(other=route))
    visit.open(rheolism).until(lambda: len(held) == 2 and progress(visit) > 0.5)
    held["numpy"].abort()
    visit.until_state("failed")
    assert "could not be fetched from 127.0.0.1" in visit.said
    assert progress(visit) == 0
    visit.until(lambda: held["other"].request.url in failed)
    visit.page.unroute_all()
    visit.press("Run")
    visit.until_state("running")


def test_a_slow_download_is_called_loading_until_all_of_it_has_come(visitor, rheolism):
    visit = visitor()
    held = []
    visit.page.route("**/numpy*", lambda route: held.append(route))
    visit.open(rheolism).until(lambda: held and progress(visit) > 0.5)
    # In one script, so that no more of the download can come between the two.
    said = visit.page.evaluate("() => { player.run(); return player.element.innerText; }")
    assert "Loading" in said
    assert progress(visit) < 1
    held[0].continue_()
    visit.until_state("prompt")
    assert progress(visit) == 1


def test_a_disc_boots_as_a_bbc_micro_in_a_browser_without_jspi(visitor, publish):
    with DFS.create_file("game.ssd", boot_option=3) as side:
        (side.root / "$.!BOOT").write_bytes(b'PRINT "page ";~PAGE\r')
    visit = visitor()
    visit.page.add_init_script("delete WebAssembly.Suspending")
    visit.open(publish("game.ssd", "--boot", "--offline")).until_text("page 1900")
    assert visit.page.workers[0].url.endswith("/worker.js")
    visit.page.keyboard.type("print 6*7:repeat until false\n")  # The machine has Caps Lock on.
    visit.until_text("42")
    visit.page.keyboard.press("Escape")
    visit.until_text("Escape")
    visit.run('TIME=0:REPEAT UNTIL TIME>5:PRINT "paced"', "--pace=bbc")
    visit.until_text("paced")


def test_a_phone_has_keys_to_touch_and_all_of_it_fits(visitor, rheolism):
    visit = visitor(phone=True).open(rheolism)
    page = visit.page

    def key(label):
        return page.locator(".keypad").get_by_role("button", name=label, exact=True)

    def fits():
        size = page.viewport_size
        boxes = [part.bounding_box() for part in page.locator("canvas, button:visible").all()]
        return all(
            0 <= box[start] <= box[start] + box[side] <= size[side]
            for box in boxes
            for start, side in (("x", "width"), ("y", "height"))
        )

    visit.run("""PRINT "ready":REPEAT UNTIL INKEY(-19) AND INKEY(-53):PRINT "both"
        REPEAT UNTIL NOT INKEY(-19):OSCLI "FX15":INPUT LINE "type",A$:PRINT "<";A$;">"
        REPEAT MOUSE X%,Y%,B%:UNTIL B%:PRINT "button ";B%""")
    visit.until_text("ready")
    assert fits()
    touch = page.context.new_cdp_session(page)
    boxes = [key(label).bounding_box() for label in "46"]
    fingers = [{"x": box["x"] + 20, "y": box["y"] + 20} for box in boxes]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    visit.until_text("both")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visit.until_text("type")
    for label in ("All keys", "A", "Shift", "$", "Caps", "b", "Return"):
        key(label).tap()
    visit.until_text("<A$b>")
    page.locator("canvas").tap()
    visit.until_text("button 4")
    assert fits()
    page.set_viewport_size({"width": 720, "height": 340})
    visit.until(fits)


@pytest.mark.parametrize(
    ("lack", "reason"),
    [
        ("delete window.WebAssembly", "WebAssembly is missing"),
        ("WebAssembly.validate = () => false", "it is too old"),
        (
            "delete WebAssembly.Suspending; delete Navigator.prototype.serviceWorker",
            "neither JSPI nor service",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(visitor, rheolism, lack, reason):
    visit = visitor()
    visit.page.add_init_script(lack)
    visit.open(rheolism).until_state("failed")
    assert reason in visit.said
    assert not any("numpy" in address for address in visit.requests)


def test_a_browser_without_scripts_is_told_so(visitor, rheolism):
    page = visitor(java_script_enabled=False).page
    page.goto(rheolism)
    assert "needs JavaScript" in page.inner_text("main")


def test_a_page_opened_as_a_file_says_what_to_do(visitor, served, rheolism):
    page = visitor().page
    page.goto(Path(served[0]).as_uri() + rheolism.removeprefix(served[1]) + "index.html")
    assert "python3 -m http.server" in page.inner_text("main")


def test_the_download_is_at_most_13_mb(served, rheolism):
    folder = served[0] / rheolism.removeprefix(served[1] + "/").replace("%20", " ")
    assert 5e6 < sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) <= 13e6
