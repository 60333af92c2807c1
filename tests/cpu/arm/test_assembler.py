"""The assembler, CALL and USR from BASIC, where the recordings leave off."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbcbasic import BasicError, Session
from bbcbasic.cpu.arm import encoding
from bbcbasic.cpu.arm.assembler import read_assembly
from bbcbasic.program.tokens.tokeniser import tokenise
from bbcbasic.values.integers import wrap

PROGRAMS = Path(__file__).parents[3] / "programs"


def run(*lines, **options):
    basic = Session(**options)
    numbered = (f"{10 * number} {line}" for number, line in enumerate(("DIM c% 999:P%=c%", *lines), 1))
    basic.execute("\n".join(numbered))
    return basic.run().split()


def failure(*lines, **options):
    with pytest.raises(BasicError) as raised:
        run(*lines, **options)
    return raised.value


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("TEQP PC,#0", "E33FF000"),
        ("CMPNEP R1,R2", "1151F002"),
        ("MOVR0,#1", "E3A00001"),
        ("LDMFD R13!,{R0}", "E8BD0001"),
        ("LDMED R13,{R0}", "E99D0001"),
        ("LDMFA R13,{R0}", "E81D0001"),
        ("LDMEA R13,{R0}", "E91D0001"),
        ("STMED R13,{R0}", "E80D0001"),
        ("STMFA R13,{R0}", "E98D0001"),
        ("STMEA R13,{R0}", "E88D0001"),
        ("LDR R0,[R1],-R2,ASR #3", "E61101C2"),
        ("LDR R0,[R1,#-5000]", "E5110000"),
        ("MOV R0,#-1", "FFFFFFFF"),
        ("BLloop", "3BFFFFFE"),
        (".a AND R0,R0,#7 AND 5", "E2000005"),
        ("EQUD unknown$", "8000"),
        ("EQUB 1:.odd MOV R0,#odd AND 3:OPT 4", "E3A00001"),
    ],
)
def test_words_with_errors_off(source, word):
    assert run(f"O%=c%:P%=&8000:[OPT 4:{source}:]", "PRINT ~O%!-4") == [word]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("MOV R0,R0,LSL #32", "Bad shift"),
        ("MOV R0,R0,LSR #0", "Bad shift"),
        ("MOV R0,R0,ROR #32", "Bad shift"),
        ("LDR R0,[R1,R2,LSL R3]", "Bad shift"),
        ("MOV R0,R0,XYZ #1", "Syntax error"),
        ("MOV R0,r2d", "Syntax error"),
        ("MOV pcount,R0", "Missing ,"),
        ("ADR R0,P%+&109", "Bad immediate constant"),
        ("MOV R0,R0 ELSE", "Syntax error"),
    ],
)
def test_errors(source, message):
    assert str(failure("r2d=1:pcount=1", "[OPT 2", source)) == f"{message} at line 40"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("LDA #65", "6502"),
        (".start JSR &FFEE", "6502"),
        ("CMP #13", "6502"),
        ("AND #&7F", "6502"),
        ("mov eax,1", "x86"),
        ("push ebx", "x86"),
        ("ret", "x86"),
        ("LD A,1", "Z80"),
        ("NOP", "MOV R0,R0"),
        ("ADRL R0,P%", "ADRL"),
        ("LDR R0,=5", "EQUD"),
        ("UMULL R0,R1,R2,R3", "later ARM"),
        ("ADFD F0,F1,F2", "floating point"),
        ("MOV PC,LR", "R14"),
        ("STMFD sp!,{R0}", "(sp)!"),
        ("EQUB 1,2", "not a list"),
        ("MOV R0,R0 ; note: this", "ends at a colon"),
        ("BNE later", "two passes"),
    ],
)
def test_hints(source, cause):
    assert cause in failure(f"sp=13:[OPT 2:{source}:]").hint


def test_a_plain_mistake_gets_no_hint():
    assert failure("[OPT 2:and r0,r0,#257:]").hint == ""


@given(st.integers(0, 255), st.integers(0, 15))
def test_every_immediate_can_be_encoded(bits, rotation):
    def rotated(bits, rotation):
        return (bits >> 2 * rotation | bits << 32 - 2 * rotation) % 2**32

    field = encoding.immediate(wrap(rotated(bits, rotation)), errors_on=True)
    assert rotated(field & 255, field >> 8 & 15) == rotated(bits, rotation)


PIECES = (
    'MOV ADD AND LDR STMFD MLA B SWI ADR EQUD OPT FNa R1 PC LSL RRX a a( 1 " , # [ ] { } ( ) - ! ^ . ; = &'
)


@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12))
def test_any_statement_parses(pieces):
    text = tokenise(("[" + "".join(pieces)).encode()) + b"\r"
    assert 1 <= read_assembly(text, 1).end < len(text)


def test_unknown_variables_read_as_p_in_a_handler_but_not_after_the_run():
    basic = Session()
    basic.execute("10 ON ERROR PRINT nobody:END\n20 P%=256:[OPT 0:NOP")
    assert basic.run().split() == ["256"]
    with pytest.raises(BasicError, match="Unknown or missing variable"):
        basic.execute("PRINT nobody")


def test_opt_survives_a_function_that_assembles():
    lines = "O%=c%:P%=0:[OPT 4:EQUS FNtwo:EQUB later:]", "PRINT P%,c%?2:END", 'DEF FNtwo:[OPT 6:EQUW 0:]:=""'
    assert run(*lines) == ["3", "2"]


def test_a_block_in_a_hot_loop():
    lines = "FOR i%=1 TO 240:[OPT 2:ADD R0,R0,#i%", "]NEXT:[OPT 2:MOV PC,R14:]", "PRINT USR c%"
    assert run(*lines) == [str(sum(range(241)))]


def test_machine_code_may_rewrite_the_program():
    assert run(
        "[OPT 2:STRB R1,[R0]:MOV PC,R14:]",
        'A%=TOP-4:B%=ASC"b":CALL c%:PRINT "a"',
    ) == ["b"]


def test_a_variable_passed_twice_has_one_address():
    code = "[OPT 2:LDR R0,[R9]:LDR R1,[R9,#8]:SUB R1,R1,R0:STR R1,[R0]:MOV PC,R14:]"
    assert run(code, "n%=5:CALL c%,n%,n%:PRINT n%") == ["0"]


def test_parameters_are_copied_back_after_an_error():
    code = "[OPT 2:LDR R0,[R9]:MOV R1,#2:STRB R1,[R0,#4]:MOV PC,#0:]"
    assert run(code, 's$="short":ON ERROR PRINT s$:END', "CALL c%,s$") == ["sh"]


def test_no_room_for_a_copy_of_an_array():
    error = failure("[OPT 2:MOV PC,R14:]", "DIM a%(10000):CALL c%,a%()", memory=2**16)
    assert (error.message, "--memory" in error.hint) == ("No room", True)


def test_code_beyond_the_reach_of_r15_is_refused():
    assert "26 bits" in failure("DIM big% 2^26,far% 3:CALL far%", memory=65 * 2**20).hint


def test_star_run_calls_saved_code():
    assert run("[OPT 2:SWI 256+65:MOV PC,R14:]", 'OSCLI "Save code "+STR$~c%+" +8":!c%=0', "*Run code") == [
        "A"
    ]


def test_the_knot_is_drawn_within_the_screen():
    basic = Session()
    basic.load(PROGRAMS / "knot.bas")
    basic.run(keys="{idle 20}x")
    pixels = basic.vdu.pixels
    assert (pixels > 0).sum() > 3000
    assert not pixels[0].any() and not pixels[-1].any()
