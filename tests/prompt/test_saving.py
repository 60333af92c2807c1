"""SAVE and TEXTSAVE harm no file."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bbcbasic import BasicError, Session
from bbcbasic.bundled import PROGRAMS
from bbcbasic.program.tokens.image import Line, join_lines
from bbcbasic.program.tokens.tokeniser import tokenise_line
from bbcbasic.prompt.history import History

TESTS = Path(__file__).parents[1]
LISTINGS = [*PROGRAMS.glob("*.bas"), *(TESTS / "inputs").glob("*.bas")]
FILE = Path("p.bas")


def edited(data, typed):
    FILE.write_bytes(data)
    Session().execute(f'LOAD "p.bas"\n{typed}\nSAVE')
    assert os.listdir() == ["p.bas"]
    return FILE.read_bytes()


def refusal(basic, typed):
    with pytest.raises(BasicError) as caught:
        basic.execute(typed)
    return caught.value.message


@pytest.mark.parametrize("path", LISTINGS, ids=lambda path: path.name)
def test_a_listing_comes_back_byte_for_byte_and_takes_a_new_line(path):
    shutil.copy(path, FILE)
    basic = Session()
    basic.execute('LOAD "p"\nSAVE\nSAVE "copy.bas"')
    assert FILE.read_bytes() == Path("copy.bas").read_bytes() == path.read_bytes()
    basic.execute('60000REM new\nSAVE "p.bas"')
    assert b"REM new" in FILE.read_bytes()
    if "base2048" not in path.name:
        assert set(path.read_bytes().splitlines()) <= set(FILE.read_bytes().splitlines())


@pytest.mark.parametrize("way", ['LOAD "p.bas"', 'TEXTLOAD "P/BAS"', 'CHAIN "p"', None])
def test_bare_save_finds_the_file_however_it_was_loaded(way):
    FILE.write_bytes(b"REM >other\n\nP.1\n")
    basic = Session()
    basic.execute(way) if way else basic.load(FILE)
    basic.execute("*CDIR d\n*DIR d\n40END\nSAVE")
    assert FILE.read_bytes() == b"REM >other\n\nP.1\nEND\n"


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        (b"P.1\r\n\r\n\tP.2  \r\nP.3", "15a=1\n40b=2\n50END", b"P.1\r\na=1\r\n\r\n\tP.2  \r\nb=2\r\nEND"),
        (b"P.1\n\nP.2\n", "10\n5CLS\nRENUMBER 100", b"CLS\n\nP.2\n"),
        (b"P.1\nP.2\nG.20\n", "5CLS", b"CLS\nP.1\nP.2\nGOTO30\n"),
        (b"GOS.500\nEND\n500 P.\nRET.\n", "15GOSUB 30", b"GOS.500\nGOSUB 500\nEND\n500 P.\nRET.\n"),
        (b"x=1\nG.x*100\n100 P.\nEND\n", "50CLS", b"x=1\nG.x*100\n50CLS\n100 P.\nEND\n"),
        (b"#!bbcrun\n 10 P.1\n\n 20 P.2\n", "15 CLS\n20", b"#!bbcrun\n 10 P.1\n\n 15 CLS\n"),
        (b"NEW\r1P.1\r\r2G.1\rRUN\r", "RENUMBER", b"NEW\r10P.1\r\r20GOTO10\rRUN\r"),
        (b"20 P.2\n10 P.1\n", "20 END", b"20 END\n10 P.1\n"),
        (b'10 P."\xa3"\n', '20 P."é"', b'10 P."\xa3"\n20 PRINT"\xe9"\n'),
        (b"\xef\xbb\xbf10 P.\n", '5 P."é"', b'\xef\xbb\xbf5 PRINT"\xc3\xa9"\n10 P.\n'),
        (b"10 P.1\n   :P.2\n20 P.3\n  :P.4\n", "20 END", b"10 P.1\n   :P.2\n20 END\n"),
        ("0ô\u0181\nñ1\n".encode(), "30END", "0ô\u0181\nñ1\n30END\n".encode()),
    ],
)
def test_an_edit_changes_only_its_own_rows(before, typed, after):
    assert edited(before, typed) == after


ROWS = st.lists(st.sampled_from(["", "P.1", "  N.", "REM x ", "G.10", "a=1"]), min_size=1, max_size=6)


@settings(max_examples=40)
@given(ROWS, st.integers(1, 70), st.sampled_from(["\n", "\r\n", "\r"]))
def test_a_line_put_into_an_unnumbered_file_adds_one_row(rows, number, end):
    rows = ["CLS", *rows]
    place = min(number, len(rows))
    after = edited("".join(row + end for row in rows).encode(), f"{10 * place + 5}END")
    assert after.decode().split(end) == [*rows[:place], "END", *rows[place:], ""]


@pytest.mark.parametrize(
    ("before", "typed", "cause"),
    [
        (b"10 x=6 AND y\n20 y=x OR y\n", "CRUNCH 3", "line 20 would not load back"),
        (b"x=2\nGOTO x*10\n", "5CLS", "works out a line number"),
        (b"GOTO 20\nCLS\nEND\n", "20", "line 20, which is not there"),
    ],
)
def test_what_cannot_be_text_is_refused_and_nothing_is_written(before, typed, cause):
    FILE.write_bytes(before)
    basic = Session()
    basic.execute(f'LOAD "p.bas"\n{typed}')
    assert cause in refusal(basic, "SAVE")
    assert cause in refusal(basic, 'SAVE "new.bas"')
    assert (os.listdir(), FILE.read_bytes()) == (["p.bas"], before)


def test_a_code_that_the_files_encoding_lacks_is_refused():
    with pytest.raises(BasicError, match="no code 129"):
        edited(b"10 PRINT \x93a\x94\n", '20 PRINT "\x81"')


def test_a_tokenised_program_with_empty_lines_can_be_saved_as_text():
    Path("t").write_bytes(join_lines([Line(10, b""), Line(20, b"a=1  ")]))
    Session().execute('LOAD "t"\nSAVE "p.bas"')
    assert FILE.read_bytes() == b"   10\n   20a=1  \n"


@pytest.mark.parametrize("name", ["p.txt", "p,fd1", "p"])
def test_a_listing_under_any_name_stays_one(name):
    Path(name).write_bytes(b"10 P.1\n")
    Session().execute(f'LOAD "{name}"\n20 END\nSAVE')
    assert (os.listdir(), Path(name).read_bytes()) == ([name], b"10 P.1\n20 END\n")


def test_bare_save_follows_new_old_save_and_a_changed_first_line():
    basic = Session()
    basic.execute('10 END\nSAVE "p.bas"\nNEW')
    assert refusal(basic, "SAVE") == "Missing incore name"
    basic.execute("OLD\n20 END\nSAVE\n1 REM >q.bas\nSAVE")
    assert (FILE.read_text().count("\n"), Path("q.bas").read_text().count("\n")) == (2, 3)


def test_bare_save_stays_in_the_root():
    FILE.write_bytes(b"END\n")
    Path("root").mkdir()
    basic = Session(root="root")
    basic.load(FILE)
    assert "outside" in refusal(basic, "5CLS\nSAVE")
    assert FILE.read_bytes() == b"END\n"


@pytest.mark.parametrize("save", ["SAVE", 'SAVE "P/BAS"', 'TEXTSAVE "p.bas"'])
def test_a_file_that_has_changed_is_not_replaced_at_the_first_asking(save):
    FILE.write_bytes(b"10 P.1\n")
    basic = Session()
    basic.execute('LOAD "p.bas"\n20 END')
    for theirs in (b"10 P.2\n", b"10 P.3\n"):
        FILE.write_bytes(theirs)
        assert "has changed on disc" in refusal(basic, save)
        assert FILE.read_bytes() == theirs
    basic.execute(f"{save}\n30 END\n{save}")
    assert b"30 END" in FILE.read_bytes()


def test_saving_a_copy_does_not_hide_a_change_to_the_first_file():
    FILE.write_bytes(b"10 P.1\n")
    basic = Session()
    basic.execute('LOAD "p.bas"\nSAVE "copy"')
    FILE.write_bytes(b"10 P.2\n")
    assert "has changed on disc" in refusal(basic, 'SAVE "p.bas"')


CODES = st.lists(st.sampled_from([bytes([code]) for code in range(256) if code not in b'\n\r"']), max_size=9)
SCRAPS = st.lists(st.sampled_from([b"\0", b"\x1a", b"\f", b"\x93", b"\x94", b"\xc6\x81", b" 20 CLS 30 END"]))
TEXTS = (CODES | SCRAPS.filter(lambda scraps: len(scraps) < 9)).map(b"".join)
SHAPES = st.sampled_from([b"REM%s", b' PRINT "%s"', b"DATA %s", b"*| %s"])


@settings(max_examples=150)
@given(st.lists(st.tuples(SHAPES, TEXTS), min_size=1, max_size=3))
@example([(b"REM%s", b"\0")])
@example([(b"REM%s", b"\xc2\xa3")])
def test_textload_takes_what_textsave_wrote(parts):
    texts = [tokenise_line(shape % text).text for shape, text in parts]
    image = join_lines(Line(10 * place, text) for place, text in enumerate(texts, 1))
    Path("in").write_bytes(image)
    Session(memory=2**16).execute('LOAD "in"\nTEXTSAVE "t"\nNEW\nTEXTLOAD "t"\nSAVE "out,ffb"')
    assert Path("out,ffb").read_bytes() == image


@pytest.mark.parametrize("name", ["saved,ffb", "saved.bas", "textsaved", "tokens.bas"])
def test_programs_stored_by_the_first_release_open_whole(name):
    shutil.copy(TESTS / "prompt" / "version1" / name, name)
    assert Session().execute(f'LOAD "{name}"\nRUN\nSAVE').split() == ["£", "café", "6"]
    assert Path(name).read_bytes() == (TESTS / "prompt" / "version1" / name).read_bytes()


def test_a_history_stored_by_the_first_release_opens_whole():
    assert History(TESTS / "prompt" / "version1" / "history").lines == ['PRINT "£"', "10 END"]
