"""--debug, driven through standard input as a person would drive it."""

import re
import signal
import time
from pathlib import Path

import pytest
from bbcrun_command import spawn, unix_only

GAME = """\
REM a game
total=0:name$="Ada"
FOR i%=1 TO 3
  PROCadd(i%,name$)
NEXT
PRINT ;total
END

DEF PROCadd(n%,who$)
  LOCAL twice,list%()
  twice=FNdouble(n%)
  total+=twice
ENDPROC

DEF FNdouble(x)=2*x
"""


@pytest.fixture
def debug(bbcrun):
    """Gives the result, and what was said at the first stop and after each command."""

    def run(text, *commands, options=("--headless",)):
        Path("p.bas").write_text(text)
        result = bbcrun(*options, "--debug", "p.bas", typed="".join(f"{c}\n" for c in commands).encode())
        return result, [part.splitlines() for part in re.split(r"\(debug\) .*\n", result.errors)]

    return run


def places(answers):
    return [row for answer in answers for row in answer if re.match(r"\S+:\d+: in", row)]


def test_it_stops_before_the_first_statement_and_the_end_of_input_leaves(debug):
    result, answers = debug(GAME)
    assert answers[0] == ["p.bas:2: in the main program", '   20total=0:name$="Ada"']
    assert (result.status, result.output) == (0, "")


def test_step_goes_into_calls_and_marks_a_later_statement_of_a_line(debug):
    _, answers = debug(GAME, "step", *[""] * 6)
    assert answers[1][-1].index("^") == answers[1][-2].index("name$")
    assert places(answers[2:]) == [
        "p.bas:3: in the main program",
        "p.bas:4: in the main program",
        "p.bas:10: in PROCadd",
        "p.bas:11: in PROCadd",
        "p.bas:15: in FNdouble",
        "p.bas:12: in PROCadd",
    ]


def test_next_stays_in_its_routine_until_that_returns(debug):
    _, answers = debug(GAME, "b 100", "c", "clear", *["next"] * 6)
    assert [place.split(":")[1] for place in places(answers[4:])] == ["11", "12", "13", "5", "4", "5"]


def test_finish_goes_back_one_call(debug):
    _, answers = debug(GAME, "finish", "b FNdouble", "c", "finish", "finish")
    assert "no caller" in answers[1][0]
    assert places(answers[4:]) == ["p.bas:12: in PROCadd", "p.bas:5: in the main program"]


def test_finish_is_not_fooled_by_a_second_call_in_the_callers_statement(debug):
    _, answers = debug("x=1+2*FNa+FNb\nEND\nDEF FNa=1\nDEF FNb=2\n", "s", "finish")
    assert places(answers[2:]) == ["p.bas:2: in the main program"]


@pytest.mark.parametrize("command", ["finish", "next", "step"])
def test_the_result_of_the_function_that_is_left_is_shown(debug, command):
    text = 'PRINT FNa(2)+FNa(3)\nEND\nDEF FNa(n)=FNb+STR$n\nDEF FNb="x"\n'
    result, _ = debug(text, "s", *["s", "finish"] if command == "step" else [command], "c")
    given = [row for row in result.errors.splitlines() if " gives " in row]
    assert given == ['FNb gives "x".' if command == "step" else 'FNa gives "x2".']


def test_assembly_language_has_breakpoints_and_steps(debug):
    text = "DIM c 99:FOR pass=0 TO 2 STEP 2\nP%=c:[OPT pass\n  .a MOV R0,#1\n\n  MOV PC,R14\n]:NEXT\n"
    _, answers = debug(text, "b 30 if pass", "c", "next", "p P%-c,pass")
    assert [place.split(":")[1] for place in places(answers[2:])] == ["3", "5"]
    assert answers[4] == ["4, 2"]


def test_a_commands_error_is_not_given_a_line_of_the_program(debug):
    _, answers = debug(GAME, "b FNdouble", "c", "p 1/0", "total=1/0", "p FNdouble(1E38)")
    assert [answer[0] for answer in answers[3:6]] == [*["Division by zero"] * 2, "Number too big at line 150"]


def test_a_procedure_can_be_called(debug):
    result, _ = debug(GAME, "b 60", "c", 'PROCadd(100,"")', "c")
    assert result.output == "212\n"


def test_a_function_that_takes_time_can_be_called(debug):
    text = "END\nDEF FNslow:FOR i=1 TO 30:NEXT:=INKEY 2\n"
    _, answers = debug(text, "p FNslow", "p INKEY 1", options=("--text", "--pace=bbc"))
    assert answers[1:3] == [["-1"], ["-1"]]


def test_a_step_after_an_error_does_not_throw_the_variables_away(debug):
    _, answers = debug("x=7:x=x/0\n", "c", "next", "p x")
    assert ("cannot go on" in answers[2][0], answers[3]) == (True, ["7"])


@pytest.mark.parametrize("place", ["PROCadd", "add", "90", "100", "p.bas:8", "p:10", "./p.bas:10"])
def test_the_ways_to_name_a_place(debug, place):
    _, answers = debug(GAME, f"break {place}", "continue", "where")
    assert answers[2][0] == f"Breakpoint 1 at {place}"
    assert answers[3] == ["p.bas:10: in PROCadd", "p.bas:4: in the main program"]


@pytest.mark.parametrize("condition", [", n%=3", " if FNdouble(n%)>5", ' IF n%>2 AND who$<>"a, b"'])
def test_a_condition(debug, condition):
    result, answers = debug(GAME, f"b PROCadd{condition}", "c", "p n%,total", "c")
    assert (answers[3], answers[4], result.output) == (["3, 6"], ["The program has ended."], "12\n")


@pytest.mark.parametrize("condition", ["", ', a$="x:1"', ' if a$="x:1"'])
@pytest.mark.parametrize("name", ["!RunImage,fd1", "what if not.bas"])
def test_a_files_name_is_not_taken_for_a_condition(bbcrun, name, condition):
    Path(name).write_text('a$="x:1"\nEND\n')
    result = bbcrun("--headless", "--debug", name, typed=f"b {name}:2{condition}\nc\n".encode())
    assert f"\n{name}:2: in the main program" in result.errors


def test_a_condition_that_fails_stops_and_says_why(debug):
    _, answers = debug(GAME, "b 120 if nothing", "c")
    assert answers[2][0].endswith("whose condition failed: Unknown or missing variable")


def test_breakpoints_and_conditions_work_in_native_code(debug):
    text = 'FOR i%=1 TO 30000\na$="x"+FNs(i%)\nNEXT\nPRINT a$\nEND\nDEF FNs(n%)=STR$n%\n'
    result, answers = debug(text, 'b 20 if FNs(i%)="9000"', "c", "p a$,FNs(7)", "i%=29990", "clear", "c")
    assert (answers[3], result.output) == (['"x8999", "7"'], "x30000\n")


def test_a_breakpoint_waits_for_its_library(debug):
    Path("lib.bas").write_text("\nDEF PROCshow(n)\nPRINT n\nENDPROC\nDEF FNf\n=1\n")
    _, answers = debug('LIBRARY "lib"\nPROCshow(4)\nx=FNf\n', "b PROCshow", "b lib.bas:6", "c", "list", "c")
    assert "waits" in answers[1][0]
    assert places(answers[3:]) == ["lib.bas:3: in PROCshow", "lib.bas:6: in FNf"]
    assert "   3 B->   30PRINT n" in answers[4]


def test_locals_are_the_parameters_and_the_locals(debug):
    _, answers = debug(GAME, "b 120", "c", "locals", "globals")
    assert answers[3] == ["n% = 1", 'who$ = "Ada"', "twice = 2", "list%() = undimensioned"]
    assert answers[4][:2] == ["total = 0", 'name$ = "Ada"']


def test_an_assignment_changes_the_run_even_if_it_is_named_like_a_command(debug):
    text = "DIM a(2):n=1:c=1\nSTOP\nPRINT ;n;c;a(1);a(2)\n"
    result, answers = debug(text, "c", "n=5", "c += 1", "a()=3", "a(2)=n+1", "p a()", "c")
    assert answers[1][:2] == ["STOP", "p.bas:2: in the main program"]
    assert (answers[6], result.output, result.status) == (["3, 3, 6 (DIM 2)"], "5236\n", 0)


def test_an_error_enters_it_with_the_stack_intact_and_is_reported_once(debug):
    result, answers = debug(GAME.replace("2*x", "1/(x-2)"), "c", "where", "locals", "p n%", "c")
    assert result.errors.count("Division by zero at line 150") == 1
    assert answers[2] == ["p.bas:15: in FNdouble", "p.bas:11: in PROCadd", "p.bas:4: in the main program"]
    assert (answers[3], answers[4], result.status) == (["x = 2"], ["2"], 1)


def test_values_can_be_seen_when_the_stack_is_full(debug):
    text = "PROCa(0)\nDEF PROCa(n%):PROCa(n%+1)\nDEF FNf(n%)=n%>100\n"
    result, answers = debug(text, "c", "p FNf(n%)", "q", options=("--headless", "--memory=32K"))
    assert (answers[1][0], answers[2]) == ("No room for function/procedure call at line 20", ["-1"])
    assert result.status == 1


def test_a_trapped_error_does_not_enter_it_and_a_commands_error_is_not_trapped(debug):
    text = "ON ERROR PRINT REPORT$;x:END\nx=1\nSTOP\nPRINT SQR-x\nDEF FNbad(x)=1/0\n"
    result, answers = debug(text, "c", "p FNbad(9)", "p x,ERR", "c")
    assert (answers[2][0], answers[3]) == ("Division by zero at line 50", ["1, 0"])
    assert result.output == "Negative root1\n"


def test_the_screen_and_the_vdu_stream_are_not_disturbed(debug, bbcrun):
    text = 'VDU 17\nVDU 1:PRINT "red"\n'
    _, answers = debug(
        text, "n", "PRINT 1", "p 1/0", "x=2", "n", "c", options=("--headless", "--vdu-log=log")
    )
    assert answers[2] == ["1"]
    assert Path("log").read_bytes() == b"\x11\x01red\n\r"


def test_screen_shows_its_text(debug):
    _, answers = debug('PRINT TAB(2,1)"hi"\nSTOP\n', "c", "screen")
    assert answers[2] == ["", "  hi"]


def test_input_takes_a_line_and_inkey_takes_nothing(debug):
    result, answers = debug("k=INKEY 1\nINPUT a$\nSTOP\n", "c", "Bo", "p a$,k")
    assert (answers[2], result.output) == (['"Bo", -1'], "?Bo\n")


def test_list_goes_on_to_the_end(debug):
    _, answers = debug(GAME, "l", "", "", "list FNdouble")
    assert (answers[1][1], len(answers[1])) == ('   2  ->   20total=0:name$="Ada"', 11)
    assert (answers[2][0], answers[3]) == ("  12      120  total+=twice", ["That was the last line."])
    assert answers[4][-1].endswith("DEF FNdouble(x)=2*x")


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("b 12", "For the file's own line, say p.bas:12."),
        ("b p.bas:99", "p.bas ends before line 99."),
        ("b +", "A place is"),
        ("b 30 if 1+", "Unknown or missing variable"),
        ("clear 4", "no such breakpoint"),
        ("p", "print needs an expression"),
        ("p 1 2", "Syntax error"),
        ("p zebra()", "Unknown array"),
        ("frobnicate", "Type help"),
        ("CLS", "Type help"),
        ("next 3", "next takes nothing"),
        ('x%="a"', "Type mismatch"),
        ("p \N{SNOWMAN}", "Not understood"),
        ("p " + "1+" * 500, "A line may have"),
        ("p CHR$27+CHR$155", "CHR$(27)+CHR$(155)"),
        ("help", "break [PLACE"),
        ("help b", "break [PLACE"),
        ("p ~255,16", "&FF, &10"),
    ],
)
def test_a_slip_is_explained_and_the_program_goes_on(debug, command, answer):
    result, answers = debug(GAME, command, "c")
    assert answer in " ".join(answers[1])
    assert result.output == "12\n"


def test_a_function_that_ends_the_program_ends_the_debugger(debug):
    result, answers = debug("PRINT 1\nDEF FNf:RUN\n", "p FNf", "c")
    assert (answers[1], result.output) == (["The routine has ended the program."], "")


def read_until_prompt(process):
    said = b""
    while not said.endswith(b"(debug) "):
        byte = process.stderr.read(1)
        assert byte, said
        said += byte
    return said.decode()


def tell(process, command):
    process.stdin.write(f"{command}\n".encode())
    process.stdin.flush()


@unix_only
@pytest.mark.parametrize("waiting", ["REPEAT UNTIL done", "x=GET", "x=INKEY 30000"])
def test_ctrl_c_enters_it_whether_the_program_is_busy_or_waiting(waiting):
    Path("p.bas").write_text(f'done=0:PROCa(7)\nDEF PROCa(n)\nPRINT "go"\n{waiting}\n')
    with spawn("--text", "--debug", "p.bas") as process:
        read_until_prompt(process)
        tell(process, "c")
        assert process.stdout.readline() == b"go\n"
        process.send_signal(signal.SIGINT)
        assert re.search("Interrupted.*\np.bas:4: in PROCa", read_until_prompt(process))
        process.send_signal(signal.SIGINT)
        assert "type quit" in read_until_prompt(process)
        tell(process, "p n")
        assert read_until_prompt(process).splitlines()[1] == "7"
        tell(process, "quit")
        assert process.wait() == 0


@unix_only
def test_ctrl_c_held_down_at_the_console_does_no_harm():
    Path("p.bas").write_text("END\n")
    with open("errors", "wb") as errors, spawn("--text", "--debug", "p.bas", stderr=errors) as process:
        while b"(debug) " not in Path("errors").read_bytes():
            assert process.poll() is None
        for _ in range(500):
            process.send_signal(signal.SIGINT)
            time.sleep(0.0001)
        time.sleep(0.2)
        process.stdin.close()
        assert process.wait() == 0


def test_the_clock_stands_still_at_a_stop():
    Path("p.bas").write_text("END\n")
    with spawn("--text", "--debug", "p.bas") as process:
        read_until_prompt(process)
        readings = []
        for _ in range(2):
            time.sleep(0.05)
            tell(process, "p TIME")
            readings.append(read_until_prompt(process))
        process.stdin.close()
    assert readings[0] == readings[1]
