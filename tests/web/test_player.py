"""The player, as a visitor uses it."""

import io
from itertools import pairwise

import pytest
from PIL import Image

HOLDING = 'PRINT "ready":REPEAT UNTIL INKEY(-98):PRINT "down":REPEAT UNTIL NOT INKEY(-98):PRINT "up"'


def test_keys_are_typed_with_their_codes(visit):
    visit.run('*FX4,1\nPRINT "ready":FOR I%=1 TO 8:PRINT ;GET;" ";:NEXT:PRINT "end"')
    visit.until_text("ready")
    for key in ("a", "Shift+A", "$", "Control+b", "Enter", "ArrowLeft", "Tab"):
        visit.page.keyboard.press(key)
    visit.page.keyboard.insert_text("é")  # as after a dead key
    visit.until_text("end")
    assert "97 65 36 2 13 136 9 233 end" in visit.text


@pytest.mark.parametrize("how", ["let go", "click elsewhere"])
def test_a_key_is_held_until_it_is_let_go_or_the_focus_leaves(visit, how):
    visit.run(HOLDING)
    visit.until_text("ready")
    visit.page.keyboard.down("z")
    visit.until_text("down")
    visit.page.wait_for_timeout(200)
    assert "up" not in visit.text
    visit.page.keyboard.up("z") if how == "let go" else visit.page.click("h1")
    visit.until_text("up")
    visit.page.keyboard.up("z")


@pytest.mark.parametrize("how", ["key", "button"])
def test_escape_leaves_a_busy_program_for_the_prompt(visit, how):
    visit.run('10 PRINT "ready"\n20 REPEAT A%+=1:UNTIL FALSE')
    visit.until_text("ready")
    visit.page.keyboard.press("Escape") if how == "key" else visit.press("Escape")
    visit.until_state("prompt")
    visit.page.keyboard.type("PRINT ERL*2\n")
    visit.until_text(" 40\n")


def test_the_prompt_takes_a_program_and_has_help(visit):
    visit.run()
    visit.until_text("BBC BASIC V")
    visit.page.keyboard.insert_text("10 PRINT 6*7\nRUN\nHELP CIRCLE\n")
    visit.until_text(" 42\n")
    visit.until_text("FILL")


def test_the_mouse_gives_its_place_and_three_buttons(visit):
    visit.run("""MODE 12:PRINT "ready"
        FOR I%=1 TO 3
        REPEAT MOUSE X%,Y%,B%:UNTIL B%:PRINT ;(X%+5) DIV 10;",";Y% DIV 10;",";B%
        REPEAT MOUSE X%,Y%,B%:UNTIL B%=0:PRINT "let go ";I%
        NEXT""")
    visit.until_text("ready")
    canvas = visit.page.locator("canvas")
    box = canvas.bounding_box()
    for count, button in enumerate(("left", "middle", "right"), 1):
        canvas.click(position={"x": box["width"] / 4, "y": box["height"] * (1 - 765 / 1024)}, button=button)
        visit.until_text(f"let go {count}")
    assert visit.text.split("\n")[1:6:2] == ["32,76,4", "32,76,2", "32,76,1"]


@pytest.mark.parametrize(("mode", "shape"), [(2, 1280 / 1024), (16, 2112 / 1024), (28, 1280 / 960)])
def test_the_screen_has_its_true_shape_and_fills_the_room(visit, mode, shape):
    visit.run(f"MODE {mode}", "--quit")
    visit.until_state("stopped")
    box, room = (visit.page.locator(part).bounding_box() for part in ("canvas", ".stage"))
    assert box["width"] / box["height"] == pytest.approx(shape, abs=0.01)
    assert max(box[side] / room[side] for side in ("width", "height")) == pytest.approx(1, abs=0.01)


def test_sound_is_played_at_its_pitch_unless_it_is_turned_off(visit):
    visit.page.evaluate("""() => {
      window.played = [];
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        played.push(Array.from(this.buffer.getChannelData(0)));
        start.call(this, when);
      };
    }""")
    visit.press("Sound")
    visit.run("SOUND 1,-15,89,4", "--quit", "--machine=bbc")
    visit.until_state("stopped")
    assert visit.page.evaluate("played.length") == 0
    visit.press("Sound")
    visit.run("SOUND 1,-15,89,20", "--quit", "--machine=bbc")
    visit.until_state("stopped")
    levels = [level for level in visit.page.evaluate("played.flat()") if level]
    rises = sum(before < 0 < after for before, after in pairwise(levels))
    assert rises / len(levels) * 44100 == pytest.approx(444, rel=0.05)


def test_an_error_is_shown_with_its_rows_until_the_next_run(visit):
    visit.run('10 A=1\n20 PRINT "<b>x</b>";total')
    visit.until_state("prompt")
    (error,) = visit.errors
    assert (error["line"], error["message"]) == (20, "Unknown or missing variable")
    assert '20 PRINT "<b>x</b>";total\n' in visit.said
    assert visit.page.inner_text(".report mark") == "t"
    visit.page.keyboard.type("PRINT 7*7\n")
    visit.until_text("49")
    visit.until(lambda: "total" not in visit.said)


def test_what_cannot_be_loaded_is_refused_in_words(visit):
    visit.run(b"\r\0\n\x09\xf1")
    visit.until_state("failed")
    assert "p: " in visit.said


def test_a_png_is_refused_by_name(visit):
    Image.new("P", (8, 8)).save(png := io.BytesIO(), "PNG")
    visit.run("*ScreenLoad picture", files={"picture": png.getvalue()})
    visit.until(lambda: "PNG files are not supported" in visit.said)


def test_saved_files_can_be_downloaded_and_do_not_outlast_the_run(visit):
    visit.run('F%=OPENOUT "scores":BPUT#F%,"best":PRINT "written":REPEAT UNTIL FALSE', files={"other": "x"})
    visit.until_text("written")
    visit.press("Stop")
    with visit.page.expect_download() as download:
        visit.page.locator(".saved a").click()
    assert download.value.path().read_bytes() == b"best\n"
    visit.run('PRINT "found ";OPENIN "scores"')
    visit.until_text("found 0")
    assert visit.page.locator(".saved a").count() == 0


@pytest.mark.parametrize(
    "loop",
    [
        "*FX229,1\nON ERROR GOTO 3\nREPEAT A%+=1:UNTIL FALSE",
        "DIM C% 8:P%=C%:[OPT 0:.again B again:]:CALL C%",
        "REPEAT A=GET:UNTIL FALSE",
    ],
)
def test_stop_ends_an_endless_loop_and_run_starts_again(visit, loop):
    visit.run(f'PRINT "ready"\n{loop}')
    visit.until_text("ready")
    visit.press("Stop")
    assert visit.state == "stopped"
    visit.run("PRINT 6*7")
    visit.until_text("42")
    visit.until(lambda: len(visit.page.workers) == 1)


@pytest.mark.parametrize("mishap", ["for (;;);", "throw new Error('lost')"], ids=["hung", "dead"])
def test_the_page_recovers_when_its_worker_is_lost(visit, mishap):
    visit.run('PRINT "ready":REPEAT WAIT:UNTIL FALSE')
    visit.until_text("ready")
    (lost,) = visit.page.workers
    lost.evaluate(f"void setTimeout(() => {{ {mishap} }})")
    if "throw" in mishap:
        visit.until_state("failed")
        assert "has crashed" in visit.said
        visit.faults.clear()
    visit.press("Run")
    visit.until(lambda: visit.page.workers not in ([], [lost]))
    visit.until_state("running")


def test_a_python_that_cannot_start_is_reported(visit):
    said = visit.page.evaluate("""async () => {
      const { runtime } = (await import("./bbcrun/dom.js")).readSettings();
      const files = { ...runtime.files, "pyodide.asm.wasm": runtime.files["pyodide.mjs"] };
      const place = document.createElement("div");
      await new player.constructor(place, new player.runtime.constructor({ files, packages: [] })).run();
      return place.textContent;
    }""")
    assert "could not start in this browser" in said


def test_only_the_last_of_many_runs_is_left_running(visit):
    visit.run('PRINT "first":REPEAT UNTIL FALSE')
    visit.until_text("first")
    visit.page.evaluate("""() => {
      for (const n of [1, 2, 3]) player.run({ words: ["p"], files: { p: `PRINT "run ${n}"` } });
    }""")
    visit.until_state("prompt")
    assert visit.text == "first\nrun 3\n>"


def test_a_second_worker_shares_the_download(visit):
    visit.run()
    visit.until_state("prompt")
    answer = visit.page.evaluate("""async () => {
      const python = await player.runtime.start();
      const answer = await python.call("bbcbasic.frontends.streams.printable", ["a\\tb"]);
      const failure = await python.call("math.sqrt", [-1]).catch(String);
      python.end();
      return [answer, failure.includes("ValueError")];
    }""")
    assert answer == ["a\ufffdb", True]
    assert sum("numpy" in address for address in visit.requests) == 1
    visit.until(lambda: len(visit.page.workers) == 1)


def test_nothing_that_the_engine_uses_has_been_trimmed_away(visit):
    script = """
import importlib, pathlib, re, numpy, bbcbasic
numpy.random.default_rng(1).random(), numpy.unique([1, 1])
top, missing = pathlib.Path(bbcbasic.__path__[0]).parent, set()
for path in (path for package in ("bbcbasic", "vdu") for path in (top / package).rglob("*.py")):
    try:
        importlib.import_module(re.sub("(/__init__)?.py$", "", str(path.relative_to(top))).replace("/", "."))
    except ModuleNotFoundError as error:
        missing.add(error.name)
assert missing <= {"lark", "pygls", "lsprotocol"}, missing
"""
    call = """async (script) => {
      await player.stop();
      return (await player.prepare()).call("builtins.exec", [script, {}]).then(() => "whole", String);
    }"""
    assert visit.page.evaluate(call, script) == "whole"
