"""Which machine a run gets, and the hints that name the other."""

from pathlib import Path

import pytest

ASSEMBLER = "10 P%=&900:[OPT 2:LDA #65:JMP &FFE3:]:CALL &900:PRINT ~PAGE\n"


def run(bbcrun, program, *options):
    Path("program.bas").write_text(program)
    return bbcrun("--headless", *options, "program.bas")


def test_6502_assembler_chooses_the_bbc_micro(bbcrun):
    notice = "bbcrun: this program holds 6502 assembler, so using --machine=bbc\n"
    assert run(bbcrun, ASSEMBLER) == (0, "A      1900\n", notice)
    assert run(bbcrun, ASSEMBLER, "--machine=bbc").errors == ""
    assert run(bbcrun, ASSEMBLER, "--machine=archimedes").status == 1


def test_a_post_chooses_the_bbc_micro(bbcrun):
    post = Path(__file__).parents[1] / "inputs" / "tweet-base2048.bas"
    assert "so using --machine=bbc" in bbcrun("--headless", "--stop-after=1", str(post)).errors


@pytest.mark.parametrize(
    "statement", ["?&7C00=65", "FOR I%=&3000 TO &3FFF:?I%=7:NEXT", "?&FE00=12:?&FE01=6", "?&FFFF7C00=1"]
)
def test_a_poke_for_a_bbc_micro_gets_one_hint(bbcrun, statement):
    assert run(bbcrun, f"10 {statement}\n").errors.count("--machine=bbc") == 1


@pytest.mark.parametrize("statement", ["?&70=1:!&900=PAGE", "DIM a% 40000:?&FE00=1", 'SYS "OS_GetEnv"'])
def test_other_writes_get_none(bbcrun, statement):
    assert run(bbcrun, f"10 {statement}\n") == (0, "", "")


def test_a_program_moves_itself_down_and_types_its_own_restart(bbcrun):
    program = """10 IF PAGE=&E00 THEN PRINT "moved":END
20 *KEY 0 FOR I%=0 TO TOP-PAGE STEP 4:I%!&E00=I%!PAGE:NEXT|MPAGE=&E00|MOLD|MRUN|M
30 *FX 138,0,128
"""
    assert run(bbcrun, program, "--machine=bbc") == (0, "moved\n", "")
