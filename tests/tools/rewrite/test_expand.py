import pytest
from tool_rig import as_text, behaviour, lines_of, shown

from bbcbasic.program.tokens.image import Line
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.tools.rewrite import numbering
from bbcbasic.tools.rewrite.expand import expand

# Each is a program and what it becomes, with | between lines.
LAYOUTS = {
    "spaces": (
        '10PRINT"a";ABS-x AND(y)MOD3,LEN(a$)TAB(1)',
        '10 PRINT "a";ABS -x AND (y) MOD 3,LEN(a$) TAB(1)',
    ),
    "the author's spaces": ("10x  =  1", "10 x = 1"),
    "no space before an offset": ("10PRINT?a?1", "10 PRINT ?a?1"),
    "loops": (
        "10FORx=1TO2:FORy=1TO2:REPEATz=1:UNTILz:NEXT,:END",
        "10 FOR x=1 TO 2|20   FOR y=1 TO 2|30     REPEAT|40       z=1|50     UNTIL z|60 NEXT,|70 END",
    ),
    "blocks": (
        "10CASEx OF|20WHEN1:IFy THEN|30z=1|40ELSEz=2|50ENDIF|60OTHERWISEz=3|70ENDCASE",
        "10 CASE x OF|20   WHEN 1|21     IF y THEN|30       z=1|40     ELSE|41       z=2|50     ENDIF|"
        "60   OTHERWISE|61     z=3|70 ENDCASE",
    ),
    "an early way out of a loop": (
        "10REPEAT|20IFx UNTIL1:END|30UNTILy",
        "10 REPEAT|20   IF x UNTIL 1:END|30 UNTIL y",
    ),
    "IF keeps its line": ("10x=1:IFx y=1:z=1ELSEy=2:z=2", "10 x=1|20 IF x y=1:z=1 ELSE y=2:z=2"),
    "an ELSE that is never run into": ("10IFx END ELSEy=2:z=2", "10 IF x END ELSE|20 y=2|30 z=2"),
    "THEN and a colon are no block": ("10IFx THEN:", "10 IF x THEN:"),
    "ON ERROR keeps its line": ("10x=1:ONERRORREPORT:END", "10 x=1|20 ON ERROR REPORT:END"),
    "ON with no ELSE": ("10ONx GOSUB10:END", "10 ON x GOSUB 10|20 END"),
    "DATA that READ does not see": ("10x=1:DATA1|20DATA2", "10 x=1:DATA 1|20 DATA 2"),
    "a DEF that is run into": ("10DEFPROCa:ENDPROC", "10 DEF PROCa:ENDPROC"),
    "a DEF that is not": ("10END|20DEFFNa(x)=x", "10 END|20 DEF FNa(x)|30 =x"),
    "new numbers": ("1x=1:GOTO2|2GOTO20", "10 x=1|30 GOTO 40|40 GOTO 20"),
    "line 0 stays": ("0x=1:y=1|1GOSUBFALSE", "0 x=1|10 y=1|20 GOSUB FALSE"),
    "assembler": ("10[OPT2:.a MOVR0,#1;one:BNEa:]", "10 [OPT 2|20 .a MOV R0,#1 ;one|30 BNE a|40 ]"),
}
LEFT_OUT = {
    "a computed GOTO": (
        "10x=1:y=1:z=1|12GOTOx",
        "10 x=1|11 y=1:z=1|12 GOTO x",
        "line 12 has a computed GOTO, so lines are split only where there are numbers to spare",
    ),
    "a test of ERL": (
        "10x=1:IFERL=10END",
        "10 x=1:IF ERL=10 END",
        "line 10 uses ERL, so lines are not split",
    ),
    "RESTORE+": (
        "10RESTORE+2:READa|20x=1:y=1|30DATA1|40x=1:y=1",
        "10 RESTORE +2:READ a|20 x=1:y=1|30 DATA 1|40 x=1|50 y=1",
        "line 10 has RESTORE+, so the lines that it counts are not split",
    ),
    "a program that reads itself": (
        "10x=1:y=x?TOP",
        "10x=1:y=x?TOP",
        "line 10 uses TOP, and may read the program itself, so nothing is changed",
    ),
}


def expanded(source):
    lines, notes = expand(lines_of(source.replace("|", "\n")))
    return "|".join(shown(lines)), notes


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name):
    source, wanted = LAYOUTS[name]
    assert expanded(source) == (wanted, [])
    assert expanded(wanted) == (wanted, [])


@pytest.mark.parametrize("name", LEFT_OUT)
def test_an_unsafe_step_is_left_out_with_a_note(name):
    source, wanted, note = LEFT_OUT[name]
    assert expanded(source) == (wanted, [note])


def test_a_line_that_would_be_too_long_with_spaces_still_loads():
    lines = expand(lines_of("10IF1PRINT;1" + "OR1" * 120)).lines
    assert behaviour(as_text(lines).encode()) == ("1\n", None)


def test_lines_that_share_a_number_are_given_their_own():
    lines = expand([Line(0, tokenise(b"PRINT;1")), Line(0, tokenise(b"PRINT;2"))]).lines
    assert shown(lines) == ["0 PRINT;1", "10 PRINT;2"]


def test_lines_are_not_split_if_the_numbers_would_run_out(monkeypatch):
    monkeypatch.setattr(numbering, "HIGHEST_LINE_NUMBER", 2)
    lines, notes = expand(lines_of("0a=1\n1b=1\n2c=1:d=1"))
    assert shown(lines) == ["0 a=1", "1 b=1", "2 c=1:d=1"]
    assert notes == ["there are not enough line numbers, so lines are not split"]
