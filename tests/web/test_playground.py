"""The playground, as a visitor uses it."""

import base64
import zlib
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from web_rig import PATIENCE, Visit, public_hosts

from bbcbasic.program.loading.forms import load_program

# Made by the first release. It must always open.
FIXED_LINK = "#1.eJzz9XdxVTDnCgjy9AtRUDq0WMnaTMvcWkkhrSg_V0HJui7A0d2VCwC98goC.bbc"
FIXED_TEXT = 'MODE 7\nPRINT "£";6*7;" from ";~PAGE\n'
MARKUP = "<img src=x id=injected>"
NO_PYTHON = "window.fetch = () => new Promise(() => {});"
AS_DROPPED = """([name, bytes]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([new Uint8Array(bytes)], name));
  return transfer;
}"""

expect.set_options(timeout=1000 * PATIENCE)


def link_to(text, machine="archimedes"):
    return f"#1.{base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip('=')}.{machine}"


def text_in(visit):
    return visit.page.evaluate("import('./bbcrun/playground.js').then(({ editor }) => editor.text)")


def shows(visit, text):
    visit.until(lambda: text_in(visit) == text)


def write(visit, text):
    visit.page.get_by_role("textbox", name="The program").focus()
    visit.page.keyboard.press("Control+a")
    visit.page.keyboard.insert_text(text)
    shows(visit, text)


def follow(visit, fragment):
    visit.page.evaluate("fragment => { heard.text.length = 0; location.hash = fragment; }", fragment)


def choose(visit, label):
    visit.page.get_by_label("Your programs").select_option(label=label)


def reload(visit):
    visit.page.reload()
    visit.page.wait_for_selector(".cm-editor")


@pytest.fixture(scope="module")
def address(publish):
    return publish("--playground", "--offline")


@pytest.fixture(scope="module")
def shared_page(browser, address):
    with browser.new_context() as context:
        yield Visit(context.new_page()).open(address + FIXED_LINK)


@pytest.fixture
def visit(shared_page):
    """One page serves all the tests that need Python."""
    yield shared_page
    shared_page.page.evaluate("player.stop().then(() => { heard.text.length = 0; })")
    faults, shared_page.faults[:] = list(shared_page.faults), []
    assert faults == []


@pytest.fixture
def early(visitor, address):
    """Opens the page for a new visitor, whose Python is still on its way."""

    def make(script="", **options):
        visit = visitor(**options)
        visit.page.add_init_script(NO_PYTHON + script)
        return visit.open(address)

    return make


# Running


def test_a_link_of_the_first_format_plays_on_its_machine(visit, address):
    follow(visit, FIXED_LINK)
    visit.until_text("42 from 1900")
    assert text_in(visit) == FIXED_TEXT
    assert all(request.startswith((address, "blob:")) for request in visit.requests)


def test_the_first_example_draws_and_has_no_marks(visit):
    follow(visit, "#example=rose")
    visit.until(lambda: visit.page.evaluate("new Set(player.screen.picture.data).size") > 20)
    expect(visit.page.locator("#marks")).to_have_text("No mistakes found")


def test_the_checker_works_while_a_program_hangs_and_stop_ends_it(visit):
    write(visit, '*FX229,1\nPRINT "looping":REPEAT UNTIL FALSE')
    visit.page.keyboard.press("Control+Enter")
    visit.until_text("looping")
    write(visit, "score=1\nPRINT scroe")
    expect(visit.page.locator(".cm-lintRange-error")).to_have_text("scroe")
    expect(visit.page.locator(".keyword")).to_have_text("PRINT")
    expect(visit.page.locator("#size")).to_have_text("24 bytes")
    visit.press("1 error")
    expect(visit.page.locator(".cm-panel-lint")).to_contain_text("Did you mean score?")
    assert visit.state == "running"
    visit.press("Stop")
    visit.press("Prompt")
    visit.until_state("prompt")
    visit.page.keyboard.type("PRINT 6*7\n")
    visit.until_text("42")


def test_keys_go_only_to_the_side_that_has_the_focus(visit):
    program = 'PRINT "go:";:REPEAT PRINT GET$;"!";:UNTIL FALSE:REM '
    write(visit, program)
    keyboard, editor = visit.page.keyboard, visit.page.get_by_role("textbox", name="The program")
    keyboard.press("Control+Enter")
    visit.until_text("go:")
    editor.focus()
    keyboard.type("1")
    visit.page.locator("canvas").click()
    keyboard.type("2")
    visit.until_text("go:2!")
    keyboard.press("Escape")
    visit.until_text("Escape")
    expect(editor).to_be_focused()
    assert text_in(visit) == program + "1"


def test_an_error_is_explained_and_its_row_is_marked_though_it_has_moved(visit):
    write(visit, '100 PRINT "press"\n200 x=GET*0\n300 PRINT 1/x')
    visit.press("Run")
    visit.until_text("press")
    visit.page.get_by_role("textbox", name="The program").press("Control+Home")
    visit.page.keyboard.press("Enter")
    visit.page.locator("canvas").click()
    visit.page.keyboard.press("Space")
    expect(visit.page.locator(".failed")).to_have_text("300 PRINT 1/x")
    assert "Division by zero at line 300" in visit.said and "x = 0" in visit.said
    visit.page.keyboard.press("Escape")
    visit.page.keyboard.type("+1")
    assert text_in(visit).endswith("1/x+1")


def test_tab_completes_and_a_keyword_has_its_help(visit):
    write(visit, "c")
    visit.page.keyboard.type("irc")
    expect(visit.page.get_by_role("option", name="CIRCLE")).to_be_visible()
    visit.page.wait_for_timeout(100)  # CodeMirror takes no choice from a list that has only just opened.
    visit.page.keyboard.press("Tab")
    shows(visit, "CIRCLE")
    visit.page.keyboard.press("F1")
    expect(visit.page.locator(".help")).to_contain_text("CIRCLE FILL")


def test_a_stranger_s_markup_stays_text_and_the_visitor_s_work_is_out_of_reach(visit):
    write(visit, 'X=OPENOUT "diary":CLOSE#X:PRINT "kept"')
    visit.press("Run")
    visit.until_text("kept")
    follow(visit, link_to(f'*CAT\nPROCa:GOTO "{MARKUP}"\nDEF PROCa:REM {MARKUP}\nERROR 1,"{MARKUP}"'))
    expect(visit.page.locator(".report")).to_contain_text(MARKUP)
    assert "shared" in visit.text and "diary" not in visit.text
    visit.page.locator(".routine").first.hover()
    expect(visit.page.locator(".help")).to_contain_text(MARKUP)
    assert visit.page.locator("img:not(.cm-widgetBuffer), #injected").count() == 0


def test_files_open_and_save_in_both_forms(visit):
    text = '   10PRINT "£"\n   20GOTO 10\n'
    image = load_program(text.encode(), "").image

    def save(button):
        visit.press("Save")
        visit.page.get_by_label("Name").fill("pound")
        with visit.page.expect_download() as download:
            visit.press(button)
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    with visit.page.expect_file_chooser() as chooser:
        visit.press("Open")
    chooser.value.set_files({"name": f"{MARKUP},ffb", "mimeType": "", "buffer": image})
    shows(visit, text)
    expect(visit.page.locator("#programs option:checked")).to_have_text(MARKUP)
    assert save("Save as text") == ("pound.bas", text.encode())
    assert save("Save tokenised") == ("pound.bbc", image)
    dropped = visit.page.evaluate_handle(AS_DROPPED, [MARKUP, list(image[:-6])])
    visit.page.dispatch_event(".cm-content", "drop", {"dataTransfer": dropped})
    expect(visit.page.locator("#notice")).to_contain_text(f"{MARKUP}: Bad program")
    assert text_in(visit) == text


# Links and drafts


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_share_gives_a_link_with_the_text_and_the_machine(early, has_clipboard):
    script = "" if has_clipboard else "delete Navigator.prototype.clipboard"
    visit = early(script, permissions=["clipboard-read", "clipboard-write"])
    write(visit, FIXED_TEXT)
    visit.page.get_by_label("Machine").select_option("arm2")
    visit.press("Share")
    field = visit.page.get_by_label("Link", exact=True)
    expect(field).to_be_focused()
    expect(visit.page.locator("#copied")).to_contain_text("been copied" if has_clipboard else "Copy the link")
    link = visit.page.evaluate("navigator.clipboard?.readText() ?? String(getSelection())")
    assert link == field.input_value()
    follow(visit, link.partition("#")[2])
    expect(field).to_be_hidden()
    friend = early().open(link + ").")
    shows(friend, FIXED_TEXT)
    expect(friend.page.get_by_label("Machine")).to_have_value("arm2")


def test_a_bad_link_is_named_and_changes_nothing(early):
    visit = early()
    write(visit, "REM mine")
    for fragment, words in [
        (FIXED_LINK[:-9], "damaged or cut short"),
        (link_to("A" * 2**28), "at most 1 MB"),
        (FIXED_LINK[:20] + FIXED_LINK[24:], "damaged or cut short"),
        (FIXED_LINK.replace("#1", "#2"), "newer playground"),
        (FIXED_LINK[:-1], "damaged or cut short"),
        ("#example=none", "no example"),
    ]:
        follow(visit, fragment)
        expect(visit.page.locator("#notice")).to_contain_text(words)
        assert text_in(visit) == "REM mine"


def test_work_survives_a_reload_a_link_and_an_example(early, address):
    visit = early()
    expect(visit.page.locator(".keyword").first).to_have_text("REM")
    write(visit, "REM mine")
    reload(visit)
    shows(visit, "REM mine")
    visit.open(address + FIXED_LINK)
    shows(visit, FIXED_TEXT)
    visit.page.go_back()
    shows(visit, "REM mine")
    visit.page.go_forward()
    shows(visit, FIXED_TEXT)
    write(visit, "REM theirs, changed")
    reload(visit)
    shows(visit, "REM theirs, changed")
    choose(visit, "rheolism: Tetris in one line")
    expect(visit.page.locator("#about")).to_contain_text("4 left")
    choose(visit, "rose")
    shows(visit, "REM mine")
    visit.page.once("dialog", lambda dialog: dialog.accept())
    visit.press("Delete")
    shows(visit, "REM theirs, changed")
    assert visit.page.evaluate("localStorage.length") == 1


def test_a_draft_of_the_first_format_opens(early):
    visit = early("""
        localStorage["bbcrun-draft-1:7-7"] = '{"name":"old","text":"CLS","machine":"bbc","time":1}';
        localStorage["bbcrun-draft-1:damaged"] = "{"; """)
    shows(visit, "CLS")
    expect(visit.page.get_by_label("Machine")).to_have_value("bbc")


def test_two_tabs_both_keep_their_changes(early, address):
    one = early()
    write(one, "REM first")
    other = Visit(one.page.context.new_page())
    other.page.add_init_script(NO_PYTHON)
    shows(other.open(address), "REM first")
    write(other, "REM other")
    one.until(lambda: "REM other" in one.page.evaluate("JSON.stringify(localStorage)"))
    write(one, "REM one")
    expect(one.page.locator("#notice")).to_contain_text("Another tab has changed rose")
    for visit, text in (one, "REM one"), (other, "REM other"):
        reload(visit)
        shows(visit, text)


@pytest.mark.parametrize(
    ("fault", "script"),
    [
        ("blocked", "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })"),
        ("full", "for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage[n] = 'x'.repeat(n); } catch {}"),
    ],
    ids=["blocked", "full"],
)
def test_storage_that_fails_is_said_and_the_page_still_holds_the_work(early, fault, script):
    visit = early(script)
    write(visit, "REM mine")
    expect(visit.page.locator("#storage")).to_contain_text(f"storage is {fault}")
    choose(visit, "New program")
    shows(visit, "")
    choose(visit, "rose")
    shows(visit, "REM mine")


# The page


def test_the_download_is_at_most_13_mb(served, address):
    root, host = served
    files = (path for path in (root / unquote(address.removeprefix(f"{host}/"))).rglob("*") if path.is_file())
    assert 10e6 < sum(len(zlib.compress(path.read_bytes())) for path in files) <= 13e6


def test_run_after_a_failed_download_brings_the_checker_back_too(visitor, address):
    visit = visitor()
    visit.page.route("**/numpy*", lambda route: route.abort())
    visit.open(address).until_state("failed")
    expect(visit.page.locator("#marks")).to_contain_text("could not be fetched")
    visit.page.unroute_all()
    visit.press("Run")
    expect(visit.page.locator("#marks")).to_have_text("No mistakes found")
    expect(visit.page.locator(".keyword").first).to_have_text("REM")


def test_a_phone_has_the_screen_with_the_editor_or_with_keys(early):
    page = early(phone=True).page
    canvas, editor, keypad = (page.locator(part) for part in ("canvas", "#editor", ".keypad"))
    for size in {"width": 360, "height": 640}, {"width": 740, "height": 340}:
        page.set_viewport_size(size)
        for shown, hidden, way_on in (editor, keypad, ".stage"), (keypad, editor, "#edit"):
            expect(hidden).to_be_hidden()
            for part in canvas, shown, *page.locator(".control:visible, select:visible").all():
                expect(part).to_be_in_viewport(ratio=0.99)
            page.tap(way_on)


def test_the_editor_comes_from_the_pinned_public_copies(visitor, publish):
    visit = visitor()
    visit.page.add_init_script(NO_PYTHON)
    public_hosts(visit)
    address = publish("--playground")
    write(visit.open(address), "CLS")
    assert any("/@codemirror/view@" in request for request in visit.requests)
    spoilt = visitor()
    public_hosts(spoilt, "src/style-mod.js")
    spoilt.page.goto(address)
    expect(spoilt.page.locator("#unable")).to_contain_text("missing or changed")
