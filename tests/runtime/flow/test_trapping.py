from both_tiers import output

BADLY_NESTED = "Attempt to use badly nested error handler (or corrupt R13)\n"


def test_a_handler_opens_again_the_loops_that_it_was_in():
    lines = (
        "FOR i%=1 TO 2:REPEAT",
        "ON ERROR LOCAL PRINT ;i%:i%=0:UNTIL TRUE:NEXT:END",
        "PRINT ;i%;:UNTIL TRUE:NEXT",
    )
    assert output(*lines, 'N%+=1:IF N%=1 ERROR 1,"x"') == "123\n12"


def test_a_handler_is_lost_with_its_call_even_if_another_lies_there():
    lines = "PROCa:PROCb", "DEF PROCa:ON ERROR LOCAL END", "ENDPROC", "DEF PROCb:x=1/0"
    assert output(*lines) == BADLY_NESTED + "Division by zero at line 4"


def test_a_handler_cuts_calls_that_lie_where_its_loops_did():
    lines = ["".join(f"FOR {name}=1 TO 1:" for name in "abcdefgh")]
    lines += ["ON ERROR LOCAL IF ERR=18 ENDPROC ELSE PRINT REPORT$:END", "NEXT,,,,,,,:PROCp(9)"]
    assert output(*lines, "DEF PROCp(n%):x=1/n%:PROCp(n%-1)") == "Not in a procedure"
