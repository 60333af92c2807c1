import base64
import io
import os
import re
import signal
import subprocess
import sys
import threading
from typing import NamedTuple

import pytest
from bbcrun_command import ROOT
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from PIL import Image
from traitlets.config import Config

from bbcbasic import Session
from bbcbasic.notebook import host


class Shown(NamedTuple):
    text: str
    notices: str
    pictures: list
    failed: bool


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = shell.display_formatter.format_types
    shell.run_line_magic("load_ext", "bbcbasic")
    yield shell
    InteractiveShell.clear_instance()


@pytest.fixture
def cell(shell):
    def run(*rows):
        with capture_output() as captured:
            result = shell.run_cell("\n".join(rows), store_history=True)
        files = [output.data["image/png"] for output in captured.outputs]
        files = [base64.b64decode(file) if isinstance(file, str) else file for file in files]
        pictures = [Image.open(io.BytesIO(file)).convert("RGB") for file in files]
        return Shown(captured.stdout, captured.stderr, pictures, not result.success)

    return run


def text(printed):
    return Shown(printed, "", [], False)


def test_plain_text_has_no_picture(cell):
    assert cell("%%bbc", 'PRINT "£";1+1;') == text("£2\n")
    assert cell("%%bbc", "20 PRINT ;2", "10 PRINT ;1") == text("1\n2\n")
    assert cell("%%bbc", "REM nothing") == text("")


def test_a_cell_that_draws_shows_text_and_picture(cell):
    for _ in range(2):
        shown = cell("%%bbc", 'MODE 9:PRINT "sun"', "GCOL 3:CIRCLE FILL 640,512,200")
        assert (shown.text, shown.pictures[-1].getpixel((320, 256))) == ("sun\n", (255, 255, 0))
    assert cell("%%bbc", 'PRINT "more"') == text("more\n")


def test_teletext_and_pokes_count_as_drawing(cell):
    assert cell("%%bbc --machine=bbc", 'PRINT "plain"') == text("plain\n")
    assert cell("%%bbc", 'PRINT CHR$129"red"').pictures
    assert cell("%%bbc", "?&7D00=65").pictures


@pytest.mark.parametrize(("show", "printed", "pictures"), [("picture", "", 1), ("both", "a\n", 1)])
def test_a_picture_can_be_asked_for(cell, show, printed, pictures):
    shown = cell(f"%%bbc --show={show}", 'PRINT "a"')
    assert (shown.text, len(shown.pictures)) == (printed, pictures)
    assert cell("%%bbc --show=text", 'CLS:PRINT "a"') == text("a\n")


@pytest.mark.parametrize("machine", ["archimedes", "bbc"])
def test_variables_routines_and_memory_last(cell, machine):
    assert cell(f"%%bbc --machine={machine}", 'n=3:s$="x":DIM a(2),p% 9:a(1)=7:$p%="kept"') == text("")
    assert cell("%%bbc", "DEF PROCshow(x)", "  PRINT ;x", "ENDPROC") == text("")
    assert cell("%%bbc", "PROCshow(FNf)", "END", "DEF FNf=n*2", *["REM a longer cell"] * 20) == text("6\n")
    assert cell("%%bbc", "DEF FNf=n*3") == text("")
    assert cell("%%bbc", "DIM q% 9:$q%=s$:PROCshow(FNf+a(1)):PRINT $p%") == text("16\nkept\n")
    assert cell("%bbc PRINT ;FNf;s$;$q%") == text("9xx\n")


def test_memory_that_cannot_last_is_reported(cell):
    cell("%%bbc --machine=bbc", "n=5:DIM p% 9:?p%=1")
    shown = cell("%%bbc", "PRINT ;n", *["REM" + "x" * 200] * 10)
    assert (shown.text, "DIM" in shown.notices) == ("5\n", True)


def test_a_cell_can_be_run_again(cell):
    for size in 3, 5:
        assert cell("%%bbc", f"DIM a({size})", "a(1)+=1:PRINT ;a(1);DIM(a(),1)") == text(f"1{size}\n")
    assert cell("%%bbc", "PROCa:PRINT ;a(1):END", "DEF PROCa:LOCAL a():DIM a(9):ENDPROC") == text("1\n")


def test_python_shares_the_session(cell, shell):
    shell.user_ns["basic"] = basic = Session(lowercase=True)
    basic["a%()"] = [1, 2, 3]
    assert cell("%%bbc", "t=sum(a%())", "def fnhalf(x)=x/2") == text("")
    assert (basic["t"], basic.evaluate("fnhalf(t)"), basic.execute("print ;t")) == (6, 3, "6\n")
    cell("%%bbc --session=other", "t=1")
    assert (basic["t"], shell.user_ns["other"]["t"]) == (6, 1)
    cell("%%bbc --new", "u=1")
    assert "t" not in shell.user_ns["basic"]


def test_a_closed_session_is_replaced_and_nothing_else_is(cell, shell):
    cell("%%bbc", "x=1")
    shell.user_ns["basic"].close()
    assert cell("%%bbc", "PRINT ;1") == text("1\n")
    shell.user_ns["basic"] = "mine"
    assert "basic is not a Session" in cell("%%bbc", "x=1").notices
    assert shell.user_ns["basic"] == "mine"


def test_an_error_is_basics_own_and_fails_the_cell(cell):
    cell("%%bbc", "DEF FNf(x)", "=1/x")
    shown = cell("%%bbc", 'PRINT "before"', "", "y=FNf(0)")
    assert shown.failed
    assert shown.text.startswith("before\nDivision by zero at line 20\n   20=1/x\n")
    assert shown.text.endswith("In[1]:3: in FNf\nIn[2]:4: in the main program\n")
    assert ".py" not in shown.text + shown.notices


@pytest.mark.parametrize(
    ("options", "body", "message"),
    [
        ("--keys={jump}", "x=1", "jump"),
        ("--keys='", "x=1", "quotation"),
        ("--stop-after=0", "x=1", "--stop-after"),
        ("--colour", "x=1", "--colour"),
        ("--session=a.b", "x=1", "a.b"),
        ("", "99999 x=1", "too big"),
        ("--time-limit=.05", "ON ERROR RUN\nREPEAT UNTIL FALSE", "--stop-after"),
        ("--keys=a", "x=GET+GET", "End of input"),
    ],
)
def test_a_wrong_cell_gets_a_message(cell, options, body, message):
    shown = cell(f"%%bbc {options}", body)
    said = shown.text + shown.notices
    assert (shown.failed, message in said, "Traceback" in said) == (True, True, False)


def test_a_programs_text_is_no_escape_sequence(cell):
    shown = cell("%%bbc --show=text", 'PRINT CHR$155"2J":ERROR 1,CHR$27+"[2J"')
    assert not {"\x1b", "\x9b"} & set(shown.text)


def test_keys_come_from_a_script_or_are_asked_for(cell, monkeypatch):
    program = 'INPUT "Name",n$', 'PRINT "Hi ";n$;INKEY 5'
    assert cell("%%bbc --keys='A a{return}'", *program) == text("Name?A a\nHi A a-1\n")
    monkeypatch.setattr("builtins.input", lambda: "Bo")
    assert cell("%%bbc", *program) == text("Name?Hi Bo-1\n")
    monkeypatch.setattr("builtins.input", lambda: (_ for _ in ()).throw(EOFError))
    assert "--keys" in cell("%%bbc", *program).text


def test_a_program_that_never_ends_can_be_stopped_on_its_own_clock(cell, shell):
    assert cell("%%bbc --stop-after=2", "n=0:REPEAT WAIT:n+=1:UNTIL FALSE") == text("")
    assert shell.user_ns["basic"]["n"] in (99, 100)


def test_endless_text_is_cut_short(cell, monkeypatch):
    monkeypatch.setattr(host, "_MOST_TEXT", 100)
    shown = cell("%%bbc", 'FOR i=1 TO 500:PRINT "x":NEXT')
    assert (shown.text, "1,000 characters" in shown.notices) == ("x\n" * 50, True)


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot interrupt only itself")
def test_an_interrupt_cannot_be_trapped_and_loses_nothing(cell, monkeypatch):
    interrupter = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    monkeypatch.setattr(host.CellHost, "note_drawing", lambda self: interrupter.start())
    shown = cell("%%bbc", "n=7:POINT 0,0", "ON ERROR GOTO 30", "REPEAT UNTIL FALSE")
    assert (shown.failed, shown.text.startswith("Interrupted at line 30")) == (True, True)
    assert cell("%bbc PRINT ;n") == text("7\n")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_nothing_else_needs_ipython():
    code = "import sys, bbcbasic; bbcbasic.Session().run(); sys.exit('IPython' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_manuals_cells_run_as_written(cell):
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    drawing, definition, use = map(cell, re.findall(r"```ipython\n(.*?)```", manual, re.DOTALL))
    assert (len(drawing.pictures) > 0, drawing.failed, definition) == (True, False, text(""))
    assert (use.text.startswith(" 153.93804\n"), use.failed) == (True, False)
