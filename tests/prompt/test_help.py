"""HELP: that its examples are true, that its tables follow the source, and how it is asked."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from manual import ROOT, exchanges, fences, type_examples

from bbcbasic import Session
from bbcbasic.bundled import HELP_PAGES
from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import Fault
from bbcbasic.machine.host import Host
from bbcbasic.machine.keys import KEY_NUMBERS
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.program.tokens.keywords import KEYWORDS, TOKEN
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.prompt.help import help_as_markdown, help_on
from bbcbasic.prompt.help.entries import entry_named, read_entries
from bbcbasic.prompt.prompt import Prompt

ENTRIES = read_entries()
each_entry = pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.title)


def ask(topic):
    return Session().execute(f"HELP {topic}")


def typed_in(entry):
    return [line for _, body in fences(entry.markdown, "prompt") for line, _ in exchanges(body, ">")]


def items_in(name):
    blocks = fences(entry_named(name).markdown, "columns")
    return [item.rsplit(" ", 1) for _, body in blocks for item in re.split("  +|\n", body.strip())]


class Reader(Host):
    """Types a key whenever the machine waits, and keeps the screen's rows as they were before each."""

    def __init__(self, machine, keys):
        self.machine, self.keys, self.screens = machine, iter(keys), []

    def wait_for_key(self, seconds):
        cells = self.machine.vdu.display.cells(0).characters
        self.screens.append(["".join(map(chr, row)).rstrip() for row in cells])
        if key := next(self.keys, None):
            self.machine.keyboard.strike(*(("escape", "") if key == "\x1b" else ("", key)))
        else:
            self.machine.keyboard.end_input()


def screens_while_typing(keys):
    machine = Machine(ARCHIMEDES, host=lambda machine: Reader(machine, keys))
    prompt = Prompt(Interpreter(machine))
    prompt.interact()
    return machine.host.screens


# The entries


@each_entry
def test_an_entry_has_examples_that_print_what_is_shown(entry):
    if entry.title == "EDIT":  # it needs the line editor
        screen = screens_while_typing("".join(f"{line}\r" for line in typed_in(entry)))[-1]
        assert screen[2] == f">{typed_in(entry)[0]}"
    else:
        type_examples(entry.markdown)


@pytest.mark.parametrize("width", [19, 39, 79])
def test_every_entry_fits_the_screen_and_keeps_none_of_its_marks(width):
    for entry in ENTRIES:
        rows = help_on(entry.names[0], width)
        assert max(map(len, rows)) <= width, entry.title
        assert not re.search(r"``|\*\*|\]\(|\| ---|[^ -~£]", "".join(rows)), entry.title


def test_examples_fit_40_columns_but_for_envelope():
    wide = [line for entry in ENTRIES for line in typed_in(entry) if len(f">{line}") > 39]
    assert [line.split()[0] for line in wide] == ["ENVELOPE"]


def test_every_keyword_has_an_entry_whose_example_uses_it():
    words = {keyword.word for keyword in KEYWORDS} | {"BY", "LISTO", "REPORT$", "SUMLEN", "TIME$", "TOP"}
    unused = {word for word in words if not any(word in line for line in typed_in(entry_named(word)))}
    assert unused == {"COLOR", "TWINO"}


def test_no_name_has_two_entries():
    names = [name for entry in ENTRIES for name in entry.names]
    assert len(names) == len(set(names))


def test_what_an_entry_says_to_ask_has_an_answer():
    topics = {
        topic for entry in ENTRIES for topic in re.findall(r"\bHELP ([A-Z ]*[A-Z])\b(?!\. )", entry.markdown)
    }
    assert {"MODES", "PLOT CODES"} < topics
    assert {topic for topic in topics if not entry_named(topic)} == {"ERRORS", "KEY Z", "VO"}


def test_a_wheel_has_the_pages():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]
    for page in HELP_PAGES:
        inside = build["targets"]["wheel"]["force-include"][f"docs/{page.name}"]
        assert inside == f"bbcbasic/bundle/docs/{page.name}"


# The tables


def test_the_keys_are_the_keyboard_s():
    listed = {name.lower().replace(" ", ""): -int(number) - 1 for name, number in items_in("KEYS")}
    assert listed == KEY_NUMBERS


def test_the_abbreviations_are_the_shortest_that_the_tokeniser_takes():
    def shortest(word):
        forms = (f"{word[:size]}." for size in range(1, len(word) - 1))
        return next((form for form in forms if tokenise(form.encode(), start=False) == TOKEN[word]), None)

    words = TOKEN.keys() - {"COLOR"}
    assert dict(items_in("ABBREVIATIONS")) == {word: shortest(word) for word in words if shortest(word)}


def test_each_of_the_language_s_errors_is_under_its_number():
    for fault in Fault:
        number, message = fault.value
        assert message in entry_named(f"ERROR {number}").messages


@pytest.mark.parametrize("entry", [e for e in ENTRIES if e.is_error], ids=lambda entry: entry.title)
def test_an_error_s_example_raises_its_number(entry):
    assert type_examples(entry.markdown).number == int(entry.names[0])


def test_the_colours_are_the_palette_s():
    names = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
    rows = re.findall(r"^\| (\d) \|(.*)\|$", entry_named("COLOURS").markdown, re.MULTILINE)
    for column, (mode, count) in enumerate([(9, 8), (1, 4), (4, 2)]):
        basic = Session()
        basic.execute(f"MODE {mode}")
        true = [names[(r > 0) + 2 * (g > 0) + 4 * (b > 0)] for r, g, b in basic.vdu.palette[:count]]
        assert [cells.split("|")[column].strip() for _, cells in rows] == true + [""] * (8 - count)


# Asking


@pytest.mark.parametrize(
    ("topic", "start"),
    [
        ("mid", "MID$\n"),
        ("MID$(", "MID$\n"),
        ("P.", "PRINT\n"),
        ("PRINT#", "PRINT#, INPUT#\n"),
        ("bget", "BPUT#, BGET#, GET$#\n"),
        ("on  error", "ON ERROR\n"),
        ("ON ERROR LOCAL", "ON ERROR\n"),
        ("CIRCLE FILL", "CIRCLE\n"),
        ("INKEY(-99)", "INKEY, INKEY$\n"),
        ("@%", "Number format\n"),
        ("COLOURS", "Colours\n"),
        ("VDU 23", "VDU 23\n"),
        ("ENDW", "ENDWHILE\n"),
        (".", "ABS "),
        ("26", "Error 26: Unknown or missing variable\n"),
        ("ERROR 26", "Error 26:"),
        ("ERROR 99", "There is no help on that error."),
        ("ERRORS", "No.  Error\n0    Stopped\n"),
        ("Mistake at line 30", "Error 4:"),
        ("Missing ENDIF", "Error 49:"),
        ("Type mismatch: string needed", "Error 6:"),
        ("File 'x' not found", "Error 214:"),
        ("subscript", "Error 15:"),
        ("no room", "Error 0:"),
        ("room", "No.  Error\n0 "),
        ("KEY z", "INKEY(-98) is TRUE while Z is down."),
        ("KEY page up", "INKEY(-64) "),
        ("KEY left arrow", "INKEY(-26) "),
        ("KEY RETURN", "INKEY(-74) "),
        ("KEY ?", "INKEY(-105) is TRUE while / is down."),
        ("KEY £", "INKEY(-47) "),
        ("KEY `", "INKEY(-46) is TRUE while ` is down."),
        ("KEY 1", "INKEY(-49) "),
        ("KEY -1", "INKEY(-1) is TRUE while SHIFT or"),
        ("KEY -73", "INKEY(-73) is TRUE while ; or ' is down."),
        ("KEY -127", "There is no such key."),
        ("*FX", "Star commands have their own help"),
        ("PRNT", "Unknown keyword. Did you mean PRINT?"),
        ("nonsense", "Unknown keyword. HELP . lists them all."),
    ],
)
def test_a_topic_is_found(topic, start):
    assert ask(topic).startswith(start)


def test_help_alone_gives_the_subjects_and_the_memory():
    text = ask("")
    assert "ABBREVIATIONS" in text and "The program size is 2 bytes" in text


@given(st.sampled_from(["", "KEY ", "ERROR "]), st.text(max_size=12), st.integers(0, 80))
def test_any_topic_has_an_answer_at_any_width(start, text, width):
    assert help_on(start + text, width)


def test_an_editor_gets_markdown_with_no_links():
    text = help_as_markdown("inkey$")
    assert text.startswith("`INKEY(time)` waits") and "```text\n>IF INKEY(-99)" in text and "](" not in text
    assert help_as_markdown("score") is None


def test_a_long_entry_waits_at_each_screenful_and_escape_ends_it():
    rows = help_on("ERRORS", 79)
    *_, waiting, _, after = screens_while_typing("HELP ERRORS\r  ")
    assert waiting[:24] == [">HELP ERRORS", *rows[:22], "-- Press a key --"]
    assert after == [*rows[-31:], ">"]
    assert rows[22] not in screens_while_typing("HELP ERRORS\r\x1b")[-1]
