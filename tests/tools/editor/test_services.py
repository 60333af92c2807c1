import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic.tools.editor.services import completions, definition, hover, routines
from bbcbasic.tools.editor.spans import rows_of, spans_in

PROGRAM = """\
10 score%=0:DIM grid(9)
20 PROCdraw(1):GOTO 40
30 ON ERROR PRINT "PROCdraw"
40 DEF PROCdraw(size) REM <b>
50 DEFFNtwice(n)=2*n
"""


def words(text, **reading):
    rows = rows_of(text)
    return [
        (span.kind, rows[span.line - 1][span.column - 1 : span.end_column - 1])
        for span in spans_in(text, **reading)
        if span.kind != "operator"
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (' 10 P."é😀";a$(&F)', 'line 10,keyword P.,string "é😀",variable a$,number &F'),
        ("\tIFxTHEN20", "keyword IF,variable xTHEN20"),
        ("IFx THEN20ELSEPROCa", "keyword IF,variable x,keyword THEN,line 20,keyword ELSE,routine PROCa"),
        ("COLOR TOP:REM PRINT", "keyword COLOR,keyword TOP,keyword REM,comment  PRINT"),
        ("DATA a:b\r\n*FX 15", "keyword DATA,string  a:b,string *FX 15"),
        ("[OPT 2 ;PRINT\n]:PRINT;a", "variable OPT,number 2,comment ;PRINT,keyword PRINT,variable a"),
        ('\ufeffPRINT "open', 'keyword PRINT,string "open'),
    ],
)
def test_spans_are_the_words_as_typed(text, expected):
    assert ",".join(map(" ".join, words(text))) == expected


def test_spans_follow_the_options():
    assert words("print", lowercase=True) == [("keyword", "print")]
    assert ("keyword", "THEN") in words("IFxTHEN20", crunched=True)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("x=sco", ["score%"]),
        ("x=gr", ["grid("]),
        ("PROCd", ["PROCdraw"]),
        ("x=fnt", ["FNtwice"]),
        ("endw", ["ENDWHILE"]),
        ('PRINT "sco', []),
        ("REM sco", []),
    ],
)
def test_completion_offers_names_and_keywords(typed, offered):
    assert [each.word for each in completions(PROGRAM + typed, 6, len(typed) + 1)] == offered


def test_completion_replaces_what_has_been_typed():
    assert completions(PROGRAM + "x=sco+1", 6, 6) == [("score%", "variable", 3)]


def test_hover_gives_help_even_for_an_abbreviation():
    assert "PRINT" in hover("P.1", 1, 1)
    assert "ON ERROR" in hover(PROGRAM, 3, 4)
    assert hover(PROGRAM, 1, 5) is None


def test_hover_shows_a_def_as_code():
    assert hover(PROGRAM, 2, 9) == "    40 DEF PROCdraw(size) REM <b>"


def test_a_call_leads_to_its_def_and_a_jump_to_its_line():
    assert definition(PROGRAM, 2, 4)[:3] == (4, 8, 16)
    assert definition(PROGRAM, 2, 21)[:3] == (4, 1, 3)
    assert definition(PROGRAM, 3, 22) is None


def test_the_routines_are_listed():
    assert [(each.word, each.line) for each in routines(PROGRAM)] == [("PROCdraw", 4), ("FNtwice", 5)]


@given(st.text(st.characters(max_codepoint=0x2100)) | st.integers(0, len(PROGRAM)).map(lambda n: PROGRAM[:n]))
def test_any_text_has_spans_in_order_and_within_their_rows(text):
    rows, spans = rows_of(text), spans_in(text)
    edges = [(span.line, column) for span in spans for column in (span.column, span.end_column)]
    assert edges == sorted(edges)
    assert all(span.end_column <= len(rows[span.line - 1]) + 1 for span in spans)
    for service in completions, hover, definition:
        service(text, len(rows), len(rows[-1]) + 1)
        service(text, len(rows) + 5, 1)


def test_the_plain_functions_need_no_heavy_package():
    script = """
import sys
from bbcbasic.tools.checking.checker import check_text
from bbcbasic.tools.editor import services
check_text("PRINT x"), services.hover("PRINT", 1, 1)
print(sorted({name.split(".")[0] for name in sys.modules} & {"pygls", "pygame", "wasmtime", "oaknut"}))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
