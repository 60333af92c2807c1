"""The 6502's assembler, CALL and USR from BASIC, where the recordings leave off."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from py65.devices.mpu65c02 import MPU
from py65.disassembler import Disassembler

from bbcbasic import BasicError, Session
from bbcbasic.cpu.mos6502.assembler import read_assembly
from bbcbasic.cpu.mos6502.opcodes import DECODED
from bbcbasic.program.tokens.tokeniser import tokenise


def run(*lines, keys="", **options):
    basic = Session(machine="bbc", **options)
    basic.execute("\n".join(f"{10 * number} {line}" for number, line in enumerate(("P%=&900", *lines), 1)))
    return basic.run(keys=keys).split()


def assembled(*lines):
    return bytes(int(byte) for byte in run(*lines, "FOR I%=&900 TO P%-1:PRINT ?I%:NEXT"))


def failure(*lines, **options):
    with pytest.raises(BasicError) as raised:
        run(*lines, **options)
    return raised.value


def test_what_py65_disassembles_is_assembled_back():
    code = b"".join(bytes([opcode, 0x34, 0x12])[: mode.length] for opcode, (_, mode) in DECODED.items())
    disassembler = Disassembler(MPU(bytearray(0x900) + code + bytes(9)))
    at, lines = 0x900, []
    while at < 0x900 + len(code):
        length, source = disassembler.instruction_at(at)
        lines.append(f"[OPT 2:{source.replace('$', '&').upper()}:]")
        at += length
    assert assembled(*lines) == code


@pytest.mark.parametrize(
    ("setting", "source", "code"),
    [
        ("", "INC A:DEC A:inc a:asl a:INA:DEA:CLR 2", "1A 3A 1A 0A 1A 3A 6402"),
        ("A=&70:a=&1234", "INC A:DEC A,X:ASL A:ASLa:ROLa+1", "E670 D670 0A 0E3412 2E3512"),
        ("A%=&70:ADDR=1", "INC A%:ROR ADDR", "E670 6A"),
        ("", "lda 1,x:lda (1),y:LDA ( 1 , X )", "B501 B101 A101"),
        ("", "LDX (1+2)*2:JSR (1+2)*2:BIT (3)", "A606 200600 2403"),
        ("X=1:Y=2", "LDA X,Y:LDX Y", "B90100 A602"),
        ("", 'RTS \\ "a:b":LDA #ASC":" is it:NOP', "60 A93A EA"),
        ("DIM l%(1)", ".l%(1) NOP:JMP l%(1)", "EA 4C0009"),
        ("", "OPT 0:BNE 0", "D000"),
        ("P%=&900", "BNE &10910", "D00E"),
    ],
)
def test_a_statement(setting, source, code):
    assert assembled(setting or "REM", f"[OPT 2:{source}:]") == bytes.fromhex(code)


def test_a_macro_has_brackets_of_its_own():
    lines = "[OPT 2:OPT FNtwice(7):RTS:]:GOTO 40", "DEF FNtwice(n):[OPT 2:LDA #n:LDX #n:]:=2"
    assert assembled(*lines) == bytes.fromhex("A907 A207 60")


@pytest.mark.parametrize(
    ("source", "message", "hint"),
    [
        ("BNE P%+130", "Out of range", "not 128"),
        ("BNE P%-127", "Out of range", "not -129"),
        ("LDA #300", "Byte", "is 300"),
        ("LDA (&1234)", "Byte", "0 to 255"),
        ("LDA (1", "Index", "(zp),Y"),
        ("JMP (1,Y)", "Index", "bracket"),
        ("STY 1,Y", "Index", "cannot be indexed"),
        ("LDA #<s", "Unknown or missing variable", "MOD 256"),
        ("STA #1", "Unknown or missing variable", "no #"),
        ("LSR", "Unknown or missing variable", "write A"),
        (".l JSR later", "Unknown or missing variable", "two passes"),
        ("MOV R0,#1", "Syntax error", "--machine=archimedes"),
        ("; note", "Syntax error", "starts with \\"),
        ("RTS \\ note: this", "Syntax error", "ends at a colon"),
        ("FNm", "Syntax error", "OPT FN"),
        ("DCB 1", "Syntax error", "EQUB"),
    ],
)
def test_an_error_and_its_hint(source, message, hint):
    error = failure(f"[OPT 2:{source}:]")
    assert error.message == message and hint in error.hint


WORDS = ["LDA", "STX", "ASL", "INC", "JMP", "BNE", "RTS", "ORA", "EQUS", "FNa(", "TO", *'AaXY(),#.]\\"1+? ']


@given(st.lists(st.sampled_from(WORDS), max_size=8).map("".join).map(str.encode) | st.binary(max_size=12))
def test_any_text_is_read(source):
    text = tokenise(source) + b"\r"
    assert read_assembly(text, 0).end < len(text)


@pytest.mark.parametrize("loop", ["JMP P%", "BRA P%", "LDA #0:JSR &FFEE:BRA &900"])
def test_the_time_limit_stops_code_that_never_returns(loop):
    assert "Time limit" in failure(f"[OPT 2:{loop}:]:CALL &900", time_limit=0.2).message


def test_escape_stops_code_that_never_returns():
    assert failure("[OPT 2:JSR &FFE0:JMP P%:]:CALL &900", keys="{escape}").message == "Escape"


def test_an_error_leaves_the_stack_as_it_was():
    lines = "[OPT 2:TSX:TXA:RTS:.bad PHA:BRK:EQUW 9:]", "ON ERROR PRINT USR &900 AND 255:END"
    before, after = run(*lines, "PRINT USR &900 AND 255:CALL bad")
    assert before == after


def test_a_call_to_empty_memory_says_where():
    assert "BRK at &0A00" in failure("CALL &A00").hint
