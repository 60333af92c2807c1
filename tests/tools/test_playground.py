"""What the playground's editor asks of Python, and its page as published. tests/web uses it in a browser."""

import doctest
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from manual import ROOT

from bbcbasic.cli.examples import all_examples
from bbcbasic.cli.options import parse_options
from bbcbasic.program.tokens.image import Line, join_lines
from bbcbasic.tools import playground
from bbcbasic.tools.cli import main
from bbcbasic.tools.playground import complete, hover, marks, open_file, outline, tokenised
from bbcbasic.tools.publishing.pins import read_pins
from bbcbasic.tools.publishing.playground import MACHINES

WIDE = 'REM \N{ROCKET}\nPRINT "\N{ROCKET}";'  # JavaScript counts each rocket as two.


def units(text):
    return len(text.encode("utf-16-le")) // 2


def cut(text, start, end):
    return text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")


def words_for(text, is_asked_for=False):
    found = complete(text.encode(), units(text), is_asked_for)
    return found and (cut(text, found["from"], units(text)), [each["label"] for each in found["options"]])


def test_its_example():
    assert doctest.testmod(playground) == (0, 1)


def test_positions_are_counted_as_javascript_counts():
    text = WIDE + "SQR 4"
    assert [cut(text, start, end) for start, end, _ in outline(text.encode())["spans"][-2:]] == ["SQR", "4"]
    found = hover(text.encode(), units(WIDE))
    assert cut(text, found["from"], found["to"]) == "SQR"
    assert found["text"].startswith("SQR(x) is the square root")
    assert words_for(WIDE + "sq") == ("sq", ["SQR"])


def test_a_mark_is_on_what_is_at_fault():
    text = "score=1\nPRINT scroe"
    (mark,) = marks(text.encode())
    assert (cut(text, mark["from"], mark["to"]), mark["severity"]) == ("scroe", "error")
    assert "score?" in mark["message"]


def test_text_that_will_not_load_has_colours_but_no_size_and_no_tokenised_file():
    data = b'CLS\nPRINT "' + b"x" * 300
    assert outline(data).keys() == {"spans"}
    assert tokenised(data, "long")["refusal"].startswith("long, line 2: Line too long")


def test_a_program_that_is_too_long_to_study_can_still_be_saved():
    data = b"REM " + b"x" * 240 + b"\n"
    assert (
        outline(data * 1100) == marks(data * 1100) == {"refusal": "Over 256 KB: too long to colour or check"}
    )
    assert len(tokenised(data * 1100, "long")) == 246 * 1100 + 2


def test_completion_keeps_out_of_the_way_unless_it_is_asked_for():
    assert words_for("s") is words_for("END") is words_for('PRINT "sq') is None
    assert "ENDPROC" in words_for("END", is_asked_for=True)[1]


def test_a_routine_shows_its_definition_and_a_variable_nothing():
    data = b"PROCa(x)\nDEF PROCa(n):REM `**"
    assert hover(data, 1)["text"] == "DEF PROCa(n):REM `**"
    assert hover(data, 6) is None


@given(st.lists(st.sampled_from(["PRINT", "P.", "10", *' "\n\t:x[£\0\r\ufeff\N{ROCKET}'])), st.data())
def test_every_position_is_in_the_text(parts, data):
    text = "".join(parts).replace("\r", "\n")  # as CodeMirror does
    source, at = text.encode(), data.draw(st.integers(0, units(text)))
    assert all(0 <= start < end <= units(text) for start, end, _ in outline(source)["spans"])
    for each in filter(None, [*marks(source), hover(source, at), complete(source, at, True)]):
        assert 0 <= each["from"] <= each.get("to", at) <= units(text)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b'\xef\xbb\xbfP."\xc2\xa3"\r\n\r\n  END', 'P."£"\n\n  END\n'),
        (b'P."\xa3\x81"\n\rEND\n\r', 'P."£\x81"\nEND\n'),
        (join_lines([Line(10, b'\xf1"\xa3"')]), '   10PRINT"£"\n'),
        (b"\x05\x0a\x00\xdb\r\x00\xff\xff", "   10CLS\n"),
        (b"REM" + b"x" * 300, "REM" + "x" * 300 + "\n"),
    ],
    ids=["Windows", "spooled", "tokenised", "Russell's", "too long"],
)
def test_a_file_opens_as_text(data, text):
    assert open_file(data, "game.bas,fd1") == {
        "name": "game",
        "text": text,
        "machine": "archimedes",
        "notes": [],
    }


def test_latin_1_that_would_be_taken_for_a_post_opens_as_the_same_program():
    data = b'10\xf1"HI"\n'
    opened = open_file(data, "a")
    assert tokenised(opened["text"].encode(), "a") == tokenised(data, "a")
    assert opened["machine"] == "archimedes"


def test_what_text_cannot_hold_is_said():
    opened = open_file(join_lines([Line(10, b"\xe7a\xf1")]) + b"tail", "a")
    assert opened["text"] == "   10IFa PRINT\n"
    assert "4 bytes after" in opened["notes"][0] and "given a space" in opened["notes"][1]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        ("a", b"\r\0\x0a\x20\xf1", "Bad program"),
        ("a.ssd", b"", "is a disc"),
    ],
)
def test_what_is_no_program_is_refused(name, data, cause):
    assert cause in open_file(data, name)["refusal"]


def test_the_page_has_the_examples_and_every_module_that_it_imports():
    assert main(["publish", "--playground", "--title=Club", "-o", "site"]) == 0
    page = Path("site/index.html").read_text("utf-8")
    settings, import_map = (json.loads(each) for each in re.findall(r">(\{.*?)</script>", page))
    machines = {example["name"]: example["machine"] for example in settings["examples"]}
    assert list(machines) == ["rose", *(example.name for example in all_examples())]
    assert machines["marble"] == "bbc"
    scripts = "".join(path.read_text("utf-8") for path in Path("site/bbcrun").glob("*.js"))
    for name in re.findall(r'from "(.*)";', scripts):
        assert name in import_map["imports"] or Path("site/bbcrun", name).is_file()
    assert "<h1>Club</h1>" in page


def test_types_are_checked_against_the_versions_that_are_published():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    for pin in read_pins().values():
        assert not pin.module or packages[f"node_modules/{pin.name}"]["version"] == pin.version


def test_the_machines_that_links_name_are_still_there():
    assert MACHINES.keys() >= {"archimedes", "arm2", "bbc", "bbc-full"}
    assert parse_options(MACHINES["arm2"]["words"]).pace == "arm2"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "name a PROGRAM"),
        (["--playground", "a.bas"], "takes no PROGRAM"),
        (["--playground", "--machine=bbc"], "--machine is for a PROGRAM"),
    ],
)
def test_a_wrong_call_is_refused(words, cause, capfd):
    assert main(["publish", *words, "-o", "site"]) == 2
    assert cause in capfd.readouterr().err
    assert not Path("site").exists()
