import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.program.loading.forms import load_program
from bbcbasic.program.tokens.keywords import KEYWORDS, TOKEN
from bbcbasic.program.tokens.listing import expand_tokens
from bbcbasic.program.tokens.pieces import pieces
from bbcbasic.program.tokens.tokeniser import (
    decode_line_number,
    encode_line_number,
    tokenise,
    tokenise_line,
)

RECORDED = Path(__file__).parents[2] / "conformance" / "language" / "tokeniser.toml"
CASES = tomllib.loads(RECORDED.read_text(encoding="utf-8"))["case"]


def marked(tokens):
    """The listing, with each keyword in angle brackets."""
    return "".join(
        f"<{expand_tokens(piece)}>" if kind == "token" else expand_tokens(piece)
        for kind, piece in pieces(tokens)
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_listing_loads_to_the_bytes_that_the_machine_saved(case):
    loaded = load_program(case["program"].encode(), "case")
    assert (loaded.image, loaded.notes) == (bytes.fromhex(case["saved"]), [])


def test_every_line_number_survives_encoding():
    assert all(decode_line_number(encode_line_number(number)) == number for number in range(65280))


WORDS = st.sampled_from([keyword.word for keyword in KEYWORDS])
SYMBOLS = st.sampled_from([*' ,:*&"()=+$%?abEFxA_', "10", "7", "65279", "65280", '"£"'])


@given(st.lists(WORDS | SYMBOLS, max_size=25))
def test_what_was_typed_in_full_lists_to_text_with_the_same_tokens(parts):
    tokens = tokenise("".join(parts).replace("COLOR", "COLOUR").encode("latin-1").replace(b"\xa3", b"p"))
    assert tokenise(expand_tokens(tokens).encode("latin-1")) == tokens


@given(st.lists(WORDS.map(lambda word: word[:-1].rstrip("$") + ".") | WORDS | SYMBOLS, max_size=20))
def test_abbreviations_with_spaces_between_list_to_text_with_the_same_tokens(parts):
    tokens = tokenise(" ".join(parts).replace("£", "p").encode())
    assert tokenise(expand_tokens(tokens).encode()) == tokens


@given(st.binary(max_size=60), st.booleans(), st.booleans())
def test_any_bytes_can_be_tokenised_and_listed_in_latin_1(text, crunched, lowercase):
    tokens = tokenise_line(text, crunched=crunched, lowercase=lowercase).text
    assert all(ord(character) < 256 for character in expand_tokens(tokens))


@pytest.mark.parametrize("text", ['PRINT "£É"', "REM £É", "DATA £,É", "*ECHO £É"])
def test_plain_text_lists_as_it_was_typed(text):
    assert expand_tokens(tokenise(text.encode("latin-1"))) == text


def test_the_number_after_a_lower_case_listo_is_no_line_number():
    assert tokenise(b"listo 1", lowercase=True) == tokenise(b"LISTO 1")


def test_eval_starts_with_no_statement_and_no_line_numbers():
    assert tokenise(b"10*TIME", start=False, numbers=False) == b"10*" + TOKEN["TIME"]


def test_tabs_and_no_break_spaces_are_spaces_only_in_code():
    assert marked(tokenise_line(b'\tPRINT\xa0"\t":REM\t\xa0').text) == ' <PRINT> "\t":<REM>\tEVAL'
    assert tokenise_line(b'*ECHO\t"\t"').text == b'*ECHO "\t"'


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("PRINT LEFT$(a$,1)", []),
        ("PRINT )(", ["Warning: unmatched ()"]),
        ('REM ("', []),
        (
            'GOTO 70000:PRINT("',
            ["Warning: unmatched ()", "Warning: line number too big", 'Warning: unmatched "'],
        ),
    ],
)
def test_warnings(text, warnings):
    assert tokenise_line(text.encode()).warnings == warnings


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("IFdVDUd:RETURNELSEMODE9", "<IF>d<VDU>d:<RETURN><ELSE><MODE>9"),
        ("x=&C2590ECDIV8", "x=&C2590EC<DIV>8"),
        ("x=&DEF+&FAND1", "x=&DEF+&F<AND>1"),
        ("x=aOR.5:END.", "x=a<OR>.5:<ENDPROC>"),
        ('P."aTOb":PROCaELSEPROCb', '<PRINT>"aTOb":<PROC>a<ELSE><PROC>b'),
    ],
)
def test_crunched_reading(text, read_as):
    assert marked(tokenise(text.encode(), crunched=True)) == read_as


def test_only_a_spaceless_line_that_is_too_long_is_read_as_crunched():
    short, long = b"x=aANDb:" * 31, b"x=aANDb:" * 32
    assert tokenise_line(short).text == short
    assert tokenise_line(long).text == long.replace(b"AND", TOKEN["AND"])
    assert tokenise_line(long + b"x= 1").text == long + b"x= 1"


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("for i=1 to 10 step 2:print i:next", "<FOR> i=1 <TO> 10 <STEP> 2:<PRINT> i:<NEXT>"),
        ("total=length+count%:line$=name$", "total=length+count%:line$=name$"),
        ('Print left$(a$,1);tab(3);"to"', '<PRINT> <LEFT$(>a$,1);<TAB(>3);"to"'),
        ("mode7:for i=1to10:x=step1", "<MODE>7:<FOR> i=1<TO>10:x=step1"),
        ("defprocgo:process=fnsq(2):procgo", "<DEF><PROC>go:process=<FN>sq(2):<PROC>go"),
        ("if new then goto 10 else time=0", "<IF> new <THEN> <GOTO> 10 <ELSE> <TIME>=0"),
        ("x=top:print time$;fname$", "x=<TO>P:<PRINT> <TIME>$;fname$"),
        ("printer(1)=2:rem print", "printer(1)=2:<REM> print"),
        ("listo 1", "<LIST>O 1"),
    ],
)
def test_lowercase_reading(text, read_as):
    assert marked(tokenise(text.encode(), lowercase=True)) == read_as
