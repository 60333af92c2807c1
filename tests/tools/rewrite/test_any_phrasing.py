"""Random programs, made of the expressions, loops and assignments that crunch spells more shortly."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tool_rig import lines_of, play_file, without_line_number

from bbcbasic.program.tokens.image import join_lines
from bbcbasic.tools.rewrite.crunch import crunch
from bbcbasic.tools.rewrite.posting import post

few = settings(max_examples=30, suppress_health_check=list(HealthCheck))
CONSTANTS = "0 1 -1 02 2.0 3. 0.50 0.10 .0001 1000 50000 46337 2147483647 1000000000 1.0E1 &0A &FFFFFFFF TRUE"
OPERANDS = 'x y i% big% A% a(1) n%(1) FNf ASC("A") LEN(s$) ?(m) m?(1) PI'
choice = st.sampled_from


def shaped(shapes, *parts):
    return st.builds(str.format, choice(shapes), *parts)


numbers = st.recursive(
    choice(CONSTANTS.split() + OPERANDS.split()),
    lambda inner: (
        shaped(["({0})", "-{0}", "-({0})", "+{0}", "NOT({0})", "ABS({0})", "INT({0})", "ATN({0})"], inner)
        | shaped(
            ["{0}{1}{2}", "({0}){1}({2})", "({0}{1}{2})"],
            inner,
            choice(["+", "+", "-", "*", "*", "/", "^", " DIV ", " MOD ", " AND ", " OR ", "<", "<>"]),
            inner,
        )
    ),
    max_leaves=5,
)
strings = st.recursive(
    choice(['"a"', '""', '"b""c"', "s$", "CHR$(65)", "CHR$(34)", "FNs"]) | shaped(["STR$({0})"], numbers),
    lambda inner: shaped(["({0})", "{0}+{1}"], inner, inner),
    max_leaves=3,
)
items = st.lists(numbers | strings | choice([";", ";", ";", ",", "~", "'", "TAB(3)", "SPC(2)"]), max_size=6)
statements = (
    shaped(["PRINT {0}"], items.map(" ".join))
    | shaped(
        ["{0}={1}", "{0}={0}+{1}", "{0}={0}-({1})"], choice(["x", "i%", "big%", "a(1)", "n%(1)"]), numbers
    )
    | shaped(["s$=s$+{0}", "s$={0}"], strings)
    | shaped(
        [
            *["IF {0} THEN PRINT 1 ELSE PRINT {1}", "IF ({0})<>0 THEN x=({1})", "PROCp({0}):PRINT FNi({1})"],
            *["VDU 18,0,{0},1,0:VDU {1};0,0,0,0,0,0,0,0,0", "GCOL 0,{0}:PLOT 69,{1},0:PLOT 5,1,{1}"],
            "FOR k={0} TO 0 STEP 1:k=ABS(k):NEXT k:PRINT k",
        ],
        numbers,
        numbers,
    )
)


@st.composite
def calculations(draw):
    """Each row's errors are trapped, so that the others run too."""
    rows = ['1 @%=&A0C:x=.1:y=-7:i%=3:big%=&7FFFFFF0:s$="s":DIM a(1),n%(1),m 9:!m=&501']
    for place, statement in enumerate(draw(st.lists(statements, min_size=3, max_size=8)), 1):
        rows += [f"{place}0 ON ERROR PRINT ERR:GOTO {place}2", f"{place}1 {statement[:200]}"]
        rows.append(f"{place}2 ON ERROR OFF:PRINT x,~i%,big%,a(1),n%(1),s$")
    rows += ["100 END", "110 DEF FNf:x=x+1:i%=i%+1:=2", '120 DEF FNs:s$="t":="u"', "130 DEF FNi(v)=v*46341"]
    return "\n".join([*rows, "140 DEF PROCp(v):PRINT v:ENDPROC"])


STEPS = [
    *["FOR i=1 TO 2", "FOR j=1 TO 2", "NEXT i", "NEXT j", "NEXT j,i", "NEXT", "REPEAT", "UNTIL F% MOD 2"],
    *[
        "FOR i=1 TO 2:{call}:NEXT i",
        "FOR i=1 TO 2:FOR j=1 TO 2",
        "NEXT j:NEXT i",
        "{call}",
        "RETURN",
        "ENDPROC",
    ],
    *["IF F% MOD 2 GOTO {line}", "IF F% MOD 3 THEN {line} ELSE GOTO {line}", "IF F% MOD 2 ENDPROC", "END"],
    *["IF F% MOD 2 NEXT j", "IF F% MOD 2 x=5 ELSE y=5", "x=x+1:PRINT ;x;", "y=y-1:PRINT ;y;", "x=1", "CLEAR"],
    *["ON F% MOD 2+1 GOTO {line},{line}", "ON ERROR GOTO {line}", "DEF PROCa", "x=x+1", "y=y+x"],
]
BASIC_V_STEPS = [
    *["WHILE F% MOD 2", "ENDWHILE", "IF F% MOD 2 THEN", "ELSE", "ENDIF", "LOCAL ERROR", "LOCAL x"],
    *["CASE F% MOD 2 OF", "WHEN 1", "OTHERWISE", "ENDCASE", "ON ERROR LOCAL GOTO {line}"],
]


@st.composite
def flows(draw, steps=STEPS):
    """Each line that does not start or end a block spends from F%, so every program ends."""
    chosen = draw(st.lists(choice(steps), min_size=3, max_size=12))
    rows = ["1 F%=40:FOR i=1 TO 2" if draw(st.booleans()) else "1 F%=40"]
    for place, step in enumerate(chosen, 1):
        line = 10 * draw(st.integers(1, len(chosen)))
        step = step.format(line=line, call=draw(choice(["PROCa", f"GOSUB {line}"])))
        rows += [f"{place}0 F%=F%-1:PRINT ;{place};:IF F%<0 END", f"{place}5 {step}"]
    return "\n".join([*rows, "200 NEXT i", "210 END", "220 DEF PROCa:y=2:ENDPROC"])


def effects(data, **case):
    outcome = play_file(data, case | {"vdu": ""}, memory=2**18)
    assert outcome.vdu or outcome.error
    return outcome.vdu, without_line_number(outcome.error)


@few
@given(calculations() | flows(STEPS + BASIC_V_STEPS))
def test_crunch_keeps_what_any_phrasing_does(program):
    lines = lines_of(program)
    assert effects(join_lines(crunch(lines, machine="archimedes").lines)) == effects(join_lines(lines))


@few
@given(calculations() | flows())
def test_a_post_does_what_the_program_does(program):
    lines = lines_of(program)
    text, _ = post(lines, exact=False)
    assert effects(text.encode(), machine="bbc") == effects(join_lines(lines), machine="bbc")
    assert lines_of(post(lines, exact=True)[0]) == lines
