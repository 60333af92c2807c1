from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.bundled import PROGRAMS
from bbcbasic.program.loading.forms import LoadError, is_program, load_program
from bbcbasic.program.tokens.image import Line, join_lines, split_image
from bbcbasic.program.tokens.listing import list_line
from bbcbasic.program.tokens.tokeniser import tokenise

FORMS = Path(__file__).parents[2] / "conformance" / "forms"
TOKENISED = (FORMS / "tokenised,ffb").read_bytes()
RHEOLISM = (PROGRAMS / "rheolism.bas").read_bytes().rstrip(b"\n")


def listed(data, **options):
    return [list_line(*line).strip() for line in split_image(load_program(data, "f", **options).image)]


def refusal(data, **options):
    with pytest.raises(LoadError) as caught:
        load_program(data, "f", **options)
    return str(caught.value)


def wrap(text, width):
    return b"\n".join(row[at : at + width] for row in text.split(b"\n") for at in range(0, len(row), width))


@pytest.mark.parametrize(
    "name",
    [
        *("clean.bas", "cr.bas", "crlf.bas", "lfcr.bas", "latin1.bas", "utf8-bom.bas", "blank-lines.bas"),
        *("no-break-spaces.bas", "trailing-spaces.bas", "typed-out-of-order.bas", "russell.bbc"),
    ],
)
def test_forms_that_give_the_same_bytes(name):
    loaded = load_program((FORMS / name).read_bytes(), name)
    assert (loaded.image, loaded.notes) == (TOKENISED, [])


def test_a_tokenised_file_keeps_its_order_and_what_follows_it():
    image = join_lines([Line(20, b"a"), Line(0, b"b"), Line(0, b"c")])
    loaded = load_program(image + b"\0data", "f")
    assert (loaded.image, loaded.tail) == (image, b"\0data")


def test_russell_tokens_become_acorn_ones():
    text = b' \x8b\xc7 \xc6(a()):\x01 \x03 "\x01\xc7":\x10 \xe3:\xf4 \x01'
    image = load_program(bytes([len(text) + 4, 10, 0]) + text + b"\r\0\xff\xff", "f").image
    assert split_image(image) == [
        Line(10, tokenise(b' ELSEWHILE SUM(a()):CIRCLE FILL "\x01\xc7":EXIT FOR:REM \x01'))
    ]


def test_numbered_lines_go_in_as_if_typed():
    assert listed(b"20 b\n10 a\n30 c\n20 B\n30\n") == ["10 a", "20 B"]


def test_jumps_follow_their_lines_when_only_some_are_numbered():
    assert listed(b"GOSUB 500\n7 END\n500 PRINT\nGOTO 7") == ["10GOSUB 30", "20 END", "30 PRINT", "40GOTO 20"]


def test_a_computed_jump_keeps_the_numbers_given():
    assert listed(b"x=1\nGOTO x*100\n100 PRINT\nEND") == ["0x=1", "1GOTO x*100", "100 PRINT", "101END"]
    assert "line 3: a computed GOTO" in refusal(b"1 GOTO x\nEND\n2 END")


def test_a_jump_that_numbering_would_give_a_target_is_pointed_out():
    assert "no line was numbered 20" in load_program(b"5 GOTO 20\nEND", "f").notes[0]


def test_lines_are_numbered_in_ones_if_tens_would_not_fit():
    assert listed(b":\n" * 6527)[-1] == "65270:"
    assert listed(b":\n" * 6528)[-1] == "6528:"


def test_a_spooled_session_keeps_only_the_program():
    spool = b">10PRINT 5\n\r>RUN\n\r         5\n\r>LIST\n\r   20END\n\r>*SPOOL\n\r"
    assert listed(spool) == ["10PRINT 5", "20END"]


def test_the_end_mark_of_a_dos_editor_is_no_line():
    assert listed(b"5 END\r\n\x1a") == ["5 END"]


def test_an_accent_stored_apart_from_its_letter_is_one_character():
    assert listed("5 REM e\u0301".encode()) == ["5 REM \xe9"]


def test_an_empty_file_is_pointed_out():
    assert load_program(b"\n", "f")[:2] == (b"\r\xff", ["f: there is no program in it"])


def test_text_may_start_with_a_carriage_return():
    assert listed(b"\r\n10 END\r\n") == listed(b"\r10 END\r") == ["10 END"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"10 END\n20 REM" + b"x" * 250, "f, line 2: Line too long: 252 bytes"),
        (b"10 " + b"x" * 100_000, "f, line 1: Line too long"),
        (b"10 x = 1:" + b"x=aANDb:" * 32, "try --crunched"),
        (b"10 END\r\n\r\n65280 END", "f, line 3: line number 65280 is too big"),
        (b"9" * 5000 + b" END", "is too big"),
        ("REM\nPRINT \u03c0".encode(), "f, line 2: the machine has no character U+03C0"),
        ("10 END".encode("utf-16"), "UTF-16"),
        ("10 END".encode("utf-16-be"), "UTF-16"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (TOKENISED[:40], "truncated or damaged after line 20"),
        (TOKENISED[:-1], "truncated or damaged after line 110"),
        ((FORMS / "russell.bbc").read_bytes()[:40], "truncated or damaged after line 20"),
        (b'10 PRINT "a" 20 PRINT "b"', "f, line 1: numbered lines have run into one: start a new line at 20"),
        (b"10 REM game 20 CLS 30 x=1 40 END\n50 END", "run into one"),
        (b"\x1b[32m10 END\x1b[0m", "colour codes"),
        (b">RUN\nHello\n>", "no listing"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_file_the_line_and_the_cause(data, message):
    assert message in refusal(data)


def test_a_file_larger_than_memory_is_refused():
    assert "larger than BASIC's memory" in refusal(TOKENISED, limit=100)
    assert "larger than BASIC's memory" in refusal(b":\n" * 40, limit=100)


@pytest.mark.parametrize(
    "line", [b"IF x>20 PRINT ELSE IF y AND 30 PRINT", b'PRINT "a 20 PRINT 30 END"', b"REM see 100 FOR more"]
)
def test_numbers_within_a_line_are_not_taken_for_lines(line):
    assert load_program(b"10 " + line, "f").notes == []


@pytest.mark.parametrize("width", range(32, 200, 4))
@pytest.mark.parametrize("margin", [b"    ", b""])
def test_rheolism_is_rejoined_at_any_width(width, margin):
    loaded = load_program(margin + wrap(RHEOLISM, width).lstrip(), "f")
    assert loaded.image == load_program(RHEOLISM, "f").image
    assert "rejoined" in loaded.notes[0]


def test_a_wrapped_line_may_go_on_with_a_digit_or_a_whole_statement():
    text = b"   10FOR I%=0 TO 3:CIRCLE 100+I%*200,4000,80:NEXT\n"
    text += b"   20IF I%=4 THEN PRINT 1234567890123:PRINT\n   30END"
    assert listed(wrap(text, 40)) == listed(text)


@pytest.mark.parametrize(
    "text",
    [
        b'10 PRINT "This line was wrapped at a space by\nan editor"\n20 END',
        b'10 IF RND(2)=1 THEN PRINT "heads it is":\nPRINT "you win"\n20 END',
    ],
)
def test_an_unsure_wrap_is_refused(text):
    assert refusal(text).startswith("f, line 2: this may be the wrapped end of line 1")


@pytest.mark.parametrize(
    "text",
    [
        b'10 PRINT "a line with a mistake in it, left open\n20 oops',
        b'PRINT "two lines of just the same length"\nPRINT "two lines of just the same height"\nEND',
        b'print "two lines of just the same length"\nprint "two lines of just the same height"\nend',
        b"[OPT 2\nMOV R0,#1 ; comments lined up to the end\nMOV R1,#2 ; comments lined up to the end\nB x\n]",
    ],
)
def test_lines_that_can_stand_are_left_alone(text):
    loaded = load_program(text, "f")
    assert (len(split_image(loaded.image)), loaded.notes) == (text.count(b"\n") + 1, [])


@pytest.mark.parametrize(
    ("data", "name", "taken"),
    [
        (TOKENISED, "any", True),
        (TOKENISED[:40], "any", False),
        (b"\xef\xbb\xbf\n  10 END", "any", True),
        (b">LIST\n\r   10END", "any", True),
        (b"#!/usr/bin/env bbcrun\n10 END", "any", True),
        (b"END", "any", False),
        (b"END", "a.BAS", True),
        (b"END", "a,fd1", True),
    ],
)
def test_what_load_takes(data, name, taken):
    assert is_program(data, name) == taken


@pytest.mark.parametrize(
    "data",
    [
        b'NEW\n\n10 PRINT "a"\n20 END\n\nSAVE "p"\nRUN\n',
        b'*BASIC\rnew\r10 PRINT "a"\r20 END\r  run',
        b'\f10 PRINT "a"\f\n\f\n\f20 END\n\f',
        b'10 PRINT "a"\r\n20 END\x1a\x1a\0\0',
        b'10 PRINT "a"\r\n20 END\r\n\x1aleft in the block\0\n30 oops'.ljust(128),
        b'10 PRINT "a"\r\n20 END\r\n\x1a\r\n',
        b"10 PRINT \x93a\x94\n20 END",
        "10 PRINT \u201ca\u201d\n20\u202fEND\u200b".encode(),
        '10 PRINT "a\u201d\n20 END'.encode(),
    ],
)
def test_what_surrounds_a_listing_is_left_out(data):
    assert listed(data) == ['10 PRINT "a"', "20 END"]


def test_a_final_run_is_a_statement_unless_the_listing_is_one_to_type():
    assert listed(b"CLS\nRUN") == ["10CLS", "20RUN"]
    assert listed(b"NEW\nAUTO\nCLS\nRUN") == ["10CLS"]


def test_curly_quotes_are_straightened_with_a_note_and_teletext_codes_are_not():
    text = 'PRINT "say \u201cno\u201d"\u20191\u20132'.encode()
    assert listed(text) == ['10PRINT "say ""no"""\'1-2']
    assert "curly quotes" in load_program(text, "f").notes[0]
    assert listed(b'1 PRINT "\x93a\x94\xc3\xa9":DATA \x93b\x94') == [
        '1 PRINT "\x93a\x94\xc3\xa9":DATA \x93b\x94'
    ]


def test_a_statement_to_a_row():
    assert listed(b"10 IF a\n   AND b THEN\n   CLS\n   :END\n20 CLS:\n   END") == [
        "10 IF a AND b THEN CLS:END",
        "20 CLS:END",
    ]
    assert len(listed(b"10 IF a THEN\n  CLS\n  ELSE\n  END\n  ENDIF")) == 5


SCRAPS = [b"10", b" ", b"\n", b"\r", b">", b'"', b"GOTO", b"x" * 19, b"(", b":", b"\xff", b"\0", b"[", b"REM"]


@given(st.binary(max_size=40) | st.lists(st.sampled_from(SCRAPS), max_size=40).map(b"".join))
def test_any_file_gives_a_whole_program_or_a_refusal(data):
    is_program(data, "f")
    with suppress(LoadError):
        image = load_program(data, "f").image
        assert join_lines(split_image(image)) == image
