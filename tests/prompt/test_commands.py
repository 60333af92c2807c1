from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbcbasic import BasicError, Session
from bbcbasic.bundled import PROGRAMS
from bbcbasic.program.tokens.keywords import KEYWORDS

TOKENISED = Path(__file__).parents[1] / "conformance" / "forms" / "tokenised,ffb"


@pytest.fixture
def basic():
    return Session()


def failure(basic, text):
    with pytest.raises(BasicError) as caught:
        basic.execute(text)
    return caught.value


@pytest.mark.parametrize(
    ("command", "numbers"),
    [("LIST 20", [20]), ("LIST 15", []), ("LIST 20,", [20, 30]), ("L.,20", [10, 20]), ("LIST 0", [])],
)
def test_list_ranges(basic, command, numbers):
    assert basic.execute(f"10a\n20a\n30a\n{command}") == "".join(f"{number:5}a\n" for number in numbers)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("LIST x", "Syntax error"),
        ("PRINT:LIST", "Syntax error"),
        ("RENUMBER 10,0", "Silly!"),
        ("AUTO 10,0", "Silly!"),
        ("DELETE", "Syntax error"),
        ("LISTO -1", "Invalid LISTO option"),
        ("LOAD 1", "Type mismatch: string needed"),
        ('LOAD "none"', "File 'none' not found"),
        ("TEXTSAVEO 1", "Missing ,"),
        ("SAVE", "Missing incore name"),
        ("EDIT 99", "No such line"),
        ("EDIT 10", "EDIT needs the line editor"),
        ("TWIN", "TWIN is not supported"),
        ("10 REM" + "x" * 300, "Line too long"),
        ('PRINT "' + "x" * 300, "Line too long"),
        (
            "10 PRINT \u201ca",
            'Line not entered: the machine has no character U+201C LEFT DOUBLE QUOTATION MARK; use "',
        ),
    ],
    ids=lambda text: text[:20],
)
def test_a_command_that_fails_says_why_and_keeps_the_program(basic, command, message):
    basic.execute("10 END")
    assert failure(basic, command).message == message
    assert basic.execute("PRINT REPORT$\nLIST") == f"{message}\n   10 END\n"


def test_lines_before_a_bad_one_are_kept(basic):
    failure(basic, "10 END\n20 REM" + "x" * 300)
    assert basic.execute("LIST") == "   10 END\n"


def test_a_program_cannot_be_typed_past_the_end_of_memory():
    basic = Session(memory=2**16)
    assert failure(basic, "\n".join(f"{number}REM{'x' * 200}" for number in range(400))).message == "No room"
    assert basic.evaluate("TOP<HIMEM") == -1


def test_rheolism_can_be_typed(basic):
    basic.execute((PROGRAMS / "rheolism.bas").read_text())
    assert basic.evaluate("TOP-PAGE") == 257


def test_auto_stops_at_the_highest_line_number(basic):
    assert basic.execute("AUTO 65270\nEND\nLIST") == "6527065270END\n"


def test_old_with_nothing_to_bring_back_changes_nothing(basic):
    assert basic.execute("OLD\n10 END\nLIST") == "\nBad program\n   10 END\n"


def test_a_tokenised_file_comes_back_byte_for_byte(basic):
    Path("in,ffb").write_bytes(TOKENISED.read_bytes() + b"tail")
    assert basic.execute('LOAD "in"\nPRINT CHR$?TOP\nSAVE "out"') == "t\n"
    assert next(Path().glob("out*")).read_bytes() == TOKENISED.read_bytes()


def test_save_alone_takes_its_name_from_the_first_line(basic):
    assert basic.execute('10 REM > mine\nSAVE\nNEW\nLOAD "mine"\nLIST') == "   10 REM > mine\n"


def test_save_to_a_bas_name_writes_text(basic):
    assert basic.execute('10 PRINT "£"\nSAVE "a.bas"\nNEW\nLOAD "a.bas"\nRUN') == "£\n"
    assert Path("a.bas").read_text(encoding="utf-8") == '   10 PRINT "£"\n'


def test_load_takes_text_only_if_it_is_numbered_or_named_as_basic(basic):
    Path("notes").write_text("PRINT 1\n")
    Path("named.bas").write_text("PRINT 2\n")
    Path("numbered").write_text("5 PRINT 3\n")
    assert basic.execute('1 END\nLOAD "notes"\nLIST') == "\nBad program\n    1 END\n"
    assert basic.execute('LOAD "named.bas"\nLIST\nLOAD "numbered"\nLIST') == "   10PRINT 2\n    5 PRINT 3\n"


def test_a_failed_load_names_the_line_and_keeps_the_program_and_variables(basic):
    Path("big.bas").write_text("10 END\n70000 END\n")
    basic.execute("1 END\na=5")
    assert failure(basic, 'LOAD "big.bas"').message.startswith("big.bas, line 2: line number 70000")
    assert basic.execute("LIST\nPRINT ;a") == "    1 END\n5\n"


def test_lvar_describes_parameters_and_libraries(basic):
    basic.execute('10 REM Tools\n20 DEF PROCa(x,b%(),RETURN c$(1))\n30 ENDPROC\nSAVE "lib"\nNEW')
    listed = basic.execute('LIBRARY "lib":DIM b%(1),c$(1):s$="":PROCa(1,b%(),s$)\nLVAR')
    assert listed.endswith("Procedures:\nPROCa(real,integer array,RETURN string)\nLibraries:\n REM Tools\n")


COMMANDS = st.sampled_from([keyword.word for keyword in KEYWORDS if keyword.token.startswith(b"\xc7")])
ARGUMENTS = st.lists(
    st.sampled_from([*' ,O:-\x8d"', "0", "20", "65279", "1E20", '"p"', '""', "IF"]), max_size=4
)


@settings(max_examples=50)
@given(COMMANDS, ARGUMENTS)
def test_any_command_leaves_a_whole_program_or_gives_a_basic_error(command, arguments):
    basic = Session(memory=2**16)
    with suppress(BasicError):
        basic.execute(f'10 GOTO 20\n20 END\nSAVE "p"\n{command}{"".join(arguments)}')
    assert basic.evaluate("?PAGE=13 AND ?(TOP-1)=255") == -1
