"""Each kind of mistake, alone in a small program. `»` marks where the one finding must point."""

import pytest

from bbcbasic import BasicError, Session
from bbcbasic.tools.checking.checker import check_text

# The checker's words for these are also the hint when they happen.
IN_ONE_STATEMENT = [
    ("PRINT (1+2»", "add a )"),
    ("PRINT 1+2»)", "closes no bracket"),
    ('PRINT »"open', "no closing"),
    ("x=1»+", "must come after +"),
    ("x=SIN(1»,2)", "Only one value"),
    ('PRINT "a" »PRINT "b"', "Put a colon before PRINT"),
    ("x=1 »' why", ":REM"),
    ("x=1:IF 0<x»<5 THEN END", "do not chain"),
    ("x=RND »6", "RND(...)"),
    ("CLS »3", "takes no argument"),
    ("FOR i=1 »10:NEXT", "needs TO"),
    ("»CASE 1\nWHEN 1:PRINT\nENDCASE", "needs OF"),
    ("CLOSE »0", "#"),
    ("CLS:»LIST", "only at the prompt"),
    ("»my score=1", "space"),
    ("»again:", "no labels"),
    ("»go\nEND\nDEF PROCgo:ENDPROC", "PROCgo"),
    ("»FNa\nDEF FNa=1", "result must be used"),
    ("PROCa(»)\nDEF PROCa:ENDPROC", "Empty brackets"),
    ("PROCa »1\nDEF PROCa:ENDPROC", "PROCa(...)"),
    ("»PROC a\nDEF PROCa:ENDPROC", "space between PROC"),
    ("x$=LEFT$(»2,1)", "LEFT$ needs a string"),
    ("»PRNT 1", "Did you mean PRINT?"),
    # Names
    ("score=1:PRINT »scroe", "Did you mean score?"),
    ("Speed%=1:»speed%+=1", "Did you mean Speed%? Capitals"),
    ('name$="":PRINT »name', "Did you mean name$?"),
    ("DIM items(3):PRINT »item(1)", "Did you mean items()?"),
    ("»PROCDraw\nDEF PROCdraw:ENDPROC", "Did you mean PROCdraw?"),
    ("x=»FNgo\nDEF PROCgo:ENDPROC", "Did you mean PROCgo?"),
    ("x=»twice(2)\nDEF FNtwice(n)=2*n", "Did you mean FNtwice?"),
    ("»TOTAL=1", "starts with the keyword TO"),
    ("»COUNT=1", "COUNT is a keyword"),
    ('»FORMAT$="a"', "starts with the keyword FOR"),
    ("x=»LENGTH", "starts with the keyword LEN"),
    ("»POINTS=0", "starts with the keyword POINT"),
    ("FOR »COUNT=1 TO 2:NEXT", "COUNT is a keyword"),
    ("DIM »VALUES(3)", "starts with the keyword VAL"),
    # Arguments and types
    ("»SOUND 1,1,1", "4 or 5 arguments, not 3: SOUND channel,amplitude,pitch,duration[,beat]"),
    ('»ERROR "oops"', "ERROR number,message"),
    ("INPUT »TOTAL", "starts with the keyword TO"),
    ('»FNAME$=""', "starts with the keyword FN"),
    ("x=1» XOR 2", "EOR"),
    ("»MOVE 1,2,3", "2 arguments, not 3"),
    ('PRINT »MID$("a")', "MID$(text,start[,count])"),
    ("»PRINT TAB(1,2,3)", "TAB takes 1 or 2"),
    ("»PROCa(1)\nDEF PROCa(x,y):ENDPROC", "2 arguments, not 1: its DEF has PROCa(x,y)"),
    ('PROCa(1,»"b")\nDEF PROCa(x,y):ENDPROC', "PROCa needs a number"),
    ("»PROCa(1)\nDEF PROCa(RETURN x):ENDPROC", "must be a variable"),
    ("DIM b%(1):»PROCa(b%())\nDEF PROCa(x()):ENDPROC", "must end as the parameter's does"),
    ('n=1:PRINT "Got "+»n', "STR$(n)"),
    ("a$=»5", "a$ holds a string"),
    ('a=»"5"', "ends in $"),
    ('a$="":IF a$=»1 END', "cannot be compared"),
    ('a$="":IF a$="Y" OR »"y" END', "Write each in full"),
    ('COLOUR 1:COLOUR »"red"', "COLOUR needs a number"),
    # Other dialects
    ('»print "a"', "write PRINT"),
    ("»for i=1 to 2\nNEXT", "write FOR"),
    ("x=»sin(1)", "write SIN"),
    ("WHILE TRUE\n»WEND", "ENDWHILE"),
    ("IF TRUE THEN\n»END IF", "one word"),
    ("»WAIT 200", "INKEY(n)"),
    ("»LOCATE 1,2", "TAB(x,y)"),
    ("x=»PEEK(1)", "?address"),
    ("x=1:IF x»==1 END", "compares with ="),
    ("x=1:x»++", "+=1"),
    ("x=FNa\nEND\nDEF FNa\n»RETURN 1", "with ="),
    ('x$=»LEFT$ ("a",1)', "space before the bracket"),
    ("»// note", "REM"),
]
OTHER_ERRORS = [
    ("PRINT »nothing", "double quotes"),
    ("»PROCa\nPRINT:DEF PROCa:ENDPROC", "DEF must start its line"),
    ("PRINT »x\nx=1", "before it is set, on line 2"),
    ("PROCb\nPROCa\nDEF PROCa:x=1:y=1:ENDPROC\nDEF PROCb:PRINT »x:ENDPROC", "Call PROCa first"),
    ('x=»FNa\nDEF FNa="a"', "x holds a number"),
    ('CASE "a" OF\nWHEN »1:END\nENDCASE', "chooses by a string"),
    ("x=0:PRINT »x/0", "divides by zero"),
    ("DIM a(3,3):PRINT »a(1)", "2 subscripts, not 1"),
    ("DIM a(3):PRINT »a(4)", "from 0 to 3"),
    ("»READ x", "DATA"),
    ("10 GOTO »25\n20 END\n40 END", "no line 25. The nearest is 20"),
    ("10 x=2:ON x GOSUB 30,»99\n20 END\n30 RETURN", "no line 99"),
    ("10 RESTORE »5", "no line 5"),
    ("»NEXT", "has no FOR"),
    ("»UNTIL TRUE", "has no REPEAT"),
    ("FOR i=1 TO 2\n»NEXT j", "needs NEXT i"),
    ("REPEAT\n»ENDWHILE", "needs UNTIL"),
    ("FOR i=1 TO 2\nFOR j=1 TO 2\nNEXT i\n»NEXT j", "the NEXT on line 3"),
    ("REPEAT\nFOR j=1 TO 2\nUNTIL TRUE\n»NEXT", "the UNTIL on line 3"),
    ("FOR i=1 TO 2:PROCa:NEXT\nDEF PROCa:»NEXT:ENDPROC", "has no FOR"),
    ("x=0\n»IF x THEN\nPRINT", "no ENDIF"),
    ("x=0\nIF x THEN\n  »IF x THEN\n    PRINT\nENDIF", "no ENDIF"),
    ("x=1\nIF x THEN\n»ELSE IF x THEN\nENDIF", "ENDIF of its own"),
    ("»CASE 1 OF\nWHEN 2:PRINT", "no ENDCASE"),
    ("IF TRUE PRINT\n»ELSE PRINT", "belongs to no IF"),
    ("PROCa\n»DEF PROCa\nENDPROC", "Put END above"),
    ("»DEF PROCa\nENDPROC\nPROCa", "Move the routines"),
    ("x=FNa\nEND\nDEF FNa\nPRINT\n»DEF PROCb\nENDPROC", "FNa runs on into PROCb"),
    ("x=FNa\nDEF FNa:»ENDPROC", "must end with ="),
    ("DEF FNa=1\nPRINT »nothing", "not been given"),
    ("»RETURN", "main program"),
    ("»LOCAL x", "only in a procedure"),
    ("PROCa\nDEF PROCa:REPEAT:»LOCAL x:UNTIL TRUE:ENDPROC", "inside a loop"),
    ("DIM P% 9\n[OPT 2\nMOV R0,R0\n»WIBBLE\n]", "No such mnemonic"),
]
WARNINGS = [
    ("x=1\n»IF x>1\nPRINT\nELSE\nPRINT\nENDIF", "Put THEN at its end"),
    ("x=1\n»IF x THEN REM why\nPRINT\nENDIF", "even a REM"),
    ("»ENDIF", "belongs to no IF"),
    ("»FOR i=1 TO 2", "no NEXT"),
    ("FOR i=1 TO 2\n»FOR j=1 TO 2\nNEXT i", "no NEXT"),
    ("»REPEAT", "no UNTIL"),
    ("x=1:»WHILE x", "no ENDWHILE"),
    ("PROCa\nEND\nDEF PROCa\nPRINT\n»DEF PROCb\nENDPROC", "PROCa runs on into PROCb"),
    ("PROCa\nEND\n»DEF PROCa\nPRINT", "can reach the program's end"),
    ("10 GOSUB 20\n20 »PRINT\n30 RETURN", "runs on into this subroutine"),
    ("DEF PROCa:ENDPROC\n»DEF PROCa:ENDPROC", "already defined on line 1"),
    ("END\n»These are notes\nand so are these", "Nothing leads here"),
    ("»VDU 23,224,1,2,3,4,5,6,7\nVDU 23,225,1,2,3,4,5,6,7,8", "takes 9 more bytes, and has 8"),
    ("FOR i=1 TO 2\n»DIM a(3)\nNEXT", "only once"),
    ("REPEAT:PROCa:UNTIL 0\nDEF PROCa:»DIM a(3):ENDPROC", "only once"),
    ('»SYS "OS_Writec",65', "OS_WriteC"),
    ("»FOR i=9 TO 1:NEXT", "STEP -1"),
    ("DIM a(9):FOR i=1 TO 10:»a(i)=1:NEXT", "i counts up to 10"),
    ("DIM a(9):i=RND:»IF i>0 AND a(i-1) END", "both its sides"),
    ("n=RND:»IF n<>0 AND 1/n>1 END", "when n is 0"),
    ("score=0:»scroe=score+1", "never used. Did you mean score?"),
    ("»DATA1=5", "starts with the keyword DATA"),
    ("READ x:»DATA 1\nDATA 2", "start of a line"),
    ('»f=OPENOUT "a":PRINT#f,1', "never closed"),
    ('»f=OPENIN "a":INPUT#f,x:CLOSE#f:f=OPENOUT "a":CLOSE#f', "OPENIN gives 0"),
    ("»10 PRINT 1\n10 PRINT 2", "line 2 of the file is also numbered 10"),
    ("100 PRINT\nGOTO »20", "reaches line 2"),
    ('LIBRARY "gone":score=1:PROCany:PRINT other,»Score', "Did you mean score?"),
    ('x=EVAL("FNset(y)"):PRINT »y\nDEF FNset(RETURN v)=0', "y has not been given"),
    ("DIM P% 9:[OPT 0:B »later:]", "later has not been given"),
    ("10 ?(PAGE+20)=241\n20 »x 1", "not a keyword"),
    ("10 t=TOP\n20 GOSUB »900", "no line 900"),
    ("ON ERROR END\nIF RND>0 »PANIC", "not a keyword"),
    ("x=1\n»IF x THEN\nEND\nELSE END", "no ENDIF"),
    ("CALL A%\n»DEF PROCa\nENDPROC", "Put END above"),
]
SOUND = [
    "COUNTER%=0:TIMER=1:ENDING=2:PRINT COUNTER%,TIMER,ENDING",
    "x=x+1:PRINT x,A%,@%",
    'READ a,b$:INPUT c:MOUSE d,e,f:SYS "OS_Byte",0,1 TO g;h:DIM i 9:PRINT a,b$,c,d,e,f,g,h,i\nDATA (,PRINT',
    "PROCset(x):PRINT x\nDEF PROCset(RETURN v):v=1:ENDPROC",
    "PROCa(1)\nDEF PROCa(n):LOCAL m:PROCb:ENDPROC\nDEF PROCb:PRINT n,m:ENDPROC",
    'x=EVAL("FNinit"):PRINT y\nDEF FNinit:y=1:=0',
    "FOR i=1 TO 2:IF i=2 PRINT x\nx=1:NEXT",
    "ON ERROR PRINT x:END\nx=1",
    "REPEAT:IF RND(2)=1 UNTIL FALSE ELSE UNTIL TRUE",
    "FOR i=1 TO 2:FOR j=1 TO 2:NEXT,",
    "10 FOR i=1 TO 2:IF RND>0 GOTO 10\n20 NEXT",
    "10 GOTO 30\n20 NEXT:END\n30 FOR i=1 TO 2:GOTO 20",
    "10 GOSUB (20+10*RND(1)):END\n20 RETURN\n30 RETURN",
    "10 ON 2 GOTO 99,20\n20 END",
    "PROCmain\nDEF PROCmain\nREPEAT:UNTIL FALSE\nENDPROC",
    "REPEAT:PROCa:UNTIL FALSE\nDEF PROCa:END",
    "DEF FNa(x)=x\nPRINT FNa(1)",
    'x=FNa(1):x$=FNa(0)\nEND\nDEF FNa(n)\nIF n THEN =1\n="a"',
    "CASE RND OF\nWHEN 1,2:PRINT\nWHEN 3\nIF RND THEN\nELSE\nENDIF\nOTHERWISE\nENDCASE",
    "REPEAT:PROCa:UNTIL 0\nDEF PROCa:LOCAL a():DIM a(3):ENDPROC",
    "IF GET\nPRINT",
    "VDU 23,224:FOR i=1 TO 8:VDU i:NEXT:VDU 23,1,0|",
    "DIM c 99:FOR p=0 TO 2 STEP 2:P%=c:[OPT p:B on:FNm:.on MOV PC,R14:]:NEXT\nDEF FNm:[OPT p:B on:]:=0",
    "FOR p=0 TO 2 STEP 2:P%=&900:[OPT p:LDA #&FF:BNE out:.out RTS:]:NEXT",
    "DEF PROCa\nON ERROR REPORT:END\nREPEAT:UNTIL FALSE\nENDPROC",
    'REPEAT\nIF RND UNTIL TRUE:OSCLI "Quit"\nUNTIL FALSE\nDEF PROCa\nENDPROC',
    "REM A library\nDEF PROCshow\nPRINT width%:PROCother\nENDPROC",
    "",
]


def only_finding(marked, severity, words):
    before = marked[: marked.index("»")].split("\n")
    (finding,) = check_text(marked.replace("»", ""))
    assert (finding.line, finding.column, finding.severity) == (len(before), len(before[-1]) + 1, severity)
    assert words in finding.message
    return finding


def error_when_run(marked, folder):
    (folder / "p.bas").write_text(marked.replace("»", ""))
    with Session(root=folder, memory=2**18, time_limit=20) as basic, pytest.raises(BasicError) as caught:
        basic.load(folder / "p.bas")
        basic.run()
    assert caught.value.number
    return caught.value


@pytest.mark.parametrize(("marked", "words"), IN_ONE_STATEMENT)
def test_an_error_fails_when_run_and_its_hint_is_the_same(marked, words, tmp_path):
    assert only_finding(marked, "error", words).message == error_when_run(marked, tmp_path).hint


@pytest.mark.parametrize(("marked", "words"), OTHER_ERRORS)
def test_an_error_fails_when_run(marked, words, tmp_path):
    only_finding(marked, "error", words)
    error_when_run(marked, tmp_path)


@pytest.mark.parametrize(("marked", "words"), WARNINGS)
def test_doubt_is_a_warning(marked, words):
    only_finding(marked, "warning", words)


@pytest.mark.parametrize("text", SOUND)
def test_what_is_sound_has_no_finding(text):
    assert check_text(text) == []


def test_what_follows_a_call_that_never_returns_is_still_code():
    findings = check_text("PROCa\nPRINT (\nEND\nSome notes\nDEF PROCa:END")
    assert [(each.line, each.severity) for each in findings] == [(2, "error"), (4, "warning")]


def test_one_cause_is_one_finding_that_lists_its_other_lines():
    (finding,) = check_text("TOTAL=1\nPRINT TOTAL\nx=TOTAL+1")
    assert finding.message.endswith("(Also lines 2, 3.)")


def test_a_statement_that_cannot_be_read_may_have_set_its_names():
    assert [each.line for each in check_text("INPUT a$ b$ +\nPRINT a$,b$\nREAD 1,c\nPRINT c\nDATA")] == [1, 3]


def test_a_program_in_small_letters_is_read_as_it_was_meant():
    text = "procgo\nend\ndef procgo\nif x>1 then\nprint 1\nelse\nrem a:b\nendif\nendproc"
    assert [each.line for each in check_text(text) if "capitals" not in each.message] == [4]
    assert [each.line for each in check_text(text, lowercase=True)] == [4]
