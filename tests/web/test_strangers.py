"""A page may be running anyone's program."""

import pytest


def test_an_offline_page_asks_nothing_of_any_other_place(visit, rheolism):
    visit.run("PRINT 1")
    visit.until_state("prompt")
    assert [address for address in visit.requests if not address.startswith((rheolism, "blob:"))] == []


def test_the_policy_holds_in_the_page_and_in_its_worker(visit, served):
    visit.run()
    visit.until_state("prompt")
    elsewhere = served[1].replace("127.0.0.1", "localhost")
    attempt = """(address) => new Promise((resolve) => {
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
      const request = new XMLHttpRequest();
      request.open("GET", address);
      request.send();
      setTimeout(resolve, 20000, "allowed");
    })"""
    for place in visit.page, visit.page.workers[0]:
        assert place.evaluate(attempt, elsewhere) == "connect-src"
    visit.requests[:] = [address for address in visit.requests if not address.startswith(elsewhere)]


@pytest.mark.parametrize("name", ["^.^.lib", "../../lib/python314.zip", "/lib/python314.zip", "$.^"])
def test_a_program_cannot_find_python(visit, name):
    visit.run(f'ON ERROR PRINT "found 0":END\nSYS "OS_File",17,"{name}" TO T%:PRINT "found ";T%')
    visit.until_state("prompt")
    assert "found 0" in visit.text


@pytest.mark.parametrize("name", ["../x", "/lib/x", ".hidden", "", "p/x"])
def test_files_cannot_be_put_outside_the_programs_folder(visit, name):
    visit.run("END", files={name: "x"})
    visit.until_state("failed")
    assert "cannot be the name of a file" in visit.said


def test_what_was_typed_in_one_run_is_not_there_in_the_next(visit):
    visit.run()
    visit.until_state("prompt")
    visit.page.keyboard.insert_text("10 REM secret\n")
    visit.page.keyboard.type("REM secret\nQUIT\n")
    visit.until_state("stopped")
    assert "kept" not in visit.said
    visit.run()
    visit.until_state("prompt")
    visit.page.keyboard.press("ArrowUp")
    visit.page.keyboard.type("\nOLD\nLIST\nPRINT 6*7\n")
    visit.until_text("42")
    assert "secret" not in visit.text


def test_a_programs_words_stay_text(visit):
    visit.run('ERROR 1,"<img src=x>"', files={"<i>name": "x"})
    visit.until_state("prompt")
    visit.page.keyboard.type('SAVE "<u>x"\n')
    visit.until(lambda: visit.page.locator(".saved a").count() or len(visit.errors) > 1)
    assert visit.errors[0]["rows"][0].startswith("<img src=x>")
    assert visit.page.locator("img, i, u").count() == 0


def test_a_flood_sends_little_to_a_page_that_is_hidden(visit):
    visit.run('REPEAT PRINT "flood ";I%:I%+=1:UNTIL FALSE')
    visit.until_text("flood")
    updates, seconds, longest = visit.page.evaluate("""async () => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      heard.text.length = 0;
      const start = performance.now();
      await new Promise((resolve) => setTimeout(resolve, 2000));
      delete document.hidden;
      const lengths = heard.text.map((text) => text.length);
      return [lengths.length, (performance.now() - start) / 1000, Math.max(...lengths)];
    }""")
    assert updates <= 2 * (seconds + 1)
    assert longest <= 2**16
