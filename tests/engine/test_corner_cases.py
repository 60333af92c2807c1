"""Corners of the language that no recording shows. Each result is read from the source of ARM BASIC 1.16."""

import pytest
from recordings import play

WORKS = {
    "DIM stores a block's address in memory": ("DIM b% 7:n%=END:DIM b%!4 9:PRINT ;b%!4=n%", "-1"),
    "anything may follow a line number after THEN": ('IF 1 THEN 20 and more\nPRINT "a"', "a"),
    "or after ELSE": ('IF 0 THEN 10 ELSE 20REM\nPRINT "a"', "a"),
    "NEXT counts in a word where FOR set a byte": (
        "DIM b% 3:!b%=0:FOR ?b%=254 TO 257:NEXT:PRINT ;!b%",
        "258",
    ),
    "and does so by name": ("DIM b% 3:!b%=0:FOR ?b%=254 TO 257:NEXT ?b%:PRINT ;!b%", "258"),
    "FOR looks for TO before it stores": ("ON ERROR PRINT ;i:END\ni=7:FOR i=1,2", "7"),
    "CLG zeroes COUNT": ('PRINT "ab";:CLG:PRINT ;COUNT', "ab0"),
    "CLEAR puts LOMEM back": ("l%=LOMEM:L%=l%:LOMEM=l%+400:CLEAR:PRINT ;LOMEM-L%", "0"),
    "END= takes whole pages": ("END=&20001:PRINT ;~HIMEM", "21000"),
    "END= takes what there is": ("H%=HIMEM:END=&20000:END=&8000000:PRINT ;HIMEM-H%", "0"),
    "POINT TO moves only the pointer": (
        'DIM b% 7:?b%=6:POINT TO 100,200:SYS "OS_Word",21,b%:MOUSE x,y,b:PRINT ;x;" ";b%?1;" ";b%?3',
        "0 100 200",
    ),
    "MOUSE stores from last to first": ('MOUSE TO 100,200:MOUSE x,y,y:PRINT ;x;" ";y', "100 200"),
    "TRACE FN traces calls": ("TRACE FN:PROCa:END\nDEF PROCa:ENDPROC", "[PROCa] "),
    "MOD wraps the squares of integers": ("DIM a%(1):a%()=65536,3:PRINT ;MOD(a%())", "3"),
    "RETURN means nothing before an array": (
        "DIM a(1),b(2):PROCs(a()):PRINT ;DIM(a(),1):END\nDEF PROCs(RETURN c()):SWAP c(),b():ENDPROC",
        "1",
    ),
    "SYS may leave out an output before the flags": ('SYS "XOS_WriteC",65 TO a%,;f%:PRINT ;a%', "A65"),
    "SYS is made before its outputs are read": ('ON ERROR PRINT :END\nSYS "OS_WriteC",65 TO a% b%', "A"),
    "an error abandons a half-sent VDU command": ('ON ERROR PRINT "whole":END\nVDU 23,1:x=1/0', "whole"),
    "an error's message ends at a zero": ('ON ERROR PRINT REPORT$:END\nERROR 1,"a"+CHR$0+"b"', "a"),
    "a library's name is the rest of its first line": (
        'f%=OPENOUT"lib/bas":BPUT#f%,"REM > My tools":BPUT#f%,"DEF FNa=1/0":CLOSE#f%\n'
        'ON ERROR PRINT REPORT$:END\nLIBRARY "lib/bas":PRINT FNa',
        'Division by zero in "My tools"',
    ),
    "each entry of ON PROC makes its own parameters": (
        "ON 2 PROCa(1),PROCb(2):END\nDEF PROCa(x):ENDPROC\nDEF PROCb(x):PRINT ;x:ENDPROC",
        "2",
    ),
    "a subscript is checked before the next is read": (
        'ON ERROR PRINT ;ERR:END\nDIM a(1,1):x=a(1,FNa)+a(5,FNa)\nDEF FNa:PRINT "a";:=1',
        "a15",
    ),
    # On purpose unlike the machine, which caches a number by its address, and so would print 1 twice.
    "a line poked in past TOP can be changed again": (
        "LOMEM=TOP+99:t%=TOP-1:!t%=&F1080001:t%!4=&0DF83A00:t%?8=255\n"
        "FOR i%=1 TO 2:t%?4=48+i%:GOSUB 256:NEXT:END",
        "         1\n         2",
    ),
    "DATA holds every form of number": (
        'READ a,b,c,d:PRINT ;a;" ";b;" ";c;" ";d\nDATA -&10,&ffffffff, .5 ,1E2',
        "-16 -1 0.5 100",
    ),
    "MODE takes a description": ('MODE "X640 Y480 C256":s%=MODE:PRINT ;s%!4', "640"),
    "or a number in a string": ('MODE "13":PRINT ;MODE', "13"),
    "or a selector": (
        "DIM s% 23:!s%=1:s%!4=800:s%!8=600:s%!12=2:s%!16=-1:s%!20=-1:MODE s%:t%=MODE:PRINT ;t%!8",
        "600",
    ),
}

FAILS = {
    "unknown?1=2": "Mistake",
    "unknown!4+=2": "Mistake",
    "print(1)": "Unknown array",
    "DIM a(1):a(2)": "Subscript out of range",
    "?unknown": "Unknown or missing variable",
    "@%": "Missing =",
    "LET unknown": "Missing =",
    "LET A%": "Mistake",
    "LET TIME=0": "Syntax error",
    'a$="a":a$-=1': "Type mismatch: string needed",
    'a$="a":PRINT a$?1': "Type mismatch: number needed",
    "DIM a()": "Unknown or missing variable",
    "DIM a(1):b=1:SWAP a(),b": "Can't use array reference here",
    "SWAP unknown": "Unknown or missing variable",
    "PRINT SUM A%": "Unknown array",
    "PRINT MOD 5": "Unknown array",
    "PRINT SUMLEN A%": "Type mismatch: string array needed",
    "PRINT DIM(A%)": "DIM() function needs an array",
    "PRINT DIM(5)": "Unknown array in DIM() function",
    'PRINT LEFT$("a"': "Missing ,",
    'PRINT RIGHT$("a";1)': "Missing ,",
    'PRINT INSTR("a","b"': "Missing ,",
    'PRINT LEFT$("a",1': "Missing )",
    "PRINT TINT (1,2)": "Missing (",
    'a$="":FOR i=1 TO 2:NEXT a$': "Syntax error",
    "GOTO 99 x": "No such line",
    "GOSUB 99 x": "No such line",
    'SYS "OS_WriteC",65,': "Unknown or missing variable",
    'SYS "OS_WriteC",65 TO a%,': "Syntax error",
    "BPUT#1,65;": "Syntax error",
    "MODE 300": "Screen mode not available",
    'MODE "wide"': "Bad parameters",
}

FAILS_ON_A_LINE = {
    'x=EVAL"FNa(1)"\nDEF FNa(x': "Missing ) at line 20",
    "IF 0 THEN\nENDIF PRINT": "Syntax error at line 20",
    "CASE 1 OF\nENDCASE PRINT": "Syntax error at line 20",
    "WHILE 0\nENDWHILE PRINT": "Syntax error at line 20",
    "IF 0 THEN\nELSE 30\nENDIF": "Syntax error at line 20",
    "CASE 1 OF\nPRINT\nPRINT": "Missing ENDCASE at line 10",
    "CASE 1 OF\nWHEN 2\nPRINT": "Missing ENDCASE at line 20",
    "CASE 1 OF\nWHEN 1\nWHEN 2\nPRINT": "Missing ENDCASE at line 30",
}


ESCAPED = {
    'REPEAT UNTIL GET=27:PRINT "late"': "",
    'REPEAT x=GET:PRINT "a";:UNTIL TRUE:PRINT "late"': "a",
    'x=0:WHILE x=0:x=GET:ENDWHILE:PRINT "late"': "",
    'FOR i=1 TO 1:x=GET:NEXT:PRINT "late"': "",
    'x=GET:GOTO 20\nPRINT "late"': "",
}


def run(lines, keys=""):
    program = "".join(f"{n}0 {line}\n" for n, line in enumerate(lines.split("\n"), 1))
    return play({"program": program, "keys": keys})


@pytest.mark.parametrize(("program", "output"), WORKS.values(), ids=WORKS)
def test_works(program, output):
    outcome = run(program)
    assert (outcome.output.rstrip("\n"), outcome.error) == (output, None)


@pytest.mark.parametrize(("line", "message"), FAILS.items(), ids=FAILS)
def test_fails(line, message):
    assert run(line).error == f"{message} at line 10"


@pytest.mark.parametrize(("program", "report"), FAILS_ON_A_LINE.items())
def test_fails_on_a_line(program, report):
    assert run(program).error == report


@pytest.mark.parametrize(("program", "output"), ESCAPED.items())
def test_escape_is_noticed_at_a_loop_end_or_a_goto(program, output):
    outcome = run(program, keys="{escape}")
    assert (outcome.output, outcome.error) == (output, "Escape at line 10")
