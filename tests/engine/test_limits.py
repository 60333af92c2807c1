"""Depth and size: what is legal runs, and what is endless meets BASIC's own errors."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from recordings import play

from bbcbasic.engine.tiering import HOT_AFTER

BOTH_TIERS = pytest.mark.parametrize("hot_after", [None, 0], ids=["cold", "native"])


def run(*lines, hot_after=HOT_AFTER, keys="", memory=8 * 2**20):
    program = "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))
    return play({"program": program, "keys": keys}, hot_after, memory)


@pytest.mark.parametrize("call", ["FNdown(n%-1)", 'EVAL"FNdown(n%-1)"'])
def test_recursion_100000_deep(call):
    outcome = run("PRINT FNdown(100000):END", "DEF FNdown(n%):IF n%=0 THEN =0", f"={call}+1")
    assert (outcome.output, outcome.error) == ("    100000\n", None)


@BOTH_TIERS
@pytest.mark.parametrize(
    ("lines", "error"),
    [
        (["x=FNf", "DEF FNf=FNf"], "No room for function/procedure call at line 2"),
        (["PROCp", "DEF PROCp:LOCAL ERROR:PROCp"], "No room for function/procedure call at line 2"),
        (['a$="EVAL a$":x=EVAL a$'], "No room for function/procedure call at line 1"),
        (["PROCp", "DEF PROCp:LOCAL a():DIM a(999):PROCp"], "No room for this dimension at line 2"),
        (["PROCp", "DEF PROCp", "LOCAL x:GOTO 3"], "No room for function/procedure call at line 3"),
        (["GOSUB 1"], "Too many nested structures at line 1"),
        (["REPEAT:GOTO 1"], "Too many nested structures at line 1"),
        (["DIM a(9999,9999,9999)"], "No room for this dimension at line 1"),
        (["DIM a% &7FFFFFFF"], "No room for this DIM at line 1"),
        (["x=?&3000000"], "Internal error: abort on data transfer at &03000000 at line 1"),
    ],
)
def test_running_out_of_memory_is_a_basic_error(lines, error, hot_after):
    assert run(*lines, hot_after=hot_after, memory=2**18).error == error


@BOTH_TIERS
@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("(" * 115 + "z%" + ")" * 115, 3),
        ("-" * 231 + "z%", -3),
        ("NOT" * 75 + "z%", -4),
        ("z%" + "+z%*x" * 46, 3 + 46 * 3 * 2),
        ("x" + "*x/x" * 57, 2),
        ("(z%=" * 45 + "z%" + ")" * 45, 0),
    ],
)
def test_the_deepest_expressions_that_a_line_holds(expression, value, hot_after):
    outcome = run("x=2:FOR z%=1 TO 3", f"t={expression}", "NEXT:PRINT ;t", hot_after=hot_after)
    assert (outcome.output, outcome.error) == (f"{value}\n", None)


@BOTH_TIERS
@pytest.mark.parametrize(
    ("opener", "closer", "depth"), [("FOR i{}%=1 TO 1", "NEXT", 30), ("IF z%+{} THEN", "ENDIF:x=1", 120)]
)
def test_structures_nested_deeper_than_python_allows(opener, closer, depth, hot_after):
    openers = [opener.format(level) for level in range(depth)]
    lines = ["t%=0:FOR z%=1 TO 3", *openers, "t%+=z%", *[closer] * depth, "NEXT:PRINT ;t%"]
    assert run(*lines, hot_after=hot_after).output == "6\n"


@BOTH_TIERS
def test_a_case_of_hundreds_of_clauses(hot_after):
    clauses = [f"WHEN {n}*x:t%+={n}" for n in range(300)]
    lines = ["t%=0:x=1:FOR i%=290 TO 300", "CASE i% OF", *clauses, "ENDCASE", "NEXT:PRINT ;t%"]
    assert run(*lines, hot_after=hot_after).output == f"{sum(range(290, 300))}\n"


def test_a_case_too_large_for_native_code():
    clauses = [f"WHEN {','.join(map(str, range(n, n + 40)))}:t%+=1" for n in range(0, 800, 40)]
    lines = ["t%=0:FOR i%=795 TO 805", "CASE i% OF", *clauses, "ENDCASE", "NEXT:PRINT ;t%"]
    assert run(*lines, hot_after=0).output == "5\n"


@pytest.mark.parametrize(
    ("opening", "value"),
    [
        ("CHR$45", -3),
        ("CHR$&94", 3),
        ('"?"', 0),
        ('"("', "Missing )"),
        ('"a("', "Missing )"),
        ('"1+("', "Missing )"),
    ],
)
def test_the_deepest_expressions_that_eval_takes(opening, value):
    outcome = run(f'DIM a(9):o$={opening}:PRINT ;EVAL(STRING$(253 DIV LEN o$,o$)+"3")')
    assert (outcome.error or outcome.output).startswith(str(value))


@BOTH_TIERS
@pytest.mark.parametrize(
    "filling", ['a$()=STRING$(255,"x")', 'FOR i%=0 TO 9999:a$(i%)=STRING$(255,"x"):NEXT']
)
def test_strings_count_against_memory(filling, hot_after):
    outcome = run(f"DIM a$(9999):{filling}", hot_after=hot_after, memory=2**20)
    assert outcome.error == "No room at line 1"
    variables = outcome.interpreter.variables
    assert 0.85 * 2**20 < sum(map(len, variables.elements(variables["a$("]))) < 2**20


@BOTH_TIERS
def test_strings_give_their_room_back(hot_after):
    lines = ['FOR N%=1 TO 50:PROCp:DIM g$(99):g$()=STRING$(N%*5,"y"):CLEAR:NEXT:PRINT ;N%:END']
    lines += ['DEF PROCp:LOCAL a$(),b$:DIM a$(99):a$()=STRING$(255,"x"):b$=a$(0):ENDPROC']
    assert run(*lines, hot_after=hot_after, memory=2**16).output == "51\n"


@BOTH_TIERS
def test_a_local_handler_does_not_grow_with_abandoned_loops(hot_after):
    """If it kept them all, the copies that LOCAL ERROR saves would soon fill the stack."""
    lines = [
        "FOR i%=1 TO 2:LOCAL ERROR:ON ERROR LOCAL N%+=1:IF N%<900 GOTO 1 ELSE PRINT ;N%:END",
        'ERROR 1,""',
    ]
    assert run(*lines, hot_after=hot_after, memory=2**18).output == "900\n"


@BOTH_TIERS
def test_locals_count_against_the_stack(hot_after):
    names = ",".join(f"v{n}" for n in range(20))
    outcome = run("PROCp", f"DEF PROCp:LOCAL {names}:N%+=1:PROCp", hot_after=hot_after, memory=2**18)
    assert outcome.error == "No room for function/procedure call at line 2"
    assert outcome.interpreter.variables["N%"] < 2**18 // (20 * 8)


def test_locals_give_their_room_back():
    lines = ["ON ERROR IF ERR<>18 OR N%>3000 PRINT ;ERR:END", "PROCp:GOTO 2", "DEF PROCp:LOCAL a,b,c,d,e"]
    assert run(*lines, "N%+=1:a=1/(N% AND 1):ENDPROC", hot_after=None, memory=2**16).output == "18\n"


def test_only_what_runs_is_compiled():
    interpreter = run("FOR i%=1 TO 500:IF i%<0 GOTO 3", "NEXT:END", *["PRINT 1"] * 1000).interpreter
    third_line = interpreter.program.line(3)
    assert max(cold.block.address for cold in interpreter.dispatcher._cold.values()) < third_line


@pytest.mark.parametrize(
    "loop",
    [
        ["REPEAT:i%+=1:IF i%=500 x=GET", "UNTIL FALSE"],
        ["WHILE TRUE:i%+=1:IF i%=500 x=GET", "ENDWHILE"],
        ["i%+=1:IF i%=500 x=GET", "GOTO 2"],
        ["PROCp:DEF PROCp", "DEF PROCq:i%+=1:IF i%=500 x=GET:PROCq ELSE PROCq", "DEF PROCp:PROCq"],
    ],
)
def test_escape_stops_native_code(loop):
    outcome = run("i%=0", *loop, keys="{escape}", hot_after=0)
    assert outcome.error.startswith("Escape at line")
    assert outcome.interpreter.variables["i%"] == 500


def test_native_code_that_rewrites_itself():
    lines = [
        "t%=0:FOR i%=1 TO 1000",
        'IF i%=600 ?(TOP-3)=ASC"2"',
        "t%+=FNstep",
        "NEXT:PRINT ;t%:END",
        "DEF FNstep=1",
    ]
    assert run(*lines, hot_after=0).output == f"{599 + 401 * 2}\n"


def test_deep_runs_on_several_threads_leave_pythons_limit_alone(monkeypatch):
    monkeypatch.delattr(sys, "setrecursionlimit")

    def descend(depth):
        return run(f"PRINT ;FNdown({depth}):END", "DEF FNdown(n%):IF n% THEN =FNdown(n%-1)+1 ELSE =0").output

    depths = [2000, 30000, 3000, 20000]
    with ThreadPoolExecutor(len(depths)) as pool:
        assert list(pool.map(descend, depths)) == [f"{depth}\n" for depth in depths]
