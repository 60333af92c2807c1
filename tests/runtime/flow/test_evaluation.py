"""EVAL shares code between texts of one shape, and gives what the text would give in the program."""

import pytest
from both_tiers import listing, output
from hypothesis import given, settings
from hypothesis import strategies as st
from recordings import play

from bbcbasic import BasicError, Session
from bbcbasic.program.tokens.tokeniser import tokenise

PIECES = [
    *"0159.E+-*()&%$? a",
    '"',
    '"x"',
    "1E",
    "99",
    "2147483648",
    "SIN",
    "EOR",
    "STR$",
    "LEN",
    "FNf",
    "a1",
    "FF",
]


@pytest.fixture(scope="module")
def basic():
    with Session() as session:
        session.execute('1 DEF FNf(a)=a+1\na=2:a%=3:a$="s":a1=4:E=5')
        yield session


def outcome(basic, expression):
    try:
        return repr(basic.evaluate(expression))
    except BasicError as error:
        return error.message


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join))
def test_a_shape_means_what_its_text_does(basic, text):
    direct = outcome(basic, text)
    basic["t$"] = text
    # EVAL ignores what follows an expression, where Session.evaluate calls it a mistake.
    assert direct == "Syntax error" or outcome(basic, "EVAL t$") == direct, tokenise(text.encode())


def test_a_shape_can_call_itself_with_other_literals():
    lines = "PRINT ;FNs(3):END", "DEF FNs(n%):IF n%=0 THEN =0", '=EVAL("FNs("+STR$(n%-1)+")*10+"+STR$n%)'
    assert output(*lines) == "123"


def labels_used(*lines):
    outcome = play({"program": listing(lines)}, None)
    assert outcome.error is None
    return len(outcome.interpreter.state.labels.sources)


def test_texts_of_one_shape_share_their_code():
    assert labels_used('FOR i%=1 TO 300:x=EVAL("&"+STR$~i%+"+LEN """+STR$i%+""""):NEXT') < 20


def test_labels_are_used_again(monkeypatch):
    monkeypatch.setattr("bbcbasic.runtime.flow.evaluation._MOST_SHAPES", 10)
    monkeypatch.setattr("bbcbasic.engine.dispatcher._RETIRED_BETWEEN_SWEEPS", 10)
    lines = "t%=FNall+FNone*7:IF t%<>1007 STOP ELSE END", "DEF FNone=1", "DEF FNall:s%=0"
    assert labels_used(*lines, 'FOR i%=1 TO 500:s%+=EVAL("FNone+FNone:x"+STR$i%):NEXT:=s%') < 150
