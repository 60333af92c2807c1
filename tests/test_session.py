import gc
import io
import math
import weakref
from pathlib import Path

import numpy as np
import pytest
from bbcrun_command import RHEOLISM, program
from PIL import Image

from bbcbasic import BasicError, Session


def test_variables_pass_both_ways():
    basic = Session()
    basic["n%"], basic["x"], basic["s$"] = 6, 0.5, "£"
    assert basic.execute('PRINT n%*7;x;s$:t$="é"') == "        420.5£\n"
    assert (basic["t$"], basic.evaluate('STR$~n%+"!"'), basic.evaluate("x*2")) == ("é", "6!", 1.0)
    assert "t$" in basic
    assert "u$" not in basic
    with pytest.raises(KeyError):
        basic["u$"]


def test_values_become_the_machines():
    basic = Session()
    basic["x"], basic["n%"], basic["flag%"], basic["big"] = 0.1, np.float32(-2.5), True, 2**40
    assert basic.evaluate("x=1/10") == -1
    assert (basic["n%"], basic["flag%"], basic["big"]) == (-2, -1, 2.0**40)


@pytest.mark.parametrize(
    ("name", "value", "refusal"),
    [
        ("n%", 2**31, BasicError),
        ("x", math.nan, BasicError),
        ("x", 10**400, BasicError),
        ("x", "text", BasicError),
        ("s$", "x" * 256, BasicError),
        ("s$", "€", ValueError),
        ("x", None, TypeError),
        ("2x", 1, ValueError),
        ("TOTAL", 1, ValueError),
        ("TIME", 1, ValueError),
        ("a()", 1, ValueError),
    ],
)
def test_what_basic_cannot_hold_is_refused(name, value, refusal):
    basic = Session()
    with pytest.raises(refusal):
        basic[name] = value
    assert name not in basic


def test_an_array_is_read_as_a_copy():
    basic = Session()
    basic.execute('DIM a%(1,2),s$(1):a%(1,0)=5:s$(1)="x"')
    basic["s$()"].clear()
    assert (basic["a%()"], basic["s$()"]) == ([[0, 0, 0], [5, 0, 0]], ["", "x"])


@pytest.mark.parametrize("machine", ["archimedes", "bbc"])
def test_setting_an_array_makes_it_or_fills_it(machine):
    basic = Session(machine=machine)
    basic["a%()"] = [[1, 2.9, True], (4, 5, np.uint8(6))]
    basic["x()"], basic["s$()"] = np.linspace(0, 0.2, 3), np.array(["é", ""])
    assert basic.execute("PRINT ;DIM(a%(),1);DIM(a%(),2);a%(1,0);x(1)=.1;s$(0)") == "124-1é\n"
    assert basic["a%()"] == [[1, 2, -1], [4, 5, 6]]
    basic["a%()"] = np.arange(6).reshape(3, 2).T
    assert basic["a%()"] == [[0, 2, 4], [1, 3, 5]]


@pytest.mark.parametrize(
    ("value", "refusal", "message"),
    [
        ([[1, 2], [3, 2**31]], BasicError, r"(?s)too big.*a%\(1,1\)"),
        ([[1, 2], ["x", 4]], BasicError, r"(?s)Type mismatch.*a%\(1,0\)"),
        ([[1, 2], [None, 4]], TypeError, "NoneType"),
        (np.full((2, 2), np.nan), BasicError, "too big"),
        (np.ones((2, 2), complex), TypeError, "complex"),
        ([[1, 2], [3]], ValueError, "not all of one length"),
        ([[1, 2], [3, [4]]], ValueError, "not all of one length"),
        ([], ValueError, "at least one element"),
        ("text", ValueError, "nested lists"),
        (np.broadcast_to(0, 10**9), BasicError, "No room"),
    ],
)
def test_a_refused_array_changes_nothing(value, refusal, message):
    new, used = Session(), Session()
    used["a%()"] = [[9, 8], [7, 6]]
    for basic in new, used:
        with pytest.raises(refusal, match=message):
            basic["a%()"] = value
    assert ("a%()" in new, used["a%()"]) == (False, [[9, 8], [7, 6]])


def test_an_array_keeps_its_shape():
    basic = Session()
    basic.execute("DIM a(2)")
    with pytest.raises(ValueError, match=r"shape \(3,\), not \(2,\)"):
        basic["a()"] = [1, 2]
    with pytest.raises(TypeError, match=r"ends in \(\)"):
        basic["a"] = [1, 2]


def test_an_array_that_does_not_fit_changes_nothing():
    basic = Session(memory=2**14)
    basic["s$()"] = ["a"] * 99
    for name, value in ("s$()", ["x" * 255] * 99), ("t$()", ["x" * 255] * 99), ("n()", [0] * 9999):
        with pytest.raises(BasicError, match="No room"):
            basic[name] = value
    assert (basic["s$()"], "t$()" in basic, "n()" in basic) == (["a"] * 99, False, False)


def test_text_is_loaded_as_a_file_is():
    basic = Session()
    basic["x"] = 1
    basic.load_text("""
        PRINT "£";FNtwo
        END
        DEF FNtwo=2
    """)
    assert ("x" in basic, basic.run()) == (False, "£2\n")
    with pytest.raises(ValueError, match="line 2: line number 99999 is too big"):
        basic.load_text("1 REM\n99999 REM")
    with pytest.raises(TypeError, match="not bytes"):
        basic.load_text(b"PRINT")
    assert basic.run() == "£2\n"


def test_keywords_may_be_in_lower_case_or_run_together():
    lower, crunched = Session(lowercase=True), Session(crunched=True)
    lower.load_text("for i=1 to 2:print ;i:next")
    crunched.load_text("a=1:b=2:FORi=aTOb:PRINT;i:NEXT")
    assert lower.run() == crunched.run() == "1\n2\n"
    assert (lower.evaluate("sqr(9)"), crunched.evaluate("aORb")) == (3, 3)
    for basic, name in (lower, "pi"), (crunched, "aORb"):
        with pytest.raises(ValueError, match="keyword"):
            basic[name] = 1


@pytest.mark.parametrize("mode", range(8))
def test_a_bbc_micros_screen_is_read_as_text_even_when_poked(mode):
    basic = Session(machine="bbc")
    size = (8, 16, 32, 8, 8, 16, 8, 1)[mode]
    basic.execute(f'MODE {mode}:PRINT "AB":FOR i=0 TO {size - 1}:?(HIMEM+i+2*{size})=?(HIMEM+i):NEXT')
    assert basic.vdu.text[0].rstrip() == "ABA"


def test_execute_takes_numbered_lines_and_commands():
    basic = Session()
    assert basic.execute('20 PRINT "b"\r\n10 PRINT "a"\nLIST 10\n') == '   10 PRINT "a"\n'
    assert basic.run() == basic.execute("RUN") == "a\nb\n"


def test_an_error_carries_its_number_line_and_the_text_so_far():
    basic = Session()
    basic.load(program('PRINT "before"', "x=1/0"))
    with pytest.raises(BasicError) as caught:
        basic.run()
    error = caught.value
    assert (error.number, error.message, error.line, error.output) == (18, "Division by zero", 20, "before\n")
    assert basic.execute("PRINT ;ERL") == "20\n"


def test_each_call_has_its_own_key_script():
    basic = Session()
    assert basic.execute("PRINT GET$", keys="ab") == "a\n"
    assert basic.execute("PRINT ;INKEY 0") == "-1\n"
    assert basic.execute('PRINT "x";GET:PRINT "y"', keys="{stop}") == "x"
    with pytest.raises(BasicError, match="End of input"):
        basic.execute("k=GET")
    with pytest.raises(ValueError, match="jump"):
        basic.run(keys="{jump}")


def test_the_root_must_be_a_folder():
    with pytest.raises(NotADirectoryError, match="nowhere"):
        Session(root="nowhere")


def test_a_seed_may_come_from_numpy():
    assert Session(seed=np.int32(3)).evaluate("RND") == Session(seed=3).evaluate("RND")


def test_an_expression_is_one_line():
    basic = Session()
    assert basic.evaluate(" 1+1\r\n") == 2
    with pytest.raises(BasicError, match="Syntax error"):
        basic.evaluate("1\r+1")


def test_two_sessions_do_not_meet():
    one, other = Session(), Session()
    first = one.evaluate("RND")
    one.execute("MODE 9:A%=5:?&70=9:@%=3:VDU 23,65,1,1,1,1,1,1,1,1\n10 REM")
    assert other.execute("LIST\nPRINT A%,?&70,MODE") == "         0         0        12\n"
    assert other.evaluate("RND") == first


def test_a_failed_load_keeps_the_program():
    basic = Session()
    basic.load(Path(program('PRINT "kept"')))
    Path("binary").write_bytes(b"\0\1\2")
    with pytest.raises(ValueError, match="binary"):
        basic.load("binary")
    with pytest.raises(FileNotFoundError):
        basic.load("missing")
    assert basic.run() == "kept\n"


def test_the_time_limit_is_for_each_call():
    basic = Session(time_limit=0.1)
    with pytest.raises(BasicError, match="Time limit"):
        basic.execute("REPEAT UNTIL FALSE")
    assert basic.evaluate("1+1") == 2


def test_files_go_in_the_root_and_are_flushed():
    Path("disc").mkdir()
    basic = Session(root="disc")
    basic.execute('f=OPENOUT "out":BPUT#f,"text"')
    assert Path("disc/out").read_bytes() == b"text\n"
    basic.execute("CLOSE#f")


def test_a_notebook_gets_the_screen_at_its_true_shape():
    basic = Session()
    basic.execute("COLOUR 129:CLS")
    with Image.open(io.BytesIO(basic._repr_png_())) as image:
        assert (image.size, image.convert("RGB").getpixel((9, 9))) == ((640, 512), (255, 0, 0))


def test_pixels_are_a_copy():
    basic = Session()
    basic.load(RHEOLISM)
    basic.run(keys="44{idle 30}{stop}")
    basic.vdu.pixels[:] = 0
    assert basic.vdu.pixels.shape == (256, 320)
    assert basic.vdu.point(0, 0) == 7


def test_closing_closes_the_files_and_frees_the_machine():
    with Session() as basic:
        basic.execute('f=OPENOUT"log":FOR i=1 TO 300:BPUT#f,65:NEXT')
        screen = weakref.ref(basic.vdu)
    gc.collect()
    assert (screen(), Path("log").read_text()) == (None, "A" * 300)
    basic.close()


@pytest.mark.parametrize(
    "use",
    [
        Session.run,
        Session.__enter__,
        lambda basic: basic.execute(""),
        lambda basic: basic.evaluate("1"),
        lambda basic: basic.load(RHEOLISM),
        lambda basic: basic["x"],
        lambda basic: basic.__setitem__("x", 1),
        lambda basic: basic.vdu,
    ],
)
def test_a_closed_session_says_so(use):
    basic = Session()
    basic.close()
    with pytest.raises(ValueError, match="the Session is closed"):
        use(basic)


def test_a_program_written_for_the_first_release():
    """All that docs/python.md described at commit 8c465a1. Add to this, but never change it."""
    Path("p.bas").write_text(
        '10 INPUT "Name",n$:DIM a%(1,1):a%(1,0)=N%:PRINT "Hi ";n$\n20 END\n30 DEF FNd(x)=2*x\n'
    )
    basic = Session(seed=1, root=".", memory=8 * 2**20, time_limit=None)
    basic.load(path="p.bas")
    basic["N%"] = True
    assert basic.evaluate(expression="N%") == -1
    assert basic.run(keys="Ada{return}") == "Name?Ada\nHi Ada\n"
    assert basic.execute(text="a%(1,0)=GET", keys="A") == basic.execute("x=GET", keys="{stop}") == ""
    assert (basic["n$"], basic["a%()"], "n$" in basic, "q" in basic) == (
        "Ada",
        [[0, 0], [65, 0]],
        True,
        False,
    )
    assert (basic.evaluate("FNd(.25)"), basic.evaluate("RND")) == (0.5, Session().evaluate("0*RND(-1)+RND"))
    with pytest.raises(BasicError) as caught:
        basic.execute('PRINT "a":PRINT 1/0')
    error = caught.value
    assert (error.number, error.message, error.line, error.output) == (18, "Division by zero", 0, "a\n")
    assert isinstance(error.hint, str)
    assert (basic.vdu.mode, basic.vdu.pixels.shape, basic.vdu.point(0, 0)) == (12, (256, 640), 0)
    assert basic._repr_png_().startswith(b"\x89PNG")
    for refusal, action in [
        (KeyError, lambda: basic["q"]),
        (ValueError, lambda: basic.__setitem__("TIME", 0)),
        (OSError, lambda: basic.load("none")),
        (BasicError, lambda: basic.execute("x=GET")),
    ]:
        with pytest.raises(refusal):
            action()
