"""Telling 6502 source and code from the ARM's."""

import pytest
from recordings import load_cases
from tool_rig import lines_of

from bbcbasic import BasicError, Session
from bbcbasic.cpu.choosing import holds_6502


def is_6502(source):
    return holds_6502(line.text for line in lines_of(source))


@pytest.mark.parametrize(
    "source",
    [
        "P%=&900:[LDA#1:RTS:]",
        "[OPT 2\n\\ b is for byte\n.l dex:bne l\n]",
        "IF x THEN [JMP &FFEE:]",
        'FORI=0TO2STEP2:[OPTI:BRK:EQUB 1:EQUS "x":]NEXT',
        "DEF PROCa:[OPT 2:ORA (p),Y:]:ENDPROC",
        "[OPT 2:RTS\nB=1",
    ],
)
def test_source_that_is_for_the_6502(source):
    assert is_6502(source)


@pytest.mark.parametrize(
    "source",
    [
        'PRINT "[LDA #1]":REM [RTS',
        "DATA 1:[RTS",
        "*KEY 1 [RTS",
        "[OPT 2:EQUD 1:BNE l:]:RTS=1",
        "[OPT 2:NOP:CMP R0:]",
        "[inc eax:jmp l:cld:ret:]",
        "IF beeb THEN [RTS:] ELSE [MOV PC,R14:]",
        "[ADC R0,R1,R2:LDA R0,[R1]:]",
    ],
)
def test_source_that_is_not(source):
    assert not is_6502(source)


@pytest.mark.parametrize(
    ("line", "is_hinted"),
    [
        ("CALL -12", True),
        ("!&900=&EE2041A9:!&904=&60FF:CALL &900", True),
        ("DIM c% 9:!c%=&6001A9:PRINT USR c%", True),
        ("DIM c% 9:!c%=&E3A06001:c%!4=&E6000010:CALL c%", False),
        ("CALL &3000000", False),
    ],
)
def test_a_call_that_fails_on_the_archimedes_names_the_other_machine(line, is_hinted):
    with pytest.raises(BasicError) as raised:
        Session(memory=2**16).execute(line)
    assert ("--machine=bbc" in raised.value.hint) == is_hinted


def test_no_program_recorded_on_the_archimedes_is_taken_for_6502():
    cases = load_cases("conformance/**/*.toml").items()
    programs = {name: case.get("program", "") for name, case in cases if "machine" not in case}
    assembling = {name: lines_of(text) for name, text in programs.items() if "[" in text}
    assert len(assembling) > 100
    assert [name for name, lines in assembling.items() if holds_6502(line.text for line in lines)] == []
