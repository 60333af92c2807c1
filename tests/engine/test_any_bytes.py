"""Whatever a line holds, running it gives a result or a BASIC error, and never a Python exception."""

from counted_runs import run_counted
from hypothesis import given, settings
from hypothesis import strategies as st

from bbcbasic.program.tokens.image import Line, join_lines
from bbcbasic.program.tokens.keywords import SPELLING
from bbcbasic.program.tokens.tokeniser import encode_line_number, tokenise

PIECES = [
    *SPELLING,
    *[b"a", b"a%", b"a$", b"v(", b"v()", b"s$()", b"new", b"1", b"0", b"-1", b"2.5", b"&900", b'"x"', b'"'],
    *[bytes([symbol]) for symbol in b" ,,,;:()()=+-*/^<>?!$|#~'.[]%&@"],
    *[b"\xa4f", b"\xf2p", encode_line_number(30)],
]
BEFORE = tokenise(b'DIM v(2),s$(2):a=1:a%=2:a$="b":ON ERROR Z%+=1:IF Z%>2 END')
AFTER = [
    Line(30, tokenise(b"DEF FNf=1")),
    Line(40, tokenise(b"DEF PROCp(a):ENDPROC")),
    Line(50, tokenise(b"DATA 1")),
]


def assert_runs_alike(text):
    image = join_lines([Line(10, BEFORE), Line(20, text[:251]), *AFTER])
    cold, native = (
        run_counted(image, hot_after=each, keys="1{return}{stop}", statements=60) for each in (None, 0)
    )
    assert cold == native


@settings(max_examples=40)
@given(st.binary(max_size=20))
def test_any_bytes(text):
    assert_runs_alike(text)


@settings(max_examples=120)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map(b"".join))
def test_any_tokens(text):
    assert_runs_alike(text)
