"""No program writes what this process could import or trust."""

import os
import sys
from pathlib import Path

import platformdirs
import pytest
from file_rig import make, on_posix, tree

import bbcbasic
import vdu
from bbcbasic import BasicError, Session
from bbcbasic.machine.filing import sandbox
from bbcbasic.machine.filing.files import Files

WRITES = [
    'x=OPENOUT "{}"',
    '*CREATE "{}"',
    '*SPOOL "{}"',
    '*COPY text "{}" F',
    '*RENAME text "{}"',
    'SYS "OS_File",10,"{}",&FFF,,PAGE,PAGE+1',
    '10 REM\nTEXTSAVE "{}"',
]


def refused(*lines, message="protected"):
    before, basic = tree(), Session()
    for line in lines:
        with pytest.raises(BasicError, match=message) as caught:
            basic.execute(line)
        assert caught.value.number == 189
    assert tree() == before


@pytest.mark.parametrize(
    "name",
    [
        *("PIL.py", "PIL/py", "pil.PY", "d.__init__/py", "a.pyc", "a.pyw", "a.pth", "a.pyd", "a.dll"),
        *("a.cpython-311-x86_64-linux-gnu.so", "__pycache__", "a.dist-info/entry_points.txt", "pyvenv.cfg"),
    ],
)
def test_code_is_not_made(name):
    make(text=b"print(1)", d__x=b"")
    os.mkdir("a.dist-info")
    refused(*(line.format(name) for line in WRITES))


def test_code_is_read_but_not_changed_or_moved():
    make(d__e__tool_py=b"x")
    assert Session().evaluate('BGET#OPENIN"d/e/tool.py"') == ord("x")
    commands = ["APPEND {}", "DELETE {}", "SAVE {} 9000 +1", "SETTYPE {} FF9", "ACCESS {} L", "RENAME {} b"]
    refused(*("*" + command.format("d/e/tool.py") for command in commands), 'x=OPENUP"d/e/tool.py"')
    refused("*RENAME d PIL", "*RENAME d.e PIL", "*WIPE d ~CRF")


def test_a_type_suffix_does_not_come_off_to_leave_code():
    Path("PIL.py,ff9").write_text("print(1)")
    refused("*SETTYPE PIL.py Text", '10 REM\nTEXTSAVE "PIL.py"', 'SYS "OS_File",18,"PIL.py",&FFD')


@on_posix
def test_a_link_does_not_lead_to_code():
    make(tool_py=b"x", text=b"")
    os.symlink("tool.py", "alias")
    os.symlink("new.py", "dangling")
    os.symlink("text", "other.py")
    refused(*(f'x=OPENOUT"{name}"' for name in ("alias", "dangling", "other.py")))


@pytest.mark.parametrize("entry", ["lib.zip", "lib.zip/inner", "LIB.ZIP"])
def test_an_entry_of_the_search_path_does_not_become_a_zip(entry, monkeypatch):
    make(text=b"PK")
    monkeypatch.setattr(sys, "path", [*sys.path, entry])
    refused(*(line.format("lib.zip") for line in WRITES))


def test_a_root_on_the_search_path_takes_other_files(monkeypatch):
    monkeypatch.setattr(sys, "path", ["", *sys.path])
    Session().execute("*CDIR d\n*CREATE d.happy\n*RENAME d e\n*CREATE copy\n*CREATE also")
    assert sorted(tree()) == ["also", "copy", "e/happy"]


@pytest.mark.parametrize("folder", ["user_state_dir", "user_cache_dir"])
def test_our_own_folders_are_not_written_or_replaced(folder, monkeypatch):
    monkeypatch.setattr(platformdirs, folder, lambda name, appauthor: os.path.abspath(f"home/{name}"))
    make(text=b"", fake__bbcrun__history=b"")
    refused("*RENAME fake home")
    make(home__bbcrun__history=b"")
    refused(*(line.format("HOME/bbcrun/new") for line in WRITES), 'x=OPENUP"home/bbcrun/history"')
    refused("*RENAME home away", "*WIPE home ~CRF")
    Session().execute("*CREATE home.other")


@pytest.mark.parametrize("package", [bbcbasic, vdu, pytest])
def test_no_package_is_written(package):
    with pytest.raises(BasicError, match="protected"):
        sandbox.Sandbox(package.__path__[0]).check_change(("tables",))


@pytest.mark.parametrize("name", ["CON", "prn.txt", "Nul", "COM1.a.b", "aux .txt", "a\xa0", "a?", "a|b"])
def test_what_windows_takes_for_something_else_is_refused(name, monkeypatch):
    monkeypatch.setattr(sandbox, "ON_WINDOWS", True)
    make(text=b"")
    refused(*(line.format(name) for line in [*WRITES, '*CDIR "{}"'] if "|" not in name), message="ordinary")
    with pytest.raises(BasicError, match="not an ordinary file"):
        Files().open_out(name)
    Session().execute("*CREATE console\n*CREATE COM10\n*CREATE a.con")


@pytest.mark.parametrize("name", ["a.", "a ", "a:stream"])
def test_the_sandbox_itself_refuses_them(name, monkeypatch):
    monkeypatch.setattr(sandbox, "ON_WINDOWS", True)
    with pytest.raises(BasicError, match="not an ordinary file"):
        sandbox.Sandbox(".").resolve((name, "inner"))
