"""What stands under an error's report: the value at fault, and FILE:LINE of the fault and its callers."""

from pathlib import Path

import pytest

from bbcbasic.engine.interpreter import Interpreter
from bbcbasic.errors import BasicError
from bbcbasic.machine.machine import Machine
from bbcbasic.models import ARCHIMEDES
from bbcbasic.program.loading.forms import load_program
from bbcbasic.prompt.loading import load_host_file


def failure(text, name="p.bas"):
    """The error, which must be explained alike by both tiers."""
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    errors = []
    for hot_after in None, 0:
        interpreter = Interpreter(Machine(ARCHIMEDES, memory=2**16), hot_after=hot_after)
        load_host_file(interpreter, name)
        with pytest.raises(BasicError) as raised:
            interpreter.run()
        errors.append(raised.value)
    assert errors[0].explanation() == errors[1].explanation()
    return errors[0]


def test_each_caller_is_given_by_the_files_own_line():
    error = failure(
        "10 REM\n\n20 DIM a%(3,4)\n30 GOSUB 50\n\n50 PROCa\n60 DEF PROCa\n"
        '70 PRINT EVAL("1+FNb(2)")\n80 DEF FNb(q)=a%(1,q*3)\n'
    )
    assert str(error) == "Subscript out of range at line 80"
    assert (error.file, error.file_line) == ("p.bas", 9)
    assert error.explanation()[2:] == [
        "Subscript 2 is 6, but DIM a%(3,4) allows 0 to 4.",
        "p.bas:9: in FNb",
        "p.bas:8: in PROCa",
        "p.bas:6: in GOSUB 50",
        "p.bas:4: in the main program",
    ]


def test_a_librarys_routine_is_given_in_its_own_file():
    Path("lib").mkdir()
    Path("lib/maths.bas").write_text("REM maths\n\nDEF FNover(n)\n=1/n\n")
    error = failure('LIBRARY "lib.maths"\nPRINT FNover(0)\n')
    assert error.calls == [f"{Path('lib/maths.bas')}:4: in FNover", "p.bas:2: in the main program"]


def test_a_chained_program_is_given_in_its_own_file():
    Path("next.bas").write_text("\n\nSTOP\n")
    assert failure('CHAIN "next"\n').calls == ["next.bas:3: in the main program"]


def test_a_tokenised_file_has_only_basics_line_numbers():
    image = load_program(b"5 REM\n700 PRINT 1/0\n", "p.bas").image
    assert failure(image, "p,ffb").calls == ["p,ffb:700: in the main program"]


def test_a_program_that_has_changed_itself_still_names_its_callers():
    error = failure("REM a\nPROCa\nDEF PROCa\nPAGE?6=98:PRINT 1/0\n")
    assert error.calls == ["p.bas:4: in PROCa", "p.bas:2: in the main program"]


def test_calls_that_a_handler_has_abandoned_are_not_given():
    error = failure("ON ERROR ON ERROR OFF:PRINT SQR-1\nPROCa\nDEF PROCa:PRINT 1/0\n")
    assert error.calls == ["p.bas:1: in the main program"]


def test_recursion_from_one_place_is_counted():
    error = failure("PROCa(500)\nDEF PROCa(n)\nIF n THEN PROCa(n-1)\nSTOP\n")
    assert error.calls == [
        "p.bas:4: in PROCa",
        "p.bas:3: in PROCa (500 calls)",
        "p.bas:1: in the main program",
    ]


def test_deep_mutual_recursion_is_cut_short():
    error = failure("PROCa(49)\nDEF PROCa(n):PROCb\nDEF PROCb:IF n THEN PROCa(n-1) ELSE STOP\n")
    assert len(error.calls) == 25
    assert error.calls[12] == "... and 77 more calls ..."
    assert error.calls[-1] == "p.bas:1: in the main program"


@pytest.mark.parametrize(
    ("line", "detail"),
    [
        ("DIM a(4):a(-1)=0", "The subscript is -1, but DIM a(4) allows 0 to 4."),
        ("DIM a(4,2):PRINT a(5,0)", "Subscript 1 is 5, but DIM a(4,2) allows 0 to 4."),
        ("DIM a(4,2):PRINT a(1)", "DIM a(4,2) takes 2 subscripts."),
        ("DIM a$(4):PRINT a$(1,1)", "DIM a$(4) takes 1 subscript."),
        ("PRINT zebra%(1)", "zebra%() has had no DIM."),
        ('PRINT EVAL("zebra")', "zebra has not been set."),
        ("x=3:PRINT SQR(x-5)", "-2 has no square root."),
        ("x=0:PRINT LOG(x)", "0 has no logarithm."),
        ("x=100:PRINT EXP(x)", "EXP(100) is beyond the reals, which stop at about EXP(88)."),
        ("x=-2:PRINT ASN(x)", "The argument's size is 2, and may be at most 1."),
        ("x=1E10:PRINT SIN(x)", "The angle is 1E+10 radians."),
        ("x=3E9:y%=x", "3000000000 is beyond the integers, which stop at 2147483647."),
        ('a$=STRING$(200,"a"):a$=a$+a$', "It would have 400 characters, and 255 fit."),
        ('a$=STRING$(200,"a"):a$+=a$', "It would have 400 characters, and 255 fit."),
        ("n=7:GOTO n*2", "There is no line 14."),
        ("GOTO 99", "There is no line 99."),
        ("n=3:ON n GOTO 10,10", "ON was given 3, but its list goes from 1 to 2."),
        ('x=1:a$="k"+CHR$9:x=x+EVAL("a$")', 'The value is the string "k"+CHR$(9).'),
        ('x%=EVAL("CHR$65")', 'The value is the string "A".'),
        ('a$=EVAL("2.5")', "The value is the number 2.5."),
        ('x=EVAL("FNnone")', "FNnone has no DEF."),
        ("READ a,b:DATA 1", ""),
        ("a=1:b%=0:z=5:IF z THEN z=a/b%:PRINT q", "Here a = 1, b% = 0."),
        ('a$="say ""hi"""+CHR$27:z=0:PRINT LEN a$/z', 'Here a$ = "say ""hi"""+CHR$(27), z = 0.'),
        ("PRINT 1/0", ""),
    ],
)
def test_the_value_at_fault(line, detail):
    assert failure(line).detail == detail
