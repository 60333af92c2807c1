"""Positions in files as people keep them, files that will not load, libraries, and the command."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bbcbasic.program.loading.forms import load_program
from bbcbasic.program.tokens.image import Line, join_lines
from bbcbasic.program.tokens.keywords import KEYWORDS
from bbcbasic.tools.checking.checker import check_file, check_text
from bbcbasic.tools.cli import main

WRAPPED = ["10 " + "PRINT 12345:" * 3 + "P", "RINT oops:" + "CLS:" * 7 + "CL", "S", "20 END"]


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (b"\n\nPRINT oops", (3, 7, 11)),
        (b"  100 REM\n   20 PRINT oops", (2, 13, 17)),
        (b"MO.7:COLOR 1:P.oops", (1, 16, 20)),
        (b"10 IF 0 GOTO 00010 ELSE\tPRINT\toops", (1, 31, 35)),
        (b"CLS\r\nCLS\r\nPRINT oops\r\n", (3, 7, 11)),
        (b"CLS\rPRINT oops\r", (2, 7, 11)),
        ("\ufeffPRINT oops".encode(), (1, 7, 11)),
        ('PRINT "£é";oops'.encode(), (1, 12, 16)),
        ('PRINT "£é";oops'.encode("latin-1"), (1, 12, 16)),
        ("PRINT “a…”;oops".encode(), (1, 12, 16)),
        (b"#!/usr/bin/env bbcrun\nPRINT oops", (2, 7, 11)),
        (b">10 PRINT oops\n>", (1, 11, 15)),
        ("\n".join(WRAPPED).encode(), (2, 6, 10)),
        (load_program(b"10 CLS\n250 P.oops", "p").image, (250, 7, 11)),
    ],
)
def test_a_finding_is_placed_by_the_files_own_lines_and_columns(data, place):
    assert [finding[:3] for finding in check_file(data)] == [place]


def test_the_options_change_how_it_is_read():
    assert check_text("a=1:IFaTHENPRINT") != []
    assert check_text("a=1:IFaTHENPRINT", crunched=True) == []


def test_rows_that_will_not_load_leave_the_others_to_be_checked():
    text = f'a$="→"\nFOR i=1 TO 2:PRINT "{"x" * 300}":b=1\nPRINT a$,b,oops\nNEXT\n'
    findings = check_text(text)
    assert [finding[:2] for finding in findings] == [(1, 5), (2, 1), (3, 12)]
    assert "U+2192" in findings[0].message
    assert "Line too long" in findings[1].message


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("PRINT".encode("utf-16"), "UTF-16"),
        (b"\x7fELF\0\0\1", "binary"),
        (b"\r\0\x0a\x09\xf1", "Bad program"),
    ],
)
def test_a_file_that_is_no_program_is_one_error(data, words):
    (finding,) = check_file(data)
    assert (finding.line, finding.severity) == (1, "error")
    assert words in finding.message


def test_a_library_beside_the_file_is_followed(tmp_path):
    (tmp_path / "lib.bas").write_text('DEF PROCinit:LIBRARY "more":size=1:ENDPROC\n')
    (tmp_path / "more,ffb").write_bytes(load_program(b"DEF FNarea(r)=r*r", "p").image)
    text = 'LIBRARY "lib.bas":PROCinit\nPRINT size,FNarea(1)\nPRINT FNarea(1,2)\nPROCgone'
    assert [(each.line, each.severity) for each in check_text(text, folder=tmp_path)] == [
        (3, "error"),
        (4, "error"),
    ]
    assert check_text(text) == []


def test_a_library_outside_the_folder_is_not_read(tmp_path):
    (tmp_path / "lib.bas").write_text("DEF PROCa(n):ENDPROC\n")
    (tmp_path / "in").mkdir()
    assert check_text('LIBRARY "../lib.bas":PROCa', folder=tmp_path / "in") == []


WORDS = [keyword.word for keyword in KEYWORDS] + [
    *'=+-*(),;:"?!$#[]. \n',
    "a",
    "b$",
    "c(",
    "c()",
    "1",
    "\n10 ",
]


@settings(max_examples=150)
@given(
    st.binary(max_size=60)
    | st.lists(st.sampled_from(WORDS), max_size=25).map(lambda words: "".join(words).encode())
    | st.lists(st.binary(max_size=12), max_size=4).map(
        lambda texts: join_lines(Line(1, text) for text in texts)
    )
)
@example(b"PRINT \x1b\x9b:x=1\x07")
def test_any_bytes_give_findings_that_can_be_printed(data):
    for finding in check_file(data):
        assert finding.message.isprintable()
        assert 0 < finding.column < finding.end_column


def test_the_command_prints_each_finding_and_gives_a_status(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    for name, text in {"good": "PRINT", "doubt": "REPEAT", "bad\x1b": "\nNEXT"}.items():
        (tmp_path / name).write_text(text)
    assert main(["check", "good"]) == 0
    assert capfd.readouterr().out == ""
    assert main(["check", "doubt"]) == 0
    assert capfd.readouterr().out.startswith("doubt:1:1: warning: This REPEAT")
    assert main(["check", "bad\x1b", "good"]) == 1
    printed = capfd.readouterr().out
    assert ":2:1: error: NEXT has no FOR" in printed
    assert "\x1b" not in printed
    assert main(["check", "gone", "doubt"]) == 2
    printed, said = capfd.readouterr()
    assert printed.startswith("doubt:")
    assert "cannot read gone" in said
