"""Generated programs do the same in cold code, in native code, and in a mixture."""

import re

import pytest
from counted_runs import run_counted
from hypothesis import given, settings
from hypothesis import strategies as st

from bbcbasic.program.loading.forms import load_program

# <name> is replaced by one of its choices. The first of each ends the recursion.
GRAMMAR = {
    "int": [
        "a%",
        "b%",
        "i%",
        "j%",
        "v%(<index>)",
        "m%(<index>,<index>)",
        "?&900",
        "!&904",
        "B%?<index>",
        "B%!<index>",
    ],
    "real": ["x", "y", "r(<index>)", "|&910"],
    "str": ["s$", "t$", "w$(<index>)", "$(B%+32)"],
    "index": ["1", "0", "3", "i% AND 3", "j% AND 3", "(<n>) AND 3", "i%", "x", "x+1", "y-1", "<int>+<edge>"],
    "edge": [
        *[
            "1",
            "0",
            "2",
            "3",
            "7",
            "-1",
            "-5",
            "31",
            "32",
            "255",
            "46336",
            "46337",
            "65537",
            "&3FFFFFFF",
            "&40000000",
        ],
        *["&7FFFFFFF", "&80000000", "0.5", "0.1", "-2.5", "1E9", "3E9", "1E38", "1E-38", "4294967295"],
    ],
    "op": ["+", "-", "*", "+", "-", "*", "/", " DIV ", " MOD ", " AND ", " OR ", " EOR ", "^"],
    "compare": ["=", "<>", "<", ">", "<=", ">=", "<<", ">>", ">>>"],
    "n": [
        *["<edge>", "<int>", "<int>", "<real>", "<n><op><n>", "<int><op><edge>", "<real><op><real>", "(<n>)"],
        *["(<n><compare><n>)", "(<int><compare><edge>)", "<int>*<int>+<int>", "-<n>", "NOT <n>", "ABS(<n>)"],
        *[
            "INT(<n>)",
            "SGN(<n>)",
            "SQR ABS(<n>)",
            "RND(6)",
            "RND(<n>)",
            "LEN(<s>)",
            "ASC(<s>)",
            "(<s><order><s>)",
        ],
        *[
            "<small><op><small>",
            "<small><op><edge>",
            "(<small><shift><small>)",
            "(<n><shift><edge>)",
            "<whole>",
        ],
        *["<real><op><edge>", "<edge><op><real>", "<real>^2", "INT(<whole>)", "SIN y*SIN y", "x*y+x*y"],
        *["(<whole><order><n>)", "FNid(<n>)+<int>", "FNany<op><n>", "(FNany<order>FNany)", "VAL STR$(<n>)"],
        *["-FNany", "ABS FNany", "INT FNany", "SUM v%()", "INSTR(<s>,<s>,<index>)", "ADVAL-1"],
        *["INSTR(<s>,<s>)", "FNf(<n>)", "FNg", "FNid(<n>)", 'EVAL"a%+FNg"', "INKEY0", "ERL", "fresh"],
    ],
    "small": ["(i% AND 7)", "LEN s$", "?&900", "(<int> AND <edge>)", "(<int> MOD 5)", "ASC t$", "(<test>)"],
    "sum": [
        "<n>",
        "<n>",
        "(<n>)+&7FFFFFFF",
        "<operand><op><operand>",
        "(<operand><compare><operand>)",
        "((<operand><op><operand>)<compare><operand>)",
        "(<operand><op><operand>)<op><operand>",
    ],
    "operand": ["a%", "b%", "j%", "x", "y", "<edge>", "<small>", "(a%+b%)", "(a%*j%)", "FNany"],
    "whole_edge": ["255", "46336", "-46337", "65537", "&3FFFFFFF", "&40000000", "-&40000000"],
    "result": ["j%", "j%+a%", "<n>"],
    "shift": ["<<", ">>", ">>>"],
    "whole": [
        "i%*j%",
        "<int>*<int>-<int>*<edge>",
        "(<whole>)*<int>",
        "<real>+1",
        "<real>-3",
        "(i%+0.)*<real>",
    ],
    "order": ["=", "<", ">="],
    "s": [
        *['"ab"', '""', "<str>", "<s>+<s>", "MID$(<s>,<n>)", "MID$(<s>,<index>,1)", "MID$(<s>,<index>,2)"],
        *[
            "MID$(<s>,<n>,<n>)",
            "LEFT$(<s>,<n>)",
            "RIGHT$(<s>,<n>)",
            "CHR$(<n>)",
            "STR$(<n>)",
            "STRING$(90,<s>)",
            "LEFT$(<s>)",
            "RIGHT$(<s>)",
            "MID$(<s>,<index>,0)",
            "FNany",
        ],
    ],
    "test": ["i% AND 1", "j%>1", "RND(2)=1", "RND(3)>1", "a%<b% OR x>y", "NOT(x=y)", "i%=2 AND j%<3", "<n>"],
    "line": ["100", "110", "120", "130", "140", "150", "160", "170", "210", "310", "(100+10*RND(6))"],
    "for": [
        *["FOR i%=0 TO 3", "FOR j%=3 TO 0 STEP -1", "FOR x=0 TO 1 STEP 0.3", "FOR i%=1 TO 5 STEP RND(2)"],
        *[
            "FOR v%(0)=1 TO 3",
            "FOR !&904=1 TO 2",
            "FOR y=2 TO -1 STEP -1",
            "FOR a%=&7FFFFFFD TO &7FFFFFFF",
            "FOR j%=<n> TO <n> STEP <n>",
        ],
    ],
    "do": [
        *[
            "a%+=1",
            "<int>=<n>",
            "<real>=<n>",
            "<str>=<s>",
            "<int>+=<n>",
            "<real>-=<n>",
            "<str>+=<s>",
            "PRINT <n>;<s>",
        ],
        *[
            "SWAP <int>,<int>",
            "SWAP <real>,<int>",
            "PROCp(<n>,<int>)",
            "GOSUB 400",
            "fresh=<n>",
            "READ y",
            "RESTORE",
            "ON RND(2) PROCq(<n>),PROCr(<int>,r())",
            "r()=r()*(<n>)",
            "v%()=m%().v%()",
            "w$()=w$()+(<s>)",
            "SWAP <str>,<str>",
            "<str>=FNs(<s>,<str>)+<str>",
            "MID$(s$,<index>)=<s>",
            "PRINT FNany",
        ],
    ],
    "step": [
        *[
            "<do>",
            "<do>",
            "<do>:<do>",
            "<for>:<step>:NEXT",
            "<for>:<for>:<do>:NEXT,",
            "REPEAT <step>:UNTIL <test>",
        ],
        *[
            "WHILE <test>:<step>:ENDWHILE",
            "IF <test> THEN <step>",
            "IF <test> THEN <step> ELSE <step>",
            "<tangle>",
        ],
    ],
    "tangle": [
        *["<for>", "NEXT", "NEXT i%", "REPEAT", "UNTIL <test>", "WHILE <test>", "ENDWHILE", "GOTO <line>"],
        *["IF <test> GOTO <line>", "IF <test> NEXT", "IF <test> UNTIL 0", "ON RND(3) GOTO 110,140 ELSE <do>"],
        *[
            "ON RND(2) GOSUB 400,410",
            "GOSUB <line>",
            "IF <test> RETURN",
            "IF <test> ENDPROC",
            "IF <test> THEN =<n>",
        ],
        *[
            "LOCAL a%",
            "LOCAL x,s$",
            "LOCAL v%(1),?&900",
            "LOCAL DATA",
            "LOCAL r():DIM r(3)",
            "LOCAL ERROR",
            "RESTORE ERROR",
            "ON ERROR LOCAL <do>",
        ],
        *['ERROR 1,"x"', "?(TOP-3)=48+RND(9)", "IF RND(40)=1 CLEAR:GOTO 20"],
    ],
}
SKELETON = """\
10 ON ERROR PRINT ERR;ERL:GOTO (100+10*RND(7))
20 DIM v%(3),m%(3,3),r(3),w$(3),B% 300:a%=1:b%=2:i%=0:j%=0:x=1.5:y=-3:s$="hello":t$=""
100 <step>
110 <step>:<tangle>
120 <step>
130 IF <test> THEN
140 <step>
145 ELSE
150 <tangle>
155 ENDIF
160 CASE <index> OF
162 WHEN 0,2:<step>
164 WHEN <n>:<do>
166 OTHERWISE <step>
168 ENDCASE
170 <step>:PRINT FNpoked
180 GOTO 100
200 DEF PROCp(x,RETURN b%):LOCAL i%
210 <step>
220 <step>
230 ENDPROC
300 DEF FNf(a%):LOCAL j%
310 <step>
320 =<result>
330 DEF FNg:b%+=1:=b%
340 DEF FNid(y)=y
350 DEF FNany:IF RND(9)=1 THEN =s$ ELSE IF RND(2)=1 THEN =a% ELSE =x
360 DEF PROCq(z):y=z:ENDPROC
370 DEF PROCr(RETURN z,q()):z+=q(1):<do>:ENDPROC
380 DEF FNs(t$,RETURN s$):LOCAL w$(1):s$=t$+<s>:=<str>
400 <step>
410 <do>:RETURN
420 DATA 1,-2.5,a%*2
500 DEF FNpoked=1
"""
# Most of those programs soon fail. This tries each expression on many values, and shows every bit.
SUMS_SKELETON = """\
10 ON ERROR PRINT ERR:GOTO ERL+10
20 DIM v%(3),m%(3,3),r(3),w$(3),B% 300,e%(11),e(15):v%()=5,-6,7,&7FFFFFFF:r()=1,-2,3,4:x=2:y=3
30 e%()=0,1,2,3,-1,-7,32,46337,<whole_edge>,<whole_edge>,&7FFFFFFF,&80000000:m%()=1,2,3,4,5,6,7,8,9
40 e()=0,1,2,3,-1,-4,.1,-2.5,1/3,2^31,1-2^32,65537,<edge>,<edge>,<edge>,-<edge>:w$()="","a","ab","hello"
50 a%=e%(RND(12)-1):b%=e%(RND(12)-1):i%=RND(4)-1:j%=e%(RND(12)-1):!&900=RND:s$=w$(RND(4)-1):t$=w$(i%)
60 PROCshow(<sum>)
70 PROCshow(<sum>)
80 PROCshow(<sum>)
90 PRINT <sum>;<sum>
100 PRINT <s>
110 <int>=<sum>
120 <real>=<sum>:PROCshow(x):PROCshow(y)
130 IF RND(2)=1 x=e(RND(16)-1) ELSE y=e(RND(16)-1)
140 GOTO 50
200 DEF PROCshow(|&920):PRINT ~!&920;?&924:ENDPROC
300 DEF FNf(a%)=a%
330 DEF FNg:b%+=1:=b%
340 DEF FNid(y)=y
350 DEF FNany:IF RND(9)=1 THEN =s$ ELSE IF RND(2)=1 THEN =a% ELSE =x
"""
HOLE = re.compile(r"<([a-z_]+)>")
DEEPEST = 4


def fill(text, draw, depth=0):
    def choose(hole):
        choices = GRAMMAR[hole[1]]
        return fill(draw(st.sampled_from(choices)) if depth < DEEPEST else choices[0], draw, depth + 1)

    return HOLE.sub(choose, text)


@st.composite
def programs(draw, skeleton):
    """Hypothesis makes each choice, so a failure shrinks. A line too long to store takes the simplest."""
    lines = [(line, fill(line, draw)) for line in skeleton.splitlines()]
    return "\n".join(filled if len(filled) <= 230 else fill(line, draw, DEEPEST) for line, filled in lines)


def assert_tiers_agree(source, hot_after):
    image = load_program(source.encode(), "generated.bas").image
    keys = "{idle 9}{escape}a{idle 20}{escape}"
    assert run_counted(image, hot_after=hot_after, keys=keys) == run_counted(image, hot_after=None, keys=keys)


LIBRARY = 'f%=OPENOUT"lib/bas":BPUT#f%,"DEF FNl=2":CLOSE#f%'
PICKED = {
    "one closer for two loops": "FOR i%=1 TO 9:PRINT 1:GOTO N%+30\nFOR i%=1 TO 9:PRINT 2:GOTO N%+30\n"
    "NEXT:IF F%=0 F%=1:GOTO 20",
    "a result is read before LOCALs are restored": "j%=7:REPEAT PRINT FNf:UNTIL 0\nDEF FNf:LOCAL j%:j%=1:=j%",
    "a library comes and goes": f'{LIBRARY}:ON ERROR PRINT ERR\nREPEAT N%+=1:IF N%=9 LIBRARY"lib/bas"\n'
    "IF N%=20 CLEAR\nPRINT FNl:UNTIL N%=30:END",
    "PAGE moves": "P%=PAGE:ON ERROR PRINT ERR:PAGE=P%\nN%+=1:IF N% MOD 9=0 PAGE=P%+999\nGOTO 20",
    "HIMEM is lowered": "FOR i%=1 TO 20:IF i%=9 HIMEM=END+1024\nPROCp(i%*2):NEXT\n"
    "DEF PROCp(n%):IF n% PROCp(n%-1)\nENDPROC",
    "a local handler reopens loops": "REPEAT PROCp:UNTIL 0\nDEF PROCp:LOCAL i%,j%:LOCAL ERROR:FOR i%=1 TO 3\n"
    "ON ERROR LOCAL PRINT ERL:NEXT:ENDPROC\nFOR j%=5 TO 0 STEP -1:PRINT FNr(j%):NEXT\nDEF FNr(j%)=i%/j%",
    "a reopened loop has lost its element": "PROCp\nDEF PROCp:LOCAL a():REPEAT DIM a(9):FOR a(9)=1 TO 2\n"
    'ON ERROR LOCAL RESTORE:IF N% END ELSE N%=1:NEXT\nUNTIL TRUE:DIM a(1):ERROR 1,"x"',
}


@pytest.mark.parametrize("hot_after", [0, 1])
@pytest.mark.parametrize("lines", PICKED.values(), ids=PICKED)
def test_programs_that_chance_seldom_makes(lines, hot_after):
    assert_tiers_agree("\n".join(f"{n}0 {line}" for n, line in enumerate(lines.split("\n"), 1)), hot_after)


@settings(max_examples=50)
@given(programs(SKELETON), st.integers(0, 2))
def test_output_error_and_variables_are_equal(source, hot_after):
    assert_tiers_agree(source, hot_after)


@settings(max_examples=25)
@given(programs(SUMS_SKELETON))
def test_expressions_are_equal(source):
    assert_tiers_agree(source, hot_after=0)
