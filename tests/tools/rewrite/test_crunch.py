import re

import pytest
from bbcrun_command import ROOT
from tool_rig import FORMS, as_text, behaviour, lines_of, shown

from bbcbasic.program.tokens.image import LONGEST_TEXT, Line, join_lines
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.tools.rewrite.crunch import crunch
from bbcbasic.tools.rewrite.one_line import one_line

# Each is a program and what it becomes, with | between lines.
STEPS = {
    "spaces and comments": ('10 REM hello|20 PRINT  "a  b" ; x + 2 : REM sum', '20PRINT"a  b";x+2'),
    "spaces that part two words": ("10 DIM b 9:PRINT b ?b RND (b+1)*2 E", "10DIMb 9:PRINTb ?bRND (b+1)*2 E"),
    "colons": ("10 ::x=1::REPEAT:x+=1:UNTIL x>2:ELSE:y=2:", "10x=1:REPEATx+=1:UNTILx>2ELSEy=2"),
    "LET": ("10 LET x=1", "10x=1"),
    "THEN": ("10 IF x THEN PRINT|20 IF x=1 THEN y=2|30 IF x THEN y=2", "10IFxPRINT|20IFx=1y=2|30IFx y=2"),
    "THEN that is needed": (
        "10 IF x THEN 10|20 IF x THEN *FX 15|30 IF x THEN =1|40 IF x THEN REPEAT *FX 15",
        "10IFxTHEN10|20IFxTHEN*FX 15|30IFxTHEN=1|40IFxTHENREPEAT*FX 15",
    ),
    "THEN and a comment are no block": ("10 IF x THEN REM no|20 PRINT", "10IFx|20PRINT"),
    "blocks": (
        "10 x=1|20 IF x THEN|30 y=1|40 ELSE|50 y=2|60 ENDIF|70 CASE y OF|80 WHEN 1|90 z=1|95 ENDCASE",
        "10x=1:IFxTHEN|30y=1|40ELSEy=2|60ENDIF:CASEyOF|80WHEN1:z=1|95ENDCASE",
    ),
    "a hidden ENDIF stays hidden": ("10 IF x THEN|20 :ENDIF", "10IFxTHEN|20:ENDIF"),
    "a jump to a comment": ("10 GOTO 30|20 PRINT|30 REM|40 CLS", "10GOTO40:PRINT|40CLS"),
    "a jump to the last line": ("10 GOTO 30|20 PRINT|30 REM", "10GOTO30:PRINT|30"),
    "GOSUB FALSE": ("0 REM|1 x=x:IF x RETURN|2 x=1|3 GOSUB FALSE", "0|1x=x:IFxRETURN|2x=1:GOSUBFALSE"),
    "a DEF that is never run into": (
        "10 PROCa|20 END|30 DEF PROCa|40 ENDPROC",
        "10PROCa:END|30DEFPROCaENDPROC",
    ),
    "a DEF that is run into": ("10 PROCa|30 DEF PROCa|40 ENDPROC", "10PROCa|30DEFPROCa|40ENDPROC"),
    "ON ERROR": ("10 x=1|20 ON ERROR END|30 x=2", "10x=1:ONERROREND|30x=2"),
    "ON": ("10 ON x GOSUB 10 ELSE:PRINT|20 ON x GOTO 10|30 CLS", "10ONxGOSUB10ELSE:PRINT|20ONxGOTO10|30CLS"),
    "DATA": ('10 x=1|20 DATA 1, b c|30 DATA " x, y", 2|40 x=2', '10x=1|20DATA1,b c," x, y",2|40x=2'),
    "DATA that is restored to": ("10 RESTORE 30|20 DATA 1|30 DATA 2", "10RESTORE30|20DATA1|30DATA2"),
    "DATA with a stray quote": ('10 DATA 5" disc, b|20 DATA 2', '10DATA 5" disc, b|20DATA2'),
    "RESTORE+1": ("10 RESTORE +1|20 READ a|30 DATA 1", "10RESTORE+1:READa|30DATA1"),
    "LOCAL DATA": ("10 LOCAL DATA|20 PRINT", "10LOCALDATA|20PRINT"),
    "Escape after GET": ("10 k=GET|20 PRINT", "10k=GET|20PRINT"),
    "names": (
        '10 DIM list(2):total=1:a=total:list(a)=total%:name$=FNname:END|20 DEF FNname=""',
        '10DIMa(2):b=1:a=b:a(a)=a%:a$=FNa:END|20DEFFNa=""',
    ),
    "routines that are only called or only defined": (
        "10 PROCelsewhere:END|20 DEF PROCspare:ENDPROC",
        "10PROCelsewhere:END|20DEFPROCspareENDPROC",
    ),
    "a test of which machine it is": (
        "10 IF PAGE > &E00 THEN HIMEM = TOP + 999",
        "10IFPAGE>&E00THENHIMEM=TOP+999",
    ),
    "assembler": (
        "10 FOR pass=0 TO 2 STEP 2|20 [OPT pass ; go|30 .loop LDR top,[R0]|40 B loop|50 ]|60 NEXT",
        "10FORa=0TO2STEP2:[OPTa:.b LDRc,[R0]:Bb:]NEXT",
    ),
    "6502 assembler": (
        '10 [OPT 2|20 .loop LDA (at),Y get "it:"|30 ASL at:INC A \\ one|40 BRK:BNE loop|50 ]',
        "10[OPT2:.b LDA(c),Y:ASLc:INCA:BRK:BNEb:]",
    ),
}

# Each is a statement and what it becomes, on an Archimedes.
PHRASES = {
    "x=(a*b)+(c)-(d+e)*(-f)": "x=a*b+c-(d+e)*-f",
    "x=a+(b+c)": "x=a+(b+c)",
    "x=SIN(a)+COS(a)^2+SQR(a+b)+(SIN(-a))": "x=SINa+COSa^2+SQR(a+b)+SIN-a",
    "x=-(a^2)+(-a)^2": "x=-(a^2)+-a^2",
    "x=-(-a)-(-b)": "x=-(-a)--b",
    "x=(a=b)=(c<d)": "x=(a=b)=(c<d)",
    "x=?(a)+a?(b)+RND(b)+SUM(a())": "x=?a+a?b+RND(b)+SUMa()",
    "a()=(x+1)": "a()=(x+1)",
    "PROCa((x),(1+y))": "PROCa((x),1+y)",
    "MOVE 0.50,007": "MOVE.5,7",
    "MOVE 2.0*x,1000": "MOVE2*x,1E3",
    "x=2.0*a%+1000*b%": "x=2.*a%+1000*b%",
    "=1000": "=1000",
    "PRINT#f,1.0,1000": "PRINT#f,1.,1000",
    "MOVE &0A,0.0001": "MOVE10,1E-4",
    "MOVE 2147483647,-1": "MOVE&7FFFFFFF,TRUE",
    "MOVE 1280/2,1/3": "MOVE640,1/3",
    "MOVE x*2*3,2*3*x": "MOVEx*2*3,6*x",
    'x=ASC("A")+ASC""': 'x=65+ASC""',
    'a$=b$+"a"+CHR$(66)+CHR$(129)': 'a$=b$+"aB"+CHR$129',
    'PRINT TAB(1);"a";"b";c$;d;e;': 'PRINTTAB(1)"ab"c$;d;e;',
    'PRINT "a";-1,~x;y;""': 'PRINT"a";TRUE,~x;y',
    "VDU 19,1,4,0,0,0": "VDU275;4;0;",
    "VDU 31,x,0": "VDU31,x,0",
    "VDU x:VDU y;:VDU z": "VDUx,y;z",
    "DIM a(1):DIM b 9:READ a:READ b:LOCAL a:LOCAL b:LOCAL ERROR": "DIMa(1),b 9:READa,b:LOCALa,b:LOCALERROR",
    "FOR i=1 TO 9 STEP 1": "FORi=1TO9",
    "IF a%<>0 THEN IF a<>0 THEN CLS": "IFa%IFa<>0CLS",
    "IF x THEN CLS ELSE GOTO 10": "IFxCLSELSE10",
    "GOTO (0)": "GOTO(0)",
    "PLOT 4,x,y:PLOT 5,x,y:PLOT 69,x,y:GCOL 0,c": "MOVEx,y:DRAWx,y:POINTx,y:GCOLc",
    "CLS:END": "CLS",
    "IF x THEN END": "IFxEND",
    "x=1:x=x+1:x=x-(a+b):x=x+a+b": "x=1:x+=1:x-=a+b:x=x+a+b",
    "x=x+1:x=x+1": "x=x+1:x+=1",
    "A%=A%+b%:A%=A%+b:A%=A%+b%*c%": "A%+=b%:A%=A%+b:A%=A%+b%*c%",
    'a$="":a$=a$+b$+"c"': 'a$="":a$+=b$+"c"',
    "x=1:x=x+FNf": "x=1:x=x+FNf",
    "a(i)=a(i)+1:a(RND(9))=a(RND(9))+1": "a(i)+=1:a(RND(9))=a(RND(9))+1",
    "x=1:CLEAR:x=x+1": "x=1:CLEAR:x=x+1",
    "IF a THEN x=1|20 x=x+1": "IFa x=1|20x=x+1",
    "PROCa:x=x+1:END|20 DEF PROCa:x=0:ENDPROC": "PROCa:x+=1:END|20DEFPROCa:x=0:ENDPROC",
    "x=0:PROCa:END|20 DEF PROCa:x=x+1:ENDPROC": "x=0:PROCa:END|20DEFPROCa:x+=1:ENDPROC",
    "FOR i=1 TO 2:FOR j=1 TO 2:NEXT j|20 NEXT i": "FORi=1TO2:FORj=1TO2:NEXT,",
    "FOR i=1 TO 2:FOR j=1 TO 2:NEXT i": "FORi=1TO2:FORj=1TO2:NEXTi",
    "FOR i=1 TO 2:REPEAT:NEXT i": "FORi=1TO2:REPEATNEXTi",
    "FOR i=1 TO 2:FOR j=1 TO 2:IF x THEN NEXT j|20 NEXT i": "FORi=1TO2:FORj=1TO2:IFxNEXT|20NEXTi",
    "x=1:FOR i=1 TO 2:x=x+1:CLEAR:NEXT i": "x=1:FORi=1TO2:x=x+1:CLEAR:NEXTi",
    "NEXT i": "NEXTi",
}

# Each is a program, what it becomes, and what is said about it.
STEPS_LEFT_OUT = {
    "EVAL": (
        '10 size=1:PROCshow:END|20 DEF PROCshow:PRINT EVAL(s$+"ze"):ENDPROC',
        '10size=1:PROCa:END|20DEFPROCaPRINTEVAL(s$+"ze"):ENDPROC',
        "line 20 uses EVAL, so names are kept: size",
    ),
    "EVAL of a constant": (
        '10 size=1:other=2:PRINT EVAL"2*size+a"',
        '10size=1:b=2:PRINTEVAL"2*size+a"',
        "line 10 uses EVAL, so names are kept: size",
    ),
    "a name in DATA": (
        "10 size=1:READ item|20 DATA size*2",
        "10size=1:READa|20DATAsize*2",
        "line 20 starts DATA, whose items may be variables, so names are kept: size",
    ),
    "a computed GOTO": (
        "10 GOTO n*10|20 REM|30 PRINT|40 CLS",
        "10GOTOn*10|20|30PRINT|40CLS",
        "line 10 has a computed GOTO, so lines are not joined",
    ),
    "a line number in hex": (
        "10 GOSUB &14|20 CLS",
        "10GOSUB&14|20CLS",
        "line 10 has a computed GOSUB, so lines are not joined",
    ),
    "a computed RESTORE": (
        "10 RESTORE (n)|20 DATA 1|30 DATA 2|40 READ a|50 CLS",
        "10RESTORE(n)|20DATA1|30DATA2|40READa:CLS",
        "line 10 has a computed RESTORE, so lines are not joined before the last DATA",
    ),
    "RESTORE+": (
        "10 RESTORE +2|20 REM|30 DATA 1",
        "10RESTORE+2|20|30DATA1",
        "line 10 has RESTORE+, so the lines that it counts are not joined",
    ),
    "ERL": ("10 PRINT|20 PRINT ERL", "10PRINT|20PRINTERL", "line 20 uses ERL, so lines are not joined"),
    "TRACE": ("10 TRACE ON|20 REM", "10TRACEON|20", "line 10 uses TRACE, so lines are not joined"),
    "a program that reads itself": (
        "10 PRINT $(PAGE+4)",
        "10 PRINT $(PAGE+4)",
        "line 10 uses PAGE, and may read the program itself, so nothing is changed",
    ),
    "its own address": (
        "10 PRINT ?&8F04",
        "10 PRINT ?&8F04",
        "line 10 may read the program itself, so nothing is changed",
    ),
    "a library": (
        "10 REM >Shapes|20 DEF FNarea(side)|30 =FNsquare(side)|40 DEF FNsquare(side)=side^2",
        "10 REM >Shapes|20DEFFNarea(side)|30=FNsquare(side)|40DEFFNsquare(side)=side^2",
        "it seems to be a library, so all names are kept",
    ),
    "a user of a library": (
        '10 LIBRARY "Shapes":scale=2',
        '10LIBRARY"Shapes":scale=2',
        "line 10 loads a library, so all names are kept",
    ),
    "an assembler's listing": (
        "10 here=1|20 [OPT 3 ; shown|30 B here|40 ]",
        "10here=1|20 [OPT 3 ; shown|30 B here|40 ]",
        "line 20 may list what it assembles, so the assembler is left as it is",
    ),
    "two processors": (
        "10 here=1|20 [OPT 2:BRK:RTS:]|30 [OPT 2:B here:]",
        "10here=1|20 [OPT 2:BRK:RTS:]|30 [OPT 2:B here:]",
        "line 20 starts code for two processors, so the assembler is left as it is",
    ),
    "another dialect": (
        "10 size=1:size *= 2",
        "10size=1:size *= 2",
        "line 10 has a statement that is not BASIC V, so names are kept: size",
    ),
    "the ELSE token in a string": (
        '10 IF x THEN PRINT "\x8b"',
        '10 IF x THEN PRINT "\x8b"',
        "line 10 has a character in its text that BASIC takes for ELSE, THEN or OF, so it is left as it is",
    ),
}


def program(rows):
    return lines_of(rows.replace("|", "\n"))


@pytest.mark.parametrize("name", STEPS)
def test_step(name):
    source, wanted = STEPS[name]
    lines, notes = crunch(program(source))
    assert ("|".join(shown(lines)), notes) == (wanted, [])


@pytest.mark.parametrize("source", PHRASES)
def test_phrase(source):
    lines, notes = crunch(program("10 " + source), machine="archimedes")
    assert ("|".join(shown(lines)), notes) == ("10" + PHRASES[source], [])


@pytest.mark.parametrize(
    ("start", "machine", "wanted", "note"),
    [
        ("MODE 9", None, "A%+=1:GCOL1", ""),
        ("MODE 2:WAIT", None, "A%+=1:GCOL1", ""),
        ("MODE 2", "archimedes", "A%+=1:GCOL1", ""),
        ("CLS", None, "A%+=1:GCOL1", "--machine=bbc"),
        ("MODE 2", None, "A%=A%+1:GCOL0,1", "--machine=archimedes"),
        ("CLS", "bbc", "A%=A%+1:GCOL0,1", ""),
        ("[OPT 2:RTS:]", None, "A%=A%+1:GCOL0,1", ""),
    ],
)
def test_a_bbc_micros_program_is_given_nothing_of_basic_v(start, machine, wanted, note):
    lines, notes = crunch(program(f"10 {start}:A%=A%+1:GCOL 0,1"), machine=machine)
    assert shown(lines)[0].endswith(wanted)
    assert [note in each for each in notes] == [True] * bool(note)


@pytest.mark.parametrize(
    ("leaving", "machine", "wanted"),
    [("IF j=1 ENDPROC", "archimedes", "NEXT:"), ("IF j=1 ENDPROC", "bbc", "NEXTi:"), ("CLS", "bbc", "NEXT:")],
)
def test_in_basic_ii_a_routine_may_leave_a_loop_open(leaving, machine, wanted):
    source = f"10 FOR i=1 TO 2:PROCa:NEXT i:END|20 DEF PROCa:FOR j=1 TO 2:{leaving}|30 NEXT j:ENDPROC"
    assert wanted in shown(crunch(program(source), machine=machine).lines)[0]


@pytest.mark.parametrize("name", STEPS_LEFT_OUT)
def test_an_unsafe_step_is_left_out_with_a_note(name):
    source, wanted, note = STEPS_LEFT_OUT[name]
    lines, notes = crunch(program(source))
    assert ("|".join(shown(lines)), notes[0]) == (wanted, note)


@pytest.mark.parametrize(
    ("options", "lists"),
    [
        ("FOR p=0 TO 2 STEP 2:[OPT p", False),
        ("FOR p=0 TO 1:[OPT p*2+4", False),
        ("PROCa(4):PROCa(6)|20 DEF PROCa(p):[OPT p", False),
        ("PROCa(4):PROCa(7)|20 DEF PROCa(p):[OPT p", True),
        ("FOR p=0 TO 2:[OPT p", True),
        ("p=0:READ p:[OPT p", True),
        ("[OPT P%", True),
        ("[|20 OPT 0", True),
    ],
)
def test_the_assembler_is_changed_only_if_it_cannot_list(options, lists):
    assert any("may list" in note for note in crunch(program("10 " + options)).notes) == lists


def test_hundreds_of_names_stay_apart_and_clear_of_resident_variables_and_registers():
    names = [f"value{index}%" for index in range(1300)]
    source = "".join(f"{name}={index}\n" for index, name in enumerate(names))
    source += "".join(f"sum+={name}*{index % 7}\n" for index, name in enumerate(names))
    source = f"sum=0:DIM code 9\n{source}PRINT sum,A%,Z%:P%=code\n[OPT 2\n"
    source += "".join(f"MOV {name}0,#0:]:P%=code:[OPT 2\n".replace("%0", "%") for name in names[:15])
    lines = lines_of(source)
    wanted = behaviour(join_lines(lines))
    assert wanted == (f"{sum(index * (index % 7) for index in range(1300)):10}{0:10}{0:10}\n", None)
    assert behaviour(FORMS["crunched as text"](lines)) == wanted


@pytest.mark.parametrize("for_text", [False, True])
def test_lines_are_filled_but_never_overfilled(for_text):
    lines = crunch(lines_of("a=a AND a OR a\n" * 200), for_text=for_text).lines
    sizes = [len(line.text) for line in (lines_of(as_text(lines)) if for_text else lines)]
    assert all(LONGEST_TEXT - 11 < size <= LONGEST_TEXT for size in sizes[:-1])


def test_a_full_line_is_split_if_its_text_needs_more_spaces_than_fit():
    text = tokenise(b"DIM b 9:a=5" + b":a=a AND a" * 38 + b":PRINT a").replace(b" \x80 ", b"\x80")
    lines = [Line(0, text), Line(1, tokenise(b"PRINT 6"))]
    assert behaviour(FORMS["crunched as text"](lines)) == ("         5\n         6\n", None)


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ('5 LET total = 1 :|6 IF total THEN PRINT "a b"|7 |8 END', '5LETtotal=1:IFtotalTHENPRINT"a b":END'),
        ("0 IF a = 9 t += 1 : IF 0 ELSE|1 NEXT ,", "0IFa=9t+=1:IF0ELSENEXT,"),
        ("0 IF a b = 1|1 ELSE|2 Z", "0IFa b=1:ELSEZ"),
    ],
)
def test_one_line_only_strips_spaces_and_joins(source, wanted):
    lines, notes = one_line(program(source))
    assert (shown(lines), notes) == ([wanted], [])
    assert b"\xcc" not in lines[0].text


def test_one_line_says_what_it_has_surely_broken():
    assert one_line(program("10 REM go|20 GOTO 20")).notes == [
        "line 10 ends in a REM, which now takes in all that follows",
        "line 20 is jumped to, and is no longer there",
    ]


def test_the_manuals_table_is_true():
    manual = (ROOT / "docs" / "sizecoding.md").read_text("utf-8").partition("\n### ")[0]
    rows = re.findall(r"^\| [^`|][^|]* \| `([^`]*)` \| `([^`]*)` \|$", manual, re.MULTILINE)
    crunched = [shown(crunch(program("10 " + before), machine="archimedes").lines) for before, _ in rows]
    assert rows and crunched == [["10" + after] for _, after in rows]
